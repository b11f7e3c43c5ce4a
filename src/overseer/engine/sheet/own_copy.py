"""Overseer's own showing of a sheet, pasted back.

That is a heading, the printed sheet, a table of sums, and any notes. The sums follow from the sheet, so are left out.
"""

import re
from itertools import takewhile

from overseer.engine.sheet.draft import Draft
from overseer.engine.sheet.form import ABOUT_THE_FIGHTER, KEPT_AS_NOTES, NAME, NOTE, Takes
from overseer.engine.sheet.strict import label_of
from overseer.text.patterns import regex
from overseer.text.phrasing import shortened

_PAGE_FURNITURE = regex(r"Part \d+ of \d+|code:?(?: \[?select(?: all)?\]?)?", re.IGNORECASE)  # Ours, and a forum's.
_HEADING = regex(r"(?P<name>.{1,60}?)(?:, of [^:,]+: .+| is (?:not )?a legal .+ character)")
_SUM = regex(r"[^\W\d_][^:\t]{0,60}?(?:  |\t)\s*\S.*")
_WORKING = regex(r"\d,? [a-z]{2}|\d \w+ [+=]|\dd\d")
_FEWEST_WORKINGS = 3


def unframed(draft: Draft, rows: list[str]) -> list[str]:
    """The rows without what Overseer put round the sheet. Any other rows come back as they are."""
    start = next((at for at, row in enumerate(rows) if label_of(draft.form, row) is NAME), None)
    if start is None:
        return rows
    above, below = _filled(rows[:start]), _filled(rows[start:])
    printed = list(takewhile(lambda row: label_of(draft.form, row), below))
    below = below[len(printed) :]
    sums = list(takewhile(_SUM.fullmatch, below))
    if _is_headed(above, name=printed[0].removeprefix(f"{NAME.title}: ")):
        above = [row for row in above if label_of(draft.form, row)]
        closed_up = list(takewhile(lambda row: row != KEPT_AS_NOTES and not label_of(draft.form, row), below))
        if not sums and _are_workings(closed_up):  # A web page has lost the table's spacing.
            sums = closed_up
            _warn_of_sums(draft, sums)
    elif _gives_stats(draft, printed) and _are_workings(sums):
        _warn_of_sums(draft, sums)
    else:
        return rows
    return [*above, *printed, "", *_with_notes_marked(draft, below[len(sums) :])]


def _filled(rows: list[str]) -> list[str]:
    return [row for row in rows if row and not _PAGE_FURNITURE.fullmatch(row)]


def _warn_of_sums(draft: Draft, sums: list[str]) -> None:
    first, last = (shortened(" ".join(row.split())) for row in (sums[0], sums[-1]))
    draft.warnings.append(f"The lines from “{first}” to “{last}” are taken for Overseer's own sums, so are not read.")


def _is_headed(above: list[str], name: str) -> bool:
    heading = _HEADING.fullmatch(above[-1] if above else "")
    return heading is not None and name.endswith(heading["name"])  # A name's first marks may have gone as a bullet.


def _gives_stats(draft: Draft, printed: list[str]) -> bool:
    return any(label and label.takes is Takes.STAT for label in (label_of(draft.form, row) for row in printed))


def _are_workings(rows: list[str]) -> bool:
    """A player's own table holds stats. Ours holds dice, and sums in words."""
    return sum(bool(_WORKING.search(row)) for row in rows) >= max(_FEWEST_WORKINGS, len(rows) / 2)


def _with_notes_marked(draft: Draft, rows: list[str]) -> list[str]:
    """A front end adds a line such as `NPC: yes` at the very end, and that is no note."""
    if KEPT_AS_NOTES not in rows:
        return rows
    at = rows.index(KEPT_AS_NOTES)
    notes = [row if label_of(draft.form, row) in ABOUT_THE_FIGHTER else f"{NOTE} {row}" for row in rows[at + 1 :]]
    return rows[:at] + notes
