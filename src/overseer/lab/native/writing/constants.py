"""Work that rests only on cells that never change is done while compiling, and done once."""

from collections.abc import Callable, Hashable, Sequence
from math import prod
from typing import Any

from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.state import Cell, State
from overseer.lab.native.writing.values import domain_of

_MOST_ROWS = 50


class _Varies(Exception):
    """It can be worked out only as the fight runs."""


class Constants:
    def __init__(self, state: State) -> None:
        self._state = state
        self._results: dict[Hashable, Any] = {}
        self._is_at_work = False

    def worked_out(self, name: Hashable, work: Callable[..., Any], operands: Sequence[Any]) -> Any:
        """As `work(*operands)`, which must change nothing. If it can be, it is a table of its results."""
        is_for_real = self._state.code.is_rehearsing and not self._is_at_work
        is_small = not any(isinstance(each, tuple) for each in operands)
        if is_small and not is_for_real and prod(len(domain_of(each)) for each in operands) <= _MOST_ROWS:
            try:
                return tabulated(lambda *known: self._result((name, *known), work), *operands)
            except _Varies:
                if self._is_at_work:
                    raise
        return work(*operands)

    def get(self, cell: Cell, _: Any) -> Any:
        """For `State.supposing`."""
        domain = self._state.domain(cell)
        if len(domain) > 1:
            raise _Varies
        return domain[0]

    def _result(self, key: tuple[Any, ...], work: Callable[..., Any]) -> Any:
        if key not in self._results:
            self._results[key], was_at_work, self._is_at_work = _Varies, self._is_at_work, True
            try:
                with self._state.supposing(self):
                    self._results[key] = work(*key[1:])
            finally:
                self._is_at_work = was_at_work
        if self._results[key] is _Varies:
            raise _Varies
        return self._results[key]
