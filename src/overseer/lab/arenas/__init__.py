"""Where lists of orders are tried: one trial, played with any lists for the fighters whose orders are searched for."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from overseer.engine.orders import Order
from overseer.lab import interpreter
from overseer.lab.loops import Ints
from overseer.lab.trial import Ending, Tally, Trial
from overseer.refusal import Refusal

Orders = tuple[Order, ...]
Lineup = tuple[Orders, ...]
"""A list for each of the arena's `names`. `plain` answers what a list does not."""

UNPLAYED = Ending(None, ())
"""Of a fight that went past one of the rules' limits."""


class Sum(IntEnum):
    """The hit points that each of the fight's first fighters has left come from `HEALTH` on."""

    FIGHTS, ROUNDS, POSTS, HEALTH = range(4)


class Run(NamedTuple):
    """Fights that every entry plays, and so on the same dice. An entry is the middle of a lineup, and `before` and
    `after` are the rest of it."""

    numbers: range
    before: Lineup = ()
    after: Lineup = ()


class Entrant(NamedTuple):
    name: str
    side: int
    max_hp: int


class Results(NamedTuple):
    """Each row of `sums` is for fights of one `entry` that had one `ending`, which is a place among the `endings`.

    followed: if it was asked for, how often each order of the one entry was followed in each row's fights.
    """

    entry: Ints
    ending: Ints
    endings: Sequence[Ending]
    sums: Ints
    followed: Ints


class Arena(ABC):
    """It can be pickled."""

    def __init__(self, trial: Trial, names: Sequence[str]) -> None:
        self.trial, self.names = trial, names
        self.fighters = [Entrant(each.name, each.side, each.max_hp) for each in trial.paused().fighters]

    @abstractmethod
    def play(self, entries: Sequence[Lineup], runs: Sequence[Run], seed: int, *, noting: bool = False) -> Results:
        """With `noting`, there is one entry, which is a whole lineup."""

    def trial_of(self, lineup: Lineup) -> Trial:
        plain = self.trial.game.tactic["plain"]
        searched = {name: [*orders, *plain] for name, orders in zip(self.names, lineup, strict=True)}
        return replace(self.trial, orders={**self.trial.orders, **searched})

    def tally(self, lineup: Lineup, seed: int, numbers: range) -> Tally:
        results, tally = self.play([lineup], [Run(numbers)], seed), Tally(len(numbers))
        for place, sums in zip(results.ending.tolist(), results.sums.tolist(), strict=True):
            if (ending := results.endings[place]) == UNPLAYED:
                return self._tally_in_halves(lineup, seed, numbers)
            tally.endings[ending] += sums[Sum.FIGHTS]
            if ending.outcome:
                tally.rounds += sums[Sum.ROUNDS]
                tally.posts += sums[Sum.POSTS]
        return tally

    def _tally_in_halves(self, lineup: Lineup, seed: int, numbers: range) -> Tally:
        """The interpreter plays the fights that were given up, or says which limit they pass."""
        if not (half := len(numbers) // 2):
            return interpreter.simulate(self.trial_of(lineup), seed, numbers)
        return Tally.of(self.tally(lineup, seed, part) for part in (numbers[:half], numbers[half:]))


class InterpretedArena(Arena):
    def play(self, entries: Sequence[Lineup], runs: Sequence[Run], seed: int, *, noting: bool = False) -> Results:
        endings, places, sums, followed = dict[Ending, int](), [], [], []
        entered = [(run.before + entry + run.after, run.numbers) for entry in entries for run in runs]
        for lineup, numbers in entered:
            trial = self.trial_of(lineup)
            players = interpreter.Players(trial.fight(), trial.orders, for_newcomer=trial.orders_for_newcomer)
            listed = [(name, order) for name, orders in zip(self.names, lineup, strict=True) for order in orders]
            for number in numbers:
                try:
                    rounds, ending = interpreter.play(trial, seed, number, players)[1], Ending.of(players.fight)
                except Refusal:
                    rounds, ending = 0, UNPLAYED
                places.append(endings.setdefault(ending, len(endings)))
                health = [fighter.hp for fighter in players.fight.fighters[: len(self.fighters)]]
                sums.append([1, rounds, players.posts, *health, *[0] * (len(self.fighters) - len(health))])
                followed.append(list(map(players.followed.count, listed)) if noting else [])
        entry_of = np.repeat(np.arange(len(entries)), sum(len(run.numbers) for run in runs))
        return Results(entry_of, np.array(places), list(endings), np.array(sums), np.array(followed, np.int64))
