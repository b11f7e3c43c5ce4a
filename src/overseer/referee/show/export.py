"""A whole fight as one viewer may take it away."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from overseer.engine import Catalogue
from overseer.referee.record.archive import VERSION, Archive, write_archive
from overseer.referee.record.board import GM
from overseer.referee.record.differences import plain
from overseer.referee.record.entries import Row, Setup
from overseer.referee.show.view import View


def export(name: str, setup: Setup, view: View, rows: Sequence[Row], thread: object = None) -> str:
    """`thread` is what is remembered of the fight's forum thread, which only the game master's backup carries."""
    view = View(view.game, replace(view.state, hidden_before=_hidden_before(rows)), view.viewer)
    withheld = view.hidden_in(0)
    if view.viewer != GM:
        # The catalogue can hold a hidden fighter's gear, and is no use without the fighter.
        first, *later = (Catalogue({}) if withheld else each for each in setup.catalogues)
        setup = replace(setup, secret=b"", catalogue=first, later_catalogues=tuple(later))
    entries = [view.entry(row.entry) for row in rows]
    archive = Archive("overseer-fight", VERSION, name, view.viewer or "public", setup, withheld, entries=entries)
    if view.viewer == GM:
        archive = replace(archive, states=tuple(row.state for row in rows), thread=plain(thread) or {})
    return write_archive(archive)


def _hidden_before(rows: Sequence[Row]) -> dict[str, int]:
    """`State.hidden_before`, from the rows themselves, since a state stored in format 1 lacks it."""
    return {
        name: row.entry.number
        for before, row in pairwise(rows)
        for name in before.state.hidden
        if name in row.state.seats and name not in before.state.seats and not row.entry.voids
    }
