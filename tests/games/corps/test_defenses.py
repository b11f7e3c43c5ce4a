import pytest

from tests.games.corps.sheets import bob, lark, sheet
from tests.playing import checked, values


def line(text, **options):
    return checked("corps", text, **options).legal().character.sums["Defenses"]


def test_bob_the_knight():
    assert line(bob()) == "AD:19 RD:18 UD:13 PD:18"


@pytest.mark.parametrize(("quickness", "active"), [(9, 18), (15, 19), (16, 20), (22, 21)])
def test_plate_divides_the_quickness_bonus_by_three_rounding_down(quickness, active):
    assert values("corps", bob(quickness=quickness))["active_defense"] == active


@pytest.mark.parametrize(
    ("armor", "expected"),
    [
        ("None", "AD:18 RD:15 UD:18 PD:15"),
        ("Leather", "AD:20 RD:17 UD:18 PD:17"),
        ("Chain", "AD:19 RD:17 UD:15 PD:17"),
        ("Plate", "AD:20 RD:19 UD:14 PD:19"),
    ],
)
def test_armor_adds_nothing_to_unarmed_defense_and_still_slows(armor, expected):
    assert line(sheet("Ann", f"Armor: {armor}", quickness=22)) == expected


def test_the_authors_sample_line_can_be_built():
    gear = ["Armor: Leather", "Weapon: Dagger", "Weapon Skill: 3", "Unarmed Skill: 2"]
    assert line(sheet("Lark", *gear, strength=18, quickness=16)) == "AD:20 RD:15 UD:19 PD:15"


def test_the_ruling_for_half_of_the_strength_score():
    assert values("corps", bob(), half_strength="score")["unarmed_defense"] == 20


def test_the_ruling_for_no_passive_quickness():
    assert line(sheet("Ann", quickness=22), passive_quickness="none") == "AD:18 RD:12 UD:18 PD:12"


def test_empty_hands_use_unarmed_skill_and_a_stated_weapon_skill_gets_a_warning():
    read = checked("corps", sheet("Ann", "Weapon Skill: 5", "Unarmed Skill: 2"))
    assert read.character.values["active_defense"] == 14
    assert read.sheet.warnings == ["Weapon Skill counts only with a weapon in hand. Empty hands use Unarmed Skill."]


def test_a_stated_defense_stands_with_a_warning():
    assert line(lark()) == "AD:20 RD:15 UD:19 PD:15"
    assert "Active Defense stands at 20 as stated, though the rules give 12." in checked("corps", lark()).sheet.warnings


def test_a_stated_defense_that_agrees_gets_no_warning():
    assert checked("corps", bob("AD:19 RD:18 UD:13 PD:18")).sheet.warnings == []
