"""A record's methods do as machine code what they do as Python."""

import numpy as np
import pytest

from overseer.lab.loops import Floats, Ints, Record, floats, ints
from overseer.lab.loops.machine import machine_code
from overseer.lab.loops.numbering import Numbering

LIMIT = 5


class Sampler(Record):
    given: Ints
    count: int
    made: Ints
    shares: Floats
    odd: int = 0

    def run(self) -> int:
        at = 0
        while True:
            number = self.given[at]
            low, high = min(number, LIMIT), max(number, -LIMIT)
            self.made[at] = self._sum_from(low) if low > 0 and not number & 1 else -high ^ number >> 1
            self.shares[at] += 0.25 * number - (number <= 0 or number == LIMIT)
            at += 1
            if at >= self.count:
                break
            if not number & 1:
                continue
            self.odd += 1
        return at

    def _sum_from(self, first: int) -> int:
        total = 0
        for number in range(first, 2 * LIMIT):
            total += number << 1
        return total

    def divide(self) -> int:
        return self.count // 2


class Repeats(Record):
    keys: Ints
    count: int
    numbering: Numbering

    def number_all(self) -> int:
        for at in range(self.count):
            self.keys[at] = self.numbering.number(self.keys[at])
        return self.numbering.count


def test_machine_code_does_what_python_does():
    ours, theirs = (Sampler(given=np.arange(-8, 9), count=17, made=ints(17), shares=floats(17)) for _ in range(2))
    assert machine_code(Sampler.run)(ours) == theirs.run() == 17
    assert (ours.made.tolist(), ours.shares.tolist(), ours.odd) == (theirs.made.tolist(), theirs.shares.tolist(), 8)


def test_python_that_cannot_be_lowered_is_named():
    with pytest.raises(NotImplementedError, match="FloorDiv"):
        machine_code(Sampler.divide)


def test_keys_are_numbered_as_they_first_come_while_the_table_grows():
    keys = np.random.default_rng(1).integers(-1_000, 1_000, 5_000) << 40
    numbers = {}
    expected = [numbers.setdefault(key, len(numbers)) for key in keys.tolist()]
    repeats = Repeats(keys=keys, count=len(keys), numbering=Numbering.of_up_to(2_000))
    assert machine_code(Repeats.number_all)(repeats) == len(numbers)
    assert keys.tolist() == expected
