"""Applying what one speaker says: phrases, orders ahead, a cut or concession, or the game master's edits."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from overseer.engine import PASS, Secret
from overseer.engine.orders import Order, Phrase
from overseer.engine.question import Asked, Question
from overseer.referee.play.improvising import improvise
from overseer.referee.play.leeway import least
from overseer.referee.play.live_table import LiveTable
from overseer.referee.play.orders_ahead import leave_orders
from overseer.referee.play.pending_orders import Said
from overseer.referee.play.sides import check_open
from overseer.referee.play.unplayed_orders import UnplayedOrders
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
from overseer.referee.record.log import mentioning
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal
from overseer.text.words import fold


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
            leave_orders(table, name, orders)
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
