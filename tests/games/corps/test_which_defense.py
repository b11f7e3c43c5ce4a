import pytest

from tests.games.corps.sheets import archer, begun, lark, mage, sheet

ATTACKS = {
    "melee": (sheet("Ann"), "Ann: attack"),
    "ranged": (archer(), "Wren: attack"),
    "melee spell": (mage("Ember Touch"), "Mage: cast Ember Touch"),
    "ranged spell": (mage("Firebolt"), "Mage: cast Firebolt"),
    "area": (mage("Hailstorm"), "Mage: cast Hailstorm"),
    "line": (mage("Lightning"), "Mage: cast Lightning"),
    "blast": (mage("Thunderclap"), "Mage: cast Thunderclap"),
}


def reply(attack, target, *situations):
    attacker, order = ATTACKS[attack]
    return begun(attacker, target).post(*(f"GM: set Lark {each}" for each in situations), f"{order}, rolled 2").reply


@pytest.mark.parametrize(
    ("attack", "met"),
    [
        ("melee", "Active Defense 20"),
        ("melee spell", "Active Defense 20"),
        ("ranged", "Ranged Defense 15"),
        ("ranged spell", "Ranged Defense 15"),
        ("area", "Passive Defense 15"),
        ("line", "Passive Defense 15"),
        ("blast", "best active defense 20"),
    ],
)
def test_in_the_open(attack, met):
    assert f"against {met}." in reply(attack, lark())


@pytest.mark.parametrize("attack", ["ranged", "area", "line"])
def test_cover_gives_the_best_active_defense(attack):
    assert "against best active defense 20." in reply(attack, lark(), "cover yes")


def test_the_best_active_defense_may_be_the_unarmed_one_but_cover_is_no_help_in_melee():
    wrestler = sheet("Lark", "AD:14 UD:21")
    assert "against best active defense 21." in reply("blast", wrestler)
    assert "against Active Defense 14." in reply("melee", wrestler, "cover yes")


def test_cover_never_lowers_a_defense():
    assert "against Passive Defense 18." in reply("area", sheet("Lark", "AD:14 RD:14 PD:18"), "cover yes")


@pytest.mark.parametrize("attack", ["area", "line"])
def test_a_trained_shield_helps_against_an_area_or_a_line_but_a_knack_does_not(attack):
    assert "against Active Defense 20." in reply(attack, lark("Shield: trained"))
    assert "against Passive Defense 15." in reply(attack, lark("Knacks: Foresight"))


@pytest.mark.parametrize("situation", ["stunned 1", "careless yes"])
@pytest.mark.parametrize("attack", ["melee", "ranged", "blast"])
def test_the_stunned_and_the_careless_have_only_passive_defense_even_in_cover(attack, situation):
    assert "against Passive Defense 15." in reply(attack, lark(), "cover yes", situation)
