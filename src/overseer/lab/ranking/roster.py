"""Builds that are ready to duel one another, a block of pairings at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import msgspec
import numpy as np

from overseer.engine import Fight, RulesInForce
from overseer.engine.fight import Outcome
from overseer.engine.game import AnyGame
from overseer.lab import interpreter
from overseer.lab.loops import Ints, ints
from overseer.lab.ranking.builds import Build, duel
from overseer.lab.tactics import Tactics
from overseer.lab.trial import Trial

Wins = tuple[Ints, Ints]
"""How many fights each row won, and each column."""


class Duels(Protocol):
    def block(self, rows: Ints, columns: Ints, repeats: int, seed: int) -> Callable[[], Wins]:
        """What plays each of these builds against each of those. It can be pickled."""


@dataclass(frozen=True)
class Roster:
    """Its own duels are interpreted. Who challenges alternates from one fight to the next."""

    game: AnyGame
    rulebook: RulesInForce
    builds: Sequence[Build]
    tactics: Tactics
    rounds: int

    def fight(self, *numbers: int) -> Fight[Any]:
        return duel(self.game, self.rulebook, *(self.builds[number].fighter for number in numbers))

    def trial(self, *numbers: int) -> Trial:
        """Orders are drawn up against a build's own twin, so that they are the same against every foe."""
        fight, twins = self.fight(*numbers), [self.fight(number, number) for number in numbers]
        orders = {
            mirror.fighters[seat].name: self.tactics.orders(self.game, mirror, mirror.fighters[seat])
            for seat, mirror in enumerate(twins)
        }
        return Trial(self.game.id, self.game._source, msgspec.json.encode(fight), orders, rounds=self.rounds)

    def block(self, rows: Ints, columns: Ints, repeats: int, seed: int) -> Callable[[], Wins]:
        trials = [[(self.trial(row, column), self.trial(column, row)) for column in columns] for row in rows]
        return partial(_by_rules, trials, rows.tolist(), columns.tolist(), repeats, seed)


def _by_rules(
    trials: list[list[tuple[Trial, Trial]]], rows: list[int], columns: list[int], repeats: int, seed: int
) -> Wins:
    row_wins, column_wins = ints(len(rows)), ints(len(columns))
    for across, down, repeat in np.ndindex(len(rows), len(columns), repeats):
        row, column = rows[across], columns[down]
        seat = (row + column + repeat) % 2
        players, _ = interpreter.play(trials[across][down][seat], seed, (row << 20 | column) << 20 | repeat)
        row_wins[across] += players.fight.outcome == Outcome("win", 1 + seat)
        column_wins[down] += players.fight.outcome == Outcome("win", 2 - seat)
    return row_wins, column_wins
