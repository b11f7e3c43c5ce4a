"""Simulating trials, by the kernel where it covers them and otherwise by the rules."""

import secrets
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from overseer.lab import interpreter
from overseer.lab.trial import Tally, Trial
from overseer.lab.workers import Chunk, Workers
from overseer.refusal import Refusal

MAX_FIGHTS = 10**10
MAX_SEED = 2**32 - 1
BY_RULES = 2_000


class Simulated(NamedTuple):
    """`uncovered` says why the rules were interpreted, and is empty if the kernel played."""

    tally: Tally
    uncovered: str


def seed_of(seed: int | None) -> int:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise Refusal(f"A seed must be from 0 to {MAX_SEED:,}.")
    return secrets.randbelow(MAX_SEED) if seed is None else seed


def check_count(fights: int | None) -> None:
    if fights is not None and not 1 <= fights <= MAX_FIGHTS:
        raise Refusal(f"The number of fights must be from 1 to the limit of {MAX_FIGHTS:,}.")


def simulate(trials: Sequence[Trial], fights: int | None, seed: int, workers: Workers) -> list[Simulated]:
    check_count(fights)
    count = fights or BY_RULES
    chunks = (
        Chunk(len(part), partial(interpreter.simulate, trial, seed, part))
        for trial in trials
        for part in _parts(count, 50)
    )
    tallies = workers.run(chunks, count * len(trials), "Playing fights", compiled=False)
    return [Simulated(Tally.of(islice(tallies, -(-count // 50))), "this game has no kernel") for _ in trials]


def _parts(count: int, size: int) -> Iterator[range]:
    return (range(first, min(first + size, count)) for first in range(0, count, size))
