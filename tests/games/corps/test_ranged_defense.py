import pytest

from tests.games.corps.sheets import archer, bob, sheet
from tests.playing import problems, values


@pytest.mark.parametrize(
    ("line", "ranged"),
    [
        ("", 15),
        ("Shield: trained", 20),
        ("Shield: untrained", 15),
        ("Shield: trained but packed", 15),
        ("Knacks: Foresight", 19),
        ("Knacks: Deflect", 18),
        ("Knacks: Deflect, Foresight", 19),
        ("Knacks: Deflect\nShield: trained", 20),
    ],
)
def test_a_trained_shield_or_a_knack_lifts_ranged_defense(line, ranged):
    assert values("corps", sheet("Lark", "AD:20 PD:15", line))["ranged_defense"] == ranged


@pytest.mark.parametrize(("line", "ranged"), [("Shield: trained", 19), ("Knacks: Deflect", 18)])
def test_a_knack_never_lowers_it(line, ranged):
    assert values("corps", bob(line))["ranged_defense"] == ranged


def test_a_shield_adds_armor_only_if_its_entry_says_so():
    tower = "[shields.'Tower Shield']\narmor = 2"
    assert values("corps", bob("Shield: trained"), tower)["active_defense"] == 19
    assert values("corps", bob("Shield: untrained Tower Shield"), tower)["active_defense"] == 21


def test_a_weapon_in_both_hands_rules_out_a_shield_but_not_for_an_npc():
    assert problems("corps", archer("Shield: trained")) == "The Shortbow takes both hands, which rules out a shield."
    assert not problems("corps", archer("Shield: trained but packed"))
    assert not problems("corps", archer("Shield: trained", "NPC: yes"))


def test_a_shield_is_trained_or_untrained():
    assert problems("corps", bob("Shield: oak")) == "Shield must be “trained” or “untrained”, not “oak”."
