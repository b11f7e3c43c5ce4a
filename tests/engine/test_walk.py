from collections import Counter
from itertools import product

import pytest

from overseer.dice import Dice
from overseer.engine import Fighter, Roll
from overseer.engine.walk import TooManyBranches, walk

ANYONE = Fighter(name="Ash", hp=1, max_hp=1)


def chances(play, limit=1000):
    branches, totals = walk(play, limit), Counter()
    for chance, result in branches:
        totals[result] += chance
    return len(branches), dict(totals)


def throw(table, sides, bonus=0):
    return table.roll(ANYONE, Roll("a test", Dice(1, sides), bonus=bonus))


def test_a_roll_that_passes_or_fails_has_two_branches():
    branches, found = chances(lambda table: (throw(table, 20, 3) + throw(table, 6)).reaches(20))
    passing = sum(a + 3 + b >= 20 for a, b in product(range(1, 21), range(1, 7)))
    assert branches == 2
    assert found[True] == pytest.approx(passing / 120)


def test_a_total_agrees_with_what_was_already_asked_of_it():
    def play(table):
        roll = throw(table, 6)
        return roll.total if roll.reaches(5) else 0

    assert chances(play) == (3, pytest.approx({0: 4 / 6, 5: 1 / 6, 6: 1 / 6}))


def test_one_throw_in_two_sums_is_still_one_throw():
    def play(table):
        first = throw(table, 4)
        return first.reaches(4), (first + throw(table, 2)).reaches(5)

    assert chances(play)[1] == pytest.approx({(True, True): 2 / 8, (False, True): 1 / 8, (False, False): 5 / 8})


def test_a_walk_stops_at_its_limit():
    with pytest.raises(TooManyBranches):
        walk(lambda table: throw(table, 20).total, 19)
