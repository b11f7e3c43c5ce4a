import pytest

from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.campaigns import RuleChange
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from overseer.service.refusals import Repeated, Stale
from overseer.service.rulebooks import RulebookText
from overseer.shelf import starters
from tests.campaigns.forum import POTIONS, said
from tests.fighters import brawler

BLOW = [("house.toml", '[powers."Heavy Blow"]\ncost = 1\ndamage = "physical_power + 20"\n')]
ZAP = [("zap.toml", '[powers.Zap]\nkind = "physical"\ncost = 1\nprice = 10\ndamage = "7"\n')]


def entry(forum, section, name):
    return forum.member.rules().rulebook.catalogue.sections[section].get(name)


def test_one_field_is_overridden_and_the_rest_are_kept(found):
    forum = found("corps", catalogues=[("a.toml", "[armor.plate]\nValue = 8")])
    assert "Plate: value from 6 to 8." in said(forum.founded)
    assert not forum.founded.warnings
    forum.change(catalogues=[("b.toml", '[armor."Plate Mail"]\nweight = 40')])
    plate = entry(forum, "armor", "plate")
    assert (plate["name"], plate["value"], plate["quickness_divisor"], plate["weight"]) == ("Plate", 8, 3, 40)
    forum.change(forgotten=["rules/A.toml"])
    assert entry(forum, "armor", "plate")["value"] == 6


def test_house_content_is_switched_off_whole_or_by_name(found):
    forum = found("kowsauni", house_content=False, catalogues=ZAP)
    assert set(forum.member.rules().rulebook.catalogue.sections["powers"]) == {"switch", "zap"}
    with pytest.raises(Refusal, match="kind: This field is required"):
        forum.change(catalogues=BLOW)
    forum.change(house_content=True, switched_off=["fury"])
    assert (bool(entry(forum, "powers", "haymaker")), entry(forum, "abilities", "fury")) == (True, None)
    forum.change(switched_on=["Fury"])
    assert entry(forum, "abilities", "fury")


def test_what_every_sheet_needs_stays(found):
    forum = found("corps", house_content=False)
    forum.add("Name: Odo\nSTR 12, CON 12, AGI 12, QUI 12, REA 12, PRE 12, SD 12, INT 12\nArmor: Plate")
    with pytest.raises(Refusal, match="No sheet can be read without Unarmed"):
        forum.change(switched_off=["Unarmed"])


def test_a_change_is_checked_against_everyone_first(city):
    refused = city.change(switched_off=["Heavy Blow"])
    assert "Vex would become illegal" in refused.refusal
    assert [each["name"] for each in refused.data["illegal"]] == ["Vex"]
    assert not city.gm.rules.change(RuleChange(catalogues=BLOW), dry_run=True).data["adopted"]
    assert len(city.member.rules_history().data["history"]) == 1
    assert entry(city, "powers", "heavy blow")["cost"] == 2


def test_whoever_is_made_illegal_is_flagged_and_loses_nothing(city):
    city.fight("roof", "Vex / Ox", "GM: end draw")
    assert city.change(switched_off=["Heavy Blow"], anyway=True).data["adopted"]
    assert city.waiting("characters") == ["Vex"]
    city.gm.characters.settle("roof")
    city.do("award", "Vex", "CP", 1)
    for refused in (lambda: city.do("buy", "Vex", "Knife"), lambda: city.fight("pier", "Vex / Ox")):
        with pytest.raises(Refusal, match="Vex's sheet is not legal"):
            refused()
    city.change(back_to=1)
    assert (city.waiting("characters"), "Powers: Heavy Blow" in city["Vex"]["sheet"]) == ([], True)
    city.change(back_to=2, anyway=True)
    city.do("amend", "Vex", "Powers: Haymaker")
    assert city.waiting("characters") == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "say that already"),
        ({"game": "corps"}, "for another game"),
        ({"rulings": ["nonsense=1"]}, "not a ruling"),
        ({"switched_off": ["Heavy Blwo"]}, "Did you mean “Heavy Blow”"),
        ({"forgotten": ["ours.rules"]}, "not one of the campaign's files"),
        ({"used_up": ["Heavy Blow"]}, "not something that a fight can use up"),
        ({"back_to": 9}, "no edition 9"),
        ({"catalogues": BLOW + BLOW}, "same name"),
    ],
)
def test_a_mistaken_change_is_refused(city, change, cause):
    with pytest.raises(Refusal, match=cause):
        city.change(**change)


def test_a_change_made_from_an_old_page_is_stale(city):
    city.change(catalogues=BLOW)
    with pytest.raises(Stale):
        city.gm.rules.change(RuleChange(catalogues=ZAP), after=1)


def test_a_running_fight_takes_a_change_only_when_it_is_told_to(city, tmp_path):
    def can_strike(fight):
        return "use Heavy Blow on Ox" in city.fights.show(fight).data["waiting"][0]["options"]

    city.fight("roof", "Vex / Ox")
    assert city.change(catalogues=BLOW, rulings=["speed_ties=once"]).data["running"] == 1
    city.fight("pier", "Vex / Ox")
    assert (can_strike("roof"), can_strike("pier")) == (False, True)
    assert "Heavy Blow: cost from 2 to 1" in said(city.gm.fights.revise("roof"))
    with pytest.raises(Repeated):
        city.gm.fights.revise("roof")
    struck = city.fights.post("roof", "Vex: use Heavy Blow on Ox").data
    assert (struck["fighters"][1]["hp"], struck["rulings"]["speed_ties"]) == (90 - 23, "once")
    assert city.is_replayed("roof")
    import_fight(type(city.fights).at(str(tmp_path / "other.db")), export_fight(city.fights, "roof", "GM"))
    for _ in range(2):
        city.fights.undo("roof", "not yet")
    assert not can_strike("roof")
    assert len(city.gm.fights.revise_all().data["fights"]) == 1


def test_a_catalogue_cannot_change_unannounced_in_an_export(city):
    city.fight("roof", "Vex / Ox")
    city.change(catalogues=BLOW)
    city.gm.fights.revise("roof")
    with pytest.raises(Refusal, match="Entry 1 fails: its catalogue"):
        verify_export(export_fight(city.fights, "roof").replace('"Recatalogued"', '"Story"'))


def test_a_newcomer_brings_a_new_power_into_a_running_fight(city):
    city.fight("roof", "Vex / Ox")
    city.change(catalogues=ZAP)
    joined = city.fights.join("roof", SheetText(brawler("Spark", more="Powers: Zap")), 2)
    assert "earlier rules than the campaign's" in joined.warnings[0]
    assert city.is_replayed("roof")


def test_house_rules_reach_characters_fights_and_the_players_page(marches):
    marches.fight("ford", "Ash / Rat")
    marches.change(house_rules=[("ours.rules", POTIONS)])
    told = marches.change(house_rules=[("folder/ours.rules", POTIONS.replace("by 10", "by 15"))]).data["changes"]
    assert told[1:] == ["Out, from line 5:     heal me by 10", "In, at line 5:     heal me by 15"]
    marches.do("loot", "Birch", "Salve")
    marches.gm.fights.revise("ford")
    assert marches.fights.join("ford", marches.member.sheet_of("Birch"), 1).data["fighters"][2]["marks"] == ["Salve 1"]
    assert marches.is_replayed("ford")
    (salve,) = marches.player("Ann").rules_page().data["entries"]
    assert (salve["name"], "15" in salve["about"]) == ("Salve", True)


@pytest.mark.parametrize("game", ["kowsauni", "corps", "powers", "type-chart"])
def test_every_entry_is_explained(found, game):
    entries = found(game).member.rules_page().data["entries"]
    assert entries
    assert [each["name"] for each in entries if not each["about"]] == []


def test_a_rulebook_of_ones_own_can_be_replaced_under_its_title(found):
    forum = found("powers").add("Name: Mora\nMight 2, Spirit 4, Speed 5")
    tougher = RulebookText(starters()["powers"].partition("example")[0].replace("health 20", "health 30"))
    assert forum.change(game=tougher).data["altered"] == ["Mora"]
    assert forum.member.characters().data["characters"][0]["hp"] == 34
