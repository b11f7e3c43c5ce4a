import pytest

from tests.playing import checked, problems, values

ATTRIBUTES = ["STR", "DEX", "CON", "INT", "CHA", "FOR", "PER", "LCK"]


def with_points(points):
    return ", ".join(f"{name} {max(0, min(points - 20 * at, 20))}" for at, name in enumerate(ATTRIBUTES))


@pytest.mark.parametrize(("points", "level"), [(10, 1), (19, 1), (20, 2), (29, 2), (30, 3), (39, 3), (160, 16)])
def test_every_ten_points_make_a_level(points, level):
    assert values("isadoln", with_points(points))["level"] == level


def test_level_1_needs_ten_points():
    assert "add up to 9" in problems("isadoln", with_points(9))


@pytest.mark.parametrize("value", [-1, 21])
def test_attributes_run_from_0_to_20(value):
    assert "from 0 to 20" in problems("isadoln", f"STR: {value}\nDEX: 15")


@pytest.mark.parametrize(
    ("level", "die", "armor", "weapon"),
    [(1, 30, 100, 10), (2, 40, 200, 20), (3, 50, 300, 30), (4, 60, 400, 40), (5, 70, 400, 50), (6, 70, 400, 50)],
)
def test_what_each_level_allows(level, die, armor, weapon):
    attributes = with_points(10 * level)
    assert values("isadoln", f"{attributes}\nArmor: {armor}\nWeapon: {weapon}")["dodge_die"] == die
    assert f"limit of {armor} " in problems("isadoln", f"{attributes}\nArmor: {armor + 1}")
    assert f"limit of {weapon} " in problems("isadoln", f"{attributes}\nWeapon: {weapon + 1}")


def test_a_stated_level_stands_only_for_an_npc():
    assert values("isadoln", "STR 10\nLevel: 4")["level"] == 1
    assert values("isadoln", "STR 35\nLevel: 4\nWeapon: Claws 90\nNPC: yes")["level"] == 4


@pytest.mark.parametrize(
    ("sheet", "left"),
    [
        ("STR 7", "3 attribute points left to reach level 1"),
        ("STR 20\nWeapon: 5+9b\nArmor: 30", "15 weapon and 170 armor points left at level 2"),
    ],
)
def test_a_builder_is_told_what_is_left(sheet, left):
    assert checked("isadoln", sheet).character.unspent == left
