"""Rolls to be made, and sums that remember their terms so that a reply can show the working."""

from collections.abc import Sequence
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


class Sum:
    """A total with its working. `owners` names the fighters whose numbers went into it.

    The lab makes millions and reads only their totals, so terms given by keyword are not spelled out until asked for.
    """

    __slots__ = ("_parts", "_total", "owners")

    def __init__(self, terms: Sequence[Term] = (), owners: tuple[str, ...] = ()) -> None:
        self._parts: tuple[Term | dict[str, int], ...] = tuple(terms)
        self._total = 0
        for term in terms:
            self._total += term[0]
        self.owners = owners

    @staticmethod
    def of(owner: str, /, **terms: int) -> "Sum":
        made = _unset(Sum)
        made._parts, made._total, made.owners = (terms,), sum(terms.values()), (owner,)
        return made

    def __add__(self, other: "Sum") -> "Sum":
        made = _unset(Sum)
        made._parts, made._total = self._parts + other._parts, self._total + other._total
        made.owners = self.owners + other.owners
        return made

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and (self.terms, self.owners) == (other.terms, other.owners)

    def __hash__(self) -> int:
        return hash((self.terms, self.owners))

    def __repr__(self) -> str:
        return f"Sum({self.terms}, {self.owners})"

    @property
    def terms(self) -> tuple[Term, ...]:
        return tuple(map(Term._make, self._spelled_out()))

    def _spelled_out(self) -> list[tuple[int, str]]:
        terms: list[tuple[int, str]] = []
        for part in self._parts:
            if isinstance(part, dict):
                for label, value in part.items():
                    terms.append((value, label.replace("_", " ")))
            else:
                terms.append(part)
        return terms

    @property
    def total(self) -> int:
        return self._total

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
        (value, label), *rest = self._spelled_out() or [(0, "")]
        return f"{'−' * (value < 0)}{abs(value)} {label}{_added(rest) if rest else ''}".rstrip()


_unset = object.__new__


def _added(terms: Sequence[tuple[int, str]]) -> str:
    return "".join(f" {'−' if value < 0 else '+'} {abs(value)} {label}" for value, label in terms if value)
