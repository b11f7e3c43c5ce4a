"""Rulings: the readings of an unclear rule between which a game master may choose."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from overseer.refusal import Refusal
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold


@dataclass(frozen=True)
class Ruling:
    """`readings` explains each value, the default first. With `numbers`, any of those is a value too."""

    key: str
    readings: Mapping[str, str]
    numbers: range = range(0)
    before_start: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z0-9_]+", self.key):
            raise ValueError(f"{self.key!r} cannot be a ruling's key. Write it in lower case, with _ between words.")
        if not self.readings or not all(re.fullmatch("[a-z0-9-]+", value) for value in self.readings):
            raise ValueError(f"The ruling {self.key} needs values in lower case, with - between words.")

    @property
    def default(self) -> str:
        return next(iter(self.readings))

    @property
    def title(self) -> str:
        return self.key.replace("_", " ").capitalize()

    def meaning(self, value: str) -> str:
        return self.readings.get(value, f"{value}, as agreed.")

    @property
    def allowed(self) -> str:
        if self.numbers:
            return f"a number from {self.numbers[0]:,} to {self.numbers[-1]:,}"
        return listed(self.readings, "or")


def read_ruling(rulings: Sequence[Ruling], text: str) -> tuple[Ruling, str]:
    """The ruling and value that `KEY=VALUE` names."""
    key, _, value = (part.strip() for part in fold(text).partition("="))
    ruling = next((ruling for ruling in rulings if ruling.key == re.sub("[- ]", "_", key)), None)
    if ruling is None:
        keys = listed((ruling.key for ruling in rulings), "or")
        raise Refusal(f"“{shortened(text)}” is not a ruling of this game. Write KEY=VALUE, with {keys}.")
    value = re.sub("[_ ]", "-", value)
    if re.fullmatch("[0-9]{1,9}", value) and int(value) in ruling.numbers:
        return ruling, str(int(value))
    if value not in ruling.readings:
        raise Refusal(f"The ruling {ruling.key} cannot be “{shortened(value)}”. It can be {ruling.allowed}.")
    return ruling, value


def rulings_in_force(rulings: Sequence[Ruling], choices: Iterable[str]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for choice in choices:
        ruling, value = read_ruling(rulings, choice)
        if chosen.setdefault(ruling.key, value) != value:
            raise Refusal(f"The ruling {ruling.key} is both {chosen[ruling.key]} and {value}. Give it once.")
    return {ruling.key: chosen.get(ruling.key, ruling.default) for ruling in rulings}
