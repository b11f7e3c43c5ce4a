"""Entries that house rules write for our games: what they do, and what is said of slips in them."""

import pytest

from overseer import api
from overseer.service.rulebooks import RulebookText, Rules, SheetText

CASTER = "Name: Ash\nSTR 10, CON 10, AGI 10, QUI 18, REA 10, PRE 10, SD 10, INT 10\n"


@pytest.mark.parametrize(
    ("game", "house", "said", "is_a_warning"),
    [
        ("kowsauni", "power Patch, Heal: 2d6", "Patch heals, so say whom", False),
        ("kowsauni", "power Leech, Heal: 2, Damage: 4", "both Damage and Heal", False),
        ("kowsauni", 'ability Big, Changes: "+2 Speed"', "how long the Changes last", False),
        ("kowsauni", 'item Axe, Bonus: "+2 Strength"', "Bonus cannot name “Strength”", False),
        ("kowsauni", "ability Wild, Extra Attacks: 1, Rounds: 3", "Rounds is only how long", True),
        ("kowsauni", "ability Wild, Flies: yes, Heal: 3", "gives Flies all the time", True),
        ("kowsauni", "ability Wild, Flies: yes, Uses: 3", "nothing to activate", True),
        ("kowsauni", "ability Wild, Heal: 3, cooldown 2", "only once in a fight", True),
        ("kowsauni", "power Zap, Damage: 3, costs 2 MP", "go by Cost", True),
        ("kowsauni", "power Mending\n  when my turn starts\n    heal me by 1", "works all the time", True),
        ("corps", "spell Patch, Healing: 2d6", "Patch heals, so say whom", False),
        ("corps", "spell Leech, Healing: 2, Damage: 4", "both Damage and Healing", False),
        ("corps", 'spell Spray, Damage: 4, Shape: "fan"', "know no Shape “fan”", True),
        ("corps", "Base Defense = 10", "replace rule Base Defense", False),
        ("corps", "replace base defense 10", "replace rule Base Defense", False),
        ("corps", "power Haste", "knack and spell", False),
        ("corps", "creature Wolf", "character Ilse", False),
    ],
)
def test_a_slip_is_pointed_out_on_its_line(game, house, said, is_a_warning):
    (fault,) = Rules(game, house_rules=[("ours.rules", house)]).report().faults
    assert (fault.place, fault.warning) == ("Line 1 of ours.rules", is_a_warning)
    assert said in fault.message


@pytest.mark.parametrize("game", ["kowsauni", "isadoln", "corps"])
def test_a_copy_of_a_games_rulebook_has_no_warning(game):
    assert Rules(RulebookText(Rules(game).source.text)).examined() == []


def test_a_knack_that_states_no_penalty_is_no_defense_against_missiles():
    rules = Rules("corps", house_rules=[("", "knack Alert\n  adds 2 to Initiative\nknack Parry, Penalty: 1")])
    values = [rules.check(SheetText(f"{CASTER}Knacks: {knack}")).character.values for knack in ("Alert", "Parry")]
    assert [each["ranged_defense"] for each in values] == [14, 15]


@pytest.mark.stakes
def test_a_spell_that_needs_no_roll_is_sure_to_take_effect():
    house = 'spell Ward, on myself, Magic: "wild"\n  change my Active Defense by 4 for 2 rounds'
    fight = api.new_fight("corps", [f"{CASTER}Spells: Ward"], ["odo"], dice="reported", house_rules=[house])
    assert not fight.warnings
    assert "cast Ward — 100% to take effect" in fight.post("Ash: rolled 24\nOdo: rolled 2")
