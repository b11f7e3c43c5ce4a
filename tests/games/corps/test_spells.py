import pytest

from tests.games.corps.sheets import awaited, begun, dummies, hp, mage, sheet

ROW = ("Ann", "Bea", "Col", "Dov")


@pytest.mark.parametrize(
    ("spell", "cost", "bonus", "dice", "lost"),
    [
        ("Firebolt", 3, "3 Reasoning", "2d8", [0, 8, 0, 0]),
        ("Lightning", 5, "3 Reasoning", "2d8", [0, 8, 8, 0]),
        ("Hailstorm", 6, "3 Reasoning", "2d6", [8, 8, 8, 0]),
        ("Ember Touch", 3, "2 Presence", "2d10", [0, 7, 0, 0]),
        ("Jolt", 5, "2 Presence", "1d6", [0, 7, 0, 0]),
        ("Thunderclap", 7, "2 Presence", "2d6", [7, 7, 7, 7]),
    ],
)
def test_a_spell_is_paid_for_and_hurts_those_whom_its_shape_catches(spell, cost, bonus, dice, lost):
    bout = begun(mage(spell), dummies(*ROW)).post(f"Mage: cast {spell} at Bea")
    assert (bout["Mage"].power_points, awaited(bout)) == (22 - cost, f"2d12 + {bonus}")
    assert awaited(bout.post("Mage: rolled 12")) == f"{dice} + {bonus}"
    assert [40 - left for left in hp(bout.post("Mage: rolled 5"), *ROW)] == lost
    assert bout["Mage"].hp == 40


def test_the_row_closes_up_over_the_fallen_and_stops_at_its_end():
    bout = begun(mage("Hailstorm"), dummies(*ROW))
    bout.post("GM: damage Bea 40", "Mage: cast Hailstorm at Ann, rolled 12, rolled 5")
    assert hp(bout, *ROW) == [32, 0, 32, 40]


def test_one_roll_meets_each_targets_own_defense():
    bout = begun(mage("Lightning"), [sheet("Ann", "PD: 16", "HP: 40"), *dummies("Bea")])
    assert hp(bout.post("Mage: cast Lightning at Ann, rolled 12, rolled 5"), "Ann", "Bea") == [40, 32]


def test_a_spell_that_misses_is_still_paid_for():
    bout = begun(mage("Firebolt"), dummies("Tom")).post("Mage: cast Firebolt, rolled 8")
    assert (bout["Mage"].power_points, bout["Tom"].hp, bout.waiting.fighter) == (19, 40, "Tom")


def test_a_spell_that_drops_everyone_is_resolved_in_full_and_the_fight_is_a_draw():
    bout = begun(mage("Wildfire"), sheet("Tom", "HP: 20")).post("GM: set Mage hp 20", "Mage: cast Wildfire, rolled 10")
    assert (bout["Mage"].power_points, bout.waiting.dice) == (15, "3d8")
    assert (hp(bout.post("Mage: rolled 18"), "Mage", "Tom"), bout.outcome) == ([0, 0], ("draw", None))


def test_the_last_power_points_can_be_spent_and_no_more():
    bout = begun(mage("Firebolt", "Power Points: 3"), dummies("Tom")).post("Mage: cast Firebolt, rolled 2", "Tom: pass")
    assert "Firebolt costs 3 power points, and Mage has 0." in bout.refusal("Mage: cast Firebolt at Tom")


def test_a_caster_casts_only_known_spells_and_harms_only_foes():
    bout = begun([mage("Firebolt"), sheet("Ann")], dummies("Tom"))
    assert "not on the sheet" in bout.refusal("Mage: cast Lightning at Tom")
    assert "Ann is not a foe." in bout.refusal("Mage: cast Firebolt at Ann")


@pytest.mark.stakes
def test_the_chance_that_a_spell_takes_effect():
    stakes = begun(mage("Firebolt, Daze"), dummies("Tom")).waiting.stakes
    assert stakes["cast Firebolt at Tom"]["take effect"] == pytest.approx(116 / 144)
    assert stakes["cast Daze at Tom"]["take effect"] == pytest.approx(1 - 55 / 144)


def test_the_caster_tactic_casts_while_it_can_pay_and_then_attacks():
    bout = begun(mage("Firebolt", "Power Points: 3", "Tactic: caster"), dummies("Tom"))
    assert awaited(bout) == "2d12 + 3 Reasoning"
    assert (bout.post("Mage: rolled 2", "Tom: pass").waiting.fighter, awaited(bout)) == ("Mage", "2d12")
