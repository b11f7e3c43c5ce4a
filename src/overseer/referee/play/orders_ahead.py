"""Leaving orders ahead, and saying at once which of them may never be followed, and what they leave open."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf

from overseer.engine import Action, Kind, Verb
from overseer.engine.actions import ACTION
from overseer.engine.game import AnyGame, stored
from overseer.engine.orders import CERTAIN, Order, Phrase, When
from overseer.referee.play.live_table import LiveTable
from overseer.referee.play.lookahead import bars_ahead, options_ahead
from overseer.referee.reading.conditions import worded
from overseer.referee.reading.items import ClearOrders, spoken
from overseer.referee.record import remarks
from overseer.referee.record.log import Private
from overseer.refusal import Refusal
from overseer.text.phrasing import listed

MAX_ORDERS_AHEAD = 150


def leave_orders(table: LiveTable, name: str, items: Sequence[Order | ClearOrders]) -> None:
    game, seat, question = table.game, table.state.seats[name], table.question_for(name)
    own = game.moves_of(table.fight, table.fight[name])
    kept, new, spared = _merged(game, seat.all_orders, items, own)
    if len(orders := kept + new + spared) > MAX_ORDERS_AHEAD:
        raise Refusal(f"{name} would pass the limit of {MAX_ORDERS_AHEAD} orders ahead. Say “clear orders” first.")
    waiting = [order for order in new if table.not_now and question and question.takes(game.verb[order.phrase.verb])]
    seat.later = [*(Counter(seat.later) & Counter(kept)).elements(), *waiting]
    seat.orders = orders
    for order in seat.later:
        seat.orders.remove(order)
    doubts = [f"“{spoken(game, order)}” {misfit}" for order in new if (misfit := _misfit(table, name, order, own))]
    doubts += _clashes(table, name, new)
    veiled = " changes their orders ahead" + (", and not all of them can fit as things stand" if doubts else "")
    if any(game.verb[order.phrase.verb].amount and not order.phrase.amount for order in new):
        doubts.append("An order that gives no amount takes the most that it may")
    if orders and (questions := left_open(game, orders, own)):
        doubts.append(f"{name} is still asked, should it come up: {'; '.join(questions)}")
    told = ". ".join([", ".join(spoken(game, order) for order in seat.all_orders) or "none", *doubts])
    table.say(remarks.OrdersLeft(name, Private(name, f"'s orders ahead are now: {told}", veiled)))


def left_open(game: AnyGame, orders: Sequence[Order], own: Sequence[Action]) -> list[str]:
    """Each question that no order answers every time. `own` are the fighter's moves."""
    questions: dict[str, list[Verb]] = {}
    for verb in game.verb.values():
        questions.setdefault(verb.answers, []).append(verb)
    for order in orders:
        verb = game.verb[order.phrase.verb]
        is_standing = not (order.once or order.when or order.chance < CERTAIN or verb.free)
        if is_standing and not _is_foreign(game, order.phrase, own):
            questions.pop(verb.answers, None)
    return [
        "what to do with a turn" if question == ACTION else listed((f"“{verb.word}”" for verb in verbs), "or")
        for question, verbs in questions.items()
    ]


def _merged(
    game: AnyGame, earlier: list[Order], items: Sequence[Order | ClearOrders], own: Sequence[Action]
) -> tuple[list[Order], list[Order], list[Order]]:
    """The earlier orders that stay, the new ones, and those that stay behind a new one which can never be followed.

    A standing order replaces earlier lines' for the same question and condition. Once-only orders queue.
    """

    def place(order: Order) -> object:
        verb = game.verb[order.phrase.verb]
        return verb.answers, verb.free, order.when

    kept, new, spared = list(earlier), list[Order](), list[Order]()
    for item in items:
        if isinstance(item, Order):
            replaced = [order for order in kept if not (order.once or item.once) and place(order) == place(item)]
            kept = [order for order in kept if order not in replaced]
            if _is_foreign(game, item.phrase, own):
                spared += [order for order in replaced if order != item]
            new.append(item)
        elif item.only is None:
            kept, new, spared = [], [], []
        elif item.only in kept:
            kept.remove(item.only)
        else:
            raise Refusal("There is no such order ahead to clear. Give it just as it is listed.")
    return kept, new, spared


def _is_foreign(game: AnyGame, phrase: Phrase, own: Sequence[Action]) -> bool:
    """Whether it is an action that is none of the fighter's own moves."""
    verb = game.verb[phrase.verb]
    is_an_action = verb.answers == ACTION and verb in game.verbs
    return is_an_action and not any(move.verb.word == verb.word and move.goes_by(phrase.thing) for move in own)


def _misfit(table: LiveTable, name: str, order: Order, own: Sequence[Action]) -> str:
    """Why an order ahead answers nothing as things stand. It is kept, since the game master can change them."""
    fighter, phrase, when = table.fight[name], order.phrase, order.when
    verb, foes = table.game.verb[phrase.verb], {foe.name for foe in table.fight.foes(fighter)}
    if _is_foreign(table.game, phrase, own):
        reason = table.objection(name, Phrase(phrase.verb, phrase.thing)).removesuffix(".")
        return f"can never be followed, so it replaces nothing{reason and f'. {reason}'}"
    for test in when.tests if when else ():
        if misfit := _misfit_of_condition(table, name, test):
            return misfit
    if verb.target is None or phrase.pick:
        return ""
    if phrase.targets and not any(table.fight[target].standing for target in phrase.targets):
        return "cannot fit while its target is out of the fight"
    if verb.thing or verb.target:  # A power or a spell may be meant for a friend, or need no target.
        return ""
    if phrase.targets and foes.isdisjoint(phrase.targets):
        return "is aimed at no foe" if _is_for_foes(table, name, verb, foes) else ""
    if not phrase.targets and len(foes) > 1 and _is_for_foes(table, name, verb, foes):
        return "names no target, so fits only while there is one foe"
    return ""


def _clashes(table: LiveTable, name: str, new: Sequence[Order]) -> Iterator[str]:
    """Where following one order, as for a dodge, leaves no way to follow another.

    That is found by playing on, which would give away what a hidden fighter can do.
    """
    orders = table.state.seats[name].all_orders
    actions = [order for order in orders if table.game.verb[order.phrase.verb].answers == ACTION]
    reactions = [order for order in orders if order not in actions and not order.once]
    if table.question and new and actions and reactions and not table.unseen_by(name):
        for order, (reaction, reason) in bars_ahead(table, name, actions, reactions).items():
            if order in new or reaction in new:
                both = f"“{spoken(table.game, order)}” cannot be followed after “{spoken(table.game, reaction)}”"
                yield f"{both}. {reason}".removesuffix(".").removesuffix(". ")


def _misfit_of_condition(table: LiveTable, name: str, when: When) -> str:
    fight, fighter, condition = table.fight, table.fight[name], worded(table.game, when)
    if when.whose:
        those = fight.foes(fighter) if when.whose == "foe" else fight.allies(fighter)
        unseen = [each.name for each in those if each.name in table.unseen_by(name)]
        is_secret = unseen and table.game.tested[when.number] is not Kind.FLAG
        return f"cannot fit for {listed(unseen, 'or')}, whose numbers are hidden" if is_secret else ""
    if when.side == "below" and when.bound <= _least(table, name, when.number):
        return f"cannot fit: nobody is asked with {condition}"
    if when.side == "above" and when.number == "hp" and when.bound >= fighter.max_hp:
        return f"cannot fit: {name} never has {condition}"
    return ""


def _is_for_foes(table: LiveTable, name: str, verb: Verb, foes: set[str]) -> bool:
    """Going by whom it will be offered against or, if it will not be offered, by whether it can hit."""
    options = options_ahead(table, name) if table.question else []
    targets = {option.target for option in options if option.verb is verb}
    return targets <= foes if targets else verb.stake == "hit"


def _least(table: LiveTable, name: str, number: str) -> float:
    """The least that a number can be, for someone who is being asked."""
    if number != "hp":
        return int(number == "roll")
    fight = table.game.load(stored(table.fight))
    fight[name].hp = 0
    fight.settle(fight[name])
    return -inf if fight[name].standing else 1
