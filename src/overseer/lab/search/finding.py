"""A whole search, from trials to the orders that were found for them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

from overseer.engine.orders import BEST, CERTAIN, Order, Tactic, When
from overseer.lab import SEARCHING
from overseer.lab.arenas import Arena, Lineup, Orders
from overseer.lab.backend import Backend, Simulator, on_the_quickest
from overseer.lab.native.running.tactics import Searched
from overseer.lab.search.answering import settle
from overseer.lab.search.contest import Contest, Mixture, Scheme, lineups_of, shared_out
from overseer.lab.search.replies import Effort
from overseer.lab.search.scouting import scout
from overseer.lab.search.variation import tidied
from overseer.lab.tactics import SENSIBLE
from overseer.lab.trial import Bout, Tally, Trial
from overseer.lab.workers import Workers

EFFORTS = {BEST: Effort(work=200_000, races=8, restarts=1, turns=10, spells=5), SENSIBLE: Effort(70_000, 4, 1, 4, 1)}
_FEWER_INTERPRETED = {"plug-in": 80, "rulebook": 600}
"""How many times less work a search does by the interpreter, which plays a rulebook slower than Python."""
_WORK_IN_A_CHUNK = 5_000_000
_FIGHTS_TO_TELL_A_GAIN = 100


@dataclass(frozen=True)
class Found:
    """It can be pickled. `gain` is what a further search for one side still found, if several sides searched, and
    on enough fights to tell."""

    bout: Bout
    teams: Sequence[Sequence[str]]
    mixtures: Sequence[Mixture]
    gain: float | None
    arenas: Sequence[Arena]
    chunk: int
    why_interpreted: str = ""

    def lists_of(self, name: str) -> list[tuple[float, Orders]]:
        """Each with the share of fights in which it is followed, the likeliest first."""
        team = next(at for at, names in enumerate(self.teams) if name in names)
        shares: dict[Orders, float] = {}
        for scheme, share in self.mixtures[team].items():
            orders = scheme[self.teams[team].index(name)]
            shares[orders] = shares.get(orders, 0) + share
        return sorted(((share, orders) for orders, share in shares.items()), key=lambda pair: -pair[0])

    def trials(self) -> list[tuple[float, Trial]]:
        """The bout's first, with each lineup written into it, the likeliest first."""
        lineups = sorted(lineups_of(self.mixtures).items(), key=lambda pair: -pair[1])
        return [(share, self.arenas[0].trial_of(lineup)) for lineup, share in lineups]

    def simulator(self, at: int) -> Simulator:
        return simulator(self.arenas[at], self.mixtures, self.chunk)


def simulator(arena: Arena, mixtures: Sequence[Mixture], chunk: int) -> Simulator:
    return Simulator(partial(_tally, arena, lineups_of(mixtures)), chunk)


def _tally(arena: Arena, lineups: Mapping[Lineup, float], seed: int, numbers: range) -> Tally:
    parts = zip(lineups, shared_out(numbers, list(lineups.values())), strict=True)
    return Tally.of(arena.tally(lineup, seed, part) for lineup, part in parts if part)


def find(bout: Bout, seed: int, workers: Workers | None = None) -> Found:
    """It runs on the calling thread. The `workers` are only told of its progress."""
    first = bout.trials[0]
    found, why = on_the_quickest(
        first.game, workers or Workers(), lambda it: Search(bout, seed, it).found(), interpreted=first.interpreted
    )
    return replace(found, why_interpreted=why)


class Search:
    """`further` are orders that its arenas must be able to follow, whatever scouting finds."""

    def __init__(self, bout: Bout, seed: int, backend: Backend, further: Sequence[Order] = ()) -> None:
        self.bout, self.backend, first = bout, backend, bout.trials[0]
        sides = {fighter.name: fighter.side for fighter in first.paused().fighters}
        names = sorted(bout.searching, key=sides.__getitem__)
        backend.workers.progress(0, 0, SEARCHING)
        repertoires = scout(bout.trials, names, seed)
        plain = first.game.tactic["plain"]
        self._given = {name: () if first.orders[name] == plain else tuple(first.orders[name]) for name in names}
        orders = [*plain, *further, *(order for its in self._given.values() for order in its)]
        moves = [*(move for its in repertoires.values() for move in its.all_moves), *(it.phrase for it in orders)]
        seen = [test for its in repertoires.values() for readings in its.readings.values() for test in readings]
        mixes = any(its.is_sealed for its in repertoires.values()) or any(it.chance < CERTAIN for it in orders)
        newcomers = max(its.newcomers for its in repertoires.values())
        self._searched = Searched(names, list(dict.fromkeys(moves)), _tests(seen, orders), mixes, newcomers)
        self._repertoires, self._seed = repertoires, seed
        self.contest = self.contest_for(bout.trials)
        self.efforts = list(map(self._effort, self.contest.teams))

    def contest_for(self, trials: Sequence[Trial]) -> Contest:
        arenas = self.backend.arenas(trials, self._searched)
        return Contest(arenas, self._repertoires, self._seed, self.backend.workers.progress)

    def found(self) -> Found:
        contest = self.contest
        mixtures, gain = settle(contest, list(map(self._known, range(len(contest.teams)))), self.efforts)
        if contest.fights_for(max(self.efforts).work) < _FIGHTS_TO_TELL_A_GAIN:
            gain = None
        chunk = min(contest.fights_for(_WORK_IN_A_CHUNK), self.backend.chunk_size(self.bout.trials[0].rounds))
        return Found(self.bout, contest.teams, self._spelled_out(mixtures), gain, contest.arenas, chunk)

    def _spelled_out(self, mixtures: Sequence[Mixture]) -> list[Mixture]:
        """With those of `plain`'s orders that get followed, so that a list serves by itself when it is pasted."""
        plain, contest = self.bout.trials[0].game.tactic["plain"], self.contest
        names = [name for team in contest.teams for name in team]
        followed: dict[str, set[Order]] = {name: set() for name in names}
        for lineup, share in lineups_of(mixtures).items():
            lists = [tidied([*its, *self._of_use(plain, name)]) for name, its in zip(names, lineup, strict=True)]
            times, _ = contest.credit(tuple(lists), contest.fights_for(share * self.efforts[0].work))
            listed = ((name, order) for name, its in zip(names, lists, strict=True) for order in its)
            for name, order in compress(listed, times):
                followed[name].add(order)

        def completed(name: str, orders: Orders) -> Orders:
            return tidied([*orders, *filter(followed[name].__contains__, plain)])

        spelled: list[dict[Scheme, float]] = [defaultdict(float) for _ in mixtures]
        for team, mixture, its in zip(contest.teams, mixtures, spelled, strict=True):
            for scheme, share in mixture.items():
                its[tuple(map(completed, team, scheme))] += share
        return list(map(dict, spelled))

    def _of_use(self, orders: Tactic, name: str) -> list[Order]:
        known = {(move.verb, thing) for move in self._repertoires[name].all_moves for thing in (move.thing, "")}
        return [order for order in orders if (order.phrase.verb, order.phrase.thing) in known]

    def _known(self, team: int) -> list[Scheme]:
        given = tuple(self._given[name] for name in self.contest.teams[team])
        return list(dict.fromkeys([given, self.contest.plain(team)]))

    def _effort(self, team: Sequence[str]) -> Effort:
        """A party has more to get right, and each of its fights is more work."""
        effort = max(EFFORTS[self.bout.searching[name]] for name in team)
        if team[1:]:
            effort = effort._replace(work=2 * effort.work, races=effort.races * 3 // 2, spells=min(effort.spells, 2))
        if self.backend.is_native:
            return effort
        fewer = _FEWER_INTERPRETED["rulebook" if self.bout.trials[0].game._rules else "plug-in"]
        return Effort(effort.work / fewer, races=4, restarts=0, turns=2)


def _tests(seen: Iterable[When], orders: Iterable[Order]) -> list[When]:
    """One for each thing that is looked at."""
    tests = [*seen, *(test for order in orders if order.when for test in order.when.tests)]
    return list({(test.number, test.whose): test for test in tests}.values())
