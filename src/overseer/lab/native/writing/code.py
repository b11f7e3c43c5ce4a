"""Branches and loops. A branch whose test is known is not written, and nor is the way that it leaves out."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from overseer.lab.native.writing.blocks import Blocks, Gone, Label, Path, Suspects
from overseer.lab.native.writing.functions import Functions
from overseer.lab.native.writing.values import (
    ANY_NUMBER,
    Domain,
    Flag,
    Mismatch,
    Number,
    Run,
    domain_of,
    highest,
    is_known,
    narrowed,
    widened,
    zipped,
)


class Variable:
    """One that is given a `domain` is trusted to keep within it."""

    def __init__(self, code: Blocks, value: Any, domain: Domain | None = None) -> None:
        self.code, self.domain = code, domain
        self.set(value)

    def get(self) -> Any:
        value = self.code.decided(self.code.path.variables[self])
        return narrowed(value, self.domain) if self.domain else value

    def set(self, value: Any) -> None:
        self.code.path.variables[self] = narrowed(value, self.domain) if self.domain else value

    def last(self) -> Any:
        """Its value, after which it is forgotten."""
        value = self.get()
        del self.code.path.variables[self]
        return value


class Code(Functions):
    """is_rehearsing: whether everything is known for now, so that loops are gone through here and not written."""

    is_rehearsing = False

    def when(self, flag: Flag, then: Callable[[], Any], otherwise: Callable[[], Any] = lambda: None) -> Any:
        if is_known(flag := self.decided(flag)):
            return then() if flag else otherwise()
        with self.block() as end:
            with self.block() as other_way:
                self.leave_unless(flag, other_way)
                self.jump(end, then())
            self.jump(end, otherwise())
        return end.value

    def cases(self, value: Any, then: Callable[[Any], Any], by: Callable[[Any], Hashable] = lambda each: each) -> Any:
        """Write `then` for each thing that the value may be or, with `by`, for each sort of thing."""
        if is_known(value := self.decided(value)):
            return then(value)
        sorts: dict[Hashable, list[Any]] = {}
        for each in value.domain:
            sorts.setdefault(by(each), []).append(each)
        if len(sorts) == 1:
            return then(value)
        ways = [(self.block(), tuple(sort)) for sort in sorts.values()]
        arms = (f"i64 {self.operand(each)}, label %{way.name}" for way, sort in ways[1:] for each in sort)
        self.emit(f"switch i64 {value.name}, label %{ways[0][0].name} [{' '.join(arms)}]")
        before = self.path
        with self.block() as end:
            for way, sort in ways:
                self.lines.append(f"{way.name}:")
                self.path = before.to(way.name)
                if not sort[1:]:
                    self.learn(value, sort[0])
                with suppress(Gone):
                    self.jump(end, then(narrowed(value, sort)))
            raise Gone
        return end.value

    def ways(self, labels: Iterable[Label], then: Callable[[Any], Any]) -> Any:
        """Play has left by one of these labels. Go on from each with what was brought to it, and then meet again."""
        with self.block() as end:
            for label in labels:
                with suppress(Gone):
                    if label.arrivals:
                        self.arrive(label)
                        self.jump(end, then(label.value))
            raise Gone
        return end.value

    def repeat(self, times: Number, body: Callable[[Number], object], unrolled: int = 1) -> None:
        """`body` is told the number of the pass, from 0. Up to `unrolled` passes are written out in full."""
        if highest(times) <= unrolled:
            with self.block() as end:
                for number in range(highest(times)):
                    self.leave_unless(number < times, end)
                    body(number)
            return
        counter = Variable(self, 0, range(highest(times) + 1))

        def one_pass(end: Label) -> None:
            self.leave_unless((number := counter.get()) < times, end)
            body(narrowed(number, range(highest(times))))
            counter.set(number + 1)

        self.loop(one_pass, [counter])
        counter.last()

    def loop(self, body: Callable[[Label], object], changing: Sequence[Variable] = ()) -> None:
        """`body` leaves by the label that it is given. It is written again until it assumes only what it keeps true."""
        with self.block() as end:
            while self.is_rehearsing:
                self.allowance.spend()
                body(end)
            self._passes(partial(body, end), _Carried(self, changing))
            raise Gone

    def wander(self, first: Hashable, body: Callable[[Any, Callable[[Any], None]], None], most_laps: int) -> None:
        """A loop with a copy of `body` for each place that it comes to, which goes on by calling what it is given.

        Nothing is known as a copy begins. A copy that does not go on ends the loop, and so do too many laps.
        """
        names, waiting, laps = dict[Hashable, str](), list[Hashable](), self.array(1)

        def go_to(place: Hashable) -> None:
            if place in names:
                lap = self.emit(f"load i64, ptr {laps}", range(most_laps + 1)) + 1
                self.emit(f"store i64 {lap.name}, ptr {laps}")
                self.leave_if(lap >= most_laps, end)
            else:
                names[place] = self.fresh()
                waiting.append(place)
            self.emit(f"br label %{names[place]}")
            raise Gone

        self.emit(f"store i64 0, ptr {laps}")
        with self.block() as end:
            with suppress(Gone):
                go_to(first)
            while waiting:
                self.path = Path(names[place := waiting.pop(0)])
                self.lines.append(f"{self.path.block}:")
                with suppress(Gone):
                    body(place, go_to)
                    self.jump(end)
            raise Gone

    def _passes(self, body: Callable[[], object], carried: "_Carried") -> None:
        before, top = self.path, self.fresh()
        self.emit(f"br label %{top}")
        self.lines.append(f"{top}:")
        lines, jumps, recalled = len(self.lines), len(self.jumps), len(self.recalled)
        while True:
            self.path = Path(top, (*before.stretches, object()), carried.memory.copy(), carried.variables.copy())
            try:
                with self.charged_for():
                    body()
            except Gone:
                self.lines[lines:lines] = carried.phis([before])
                raise
            changed = carried.forget_changed(self.path.memory)
            if carried.hold(self.path.variables) and changed.isdisjoint(self.recalled[recalled:]):
                break
            del self.lines[lines:], self.recalled[recalled:]
            while len(self.jumps) > jumps:
                self.jumps.pop()[0].arrivals.pop()
        for (_, way_out), place in product(self.jumps[jumps:], changed):
            way_out.memory.pop(place, None)
        self.emit(f"br label %{top}")
        self.lines[lines:lines] = carried.phis([before, self.path])


class _Carried:
    """The variables as a pass of a loop begins, and the memory that is known. Whatever a pass changes must be made a
    `Run` there, or forgotten."""

    def __init__(self, code: Code, changing: Sequence[Variable]) -> None:
        self.code, self.variables = code, code.path.variables.copy()
        memory = {place: code.decided(value) for place, value in code.path.memory.items()}
        self.memory = {place: value for place, value in memory.items() if is_known(value)}
        self._runs: set[Run] = set()
        for variable in changing:
            self.variables[variable] = self._run(variable.domain or ANY_NUMBER)

    def forget_changed(self, after: dict[Any, Any]) -> set[tuple[Hashable, Any]]:
        changed = {it for it, value in self.memory.items() if it not in after or self.code.decided(after[it]) != value}
        self.memory = {place: value for place, value in self.memory.items() if place not in changed}
        return changed

    def hold(self, after: dict[Hashable, Any]) -> bool:
        """Whether they allow for what a pass has left. If not, they now do."""
        before = self.variables.copy()
        for key, value in before.items():
            if after.get(key, value) != value:
                try:
                    self.variables[key] = zipped(self._widened, value, after[key])
                except Mismatch:
                    del self.variables[key]
        return self.variables == before

    def phis(self, paths: Sequence[Path]) -> list[str]:
        lines, blocks = [], [path.block for path in paths]

        def note(part: Any, *parts: Any) -> None:
            if not is_known(part) and part in self._runs:
                lines.append(f"{part.name} = {self.code.phi(part.domain, blocks, parts)}")

        for key, value in self.variables.items():
            if value is not paths[0].variables[key]:
                zipped(note, value, *(path.variables.get(key, value) for path in paths))
        return lines

    def _widened(self, old: Any, new: Any) -> Any:
        if old == new:
            return old
        if type(old) is Suspects:
            return Suspects.pooled([old, new])
        domain = widened(domain_of(old), domain_of(new))
        return old if not is_known(old) and old in self._runs and domain == old.domain else self._run(domain)

    def _run(self, domain: Domain) -> Run:
        self._runs.add(run := Run(self.code, f"%{self.code.fresh()}", domain))
        return run
