import pytest

from overseer.referee.play.admission import SheetText
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.campaigns import SettingsChange
from overseer.service.characters.keeping import Characters
from overseer.service.refusals import Stale
from overseer.service.rulebooks import Rules
from tests.campaigns.forum import OGRE, POTIONS, said
from tests.fighters import ASH, BIRCH, brawler
from tests.playing import text_of


def chips(forum, name):
    return forum[name]["values"]["chips_left"]


def test_an_award_goes_to_several_at_once_in_any_currency_or_to_nobody(marches):
    marches.do("award", "party", "gold", 30)
    marches.do("award", "Ash, Birch", "xp", 50)
    for deed, cause in [
        (("pay", "Ash, Rat", "gold", 5), "That takes 5 gold, and Rat has 0"),
        (("award", "Ash, Zed", "gold", 5), "no stored character called “Zed” in Marches"),
        (("award", "Ash", "", 5), "Say what is awarded: XP or gold"),
        (("pay", "Ash", "XP", 51), "Ash has 50"),
    ]:
        with pytest.raises(Refusal, match=cause):
            marches.do(*deed)
    assert [(marches[name]["purse"], marches[name]["values"]["xp"]) for name in ("Ash", "Birch")] == [
        ({"gold": 30}, 50)
    ] * 2
    with pytest.raises(Refusal, match="still some gold with Ash and Birch"):
        marches.gm.set(SettingsChange(retired=["gold"]))


def test_a_stated_total_follows_an_award(fights):
    characters = Characters(fights.database)
    characters.add(Rules("kowsauni"), SheetText(brawler("Zip", more="Items: Medkit\nChips: 700")))
    assert "Chips: 900" in characters.award("Zip", 200, "chips").data["sheet"]


def test_chips_are_neither_made_nor_lost_as_things_come_and_go(city):
    before = chips(city, "Vex"), chips(city, "Ox")
    city.do("give", "Vex", "Medkit", to="Ox")
    city.do("loot", "Vex", "2 Knife, Backpack")
    city.do("drop", "Vex", "Knife")
    assert (chips(city, "Vex"), chips(city, "Ox")) == before
    city.do("sell", "Ox", "Medkit", price="120 chips", to="Vex")
    city.do("sell", "Vex", "Knife", price="30 chips")
    assert (chips(city, "Vex"), chips(city, "Ox")) == (before[0] - 90, before[1] + 120)
    assert "Items: Medkit\nSpare Items: Backpack" in city["Vex"]["sheet"]
    with pytest.raises(Refusal, match=f"That costs 450 chips, and Vex has {before[0] - 90}"):
        city.do("buy", "Vex", "Medkit, Stimulant")


def test_a_gift_is_undone_for_both_or_for_neither(marches):
    marches.do("loot", "Ash", "1,000 gold")
    marches.do("give", "Ash", "Sword, 10 gold", to="Birch")
    marches.do("equip", "Birch", "Sword")
    with pytest.raises(Refusal, match="shared with Birch, who has changed since"):
        marches.gm.characters.undo("Ash", "a slip")
    for _ in range(2):
        marches.gm.characters.undo("Birch", "a slip")
    assert (marches["Ash"]["purse"], marches["Ash"]["values"]["weapon"]) == ({"gold": 1_000}, 4)
    assert (marches["Birch"]["purse"], "Sword" in marches["Birch"]["sheet"]) == ({}, False)


def test_what_the_rules_do_not_know_is_kept_beside_the_sheet_which_still_pastes_back(city):
    assert "know nothing of “Brass Key”" in city.do("loot", "Vex", "Brass Key, 3 Rations").warnings[0]
    city.do("use", "Vex", "Ration")
    assert city["Vex"]["belongings"] == {"Brass Key": 1, "Rations": 2}
    pasted = city.member.rules().check(SheetText(text_of(city.gm.characters.show("Vex").document))).sheet
    assert (pasted.printed(), pasted.warnings) == (city["Vex"]["sheet"], [])


@pytest.mark.parametrize(
    ("deed", "options", "cause"),
    [
        (("loot", "Vex", "Medkitt"), {}, "Did you mean Medkit"),
        (("loot", "Vex", "500 gold"), {}, "The currencies here are CP and chips"),
        (("loot", "Vex", "chips"), {}, "Say how much"),
        (("loot", "Vex", "30"), {}, "not a thing"),
        (("drop", "Vex", "2 Medkits"), {}, "has only 1 “Medkits”"),
        (("give", "Vex", "Medkit"), {"to": "vex"}, "someone other than Vex"),
        (("sell", "Vex", "Medkit"), {"price": "plenty"}, "not a price"),
        (("sell", "Vex", "Medkit"), {"price": "5000 chips", "to": "Ox"}, "Ox has 1000"),
        (("damage", "Vex", "", 5), {}, "no wound would last"),
        (("amend", "Vex", "Life: 40"), {}, "illegal"),
        (("amend", "Vex", "vex.txt"), {}, "not a line of this game's sheets"),
        (("amend", "Vex", "Life: 3"), {}, "says that already"),
        (("amend", "Vex", "Name: Ox"), {}, "already a character called Ox"),
        (("assign", "Vex", "GM"), {}, "other than GM"),
    ],
)
def test_a_refused_deed_leaves_no_trace(city, deed, options, cause):
    with pytest.raises(Refusal, match=cause):
        city.do(*deed, **options)
    assert len(city.member.history("Vex").data["history"]) == 1


@pytest.mark.parametrize(("game", "name"), [("isadoln", "ilse"), ("corps", "bob"), ("powers", "sable")])
def test_damage_between_fights_lasts_and_has_a_floor(found, game, name):
    forum = found(game)
    fresh = forum.gm.characters.add(forum.member.rules(), forum.gm.fights.casting().one(name)).data
    forum.do("damage", "party", amount=7)
    assert [*forum.member.sheet_of(fresh["name"]).origin.condition.values()] == [fresh["hp"] - 7]
    assert forum[fresh["name"]]["hp"] == fresh["hp"] - 7
    assert forum.do("damage", "party", amount=999).data["hp"] == (-10 if game == "isadoln" else 0)
    with pytest.raises(Refusal, match=r"dead already|nothing left to lose"):
        forum.do("damage", "party", amount=1)


def test_a_correction_is_told_and_keeps_wounds_awards_and_the_player(marches):
    marches.do("damage", "Ash", amount=30)
    marches.do("award", "Ash", "XP", 50)
    marches.do("correct", "Ash", ASH.replace("STR 5, LCK 5", "STR 6, LCK 4"), because="of a slip")
    marches.do("amend", "Ash", "Name: Asher")
    told = [each["text"] for each in marches.member.history("Asher").data["history"][-2:]]
    assert told == [
        "Corrected Strength from 5 to 6 and Luck from 5 to 4, because of a slip.",
        "Corrected Name from “Ash” to “Asher”.",
    ]
    undone = marches.gm.characters.undo("Asher", "he liked it short").data
    assert (undone["name"], undone["hp"], undone["values"]["xp"], undone["player"]) == ("Ash", 70, 50, "Ann")
    shown = text_of(marches.gm.characters.show("Ash").document)
    assert "Corrected what is left of HP to 60.\n" in said(marches.do("correct", "Ash", shown.replace("70/", "60/")))


@pytest.fixture
def apothecary(found):
    """Ash has two Salves, and has drunk one in a fight that is running."""
    forum = found("isadoln", house_rules=[("ours.rules", POTIONS)]).add(f"{ASH}\nPotions: Salve x2", BIRCH)
    forum.fight("ford", "Ash / Birch", "Birch: fight", "Ash: drink Salve")
    return forum


def test_what_a_fight_uses_up_is_gone_unless_its_ending_is_undone(apothecary):
    apothecary.fights.post("ford", "GM: end draw")
    assert "Used up Salve." in said(apothecary.gm.characters.settle("ford"))
    assert apothecary.do("award", "Ash", "XP", 5).data["sheet"].endswith("Potions: Salve")
    apothecary.fights.undo("ford", "it goes on")
    assert apothecary["Ash"]["sheet"].endswith("Potions: Salve x2")
    apothecary.change(restocked=["Salve"])
    apothecary.fights.post("ford", "GM: end draw")
    assert apothecary.gm.characters.settle("ford").data["characters"][0]["sheet"].endswith("Salve x2")


def test_things_change_hands_in_a_running_fight_and_none_is_doubled(apothecary):
    with pytest.raises(Refusal, match="Ash has used up Salve in ford"):
        apothecary.do("give", "Ash", "2 Salve", to="Birch")
    apothecary.do("give", "Ash", "Salve", to="Birch")
    apothecary.do("drop", "Ash", "Sword")
    assert apothecary.fighter("ford", "Ash")["weapon"] == 0
    apothecary.gm.characters.undo("Ash", "he kept hold")
    assert apothecary.fighter("ford", "Ash")["weapon"] == 4
    apothecary.do("loot", "Ash", "2 Salves")
    assert apothecary.fighter("ford", "Ash")["marks"] == ["Salve 2"]
    apothecary.fights.post("ford", "Birch: drink Salve\nGM: end draw")
    ash, birch = apothecary.gm.characters.settle("ford").data["characters"]
    assert (ash["sheet"].endswith("Salve x2"), "Salve" in birch["sheet"]) == (True, False)
    assert apothecary.is_replayed("ford")


def test_a_kowsauni_item_is_used_up_only_where_the_campaign_says_so(city):
    posts = "GM: damage Vex 9", "Vex: activate Medkit, rolled 4", "Vex: pass"
    assert "Medkit" in city.settled("roof", "Vex / Ox", *posts).data["characters"][0]["sheet"]
    city.change(used_up=["medkit"])
    before = chips(city, "Vex")
    city.fight("pier", "Vex / Ox", *posts)
    city.do("loot", "Vex", "Knife")
    assert city.fighter("pier", "Vex")["physical_power"] == 4
    city.change(catalogues=[("house.toml", "[items.Medkit]\nprice = 200")])
    city.gm.fights.revise("pier")
    city.fights.post("pier", "GM: end draw")
    city.gm.characters.settle("pier")
    assert ("Items: Knife\n" in city["Vex"]["sheet"], chips(city, "Vex")) == (True, before + 100)
    assert city.is_replayed("pier")


def test_corps_gear_leaves_the_hand_in_a_fight_and_is_kept_by_whoever_gets_it(found):
    forum = found("corps")
    for name in ("bob", "grull"):
        forum.gm.characters.add(forum.member.rules(), forum.gm.fights.casting().one(name))
    bob, grull = (each["name"] for each in forum.member.characters().data["characters"])
    forum.fight("yard", "bob / grull", dice=DiceSource.OWN)
    before = forum.fighter("yard", bob)["active_defense"]
    forum.do("give", bob, "Longsword, Shield", to=grull)
    assert forum.fighter("yard", bob)["active_defense"] < before
    assert forum[grull]["belongings"] == {"Longsword": 1, "Shield": 1}
    assert forum.is_replayed("yard")


def test_the_calendar_applies_the_games_recovery_to_everyone_who_is_not_fighting(marches):
    marches.add(OGRE, ASH.replace("Ash", "Cedar"), ASH.replace("Ash", "Dirk"))
    for name, amount in {"Ash": 20, "Birch": 103, "Cedar": 110, "Dirk": 20, "Ogre": 20}.items():
        marches.do("damage", name, amount=amount)
    assert marches.waiting("characters") == ["Birch"]
    marches.fight("ford", "Dirk / Rat")
    calendar = marches.member.as_game_master(viewer=None).calendar
    assert "Died untended" in said(calendar.advance("30d", dry_run=True))
    advanced = calendar.advance("3d", after=0)
    assert ("Ogre" in said(advanced), "Dirk is fighting in ford" in advanced.warnings[0]) == (False, True)
    assert [marches[name]["hp"] for name in ("Ash", "Birch", "Cedar", "Dirk", "Ogre")] == [86, -6, -10, 80, 123]
    with pytest.raises(Stale):
        calendar.advance("3d", after=0)
    assert calendar.take_back("it was a day").data["date"] == "day 1"
    assert [marches[name]["hp"] for name in ("Ash", "Birch")] == [80, -3]
    marches.fights.post("ford", "GM: end draw")
    with pytest.raises(Refusal, match="Settle ford first"):
        calendar.advance("1d")


def test_an_advance_is_taken_back_for_all_or_for_none(marches):
    marches.do("damage", "party", amount=20)
    marches.gm.calendar.advance("1d")
    marches.do("award", "Birch", "XP", 5)
    with pytest.raises(Refusal, match="changes since then to Birch"):
        marches.gm.calendar.take_back("a slip")
    assert (marches["Ash"]["hp"], marches.member.calendar().data["date"]) == (82, "day 2")
