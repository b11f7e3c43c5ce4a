"""What a player wants between fights: a list of things, or of changes such as “speed +2, defense -1”."""

import re

from overseer.refusal import Refusal
from overseer.text.patterns import regex
from overseer.text.phrasing import shortened
from overseer.text.words import one_line

MAX_THINGS = 100

_CLAUSES = regex(r"(?:[^,;(]|\([^()]*\)?)+")
_NAME_THEN_NUMBER = regex(r"(?P<name>[^\d+-].*?)(?:[ :=]*(?P<by>[+-]? ?\d{1,6}))?(?P<remark> ?\(.*\))?")
_COUNT_FIRST = regex(r"(?P<count>\d{1,9})(?: ?[xX×])? (?P<name>.+)")
_COUNT_LAST = regex(r"(?P<name>.+?) [xX×] ?(?P<count>\d{1,9})")
_NUMBER_THEN_NAME = regex(r"(?P<by>[+-]? ?\d{1,6}) ?(?P<name>\D+)(?P<remark>)")


def counted_in(typed: str) -> tuple[int, str]:
    """`3 Rat`, `3x Rat` or `Rat x3`. With no count, it is 1."""
    found = _COUNT_FIRST.fullmatch(typed) or _COUNT_LAST.fullmatch(typed)
    return (int(found["count"]), found["name"]) if found else (1, typed)


def without_separators(text: str) -> str:
    """So that the comma of `1,000 gold` does not part two things."""
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", one_line(text))


def things_in(text: str, *, optional: bool = False) -> list[str]:
    things = [clause.strip() for clause in _CLAUSES.findall(one_line(text)) if clause.strip()]
    if len(things) > MAX_THINGS or len(text) > 100 * MAX_THINGS or not (things or optional):
        raise Refusal(f"Name at least one thing, and no more than the limit of {MAX_THINGS}.")
    return things


def changes_in(text: str) -> list[tuple[str, int]]:
    return [_raised_by(clause) for clause in things_in(text)]


def check_signs(text: str) -> None:
    """Beside a sheet, `Strength 10` may well mean the new score. On the command line it has always meant 10 more."""
    for clause in things_in(text):
        name, by = _raised_by(clause)
        if re.search(r"\d", clause.partition("(")[0]) and not re.search(r"[-+−] ?\d", clause):
            raise Refusal(f"“{shortened(clause)}” could mean to {by}, or {by} more. Write it as in “{name} +1”.")


def _raised_by(clause: str) -> tuple[str, int]:
    """A clause such as `speed +2`, `-1 defense` or `Flight`, which is +1."""
    typed = shortened(clause.replace("−", "-"), 200)
    match = _NAME_THEN_NUMBER.fullmatch(typed) or _NUMBER_THEN_NAME.fullmatch(typed)
    if not match or re.search(r"\d", match["name"]) or not (by := int((match["by"] or "1").replace(" ", ""))):
        raise Refusal(f"“{shortened(clause)}” is not a change. Write changes as in “speed +2, defense -1”.")
    return match["name"].strip() + (match["remark"] or ""), by
