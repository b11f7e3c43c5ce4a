"""From a plan to a program: writing its code until nothing more is found to change, and having LLVM compile it."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from overseer.engine import Fight, Fighter, Status
from overseer.engine.fight import Phase
from overseer.lab.native import Uncompiled
from overseer.lab.native.machine import Effort, Machine
from overseer.lab.native.running import fights
from overseer.lab.native.running.cells import ENDING, SIDE, STATUS, VERDICT, Seat
from overseer.lab.native.running.compiler import Compiler
from overseer.lab.native.running.dice import SeededDice
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.setting import Plan, Setting
from overseer.lab.native.writing.code import Code
from overseer.lab.native.writing.module import TOO_LARGE, Allowance
from overseer.lab.native.writing.state import Cell, Cells, Column, Findings, State
from overseer.lab.native.writing.values import domain_of
from overseer.lab.trial import Ending


@dataclass(frozen=True)
class Layout:
    """What the words of a program's state stand for. `first` has every cell as play starts, constants and all."""

    cells: list[Cell]
    symbols: list[Any]
    first: Cells
    seats: int

    def words(self, cells: Cells) -> "array[int]":
        values = (cells.get(cell, cell[0].blank) for cell in self.cells)
        return array("q", [each if isinstance(each, int) else self.symbols.index(each) for each in values])

    def read(self, words: Sequence[int]) -> Cells:
        return {**self.first, **{cell: self._value(cell, word) for cell, word in zip(self.cells, words, strict=True)}}

    def ending(self, words: Sequence[int] | dict[int, int]) -> Ending:
        """Only the words of `ENDING` are looked at."""
        cells = {cell: value for cell, value in self.first.items() if cell[0] in ENDING}
        cells |= {cell: self._value(cell, words[place]) for place, cell in enumerate(self.cells) if cell[0] in ENDING}
        seats = [Seat(number) for number in range(self.seats) if cells.get((STATUS, Seat(number)))]
        fighters = [Fighter(name="", hp=0, max_hp=0, side=cells[SIDE, it], status=cells[STATUS, it]) for it in seats]
        return Ending.of(Fight(rulings={}, fighters=fighters, phase=Phase.PLAYING, verdict=cells[VERDICT, None]))

    def _value(self, cell: Cell, word: int) -> Any:
        return type(cell[0].blank)(word) if isinstance(cell[0].blank, int) else self.symbols[word]


class Program:
    """Each of its functions takes the address of a state and one more, and lets go of Python's lock as it runs."""

    def __init__(self, layout: Layout, machine: Machine, starts: Sequence[Cells]) -> None:
        self.layout, self.cells, self.ending = layout, layout.cells, layout.ending
        self.machine, self.function, self.address = machine, machine.function, machine.address
        self.start, *self.starts = map(layout.words, starts)


def compiled(
    plan: Plan,
    write: Callable[[Scene], None],
    *,
    linked: Callable[[Layout], str] = lambda _: "",
    state: type[State] = State,
    dice: type[SeededDice] = SeededDice,
    optimised: bool = True,
    allowance: Allowance | None = None,
) -> Program:
    """`write` writes the functions, once in each pass. `linked` gives any more, once the layout is known."""
    setting, findings, allowance = Setting(plan), Findings(), allowance or Allowance()
    while True:
        findings.begin_pass()
        code = Code(allowance, [None, *setting.seats, *Status])
        scene = Compiler(setting, state(code, findings, setting.start, setting.seats), dice)
        _allow_for_every_start(scene)
        try:
            fights.prepare(scene)
            write(scene)
        except RecursionError:
            raise Uncompiled(TOO_LARGE) from None
        if not findings.is_stale:
            break
    cells = list(scene.state.addresses)
    cells += [cell for cell in findings.domains if cell not in scene.state.addresses]
    for start in setting.starts:
        for cell in cells:
            code.code_of(start.get(cell, cell[0].blank))
    layout = Layout(cells, list(code.codes), setting.start, len(setting.seats))
    machine = Machine(f"{code.text}\n{linked(layout)}", Effort.SOME if optimised else Effort.LEAST)
    return Program(layout, machine, setting.starts)


def _allow_for_every_start(scene: Scene) -> None:
    first, *others = scene.setting.starts
    for (key, seat), (lowest, highest) in scene.setting.plan.open.items():
        scene.state.allow((Column(key, 0), Seat(seat)), range(lowest, highest + 1))
    for start in others:
        for cell in {**first, **start}:
            scene.state.allow(cell, domain_of(start.get(cell, cell[0].blank)))
