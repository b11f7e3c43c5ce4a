import pytest

from tests.games.kowsauni.heroes import duel, lost
from tests.playing import problems, values


def test_special_damage_passes_defense_and_guard():
    bout = duel("", "DEF 20, CD 4, Speed 9", abilities="Special Attack 3")
    bout.post("GM: set Birch speed 0", "Birch: rolled 7, defence, pass", "Ash: special attack Birch")
    assert (lost(bout), bout["Birch"].guard) == (6, 7)


def test_the_roll_does_not_join_it():
    assert lost(duel("CD 4", abilities="Special Attack").post("Ash: rolled 9, offence, special attack")) == 2


def test_it_must_have_been_bought():
    assert "no character points into a special attack" in duel().refusal("Ash: special attack Birch")


@pytest.mark.parametrize(("typed", "cp"), [("", 3), ("2", 6), ("2 (Ice)", 6), ("2 (ranged, Fire)", 7), ("(RANGED)", 4)])
def test_it_is_bought_by_the_rank(typed, cp):
    assert values("kowsauni", f"Life 1\nAbilities: Special Attack {typed}")["points_spent"] == 1 + cp


@pytest.mark.parametrize("design", ["melee, ranged", "Fyre", "Fire, Ice"])
def test_a_design_is_a_reach_and_one_keyword(design):
    assert "is not a design" in problems("kowsauni", f"Life 1\nAbilities: Special Attack 2 ({design})")


def test_a_rank_of_zero_is_no_attack():
    assert "rank of 1 or more" in problems("kowsauni", "Life 1\nAbilities: Special Attack 0")


def test_a_character_has_only_one():
    gaze = '[abilities.Gaze]\ncp = 2\ndamage = "1d4 + rank"'
    assert "one special attack" in problems("kowsauni", "Life 1\nAbilities: Gaze, Special Attack", gaze)
    assert lost(duel(abilities="Gaze 2", catalogue=gaze).post("Ash: special attack, rolled 3")) == 5
