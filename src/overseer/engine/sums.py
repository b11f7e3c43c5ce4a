"""Rolls to be made, and sums that remember their terms so that a reply can show the working."""

from collections.abc import Iterator, Sequence
from math import inf

from overseer.dice import Dice

NO_PURPOSE = "the roll"
"""The purpose of a roll that has none of its own."""

Throw = tuple[Dice, Sequence[int] | int]
"""Dice and their faces. A walker, which has yet to settle the faces, gives the throw's number instead."""

Parts = tuple[tuple[int, str, dict[str, int], Throw | bool], ...]
"""Each is a sign, an owner, some terms, and either the throw that is its one term or whether any die lies behind it.
Every sum that a part goes into shares the very same dictionary of terms."""


class Roll:
    """Dice to throw, what they are for, and the named numbers to add: `Roll("the attack", D20, STR=5)`."""

    __slots__ = ("dice", "modifiers", "purpose")

    def __init__(self, purpose: str, dice: Dice | None, /, **modifiers: int) -> None:
        self.purpose = purpose
        self.dice = dice
        self.modifiers = modifiers

    def __str__(self) -> str:
        """Such as "1d20 + 4 weapon + 5 STR"."""
        return f"{self.dice or 0}{''.join(_terms(((1, '', self.modifiers, False),), first=False))}"

    @property
    def highest(self) -> int:
        return (self.dice.highest if self.dice else 0) + sum(self.modifiers.values())

    def showing(self, owner: str, faces: Sequence[int], *, reported: bool = False) -> "Sum":
        """The sum that this roll makes, given the faces of its dice or their total alone."""
        assert self.dice
        label = f"{'reported ' if reported else ''}on {self.dice.showing(faces)}"
        return self.coming_to(owner, self.dice.total(faces), (self.dice, faces), label)

    def coming_to(self, owner: str, total: int, throw: Throw, label: str = "on the dice") -> "Sum":
        """As `showing`, for a table that has the dice's total and no use for their wording."""
        made = _unset(Sum)
        made.total, made._parts = total + sum(self.modifiers.values()), self.parts(owner, {label: total}, throw)
        return made

    def parts(self, owner: str, shown: dict[str, int], throw: Throw) -> Parts:
        return (1, owner, shown, throw), (1, owner, self.modifiers.copy(), False)


class Sum:
    """A total with its working, made of one fighter's numbers by name: `Sum("Ilse", blow=25, armor=-14)`.

    Sums work with `+` and `-`, and are never changed. The lab makes millions and reads only their totals, so
    the working is not spelled out until it is asked for.
    """

    __slots__ = ("_parts", "total")

    def __init__(self, owner: str, /, **terms: int) -> None:
        self.total: int = sum(terms.values())
        self._parts: Parts = ((1, owner, terms, False),)

    @staticmethod
    def worked_out(total: int, label: str, *sources: "Sum") -> "Sum":
        """One term, such as a product or a table's cell. It has its sources' owners, and is `rolled` if any is."""
        made = _unset(Sum)
        owners: Parts = tuple((1, owner, {}, False) for source in sources for owner in source.owners)
        made.total, made._parts = total, ((1, "", {label: total}, any(source.rolled for source in sources)), *owners)
        return made

    def __add__(self, other: "Sum") -> "Sum":
        both = _unset(Sum)
        both.total, both._parts = self.total + other.total, self._parts + other._parts
        return both

    def __neg__(self) -> "Sum":
        return self._of(tuple((-sign, owner, terms, throw) for sign, owner, terms, throw in self._parts))

    def __sub__(self, other: "Sum") -> "Sum":
        return self + -other

    def __repr__(self) -> str:
        return f"<{self.working}>"

    def floored(self) -> "Sum":
        """The same sum, brought up to 0 if it is below."""
        return self if self.total >= 0 else self + Sum("", to_bring_it_up_to_0=-self.total)

    def _apart_from_its_dice(self) -> "Sum":
        """The same total and working, in which no throw can be looked at again."""
        made = _unset(Sum)
        made.total = self.total
        made._parts = tuple((sign, owner, terms, bool(throw)) for sign, owner, terms, throw in self._parts)
        return made

    def reaches(self, lowest: int, highest: float = inf) -> bool:
        """Whether the total is in that range. Prefer it to `total` for a roll that only passes or fails:
        odds then follow two branches, not one for each total."""
        return lowest <= self.total <= highest

    def holds(self, other: "Sum") -> bool:
        """Whether that very sum was added or taken away to make this one, whole or piece by piece."""
        mine = {id(terms) for _, _, terms, _ in self._parts}
        theirs = [terms for _, _, terms, throw in other._parts if terms or throw] or [other._parts[0][2]]
        return mine.issuperset(map(id, theirs))

    @property
    def owners(self) -> tuple[str, ...]:
        """The fighters whose numbers went into it."""
        return tuple(dict.fromkeys(owner for _, owner, _, _ in self._parts if owner))

    @property
    def rolled(self) -> bool:
        """Whether any die went into it."""
        return any(throw for _, _, _, throw in self._parts)

    @property
    def on_the_dice(self) -> "Sum":
        """Just the throws that were added or taken away. A term that was `worked_out` is not one."""
        return self._of(tuple(part for part in self._parts if isinstance(part[3], tuple)) or Sum("")._parts)

    @property
    def faces(self) -> tuple[int, ...]:
        """What each kept die came to, highest first."""
        throws = [throw for _, _, _, throw in self._parts if isinstance(throw, tuple)]
        if not all(dice.each for dice, _ in throws):
            raise ValueError("To look at single dice, throw them as Dice(..., each=True).")
        return tuple(sorted((face for throw in throws for face in self._kept(throw)), reverse=True))

    @property
    def terms(self) -> list[tuple[str, int]]:
        """Each label with what it adds, for a sum that has no dice in it."""
        return [(label, sign * value) for sign, _, terms, _ in self._parts for label, value in terms.items()]

    @property
    def working(self) -> str:
        """Such as "16 on 1d20 + 5 STR − 2 guard". Terms of 0 are left out, unless they are dice or come first."""
        return "".join(_terms(self._parts, first=True)) or "0"

    def _of(self, parts: Parts) -> "Sum":
        made = _unset(Sum)
        made.total, made._parts = self._total_of(parts), parts
        return made

    @staticmethod
    def _total_of(parts: Parts) -> int:
        return sum(sign * sum(terms.values()) for sign, _, terms, _ in parts)

    def _kept(self, throw: Throw) -> Sequence[int]:
        dice, faces = throw
        assert not isinstance(faces, int)
        return dice.kept(faces)


_unset = object.__new__


def _terms(parts: Parts, *, first: bool) -> Iterator[str]:
    """Each term with its sign. Dice keep a sign of their own, so "− −2 on 4dF" takes away a throw of −2."""
    for sign, _, terms, throw in parts:
        for label, value in terms.items():
            if isinstance(throw, tuple):
                joint = ("0 − " if sign < 0 else "") if first else " − " if sign < 0 else " + "
                number = str(value).replace("-", "−")
            elif value or first:
                joint = ("−" if sign * value < 0 else "") if first else " − " if sign * value < 0 else " + "
                number = str(abs(value))
            else:
                continue
            yield f"{joint}{number} {label.replace('_', ' ')}".rstrip()
            first = False
