"""A hash table that numbers its keys in the order in which they come."""

from overseer.lab.loops.arrays import Ints, ints
from overseer.lab.loops.record import Record

UNKNOWN = -1
FIRST_BITS = 8
_GOLDEN = 0x9E3779B97F4A7C15 - 2**64


class Numbering(Record):
    """It uses only the first 2 ** `bits` slots, so that a small table stays in the processor's cache.

    A slot holds a key's number plus `floor`, so raising the floor empties them all.
    """

    keys: Ints
    slots: Ints
    count: int = 0
    bits: int = 0
    floor: int = 0

    @staticmethod
    def of_up_to(most: int, *, busy: bool = False) -> "Numbering":
        slots = ints(max(16 * most, 2**FIRST_BITS), busy=busy)
        return Numbering(keys=ints(most), slots=slots, bits=FIRST_BITS, floor=1)

    def clear(self) -> None:
        self.floor += self.count
        self.count = 0

    def find(self, key: int) -> int:
        return max(int(self.slots[self._slot(key)]) - self.floor, UNKNOWN)

    def number(self, key: int) -> int:
        number = self.find(key)
        return self.add(key) if number == UNKNOWN else number

    def add(self, key: int) -> int:
        self.slots[self._slot(key)], self.keys[self.count] = self.floor + self.count, key
        self.count += 1
        if 4 * self.count > 1 << self.bits:
            self._grow()
        return self.count - 1

    def _slot(self, key: int) -> int:
        mask = (1 << self.bits) - 1
        slot = (key ^ key >> 32) * _GOLDEN >> 64 - self.bits & mask
        while self.slots[slot] >= self.floor and self.keys[self.slots[slot] - self.floor] != key:
            slot = slot + 1 & mask
        return slot

    def _grow(self) -> None:
        self.floor += self.count
        self.bits += 2
        for number in range(self.count):
            self.slots[self._slot(self.keys[number])] = self.floor + number
