from fractions import Fraction

import pytest

from overseer.dice import Dice
from overseer.dice.odds import distribution
from tests.games.corps.sheets import begun, bob, ogre, sheet

WAYS_TO_REACH = {2: 144, 10: 108, 12: 89, 13: 78, 14: 66, 15: 55, 16: 45, 17: 36, 18: 28, 19: 21, 20: 15, 24: 1, 25: 0}


def chance_to_hit(defense, *lines):
    bout = begun(sheet("Ann", *lines), sheet("Lark", f"AD: {defense}"))
    return Fraction(bout.waiting.stakes["attack Lark"]["hit"]).limit_denominator(144)


@pytest.mark.parametrize(("number", "ways"), WAYS_TO_REACH.items())
@pytest.mark.stakes
def test_the_chance_that_the_standard_roll_reaches_a_defense(number, ways):
    standard_roll = Dice.read(begun(ogre(), bob()).post("Ogre: attack Bob").waiting.dice)
    assert sum(count for total, count in distribution([(1, standard_roll)]).items() if total >= number) == ways
    assert chance_to_hit(number) == Fraction(ways, 144)


@pytest.mark.stakes
def test_a_defense_five_lower_is_worth_five_to_hit():
    assert chance_to_hit(20, "Hit Bonus: 5") == chance_to_hit(15) == Fraction(55, 144)


@pytest.mark.stakes
def test_weapon_skill_adds_nothing_to_hit():
    assert chance_to_hit(19, "Weapon: Dagger", "Weapon Skill: 3") == Fraction(21, 144)


def test_18_misses_bob():
    bout = begun(ogre(), bob()).post("Ogre: attack Bob, rolled 14")
    assert (bout["Bob"].hp, bout.waiting.fighter) == (60, "Bob")


def test_19_hits_bob():
    assert begun(ogre(), bob()).post("Ogre: attack Bob, rolled 15, rolled 9")["Bob"].hp == 47


def test_the_highest_roll_is_no_critical_hit():
    assert begun(ogre(), bob()).post("Ogre: attack Bob, rolled 12 12, rolled 9")["Bob"].hp == 47
