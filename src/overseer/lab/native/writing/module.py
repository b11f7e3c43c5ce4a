"""The text of one LLVM module, with its symbols' codes and its tables, and the budget for writing it."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from time import thread_time
from typing import Any

from overseer.lab.native import Uncompiled
from overseer.lab.native.writing.values import Run

MAX_SECONDS = 10
MAX_INSTRUCTIONS = 100_000
TOO_LARGE = "these rules and fighters would take too long to compile"


class Allowance:
    """For all the passes over one trial. LLVM's own time goes by the number of instructions."""

    def __init__(self, times_the_usual: int = 1) -> None:
        self._deadline, self._calls = thread_time() + times_the_usual * MAX_SECONDS, 0
        self._most = times_the_usual * MAX_INSTRUCTIONS

    def spend(self, instructions: int = 0) -> None:
        self._calls += 1
        if instructions > self._most or (not self._calls % 256 and thread_time() > self._deadline):
            raise Uncompiled(TOO_LARGE)


class Module:
    """It holds only fixed text, numbers and numbered names. A rulebook's words reach it as codes."""

    def __init__(self, allowance: Allowance, symbols: Iterable[Hashable]) -> None:
        self.allowance, self.instructions = allowance, 0
        self.codes = {symbol: code for code, symbol in enumerate(symbols)}
        self._parts: list[str] = []
        self._tables: dict[tuple[int, ...], str] = {}
        self._numbers = count()

    @property
    def text(self) -> str:
        return "\n".join(self._parts)

    def declare(self, text: str) -> None:
        self._parts.append(text)

    def fresh(self) -> str:
        return f"v{next(self._numbers)}"

    def code_of(self, known: Hashable) -> int:
        return int(known) if isinstance(known, int) else self.codes.setdefault(known, len(self.codes))

    def operand(self, value: Any) -> str:
        if type(value) is Run:
            return value.name
        return str(value).lower() if type(value) is bool else str(self.code_of(value))

    def table(self, numbers: Sequence[int]) -> str:
        if (key := tuple(numbers)) not in self._tables:
            name = self._tables[key] = f"@{self.fresh()}"
            self.declare(f"{name} = private constant [{len(key)} x i64] [{', '.join(f'i64 {n}' for n in key)}]")
        return self._tables[key]
