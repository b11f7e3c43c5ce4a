"""Teams answering one another's play, until none can find much more to gain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from overseer.lab.search.contest import Contest, Goal, Mixture, Scheme
from overseer.lab.search.matrix import equilibrium
from overseer.lab.search.mixing import mixed_play
from overseer.lab.search.replies import Effort, Reply

WORTH_ANSWERING = 0.006


class Settled(NamedTuple):
    """`gain` is the most that any team's last search found, and that is not in its mixture."""

    mixtures: Sequence[Mixture]
    gain: float | None


def settle(contest: Contest, known: Sequence[Sequence[Scheme]], efforts: Sequence[Effort]) -> Settled:
    """Each team begins with the first of its `known` schemes, and searches with its own effort."""
    if len(known) == 1:
        alone = efforts[0]._replace(work=efforts[0].work * 0.7, races=2 * efforts[0].races + 1)
        reply = Reply(contest, Goal(0), [{known[0][0]: 1}], alone)
        return Settled([{reply.pruned(reply.best(known[0])): 1}], None)
    if any(repertoire.is_sealed for repertoire in contest.repertoires.values()):
        mixtures = [{scheme: 1.0} for scheme in mixed_play(contest, max(efforts))]
        replies = (Reply(contest, Goal(team), mixtures, effort) for team, effort in enumerate(efforts))
        return Settled(mixtures, max(0, *(it.gain(it.best([*mixtures[it.goal.team]])) for it in replies)))
    return _Exchange(contest, known, efforts).settled()


class _Exchange:
    """Two teams keep every scheme that they have found, and mix them as well as they can against each other's. That is
    the double oracle. Three or more have no such mixture to find, so each keeps to its latest reply."""

    def __init__(self, contest: Contest, known: Sequence[Sequence[Scheme]], efforts: Sequence[Effort]) -> None:
        self.contest, self.efforts = contest, efforts
        self.schemes = list(map(list, known))
        self.mixtures: list[Mixture] = [{schemes[0]: 1} for schemes in known]
        self._table: dict[tuple[Scheme, Scheme], float] = {}

    def settled(self) -> Settled:
        teams = len(self.efforts)
        turns_left = [effort.turns for effort in self.efforts]
        gains: dict[int, float] = {}
        team = 0
        while len(gains) < teams:
            reply = Reply(self.contest, Goal(team), self.mixtures, self.efforts[team])
            best = reply.best(self.schemes[team])
            gain = 0.0 if best in self.mixtures[team] else reply.gain(best)
            if gain > WORTH_ANSWERING and turns_left[team]:
                turns_left[team] -= 1
                self._take_up(team, reply.pruned(best))
                gains = {}
            else:
                gains[team] = gain
            team = (team + 1) % teams
        return Settled(self.mixtures, max(0, *gains.values()))

    def _take_up(self, team: int, scheme: Scheme) -> None:
        if scheme not in self.schemes[team]:
            self.schemes[team].append(scheme)
        if len(self.schemes) > 2:
            self.mixtures[team] = {scheme: 1}
            return
        rows, columns = self.schemes
        for column in columns:
            if new := [row for row in rows if (row, column) not in self._table]:
                fights = self.contest.fights_for(max(self.efforts).work / 3)
                scores = self.contest.scores(Goal(0), new, [{}, {column: 1}], fights)
                self._table |= {(row, column): score for row, score in zip(new, scores, strict=True)}
        chances = equilibrium(np.array([[self._table[row, column] for column in columns] for row in rows]))
        self.mixtures = [
            {scheme: float(chance) for scheme, chance in zip(schemes, its, strict=True) if chance}
            for schemes, its in zip(self.schemes, chances, strict=True)
        ]
