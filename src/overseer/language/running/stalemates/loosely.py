"""Working values out in a way that leaves an unknown as it is, where the usual way would try each of its values."""

from collections.abc import Callable, Collection
from typing import Any

from overseer.language.book import Book, Variable
from overseer.language.running.numbers import Number, added, is_ahead, total
from overseer.language.running.stalemates.unknowns import Range, Unknown
from overseer.language.running.state import Fighter
from overseer.language.running.translating import Quiet, Translated
from overseer.language.tree import Apply
from overseer.text.words import MAX_NUMBER


class Loosely(Quiet):
    """Its work is given a `Supposing`, which has the `loose` variables."""

    def __init__(self, book: Book, loose: Collection[str]) -> None:
        super().__init__(book)
        self._loose = loose

    def _reading(self, variable: Variable) -> Callable[[Any, Fighter | None], Any]:
        if variable.key in self._loose:
            return lambda scene, holder: scene.read_loosely(holder, variable)
        return super()._reading(variable)

    def _apply(self, node: Apply) -> Translated:
        name, operands = node.operation, node.operands
        if name in ("called", "public", "just"):
            return self.translate(operands[0])
        if name == "natural":
            return self._over(operands, lambda scene, _: scene.fork.unknown(-MAX_NUMBER, MAX_NUMBER))
        if name == "round":
            return self._over(operands, lambda scene: scene.round)
        return self._on(operands, _OPERATIONS[name]) if name in _OPERATIONS else super()._apply(node)


def _greatest(greatest: Number, *others: Number) -> Number:
    """It forks only if neither of two is surely as great as the other."""
    for other in others:
        lead = added(other, -greatest)
        if Range.of(lead).low >= 0 or is_ahead(lead, 0, lowest=1):
            greatest = other
    return greatest


def _least(*numbers: Number) -> Number:
    return -_greatest(*(-number for number in numbers))


def _product(left: Number, right: Number) -> Number:
    if isinstance(right, Unknown):
        return right * total(left)
    return left * total(right) if isinstance(left, Unknown) else total(left) * total(right)


def _is_within(number: Number, lowest: Number, highest: Number) -> bool:
    return is_ahead(number, lowest, lowest=0) and is_ahead(number, highest, highest=0)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "max": _greatest,
    "min": _least,
    "floored": lambda number: _greatest(number, 0),
    "*": _product,
    "within": _is_within,
}
