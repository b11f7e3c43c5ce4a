import pytest

from tests.games.corps.sheets import awaited, begun, dummies, ogre, sheet
from tests.playing import problems


@pytest.mark.parametrize(
    ("weapon", "to_hit", "defense", "dice", "added"),
    [
        ("Unarmed", "4 Strength", "Active", "1d6", 4),
        ("Warhammer", "4 Strength", "Active", "2d10", 4),
        ("Greataxe", "4 Strength", "Active", "2d12", 4),
        ("Longsword", "2 Agility", "Active", "2d8", 4),
        ("Staff", "2 Agility", "Active", "1d8", 4),
        ("Longbow", "2 Agility", "Ranged", "2d8", 4),
        ("Dagger", "2 Agility", "Active", "2d6", 1 + 2),
        ("Shortbow", "2 Agility", "Ranged", "2d6", 1 + 2),
    ],
)
def test_heavy_balanced_and_agile_weapons_hit_and_hurt_by_their_attributes(weapon, to_hit, defense, dice, added):
    bout = begun(sheet("Ann", f"Weapon: {weapon}", strength=18, agility=14), dummies("Tom"))
    assert awaited(bout.post("Ann: attack")) == f"2d12 + {to_hit}"
    assert f"against {defense} Defense 12" in bout.post("Ann: rolled 12").reply
    assert bout.waiting.dice == dice
    assert bout.post("Ann: rolled 5")["Tom"].hp == 40 - 5 - added


def test_damage_stops_at_0():
    bout = begun(sheet("Ann", strength=9), dummies("Tom"), bonus="linear").post("Ann: attack, rolled 24, rolled 1")
    assert (bout["Tom"].hp, bout.waiting.fighter) == (40, "Tom")


def test_hit_points_stop_at_0_and_the_fighter_is_out():
    bout = begun(ogre(), sheet("Tom", "HP: 5")).post("Ogre: attack, rolled 12, rolled 20")
    assert (bout["Tom"].hp, bout["Tom"].status, bout.outcome) == (0, "down", ("win", 1))


def test_only_one_weapon_is_in_hand():
    assert "Name only the one in use" in problems("corps", sheet("Ann", "Weapon: Dagger, Longbow"))
