"""All that outlasts a step of the fight, as one array of words. A cell that nothing changes is not in it.

Which cells change, and to what, is found by writing the code over again until nothing new turns up.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from overseer.lab.native.writing.arithmetic import one_if
from overseer.lab.native.writing.blocks import UNKNOWN
from overseer.lab.native.writing.code import Code
from overseer.lab.native.writing.lookups import as_word, from_word, tabulated, word_domain
from overseer.lab.native.writing.values import (
    ANY_NUMBER,
    Domain,
    Flag,
    Number,
    Run,
    domain_of,
    is_known,
    narrowed,
    union,
    widened,
)


class Column(str):
    """It has a cell for each key, such as each fighter, or one for None. Each is `blank` until it is something else."""

    blank: Any

    def __getnewargs__(self) -> Any:
        return (str(self),)

    def __new__(cls, name: str, blank: Any = None) -> "Column":
        column = super().__new__(cls, name)
        column.blank = blank
        return column

    @cached_property
    def parts(self) -> list["Column"]:
        """Records are kept part by part."""
        return [type(self)(f"{self} {place}", blank) for place, blank in enumerate(self.blank)]


Cell = tuple[Column, Any]
Cells = Mapping[Cell, Any]
ROUNDS, POSTS = Column("the rounds", 0), Column("the posts", 0)


class Findings:
    """What the passes have found. A pass `is_stale` if it has relied on something and then found more."""

    def __init__(self) -> None:
        self.domains: dict[Cell, Domain] = {}
        self._noted: dict[Hashable, dict[Any, None]] = {}
        self.begin_pass()

    def begin_pass(self) -> None:
        self.relied_on: set[Hashable] = set()
        self.is_stale = False

    def noted(self, topic: Hashable) -> list[Any]:
        self.relied_on.add(topic)
        return list(self._noted.get(topic, ()))

    def note(self, topic: Hashable, finding: Hashable) -> None:
        if finding not in self._noted.setdefault(topic, {}):
            self._noted[topic][finding] = None
            self.is_stale |= topic in self.relied_on


class State:
    """`addresses` has each cell's place in the array. The `listeners` are told of every change."""

    def __init__(self, code: Code, findings: Findings, start: Cells, alike: Sequence[Hashable]) -> None:
        """If one of the keys that are `alike` has a cell then all do, side by side, so that they are easy to find."""
        kin = dict.fromkeys(alike, alike)
        self.code, self.findings, self.start = code, findings, start
        self.listeners: list[Callable[[Column, Any], None]] = []
        self._reads: list[tuple[Column, Any]] = []
        side_by_side = {(column, each): None for column, key in findings.domains for each in kin.get(key, [key])}
        in_order = sorted(side_by_side, key=lambda cell: (cell[0], code.code_of(cell[1])))
        self.addresses = {cell: address for address, cell in enumerate(in_order)}
        self._rehearsed: Any = {}

    def load(self, address: Number) -> Run:
        word: Run = self.code.emit(f"load i64, ptr {self._pointer(address)}", ANY_NUMBER)
        return word

    def store(self, address: Number, word: Any) -> None:
        self.code.emit(f"store i64 {self.code.operand(word)}, ptr {self._pointer(address)}")

    def count(self, column: Column, if_: Flag = True) -> None:
        """Add 1 to `ROUNDS` or `POSTS`, which no rule reads."""
        self.allow((column, None), ANY_NUMBER)
        self.write(column, None, narrowed(self.read(column) + one_if(if_), ANY_NUMBER))

    def known(self, column: Column, key: Any) -> Any:
        """What the cell holds here, if that can be told without reading it."""
        if self.code.is_rehearsing or len(self.domain((column, key))) == 1:
            return self.read(column, key)
        value = self.code.recall(column, key)
        return value if is_known(value) else UNKNOWN

    def read(self, column: Column, key: Any = None) -> Any:
        if isinstance(column.blank, tuple):
            return tuple.__new__(type(column.blank), [self.read(part, key) for part in column.parts])
        code, key = self.code, self.code.decided(key)
        self._reads.append((column, key))
        if code.is_rehearsing:
            return self._rehearsed.get((column, key), column.blank)
        if (value := code.recall(column, key)) is not UNKNOWN:
            return value
        domains = {each: self.domain((column, each)) for each in domain_of(key)}
        if max(map(len, domains.values())) == 1:
            return tabulated(lambda each: domains[each][0], key)
        domain = union(list(domains.values()))
        value = from_word(Run(code, self.load(self._address(column, key)).name, word_domain(domain)), domain)
        code.path.memory[column, key] = value
        return value

    def write(self, column: Column, key: Any, value: Any, *, drifts: bool = False) -> None:
        """A number that `drifts` will be many others besides, which saves a pass to find that out."""
        if isinstance(column.blank, tuple):
            for part, its in zip(column.parts, value, strict=True):
                self.write(part, key, its)
            return
        code, key, value = self.code, self.code.decided(key), self.code.decided(value)
        if code.is_rehearsing:
            self._rehearsed[column, key] = value
        elif code.decided(code.path.memory.get((column, key), UNKNOWN)) == value:
            code.recall(column, key)
            return
        else:
            cells = [(column, each) for each in domain_of(key)]
            for cell in cells:
                self.allow(cell, domain_of(value), widen=drifts or not is_known(value))
            if all(len(self.domain(cell)) == 1 for cell in cells):
                return
            self.store(self._address(column, key), as_word(value))
            code.forget(column, key)
            code.path.memory[column, key] = value
        for listener in self.listeners:
            listener(column, key)

    def update(self, column: Column, key: Any, change: Callable[[Number], Number]) -> None:
        """For a number whose old value goes into nothing but its new one."""
        self.write(column, key, change(self.read(column, key)), drifts=True)

    def cells_read_by(self, work: Callable[[], object]) -> set[Cell]:
        """None of its code is kept."""
        first = len(self._reads)
        with self.code.aside():
            work()
        return {(column, each) for column, key in self._reads[first:] for each in domain_of(key)}

    def assume(self, column: Column, key: Any, value: Any) -> None:
        """The caller knows what the cell holds here."""
        if not self.code.is_rehearsing:
            self.code.path.memory[column, key] = value

    def domain(self, cell: Cell) -> Domain:
        self.findings.relied_on.add(cell)
        return self._domain(cell)

    def may_be_set(self, column: Column, key: Any) -> bool:
        """Whether the cell may be other than blank."""
        if self.code.is_rehearsing:
            return bool(self.read(column, key) != column.blank)
        return self.domain((column, key)) != domain_of(column.blank)

    def allow(self, cell: Cell, domain: Domain, *, widen: bool = False) -> None:
        before = self._domain(cell)
        if (now := widened(before, domain) if widen else union([before, domain])) != before:
            self.findings.domains[cell] = now
            self.findings.is_stale |= cell in self.findings.relied_on

    def allow_for(self, column: Column, key: Any, domain: Domain) -> None:
        """For a cell that will come to be any of these, which saves passes to find that out."""
        for each in () if self.code.is_rehearsing else domain_of(key):
            self.allow((column, each), domain)

    def rehearse(self, cells: Cells) -> None:
        """Play from these cells with everything known, so that nothing is written, until `go_live`."""
        self._rehearsed, self.code.is_rehearsing = dict(cells), True

    @contextmanager
    def supposing(self, cells: Any) -> Iterator[None]:
        """As `rehearse`, but only for a block, whose code is not kept. The cells need only have a `get`."""
        before = self._rehearsed, self.code.is_rehearsing
        self._rehearsed, self.code.is_rehearsing = cells, True
        try:
            with self.code.aside():
                yield
        finally:
            self._rehearsed, self.code.is_rehearsing = before

    @property
    def rehearsed(self) -> Cells:
        return dict(self._rehearsed)

    def go_live(self, start: Cells) -> None:
        """The state holds that start, so only what differs from it is written."""
        if self.code.is_rehearsing:
            self.code.is_rehearsing = False
            for cell in {**start, **self.rehearsed}:
                if (value := self._rehearsed.get(cell, cell[0].blank)) != start.get(cell, cell[0].blank):
                    self.write(*cell, value)
                elif cell in self.findings.domains:
                    self.assume(*cell, value)

    def _domain(self, cell: Cell) -> Domain:
        return self.findings.domains.get(cell) or domain_of(self.start.get(cell, cell[0].blank))

    def _address(self, column: Column, key: Any) -> Number:
        return tabulated(lambda each: self.addresses.setdefault((column, each), len(self.addresses)), key)

    def _pointer(self, address: Number) -> str:
        return self.code.word_of_state(address, len(self.addresses))
