"""Which cells matter at each point in the round.

A *place* is such a point, as Ann's turn with Bo still to act. A cell is *live* at a place if the step there reads it
before overwriting it, or does not overwrite it and it is live at the next. States that differ only in dead cells
are one.

A state is known by its fingerprint: each live cell times its random salt, all added up.
"""

from random import Random

import numpy as np

from overseer.lab.exact.branch import OVERWRITTEN, READ
from overseer.lab.exact.limits import MAX_PLACES
from overseer.lab.loops import Ints, Record, ints
from overseer.lab.loops.numbering import Numbering

OPENING, OVER = range(2)
"""The first two places. The opening finishes the open turn, if there is one."""


class Places(Record):
    """Each table has a row of `size` for each place, with a cell's salt if it is in the set and otherwise 0.

    placing, ending: one such row each, of the cells that tell places apart, and those that tell endings apart.
    live: the cells that this run takes to be live. `needed` has those too that it has learned of since.
    keyed: the cells on which the step's results depend.
    """

    size: int
    salts: Ints
    placing: Ints
    ending: Ints
    numbers: Numbering
    live: Ints
    needed: Ints
    keyed: Ints
    learned: int = 0

    @staticmethod
    def told_apart_by(placing: Ints, ending: Ints) -> "Places":
        """Both have 1 for each cell that is among them. Those of the `ending` are live everywhere."""
        size = len(placing)
        salts = np.frombuffer(Random(0).randbytes(8 * (size + 1)), np.int64) | 1
        live, needed, keyed = ints(3 * MAX_PLACES * size).reshape(3, -1)
        numbers = Numbering.of_up_to(MAX_PLACES)
        return Places(
            size=size,
            salts=salts,
            placing=salts[:size] * placing,
            ending=salts[:size] * ending,
            numbers=numbers,
            live=live,
            needed=needed,
            keyed=keyed,
        )

    def begin(self) -> None:
        self.learned = 0
        for place in range(OVER + 1 + self.numbers.count):
            self._begin_at(place)

    def of(self, state: Ints) -> int:
        known = OVER + 1 + self.numbers.count
        place = OVER + 1 + self.numbers.number(self._fingerprint(self.placing, 0, state))
        if place == known:
            self._begin_at(place)
        return place

    def key(self, place: int, state: Ints) -> int:
        return self._fingerprint(self.keyed, place, state)

    def shift(self, place: int, before: Ints, then: int, after: Ints) -> int:
        """To an ending it is from 0, since every cell dies there and the results would depend on them all."""
        origin = 0 if then == OVER else self._fingerprint(self.live, place, before)
        return self._fingerprint(self.live, then, after) - origin

    def learn(self, place: int, then: int, marks: Ints) -> None:
        """From the cells that one branch read and wrote. A shift depends on what it overwrites or leaves to die."""
        for cell in range(self.size):
            here, there, mark = place * self.size + cell, then * self.size + cell, marks[cell]
            if not self.needed[here] and (mark & READ or (self.needed[there] and not mark & OVERWRITTEN)):
                self.needed[here], self.learned = self.salts[cell], 1
            shifts = bool(self.live[there]) if then == OVER else self.live[here] and (mark or not self.live[there])
            if mark & READ or shifts:
                self.keyed[here] = self.salts[cell]

    def _begin_at(self, place: int) -> None:
        for cell in range(self.size):
            at = place * self.size + cell
            self.needed[at] |= self.ending[cell]
            self.live[at], self.keyed[at] = self.needed[at], 0

    def _fingerprint(self, table: Ints, place: int, state: Ints) -> int:
        fingerprint = place * self.salts[self.size]
        for cell in range(self.size):
            fingerprint += table[place * self.size + cell] * state[cell]
        return int(fingerprint)
