"""Playing a block of pairings with compiled rules."""

from typing import NamedTuple

import numpy as np

from overseer.lab.interpreter import first_state
from overseer.lab.loops import Ints, Record, Routine, ints
from overseer.lab.loops.machine import machine_code
from overseer.lab.loops.numbering import Numbering
from overseer.lab.native.compiling import Program
from overseer.lab.native.running.cells import ENDING
from overseer.lab.native.running.dice import GENERATOR
from overseer.lab.ranking.roster import UNPLAYED, Block, winner_of

_SALT = 0x2545F4914F6CDD1D


class Seated(NamedTuple):
    """What some builds make of the start: a row of `words` for each seat and build, to go in that seat's `places`."""

    places: Ints
    words: Ints


class Played(NamedTuple):
    """`given_up_for` is the gravest reason why any fight is unplayed."""

    winners: Ints
    given_up_for: int


class _Pairings(Record):
    """Each fight has the state of its `dice`, its row's side, and in the end the number of its `ending`, or `UNPLAYED`.
    For each such number, `last_words` has the words from the `ending_places`."""

    fight: Routine
    state: Ints
    start: Ints
    size: int
    places: Ints
    width: int
    rows: Ints
    row_count: int
    columns: Ints
    column_count: int
    repeats: int
    generator: int
    dice: Ints
    sides: Ints
    ending: Ints
    endings: Numbering
    ending_places: Ints
    ending_width: int
    last_words: Ints
    given_up_for: int = 0

    def play(self) -> int:
        at = 0
        for row in range(self.row_count):
            for column in range(self.column_count):
                for _ in range(self.repeats):
                    self._set_out(row, column, self.sides[at] - 1)
                    self.state[self.generator] = self.dice[at]
                    why = self.fight(self.state, self)
                    self.given_up_for = max(self.given_up_for, why)
                    self.ending[at] = UNPLAYED if why else self._ending()
                    at += 1
        return self.endings.count

    def _set_out(self, row: int, column: int, seat: int) -> None:
        state, width, other = self.state, self.width, 1 - seat
        for cell in range(self.size):
            state[cell] = self.start[cell]
        for word in range(width):
            state[self.places[seat * width + word]] = self.rows[(seat * self.row_count + row) * width + word]
            state[self.places[other * width + word]] = self.columns[(other * self.column_count + column) * width + word]

    def _ending(self) -> int:
        fingerprint = 0
        for word in range(self.ending_width):
            fingerprint = (fingerprint + self.state[self.ending_places[word]]) * _SALT
        ending = self.endings.number(fingerprint)
        for word in range(self.ending_width):
            self.last_words[ending * self.ending_width + word] = self.state[self.ending_places[word]]
        return ending


def play(program: Program, rows: Seated, columns: Seated, block: Block) -> Played:
    ending_places = [place for place, (column, _) in enumerate(program.cells) if column in ENDING]
    start = np.array(program.start)
    pairings = _Pairings(
        fight=program.function("fight"),
        state=ints(len(start) + 1),
        start=start,
        size=len(start),
        places=rows.places,
        width=rows.places.shape[1],
        rows=rows.words,
        row_count=len(block.rows),
        columns=columns.words,
        column_count=len(block.columns),
        repeats=block.repeats,
        generator=program.cells.index((GENERATOR, None)),
        dice=first_state(block.seed, block.numbers().astype(np.uint64)).view(np.int64),
        sides=block.sides(),
        ending=ints(block.fights),
        endings=Numbering.of_up_to(block.fights),
        ending_places=np.array(ending_places),
        ending_width=len(ending_places),
        last_words=ints(block.fights * len(ending_places)),
    )
    count = machine_code(_Pairings.play)(pairings)
    last_words = pairings.last_words.reshape(block.fights, -1)[:count].tolist()
    endings = [program.ending(dict(zip(ending_places, words, strict=True))) for words in last_words]
    winners = np.array([*(winner_of(ending.outcome) for ending in endings), UNPLAYED])  # The last is at index -1.
    return Played(winners[pairings.ending].reshape(block.shape), pairings.given_up_for)
