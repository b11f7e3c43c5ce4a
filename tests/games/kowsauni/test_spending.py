import pytest

from overseer.engine import Refusal
from overseer.games.kowsauni import GAME
from tests.playing import checked, downtime

VETERAN = "Name: Ash\nPP 10, DEF 5, Life 6\nAbilities: Flight, Special Attack 2 (ranged, Fire)\nHP: 60\nEarned CP: "


def spend(earned, *changes, sheet=VETERAN):
    """The sentence for the history, and the sheet as it then reads."""
    time = downtime("kowsauni", f"{sheet}{earned}")
    return GAME.campaign.spend(time, changes), checked("kowsauni", time.sheet.printed())


def test_awards_raise_the_sheets_own_numbers():
    sheet = downtime("kowsauni", "Life 1").sheet
    sheet.numbers |= dict.fromkeys(GAME.campaign.awards.values(), 5)
    assert checked("kowsauni", sheet.printed()).character.unspent == "34 points and 1,005 chips left"


def test_two_new_points_move_two_old_ones():
    told, read = spend(2, ("life", 4), ("def", -2))
    assert told == "Spent 2 CP and moved 2: -2 in Defense and +4 in Life."
    assert (read.legal().character.values["hp"], read.sheet.warnings) == (100, [])


@pytest.mark.parametrize(
    ("earned", "changes", "reason"),
    [
        (2, [("speed", 5), ("def", -3)], "moves 3 points and spends 2 new points"),
        (2, [("def", -1)], "moves 1 point and spends 0"),
        (2, [("speed", 3)], "costs 3 CP, and Ash has 2"),
        (2, [("speed", 1), ("speed", -1)], "spends no character points"),
        (9, [("Fury", 4)], "whole"),
        (9, [("Flight", 1)], "already has"),
        (9, [("Fury", -1)], "does not have"),
        (9, [("Special Attack", -3)], "has only"),
        (9, [("Mend", 1)], "a stat or an ability"),
    ],
)
def test_spending_that_breaks_a_rule_is_refused(earned, changes, reason):
    with pytest.raises(Refusal, match=reason):
        spend(earned, *changes)


def test_banked_starting_points_are_not_new():
    with pytest.raises(Refusal, match="spends 0 new points"):
        spend(0, ("speed", 2), ("life", -1), sheet="Life 27\nEarned CP: ")


def test_points_move_between_abilities():
    _, read = spend(7, ("fury", 1), ("flight", -1))
    assert read.legal().sheet.lists["abilities"] == ["Special Attack 2 (ranged, Fire)", "Fury"]


def test_a_special_attack_grows_by_ranks_and_keeps_its_design():
    _, read = spend(3, ("special attack", 1))
    assert read.legal().sheet.lists["abilities"] == ["Flight", "Special Attack 3 (ranged, Fire)"]


def test_a_new_special_attack_is_designed_as_it_is_bought():
    _, read = spend(0, ("Special Attack (ranged, Ice)", 2), sheet="Life 1\nEarned CP: ")
    assert read.legal().sheet.lists["abilities"] == ["Special Attack 2 (ranged, Ice)"]


@pytest.mark.parametrize(("stat", "problem"), [("life", "Life is 0"), ("equip", "Equip is 0")])
def test_a_move_can_leave_a_sheet_that_is_not_legal(stat, problem):
    _, read = spend(1, ("speed", 2), (stat, -1), sheet="PP 28, Life 1, Equip 1\nItems: Knife\nEarned CP: ")
    assert problem in read.refusal
