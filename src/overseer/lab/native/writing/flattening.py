"""A processor cannot foresee dice, so a short branch that turns on them is quicker done both ways, and one result kept.

This works on a function's finished lines. They can all be run where they were not meant to be: an address is always
within its array, and a store is made to put back what was there.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

_NAME = re.compile(r"%\w+")
_PHI = re.compile(r"(?P<name>%\w+) = phi (?P<type>\w+) (?P<pairs>.*)")
_PAIR = re.compile(r"\[(\S+), %(\w+)\]")
_STORE = re.compile(r"store i64 (?P<value>\S+), ptr (?P<place>\S+)")
_MUST_STAY = re.compile(r"= [su]div |= call i64 @(?!llvm)|^call ")
_FREE = re.compile(r"ptr %word|= bitcast ")
_FROM_THE_DICE = " = lshr "

_MOST_IF_CHANCY, _MOST_IF_NOT = 50, 4
_MOST_LINES = 4_000


@dataclass
class _Phi:
    type: str
    values: dict[str, str]


@dataclass
class _Block:
    """Its last line leaves it."""

    phis: dict[str, _Phi] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    @property
    def exits(self) -> list[str]:
        return _exits_of(self.lines[-1])


def flattened(lines: Sequence[str], fresh: Callable[[], str]) -> Sequence[str]:
    """A long function is left as it is, since this would take longer than it saves."""
    return _Flattener(lines, fresh).flattened() if len(lines) <= _MOST_LINES else lines


@lru_cache(maxsize=_MOST_LINES)
def _exits_of(line: str) -> list[str]:
    return re.findall(r"label %(\w+)", line)


class _Flattener:
    def __init__(self, lines: Sequence[str], fresh: Callable[[], str]) -> None:
        self._fresh, self._chancy = fresh, set[str]()
        self._blocks = {"entry": (block := _Block())}
        for line in lines:
            if line.endswith(":"):
                block = self._blocks[line[:-1]] = _Block()
            elif phi := _PHI.match(line):
                block.phis[phi["name"]] = _Phi(phi["type"], {way: it for it, way in _PAIR.findall(phi["pairs"])})
            else:
                block.lines.append(line)
        self._ways_in = Counter(name for block in self._blocks.values() for name in block.exits)

    def flattened(self) -> list[str]:
        """Inner branches come later in the text, and must go first."""
        before = None
        while len(self._blocks) != before:
            before = len(self._blocks)
            self._find_chancy()
            for name in reversed(list(self._blocks)):
                while name in self._blocks and (self._join_next(name) or self._flatten(name)):
                    continue
        return list(self._lines())[1:]

    def _find_chancy(self) -> None:
        for block in self._blocks.values():
            self._chancy |= {name for name, phi in block.phis.items() if self._chancy & set(phi.values.values())}
            for line in block.lines:
                if " = " in line:
                    name, *operands = _NAME.findall(line)
                    if _FROM_THE_DICE in line or not self._chancy.isdisjoint(operands):
                        self._chancy.add(name)

    def _join_next(self, name: str) -> bool:
        block = self._blocks[name]
        if len(block.exits) != 1 or self._ways_in[next_name := block.exits[0]] != 1:
            return False
        following = self._blocks.pop(next_name)
        copies = (f"{it} = bitcast {phi.type} {phi.values[name]} to {phi.type}" for it, phi in following.phis.items())
        block.lines[-1:] = [*copies, *following.lines]
        for onward in set(following.exits):
            for phi in self._blocks[onward].phis.values():
                phi.values[name] = phi.values.pop(next_name)
        return True

    def _flatten(self, name: str) -> bool:
        """Each way from here must lead to one block, either at once or through a plain one of its own."""
        block = self._blocks[name]
        if not block.lines[-1].startswith("br i1 %"):
            return False
        flag, ways = block.lines[-1].split()[2].rstrip(","), block.exits
        arms = [way if self._is_plain(way) else None for way in ways]
        ends = {self._blocks[arm].exits[0] if arm else way for arm, way in zip(arms, ways, strict=True)}
        cost = sum(not _FREE.search(line) for arm in arms if arm for line in self._blocks[arm].lines[:-1])
        if len(ends) > 1 or cost > (_MOST_IF_CHANCY if flag in self._chancy else _MOST_IF_NOT):
            return False
        end, lines = ends.pop(), list[str]()
        for arm, is_for_yes in zip(arms, (True, False), strict=True):
            for line in self._blocks.pop(arm).lines[:-1] if arm else ():
                lines += self._whatever_the_flag(line, flag, is_for_yes=is_for_yes)
        for phi in self._blocks[end].phis.values():
            yes, no = (phi.values.pop(arm or name) for arm in arms)
            phi.values[name] = f"%{self._fresh()}"
            lines.append(_select(phi.values[name], flag, phi.type, yes, no))
        block.lines[-1:] = [*lines, f"br label %{end}"]
        self._ways_in[end] -= 1
        return True

    def _is_plain(self, name: str) -> bool:
        block = self._blocks[name]
        is_straight = self._ways_in[name] == 1 and len(block.exits) == 1 and not block.phis
        return is_straight and not any(map(_MUST_STAY.search, block.lines))

    def _whatever_the_flag(self, line: str, flag: str, *, is_for_yes: bool) -> list[str]:
        if not (store := _STORE.match(line)):
            return [line]
        old, new = f"%{self._fresh()}", f"%{self._fresh()}"
        values = (store["value"], old) if is_for_yes else (old, store["value"])
        place = store["place"]
        return [f"{old} = load i64, ptr {place}", _select(new, flag, "i64", *values), f"store i64 {new}, ptr {place}"]

    def _lines(self) -> Iterator[str]:
        for name, block in self._blocks.items():
            yield f"{name}:"
            for result, phi in block.phis.items():
                yield f"{result} = phi {phi.type} {', '.join(f'[{it}, %{way}]' for way, it in phi.values.items())}"
            yield from block.lines


def _select(name: str, flag: str, type_: str, yes: str, no: str) -> str:
    return f"{name} = select i1 {flag}, {type_} {yes}, {type_} {no}"
