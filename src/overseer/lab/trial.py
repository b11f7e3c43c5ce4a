"""A fight to be played many times, and the count of how it ended."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

import msgspec

from overseer.engine import Fight, Fighter, Status
from overseer.engine.fight import Outcome
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import Waiting
from overseer.engine.orders import Tactic
from overseer.lab import ROUNDS
from overseer.referee.play.replay import Replay
from overseer.referee.play.turn_loop import TurnLoop
from overseer.referee.record.inputs import Input
from overseer.referee.record.position import Position
from overseer.shelf import game_of

Z_95 = 1.96

kept_game = lru_cache(maxsize=32)(game_of)


class Unsolved(Exception):
    """There is no exact answer within the limits. The message says why."""


@dataclass(frozen=True)
class Trial:
    """Plain data, so that it can be sent to another process.

    source: the game's rulebook, unless it is an installed one.
    script: what has been said and rolled so far in the open turn, of which `last_roll` was the latest roll.
    rounds: how many more may be played before a simulated fight counts as undecided.
    dice: trials with the same number here get the same dice, so that a difference between them is less luck.
    interpreted: whether to leave the rulebook uncompiled.
    sensible: those whose orders a plug-in drew up, as it does for whomever they summon.
    """

    game_id: str
    source: str | None
    state: bytes
    orders: Mapping[str, Tactic]
    script: tuple[Input, ...] = ()
    last_roll: int | None = None
    rounds: int = ROUNDS
    dice: int = 0
    interpreted: bool = False
    sensible: frozenset[str] = frozenset()

    @property
    def game(self) -> AnyGame:
        return kept_game(self.game_id, self.source)

    def fight(self) -> Fight[Any]:
        fight: Fight[Any] = self.game.load(msgspec.Raw(self.state))
        return fight

    def paused(self) -> Fight[Any]:
        """The fight as its script leaves it."""
        fight = self.fight()
        with suppress(Waiting):
            if self.script:
                Replay(self.game, fight, deque(self.script), 0, TurnLoop(self.game, Position.of(fight))).play()
        return fight

    def leader_of(self, fight: Fight[Any], fighter: Fighter) -> Fighter:
        """A newcomer is led by its summoner or, if the rules name none, by the first on its side."""
        while fighter.summoned_by and fighter.name not in self.orders:
            fighter = fight[fighter.summoned_by]
        return fighter if fighter.name in self.orders else next(it for it in fight.fighters if it.side == fighter.side)

    def orders_for_newcomer(self, fight: Fight[Any], newcomer: Fighter) -> Tactic:
        """Its leader's standing orders."""
        leader = self.leader_of(fight, newcomer)
        if leader.name in self.sensible and self.game.sensible:
            orders = self.game.sensible(fight, newcomer)
        else:
            orders = self.orders.get(leader.name, self.game.tactic["plain"])
        return [order for order in orders if not order.once]


class Bout(NamedTuple):
    """Trials of the same fighters, such as a duel with each as the challenger, which are played with the same orders.

    searching: those whose orders are to be searched for, each with the name of that tactic.
    """

    trials: Sequence[Trial]
    searching: Mapping[str, str]


class Ending(NamedTuple):
    """An undecided fight has no outcome."""

    outcome: Outcome | None
    statuses: tuple[Status, ...]

    @staticmethod
    def of(fight: Fight[Any]) -> "Ending":
        return Ending(fight.outcome, tuple(fighter.status for fighter in fight.fighters))


@dataclass
class Tally:
    """Endings by count or, where `fights` is 0, by exact chance. Only decided fights add `rounds` and `posts`."""

    fights: int = 0
    endings: dict[Ending, float] = field(default_factory=lambda: defaultdict(float))
    rounds: float = 0
    posts: float = 0

    @staticmethod
    def of(parts: Iterable["Tally"]) -> "Tally":
        whole = Tally()
        for part in parts:
            whole.fights += part.fights
            whole.rounds += part.rounds
            whole.posts += part.posts
            for ending, weight in part.endings.items():
                whole.endings[ending] += weight
        return whole

    def times(self, share: float) -> "Tally":
        """Of exact chances."""
        endings = {ending: share * chance for ending, chance in self.endings.items()}
        return Tally(0, endings, share * self.rounds, share * self.posts)

    def chance(self, holds: Callable[[Ending], object]) -> float:
        return min(sum(weight for ending, weight in self.endings.items() if holds(ending)) / (self.fights or 1), 1)

    def win(self, side: int) -> float:
        return self.chance(lambda ending: ending.outcome == Outcome("win", side))

    def share(self, kind: str) -> float:
        return self.chance(lambda ending: (ending.outcome.kind if ending.outcome else "undecided") == kind)

    def fate(self, seat: int, *statuses: Status) -> float:
        return self.chance(lambda ending: ending.statuses[seat] in statuses)

    def length(self) -> tuple[float, float] | None:
        """The mean rounds and posts of the fights that are decided, if any are."""
        decided = self.chance(lambda ending: ending.outcome) * (self.fights or 1)
        return (self.rounds / decided, self.posts / decided) if decided else None


class Answer(NamedTuple):
    """`why_interpreted` is empty if machine code played."""

    tally: Tally
    why_interpreted: str


def margin(chance: float, fights: int) -> float:
    """How far the Wilson 95% interval reaches from a share. Unlike the usual formula's, it is never 0."""
    if not fights:
        return 0.0
    pull = Z_95**2 / fights
    half = Z_95 * sqrt(chance * (1 - chance) / fights + pull / (4 * fights))
    return (half + pull * abs(0.5 - chance)) / (1 + pull)
