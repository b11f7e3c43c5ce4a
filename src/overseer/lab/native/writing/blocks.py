"""Straight runs of instructions and the jumps between them, with all that is known along the way."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import TracebackType
from typing import Any, Self

from overseer.lab.native.writing.module import Module
from overseer.lab.native.writing.values import Domain, Flag, Mismatch, Run, domain_of, is_known, type_of, union, zipped

UNKNOWN = object()
EVERYWHERE = object()
"""In place of an array, for when anything may have been stored."""


class Gone(Exception):
    """Play has jumped elsewhere, so what follows cannot be reached, and is not written. The nearest `block` ends."""


class Suspects(frozenset[Any]):
    """Values of which something may be true. It is never wanted as the fight runs, so paths that meet pool theirs."""

    @staticmethod
    def pooled(each: Iterable["Suspects"]) -> "Suspects":
        return Suspects(member for suspects in each for value in suspects for member in domain_of(value))


@dataclass(slots=True)
class Path:
    """What holds at a point, however play came to it.

    stretches: the straight runs that every way here goes through, from the function's start to the present one.
    memory: what was last loaded from each place, or stored there.
    """

    block: str
    stretches: tuple[object, ...] = field(default_factory=lambda: (object(),))
    memory: dict[tuple[Hashable, Any], Any] = field(default_factory=dict)
    variables: dict[Hashable, Any] = field(default_factory=dict)

    def to(self, block: str) -> "Path":
        return Path(block, (*self.stretches, object()), self.memory.copy(), self.variables.copy())

    def forget(self, array: Hashable, index: Any) -> None:
        if array is EVERYWHERE:
            return self.memory.clear()
        domain = domain_of(index)
        for place in [place for place in self.memory if place[0] == array]:
            if any(each in domain for each in domain_of(place[1])):
                del self.memory[place]
        return None


class Label:
    """The end of a `with` block. Once that is over, `value` is whatever the jump to it brought."""

    def __init__(self, code: "Blocks") -> None:
        self.code, self.name = code, code.fresh()
        self.arrivals: list[tuple[Path, Any]] = []
        self.value: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> bool:
        if kind not in (None, Gone) or not self.arrivals:
            return False
        if kind is None:
            self.code.depart(self)
        self.code.arrive(self)
        return True


class Blocks(Module):
    """`jumps`, `stores` and `recalled` are logs, by which a loop can tell what its body has done."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.lines: list[str] = []
        self.path = Path("")
        self.jumps: list[tuple[Label, Path]] = []
        self.stores: list[Hashable] = []
        self.recalled: list[Hashable] = []
        self._facts: dict[Hashable, list[tuple[int, object, Any]]] = {}

    def emit(self, instruction: str, domain: Domain | None = None) -> Any:
        """With a domain, the instruction has a result."""
        self.allowance.spend(self.instructions + len(self.lines))
        if domain is None:
            return self.lines.append(instruction)
        run = Run(self, f"%{self.fresh()}", domain)
        self.lines.append(f"{run.name} = {instruction}")
        return run

    def pure(self, instruction: str, domain: Domain) -> Any:
        """An instruction that only works a value out, so need not be written twice."""
        if len(domain) == 1:
            return domain[0]
        if (run := self.fact(key := (instruction, domain))) is UNKNOWN:
            self.note_fact(key, run := self.emit(instruction, domain))
            run.key = key
        return run

    def decided(self, value: Any) -> Any:
        """What the value is, if the branches that led here have shown it."""
        if type(value) is not Run or (fact := self.fact(value.key)) is UNKNOWN or type(fact) is Run:
            return value
        return fact

    def fact(self, key: Hashable) -> Any:
        """The latest that was noted on a stretch that every way here goes through."""
        stretches = self.path.stretches
        for depth, stretch, value in reversed(self._facts.get(key, ())):
            if depth < len(stretches) and stretches[depth] is stretch:
                return value
        return UNKNOWN

    def note_fact(self, key: Hashable, value: Any) -> None:
        stretches = self.path.stretches
        self._facts.setdefault(key, []).append((len(stretches) - 1, stretches[-1], value))

    def learn(self, value: Any, known: Any) -> None:
        """From here on, that is what it is."""
        if type(value) is Run:
            self.note_fact(value.key, known)
            for other, its in value.implies.get(known, ()):
                self.learn(other, its)

    def recall(self, array: Hashable, index: Any) -> Any:
        """What is there, if that can be told without loading it. A loop must know what it has relied on."""
        value = self.path.memory.get((array, index), UNKNOWN)
        if value is not UNKNOWN:
            self.recalled.append((array, index))
        return self.decided(value)

    def forget(self, array: Hashable, index: Any) -> None:
        """Something has been stored there, so what was known of any place that it might be no longer holds."""
        self.stores.append(array)
        self.path.forget(array, index)

    def block(self) -> Label:
        return Label(self)

    def jump(self, label: Label, value: Any = None) -> None:
        self.depart(label, value)
        raise Gone

    def leave_if(self, flag: Flag, label: Label, value: Any = None) -> None:
        self._branch(flag, label, value, leaving=True)

    def leave_unless(self, flag: Flag, label: Label, value: Any = None) -> None:
        self._branch(flag, label, value, leaving=False)

    def depart(self, label: Label, value: Any = None) -> None:
        self.emit(f"br label %{label.name}")
        self.note_jump(label, self.path, value)

    def note_jump(self, label: Label, path: Path, value: Any = None) -> None:
        label.arrivals.append((path, value))
        self.jumps.append((label, path))

    def arrive(self, label: Label) -> None:
        paths, values = zip(*label.arrivals, strict=True)
        self.path, *others = paths
        if not others and self.lines[-1] == f"br label %{label.name}":
            self.lines.pop()
            label.value = values[0]
            return
        self.lines.append(f"{label.name}:")
        blocks = [path.block for path in paths]
        self.path = Path(
            label.name,
            (*_shared_start([path.stretches for path in paths]), object()),
            _in_common([path.memory for path in paths]),
            self._variables(blocks, [path.variables for path in paths]),
        )
        with suppress(Mismatch):
            label.value = self._merged(blocks, values)

    def by_way_in(self, label: Label, describe: Callable[[], Any]) -> Any:
        """For a label that play has just come to. `describe` is run on each way there, and must write nothing."""
        met, values = self.path, []
        for path, _ in label.arrivals:
            self.path = path
            values.append(describe())
        self.path = met
        return self._merged([path.block for path, _ in label.arrivals], values)

    def _branch(self, flag: Flag, label: Label, value: Any, *, leaving: bool) -> None:
        if is_known(flag := self.decided(flag)):
            if bool(flag) is leaving:
                self.jump(label, value)
            return
        away, on = self.path, self.fresh()
        yes, no = (label.name, on) if leaving else (on, label.name)
        self.emit(f"br i1 {flag.name}, label %{yes}, label %{no}")
        self.lines.append(f"{on}:")
        staying = away.to(on)
        away.stretches += (object(),)
        self.learn(flag, leaving)
        self.note_jump(label, away, value)
        self.path = staying
        self.learn(flag, not leaving)

    def _variables(self, blocks: Sequence[str], each: Sequence[dict[Hashable, Any]]) -> dict[Hashable, Any]:
        variables = _in_common(each)
        for key in each[0]:
            if key not in variables and all(key in other for other in each):
                with suppress(Mismatch):
                    variables[key] = self._merged(blocks, [other[key] for other in each])
        return variables

    def _merged(self, blocks: Sequence[str], values: Sequence[Any]) -> Any:
        def merge(*parts: Any) -> Any:
            if all(part == parts[0] for part in parts):
                return parts[0]
            if type(parts[0]) is Suspects:
                return Suspects(member for part in parts for member in part)
            domain = union(list(map(domain_of, parts)))
            return self.emit(self.phi(domain, blocks, parts), domain)

        return zipped(merge, *values)

    def phi(self, domain: Domain, blocks: Sequence[str], parts: Sequence[Any]) -> str:
        pairs = (f"[{self.operand(part)}, %{block}]" for part, block in zip(parts, blocks, strict=True))
        return f"phi {type_of(domain)} {', '.join(pairs)}"


def _shared_start(each: Sequence[tuple[object, ...]]) -> tuple[object, ...]:
    length = min(map(len, each))
    while length and any(other[length - 1] is not each[0][length - 1] for other in each):
        length -= 1
    return each[0][:length]


def _in_common(each: Sequence[dict[Any, Any]]) -> dict[Any, Any]:
    common = each[0]
    for other in each[1:]:
        if common != other:
            common = {key: value for key, value in common.items() if other.get(key, UNKNOWN) == value}
    return common
