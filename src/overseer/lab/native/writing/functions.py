"""Functions, with the memory that they may touch and the work that they may do."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any

from overseer.lab.native import Uncompiled
from overseer.lab.native.writing.blocks import EVERYWHERE, Blocks, Gone, Path
from overseer.lab.native.writing.flattening import flattened
from overseer.lab.native.writing.lookups import element
from overseer.lab.native.writing.values import ANY_NUMBER, Flag, Number, domain_of, is_known

PAST_A_LIMIT = 1
"""Why a function has given up. It returns 0 if it has not."""
MAX_WORK = 2_000_000
"""How many instructions the loops of one step may come to, counting those that a pass leaves out."""
MAX_STACK = 32_768
"""The words of all the arrays that may be in use at once. Any thread's stack holds so many."""


@dataclass
class _Needs:
    """Of the function that is being written.

    words: those of the state that it uses by their own addresses.
    stretches: those among which it picks as it runs.
    results: if it keeps the others in registers, those that it must write back.
    """

    arrays: dict[str, int] = field(default_factory=dict)
    words: set[int] = field(default_factory=set)
    stretches: set[range] = field(default_factory=set)
    results: Collection[int] | None = None
    is_flattened: bool = False
    calls: bool = False
    is_on_account: bool = False

    def in_registers(self) -> set[int]:
        return self.words.difference(*self.stretches) if self.results is not None and not self.calls else set()


class Functions(Blocks):
    """Every function takes `%state` and `%extra`. Loops that could go on and on are charged to `%work`."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._needs, self._stack = _Needs(), 0

    @contextmanager
    def function(self, name: str, parameters: str = "", depth: int = 1) -> Iterator[None]:
        """One with `parameters` of its own is for other functions to call, and works on their account.

        depth: how many calls of it can be under way at once.
        """
        with self.aside():
            if parameters:
                head = f"define internal i64 @{name}(ptr %state, ptr %extra, ptr %work, {parameters}) nounwind {{"
            else:
                head = f"define i64 @{name}(ptr noalias %state, ptr %extra) nounwind {{"
            with suppress(Gone):
                with self.charged_for() if parameters else nullcontext():
                    self.put_on_account()
                    yield
                for word in sorted(self._needs.in_registers().intersection(self._needs.results or ())):
                    self.emit(f"store i64 {self.emit(f'load i64, ptr %word{word}', ANY_NUMBER).name}, ptr %home{word}")
                self.emit("ret i64 0")
            lines = flattened(self.lines, self.fresh) if self._needs.is_flattened else self.lines
            account = [] if parameters else ["%work = alloca i64", "store i64 0, ptr %work"]
            self.declare("\n".join([head, "entry:", *account, *self._arrays(depth), *self._words(), *lines, "}"]))
            self.instructions += len(self.lines)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For finding out what some code would do. It is not kept."""
        outer = self.lines, self._needs, self.path, self.jumps, self.stores
        self.lines, self._needs, self.path, self.jumps, self.stores = [], _Needs(), Path("entry"), [], []
        try:
            with suppress(Gone):
                yield
        finally:
            self.lines, self._needs, self.path, self.jumps, self.stores = outer

    def call(self, name: str, arguments: str) -> None:
        """If the function gives up, so does this one."""
        why = self.emit(f"call i64 @{name}(ptr %state, ptr %extra, ptr %work, {arguments})", ANY_NUMBER)
        self._needs.calls = True
        self.forget(EVERYWHERE, None)
        self.give_up_if(why > 0, why)

    def give_up_if(self, flag: Flag, why: Number = PAST_A_LIMIT) -> None:
        if self.decided(flag) is not False:
            with self.block() as otherwise:
                self.leave_unless(flag, otherwise)
                self.emit(f"ret i64 {self.operand(why)}")
                raise Gone

    def array(self, length: int) -> str:
        name = f"%{self.fresh()}"
        self._needs.arrays[name] = length
        return name

    def word_of_state(self, address: Number, size: int) -> str:
        if is_known(address):
            self._needs.words.add(address)
            return f"%word{address}"
        self._needs.stretches.add(domain_of(address))  # type: ignore[arg-type]
        return element(self, "%state", address, size)

    def keep_in_registers(self, results: Collection[int]) -> None:
        """Of the state, only the words at these addresses need then be right when the function returns."""
        self._needs.results = results

    def flatten(self) -> None:
        self._needs.is_flattened = True

    def open_account(self) -> None:
        """Allow `MAX_WORK` from here."""
        self.emit("store i64 0, ptr %work")

    def put_on_account(self) -> None:
        """The loops that this is in are the rulebook's, which can lie one within another without end."""
        self._needs.is_on_account = True

    @contextmanager
    def charged_for(self) -> Iterator[None]:
        """For a pass of a loop."""
        needs, first = self._needs, len(self.lines)
        was_on_account, needs.is_on_account = needs.is_on_account, False
        try:
            yield
            if needs.is_on_account:
                so_far = self.emit("load i64, ptr %work", range(MAX_WORK + 1)) + (len(self.lines) - first)
                self.emit(f"store i64 {so_far.name}, ptr %work")
                self.give_up_if(so_far > MAX_WORK)
        finally:
            needs.is_on_account |= was_on_account

    def _arrays(self, depth: int) -> list[str]:
        """Some were for lines that have since been written again."""
        used = set(re.findall(r"ptr (%v\d+)", "\n".join(self.lines))) if self._needs.arrays else set()
        lengths = {name: length for name, length in self._needs.arrays.items() if name in used}
        self._stack += depth * sum(lengths.values())
        if self._stack > MAX_STACK:
            raise Uncompiled("these rules would need too much room as machine code")
        return [f"{name} = alloca [{length} x i64]" for name, length in lengths.items()]

    def _words(self) -> Iterator[str]:
        in_registers = self._needs.in_registers()
        for word in sorted(self._needs.words):
            yield f"%{'home' if word in in_registers else 'word'}{word} = getelementptr i64, ptr %state, i64 {word}"
            if word in in_registers:
                yield f"%word{word} = alloca i64"
                yield f"%first{word} = load i64, ptr %home{word}"
                yield f"store i64 %first{word}, ptr %word{word}"
