"""Whose status, or hit points, may be out of date. Looking at anyone else comes to nothing, so is not written."""

from collections.abc import Callable, Iterable
from typing import Any

from overseer.lab.native.writing.blocks import Suspects
from overseer.lab.native.writing.state import Cell, Column, State
from overseer.lab.native.writing.values import Symbol, domain_of, is_known


class OutOfDate:
    """Those for whom something is worked out from cells that have changed since it last was.

    topic: under which the findings have those who may be so between steps.
    """

    def __init__(self, state: State, topic: str) -> None:
        self._state, self._code, self._topic = state, state.code, topic
        self._resting_on: dict[Cell, set[Any]] = {}
        state.listeners.append(self._changed)

    def watch(self, fighter: Symbol, work_out: Callable[[], object]) -> None:
        for cell in self._state.cells_read_by(work_out):
            self._resting_on.setdefault(cell, set()).add(fighter)

    def is_watched(self, column: Column, key: Symbol) -> bool:
        columns = column.parts if isinstance(column.blank, tuple) else [column]
        return any((part, each) in self._resting_on for part in columns for each in domain_of(key))

    @property
    def everyone(self) -> Suspects:
        suspects: Suspects = self._code.path.variables.get(self, Suspects())
        return suspects

    def may_be(self, fighter: Symbol) -> bool:
        return self._code.is_rehearsing or not Suspects.pooled([self.everyone]).isdisjoint(domain_of(fighter))

    def begin_step(self) -> None:
        self.narrow_to(self._state.findings.noted(self._topic))

    def end_step(self) -> None:
        for fighter in Suspects.pooled([self.everyone]):
            self.note_between_steps(fighter)

    def note_between_steps(self, fighter: Symbol) -> None:
        self._state.findings.note(self._topic, fighter)

    def add(self, *fighters: Symbol) -> None:
        self.narrow_to(self.everyone.union(fighters))

    def clear(self, fighter: Symbol) -> None:
        """Of one who is known only as the fight runs, this clears just the suspicion that fell on that very value."""
        self.narrow_to(each for each in self.everyone if not _is_the_same(each, fighter))

    def narrow_to(self, fighters: Iterable[Symbol]) -> None:
        self._code.path.variables[self] = Suspects(fighters)

    def _changed(self, column: Column, key: Symbol) -> None:
        bearing = {each: self._resting_on.get((column, each), set()) for each in domain_of(key)}
        if any(bearing.values()):
            is_only_own = all(fighters <= {each} for each, fighters in bearing.items())
            self.add(*([key] if is_only_own else set().union(*bearing.values())))


def _is_the_same(one: Symbol, other: Symbol) -> bool:
    return bool(one == other if is_known(one) or is_known(other) else one.name == other.name)
