"""Exact chances, found by playing the real rules once for each way in which the dice can matter."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from math import inf
from operator import mul
from typing import NamedTuple, TypeVar

from overseer.dice import Dice
from overseer.dice.odds import Ways, count_hands, distribution, hands
from overseer.engine.actions import Action
from overseer.engine.events import Event
from overseer.engine.fighter import Fighter
from overseer.engine.interruptions import TooDeep
from overseer.engine.sums import Parts, Roll, Sum, Throw
from overseer.engine.table import Deed, Table

T = TypeVar("T")

MAX_DEPTH = 250  # Throws and questions on one branch.
MAX_CASES = 50_000  # Ways for the dice to fall that are told apart at one time.


class TooManyBranches(Exception):
    """The walk has passed a limit."""


class _Unseen(NamedTuple):
    """A throw that the walker has left open."""

    dice: Dice
    number: int

    def __hash__(self) -> int:
        return self.number


_Mix = tuple[tuple[_Unseen, int], ...]
"""Some throws, each added so many times. A throw that is taken away is added -1 times."""

_Answers = tuple[tuple[_Mix, frozenset[int]], ...]
"""Each mix that the rules asked about, in order, with the totals that it was left."""

_Part = tuple[bool, frozenset[int]]
"""Whether some totals are in a range that was asked about, and those totals."""

_Case = tuple[tuple[int, ...], int]
"""A total for each of some throws, and the ways in which they come up."""


class Walker(Table):
    """A table that follows one branch. A throw stays open until the rules look at it, and then
    branches only on what they ask: a roll that passes or fails has two branches."""

    def __init__(self, path: list[int]) -> None:
        self.chance = 1.0
        self.events: list[Event] = []
        self.involved: set[str] = set()
        self.deeds: set[tuple[Deed, str]] = set()
        self.set_off: list[tuple[str, str]] = []
        self.answer: Callable[[Fighter, Sequence[Action]], Action] = lambda _, options: options[-1]
        self.path = path
        self.widths: list[int] = []
        self._depth = 0
        self._last: _Unseen | None = None
        self._answers: dict[int, _Answers] = {}  # All that was asked of each throw, and of any summed with it.
        self._settled: dict[int, int] = {}
        self._faces: dict[_Unseen, tuple[int, ...]] = {}

    def _only_counts(self) -> bool:
        return True

    def _looked_at(self, fighters: Collection[str]) -> None:
        self.involved.update(fighters)

    def _tried_to(self, deed: Deed, fighter: str) -> None:
        self.deeds.add((deed, fighter))

    def _set_off(self, fighter: str, entry: str) -> None:
        self.set_off.append((fighter, entry))

    def say(self, event: Event) -> None:
        self.events.append(event)

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        self._go_deeper()
        action = self.answer(fighter, options)
        self.involved.update((fighter.name, action.target))
        return action

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        self._go_deeper()
        self.involved.add(fighter.name)
        self._last = _Unseen(dice, self._depth)
        return _Open(roll.parts(fighter.name, {}, self._last), sum(roll.modifiers.values()), ((self._last, 1),), self)

    def last_roll(self) -> int | None:
        """What the latest dice show. Asking settles them."""
        return self.total([(self._last, 1)]) if self._last else None

    def total(self, throws: Iterable[tuple[_Unseen, int]]) -> int:
        known, mix = self._split(throws)
        if not mix:
            return known
        answers = self._bearing_on(mix)
        ways = _given(mix, answers)
        total = list(ways)[self._branch(list(ways.values()))]
        if len(ways) > 1:
            self._note(answers, mix, frozenset([total]))
        (throw, times), *others = mix
        if times and not others:
            self._settled[throw.number] = total // times
        return known + total

    def reaches(self, throws: Iterable[tuple[_Unseen, int]], lowest: int, highest: float) -> bool:
        known, mix = self._split(throws)
        answers = self._bearing_on(mix)
        parts, weights = _parted(mix, answers, lowest - known, highest - known)
        inside, totals = parts[self._branch(weights)]
        if len(parts) > 1:
            self._note(answers, mix, totals)
        return inside

    def faces(self, throw: _Unseen) -> tuple[int, ...]:
        """The kept dice. Whatever was asked before bears only on their total, so that is settled first."""
        if throw not in self._faces:
            if count_hands(throw.dice) > MAX_CASES:
                raise TooDeep
            ways = hands(throw.dice)[self.total([(throw, 1)])]
            self._faces[throw] = list(ways)[self._branch(list(ways.values()))]
        return self._faces[throw]

    def _split(self, throws: Iterable[tuple[_Unseen, int]]) -> tuple[int, _Mix]:
        """What the settled throws come to, and the rest."""
        known = 0
        mix: dict[_Unseen, int] = {}
        for throw, times in throws:
            if (shown := self._settled.get(throw.number)) is None:
                mix[throw] = mix.get(throw, 0) + times
            else:
                known += times * shown
        return known, tuple(sorted(mix.items(), key=lambda share: share[0].number) if len(mix) > 1 else mix.items())

    def _bearing_on(self, mix: _Mix) -> _Answers:
        bearing: _Answers = ()
        for throw, _ in mix:
            if (answers := self._answers.get(throw.number)) and answers[0] not in bearing:
                bearing += answers
        return bearing

    def _note(self, answers: _Answers, mix: _Mix, totals: frozenset[int]) -> None:
        answers += ((mix, totals),)
        for asked, _ in answers:
            for throw, _ in asked:
                self._answers[throw.number] = answers

    def _go_deeper(self) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise TooDeep

    def _branch(self, weights: list[int]) -> int:
        if len(weights) == 1:
            return 0
        depth = len(self.widths)
        self.widths.append(len(weights))
        if depth == len(self.path):
            self.path.append(0)
        self.chance *= weights[self.path[depth]] / sum(weights)
        return self.path[depth]


class _Open(Sum):
    """A sum with throws in it that the walker has yet to settle. They add nothing to its terms, which are `known`."""

    def __init__(self, parts: Parts, known: int, throws: _Mix, walker: Walker) -> None:
        self._parts, self._known, self._throws, self._walker = parts, known, throws, walker

    def _of(self, parts: Parts) -> Sum:
        throws = tuple((throw, sign) for sign, _, _, throw in parts if isinstance(throw, _Unseen))
        return _Open(parts, self._total_of(parts), throws, self._walker)

    def __add__(self, other: Sum) -> Sum:
        known, throws = (other._known, other._throws) if isinstance(other, _Open) else (other.total, ())
        return _Open(self._parts + other._parts, self._known + known, self._throws + throws, self._walker)

    def __radd__(self, other: Sum) -> Sum:
        return _Open(other._parts + self._parts, other.total + self._known, self._throws, self._walker)

    @property
    def total(self) -> int:  # type: ignore[override]
        return self._known + self._walker.total(self._throws)

    def reaches(self, lowest: int, highest: float = inf) -> bool:
        return self._walker.reaches(self._throws, lowest - self._known, highest - self._known)

    def _kept(self, throw: Throw) -> Sequence[int]:
        return self._walker.faces(throw) if isinstance(throw, _Unseen) else super()._kept(throw)


def walk(play: Callable[[Walker], T], limit: int) -> list[tuple[float, T]]:
    """What `play` returns on each branch, with its chance. It must start from the same state each time."""
    path: list[int] = []
    branches = []
    for _ in range(limit):
        walker = Walker(path)
        try:
            result = play(walker)
        except TooDeep:
            break
        branches.append((walker.chance, result))
        while path and path[-1] + 1 == walker.widths[len(path) - 1]:
            path.pop()
        if not path:
            return branches
        path[-1] += 1
    raise TooManyBranches


@lru_cache(maxsize=1024)
def _parted(mix: _Mix, answers: _Answers, lowest: int, highest: float) -> tuple[list[_Part], list[int]]:
    """The totals left that are in the range and those that are out of it, if there are any; and the ways to each."""
    ways = _given(mix, answers)
    inside = frozenset(total for total in ways if lowest <= total <= highest)
    parts = [(is_in, totals) for is_in, totals in ((True, inside), (False, frozenset(ways) - inside)) if totals]
    return parts, [sum(ways[total] for total in totals) for _, totals in parts]


@lru_cache(maxsize=1024)
def _given(mix: _Mix, answers: _Answers) -> Ways:
    """The ways to each total of a mix that those answers leave, lowest first."""
    if not answers:
        return distribution((times, throw.dice) for throw, times in mix)
    if all(asked == mix for asked, _ in answers):
        return {total: count for total, count in _given(mix, ()).items() if total in answers[-1][1]}
    return {total: sum(count for _, count in cases) for total, cases in sorted(_cases(mix, answers)[1].items())}


@lru_cache(maxsize=32)
def _cases(mix: _Mix, answers: _Answers) -> tuple[list[_Unseen], dict[int, list[_Case]]]:
    """Mixes that share a throw are worked out case by case: the throws, and the cases left for each total."""
    throws: list[_Unseen] = []
    cases: list[_Case] = [((), 1)]
    if answers:
        asked, totals = answers[-1]
        throws, before = _cases(asked, answers[:-1])
        cases = [case for total in totals for case in before.get(total, ())]
    for throw in [throw for throw, _ in mix if throw not in throws]:
        ways = distribution([(1, throw.dice)])
        if len(cases) * len(ways) > MAX_CASES:
            raise TooDeep
        throws = [*throws, throw]
        cases = [((*shown, total), count * more) for shown, count in cases for total, more in ways.items()]
    shares = [dict(mix).get(throw, 0) for throw in throws]
    by_total = defaultdict(list)
    for case in cases:
        by_total[sum(map(mul, shares, case[0]))].append(case)
    return throws, by_total
