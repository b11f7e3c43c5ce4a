"""One pass of writing: the code, the state, and where play goes when it is broken off."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from overseer.engine import Status
from overseer.engine.fight import MAX_FIGHTERS
from overseer.lab.native.running import cells
from overseer.lab.native.running.dice import SeededDice
from overseer.lab.native.running.opening import Opening
from overseer.lab.native.running.setting import Setting
from overseer.lab.native.running.suspects import OutOfDate
from overseer.lab.native.running.tactics import ORDERS
from overseer.lab.native.writing.arithmetic import same
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.code import Code
from overseer.lab.native.writing.constants import Constants
from overseer.lab.native.writing.lists import FEW
from overseer.lab.native.writing.queues import Queue
from overseer.lab.native.writing.state import Column, State
from overseer.lab.native.writing.values import Flag, Number, Symbol, domain_of, narrowed, not_
from overseer.language.limits import MAX_RESULT
from overseer.language.tree import Body, Value

WINNER = Column("the side said to win", 0)
SEVERAL = -1


class CutShort(Exception):
    """The fight is decided in mid-turn. Like the engine's interruptions, it only names where play goes."""


class Frame:
    """Its slots are variables, which are forgotten at the end of its `with` block."""

    def __init__(self, code: Code, *first: Any) -> None:
        self._code = code
        self._slots: set[int] = set()
        self.fill(0, first)

    def fill(self, first: int, values: Iterable[Any]) -> None:
        for slot, value in enumerate(values, first):
            self[slot] = value

    def __getitem__(self, slot: int) -> Any:
        return self._code.decided(self._code.path.variables.get((self, slot)))

    def __setitem__(self, slot: int, value: Any) -> None:
        self._slots.add(slot)
        self._code.path.variables[self, slot] = value

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        if kind is None:
            for slot in self._slots:
                self._code.path.variables.pop((self, slot), None)


class Answered(NamedTuple):
    """Whether some lines have stopped, and with what answer."""

    has_stopped: Flag
    answer: Any


class Scene(ABC):
    """`together`, `is_muted` and `reactions` are as the interpreter has them, as each line is written where it runs.

    unsettled, uncounted: those whose status may be out of date, and those whose most hit points may be.
    opening: while an open step is being written, whose it is. `script` is what is left of its inputs.
    """

    def __init__(self, setting: Setting, state: State, dice: type[SeededDice]) -> None:
        self.setting, self.book, self.seats = setting, setting.book, setting.seats
        self.features = setting.features
        self.state, self.code, self.findings = state, state.code, state.findings
        self.read, self.write, self.constants = state.read, state.write, Constants(state)
        self.dice = dice(state, keeps_natural=self.features.reads_natural, keeps_faces=self.book.reads_faces)
        self.reads_dice = self.dice.keeps_natural
        self.to_act, self.ties = (Queue(state, column, setting.room_for_turns) for column in (cells.TO_ACT, cells.TIES))
        self.thrown = Queue(state, cells.THROWN, setting.room_for_turns)
        self.effects = Queue(state, cells.EFFECTS, setting.room_for_effects)
        self.unsettled, self.uncounted = OutOfDate(state, "the unsettled"), OutOfDate(state, "the uncounted")
        self.together, self.is_muted, self.reactions, self.falls = False, False, 0, 0
        self.script: deque[Any] = deque()
        self.opening: Opening | None = None
        self.functions: dict[object, str] = {}
        self._stops: list[tuple[Label, Any]] = []
        self._catchers: list[tuple[tuple[type, ...], Label]] = []

    @abstractmethod
    def value(self, node: Value, frame: Frame) -> Any: ...

    @abstractmethod
    def run(self, body: Body, frame: Frame) -> None:
        """A `stop` or an `answer` leaves the nearest `stoppable`."""

    def frame(self, *first: Any) -> Frame:
        return Frame(self.code, *first)

    def formula(self, node: Value, fighter: Symbol) -> Any:
        with self.frame(fighter, None) as frame:
            return self.value(node, frame)

    def add_one(self, column: Column, key: Symbol) -> None:
        """To a count that no fight is long enough to take past the limit."""
        self.state.allow_for(column, key, counts := range(MAX_RESULT + 1))
        self.state.update(column, key, lambda before: narrowed(before + 1, counts))

    def is_watched(self, column: Column, key: Symbol) -> bool:
        return self.unsettled.is_watched(column, key) or self.uncounted.is_watched(column, key)

    def suspect_everyone(self) -> None:
        """For where it is not known what has changed."""
        for suspects in (self.unsettled, self.uncounted):
            suspects.narrow_to(self.seats)

    def keys(self, column: Column, holder: Symbol = ...) -> list[Any]:
        """All whose cells may be other than blank, among the holder's if one is given."""
        keys = dict.fromkeys([*self.setting.keys.get(column, ()), *self.findings.noted(column)])
        return [key for key in keys if holder is ... or key.holder in domain_of(holder)]

    def note_keys(self, column: Column, key: Symbol) -> None:
        for each in domain_of(key):
            if each not in self.setting.keys.get(column, ()):
                self.findings.note(column, each)

    def standing(self, fighter: Symbol) -> Flag:
        return same(self.read(cells.STATUS, fighter), Status.STANDING)

    def active(self, fighter: Symbol) -> Flag:
        return self.standing(fighter) & not_(self.read(cells.BENCHED, fighter))

    def side(self, fighter: Symbol) -> Number:
        return narrowed(self.read(cells.SIDE, fighter), range(MAX_FIGHTERS + 1))

    def is_turn_of(self, fighter: Symbol) -> Flag:
        return self.read(cells.IN_TURN) & same(self.read(cells.ACTING), fighter) if self.book.has_turns else True

    def if_some(self, value: Symbol) -> tuple[Symbol, Flag]:
        """As a candidate for a list, who is in it unless they are nobody or nothing."""
        some = tuple(each for each in domain_of(value) if each is not None)
        return narrowed(value, some), not_(same(value, None))

    def with_some(self, value: Symbol, then: Callable[[Any], Any], otherwise: Any = None) -> Any:
        """`then` is run unless the value is nobody or nothing."""
        some, is_some = self.if_some(value)
        return self.code.when(is_some, lambda: then(some), lambda: otherwise)

    def as_each(self, fighter: Symbol, play: Callable[[Symbol], Any]) -> Any:
        """Write it for each fighter by themselves or, in a crowd, for each sort of fighter."""

        def sort_of(seat: cells.Seat) -> Hashable:
            if len(self.seats) <= FEW:
                return seat
            entries = frozenset(each.key for each in self.keys(cells.KIND, seat))
            return self.state.domain((cells.SIDE, seat)), self.state.domain((ORDERS, seat)), entries

        return self.code.cases(narrowed(fighter, tuple(self.seats)), play, by=sort_of)

    @contextmanager
    def stoppable(self, blank: Any = None) -> Iterator[Label]:
        """`blank` is the answer of lines that give none."""
        with self.code.block() as label:
            self._stops.append((label, blank))
            try:
                yield label
            finally:
                self._stops.pop()
            self.code.jump(label, blank)

    def stop(self, answer: Any = None, if_: Flag = True) -> None:
        label, blank = self._stops[-1]
        self.code.leave_if(if_, label, blank if answer is None else answer)

    def answered(self, run: Callable[[], object]) -> Answered:
        """For lines whose `stop` must wait."""
        blank = self._stops[-1][1] if self._stops else None
        with self.code.block() as end:
            with self.stoppable(blank) as stopped:
                run()
                self.code.jump(end, Answered(False, blank))
            self.code.jump(end, Answered(True, stopped.value))
        answered: Answered = end.value
        return answered

    @contextmanager
    def suppress(self, *interruptions: type) -> Iterator[Label]:
        with self.code.block() as label:
            self._catchers.append((interruptions, label))
            try:
                yield label
            finally:
                self._catchers.pop()

    def interrupt(self, interruption: type, if_: Flag = True) -> None:
        """As raising it would."""
        if self.code.decided(if_) is not False:
            self.code.leave_if(if_, next(label for caught, label in self._catchers[::-1] if interruption in caught))
