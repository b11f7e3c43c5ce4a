"""A sheet's name: the one that it states, or else a bare one above its pairs, or else its file's."""

import re
from itertools import takewhile

from overseer.engine.phrasing import shortened
from overseer.engine.sheet.english import BIOGRAPHY, EPITHET, TITLE, count_words
from overseer.engine.sheet.pairs import trimmed
from overseer.engine.sheet.phrases import MOST_WORDS_IN_A_NAME, phrases
from overseer.engine.sheet.sheet import Sheet
from overseer.engine.unmarking import unmarked
from overseer.engine.words import FOR_THE_GM, FOR_THE_POSTER, fold

MAX_NAME = 60

_ORNAMENTS = "~=-–—*:/ "


def settle_name(sheet: Sheet, opening_notes: list[str], fallback: str) -> None:
    if not sheet.name:
        bare = _bare_name(sheet, _candidates(opening_notes), fallback)
        # Read as if it had been typed, so that the printed sheet gives the same name.
        typed = " ".join(" ".join(unmarked(bare.strip(_ORNAMENTS) or fallback)).split())
        sheet.texts["name"] = trimmed(next(phrases(sheet.form, f"Name: {typed}")).value)
    if not sheet.name:
        sheet.problems.append("The sheet has no name. Add a line such as “Name: Ilse”.")
    elif len(sheet.name) > MAX_NAME or ":" in sheet.name or fold(sheet.name) in FOR_THE_GM + FOR_THE_POSTER:
        sheet.problems.append(
            f"“{shortened(sheet.name)}” cannot be a name, since it must start a line of orders. A name has "
            f"no colon, is not GM, Game Master or Action, and is within the limit of {MAX_NAME} characters."
        )


def _bare_name(sheet: Sheet, candidates: list[str], fallback: str) -> str:
    """One may be a title or a rank. The file's name settles which, or else the first serves."""
    agreed = [each for each in candidates if fold(fallback) in (fold(each), *fold(each).split())]
    bare = next(iter(agreed or candidates), "")
    if bare:
        sheet.notes.remove(bare)
    if len(candidates) > 1 and not agreed:
        sheet.warnings.append(
            f"The name is taken to be “{shortened(bare)}”, and not “{shortened(candidates[1])}”. "
            "To be sure, start its line with “Name:”."
        )
    return bare


def _candidates(opening_notes: list[str]) -> list[str]:
    """The notes above any pair or biography that could be a name."""
    above = takewhile(lambda note: not BIOGRAPHY.intersection(re.findall(r"\w+", fold(note))[:1]), opening_notes)
    return [note for note in above if _could_be_a_name(note.strip(_ORNAMENTS))]


def _could_be_a_name(note: str) -> bool:
    name, comma, more = note.partition(",")
    if (comma and not EPITHET.match(more)) or TITLE.search(note) or re.search(r"[:;|]|[.!?]$|\d\D|,.*,", note):
        return False
    return bool(name) and max(count_words(name), count_words(more)) <= MOST_WORDS_IN_A_NAME
