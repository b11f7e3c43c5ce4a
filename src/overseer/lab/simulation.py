"""Simulating trials, by the kernel where it covers them and otherwise by the rules."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from overseer.engine.kernel import Uncovered
from overseer.lab import ROUNDS, interpreter
from overseer.lab.kernels import PREPARING, kernel_of, why_interpreted
from overseer.lab.trial import Tally, Trial
from overseer.lab.workers import Chunk, Workers
from overseer.refusal import Refusal

MAX_FIGHTS = 10**10
MAX_SEED = 2**32 - 1
BY_KERNEL, BY_RULES = 200_000, 2_000
CHUNK_BY_KERNEL, CHUNK_BY_RULES = 50_000, 50


class Answer(NamedTuple):
    """`uncovered` says why the rules were interpreted, and is empty if the kernel played."""

    tally: Tally
    uncovered: str


def seed_of(seed: int | None) -> int:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise Refusal(f"A seed must be from 0 to {MAX_SEED:,}.")
    return secrets.randbelow(MAX_SEED) if seed is None else seed


def chunk_size(rounds: int, *, compiled: bool) -> int:
    """Few enough fights that a chunk of stalemates is soon over, since work can stop only between chunks."""
    return max((CHUNK_BY_KERNEL if compiled else CHUNK_BY_RULES) * ROUNDS // max(rounds, ROUNDS), 1)


def check_count(fights: int | None) -> None:
    if fights is not None and not 1 <= fights <= MAX_FIGHTS:
        raise Refusal(f"The number of fights must be from 1 to the limit of {MAX_FIGHTS:,}.")


def simulate(trials: Sequence[Trial], fights: int | None, seed: int, workers: Workers) -> list[Answer]:
    check_count(fights)
    game = trials[0].game
    if not game._kernel or trials[0].interpreted:
        return _interpreted(trials, fights, seed, workers, why_interpreted(game))
    try:
        with workers.starting_up(PREPARING):
            kernel_of(game)
            from overseer.lab.packed import Packed

            Packed.of(trials[0]).simulate(seed, range(0))
        plays = []
        for done, trial in enumerate(trials):
            workers.progress(done, len(trials), "Setting out the fights")
            plays.append(partial(Packed.of(trial).simulate, _seed(seed, trial)))
        count = fights or _shared(BY_KERNEL, len(trials))
        return [Answer(tally, "") for tally in _played(plays, count, trials[0].rounds, workers, compiled=True)]
    except Uncovered as uncovered:
        return _interpreted(trials, fights, seed, workers, why_interpreted(game, uncovered))


def _interpreted(trials: Sequence[Trial], fights: int | None, seed: int, workers: Workers, why: str) -> list[Answer]:
    plays = [partial(interpreter.simulate, trial, _seed(seed, trial)) for trial in trials]
    count = fights or _shared(BY_RULES, len(trials))
    return [Answer(tally, why) for tally in _played(plays, count, trials[0].rounds, workers, compiled=False)]


def _seed(seed: int, trial: Trial) -> int:
    return seed + trial.dice * (MAX_SEED + 1)


def _shared(usual: int, trials: int) -> int:
    """The fights for each of several trials, when the asker leaves it to us."""
    return usual if trials <= 2 else usual // 2 if trials <= 8 else usual // 10


def _played(
    plays: Sequence[Callable[[range], Tally]], count: int, rounds: int, workers: Workers, *, compiled: bool
) -> list[Tally]:
    size = chunk_size(rounds, compiled=compiled)
    firsts = range(0, count, size)
    chunks = (
        Chunk(min(size, count - first), partial(play, range(first, min(first + size, count))))
        for play in plays
        for first in firsts
    )
    tallies = workers.run(chunks, count * len(plays), "Playing fights", compiled=compiled)
    return [Tally.of(islice(tallies, len(firsts))) for _ in plays]
