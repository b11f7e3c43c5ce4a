"""Ranking builds: against a field by successive halving, or each against every other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, tee
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from overseer.lab.backend import Backend, on_the_quickest
from overseer.lab.loops import Ints, ints
from overseer.lab.ranking.builds import NAMES
from overseer.lab.ranking.roster import UNPLAYED, Block, Roster
from overseer.lab.simulation import search
from overseer.lab.trial import Bout
from overseer.lab.workers import Chunk, Workers

T = TypeVar("T")

KEPT_ONE_IN = 8
MORE_FIGHTS = 4
FINALISTS = 40
PAIRINGS_SEARCHED = 12


class Ranked(NamedTuple):
    """A build's wins in the last heat that it reached."""

    build: int
    wins: int
    fights: int


class Tournament:
    def __init__(self, roster: Roster, seed: int, backend: Backend) -> None:
        self.builds, self.seed, self.backend = len(roster.builds), seed, backend
        self.fights = 0
        self._roster, self._duels, self._chunk = roster, backend.duels(roster), backend.chunk_size(roster.rounds)

    def sample(self, size: int, draw: int = 0) -> Ints:
        return np.array(Random(self.seed + (draw << 32)).sample(range(self.builds), min(size, self.builds)))

    def against_field(self, field: Ints, top: int, final: int | None) -> list[Ranked]:
        """Each heat keeps the best, and plays them more. Its fights are fresh, so luck earns no place twice."""
        final = final or self.backend.pace.final
        finalists, left, repeats = max(FINALISTS, 2 * top), np.arange(self.builds), 1
        ranking: list[Ranked] = []
        for heat in count(1):
            last = len(left) <= finalists or repeats >= final
            repeats = final if last else repeats
            title = "The final" if last else f"Heat {heat}"
            wins, _ = self.play(left, field, repeats, heat, f"{title}: {len(left):,} builds")
            ranking[: len(left)] = _placed(left, wins, repeats * len(field))
            if last:
                break
            left = np.array([place.build for place in ranking[: max(len(left) // KEPT_ONE_IN, finalists)]])
            repeats *= MORE_FIGHTS
        return ranking

    def round_robin(self, repeats: int) -> list[Ranked]:
        """One fight serves both builds, so only half of the square is played."""
        everyone = np.arange(self.builds)
        wins = ints(self.builds)
        side = max(int((self._chunk / repeats) ** 0.5), 1)
        bands = [everyone[at : at + side] for at in range(0, self.builds, side)]
        blocks = (Block(rows, columns, repeats, self.seed) for at, rows in enumerate(bands) for columns in bands[at:])
        fights = repeats * (self.builds**2 + sum(len(band) ** 2 for band in bands)) // 2
        for block, by_row, by_column in self._wins(blocks, fights, "The round robin"):
            wins[block.rows] += by_row
            if block.rows is not block.columns:
                wins[block.columns] += by_column
        return _placed(everyone, wins, repeats * self.builds)

    def play(self, rows: Ints, columns: Ints, repeats: int, heat: int, what: str) -> tuple[Ints, int]:
        """Each row's wins against the columns, and the columns' wins in all."""
        width = max(min(self._chunk // repeats, len(columns)), 1)
        height = max(self._chunk // (repeats * width), 1)
        blocks = (
            Block(rows[top : top + height], columns[left : left + width], repeats, self.seed + (heat << 32))
            for top in range(0, len(rows), height)
            for left in range(0, len(columns), width)
        )
        wins, losses = ints(self.builds), 0
        for block, by_row, by_column in self._wins(blocks, len(rows) * len(columns) * repeats, what):
            wins[block.rows] += by_row
            losses += int(by_column.sum())
        return wins[rows], losses

    def _wins(self, blocks: Iterator[Block], fights: int, what: str) -> Iterator[tuple[Block, Ints, Ints]]:
        """For each block, how many fights each row won, and each column. What code gives up is interpreted."""
        self.fights += fights
        sent, kept = tee(blocks)
        chunks = (Chunk(block.fights, self._duels.playing(block)) for block in sent)
        played = self.backend.workers.run(chunks, fights, what, native=self.backend.is_native)
        for block, some in zip(kept, played, strict=True):
            winners = self._roster.finishing(block, some)() if UNPLAYED in some else some
            sides = block.sides()
            yield block, (winners == sides).sum(axis=(1, 2)), (winners == 3 - sides).sum(axis=(0, 2))


def with_orders_found(roster: Roster, seed: int, workers: Workers) -> Roster:
    """A search for each build would take days, so all share what is found for a few random pairings."""
    if not roster.tactics.is_searched(roster.game):
        return roster
    draw, numbers = Random(seed), range(len(roster.builds))
    trials = [roster.trial(draw.choice(numbers), draw.choice(numbers)) for _ in range(PAIRINGS_SEARCHED)]
    (found,) = search([Bout(trials, dict.fromkeys(NAMES, roster.tactics.title))], seed, workers)
    assert found
    return replace(roster, found=[found.lists_of(name)[0][1] for name in NAMES])


def hold(roster: Roster, seed: int, workers: Workers, study: Callable[[Tournament], T]) -> tuple[T, str]:
    """What the study finds, and why the rules were interpreted if they were."""
    return on_the_quickest(roster.game, workers, lambda backend: study(Tournament(roster, seed, backend)))


def _placed(builds: Ints, wins: Ints, fights: int) -> list[Ranked]:
    order = np.argsort(-wins, kind="stable")
    return [Ranked(build, won, fights) for build, won in zip(builds[order].tolist(), wins[order].tolist(), strict=True)]
