"""Playing trials many times over."""

import secrets
from collections.abc import Sequence
from functools import partial
from itertools import islice

from overseer.lab.backend import Backend, on_the_quickest
from overseer.lab.trial import Answer, Tally, Trial
from overseer.lab.workers import Chunk, Workers
from overseer.refusal import Refusal

MAX_FIGHTS = 10**10
MAX_SEED = 2**32 - 1


def seed_of(seed: int | None) -> int:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise Refusal(f"A seed must be from 0 to {MAX_SEED:,}.")
    return secrets.randbelow(MAX_SEED) if seed is None else seed


def check_count(fights: int | None) -> None:
    if fights is not None and not 1 <= fights <= MAX_FIGHTS:
        raise Refusal(f"The number of fights must be from 1 to the limit of {MAX_FIGHTS:,}.")


def simulate(trials: Sequence[Trial], fights: int | None, seed: int, workers: Workers) -> list[Answer]:
    check_count(fights)
    play = partial(_played, trials, fights, seed)
    tallies, why = on_the_quickest(trials[0].game, workers, play, interpreted=trials[0].interpreted)
    return [Answer(tally, why) for tally in tallies]


def _played(trials: Sequence[Trial], fights: int | None, seed: int, backend: Backend) -> list[Tally]:
    count = fights or _shared(backend.pace.fights, len(trials))
    simulators, numbers = backend.simulators(trials, count), range(count)
    chunks = (
        Chunk(len(some := numbers[first : first + size]), partial(play, _seed(seed, trial), some))
        for trial, (play, size) in zip(trials, simulators, strict=True)
        for first in numbers[::size]
    )
    tallies = backend.workers.run(chunks, count * len(trials), "Playing fights", native=backend.is_native)
    return [Tally.of(islice(tallies, len(numbers[::size]))) for _, size in simulators]


def _seed(seed: int, trial: Trial) -> int:
    return seed + trial.dice * (MAX_SEED + 1)


def _shared(usual: int, trials: int) -> int:
    """The fights for each of several trials, when the asker leaves it to us."""
    return usual if trials <= 2 else usual // 2 if trials <= 8 else usual // 10
