"""Weapons and armor: how a piece is written."""

import re
from typing import NamedTuple

from overseer.text.patterns import regex
from overseer.text.words import MAX_NUMBER, fold

_BRACKETS = regex(r"[(\[]([^()\[\]]*)[)\]]")
_POINTS = regex(r"(?<![\w.])(-?\d{1,9}) ?(b\b|blessed\b)?(?![\w.])")
_JOINED = regex(r"[+&]|\band\b")
_MEASURE = regex(r"\d{1,9}(?:-(?!b\b|blessed\b)[a-z]| ?(?:handed|ft|foot|feet|inch(?:es)?|c?m|lbs?|kg)\b|['\"])")
_COUNT = regex(r"^\d{1,9} (?:x |(?!points|pts)[a-z]+[^s\W]s\b)|\beach\b")


class Score(NamedTuple):
    ordinary: int = 0
    blessed: int = 0

    def __str__(self) -> str:
        return f"{self.ordinary}+{self.blessed}b" if self.blessed else str(self.ordinary)

    @property
    def total(self) -> int:
        return self.ordinary + self.blessed


def uses_dexterity(piece: str) -> bool:
    return bool(re.search(r"\b(dex|dexterity|ranged)\b", fold(piece)))


def name_of(piece: str) -> str:
    """The words of a piece, without its score or remarks."""
    return " ".join(_POINTS.sub("", _BRACKETS.sub("", fold(piece))).replace("+", "").split())


def score_of(piece: str) -> Score | None:
    """The score of a piece such as `Rapier 7+2b (DEX)`, or None if it gives no single one."""
    text = _MEASURE.sub("", fold(piece))
    if _COUNT.search(text):  # The 2 of "2 daggers (4)" is no score, and the 4 may be for one or for both.
        return None
    outside, remarks = _BRACKETS.sub(" ", text), " ".join(_BRACKETS.findall(text))
    if not re.search(r"\d", outside):
        return _added_up(remarks)
    score = _added_up(outside)
    if not any(blessed for _, blessed in _POINTS.findall(remarks)):
        return score
    if remarks.startswith("+"):
        return _added_up(f"{outside} {remarks}")
    # The author writes 17 (14+3b). In 17 (3b), the 3 could be part of the 17 or on top of it.
    parts = _added_up(remarks)
    return parts if parts and score and parts.total == score.total else None


def _added_up(text: str) -> Score | None:
    points = _POINTS.findall(text)
    ordinary = [int(number) for number, blessed in points if not blessed]
    blessed = [int(number) for number, blessed in points if blessed]
    if not points or len(points) < len(re.findall(r"\d+", text)) or "of which" in text:
        return None
    if len(ordinary) > 1 + len(_JOINED.findall(text)):
        return None
    in_range = all(0 <= number <= MAX_NUMBER for number in ordinary + blessed)
    return Score(sum(ordinary), sum(blessed)) if in_range else None
