"""What the reader of a post is told about the fight, so that it can match the post against the legal moves."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial

from overseer.engine import Action, Kind
from overseer.engine.interruptions import WouldShow
from overseer.engine.orders import Phrase
from overseer.referee.play.live_table import LiveTable
from overseer.referee.play.lookahead import actions_ahead, options_ahead
from overseer.referee.play.speaking import check_rolls_are_wanted, speak_all
from overseer.referee.reading.items import Speech
from overseer.referee.reading.prospects import Outlook, Prospects
from overseer.referee.record.board import GM
from overseer.referee.record.entries import DiceSource
from overseer.referee.record.inputs import Set, Thrown
from overseer.referee.record.reported import Reported
from overseer.refusal import Refusal

_PLENTY = 1_000


def outlook_of(table: LiveTable, spare_table: Callable[[], LiveTable]) -> Outlook:
    """`spare_table` makes a copy of the table, which may be played on and thrown away."""
    question = table.question
    return Outlook(
        awaited=question.fighter if question and question.fighter != GM else "",
        answers=question.answers if question else (),
        hidden=table.state.hidden,
        players={name: seat.player for name, seat in table.state.seats.items()},
        suggested=table.state.suggested,
        of=cache(partial(_prospects, table, spare_table)),
        objection=lambda speeches: _objection(spare_table(), speeches),
        answers_after=lambda speeches: _answers_after(spare_table(), speeches),
        rolls_taken=lambda speeches: _rolls_taken(spare_table(), speeches),
    )


def _prospects(table: LiveTable, spare_table: Callable[[], LiveTable], name: str) -> Prospects:
    seat, question = table.state.seats[name], table.question_for(name)
    chosen = [Phrase.of(action) for chooser, action in table.chosen if chooser == name]
    thrown = (made for made in table.position.inputs if isinstance(made, Thrown) and made.fighter == name)
    return Prospects(
        options=options_ahead(table, name) if table.question else (),
        dearer=cache(partial(_dearer, table, name)),
        asked=question.kind if question else "",
        said=chosen if seat.offered else [*chosen, *seat.held],  # A sealed choice may be made afresh.
        waived=seat.waived,
        dice=question.roll.dice if question and question.roll and question.fighter == name else None,
        rolled=[sum(made.faces) for made in thrown],
        actions=lambda free: _actions(spare_table(), Speech(name, list(free))) if table.question else 1,
    )


def _actions(table: LiveTable, free: Speech) -> int:
    _objection(table, [free])
    return actions_ahead(table, free.speaker)


def _dearer(table: LiveTable, name: str) -> list[Action]:
    """Pools are filled one at a time, since a game may keep something unwelcome in one."""
    pools = [field for field in table.game.fields if field.kind is Kind.POOL] if table.question else []
    fillings = (Set(pool.name, min(pool.highest, _PLENTY), fighter=name) for pool in pools)
    return [option for filling in fillings for option in options_ahead(table, name, filling)]


def _objection(table: LiveTable, speeches: Sequence[Speech]) -> str:
    """As far as can be told without drawing a die."""
    table.dry_run = True
    try:
        check_rolls_are_wanted(table, speeches)
        speak_all(table, speeches)
    except WouldShow:
        pass
    except Refusal as refusal:
        return str(refusal)
    return ""


def _answers_after(table: LiveTable, speeches: Sequence[Speech]) -> Sequence[str]:
    _objection(table, speeches)
    return table.question.answers if table.question else ()


def _rolls_taken(table: LiveTable, speeches: Sequence[Speech]) -> list[Reported]:
    """The speeches must be ones that have no objection."""
    table.dry_run = True
    taken: list[Reported] = []
    for speech in speeches if table.setup.dice is DiceSource.REPORTED else ():
        with suppress(WouldShow):
            speak_all(table, [speech])
        pending = table.pending(speech.speaker)
        taken += [said for said in pending.played + pending.held if isinstance(said, Reported) and said in speech.items]
    return taken
