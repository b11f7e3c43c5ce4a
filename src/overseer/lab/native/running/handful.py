"""Dice as a value. Any part of them may be known only as the fight runs."""

from typing import Any, NamedTuple

from msgspec import Struct

from overseer.dice import Dice
from overseer.dice.term import MAX_DICE, MAX_EXPLOSIONS, MAX_SIDES
from overseer.lab.native.writing.arithmetic import clamped, least, pick, same
from overseer.lab.native.writing.code import Code
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Mismatch, Number, Symbol, narrowed


class Marks(Struct, frozen=True):
    faces: tuple[int, ...]


class Handful(NamedTuple):
    """As `Dice`, but that `at_least` holds only if it `counts`. A number may stand alone, with no dice."""

    number: Number = 0
    sides: Number = 0
    keep: Number = 0
    explodes: Flag = False
    marks: Symbol = None
    counts: Flag = False
    at_least: Number = 0
    plus: Number = 0
    is_some: Flag = False

    @staticmethod
    def of(value: Any) -> "Handful":
        if value is not None and not isinstance(value, Handful):
            raise Mismatch
        return value or NO_DICE

    @staticmethod
    def like(dice: Dice | None, plus: int = 0) -> "Handful":
        if dice is None:
            return Handful(plus=plus, is_some=True)
        marks, counts = Marks(dice.marks) if dice.marks else None, dice.at_least is not None
        return Handful(dice.count, dice.sides, dice.keep, dice.explode, marks, counts, dice.at_least or 0, plus, True)

    def but(self, **parts: Any) -> "Handful":
        changed: Handful = pick(self.number > 0, self._replace(**parts), self)
        return changed


NO_DICE = Handful()


def sized(code: Code, count: Number, sides: Number) -> Handful:
    code.give_up_if((count > MAX_DICE) | (sides > MAX_SIDES))
    some = Handful(narrowed(count, range(1, MAX_DICE + 1)), narrowed(sides, range(1, MAX_SIDES + 1)), is_some=True)
    return Handful.of(pick((count > 0) & (sides > 0), some, NO_DICE))


def plus(handful: Handful, number: Number) -> Handful:
    return handful._replace(plus=handful.plus + number, is_some=True)


def marked(handful: Handful, *marks: int) -> Handful:
    return handful.but(marks=Marks(marks))


def exploding(handful: Handful) -> Handful:
    return handful.but(explodes=(handful.sides > 1) & same(handful.marks, None))


def keeping(handful: Handful, kept: Number, *, highest: bool) -> Handful:
    keep = least(kept, handful.number)
    return Handful.of(pick((kept > 0) & (handful.number > 0), handful.but(keep=keep if highest else -keep), NO_DICE))


def counting(handful: Handful, at_least: Number) -> Handful:
    lowest = tabulated(lambda marks: min(marks.faces) if marks else 1, handful.marks)
    marked_highest = tabulated(lambda marks: max(marks.faces) if marks else 0, handful.marks)
    plain_highest = handful.sides * pick(handful.explodes, MAX_EXPLOSIONS + 1, 1)
    highest = pick(same(handful.marks, None), plain_highest, marked_highest)
    counted = handful._replace(counts=True, at_least=clamped(lowest, at_least, highest + 1))
    return Handful.of(pick(handful.number > 0, counted, NO_DICE))
