"""One team's best reply to what the others do: lists are raced on the same dice, and the leaders changed at random."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, log
from typing import NamedTuple

import numpy as np

from overseer.lab.loops import Floats
from overseer.lab.search.contest import Contest, Goal, Mixture, Scheme
from overseer.lab.search.variation import Breeder, simplified

LEADERS = 3
CUT = 4
"""Each heat of a race keeps one runner in so many."""
FOR_EACH_PART = 0.0002
"""What an order or a test must gain to be worth having, while the search goes on."""
TO_BE_KEPT = 0.002
"""And what it must gain to be in the list that a player reads."""
_FIELDS = range(12, 801)
_FIGHTS_FOR_EACH = 25
"""Few changes are any good, and a bad one soon shows it. So many runners with few fights beat few with many."""
_RACES_IN_A_TURN = 3


class Effort(NamedTuple):
    """work: for each race.
    races: in each climb from a list to the best that is near it.
    restarts: how many climbs begin from lists made up at random, beside one from what is known.
    turns: how often each team may improve on its play, as the others do too, before a fresh search.
    spells: how often that may be gone through.
    """

    work: float
    races: int
    restarts: int
    turns: int = 0
    spells: int = 1


class Reply:
    """`head` is put before every scheme as it is tried."""

    def __init__(
        self,
        contest: Contest,
        goal: Goal,
        mixtures: Sequence[Mixture],
        effort: Effort,
        head: Callable[[Scheme], Scheme] = lambda scheme: scheme,
    ) -> None:
        self.contest, self.goal, self.mixtures, self.effort, self.head = contest, goal, mixtures, effort, head
        repertoires = [contest.repertoires[name] for name in contest.teams[goal.team]]
        self.breeder = Breeder(contest.arenas[0].trial.game, repertoires, contest.random)

    def best(self, known: Sequence[Scheme]) -> Scheme:
        if not self.breeder.has_a_choice:
            return known[0]
        work, races = self.effort.work, self.effort.races
        peaks = self._climb(self._race(known, (), work), races)
        for _ in range(self.effort.restarts):
            newcomers = [self.breeder.new() for _ in range(2 * self._field())]
            peaks += self._climb(self._race(newcomers, (), work), races)
        if self.effort.restarts:
            peaks = self._climb(self._race(peaks, (), 2 * work), races // 2, 2 * work)
        return peaks[0]

    def better(self, mixture: Mixture, known: Sequence[Scheme]) -> Scheme:
        """A short climb from what the team does now, with a look at all that it has done before."""
        if not self.breeder.has_a_choice:
            return known[0]
        field = self._field()
        parents = self.contest.random.choices(list(mixture), list(mixture.values()), k=field)
        newcomers = (self.breeder.new() for _ in range(field // 8))
        leaders = self._race([*known, *map(self.breeder.changed, parents), *newcomers], (), self.effort.work)
        return self._climb(leaders, _RACES_IN_A_TURN)[0]

    def leader(self, schemes: Iterable[Scheme]) -> Scheme:
        return self._race(schemes, (), 12 * self.effort.work)[0]

    def pruned(self, scheme: Scheme) -> Scheme:
        while simpler := list(simplified(scheme)):
            leader = self._race(simpler, [scheme], 1.5 * self.effort.work, TO_BE_KEPT)[0]
            if leader == scheme:
                break
            scheme = leader
        return scheme

    def gain(self, scheme: Scheme) -> float:
        """Over the team's own mixture."""
        own = self.mixtures[self.goal.team]
        score, *others = self.scores([scheme, *own], self.contest.fights_for(1.5 * self.effort.work / len(own)))
        return float(score - np.dot(others, list(own.values())))

    def scores(self, schemes: Sequence[Scheme], fights: int) -> Floats:
        return self.contest.scores(self.goal, list(map(self.head, schemes)), self.mixtures, fights)

    def _climb(self, leaders: list[Scheme], races: int, work: float = 0) -> list[Scheme]:
        for _ in range(races):
            parents = self.contest.random.choices(leaders, (4, 2, 1)[: len(leaders)], k=self._field())
            leaders = self._race(map(self.breeder.changed, parents), leaders[:1], work or self.effort.work)
        return leaders

    def _field(self) -> int:
        return min(max(self.contest.fights_for(self.effort.work) // _FIGHTS_FOR_EACH, _FIELDS[0]), _FIELDS[-1])

    def _race(
        self, runners: Iterable[Scheme], holders: Sequence[Scheme], work: float, toll: float = FOR_EACH_PART
    ) -> list[Scheme]:
        """The leaders, best first. Each heat has as much work as the last, and the `holders` run in them all."""
        field = list(dict.fromkeys([*holders, *runners]))
        heats = max(ceil(log(len(field) / LEADERS, CUT)), 0) + 1
        tolls, totals, fought = toll * np.array(list(map(parts, field))), np.zeros(len(field)), 0
        running = np.arange(len(field))
        for _ in range(heats):
            fights = self.contest.fights_for(work / heats / len(running))
            totals[running] += fights * self.scores([field[at] for at in running], fights)
            fought += fights
            ranked = running[np.argsort(tolls[running] - totals[running] / fought, kind="stable")]
            ranked = ranked[np.sort(np.unique(totals[ranked], return_index=True)[1])]  # Some play just alike.
            running = np.union1d(ranked[: max(len(running) // CUT, LEADERS)], np.arange(len(holders)))
        return [field[at] for at in ranked[:LEADERS]]


def parts(scheme: Scheme) -> int:
    """Its orders and their tests."""
    conditions = [order.when for orders in scheme for order in orders]
    return len(conditions) + sum(2 if when.also else 1 for when in conditions if when)
