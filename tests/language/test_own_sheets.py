"""Copies of our three games, which keep `sheets as in`."""

import pytest

from overseer import api
from overseer.engine.registry import find_game
from overseer.engine.sheet import read_sheet
from overseer.language import examine
from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.rulebooks import RulebookText, Rules, ready_characters

GAMES = ("isadoln", "corps", "kowsauni")


def edited(game, old, new):
    text = find_game(game)._text
    assert old in text
    return text.replace(old, new)


def checked(game, house_rules, sheet):
    return Rules(game, house_rules=[("house.rules", house_rules)]).check(SheetText(sheet))


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_has_no_faults_and_makes_the_same_fighters(game):
    installed, copy = Rules(game), Rules(RulebookText(find_game(game)._text))
    assert not copy.report().faults
    for sheet in ready_characters(installed.game).values():
        ours, theirs = (rules.check(sheet) for rules in (installed, copy))
        assert ours.character.sums == theirs.character.sums
        assert ours.entering(installed.game) == theirs.entering(copy.game)


@pytest.mark.parametrize("game", GAMES)
def test_a_bare_fighter_is_the_one_that_a_full_reading_makes(game):
    rules = Rules(game)
    for typed in ready_characters(rules.game).values():
        bare = rules.game.fighter_of(read_sheet(rules.game.form, typed.text), rules.rulebook)
        assert repr(bare) == repr(rules.check(typed).character.fighter)


@pytest.mark.parametrize(
    ("game", "old", "new", "message"),
    [
        ("isadoln", "stat HP Raised, yes or no", "", "The sheets of Isadoln need HP Raised"),
        ("corps", "number Speed =", "number Pace =", "need the number Speed"),
        ("kowsauni", "stat Equip\n", "stat Equip\nstat Specialty, yes or no\n", "have Specialty already"),
        ("kowsauni", "stat Equip\n", "stat Equip\nstat Pow\n", "would mean both Physical Power and Pow"),
        ("corps", "sheets as in CORPS", "sheets as in Corpse", "No installed game called “corpse”"),
    ],
)
def test_a_copy_that_the_sheets_cannot_serve_is_refused(game, old, new, message):
    assert message in examine(edited(game, old, new)).refusal


def test_a_sum_is_left_out_if_its_rule_is_gone_and_a_limit_is_not():
    sheet = SheetText("Name: Ash\nSTR 10")
    assert "Dodge" not in Rules(RulebookText(edited("isadoln", "Dodge Roll", "Ducking"))).check(sheet).character.sums
    with pytest.raises(Refusal, match="ask for Level Reached"):
        Rules(RulebookText(edited("isadoln", "Level Reached", "Standing"))).check(sheet)


def test_a_sum_follows_its_rule():
    house = 'replace rule Dodge Roll = 3d6 + 2 called "house" rolled for "the dodge"'
    assert checked("isadoln", house, "Name: Ash\nSTR 10").character.sums["Dodge"] == "3d6 + 2 house"


@pytest.mark.parametrize(
    ("game", "house_rules", "sheet"),
    [
        ("kowsauni", "replace rule Starting Points = 40", "PP 20, Life 20"),
        ("isadoln", "replace rule Weapon Limit = 50", "STR 10\nWeapon: Maul 45"),
    ],
)
def test_a_limit_on_sheets_is_the_rulebooks(game, house_rules, sheet):
    sheet = f"Name: Ash\n{sheet}"
    assert Rules(game).check(SheetText(sheet)).refusal
    assert not checked(game, house_rules, sheet).refusal


def test_what_is_added_joins_the_sheet_in_the_order_that_it_rests_on():
    house = "stat Grit, 0 to 5\nreplace health 50 + Grit * Constitution\npool Rage, up to Max Health / 10"
    character = checked("isadoln", house, "Name: Ash\nCON 10\nGrit: 3").character
    assert (character.values["hp"], character.values["grit"], character.sums["Rage"]) == (80, 3, "8")


def duel(game, house_rules, *sheets, rulings=None):
    return api.new_fight(game, [sheets[0]], [sheets[1]], house_rules=house_rules, rulings=rulings, dice="reported")


def test_each_replacement_can_ask_for_the_rule_before_it():
    more = [
        ("one", "replace rule Dodge Die = Usual Dodge Die + 1"),
        ("two", "replace rule Dodge Die = 2 * usual Dodge Die"),
    ]
    assert Rules("isadoln", house_rules=more).check(SheetText("Name: Ash\nSTR 10")).character.values["dodge_die"] == 62


def test_a_kind_can_be_given_a_further_field():
    house = "kind weapon\n    Reach: 1\nweapon Pike, Damage: 1d8, Reach: 3\nnumber Span = Weapon's Reach"
    sheet = "Name: Ash\nSTR 10, CON 10, AGI 10, QUI 10, REA 10, PRE 10, SD 10, INT 10\nWeapon: "
    assert [checked("corps", house, sheet + weapon).character.values["span"] for weapon in ("Pike", "Dagger")] == [3, 1]


def test_no_power_kills_in_a_fight_that_is_not_lethal():
    fight = duel("isadoln", ['action "smite" a foe\n    damage target by 500'], "ilse", "pip", rulings={"lethal": "no"})
    fight.post("Pip: fight\nIlse: smite Pip")
    assert fight.standings().fighters["Pip"].hp == 0


def test_damage_can_come_from_nobody_or_from_another():
    house = 'action "trap" a foe\n    damage target by 3 from nobody\n    damage me by 2 from target'
    reply = duel("isadoln", [house], "ilse", "pip").post("Pip: fight\nIlse: trap Pip")
    assert "Pip takes 3 damage" in reply
    assert "Pip hits Ilse for 2 damage" in reply


def test_a_spell_knows_its_wound_and_a_changed_field_is_told():
    house = """spell Rust, Cost: 1, Damage: 2
        if Weapon In Use is Weapon
            take target's Last Wound from target's Armor's Value"""
    caster = "Name: Ash\nSTR 10, CON 10, AGI 10, QUI 10, REA 10, PRE 10, SD 10, INT 10\nSpells: Rust"
    fight = duel("corps", [house], caster, "bob")
    fight.post("Ash: rolled 12 12")
    fight.post("Bob: rolled 1 1")
    assert "Plate's Value: now 4" in fight.post("Ash: cast Rust at Bob, rolled 12 12")


@pytest.mark.parametrize(
    ("game", "house_rules", "told"),
    [
        ("kowsauni", "replace power Haymakr, Cost: 1, Damage: 3", "Did you mean “Haymaker”?"),
        ("kowsauni", "power Haymaker, Cost: 1, Damage: 3", "takes the place of the catalogue's Haymaker"),
        ("kowsauni", 'ability Terrify, on a foe, Changes: "-2 Defense", Rounds: 2', "go to whoever activates it"),
        ("corps", "replace weapon Longsword, To Hit: -1", "Longsword has no Damage"),
        ("isadoln", "replace health 80", "No rule looks at the ruling hit_points"),
    ],
)
def test_what_would_be_taken_otherwise_than_was_meant_is_pointed_out(game, house_rules, told):
    assert any(told in fault.message for fault in Rules(game, house_rules=[("", house_rules)]).report().faults)


def test_a_status_is_not_taken_for_an_ability_of_its_name():
    house = 'status Fury\n    adds 1 to Blows\naction "rage"\n    give me Fury'
    assert "Give the status another name" in checked("kowsauni", house, "Name: Ash\nLife 5\nAbilities: Fury").refusal


def test_the_game_master_can_set_what_a_changed_range_allows():
    fight = duel("kowsauni", ["replace stat Combat Dice, 0 to 30, never below 0"], "vex", "brakka")
    assert "to 25" in fight.post("GM: set Brakka combat dice 25")


def test_a_spell_with_only_a_cost_asks_the_game_master():
    caster = "Name: Ash\nSTR 10, CON 10, AGI 10, QUI 10, REA 10, PRE 10, SD 10, INT 10\nSpells: Illusion"
    fight = duel("corps", ["spell Illusion, Cost: 4"], caster, "bob")
    fight.post("Ash: rolled 12 12")
    assert "Illusion" not in fight.post("Bob: rolled 1 1")
    asked = fight.post("Ash: cast Illusion at Bob")
    assert "(16 left)" in asked
    assert "What does Ash's Illusion do?" in asked
    assert "Bob the Knight is up" in fight.post("GM: done")


def test_such_a_spell_in_a_catalogue_is_warned_of():
    rules = Rules("corps", catalogues=[("house.toml", '[spells.Hex]\nmagic = "high"\ncost = 1')])
    assert any("only takes its cost" in doubt for doubt in rules.doubts)


def test_words_cannot_grow_without_end():
    house = 'note Story, from "a"\naction "tell"\n    repeat 20 times\n        set Story to "{Story} and {Story}"'
    with pytest.raises(Refusal, match="3,000 letters"):
        duel("isadoln", [house], "ilse", "pip").post("Pip: fight\nIlse: tell")


@pytest.mark.stakes
def test_a_floored_roll_has_no_natural_in_a_post_or_in_its_chances():
    house = 'action "try" a foe\n    let roll = 1d1\n    if natural(floored(roll)) is 1\n        damage target by 1'
    fight = duel("isadoln", [house], "ilse", "pip")
    assert "try Pip — 0% to hit" in fight.post("Pip: fight")
    fight.post("Ilse: try Pip, rolled 1")
    assert fight.standings().fighters["Pip"].hp == 100
