"""Teams answering one another's play, until none can find much more to gain."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import product, starmap
from typing import NamedTuple

import numpy as np

from overseer.lab.loops import Floats
from overseer.lab.search.contest import Contest, Goal, Mixture, Scheme
from overseer.lab.search.matrix import equilibrium
from overseer.lab.search.mixing import mixed_play
from overseer.lab.search.replies import TO_BE_KEPT, Effort, Reply, parts

WORTH_ANSWERING = 0.012
WORTH_GOING_ON = 0.015
"""What a fresh search must gain, for each spell of turns so far, for there to be another."""
QUIET_TURNS = 2
"""Once every team has gained nothing in so many turns running, each makes a fresh search."""
MOST_KEPT = 16
WARINESS = 0.4
"""The weight that is given to some of the schemes that a foe has given up. A list that answers only what the foe does
now has nothing to say when they change, and then the teams go round in circles."""


class Settled(NamedTuple):
    """`gain` is the most that any team would gain by one of the schemes that its fresh searches found."""

    mixtures: Sequence[Mixture]
    gain: float | None


def settle(contest: Contest, known: Sequence[Sequence[Scheme]], efforts: Sequence[Effort]) -> Settled:
    """Each team begins with the first of its `known` schemes, and searches with its own effort."""
    if len(known) == 1:
        alone = efforts[0]._replace(races=2 * efforts[0].races)
        reply = Reply(contest, Goal(0), [{known[0][0]: 1}], alone)
        return Settled([{reply.pruned(reply.best(known[0])): 1}], None)
    if any(repertoire.is_sealed for repertoire in contest.repertoires.values()):
        mixtures = [{scheme: 1.0} for scheme in mixed_play(contest, max(efforts))]
        replies = (Reply(contest, Goal(team), mixtures, effort) for team, effort in enumerate(efforts))
        return Settled(mixtures, max(0, *(it.gain(it.best([*mixtures[it.goal.team]])) for it in replies)))
    return _Exchange(contest, known, efforts).settled()


class _Exchange:
    """The teams take turns to improve a little on what they do. Two teams keep the schemes that they have found, and
    mix them as well as they can against each other's. That is the double oracle. Three or more have no such mixture to
    find, so each keeps to its latest."""

    def __init__(self, contest: Contest, known: Sequence[Sequence[Scheme]], efforts: Sequence[Effort]) -> None:
        self.contest, self.efforts, self.teams = contest, efforts, range(len(known))
        self.kept = list(map(list, known))
        """Those that have been out of use for longest come first."""
        self.mixtures: list[Mixture] = [{schemes[0]: 1} for schemes in known]
        self._pruned: set[Scheme] = set()
        self._table = _Table(contest, max(efforts).work)

    def settled(self) -> Settled:
        """Play gets better by fits and starts, so it is taken from the spell that left least to gain. That may have
        been by luck, so every spell's fresh schemes are then tried against it on new dice."""
        spells: list[tuple[float, list[Mixture]]] = []
        found: list[tuple[int, Scheme]] = []
        for spell in range(1, max(self.efforts).spells + 1):
            self._take_turns()
            for team in self.teams:
                self._prune(team)
            fresh = [(team, self._reply(team).best([*self.mixtures[team]])) for team in self.teams]
            found += fresh
            spells.append((gain := max(starmap(self._gain, fresh)), list(self.mixtures)))
            if gain < spell * WORTH_GOING_ON:
                break
            for team, scheme in fresh:
                self._take_up(team, scheme)
        _, self.mixtures = min(spells, key=lambda it: max(it[0], 0))
        return Settled(self.mixtures, max(0, *starmap(self._gain, found)))

    def _take_turns(self) -> None:
        quiet = 0
        for _ in range(max(self.efforts).turns):
            quiet += 1
            for team in self.teams:
                better = self._wary(team).better(self.mixtures[team], self.kept[team])
                if quiet and self._gain(team, better) > WORTH_ANSWERING:
                    quiet = 0
                self._take_up(team, better)
            if quiet == QUIET_TURNS:
                return

    def _prune(self, team: int) -> None:
        """The longer list is kept too, in case what was cut turns out to be needed."""
        unpruned = [scheme for scheme in self.mixtures[team] if scheme not in self._pruned]
        pruned = list(map(self._wary(team, MOST_KEPT).pruned, unpruned))
        self._pruned.update(unpruned, pruned)
        if pruned:
            self._take_up(team, *pruned)

    def _reply(self, team: int) -> Reply:
        return Reply(self.contest, Goal(team), self.mixtures, self.efforts[team])

    def _wary(self, team: int, recalling: int = 2) -> Reply:
        mixtures = []
        for mixture, kept in zip(self.mixtures, self.kept, strict=True):
            given_up = [scheme for scheme in kept if scheme not in mixture]
            recalled = self.contest.random.sample(given_up, min(len(given_up), recalling))
            mixtures.append({**mixture, **{scheme: WARINESS / len(recalled) for scheme in recalled}})
        return Reply(self.contest, Goal(team), mixtures, self.efforts[team])

    def _gain(self, team: int, scheme: Scheme) -> float:
        return 0 if scheme in self.mixtures[team] else self._reply(team).gain(scheme)

    def _take_up(self, team: int, *schemes: Scheme) -> None:
        in_use = [*self.mixtures[team], *schemes]
        idle = [each for each in self.kept[team] if each not in in_use]
        self.kept[team] = [*idle, *dict.fromkeys(in_use)][-MOST_KEPT:]
        if self.teams[2:]:
            self.mixtures[team] = {schemes[0]: 1}
        else:
            self.mixtures = self._table.mixtures(*self.kept)


class _Table:
    """What two teams' schemes score against one another. Each time that it is asked, it does so much `work` on the
    pairs that are new, and as much again on those that the answer turns on."""

    def __init__(self, contest: Contest, work: float) -> None:
        self.contest, self.work = contest, work
        self._played: dict[tuple[Scheme, Scheme], Floats] = defaultdict(partial(np.zeros, 2))
        """The points, and the fights."""

    def mixtures(self, rows: Sequence[Scheme], columns: Sequence[Scheme]) -> list[Mixture]:
        pairs = list(product(rows, columns))
        cells = [self._played[pair] for pair in pairs]
        tolls = TO_BE_KEPT * np.subtract.outer(list(map(parts, rows)), list(map(parts, columns)))

        def play(places: Sequence[int]) -> tuple[Floats, Floats]:
            if places:
                fights = self.contest.fights_for(self.work / len(places))
                for at, score in zip(places, self.contest.pairings([pairs[at] for at in places], fights), strict=True):
                    cells[at] += score * fights, fights
            return equilibrium(np.divide(*np.transpose(cells)).reshape(tolls.shape) - tolls)

        weights = np.add.outer(*play([at for at, (_, fights) in enumerate(cells) if not fights])).ravel()
        doubts = weights / np.transpose(cells)[1]
        chances = play([at for at in np.argsort(-doubts)[:MOST_KEPT].tolist() if doubts[at]])
        return [
            {scheme: float(chance) for scheme, chance in zip(its, shares, strict=True) if chance}
            for its, shares in zip((rows, columns), chances, strict=True)
        ]
