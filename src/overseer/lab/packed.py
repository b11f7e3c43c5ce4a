"""A trial as its game's kernel plays it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
import numpy as np

from overseer.engine import Fight
from overseer.engine.kernel import Uncovered
from overseer.engine.kernel.layout import HEAD, STATUS_BITS, STATUSES, Record, Words
from overseer.engine.walk import TooManyBranches, Walker, walk
from overseer.lab.compiled import drivers
from overseer.lab.interpreter import Players, finish_open_turn
from overseer.lab.kernels import kernel_of
from overseer.lab.trial import Ending, Tally, Trial
from overseer.refusal import Refusal

MAX_STARTS = 5_000
OVERFLOW = "so many turns, ties or timed effects at once"


@dataclass(frozen=True)
class Packed:
    """A kernel starts between turns, so the rules finish an open one: `starts` has each way in which it can go,
    as a state and then the rounds and posts used, and `chances` how likely each is. `cast` is a fight with everyone
    in it, since someone may have joined in the open turn."""

    trial: Trial
    cast: bytes
    words: Words
    state: slice
    starts: Words
    chances: drivers.Chances

    @staticmethod
    def of(trial: Trial) -> "Packed":
        kernel, before = kernel_of(trial.game), trial.fight()
        try:
            branches = walk(partial(_finished_turn, trial), MAX_STARTS)
        except (TooManyBranches, Refusal):
            raise Uncovered("an open turn with so many dice") from None
        starts: dict[tuple[int, ...], float] = {}
        words = kernel.blank()
        state = kernel.state(len(branches[0][1].fight.fighters))
        constants = set()
        for chance, players in branches:
            fight = players.fight
            words = kernel.pack(fight, [players.orders[each.name] for each in fight.fighters], players.asked)
            start = (*words[state].tolist(), fight.round - before.round, players.posts)
            starts[start] = starts.get(start, 0) + chance
            words[state] = 0
            if not fight.outcome:
                constants.add(words.tobytes())
        if len(constants) > 1:
            raise Uncovered("an open turn whose dice change a sheet or its orders")
        words = np.frombuffer(constants.pop(), np.int64) if constants else words
        return Packed(
            trial, msgspec.json.encode(fight), words, state, np.array(list(starts)), np.array(list(starts.values()))
        )

    def fresh(self) -> tuple[Words, Record]:
        """A record of one's own to play on, as words and as its head."""
        words = self.words.copy()
        heads = words[: HEAD.itemsize // 8].view(HEAD)
        heads["last_round"] = self.trial.rounds
        return words, heads

    def simulate(self, seed: int, numbers: range) -> Tally:
        words, heads = self.fresh()
        endings = np.zeros(
            (1 << min(len(numbers), len(STATUSES) ** len(self.trial.orders)).bit_length() + 1, 2), np.int64
        )
        rounds, posts = drivers.play_fights(
            kernel_of(self.trial.game).play,
            heads,
            words[self.state],
            self.starts,
            self.chances.cumsum(),
            seed,
            numbers.start,
            len(numbers),
            endings,
        )
        if heads["unfit"][0]:
            raise Uncovered(OVERFLOW)
        return self.tally(len(numbers), endings[endings[:, 1] > 0].tolist(), rounds, posts)

    def tally(self, fights: int, endings: list[tuple[int, float]], rounds: float, posts: float) -> Tally:
        tally, fight = Tally(fights, rounds=rounds, posts=posts), self.trial.game.load(msgspec.Raw(self.cast))
        for statuses, weight in endings:
            tally.endings[_ending(fight, statuses)] += weight
        return tally


def _finished_turn(trial: Trial, walker: Walker) -> Players:
    players = Players(trial.fight(), trial.orders)
    if trial.script:
        players.sit_at(walker, trial.last_roll)
        finish_open_turn(trial, players.fight, walker)
    return players


def _ending(fight: Fight[Any], statuses: int) -> Ending:
    for seat, fighter in enumerate(fight.fighters):
        fighter.status = STATUSES[statuses >> STATUS_BITS * seat & (1 << STATUS_BITS) - 1]
    return Ending.of(fight)
