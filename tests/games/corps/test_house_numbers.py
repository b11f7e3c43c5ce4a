import pytest

from tests.games.corps.sheets import bob, sheet
from tests.playing import checked, problems, values


def test_hit_points_and_power_points():
    numbers = values("corps", sheet("Ann", constitution=16, self_discipline=17, reasoning=16, presence=14))
    assert (numbers["hp"], numbers["power_points"]) == (18 + 6 + 1, 20 + 6 + 2)


def test_intuition_adds_to_initiative_and_every_save():
    numbers = values("corps", sheet("Ann", constitution=14, quickness=16, self_discipline=18, intuition=12))
    assert [numbers[key] for key in ("initiative", "fortitude", "reflex", "will")] == [4, 3, 4, 5]


@pytest.mark.parametrize(("quickness", "speed"), [(17, 6), (18, 7)])
def test_high_quickness_adds_to_speed(quickness, speed):
    assert values("corps", sheet("Ann", quickness=quickness))["speed"] == speed


@pytest.mark.parametrize(
    "key", ["hp", "power_points", "initiative", "fortitude", "reflex", "will", "speed", "carrying"]
)
def test_a_sheet_may_state_a_house_number_without_a_warning(key):
    read = checked("corps", sheet("Ann", f"{key.replace('_', ' ')}: 33"))
    assert (read.character.values[key], read.sheet.warnings) == (33, [])


def test_a_fighter_starts_with_at_least_one_hit_point():
    assert problems("corps", sheet("Ann", "HP: 0")) == "HP is 0, and must be 1 or more."
    assert values("corps", sheet("Gnat", "NPC: yes", constitution=1), bonus="linear")["hp"] == 1


def test_load_is_the_gear_in_use_and_whatever_else_is_stated():
    numbers = values("corps", bob("Shield: trained", "Other Load: 30 lb"))
    assert (numbers["load"], numbers["carrying"]) == (55 + 4 + 8 + 30, 160)


def test_an_overloaded_fighter_gets_a_warning():
    assert checked("corps", bob("Other Load: 101")).sheet.warnings == []
    assert checked("corps", bob("Other Load: 102")).legal().sheet.warnings == [
        "Bob is overloaded, with 161 lb, and can carry 160."
    ]
