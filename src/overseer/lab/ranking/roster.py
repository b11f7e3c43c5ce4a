"""Builds that are ready to duel one another, a block of pairings at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

import msgspec
import numpy as np

from overseer.engine import Fight, RulesInForce
from overseer.engine.fight import Outcome
from overseer.engine.game import AnyGame
from overseer.engine.orders import Tactic
from overseer.lab import interpreter
from overseer.lab.loops import Ints
from overseer.lab.ranking.builds import NAMES, Build, duel
from overseer.lab.tactics import PLAIN, Tactics
from overseer.lab.trial import Trial

UNPLAYED, NO_SIDE = -1, 0


class Block(NamedTuple):
    """Each of the builds in `rows` meets each of those in `columns`, so many times. An array with one number for each
    of its fights has that shape."""

    rows: Ints
    columns: Ints
    repeats: int
    seed: int

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.rows), len(self.columns), self.repeats

    @property
    def fights(self) -> int:
        return len(self.rows) * len(self.columns) * self.repeats

    def numbers(self) -> Ints:
        """Each fight's own, from which it gets its dice."""
        row, column, repeat = np.ix_(self.rows, self.columns, np.arange(self.repeats))
        return (row << 20 | column) << 20 | repeat

    def sides(self) -> Ints:
        """The side of each fight's row. Who challenges alternates from one fight to the next."""
        row, column, repeat = np.ix_(self.rows, self.columns, np.arange(self.repeats))
        return 1 + ((row + column + repeat) & 1)


class Duels(Protocol):
    def playing(self, block: Block) -> Callable[[], Ints]:
        """What gives the side that wins each fight, or `NO_SIDE`, or `UNPLAYED`. It can be pickled."""


@dataclass(frozen=True)
class Roster:
    """Its own duels are interpreted. `found` has the orders for each seat, if they have been searched for."""

    game: AnyGame
    rulebook: RulesInForce
    builds: Sequence[Build]
    tactics: Tactics
    rounds: int
    found: Sequence[Tactic] = ()

    @property
    def shares_orders(self) -> bool:
        return bool(self.found) or (self.tactics.text is None and self.tactics.title in self.game.tactic)

    def fight(self, *numbers: int) -> Fight[Any]:
        return duel(self.game, self.rulebook, *(self.builds[number].fighter for number in numbers))

    def orders(self, number: int, seat: int) -> Tactic:
        """They are drawn up against the build's own twin, so that they are the same against every foe."""
        if self.found:
            return [*self.found[seat], *self.game.tactic[PLAIN]]
        mirror = self.fight(number, number)
        return self.tactics.orders(self.game, mirror, mirror.fighters[seat])

    def trial(self, *numbers: int) -> Trial:
        orders = {NAMES[seat]: self.orders(number, seat) for seat, number in enumerate(numbers)}
        state = msgspec.json.encode(self.fight(*numbers))
        return Trial(self.game.id, self.game._source, state, orders, rounds=self.rounds)

    def playing(self, block: Block) -> Callable[[], Ints]:
        return self.finishing(block, np.full(block.shape, UNPLAYED))

    def finishing(self, block: Block, winners: Ints) -> Callable[[], Ints]:
        """As `playing`, but only for the fights that are still unplayed."""
        numbers, sides, trials, fights = block.numbers(), block.sides(), dict[tuple[int, int], Trial](), {}
        for at in map(tuple, np.argwhere(winners == UNPLAYED)):
            row, column = block.rows[at[0]], block.columns[at[1]]
            seated = (row, column) if sides[at] == 1 else (column, row)
            if seated not in trials:
                trials[seated] = self.trial(*seated)
            fights[at] = trials[seated], int(numbers[at])
        return partial(_by_rules, fights, block.seed, winners)


def winner_of(outcome: Outcome | None) -> int:
    return outcome.side if outcome and outcome.side and outcome.kind == "win" else NO_SIDE


def _by_rules(fights: dict[Any, tuple[Trial, int]], seed: int, winners: Ints) -> Ints:
    winners = winners.copy()
    for at, (trial, number) in fights.items():
        players, _ = interpreter.play(trial, seed, number)
        winners[at] = winner_of(players.fight.outcome)
    return winners
