import pytest

from tests.games.kowsauni.heroes import duel, hero, lost
from tests.playing import Bout, problems, values


@pytest.mark.parametrize(("speed", "turns"), [(0, 1), (9, 1), (10, 2), (19, 2), (20, 3), (30, 4)])
def test_each_ten_points_of_speed_is_another_turn(speed, turns):
    assert values("kowsauni", hero("Ash", f"Speed {speed}"))["turns"] == turns


def three(**rulings):
    return Bout("kowsauni", hero("Ash", "Speed 25"), [hero("Bo", "Speed 12"), hero("Cy", "Speed 5")], **rulings)


def test_extra_turns_fall_at_the_tens_and_at_zero():
    assert "Order of turns: Ash, Bo, Ash, Cy, Bo, Ash." in three().post("Ash: rolled 3", "Bo: rolled 8").reply


def test_the_ruling_that_they_fall_ten_apart():
    bout = three(extra_turn_speed="minus-ten").post("Ash: rolled 3", "Cy: rolled 8")
    assert "Order of turns: Ash, Ash, Bo, Cy, Ash, Bo." in bout.reply


@pytest.mark.parametrize(("ruling", "damage"), [("every-attack", 22), ("once", 13)])
def test_the_ruling_on_how_many_attacks_the_roll_joins(ruling, damage):
    bout = duel("PP 6, CD 4, Speed 10", "DEF 4, Speed 3", rulings={"extra_turn_dice": ruling})
    assert lost(bout.post("Ash: rolled 9, offence, attack", "Birch: pass", "Ash: attack")) == damage


def test_a_change_of_speed_waits_for_the_next_round():
    bout = duel().post("GM: set Birch speed 9")
    assert bout.waiting.fighter == "Ash"
    assert "Order of turns: Birch, Ash." in bout.post("Ash: pass", "Birch: pass").reply


def test_speed_has_a_limit_even_for_an_npc():
    assert "from 0 to 200" in problems("kowsauni", hero("Blur", "Speed 9999"))
