"""An entry of a catalogue that is accepted must not quietly mean something else."""

import json

import pytest

from overseer import api
from overseer.refusal import Refusal
from overseer.service.rulebooks import Rules

ABILITY = "[abilities.Odd]\ncp = 1\n"
ITEM = "[items.Odd]\nprice = 1\nequip = 0\n"
POWER = '[powers.Odd]\nkind = "physical"\ncost = 1\nprice = 1\n'
SPELL = '[spells.Odd]\nmagic = "high"\ncost = 1\n'
FOR_A_TIME = "changes = { defense = 2 }\nrounds = 3\n"
FORM = ABILITY + FOR_A_TIME + "extra_attacks = 1"
RIPOSTE = '[abilities.Riposte]\ncp = 2\ndamage = "3"'
PASSIVE = [
    *("bonus = { speed = 1 }", 'keywords = ["Fire"]', "boosts = { Fire = 1 }", "blocks = { Fire = 1 }", "flies = true"),
    *("extra_attacks = 1", "ap_income = 1", "mp_income = 1", "ap_discount = 1", "mp_discount = 1"),
]


def doubts(game, catalogue, *house_rules):
    return Rules(game, catalogues=[("ours.toml", catalogue)], house_rules=[("", each) for each in house_rules]).doubts


@pytest.mark.parametrize("line", PASSIVE)
def test_what_is_passive_does_not_wait_to_be_activated(line):
    (warning,) = doubts("kowsauni", ITEM + FOR_A_TIME + line)
    assert warning.startswith(f"ours.toml, [items.Odd], {line.split()[0]}: This works all the time, even before Odd")
    assert "house rules" in warning


@pytest.mark.parametrize(
    ("game", "catalogue", "said"),
    [
        ("kowsauni", ABILITY + 'damage = "3"', "damage: An ability with damage is its owner's one special attack"),
        ("kowsauni", ABILITY + 'damage = "rank"\nUses = 1', "uses: This is ignored"),
        ("kowsauni", ABILITY + 'damage = "rank"\nheal = "2"', "heal: This is ignored"),
        ("kowsauni", ABILITY + 'damage = "rank"\nkeywords = ["Ice"]', "keywords: These go on basic attacks"),
        ("kowsauni", ABILITY + 'damage = "rank"\nextra_attacks = 1', "not only in the special attack"),
        ("kowsauni", ABILITY + "extra_attacks = 1\nuses = 1", "uses: This is ignored"),
        ("kowsauni", ABILITY + "changes = { defense = -2 }\nrounds = 2", "falls on whoever activates it"),
        ("kowsauni", ABILITY + "changes = { combat_dice = 2 }\nrounds = 1", "Combat Dice will seldom count"),
        ("kowsauni", ABILITY + 'specialty = "Necromancy"', "Nobody can take it"),
        ("kowsauni", ABILITY + 'also = ["Fury"]', "“Fury” means Fury"),
        ("kowsauni", ABILITY + 'heal = "2"\nabout = "Heals 2 each round."', "none can hurt or heal each round"),
        ("kowsauni", ABILITY.replace("Odd", "Medkit"), "An ability and an item have this name"),
        ("kowsauni", ABILITY.replace("Odd", "Fury"), "it has lost extra_attacks"),
        ("kowsauni", POWER + FOR_A_TIME, "+2 Defense goes to the foe"),
        ("kowsauni", POWER + FOR_A_TIME.replace("2", "-2") + 'about = "Lowers your own guard."', "falls on the foe"),
        ("kowsauni", POWER + 'keywords = ["Fire"]', "keywords: These are ignored"),
        ("kowsauni", POWER + 'damage = "4"\nstrength = "4"', "adds nothing in a fight"),
        ("kowsauni", POWER + FOR_A_TIME + 'target = "self"\nranged = true', "ranged: This is ignored"),
        ("kowsauni", POWER + 'switches = true\ntarget = "ally"', "target: This is ignored"),
        ("kowsauni", POWER + 'target = "self"\nchanges = { physical_power = 4 }\nrounds = 1', "Give it 2"),
        ("kowsauni", POWER.replace("Odd", "Revive") + 'target = "ally"\nheal = "9"', "none can raise the fallen"),
        ("kowsauni", POWER.replace("Odd", '"Summon Wolf"'), "none can bring in a fighter"),
        ("kowsauni", POWER.replace("Odd", '"Life Drain"') + 'damage = "4"', "none can heal by the damage"),
        ("corps", '[weapons.Odd]\nkind = "agile"\ndamage = "1d6 + agility_bonus"', "Agility bonus, so it now counts"),
        ("corps", '[weapons.Odd]\nkind = "heavy"\ndamage = "3d8"\nabout = "-1 to hit"', "none changes the attack"),
        ("corps", '[weapons.Longbow]\nkind = "heavy"\ndamage = "3d8"', "lost ranged, two_handed and weight"),
        ("corps", SPELL + 'healing = "1d6 + reasoning_bonus"', "counts twice"),
        ("corps", SPELL + 'damage = "0"', "This is not none"),
        ("corps", SPELL + 'healing = "3"\nshape = "blast"\ncatches_caster = true', "catches_caster: This is ignored"),
        ("corps", SPELL + 'damage = "3"\nsave = "will"\nabout = "Half on a save."', "never half"),
        ("corps", "[knacks.Odd]\npenalty = 0", "all of Active Defense"),
        ("corps", '[skills.Longsword]\nattribute = "agility"', "only for checks"),
        ("corps", '[skills."Strength Bonus"]\nattribute = "agility"', "not the skill's"),
    ],
)
def test_a_field_that_misleads_is_warned_of(game, catalogue, said):
    (warning,) = doubts(game, catalogue)
    assert said in warning


def test_an_entry_that_house_rules_have_too_is_not_used():
    assert "is not used" in doubts("kowsauni", ABILITY, "ability Odd, CP: 2")[0]


@pytest.mark.parametrize("game", ["kowsauni", "corps"])
def test_a_games_own_catalogue_earns_no_warning(game):
    assert Rules(game, catalogues=Rules(game).game.shipped("catalogue.toml")).doubts == []


def test_a_long_list_is_cut_short():
    warnings = doubts("kowsauni", "\n".join(FORM.replace("Odd", f"Odd{number}") for number in range(25)))
    assert warnings[20:] == ["The catalogue has 5 more such warnings."]


def test_such_an_entry_still_plays_as_it_did():
    sides = ["Name: Ash\nPhysical Power 3, Life 1, Speed 1\nAbilities: Odd"], ["Name: Bo\nLife 1"]
    fight = api.new_fight("kowsauni", *sides, catalogues=[FORM])
    assert "house rules" in fight.warnings[0]
    fight.post("Ash: attack Bo")
    assert fight.standings().fighters["Bo"].hp == 4


@pytest.mark.parametrize(("game", "catalogue"), [("kowsauni", ITEM + 'damage = "3d6"'), ("isadoln", POWER)])
def test_a_refusal_points_to_house_rules(game, catalogue):
    with pytest.raises(Refusal, match="house rules can"):
        Rules(game, catalogues=[("ours.toml", catalogue)]).rulebook  # noqa: B018


def test_the_commands_that_take_a_catalogue_give_its_warnings(overseer_here, tmp_path):
    (tmp_path / "ours.toml").write_text(RIPOSTE)
    game, sides = ("--game", "kowsauni"), ("--side", "vex", "--side", "brakka")
    commands = [
        ("check", "vex", *game),
        ("new", "yard", *game, *sides),
        ("odds", *game, *sides, "--fights", "2"),
        ("character", "add", "brakka", *game),
        ("character", "buy", "Brakka", "Earplugs"),
    ]
    for command in commands:
        assert "one special attack" in overseer_here(*command, "--catalogue", "ours.toml").stderr, command
    listed = overseer_here("rules", "kowsauni", "--catalogue", "ours.toml", "--json")
    assert "answer a blow" in json.loads(listed.stdout)["warnings"][1]
