"""Running a rulebook's lines down one fork, on numbers that are only known to lie in a range."""

from collections.abc import Mapping
from typing import Any, Protocol

from overseer.engine import Event, Verb
from overseer.language.book import Variable
from overseer.language.running.changes import lowest_of
from overseer.language.running.events import changed, status_of
from overseer.language.running.interpreter import Interpreter
from overseer.language.running.numbers import Number, added, is_ahead
from overseer.language.running.scene import Answered, Frame
from overseer.language.running.stalemates.any_table import AnyTable
from overseer.language.running.stalemates.cells import FOR_A_TIME, ROUND, Cell, Possible
from overseer.language.running.stalemates.outline import Outline
from overseer.language.running.stalemates.unknowns import CannotTell, Fork, Range
from overseer.language.running.state import Fight, Fighter
from overseer.language.tree import FIGHTER, NUMBER, Ask, Body, Do, Say, Statement, Store
from overseer.text.words import MAX_NUMBER

_NOT_FOLLOWED = ("summon", "go early", "flee", "avoid", "win", "draw", "side", "benched", "max_hp")
"""Deeds and variables."""


class Watcher(Protocol):
    """limits: how far each cell that has been written could go."""

    limits: dict[Cell, Range]

    def possible(self, cell: Cell) -> Possible: ...

    def is_worn_down(self, fighter: Fighter) -> None: ...

    def falls(self, fighter: Fighter) -> None: ...


class Supposing(Interpreter):
    """What is followed exactly is changed in the fight, as ever. The rest is in `written`."""

    table: AnyTable

    def __init__(
        self, outline: Outline, verbs: Mapping[str, Verb], fight: Fight[Any], fork: Fork, watcher: Watcher
    ) -> None:
        super().__init__(outline.translators, verbs, AnyTable(fork, outline.ways_out), fight, is_trusted=False)
        self.outline, self.fork, self.watcher = outline, fork, watcher
        self._cells: dict[Cell, Any] = {}
        self._written: set[Cell] = set()

    @property
    def written(self) -> dict[Cell, Possible]:
        values = ((cell, self._cells[cell]) for cell in self._written)
        return {cell: frozenset([now]) if isinstance(now, str | bool) else Range.of(now) for cell, now in values}

    @property
    def round(self) -> Any:
        return self.read(ROUND)

    def read(self, cell: Cell) -> Any:
        if cell not in self._cells:
            among = self.watcher.possible(cell)
            self._cells[cell] = self.fork.number(among) if isinstance(among, Range) else self.fork.pick(sorted(among))
        return self._cells[cell]

    def run(self, body: Body, frame: Frame) -> Answered:
        for statement in body:
            if answered := self._play(statement, frame):
                return answered
        return None

    def _play(self, statement: Statement, frame: Frame) -> Answered:
        match statement:
            case Say():
                pass
            case Do(deed=what) | Store(variable=what) if what in _NOT_FOLLOWED:
                raise CannotTell
            case Store() if statement.variable in self.outline.loose:
                self._store_loosely(statement, frame)
            case Do(deed="change"):
                self._change(*[self.value(operand, frame) for operand in statement.operands])
            case Ask():
                return self.run(self.fork.pick(statement.options).body, frame)
            case _:
                return super().run((statement,), frame)
        return None

    def tell(self, event: Event) -> None:
        pass

    def change_health(self, fighter: Fighter, change: Number) -> None:
        self._add(fighter, self.book.variables["hp"], change)

    def update_status(self, fighter: Fighter) -> None:
        fighter.status = status_of(self, fighter)
        if not fighter.standing:
            self.watcher.falls(fighter)

    def _write(self, cell: Cell, value: object) -> None:
        self._cells[cell] = value
        self._written.add(cell)

    def read_loosely(self, holder: Fighter | None, variable: Variable) -> Any:
        kept = blank = self.outline.loose[variable.key]
        if holder:
            kept = self.read(cell := (holder.name, variable.key))
            if variable.role in ("stat", "bonus"):
                return added(kept, self.read((holder.name, variable.key + FOR_A_TIME)))
            if variable.forgotten and kept != blank:
                kept = self._cells[cell] = self.fork.pick([kept, blank])
        if variable.type == FIGHTER:
            return self.fight[kept] if isinstance(kept, str) and kept else None
        return kept

    def _store_loosely(self, statement: Store, frame: Frame) -> None:
        holder, value = self.value(statement.holder, frame), self.value(statement.value, frame)
        if not holder:
            return
        variable, cell = self.book.variables[statement.variable], (holder.name, statement.variable)
        if statement.adding:
            self._add(holder, variable, value)
        elif variable.type == NUMBER:
            self._write_number(holder, variable, value)
        else:
            self._write(cell, (value.name if value else "") if variable.type == FIGHTER else value)
        if variable.role in ("stat", "bonus") and not statement.adding:
            self._write((holder.name, variable.key + FOR_A_TIME), 0)
        changed(self, holder)

    def _add(self, fighter: Fighter, variable: Variable, change: Number) -> None:
        """Nobody is taken to stand still for a blow that they could dodge. A pool that meets a blow is like health."""
        if (variable.key == "hp" or (variable.role == "pool" and self.reactions)) and is_ahead(change, 0, highest=-1):
            if fighter.name in self.table.unguarded:
                return
            self.watcher.is_worn_down(fighter)
        self._write_number(fighter, variable, added(self.read((fighter.name, variable.key)), change))

    def _write_number(self, fighter: Fighter, variable: Variable, number: Number) -> None:
        """As ever, it is kept within its bounds, though the upper one may be an unknown too."""
        cell, within = (fighter.name, variable.key), Range.of(number)
        lowest, most = self._bounds(fighter, variable)
        self.watcher.limits[cell] = Range(lowest, most.high)
        if within.low < lowest or within.high > most.low:
            low, high = min(within.low, most.low), min(within.high, most.high)
            number = self.fork.number(Range(max(low, lowest), max(high, lowest)))
        self._write(cell, number)
        if variable.key == "hp":
            fighter.hp = int(is_ahead(number, 0, lowest=1))

    def _bounds(self, fighter: Fighter, variable: Variable) -> tuple[int, Range]:
        if variable.key == "hp":
            most = self.read((fighter.name, "max_hp"))
        else:
            most = self.formula(variable.most, fighter) if variable.role == "pool" and variable.most else MAX_NUMBER
        low, high = Range.of(most)
        return lowest_of(self.book, variable), Range(min(low, MAX_NUMBER), min(high, MAX_NUMBER))

    def _change(self, target: Fighter | None, key: str, amount: Number, _: Number) -> None:
        """It may wear off at any time, and be laid on any number of times before it does."""
        if target:
            cell = target.name, key + FOR_A_TIME
            before, change = Range.of(self.read(cell)), Range.of(amount) | Range(0, 0)
            after = Range(before.low + change.low, before.high + change.high) | Range(0, 0)
            self._write(cell, self.fork.number(after))
            changed(self, target)
