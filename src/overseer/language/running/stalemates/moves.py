"""Everything that could happen next in a fight, with no heed to whose turn it is."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from overseer.language import book as events
from overseer.language.book import Book
from overseer.language.running.changes import remove
from overseer.language.running.events import fire, settle
from overseer.language.running.offers import Offer
from overseer.language.running.stalemates.outline import Outline
from overseer.language.running.stalemates.supposing import Supposing
from overseer.language.running.state import Fight, Fighter, Held
from overseer.language.tree import Option
from overseer.text.words import fold

_OF_THE_TABLE = (events.ROUND_OPENS, events.ONCE_A_ROUND)
_FOR_ALL_AT_ONCE = (events.FIGHT_STARTS, events.ROUND_STARTS, events.ROUND_ENDS, *_OF_THE_TABLE)
_STEPS = (events.BEFORE_A_ROUND, events.ORDER_IS_SET)
_SET_OFF_BY_OTHERS = (events.WOULD_FALL, events.FALLS, events.FIGHT_ENDS)


class Turn(NamedTuple):
    """In a duel that goes strictly by turns. In any other fight there is none."""

    of: str
    has_acted: bool = False


class Move(NamedTuple):
    play: Callable[[Supposing], None]
    turn_after: Turn | None


def moves_in(outline: Outline, fight: Fight[Any], turn: Turn | None) -> Iterator[Move]:
    book, standing = outline.book, fight.standing()
    for fighter in standing:
        name = fighter.name
        if turn and turn.of != name:
            yield Move(partial(_meet, events.TURN_COMES, name), Turn(name))
        for event in events.EVENTS:
            if _could_meet(book, event, fighter, standing[0]) and not (turn and event == events.TURN_COMES):
                yield Move(partial(_meet, event, name), turn)
        for action in book.actions if turn in (None, Turn(name)) else ():
            if not outline.ways_out.issuperset(map(fold, action.words)):
                yield Move(partial(_act, action, name), turn if action.free or not turn else Turn(name, True))
    for fighter in fight.fighters:
        wearing_off = (key for key, held in fighter.has.items() if held.turns or held.rounds)
        yield from (Move(partial(_wear_off, key, fighter.name), turn) for key in wearing_off)
    yield Move(lambda scene: settle(scene, scene.fight.fighters), turn)


def _could_meet(book: Book, event: str, fighter: Fighter, first: Fighter) -> bool:
    if event not in book.events or event in _SET_OFF_BY_OTHERS:
        return False
    return not fighter.begun if event == events.FIGHT_STARTS else fighter is first or event not in _OF_THE_TABLE


def _meet(event: str, name: str, scene: Supposing) -> None:
    fighter = scene.fight[name]
    scene.together = scene.book.order.at_once or event in _FOR_ALL_AT_ONCE
    if event not in _STEPS:
        fire(scene, event, fighter)
        return
    handler = scene.fork.pick([each for each in scene.book.handlers[""] if each.event == event])
    if handler.test is None or scene.formula(handler.test, fighter):
        scene.run(scene.book.procedures[handler.procedure].body, scene.frame(fighter, None))


def _act(option: Option, name: str, scene: Supposing) -> None:
    fighter = scene.fight[name]
    scene.together, scene.table.attacker = scene.book.order.at_once, fighter
    offer = Offer(scene, [option], fighter, scene.frame(fighter, None))
    orders = list(offer.conceivable())
    order = scene.table.in_full(scene.fork.pick(orders), orders)
    if not offer.obstacle(order):
        offer.carry_out(order)


def _wear_off(key: str, name: str, scene: Supposing) -> None:
    remove(scene, scene.fight[name], Held(scene.fight[name], key))
