import pytest

from tests.games.kowsauni.heroes import duel
from tests.playing import problems, values

TABLE = "1d3 1d6 1d8 1d12 3d4 2d8 3d6 5d4 3d8 6d4 3d10 4d8 3d12 6d6 5d8 7d6 4d12 6d8 5d10 7d8"


def test_the_authors_table():
    assert [values("kowsauni", f"CD {points}, Life 1")["dice"] for points in range(21)] == [None, *TABLE.split()]


def test_the_ruling_for_the_second_row_19():
    assert duel("CD 19", rulings={"dice_19": "9d6"}).waiting.dice == "9d6"


def test_the_table_ends_at_20():
    assert "from 0 to 20" in problems("kowsauni", "CD 21, Life 1")


@pytest.mark.parametrize(("change", "dice"), [("+20", "7d8"), ("-20", None)])
def test_an_effect_stays_on_the_table(change, dice):
    bout = duel("CD 4").post(f"GM: effect Ash combat dice {change} for 1 round")
    assert getattr(bout.waiting, "dice", None) == dice


def test_no_points_means_no_roll_and_no_choice():
    assert duel().waiting.options == ["attack Birch", "pass"]


def test_the_roll_is_seen_before_its_use_is_chosen():
    assert duel("CD 4").post("Ash: rolled 7").waiting.options == ["offence", "defence"]


def test_the_roll_has_one_use():
    bout = duel("CD 4").post("Ash: rolled 7, offence")
    assert "has put this round's roll on offence" in bout.refusal("Ash: defence")
    assert (bout["Ash"].offence, bout["Ash"].guard) == (7, 0)
