"""Functions, branches and loops. A branch whose test is known is not written, and nor is the way that it leaves out."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from overseer.lab.native.writing.blocks import EVERYWHERE, Blocks, Gone, Label, Path, Suspects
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

PAST_A_LIMIT = 1
"""Why a function has given up. It returns 0 if it has not."""
MAX_WORK = 2_000_000
"""How many instructions the loops of one step may come to, counting those that a pass leaves out."""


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


class Code(Blocks):
    """Every function takes `%state` and `%extra`. Each pass of a loop is charged to `%work`, so none is endless.

    is_rehearsing: whether everything is known for now, so that loops are gone through here and not written.
    """

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.is_rehearsing = False
        self._stack: list[str] = []

    @contextmanager
    def function(self, name: str, parameters: str = "") -> Iterator[None]:
        """One with `parameters` of its own is for other functions to call, and works on their account."""
        with self.aside():
            if parameters:
                head = f"define internal i64 @{name}(ptr %state, ptr %extra, ptr %work, {parameters})"
            else:
                head = f"define i64 @{name}(ptr noalias %state, ptr %extra)"
                self._stack += ["%work = alloca i64", "store i64 0, ptr %work"]
            with suppress(Gone):
                yield
                if parameters:
                    self._charge(len(self.lines))
                self.emit("ret i64 0")
            self.declare("\n".join([f"{head} nounwind {{", "entry:", *self._stack, *self.lines, "}"]))
            self.instructions += len(self.lines)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For finding out what some code would do. It is not kept."""
        outer = self.lines, self._stack, self.path, self.jumps, self.stores
        self.lines, self._stack, self.path, self.jumps, self.stores = [], [], Path("entry"), [], []
        with suppress(Gone):
            yield
        self.lines, self._stack, self.path, self.jumps, self.stores = outer

    def call(self, name: str, arguments: str = "") -> None:
        """If the function gives up, so does this one."""
        more = f", ptr %work, {arguments}" if arguments else ""
        why = self.emit(f"call i64 @{name}(ptr %state, ptr %extra{more})", ANY_NUMBER)
        self.forget(EVERYWHERE, None)
        self.give_up_if(why > 0, why)

    def array(self, length: int) -> str:
        name = f"%{self.fresh()}"
        self._stack.append(f"{name} = alloca [{length} x i64]")
        return name

    def give_up_if(self, flag: Flag, why: Number = PAST_A_LIMIT) -> None:
        if self.decided(flag) is not False:
            with self.block() as otherwise:
                self.leave_unless(flag, otherwise)
                self.emit(f"ret i64 {self.operand(why)}")
                raise Gone

    def open_account(self) -> None:
        """Allow `MAX_WORK` from here."""
        self.emit("store i64 0, ptr %work")

    def _charge(self, instructions: int) -> None:
        so_far = self.emit("load i64, ptr %work", range(MAX_WORK + 1)) + max(instructions, 1)
        self.emit(f"store i64 {so_far.name}, ptr %work")
        self.give_up_if(so_far > MAX_WORK)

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
                    self.path.learn(value, sort[0])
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

    def repeat(self, times: Number, body: Callable[[Number], object], unrolled: int = 1, *, free: bool = False) -> None:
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

        self.loop(one_pass, [counter], free=free)
        counter.last()

    def loop(self, body: Callable[[Label], object], changing: Sequence[Variable] = (), *, free: bool = False) -> None:
        """`body` leaves by the label that it is given. It is written again until its variables' domains are found."""
        with self.block() as end:
            while self.is_rehearsing:
                self.budget.spend()
                body(end)
            before, jumps, stores = self.path, len(self.jumps), len(self.stores)
            with suppress(Gone):
                self._passes(partial(body, end), _Carried(self, before.variables, changing), free=free)
            for place in dict.fromkeys(self.stores[stores:]):
                before.forget(*place)
            for _, way_out in self.jumps[jumps:]:
                way_out.memory = before.memory | way_out.memory
            raise Gone

    def _passes(self, body: Callable[[], object], carried: "_Carried", *, free: bool) -> None:
        before, top = self.path, self.fresh()
        self.emit(f"br label %{top}")
        self.lines.append(f"{top}:")
        lines, jumps = len(self.lines), len(self.jumps)
        while True:
            self.path = Path(top, before.facts.copy(), {}, carried.variables.copy())
            try:
                body()
                if not free:
                    self._charge(len(self.lines) - lines)
            except Gone:
                self.lines[lines:lines] = carried.phis([before])
                raise
            if carried.hold(self.path.variables):
                break
            del self.lines[lines:]
            while len(self.jumps) > jumps:
                self.jumps.pop()[0].arrivals.pop()
        self.emit(f"br label %{top}")
        self.lines[lines:lines] = carried.phis([before, self.path])


class _Carried:
    """The variables as a pass of a loop begins. Whatever a pass changes must be made a `Run` there."""

    def __init__(self, code: Code, variables: dict[Hashable, Any], changing: Sequence[Variable]) -> None:
        self.code, self.variables = code, variables.copy()
        self._runs: set[Run] = set()
        for variable in changing:
            self.variables[variable] = self._run(variable.domain or ANY_NUMBER)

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
