"""Words beside a value that take it back: `Armor: none (wants Plate 20)`, `Luck 9 (goal)`."""

import re

from overseer.engine.sheet.draft import Draft
from overseer.engine.sheet.english import NOT_NOW, NOTHING
from overseer.engine.sheet.form import NOTE, REMARK
from overseer.engine.sheet.pairs import Head
from overseer.text.patterns import regex
from overseer.text.phrasing import shortened
from overseer.text.words import fold

_BREAK = regex(r"[(\[{:.!–—]| - | but |$")


def after_none(entry: str) -> str | None:
    """If a list's entry says that there is nothing, the rest of it, which is only talk."""
    first = _BREAK.search(entry)
    assert first
    opening = fold(entry[: first.start()]).strip()
    is_numbered = re.match(r"\. ?\d", entry[first.start() :])  # "No. 5 Wrench"
    return entry[first.start() :].lstrip(" -–—:.!") if opening in NOTHING - {"", "-"} and not is_numbered else None


def warn_if_not_now(draft: Draft, head: Head, value: str) -> None:
    """A remark with a number of its own speaks of that, as in `Luck 3 (goal 9)`. A Target Shield is just gear."""
    bare = REMARK.sub("", value)
    remarks = [each for each in REMARK.findall(value) if not (_has_a_number(each) and _has_a_number(bare))]
    plain_words = [word for word in bare.split() if word.islower() and " " in bare]
    if NOT_NOW.intersection(re.findall(r"\w+", fold(" ".join([head.remark, *remarks, *plain_words])))):
        shown = shortened(f"{head.typed} {head.remark}".strip() + f": {value}")
        draft.warnings.append(f"“{shown}” is taken to be so now. If it is not, put it after “{NOTE}”.")


def _has_a_number(text: str) -> bool:
    return any(map(str.isdecimal, text))
