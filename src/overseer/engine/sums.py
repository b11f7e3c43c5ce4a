"""Rolls to be made, and sums that remember their terms so that a reply can show the working."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from overseer.dice import Dice


class Roll:
    """Dice to throw, what they are for, and the named numbers to add: `Roll("attack", D20, STR=5)`."""

    __slots__ = ("dice", "modifiers", "purpose")

    def __init__(self, purpose: str, dice: Dice | None, /, **modifiers: int) -> None:
        self.purpose = purpose
        self.dice = dice
        self.modifiers = modifiers

    def __str__(self) -> str:
        """Such as "1d20 + 4 weapon + 5 STR"."""
        return f"{self.dice or 0}{_added(Sum.of('', **self.modifiers).terms)}"

    @property
    def highest(self) -> int:
        return (self.dice.highest if self.dice else 0) + sum(self.modifiers.values())

    def showing(self, owner: str, faces: Sequence[int], *, reported: bool = False) -> "Sum":
        """The sum that this roll makes, given the faces of its dice or their total alone."""
        # Round brackets would end in "8)", which forums turn into a smiley; square ones are BBCode.
        each = f" {{{', '.join(map(str, faces))}}}" if faces[1:] else ""
        total = self.dice.total(faces) if self.dice else 0
        shown = Term(total, f"{'reported ' * reported}on {self.dice}{each}")
        return Sum((shown, *Sum.of(owner, **self.modifiers).terms), (owner,))


class Term(NamedTuple):
    value: int
    label: str


@dataclass(frozen=True)
class Sum:
    """A total with its working. `owners` names the fighters whose numbers went into it."""

    terms: tuple[Term, ...] = ()
    owners: tuple[str, ...] = ()

    @staticmethod
    def of(owner: str, /, **terms: int) -> "Sum":
        return Sum(tuple(Term(value, label.replace("_", " ")) for label, value in terms.items()), (owner,))

    def __add__(self, other: "Sum") -> "Sum":
        return Sum(self.terms + other.terms, self.owners + other.owners)

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    def floored(self) -> "Sum":
        """The same sum, brought up to 0 if it is below."""
        short = -self.total
        return self + Sum((Term(short, "to stop at 0"),)) if short > 0 else self

    def reaches(self, lowest: int, highest: float = inf) -> bool:
        """Whether the total is in that range. Prefer it to `total` for a roll that only passes or fails:
        odds then follow two branches, not one for each total."""
        return lowest <= self.total <= highest

    @property
    def working(self) -> str:
        """Such as "16 on 1d20 + 5 STR − 2 guard". Terms of 0 are left out, unless one comes first."""
        (value, label), *rest = self.terms or [Term(0, "")]
        return f"{'−' * (value < 0)}{abs(value)} {label}{_added(rest)}".rstrip()


def _added(terms: Sequence[Term]) -> str:
    return "".join(f" {'−' if value < 0 else '+'} {abs(value)} {label}" for value, label in terms if value)
