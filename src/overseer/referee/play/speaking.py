"""Applying what one speaker says: phrases, orders ahead, a cut or concession, or the game master's edits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf

from msgspec.structs import replace

from overseer.engine import PASS, Kind, Secret, Verb
from overseer.engine.game import stored
from overseer.engine.orders import Order, Phrase, When
from overseer.engine.question import Asked, Question
from overseer.referee.play.improvising import improvise
from overseer.referee.play.leeway import least
from overseer.referee.play.live_table import LiveTable
from overseer.referee.play.lookahead import options_ahead
from overseer.referee.play.pending_orders import Said
from overseer.referee.play.sides import check_open
from overseer.referee.play.unplayed_orders import UnplayedOrders
from overseer.referee.reading.conditions import worded
from overseer.referee.reading.items import (
    Afflict,
    Answer,
    ClearOrders,
    Concede,
    CutWith,
    Harm,
    Item,
    Lift,
    Reveal,
    Speech,
    spoken,
)
from overseer.referee.record import remarks
from overseer.referee.record.board import GM
from overseer.referee.record.deal import Cut
from overseer.referee.record.entries import DiceSource
from overseer.referee.record.inputs import (
    Affect,
    Answered,
    Chosen,
    Continue,
    End,
    Leave,
    Move,
    Rule,
    Set,
    Skip,
)
from overseer.referee.record.log import Private, mentioning
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.phrasing import listed
from overseer.text.words import fold

MAX_ORDERS_AHEAD = 150


def check_rolls_are_wanted(table: LiveTable, speeches: Sequence[Speech]) -> None:
    reports = any(isinstance(item, Reported) for speech in speeches for item in speech.items)
    if reports and table.setup.dice is DiceSource.OWN:
        raise Refusal("Overseer rolls the dice in this fight, so a post cannot report a roll. Leave the roll out.")


def speak_all(table: LiveTable, speeches: Sequence[Speech]) -> None:
    for speech in speeches:
        _speak(table, speech if speech.speaker else Speech(_owing_a_roll(table), speech.items))


def _owing_a_roll(table: LiveTable) -> str:
    if not (table.question and table.question.roll):
        raise Refusal("The post has a pasted roll, but nobody owes one. Put the fighter's name and order before it.")
    return table.question.fighter


def _speak(table: LiveTable, speech: Speech) -> None:
    if speech.speaker == GM:
        for item in speech.items:
            with _dropped_if_too_late(table, GM):
                _edit(table, item)
        return
    name = speech.speaker
    said = [item for item in speech.items if isinstance(item, Phrase | Reported)]
    if said:
        shown = ", ".join(spoken(table.game, each) for each in said)
        veiled = ", ".join(
            "reports a roll" if isinstance(each, Reported) else spoken(table.game, each) for each in said
        )
        table.say(remarks.Understood(name, Secret(name, shown, veiled)))
    for cut in (item for item in speech.items if isinstance(item, CutWith)):
        with _dropped_if_too_late(table, name):
            _cut(table, name, cut.word)
    if orders := [item for item in speech.items if isinstance(item, Order | ClearOrders)]:
        with _dropped_if_too_late(table, name):
            _leave_orders(table, name, orders)
    if said or orders:
        _play(table, name, said)
    if Concede() in speech.items:
        with _dropped_if_too_late(table, name):
            _concede(table, name)


@contextmanager
def _dropped_if_too_late(table: LiveTable, speaker: str) -> Iterator[None]:
    """Once a die is drawn the post stands, so an order that would refuse it is only dropped."""
    inputs = len(table.inputs)
    try:
        yield
    except Refusal as refusal:
        if not table.drawn:
            raise
        del table.inputs[inputs:]
        table.say(remarks.Dropped(speaker, "an order", str(refusal)))
        table.advance()


def _edit(table: LiveTable, item: Item) -> None:
    match item:
        case Reveal(fighter, because):
            if fighter not in table.state.hidden:
                raise Refusal(f"{fighter} is not hidden, so there is nothing to reveal.")
            table.state.hidden.remove(fighter)
            table.say(remarks.Revealed(fighter, mentioning(because and f", because {because}", table.state.seats, "")))
        case Answer(answer) if table.fight.outcome:
            table.say(remarks.Dropped(GM, f"“{answer}”", "The fight is over."))
        case Answer(answer):
            if not (table.question and answer in table.question.answers):
                raise Refusal(f"The game master is not being asked anything that “{answer}” would answer.")
            table.advance(Answered(answer))
        case Harm() | Afflict() | Lift():
            improvise(table, item)
        case Skip():
            _skip(table, item)
        case Move():
            _move(table, item)
        case End(side=int(side)) if all(fighter.side != side for fighter in table.fight.fighters):
            raise Refusal(f"Nobody is on side {side}, so it cannot win.")
        case Set() | Affect() | Leave() | Rule() | Continue() | End():
            table.advance(item)


def _concede(table: LiveTable, name: str) -> None:
    if table.fight.outcome or not table.fight[name].standing:
        raise Refusal(f"{name} is no longer fighting, so cannot concede.")
    table.advance(Leave("conceded", fighter=name))


def _cut(table: LiveTable, fighter: str, word: str) -> None:
    seat, deal = table.state.seats[fighter], table.state.deal
    if seat.npc:
        raise Refusal(f"{fighter} is the game master's, and only players cut the dice.")
    if any(fold(cut.player) == fold(seat.player) for cut in deal.cuts):
        raise Refusal(f"{seat.player} has already cut the dice. Each player may do so once.")
    deal.cuts += (Cut(seat.player, word, deal.revealed + 1),)
    table.say(remarks.DiceCut(seat.player, word, deal.revealed + 1))


def _skip(table: LiveTable, skip: Skip) -> None:
    """Skip the turn in play, a reaction that is being waited for, or else the fighter's next turn."""
    question, name = table.question_for(skip.fighter), skip.fighter
    if not table.fight[name].standing:
        raise Refusal(f"{name} is out of the fight, and has no turn to skip.")
    if question is None or question.chosen:
        table.advance(skip)
    elif table.fight.acting == name and question.asked is Asked.ALONE:
        table.turn_skipped(name)
        table.advance(replace(skip, now=True))
    elif question.roll:
        raise Refusal(f"{name} owes a roll, which cannot be skipped. Report it, or remove {name}.")
    else:
        _answer_for(table, question)


def _answer_for(table: LiveTable, question: Question) -> None:
    name, answer = question.fighter, least(question.options[-1])
    table.say(remarks.AnsweredFor(name, str(answer)))
    if question.sealed:
        table.say(remarks.SealedFor(name))
        table.pending(name).seal(Phrase.of(answer))
        table.advance()
    else:
        table.advance(Chosen.of(name, answer))


def _move(table: LiveTable, move: Move) -> None:
    fighter = table.fight[move.fighter]
    if fighter.left:
        raise Refusal(f"{fighter.name} has left the fight, so cannot change sides.")
    if fighter.side == move.side:
        raise Refusal(f"{fighter.name} is on side {move.side} already.")
    check_open(table.game, table.fight.fighters, move.side)
    table.advance(move)


def _leave_orders(table: LiveTable, name: str, items: list[Order | ClearOrders]) -> None:
    """A standing order replaces earlier lines' for the same question and condition. Once-only orders queue."""

    def place(order: Order) -> object:
        verb = table.game.verb[order.phrase.verb]
        return verb.answers, verb.free, order.when

    seat = table.state.seats[name]
    kept, new = seat.orders, list[Order]()
    for item in items:
        if isinstance(item, ClearOrders):
            kept, new = [], []
        else:
            kept = [order for order in kept if order.once or item.once or place(order) != place(item)]
            new.append(item)
    if len(kept + new) > MAX_ORDERS_AHEAD:
        raise Refusal(f"{name} would pass the limit of {MAX_ORDERS_AHEAD} orders ahead. Say “clear orders” first.")
    seat.orders = kept + new
    shown = ", ".join(spoken(table.game, order) for order in seat.orders) or "none"
    doubts = [f". “{spoken(table.game, order)}” {misfit}" for order in new if (misfit := _misfit(table, name, order))]
    veiled = " changes their orders ahead" + (", and not all of them can fit as things stand" if doubts else "")
    if any(table.game.verb[order.phrase.verb].amount and not order.phrase.amount for order in new):
        doubts.append(". An order that gives no amount takes the most that it may")
    table.say(remarks.OrdersLeft(name, Private(name, f"'s orders ahead are now: {shown}{''.join(doubts)}", veiled)))


def _misfit(table: LiveTable, name: str, order: Order) -> str:
    """Why an order ahead answers nothing as things stand. It is kept, since the game master can change them."""
    fighter, phrase, when = table.fight[name], order.phrase, order.when
    verb, foes = table.game.verb[phrase.verb], {foe.name for foe in table.fight.foes(fighter)}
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


def _play(table: LiveTable, name: str, said: list[Said]) -> None:
    pending = table.pending(name)
    pending.fresh, pending.played = _without_asides(table, name, said), []
    asked = table.question_for(name)
    for old in pending.superseded(asked):
        table.drop(name, old, "A newer order takes its place.")
    # Late answers to waived questions go first, lest a later question of the same kind take them.
    waived = list(pending.seat.waived)
    late = [
        each
        for each in pending.this_turn()
        if not (asked and (pending.is_action(each) or pending.meant_for(each, asked)))
    ]
    for verb in waived:
        table.accept_unasked(name, late, [verb])
    table.advance()
    for verb in dict.fromkeys(waived + pending.seat.waived):
        table.accept_unasked(name, pending.fresh, [verb])
    UnplayedOrders(table, name).dispose()


def _without_asides(table: LiveTable, name: str, said: list[Said]) -> list[Said]:
    pending = table.pending(name)
    asides = [Phrase(verb.word) for verb in table.game.verbs if verb.aside and Phrase(verb.word) in said]
    rest = [each for each in said if each not in asides]
    for aside in asides:
        table.say(remarks.Aside(name, aside.verb))
    alone = asides and name not in table.acted and not pending.any_action(rest + pending.held)
    return [*rest, Phrase(PASS.word)] if alone else rest
