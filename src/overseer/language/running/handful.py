"""Dice as a value, which are not thrown until they are used as a number."""

from dataclasses import replace
from typing import NamedTuple

from overseer.dice import Dice, Formula
from overseer.dice.term import MAX_DICE, MAX_SIDES
from overseer.engine import Refusal
from overseer.engine.fighter import dice_and_plus
from overseer.language.running.numbers import Number, PastALimit, added, total
from overseer.text.phrasing import shortened


class Handful(NamedTuple):
    """A number may go with the dice, as in `d12+2`, or stand alone. Where there is neither, the value is None."""

    dice: Dice | None
    plus: Number = 0

    @staticmethod
    def read(text: str) -> "Handful":
        formula = Formula.read(text)
        if formula.stats or [times for times, part in formula.terms if part] != [1]:
            raise Refusal(f"“{shortened(text)}” is not dice. Write dice such as d8, 2d6 or d12+2.")
        return Handful(formula.dice[0], formula.modifier({}))

    def __str__(self) -> str:
        return dice_and_plus(str(self.dice or ""), total(self.plus))


def sized(count: Number, sides: Number) -> Handful | None:
    count, sides = total(count), total(sides)
    if count > MAX_DICE or sides > MAX_SIDES:
        raise PastALimit(f"throws dice past the limit of {MAX_DICE} dice of {MAX_SIDES:,} sides")
    return Handful(Dice(count, sides)) if count > 0 and sides > 0 else None


def written(text: str) -> Handful:
    return Handful(Formula.read(text).dice[0])


def plus(handful: Handful | None, number: Number) -> Handful:
    return Handful(handful.dice, added(handful.plus, number)) if handful else Handful(None, number)


def marked(handful: Handful | None, *marks: int) -> Handful | None:
    return handful._replace(dice=replace(handful.dice, marks=marks)) if handful and handful.dice else handful


def exploding(handful: Handful | None) -> Handful | None:
    if not (handful and handful.dice) or handful.dice.sides == 1 or handful.dice.marks:
        return handful
    return handful._replace(dice=replace(handful.dice, explode=True))


def keeping(handful: Handful | None, kept: Number, *, highest: bool) -> Handful | None:
    if not (handful and handful.dice) or total(kept) <= 0:
        return None
    keep = min(total(kept), handful.dice.count)
    return handful._replace(dice=replace(handful.dice, keep=keep if highest else -keep))


def counting(handful: Handful | None, least: Number) -> Handful | None:
    if not (handful and handful.dice):
        return None
    values = handful.dice.values
    return handful._replace(dice=replace(handful.dice, at_least=max(values[0], min(total(least), values[-1] + 1))))
