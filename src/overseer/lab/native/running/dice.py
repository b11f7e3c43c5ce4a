"""Throwing dice, as `lab.interpreter.SeededTable` does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from overseer.dice import Dice
from overseer.dice.term import MAX_DICE, MAX_EXPLOSIONS, MAX_SIDES
from overseer.lab.interpreter import MULTIPLIER
from overseer.lab.native.running.handful import Handful, Marks
from overseer.lab.native.writing.arithmetic import most, one_if, pick, same, size
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import Few, Listing, Many, for_each, ranked
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.state import Column, State
from overseer.lab.native.writing.values import ANY_NUMBER, Flag, Number, highest, lowest, narrowed

GENERATOR = Column("the dice", 0)
_MOST_ON_A_DIE = MAX_SIDES * (MAX_EXPLOSIONS + 1)
_MOST_FACES = 1_000
_UNROLLED = 8


class Rolled(NamedTuple):
    """A number with more to it than its total.

    natural: how much of it is dice that were added or taken away.
    first, last: which of the step's `faces` are theirs.
    pending: a throw that is yet to be added to the total, for a source of dice that leaves throws open.
    """

    total: Number
    natural: Number = 0
    first: Number = 0
    last: Number = 0
    pending: Number = 0

    @staticmethod
    def of(number: Any) -> "Rolled":
        return number if isinstance(number, Rolled) else Rolled(number)


class SeededDice:
    """The one source of chance. Only what the rulebook looks at is kept: a throw's `natural` total, or its `faces`."""

    settles_roll_offs = False
    """Whether two who are level in a roll-off are left to `wins_roll_off`."""

    def __init__(self, state: State, *, keeps_natural: bool, keeps_faces: bool) -> None:
        self.code, self.state = state.code, state
        self.keeps_natural, self.keeps_faces = keeps_natural or keeps_faces, keeps_faces
        self.faces = Many(self.code, 0)

    @contextmanager
    def apart(self) -> Iterator[None]:
        """For a step, or a function, which has faces of its own."""
        outer, self.faces = self.faces, Many(self.code, _MOST_FACES)
        try:
            yield
        finally:
            self.faces = outer

    def throw(self, handful: Handful) -> Any:
        """There is at least one die, and `plus` is left out."""
        if handful.keep == 0:
            return self._added_up(handful, None)
        shown = Many(self.code, highest(handful.number))

        def throw_one(_: Number) -> None:
            value = self._die(handful)
            shown.append(((pick(handful.keep > 0, value, -value),), value))

        self.code.repeat(handful.number, throw_one, _UNROLLED)
        return self._added_up(handful, ranked(self.code, shown.spelled_out()))

    def showing(self, dice: Dice, faces: Sequence[int]) -> Any:
        """A throw that has been made already."""
        first = self._place()
        for face in dice.kept(faces):
            self.keep_face(face)
        return self._rolled(dice.total(faces), first)

    def face(self, sides: Number) -> Number:
        """From 0 to one less than the sides."""
        emit, operand = self.code.emit, self.code.operand
        self.state.allow((GENERATOR, None), ANY_NUMBER)
        product = emit(f"mul i64 {operand(self.state.read(GENERATOR))}, {MULTIPLIER - 2**64}", ANY_NUMBER)
        self.state.write(GENERATOR, None, generator := emit(f"add i64 {product.name}, 1", ANY_NUMBER))
        scaled = emit(f"lshr i64 {generator.name}, 32", range(2**32)) * sides
        return narrowed(emit(f"lshr i64 {operand(scaled)}, 32", ANY_NUMBER), range(highest(sides)))

    def settled(self, pending: Number) -> Number:
        """What a throw that was left open comes to. These dice leave none."""
        raise NotImplementedError

    def reaches(self, pending: Number, least: Number) -> Flag:
        raise NotImplementedError

    def wins_roll_off(self, handful: Handful, throws_left: Number) -> Flag:
        """For the first of the two, who also wins if every throw is a tie."""
        raise NotImplementedError

    def keep_face(self, face: Number) -> None:
        if self.keeps_faces:
            self.code.give_up_if(self._place() >= _MOST_FACES)
            self.faces.append(face)

    def faces_of(self, number: Rolled) -> Listing:
        if number.last == 0:
            return Few(())
        count = narrowed(number.last - number.first, range(_MOST_FACES + 1))
        faces = Many(self.code, highest(count))
        self.code.repeat(count, lambda place: faces.append(self.faces.at(number.first + place)), _UNROLLED)
        return faces.spelled_out()

    def pooled(self, numbers: Sequence[Rolled]) -> tuple[Number, Number]:
        """Where the faces of all of them are."""
        having = [each for each in numbers if each.last != 0]
        if len(having) < 2:
            return (having[0].first, having[0].last) if having else (0, 0)
        first = self._place()
        for number in having:
            for_each(self.code, self.faces_of(number), self.keep_face)
        return first, self._place()

    def _added_up(self, handful: Handful, best_first: Listing | None) -> Any:
        code, first = self.code, self._place()
        total, counted = Variable(code, 0, self._totals(handful)), Variable(code, 0, range(MAX_DICE + 1))
        kept = pick(same(handful.keep, 0), handful.number, size(handful.keep))

        def add(value: Number) -> None:
            self.keep_face(value)
            total.set(total.get() + _score(handful, value))

        def add_if_kept(pair: Any) -> None:
            code.when(counted.get() < kept, lambda: add(pair[1]))
            counted.set(counted.get() + 1)

        if best_first is None:
            code.repeat(handful.number, lambda _: add(self._die(handful)), _UNROLLED)
        else:
            for_each(code, best_first, add_if_kept)
        counted.last()
        return self._rolled(total.last(), first)

    def _totals(self, handful: Handful) -> range:
        furthest = highest(handful.number) * _MOST_ON_A_DIE
        return range(0 if handful.marks is None else -furthest, furthest + 1)

    def _die(self, handful: Handful) -> Number:
        code, sides = self.code, most(handful.sides, 1)
        face = self.face(sides)
        value = code.cases(handful.marks, lambda marks: _marked(marks, face))
        return code.when(
            handful.explodes is not False and handful.explodes & same(value, sides),
            lambda: self._exploded(sides),
            lambda: value,
        )

    def _exploded(self, sides: Number) -> Number:
        code = self.code
        value = Variable(code, sides, range(lowest(sides), highest(sides) * (MAX_EXPLOSIONS + 1) + 1))

        def again(end: Label) -> None:
            face = self.face(sides) + 1
            value.set(value.get() + face)
            code.leave_unless(same(face, sides) & (value.get() <= sides * MAX_EXPLOSIONS), end)

        code.loop(again, [value])
        return value.last()

    def _place(self) -> Number:
        return self.faces.length.get() if self.keeps_faces else 0

    def _rolled(self, total: Number, first: Number) -> Any:
        return Rolled(total, total, first, self._place()) if self.keeps_natural else total


def _marked(marks: Marks | None, face: Number) -> Number:
    return tabulated(marks.faces.__getitem__, narrowed(face, range(len(marks.faces)))) if marks else face + 1


def _score(handful: Handful, value: Number) -> Number:
    return value if handful.counts is False else pick(handful.counts, one_if(value >= handful.at_least), value)
