import pytest

from tests.games.isadoln.duels import BIRCH, duel, strike


def blows(worn, totals, **rulings):
    """Birch's hit points, armor and blessed armor after each blow."""
    bout = duel(birch=f"{BIRCH}\nArmor: {worn}", **rulings)
    return [(birch.hp, birch.armor, birch.blessed_armor) for birch in (strike(bout, total) for total in totals)]


def test_broken_armor_stays_broken():  # The author's example.
    assert blows("17", [25, 10]) == [(92, 0, 0), (82, 0, 0)]


def test_blessed_armor_outlasts_the_first_blow():  # The author's example.
    assert blows("14+3b", [25, 10]) == [(92, 0, 3), (85, 0, 3)]


@pytest.mark.parametrize(("total", "hp"), [(17, 100), (18, 99)])
def test_only_what_passes_the_armor_wounds(total, hp):
    assert blows("17", [total]) == [(hp, 0, 0)]


def test_small_blows_wear_armor_down():
    assert blows("17", [10, 10]) == [(100, 7, 0), (97, 0, 0)]


@pytest.mark.parametrize(("total", "armor"), [(10, 7), (3, 14)])
def test_blessed_armor_takes_its_share_first(total, armor):
    assert blows("14+3b", [total]) == [(100, armor, 3)]


def test_as_a_threshold_armor_turns_small_blows_and_breaks_under_an_equal_one():
    assert blows("17", [10, 10, 17], armor="threshold") == [(100, 17, 0), (100, 17, 0), (100, 0, 0)]
