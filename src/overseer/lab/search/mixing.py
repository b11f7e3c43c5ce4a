"""Play for games in which moves are chosen in secret, where anyone who can be foreseen is beaten.

In each situation a fighter has a chance for each move. All play one another, and each shifts their chances toward the
moves after which they have done better. That is regret matching, whose mean over time is hard to exploit.
"""

from collections.abc import Mapping, Sequence
from itertools import islice, product

import numpy as np
from msgspec.structs import replace

from overseer.engine.orders import CERTAIN, LAST_CHOSE, Order, Phrase, When
from overseer.lab.arenas import Orders
from overseer.lab.loops import Floats
from overseer.lab.search.contest import Contest, Goal, Scheme
from overseer.lab.search.matrix import in_proportion, without_the_rare
from overseer.lab.search.replies import Effort, Reply
from overseer.lab.search.scouting import Repertoire

MOST_ORDERS = 140
WORTH_LEARNING = 0.015
"""What finer situations must gain, to be worth their longer lists."""
EXPLORING = 0.06
_STEPS_FOR_A_RACE = 8
_SURELY_SEEN = 40
"""A move that is never made in so many times that its situation comes up is not open in it."""

Situations = Mapping[str, Sequence[When]]
"""By fighter. The first that holds is theirs, and there is one more for when none does."""


def mixed_play(contest: Contest, effort: Effort) -> list[Scheme]:
    """For each team. Situations are told apart by the last moves, and then by whatever a reply makes use of."""
    situations: Situations = dict.fromkeys(contest.repertoires, ())
    schemes = _learned(contest, situations, effort)
    for finer in (_by_last_moves, _by_weaknesses):
        if (tried := finer(contest, situations, schemes, effort)) != situations:
            learned = _learned(contest, tried, effort)
            gains = [_reply(contest, team, schemes, effort).gain(scheme) for team, scheme in enumerate(learned)]
            if max(gains) > WORTH_LEARNING:
                situations, schemes = tried, learned
    return schemes


def _by_last_moves(contest: Contest, *_: object) -> Situations:
    def finest(repertoire: Repertoire) -> Sequence[When]:
        tests = dict.fromkeys(test for readings in repertoire.readings.values() for test in readings)
        last = [test for test in tests if test.number.startswith(LAST_CHOSE)]
        own, foes = ([test for test in last if test.whose == whose] for whose in ("", "foe"))
        both = [replace(mine, also=theirs) for mine, theirs in product(own, foes)]
        return next(each for each in (both, foes, own, ()) if _fits(repertoire, each))

    return {name: finest(repertoire) for name, repertoire in contest.repertoires.items()}


def _by_weaknesses(contest: Contest, situations: Situations, schemes: Sequence[Scheme], effort: Effort) -> Situations:
    finer = dict(situations)
    for team, names in enumerate(contest.teams):
        reply = _reply(contest, team, schemes, effort)
        best = reply.best([schemes[team]])
        if reply.gain(best) > 2 * WORTH_LEARNING:
            for name, orders in zip(names, best, strict=True):
                known = situations[name]
                new = dict.fromkeys(order.when for order in orders if order.when and order.when not in known)
                more = [*islice(new, 3), *known]
                finer[name] = more if new and _fits(contest.repertoires[name], more) else known
    return finer


def _fits(repertoire: Repertoire, situations: Sequence[When]) -> bool:
    return not situations or (len(situations) + 1) * len(repertoire.all_moves) <= MOST_ORDERS


def _reply(contest: Contest, team: int, schemes: Sequence[Scheme], effort: Effort) -> Reply:
    return Reply(contest, Goal(team), [{scheme: 1} for scheme in schemes], effort)


class _Choice:
    """Among the moves that answer one question, in one situation."""

    def __init__(self, when: When | None, moves: Sequence[Phrase]) -> None:
        self.when, self.moves = when, list(moves)
        self._regrets, self._mean, self._times = (np.zeros(len(moves)) for _ in range(3))

    def trying(self) -> list[Order]:
        """Every move keeps a little chance, or it could never be found to have become good."""
        return self._orders((1 - EXPLORING) * in_proportion(self._regrets) + EXPLORING / len(self.moves))

    def settled(self) -> list[Order]:
        return self._orders(without_the_rare(self._mean)) if self._times.any() else []

    def learn(self, times: Floats, totals: Floats, weight: float) -> None:
        """A move that was seldom made is taken to be nearly as good as the rest."""
        chances = in_proportion(self._regrets)
        values = (totals + 5 * totals.sum() / max(times.sum(), 1)) / (times + 5)
        self._regrets = np.maximum(self._regrets + values - values @ chances, 0)
        self._mean += weight * chances
        self._times += times
        if self._times.sum() > _SURELY_SEEN * len(self.moves) and not (is_open := self._times > 0).all():
            self.moves = [move for move, kept in zip(self.moves, is_open, strict=True) if kept]
            self._regrets, self._mean, self._times = (it[is_open] for it in (self._regrets, self._mean, self._times))

    def _orders(self, chances: Floats) -> list[Order]:
        """Each order has its share of the chance that those before it have left."""
        left = chances[::-1].cumsum()[::-1]
        shares = (round(CERTAIN * chance / rest) if chance else 0 for chance, rest in zip(chances, left, strict=True))
        kept = ((move, share) for move, share, chance in zip(self.moves, shares, chances, strict=True) if chance)
        return [Order(move, self.when, chance=max(share, 1)) for move, share in kept]


def _learned(contest: Contest, situations: Situations, effort: Effort) -> list[Scheme]:
    def choices_of(name: str) -> list[_Choice]:
        questions = [moves for moves in contest.repertoires[name].moves.values() if moves[1:]]
        return [_Choice(when, moves) for when in (*situations[name], None) for moves in questions]

    choices = {name: choices_of(name) for names in contest.teams for name in names}
    work = effort.work * min(max(map(len, choices.values())), 12) / 2
    for step in range(_STEPS_FOR_A_RACE * effort.races):
        lineup = tuple(tuple(order for choice in its for order in choice.trying()) for its in choices.values())
        times, totals = contest.credit(lineup, contest.fights_for(work))
        first = 0
        for choice in (choice for its in choices.values() for choice in its):
            own = slice(first, first := first + len(choice.moves))
            choice.learn(times[own], totals[own], step)

    def orders_of(name: str) -> Orders:
        return tuple(order for choice in choices[name] for order in choice.settled())

    return [tuple(map(orders_of, names)) for names in contest.teams]
