"""Rolls pasted from a forum's dice roller, rewritten as `rolled FACES +MODIFIER on DICE`."""

import re
from collections.abc import Callable, Iterator

from overseer.refusal import Refusal

MAX_ROLLS_IN_A_LINE = 20

_DICE = r"(?P<dice>(?<!\w)\d{0,3}d\d{1,4})(?P<option>[a-z]{1,2}\d{0,3})?"
_MODIFIERS = r"(?: ?[+−-] ?\d{1,6}(?![\dd])(?: ?\[[^\]]{0,30}\])?){0,10}"
_FACES = r"(?P<faces>\d{1,4}(?:, ?\d{1,4}){0,99})"

# Attack: 1d20 + 8 ⇒ (3) + 8 = 11
_PAIZO = re.compile(
    rf"{_DICE}(?P<added>{_MODIFIERS}) ?⇒ ?\(?{_FACES}\)?(?:{_MODIFIERS} ?= ?(?P<total>-?\d{{1,9}}))?", re.I
)
# Rolled 2d12+5 : 6, 11 + 5, total 22
_SMF = re.compile(rf"rolled {_DICE}(?P<added>{_MODIFIERS}) ?: ?{_FACES}{_MODIFIERS}, total -?\d{{1,9}}", re.I)
# Result: 1d20 (8) + 5, with "Total: 13" on the next line
_AVRAE = re.compile(
    rf"{_DICE} ?\([, ]*{_FACES}[, ]*\)(?P<added>{_MODIFIERS})(?: ?= ?-?\d{{1,9}})?(?: total: -?\d{{1,9}})?", re.I
)
# 'die name' : 4, 17
_FORUMOTION = re.compile(rf"(?<!\w)['‘](?P<name>[^'‘’]{{1,40}})['’] : {_FACES}(?![\w/])")
_LABEL = re.compile(r"(?:^|(?<=[,;.]))([^,;.:]{1,60}): ?$")


def with_plain_rolls(line: str, is_order: Callable[[str], bool]) -> str:
    """The line with each pasted roll in our own words. A roll's label goes, unless it is a whole order:
    "Attack roll:" is a label, but "attack Ilse:" and "with luck:" are not."""
    plain = ""
    for before, order in _pieces(line):
        label = _LABEL.search(before) if order else None
        if label:
            words = re.sub(r"(?i)\(.*\)|\broll(?:ed)?\b", "", label[1]).split()
            keep = len(words) > 1 and (words[0].casefold() == "with" or is_order(" ".join(words)))
            before = before[: label.start()] + (label[1] if keep else "")
        plain += f"{re.sub(r'(?i)rolled:? ?$', '', before)}, {order}, " if order else before
    return plain


def only_rolls(line: str) -> str:
    """The rolls of a line that has nothing else but their labels, in our own words."""
    pieces = list(_pieces(line))
    alone = all(not re.search(r"\w", _LABEL.sub("", before) if order else before) for before, order in pieces)
    return ", ".join(order for _, order in pieces if order) if alone else ""


def _pieces(line: str) -> Iterator[tuple[str, str]]:
    """Each roll with the text before it, and then the text after the last."""
    for _ in range(MAX_ROLLS_IN_A_LINE + 1):
        found = [match for pattern in (_PAIZO, _SMF, _AVRAE, _FORUMOTION) if (match := pattern.search(line))]
        if not found:
            yield line, ""
            return
        match = min(found, key=re.Match.start)
        order, end = _order(match)
        yield line[: match.start()], order
        line = line[end:]
    raise Refusal(f"A line is past the limit of {MAX_ROLLS_IN_A_LINE} pasted rolls. Put each on a line of its own.")


def _order(match: re.Match[str]) -> tuple[str, int]:
    parts = match.groupdict()
    faces = [int(face) for face in match["faces"].split(",")]
    order = f"rolled {' '.join(map(str, faces))}"
    if "dice" not in parts:
        sides = re.search(r"(?i)d(\d{1,4})\b", parts["name"])
        return order + (f" on {len(faces)}d{sides[1]}" if sides else ""), match.end()
    if parts["option"]:
        raise Refusal(
            f"The pasted roll of {parts['dice']}{parts['option']} drops or rerolls dice. Roll the plain dice."
        )
    added = re.findall(r"[+-]\d+", re.sub(r"\[.*?\]| ", "", parts["added"].replace("−", "-")))
    modifier = sum(map(int, added))
    # Paizo's total can run into the roll after it, as in "= 111d6", so it ends where the faces say it does.
    total = str(sum(faces) + modifier)
    runs_on = (parts.get("total") or "").startswith(total) and match.string[match.end() :].startswith("d")
    end = match.start("total") + len(total) if runs_on else match.end()
    return f"{order}{f' {modifier:+}' if added else ''} on {parts['dice']}", end
