"""Values while compiling. One that is known is a plain Python value, and any other is a `Run`.

There are three kinds: flags, numbers, and symbols. A symbol is any other thing, such as a word or a fighter, and is a
small code as the fight runs. A tuple is a record, whose parts are values in their own right.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol, TypeAlias

Flag: TypeAlias = Any
Number: TypeAlias = Any
Symbol: TypeAlias = Any
Domain = Sequence[Any]
"""All that a value may be: a range of numbers, or else a tuple of the flags or symbols themselves."""

EITHER = (False, True)
ANY_NUMBER = range(-(2**61), 2**61)


class Writer(Protocol):
    def pure(self, instruction: str, domain: Domain) -> Any: ...

    def operand(self, value: Any) -> str: ...

    def decided(self, value: Any) -> Any: ...


class Run:
    """A value that is known only as the fight runs. Its operators write instructions, and keep track of its range.

    key: what it is remembered by, once a branch has shown what it is.
    offset: for a number that is another with a constant added, those two.
    implies: for a flag, what follows about other values if it is false, and if it is true.
    """

    __slots__ = ("code", "domain", "implies", "key", "name", "offset")

    def __init__(self, code: Writer, name: str, domain: Domain, key: Hashable = None) -> None:
        self.code, self.name, self.domain, self.key = code, name, domain, key or (name, domain)
        self.implies: dict[bool, Sequence[tuple[Run, Any]]] = {}
        self.offset: tuple[Run, int] | None = None

    def __bool__(self) -> bool:
        raise TypeError("Only the fight can tell. Branch with `Code.when`.")

    def __add__(self, other: Number) -> Number:
        if type(other) is not Run:
            return self._moved(int(other))
        return self._number("add nsw", self, other, lowest(self) + lowest(other), highest(self) + highest(other))

    def __sub__(self, other: Number) -> Number:
        if type(other) is not Run:
            return self._moved(-other)
        return self._number("sub nsw", self, other, lowest(self) - highest(other), highest(self) - lowest(other))

    def __rsub__(self, other: int) -> Number:
        return self._number("sub nsw", other, self, other - highest(self), other - lowest(self))

    def __neg__(self) -> Number:
        return 0 - self

    def __mul__(self, other: Number) -> Number:
        if other == 1:
            return self
        corners = [a * b for a in (lowest(self), highest(self)) for b in (lowest(other), highest(other))]
        return self._number("mul nsw", self, other, min(corners), max(corners))

    def __lt__(self, other: Number) -> Flag:
        return self._below(self, other)

    def __gt__(self, other: Number) -> Flag:
        return self._below(other, self)

    def __le__(self, other: Number) -> Flag:
        return not_(self > other)

    def __ge__(self, other: Number) -> Flag:
        return not_(self < other)

    def __and__(self, other: Flag) -> Flag:
        return self._joined("and", other, neutral=True)

    def __or__(self, other: Flag) -> Flag:
        return self._joined("or", other, neutral=False)

    __radd__, __rmul__, __rand__, __ror__ = __add__, __mul__, __and__, __or__

    def as_one_of(self, domain: Domain, key: Hashable = None) -> "Run":
        """The same word, taken to be in another domain."""
        run = Run(self.code, self.name, domain, key)
        run.offset = self.offset
        return run

    def _moved(self, by: int) -> Number:
        if not by:
            return self
        base, offset = self.offset or (self, 0)
        moved = range(lowest(self) + by, highest(self) + by + 1)
        if not offset + by:
            return Run(self.code, base.name, moved)
        number = self.code.pure(f"add nsw i64 {base.name}, {offset + by}", moved)
        number.offset = base, offset + by
        return number

    def _number(self, operation: str, left: Number, right: Number, low: int, high: int) -> Number:
        operand = self.code.operand
        return self.code.pure(f"{operation} i64 {operand(left)}, {operand(right)}", range(low, high + 1))

    def _below(self, left: Number, right: Number) -> Flag:
        if highest(left) < lowest(right) or lowest(left) >= highest(right):
            return highest(left) < lowest(right)
        return self.code.pure(f"icmp slt i64 {self.code.operand(left)}, {self.code.operand(right)}", EITHER)

    def _joined(self, operation: str, other: Flag, *, neutral: bool) -> Flag:
        left, right = self.code.decided(self), self.code.decided(other)
        if left is neutral or right is neutral:
            return right if left is neutral else left
        if is_known(left) or is_known(right):
            return not neutral
        both = self.code.pure(f"{operation} i1 {left.name}, {right.name}", EITHER)
        return implying(both, {neutral: [(left, neutral), (right, neutral)]})


def is_known(value: object) -> bool:
    return type(value) is not Run


def domain_of(value: Any) -> Domain:
    if type(value) is Run:
        return value.domain
    return range(value, value + 1) if type(value) is int else (value,)


def kind_of(domain: Domain) -> type:
    return int if type(domain) is range else bool if type(domain[0]) is bool else object


def type_of(domain: Domain) -> str:
    """As LLVM calls it."""
    return "i1" if type(domain[0]) is bool else "i64"


def lowest(number: Number) -> int:
    return int(number.domain[0] if type(number) is Run else number)


def highest(number: Number) -> int:
    return int(number.domain[-1] if type(number) is Run else number)


class Mismatch(Exception):
    """Values of different kinds have met. That happens only to a variable that is no longer wanted."""


def union(domains: Sequence[Domain]) -> Domain:
    kind, *others = set(map(kind_of, domains))
    if others:
        raise Mismatch
    if kind is int:
        return range(min(each[0] for each in domains), max(each[-1] for each in domains) + 1)
    members = tuple(dict.fromkeys(member for each in domains for member in each))
    return EITHER if kind is bool and members[1:] else members


_BOUNDS = (0, 1_000_000, 1_000_000_000, ANY_NUMBER[-1])


def widened(old: Domain, new: Domain) -> Domain:
    """A union that a growing number soon stops growing out of."""
    both = union([old, new])
    if type(both) is not range:
        return both
    low = old[0] if old[0] == both[0] else -next(bound for bound in _BOUNDS if -bound <= both[0])
    high = old[-1] if old[-1] == both[-1] else next(bound for bound in _BOUNDS if bound >= both[-1])
    return range(low, high + 1)


def narrowed(value: Any, domain: Domain) -> Any:
    """The same value, which the caller knows to be in that domain."""
    if is_known(value):
        return value
    if type(domain) is range:
        left: Domain = range(max(lowest(value), domain.start), min(highest(value) + 1, domain.stop))
    else:
        left = tuple(each for each in value.domain if each in domain)
    if len(left) <= 1:
        return (left or domain)[0]
    return value if len(left) == len(value.domain) else value.as_one_of(left, value.key)


def implying(flag: Flag, implies: dict[bool, Sequence[tuple[Run, Any]]]) -> Flag:
    if not is_known(flag):
        flag.implies = implies
    return flag


def not_(flag: Flag) -> Flag:
    if is_known(flag) or is_known(flag := flag.code.decided(flag)):
        return not flag
    return implying(flag.code.pure(f"xor i1 {flag.name}, true", EITHER), {True: [(flag, False)], False: [(flag, True)]})


def zipped(join: Callable[..., Any], *values: Any) -> Any:
    """Join like values part by part. A record with an `of` can be made out of a simpler value that stands for one."""
    record = next((value for value in values if isinstance(value, tuple)), None)
    if record is None:
        return join(*values)
    kind = type(record)
    records = [kind.of(value) for value in values] if hasattr(kind, "of") else values
    if any(type(each) is not kind or len(each) != len(record) for each in records):
        raise Mismatch
    return tuple.__new__(kind, [zipped(join, *parts) for parts in zip(*records, strict=True)])
