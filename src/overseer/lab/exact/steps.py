"""Compiling a duel to be played a step at a time, on a `Branch` that gives it its dice and marks the cells it uses."""

from collections.abc import Callable, Sequence
from typing import Any

from overseer.dice import Dice
from overseer.dice.term import MAX_DICE, MAX_EXPLOSIONS, MAX_SIDES
from overseer.lab.exact import outcomes
from overseer.lab.exact.branch import MAX_DEPTH, OVERWRITTEN, READ, UPDATED, Branch
from overseer.lab.loops.lowering import Method, lowered
from overseer.lab.native.compiling import Program, compiled
from overseer.lab.native.running import fights
from overseer.lab.native.running.dice import Rolled, SeededDice
from overseer.lab.native.running.handful import Handful
from overseer.lab.native.running.outcome import is_over
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.setting import Plan
from overseer.lab.native.writing.arithmetic import pick, same, size
from overseer.lab.native.writing.code import Code
from overseer.lab.native.writing.lookups import as_word, element
from overseer.lab.native.writing.state import ROUNDS, Column, State
from overseer.lab.native.writing.values import Domain, Flag, Number, Run

_FURTHEST = MAX_DICE * MAX_SIDES * (MAX_EXPLOSIONS + 1)
_TOTALS = range(-_FURTHEST, _FURTHEST + 1)
_CALLED = (Branch.mark, Branch.count, Branch.end, Branch.throw, Branch.reaches, Branch.settle, Branch.face)


def compiled_steps(plan: Plan) -> Program:
    """Its functions are `opening` and `step`. Few steps are played, so they are not worth optimising."""
    return compiled(
        plan, _write, linked=lambda _: lowered(_CALLED), state=_MarkingState, dice=_OpenDice, optimised=False
    )


def ways_of(parts: Sequence[int], program: Program, *, with_faces: bool) -> outcomes.Ways:
    """For dice as `_OpenDice` describes them."""
    *words, roll_offs = parts
    handful = Handful(*words)
    marks = program.layout.symbols[handful.marks]
    dice = Dice(
        handful.number,
        handful.sides,
        handful.keep,
        explode=bool(handful.explodes),
        marks=marks.faces if marks else (),
        at_least=handful.at_least if handful.counts else None,
    )
    if roll_offs:
        return outcomes.by_winner(dice, roll_offs)
    return outcomes.by_faces(dice) if with_faces else outcomes.by_total(dice)


def _write(scene: Scene) -> None:
    for name, play in (("opening", fights.play_open_step), ("step", fights.play_step)):
        with scene.code.function(name):
            play(scene)
            _call(scene.code, Branch.end, is_over(scene))


def _call(code: Code, method: Method, *numbers: Any, gives: Domain | None = None) -> Any:
    given = "".join(f", i64 {code.operand(as_word(each))}" for each in numbers)
    return code.emit(f"call {'i64' if gives else 'void'} @{method.__qualname__}(ptr %extra{given})", gives)


class _MarkingState(State):
    """A cell that is updated is not remembered, so that any other use must load it, and so mark it as read."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._is_updating = False
        self.listeners.append(self._end_update)

    def load(self, address: Number) -> Run:
        _call(self.code, Branch.mark, address, UPDATED if self._is_updating else READ)
        return super().load(address)

    def store(self, address: Number, word: Any) -> None:
        _call(self.code, Branch.mark, address, UPDATED if self._is_updating else OVERWRITTEN)
        super().store(address, word)

    def count(self, column: Column, if_: Flag = True) -> None:
        _call(self.code, Branch.count, *((if_, 0) if column == ROUNDS else (0, if_)))

    def update(self, column: Column, key: Any, change: Callable[[Number], Number]) -> None:
        self._is_updating = True
        before = self.read(column, key)
        self._end_update(column, key)
        after = change(before)
        self._is_updating = True
        self.write(column, key, after, drifts=True)
        self._end_update(column, key)

    def _end_update(self, column: Column, key: Any) -> None:
        """It is the first listener, since the others may use the state."""
        if self._is_updating:
            self._is_updating = False
            self.code.forget(column, key)


class _OpenDice(SeededDice):
    """A throw is left open, unless the rulebook looks at more than totals."""

    settles_roll_offs = True

    def throw(self, handful: Handful) -> Any:
        throw = self._opened(handful)
        if not self.keeps_natural:
            return Rolled(0, pending=throw)
        first, total = self._place(), self.settled(throw)
        if self.keeps_faces:
            kept = pick(same(handful.keep, 0), handful.number, size(handful.keep))
            self.code.repeat(kept, lambda at: self.keep_face(_call(self.code, Branch.face, throw, at, gives=_TOTALS)))
        return self._rolled(total, first)

    def settled(self, pending: Number) -> Number:
        return _call(self.code, Branch.settle, pending, gives=_TOTALS)

    def reaches(self, pending: Number, least: Number) -> Flag:
        return _call(self.code, Branch.reaches, pending, least, gives=range(2)) > 0

    def wins_roll_off(self, handful: Handful, throws_left: Number) -> Flag:
        return self.reaches(self._opened(handful, throws_left), 1)

    def _opened(self, handful: Handful, roll_offs: Number = 0) -> Number:
        code, parts = self.code, self.code.array(outcomes.PARTS)
        for place, part in enumerate((*handful._replace(plus=0), roll_offs)):
            code.emit(f"store i64 {code.operand(as_word(part))}, ptr {element(code, parts, place, outcomes.PARTS)}")
        return code.emit(f"call i64 @{Branch.throw.__qualname__}(ptr %extra, ptr {parts})", range(MAX_DEPTH + 1))
