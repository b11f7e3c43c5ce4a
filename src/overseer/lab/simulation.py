"""Playing bouts many times over, once any orders that they need have been searched for."""

import secrets
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from overseer.lab import SEARCHING
from overseer.lab.backend import Backend, Compiled, Interpreted, Simulator, on_the_quickest
from overseer.lab.trial import Answer, Bout, Tally, Trial
from overseer.lab.workers import WORTH_A_PROCESS, Chunk, Workers
from overseer.refusal import Refusal

if TYPE_CHECKING:
    from overseer.lab.search.finding import Found

MAX_FIGHTS = 10**10
MAX_SEED = 2**32 - 1


class Played(NamedTuple):
    """A tally for each of a bout's trials. `why_interpreted` is empty if machine code played."""

    tallies: Sequence[Tally]
    found: "Found | None"
    why_interpreted: str


def seed_of(seed: int | None) -> int:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise Refusal(f"A seed must be from 0 to {MAX_SEED:,}.")
    return secrets.randbelow(MAX_SEED) if seed is None else seed


def check_count(fights: int | None) -> None:
    if fights is not None and not 1 <= fights <= MAX_FIGHTS:
        raise Refusal(f"The number of fights must be from 1 to the limit of {MAX_FIGHTS:,}.")


def search(bouts: Sequence[Bout], seed: int, workers: Workers) -> "list[Found | None]":
    """Each search is one task. Bouts that have the same dice are searched alike."""
    if not (wanting := [bout for bout in bouts if bout.searching]):
        return [None] * len(bouts)
    with workers.starting_up(SEARCHING):
        from overseer.lab.search.finding import find

    tasks = [partial(find, bout, seed_for(seed, bout.trials[0])) for bout in wanting]
    if tasks[1:] or workers.scheduler:
        chunks = (Chunk(WORTH_A_PROCESS, task) for task in tasks)
        found = list(workers.run(chunks, WORTH_A_PROCESS * len(tasks), SEARCHING, native=False))
    else:
        found = [tasks[0](workers)]
    return [found.pop(0) if bout.searching else None for bout in bouts]


def play(
    bouts: Sequence[Bout], founds: "Sequence[Found | None]", fights: int | None, seed: int, workers: Workers
) -> list[Played]:
    """Each trial has as many `fights` as any other."""
    check_count(fights)
    given = [trial for bout, found in zip(bouts, founds, strict=True) if not found for trial in bout.trials]
    searched = [(trial, it.simulator(at)) for it in founds if it for at, trial in enumerate(it.bout.trials)]
    why = next((it.why_interpreted for it in founds if it and it.why_interpreted), "")
    usual = shared((Interpreted if why else Compiled).pace.fights, len(given) + len(searched))
    answers = simulate(given, fights or (usual if searched else None), seed, workers) if given else []
    count = answers[0].tally.fights if answers else fights or usual
    tallies = {
        False: (answer.tally for answer in answers),
        True: iter(tallied(searched, count, seed, workers, not why)),
    }
    why = why or next((answer.why_interpreted for answer in answers), "")
    return [
        Played(list(islice(tallies[bool(it)], len(bout.trials))), it, why)
        for bout, it in zip(bouts, founds, strict=True)
    ]


def simulate(trials: Sequence[Trial], fights: int | None, seed: int, workers: Workers) -> list[Answer]:
    """By the orders that the trials have."""

    def played(backend: Backend) -> list[Tally]:
        count = fights or shared(backend.pace.fights, len(trials))
        simulators = list(zip(trials, backend.simulators(trials, count), strict=True))
        return tallied(simulators, count, seed, workers, backend.is_native)

    check_count(fights)
    tallies, why = on_the_quickest(trials[0].game, workers, played, interpreted=trials[0].interpreted)
    return [Answer(tally, why) for tally in tallies]


def tallied(
    simulators: Sequence[tuple[Trial, Simulator]], fights: int, seed: int, workers: Workers, are_native: bool
) -> list[Tally]:
    numbers = range(fights)
    chunks = (
        Chunk(len(some := numbers[first : first + size]), partial(play, seed_for(seed, trial), some))
        for trial, (play, size) in simulators
        for first in numbers[::size]
    )
    tallies = workers.run(chunks, fights * len(simulators), "Playing fights", native=are_native)
    return [Tally.of(islice(tallies, len(numbers[::size]))) for _, (_, size) in simulators]


def seed_for(seed: int, trial: Trial) -> int:
    return seed + trial.dice * (MAX_SEED + 1)


def shared(usual: int, trials: int) -> int:
    """The fights for each of several trials, when the asker leaves it to us."""
    return usual if trials <= 2 else usual // 2 if trials <= 8 else usual // 10
