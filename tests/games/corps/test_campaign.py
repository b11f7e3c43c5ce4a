import pytest

from overseer.games.corps import GAME
from overseer.refusal import Refusal
from tests.games.corps.sheets import bob, mage
from tests.playing import downtime, problems, values

CAMPAIGN = GAME.campaign
MAGE = mage("Firebolt")


def fighter():
    return downtime("corps", MAGE).character.fighter


def equipped(text, take_up=(), pack=()):
    stored = downtime("corps", text)
    CAMPAIGN.equip(stored, take_up, pack)
    return stored.sheet.printed()


def test_wounds_and_spent_power_points_carry_into_the_next_fight():
    stored, after, again = downtime("corps", MAGE), fighter(), fighter()
    after.hp, after.power_points = 12, 4
    assert CAMPAIGN.settle(stored, after) == "Leaves the fight with 12/40 hit points and 4/22 power points."
    CAMPAIGN.enter(again, stored.condition)
    assert (again.hp, again.max_hp, again.power_points) == (12, 40, 4)


def test_nothing_above_the_sheet_carries_over():
    stored, after = downtime("corps", MAGE, hp=5), fighter()
    after.hp = after.power_points = 99
    CAMPAIGN.settle(stored, after)
    assert (stored.condition, CAMPAIGN.state(stored)) == ({}, "fit")


def test_a_character_who_is_down_cannot_fight():
    assert CAMPAIGN.state(downtime("corps", MAGE, hp=0)) == "down, with 0/40 hit points and 22/22 power points"
    with pytest.raises(Refusal, match="must rest or be healed"):
        CAMPAIGN.enter(fighter(), {"hp": 0})


@pytest.mark.parametrize(("amount", "condition"), [(5, {"hp": 15, "power_points": 4}), (99, {"power_points": 4})])
def test_healing_restores_only_hit_points(amount, condition):
    stored = downtime("corps", MAGE, hp=10, power_points=4)
    CAMPAIGN.heal(stored, amount)
    assert stored.condition == condition


@pytest.mark.parametrize(("hours", "condition"), [(2, {"hp": 10, "power_points": 5}), (8, {})])
def test_eight_hours_of_rest_restore_everything_and_fewer_their_share(hours, condition):
    stored = downtime("corps", MAGE, hp=0, power_points=0)
    CAMPAIGN.rest(stored, hours)
    assert stored.condition == condition


def test_equipping_replaces_the_weapon_and_armor():
    numbers = values("corps", equipped(bob(), ["war hammer", "Leather"]))
    assert (numbers["active_defense"], numbers["load"]) == (17, 23)


def test_packing_leaves_empty_hands_and_no_armor():
    assert values("corps", equipped(bob(), pack=["Longsword", "Plate"]))["active_defense"] == 14


def test_a_packed_shield_frees_both_hands_and_the_training_is_remembered():
    assert "takes both hands" in problems("corps", equipped(bob("Shield: trained"), ["Longbow"]))
    with_bow = equipped(bob("Shield: trained"), ["Longbow"], ["shield"])
    assert values("corps", with_bow)["ranged_defense"] == 18
    assert values("corps", equipped(with_bow, ["Longsword", "shield"]))["ranged_defense"] == 19


@pytest.mark.parametrize(("typed", "line"), [("shield", "Shield: untrained"), ("trained shield", "Shield: trained")])
def test_a_first_shield_is_untrained_unless_said_otherwise(typed, line):
    assert line in equipped(bob(), [typed]).splitlines()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda stored: CAMPAIGN.heal(stored, 5), "Bob has lost no hit points."),
        (lambda stored: CAMPAIGN.equip(stored, ["Spoon"], []), "“Spoon” is not a weapon, armor or shield."),
        (lambda stored: CAMPAIGN.equip(stored, [], ["Dagger"]), "Bob has no Dagger in use."),
    ],
)
def test_changes_that_are_refused(change, reason):
    with pytest.raises(Refusal, match=reason):
        change(downtime("corps", bob()))
