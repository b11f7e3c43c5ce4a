"""The teams that are searching for orders, and what each would score with some against the others'."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, product
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np

from overseer.engine import Status
from overseer.lab import ROUNDS, SEARCHING
from overseer.lab.arenas import UNPLAYED, Arena, Lineup, Orders, Results, Run, Sum
from overseer.lab.loops import Floats
from overseer.lab.search.scouting import Repertoire
from overseer.lab.trial import Ending
from overseer.lab.workers import Progress

FOR_HEALTH = 0.02
"""What it is worth to end with all of one's health, or to leave the foe none. It shows the way in a one-sided fight."""
FOR_EACH_ROUND = 0.0005
"""What is taken off a win, so that nobody dawdles. It is less under a longer cap, where a late win must still pay."""
FEWEST_FIGHTS = 4
_USUAL_WORK = 20
"""Of a fight, for each fighter."""
_MOST_ALLOWED = 6
"""How many times as much work is done where fights are very long."""
_SAFETY = {Status.DEAD: 0.0, Status.DOWN: 0.25}
_ORDERS_TO_A_ROUND = 40
"""Going through so many orders takes about as long as the rest of a round."""

Scheme = tuple[Orders, ...]
"""A list for each member of a team."""
Mixture = Mapping[Scheme, float]
"""A team takes up one scheme for a whole fight, with these chances."""


class Goal(NamedTuple):
    """A win counts 1, and a fight with no winner a half for those who stayed in it. Or else the `survivor` is all."""

    team: int
    survivor: str = ""


class Contest:
    """The `arenas` have the same fighters, and each has an equal share of the fights. A team is the searching fighters
    of one side, and the teams are in the order of the arenas' names.

    Work is counted in rounds for each fighter, so that the same seed gives the same orders on any machine.
    """

    def __init__(
        self, arenas: Sequence[Arena], repertoires: Mapping[str, Repertoire], seed: int, progress: Progress
    ) -> None:
        self.arenas, self.repertoires, self.progress = arenas, repertoires, progress
        self.random = Random(seed)
        sides = {fighter.name: fighter.side for fighter in arenas[0].fighters}
        names = arenas[0].names
        self.teams = [[name for name in names if sides[name] == side] for side in dict.fromkeys(map(sides.get, names))]
        self._seed, self._played = self.random.getrandbits(63), 0
        self._work_of_a_fight = 10.0 * len(sides)
        self._worths: dict[tuple[int, Goal, Ending], Floats] = {}

    def team_of(self, name: str) -> int:
        return next(team for team, names in enumerate(self.teams) if name in names)

    def plain(self, team: int) -> Scheme:
        return ((),) * len(self.teams[team])

    def fights_for(self, work: float) -> int:
        """Going by how long the latest took."""
        return max(round(work / self._work_of_a_fight), FEWEST_FIGHTS)

    def scores(self, goal: Goal, schemes: Sequence[Scheme], mixtures: Sequence[Mixture], fights: int) -> Floats:
        """Each scheme's mean in place of its team's mixture, on dice that are the same for all and not used before."""
        self.progress(0, 0, SEARCHING)
        before, after = (lineups_of(some) for some in (mixtures[: goal.team], mixtures[goal.team + 1 :]))
        settings = list(product(before, after))
        shares = [before[first] * after[last] for first, last in settings]
        totals, work = np.zeros(len(schemes)), 0.0
        for at, numbers in self._in_each_arena(fights):
            parts = zip(shared_out(numbers, shares, self.random.random()), settings, strict=True)
            runs = [Run(some, *setting) for some, setting in parts if some]
            results = self.arenas[at].play(schemes, runs, self._seed)
            totals += np.bincount(results.entry, self._points(at, goal, results), len(schemes))
            work += _work_in(results, runs[0].before + schemes[0] + runs[0].after)
        self._note_work(work / (fights * len(schemes)))
        return totals / fights

    def pairings(self, pairs: Sequence[tuple[Scheme, Scheme]], fights: int) -> Floats:
        """What the first of two teams scores with each pair of schemes, as `scores` has it."""
        return self.scores(Goal(0), [first + second for first, second in pairs], [], fights)

    def credit(self, lineup: Lineup, fights: int) -> tuple[Floats, Floats]:
        """How often each order is followed, and the sum of what its team then goes on to score."""
        self.progress(0, 0, SEARCHING)
        team_of = [team for team, names in enumerate(self.teams) for _ in names]
        owners = np.repeat(team_of, list(map(len, lineup)))
        times, totals, work = np.zeros(len(owners)), np.zeros(len(owners)), 0.0
        for at, numbers in self._in_each_arena(fights):
            results = self.arenas[at].play([lineup], [Run(numbers)], self._seed, noting=True)
            points = np.array([self._points(at, Goal(team), results) for team in range(len(self.teams))])
            means = points / results.sums[:, Sum.FIGHTS]
            times += results.followed.sum(0)
            totals += (means[owners] * results.followed.T).sum(1)
            work += _work_in(results, lineup)
        self._note_work(work / fights)
        return times, totals

    def _note_work(self, of_a_fight: float) -> None:
        """A long fight counts for less than it takes. So few would be played that a stalemate would go unbroken."""
        usual = _USUAL_WORK * len(self.arenas[0].fighters)
        self._work_of_a_fight = min(of_a_fight, max(usual, of_a_fight / _MOST_ALLOWED))

    def _in_each_arena(self, fights: int) -> list[tuple[int, range]]:
        """The numbers of fights that have not been played before."""
        self._played += fights
        parts = shared_out(range(self._played - fights, self._played), [1] * len(self.arenas))
        return [(at, numbers) for at, numbers in enumerate(parts) if numbers]

    def _points(self, at: int, goal: Goal, results: Results) -> Floats:
        for ending in results.endings:
            if (at, goal, ending) not in self._worths:
                self._worths[at, goal, ending] = self._worth(self.arenas[at], goal, ending)
        worths = np.array([self._worths[at, goal, ending] for ending in results.endings])
        points: Floats = (worths[results.ending] * results.sums).sum(1)
        return points

    def _worth(self, arena: Arena, goal: Goal, ending: Ending) -> Floats:
        """What each of the `Sum`s is to be multiplied by, for fights that end so."""
        fighters, worth = arena.fighters, np.zeros(Sum.HEALTH + len(arena.fighters))
        if ending == UNPLAYED:
            return worth
        side = next(each.side for each in fighters if each.name == self.teams[goal.team][0])
        standing = [seat for seat in range(len(fighters)) if ending.statuses[seat] is Status.STANDING]
        for seat in standing:
            is_own = fighters[seat].side == side
            whole = sum(each.max_hp for each in fighters if (each.side == side) is is_own)
            worth[Sum.HEALTH + seat] = (FOR_HEALTH if is_own else -FOR_HEALTH) / max(whole, 1)
        kind = ending.outcome.kind if ending.outcome else "undecided"
        if ending.outcome and kind == "win" and ending.outcome.side == side:
            worth[Sum.FIGHTS], worth[Sum.ROUNDS] = 1, -FOR_EACH_ROUND * min(ROUNDS / arena.trial.rounds, 1)
        elif kind == "draw" or (kind != "win" and any(fighters[seat].side == side for seat in standing)):
            worth[Sum.FIGHTS] = 1 / len({each.side for each in fighters})
        if goal.survivor:
            worth /= 10
            seat = [each.name for each in fighters].index(goal.survivor)
            worth[Sum.FIGHTS] += _SAFETY.get(ending.statuses[seat], 1)
        return worth


def lineups_of(mixtures: Sequence[Mixture]) -> dict[Lineup, float]:
    """Every way in which these teams may take the field, with its chance."""
    ways = product(*(mixture.items() for mixture in mixtures))
    return {sum((scheme for scheme, _ in way), ()): prod(chance for _, chance in way) for way in ways}


def shared_out(numbers: range, shares: Sequence[float], rounding: float = 0.5) -> Iterator[range]:
    """With a random `rounding`, even a share of less than one number gets its due in the long run."""
    *_, total = accumulate(shares)
    ends = [int(len(numbers) * (so_far / total) + rounding) for so_far in accumulate(shares, initial=0)]
    return (numbers[first:last] for first, last in pairwise(ends))


def _work_in(results: Results, lineup: Lineup) -> float:
    fights, rounds = results.sums[:, [Sum.FIGHTS, Sum.ROUNDS]].sum(0).tolist()
    fighters = results.sums.shape[1] - Sum.HEALTH
    return float((fights + rounds) * (fighters + 2 * sum(map(len, lineup)) / _ORDERS_TO_A_ROUND))
