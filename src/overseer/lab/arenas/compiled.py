"""An arena of machine code."""

from collections.abc import Sequence

import numpy as np

from overseer.lab.arenas import UNPLAYED, Arena, Lineup, Results, Run
from overseer.lab.arenas.written import Writer
from overseer.lab.interpreter import first_state
from overseer.lab.loops import Ints, Record, Routine, ints
from overseer.lab.loops.machine import machine_code
from overseer.lab.loops.numbering import Numbering
from overseer.lab.native import Uncompiled
from overseer.lab.native.compiling import compiled
from overseer.lab.native.running import fights
from overseer.lab.native.running.cells import ENDING, HP, Seat
from overseer.lab.native.running.dice import GENERATOR
from overseer.lab.native.running.listed_orders import ROW
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.setting import Plan, Room
from overseer.lab.native.running.tactics import Searched
from overseer.lab.native.writing.functions import PAST_A_LIMIT
from overseer.lab.native.writing.module import Allowance
from overseer.lab.native.writing.state import POSTS, ROUNDS
from overseer.lab.native.writing.values import ANY_NUMBER
from overseer.lab.trial import Ending, Trial

PILOT = 50
SPARE_EFFECTS = 8
"""Orders that are made up at random pile up more timed effects than good ones do."""
_PATIENCE = 3
"""A search is long anyway, and the interpreter would make a far poorer one, so it may take longer to compile."""
_SALT = 0x2545F4914F6CDD1D
_ENTRY, _FINGERPRINT, _SUMS = range(3)
"""The columns of what a `_Batch` has found. The ending's words follow the sums, and the counts follow those."""


class _Batch(Record):
    """`lineups` has, for each run and each entry, the number of a list for each page. The lists are as `Written` has
    them. A run's fights are those of the `dice` from its place in `stops` to the next."""

    opening: Routine
    fight: Routine
    state: Ints
    start: Ints
    size: int
    generator: int
    dice: Ints
    stops: Ints
    run_count: int
    entry_count: int
    lineups: Ints
    firsts: Ints
    rows: Ints
    pages: Ints
    page_count: int
    page_size: int
    first_count: int
    first_row: int
    summed: Ints
    summed_count: int
    ending: Ints
    ending_count: int
    noted: Ints
    noted_count: int
    numbering: Numbering
    found: Ints
    width: int
    given_up_for: int = 0

    def play(self) -> int:
        for run in range(self.run_count):
            for entry in range(self.entry_count):
                self._play_through(run, entry)
        return self.numbering.count

    def _play_through(self, run: int, entry: int) -> None:
        rows, lineup = 0, (run * self.entry_count + entry) * self.page_count
        for page in range(self.page_count):
            rows = max(rows, self._write(page, self.lineups[lineup + page]))
        for number in range(self.stops[run], self.stops[run + 1]):
            self._set_out(number, rows)
            why = self.opening(self.state, self.pages)
            if not why:
                why = self.fight(self.state, self.pages)
            self.given_up_for = max(self.given_up_for, why)
            self._add(entry, 0 if why else self._fingerprint())

    def _write(self, page: int, listed: int) -> int:
        """How many rows it has."""
        pages, rows, first, questions = self.pages, self.rows, page * self.page_size, self.first_count
        top = self.firsts[listed * questions]
        for word in range(questions):
            pages[first + word] = self.firsts[listed * questions + word] - top
        count = int(pages[first + questions - 1])
        for word in range(count * ROW):
            pages[first + self.first_row + word] = rows[top * ROW + word]
        return count

    def _set_out(self, number: int, rows: int) -> None:
        state, start, pages = self.state, self.start, self.pages
        for cell in range(self.size):
            state[cell] = start[cell]
        state[self.generator] = self.dice[number]
        for page in range(self.page_count):
            first = page * self.page_size + self.first_count
            for row in range(rows):
                pages[first + row] = 0

    def _fingerprint(self) -> int:
        fingerprint = _SALT
        for word in range(self.ending_count):
            fingerprint = (fingerprint + self.state[self.ending[word]]) * _SALT
        return fingerprint

    def _add(self, entry: int, fingerprint: int) -> None:
        found, state = self.found, self.state
        at = self.numbering.number(fingerprint + entry) * self.width + _SUMS
        counts = at + 1 + self.summed_count + self.ending_count
        if not found[at]:
            found[at - _SUMS + _ENTRY], found[at - _SUMS + _FINGERPRINT] = entry, fingerprint
            for word in range(self.ending_count):
                found[counts - self.ending_count + word] = state[self.ending[word]]
        found[at] += 1
        for word in range(self.summed_count):
            found[at + 1 + word] += state[self.summed[word]]
        for word in range(self.noted_count):
            found[counts + word] += self.pages[self.noted[word]]


class CompiledArena(Arena):
    """It is compiled again whenever fights turn out to need more room."""

    def __init__(self, trial: Trial, searched: Searched, writer: Writer) -> None:
        super().__init__(trial, searched.names)
        self._writer = writer
        room = Room(searched.newcomers, SPARE_EFFECTS)
        self._compiled = _Compiled(Plan(trial, room=room, searched=searched), len(self.fighters))
        if UNPLAYED in self.play([((),) * len(self.names)], [Run(range(PILOT))], 0).endings:
            raise Uncompiled("their fights go past a limit of the compiled code")

    def play(self, entries: Sequence[Lineup], runs: Sequence[Run], seed: int, *, noting: bool = False) -> Results:
        while True:
            code = self._compiled
            batch = self._batch(code, entries, runs, seed, noting=noting)
            count = machine_code(_Batch.play)(batch)
            if batch.given_up_for <= PAST_A_LIMIT:
                return code.results(batch.found[: count * batch.width].reshape(count, -1))
            self._compiled = _Compiled(code.plan.roomier(batch.given_up_for), len(self.fighters))

    def _batch(
        self, code: "_Compiled", entries: Sequence[Lineup], runs: Sequence[Run], seed: int, *, noting: bool
    ) -> _Batch:
        pages, program = self._writer.pages, code.program
        written, lineups = self._writer.lineups(entries, runs)
        numbers = np.concatenate([np.arange(run.numbers.start, run.numbers.stop, dtype=np.uint64) for run in runs])
        noted = [
            page * pages.size + pages.counts + row
            for page, orders in enumerate(entries[0] if noting else ())
            for row in written.rows_of(page)[: len(orders)]
        ]
        width = _SUMS + 1 + len(code.summed) + len(code.ending) + len(noted)
        most_rows = len(entries) * len(numbers)
        return _Batch(
            opening=program.function("opening"),
            fight=program.function("fight"),
            state=ints(len(code.start)),
            start=code.start,
            size=len(code.start),
            generator=program.cells.index((GENERATOR, None)),
            dice=first_state(seed, numbers).view(np.int64),
            stops=np.cumsum([0, *(len(run.numbers) for run in runs)]),
            run_count=len(runs),
            entry_count=len(entries),
            lineups=lineups,
            firsts=written.firsts,
            rows=written.rows,
            pages=ints(len(self.names) * pages.size),
            page_count=len(self.names),
            page_size=pages.size,
            first_count=pages.counts,
            first_row=pages.rows,
            summed=code.summed,
            summed_count=len(code.summed),
            ending=code.ending,
            ending_count=len(code.ending),
            noted=np.array(noted, np.int64),
            noted_count=len(noted),
            numbering=Numbering.of_up_to(most_rows),
            found=ints(most_rows * width),
            width=width,
        )


class _Compiled:
    """A program, and the places in its state of what is `summed` and of how a fight has ended."""

    def __init__(self, plan: Plan, fighters: int) -> None:
        self.plan, self.program = plan, compiled(plan, _write, allowance=Allowance(_PATIENCE))
        cells = self.program.cells
        self.start = np.array(self.program.start)
        summed = [(ROUNDS, None), (POSTS, None), *((HP, Seat(number)) for number in range(fighters))]
        self.summed = np.array(list(map(cells.index, summed)))
        self.ending = np.array([place for place, (column, _) in enumerate(cells) if column in ENDING])
        self._endings: dict[int, Ending] = {0: UNPLAYED}

    def results(self, found: Ints) -> Results:
        first_word = _SUMS + 1 + len(self.summed)
        first_count = first_word + len(self.ending)
        sums, words, followed = found[:, _SUMS:first_word], found[:, first_word:first_count], found[:, first_count:]
        fingerprints, firsts, places = np.unique(found[:, _FINGERPRINT], return_index=True, return_inverse=True)
        for fingerprint, first in zip(fingerprints.tolist(), firsts, strict=True):
            if fingerprint not in self._endings:
                its = zip(self.ending.tolist(), words[first].tolist(), strict=True)
                self._endings[fingerprint] = self.program.ending(dict(its))
        endings = [self._endings[fingerprint] for fingerprint in fingerprints.tolist()]
        return Results(found[:, _ENTRY], places, endings, sums, followed)


def _write(scene: Scene) -> None:
    for column in (GENERATOR, ROUNDS, POSTS):
        scene.state.allow((column, None), ANY_NUMBER)
    for seat in scene.seats:
        scene.state.allow((HP, seat), range(2))
    with scene.code.function("opening"):
        fights.play_open_step(scene)
    with scene.code.function("fight"):
        fights.play_on(scene, (*ENDING, ROUNDS, POSTS, HP))
