"""Numbers that are only known to lie in a range, and the branches that a question about one opens."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from overseer.engine import Sum
from overseer.language.running.numbers import Number, total

T = TypeVar("T")

MAX_WIDTH = 200
"""How many values a number may have, if each must be tried by itself."""

_Mix = tuple[tuple[int, int], ...]
"""Some unknowns by their numbers, each added so many times."""


class CannotTell(Exception):
    """Someone might win, or the rules do something that is not followed here."""


class Impossible(Exception):
    """The answers on this fork contradict one another."""


class Range(NamedTuple):
    low: int
    high: int

    @staticmethod
    def of(number: Number) -> "Range":
        return number.range if isinstance(number, Unknown) else Range(total(number), total(number))

    def __or__(self, other: "Range") -> "Range":
        return Range(min(self.low, other.low), max(self.high, other.high))


class Fork:
    """One way for things to go. `path` has the turning to take at each fork, and the first is taken past its end."""

    def __init__(self, path: list[int]) -> None:
        self._path, self._widths = path, list[int]()
        self._ranges: dict[_Mix, Range] = {}

    @staticmethod
    def every() -> Iterator["Fork"]:
        """Each must be followed to its end before the next is asked for."""
        path: list[int] = []
        while True:
            yield (fork := Fork(path))
            while path and path[-1] + 1 == fork._widths[len(path) - 1]:
                path.pop()
            if not path:
                return
            path[-1] += 1

    def pick(self, among: Sequence[T]) -> T:
        if not among:
            raise Impossible
        if len(among) == 1:
            return among[0]
        if len(self._widths) == len(self._path):
            self._path.append(0)
        self._widths.append(len(among))
        return among[self._path[len(self._widths) - 1]]

    def unknown(self, low: int, high: int) -> "Unknown":
        mix = ((len(self._ranges), 1),)
        self._ranges[mix] = Range(low, high)
        return Unknown(self, mix, 0)

    def number(self, within: Range) -> Number:
        return within.low if within.low == within.high else self.unknown(*within)

    def range(self, mix: _Mix) -> Range:
        low = high = 0
        for number, times in mix:
            least, most = self._ranges[((number, 1),)]
            low, high = low + min(least * times, most * times), high + max(least * times, most * times)
        found = self._ranges.get(mix)
        return Range(max(low, found.low), min(high, found.high)) if found else Range(low, high)

    def narrow(self, mix: _Mix, parts: Sequence[Range]) -> Range:
        """Take it to lie in one of these."""
        part = self.pick([part for part in parts if part.low <= part.high])
        self._ranges[mix], self._ranges[_times(mix, -1)] = part, Range(-part.high, -part.low)
        return part


class Unknown(Sum):
    """A sum with unknowns in it. It knows which, so a blow less that same blow is surely 0."""

    def __init__(self, fork: Fork, mix: _Mix, known: int) -> None:
        self._parts, self._fork, self._mix, self._known = (), fork, mix, known

    def __add__(self, other: Number) -> "Unknown":
        if not isinstance(other, Unknown):
            return Unknown(self._fork, self._mix, self._known + total(other))
        shares = dict(self._mix)
        for number, times in other._mix:
            shares[number] = shares.get(number, 0) + times
        mix = tuple(sorted((number, times) for number, times in shares.items() if times))
        return Unknown(self._fork, mix, self._known + other._known)

    __radd__ = __add__

    def __mul__(self, times: int) -> "Unknown":
        return Unknown(self._fork, _times(self._mix, times) if times else (), self._known * times)

    def __neg__(self) -> "Unknown":
        return self * -1

    @property
    def range(self) -> Range:
        low, high = self._fork.range(self._mix)
        if low > high:
            raise Impossible
        return Range(low + self._known, high + self._known)

    def reaches(self, lowest: int, highest: float = inf) -> bool:
        low, high = self._fork.range(self._mix)
        first, last = max(low, lowest - self._known), int(min(high, highest - self._known))
        if first > last or (first, last) == (low, high):
            return first <= last
        inside = Range(first, last)
        return self._fork.narrow(self._mix, [inside, Range(low, first - 1), Range(last + 1, high)]) == inside

    @property
    def total(self) -> int:  # type: ignore[override]
        """Whatever has no quicker way is still worked out truly, with a fork for each value."""
        low, high = self._fork.range(self._mix)
        if high - low >= MAX_WIDTH:
            raise CannotTell
        return self._known + self._fork.narrow(self._mix, [Range(each, each) for each in range(low, high + 1)]).low

    @property
    def rolled(self) -> bool:
        return True

    @property
    def faces(self) -> tuple[int, ...]:
        raise CannotTell


def _times(mix: _Mix, factor: int) -> _Mix:
    return tuple((number, times * factor) for number, times in mix)
