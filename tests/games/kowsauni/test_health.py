import pytest

from tests.games.kowsauni.heroes import duel, hero
from tests.playing import Bout, problems, values


@pytest.mark.parametrize(("life", "hp"), [(1, 10), (5, 50), (30, 300)])
def test_each_point_of_life_is_ten_health(life, hp):
    assert values("kowsauni", f"Life {life}")["hp"] == hp


@pytest.mark.parametrize("sheet", ["Life 0", "PP 5"])
def test_life_must_be_at_least_one(sheet):
    assert "Life" in problems("kowsauni", sheet)


def test_an_npc_may_give_health_in_place_of_life():
    assert values("kowsauni", "HP 137\nNPC: yes")["hp"] == 137


def test_health_stops_at_zero_and_the_fighter_is_down():
    bout = duel("PP 25", "Life 1").post("Ash: attack")
    assert (bout["Birch"].hp, bout["Birch"].status, bout.outcome) == (0, "down", ("win", 1))


def test_lower_life_clamps_health():
    bout = duel().post("GM: set Birch life 3")
    assert (bout["Birch"].hp, bout["Birch"].max_hp) == (30, 30)


def test_an_effect_cannot_take_life_below_one():
    bout = duel().post("GM: effect Birch life -50 for 1 round")
    assert (bout["Birch"].hp, bout["Birch"].max_hp) == (10, 10)
    bout.post("Ash: pass", "Birch: pass")
    assert (bout["Birch"].hp, bout["Birch"].max_hp) == (10, 100)


def test_nobody_left_standing_is_a_draw():
    assert duel().post("GM: damage Ash 100, damage Birch 100").outcome == ("draw", None)


def test_the_fallen_lose_their_turns_and_cannot_be_attacked():
    bout = Bout("kowsauni", hero("Ash", "PP 10, Speed 9"), [hero("Bo", "Life 1, Speed 5"), hero("Cy")])
    assert bout.post("Ash: attack Bo").waiting.fighter == "Cy"
    assert "Bo is out of the fight" in bout.post("Cy: pass").refusal("Ash: attack Bo")
