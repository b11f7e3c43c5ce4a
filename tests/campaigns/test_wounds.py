import pytest

from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service.campaigns import Deed
from overseer.service.characters.keeping import Characters
from overseer.service.refusals import Stale
from overseer.service.rulebooks import Rules
from tests.campaigns.forum import said
from tests.fighters import ASH, BIRCH, brawler


def test_nobody_enters_a_fight_until_the_last_is_settled(marches):
    marches.fight("ford", "Ash / Rat", "GM: damage Ash 30")
    marches.fight("mill", "Birch / Rat")
    for refused, cause in [("GM: end draw", "Ash is fighting in ford"), ("", "ford, which is waiting to be settled")]:
        with pytest.raises(Refusal, match=cause):
            marches.fight("cave", "Ash / Rat")
        with pytest.raises(Refusal, match=cause):
            marches.fights.join("mill", marches.member.sheet_of("Ash"), 1)
        if refused:
            marches.fights.post("ford", refused)
    assert marches.waiting("unsettled") == ["ford"]
    marches.gm.fights.settle_all()
    assert marches.waiting("unsettled") == []
    assert marches.fight("cave", "Ash / Rat").data["fighters"][0]["hp"] == 70


def test_a_sheet_cannot_stand_in_for_a_stored_character_and_nobody_is_in_a_fight_twice(marches):
    with pytest.raises(Refusal, match="Ash is stored in this campaign"):
        marches.gm.fights.start("ford", [[SheetText(ASH)], "Rat"])
    with pytest.raises(Refusal, match="Ash cannot be in one fight twice"):
        marches.fight("ford", "2 Ash / Rat")
    stale = marches.member.sheet_of("Ash")
    marches.do("damage", "Ash", amount=5)
    with pytest.raises(Stale):
        marches.gm.fights.start("ford", [[stale], "Rat"])


def test_an_undone_joining_or_a_deleted_fight_frees_a_character(marches):
    marches.fight("ford", "Ash / Rat")
    marches.fights.join("ford", marches.member.sheet_of("Birch"), 1)
    with pytest.raises(Refusal, match="Birch is fighting"):
        marches.gm.characters.delete("Birch")
    marches.fights.undo("ford", "he was elsewhere")
    assert marches["Birch"]["fights"] == []
    assert "not been settled" in marches.fights.delete("ford", discard_wounds=True).warnings[0]
    assert marches.fight("cave", "party / Rat").data["name"] == "cave"


@pytest.mark.parametrize("deed", [("heal", "Ash", "", 5), ("damage", "Ash", "", 5), ("rest", "Ash", "3d")])
def test_health_changes_in_one_place_at_a_time(marches, deed):
    marches.do("damage", "Ash", amount=20)
    marches.fight("ford", "Ash / Rat")
    for change in (lambda: marches.do(*deed), lambda: marches.gm.characters.undo("Ash", "a slip")):
        with pytest.raises(Refusal, match="Ash is fighting in ford, so their health cannot change here"):
            change()


def test_undoing_an_ending_undoes_its_settlement(marches):
    marches.fight("ford", "Ash / Birch", "GM: damage Ash 109")
    marches.gm.characters.settle("ford")
    assert marches["Ash"]["hp"] == -9
    assert "settlement of ford is undone for Ash and Birch" in marches.fights.undo("ford", "it was 19").warnings[0]
    assert (marches["Ash"]["hp"], marches["Ash"]["fights"][0]["running"]) == (100, True)
    marches.fights.post("ford", "GM: damage Ash 19, end draw")
    marches.gm.characters.settle("ford")
    assert marches["Ash"]["hp"] == 81


def test_what_followed_a_settlement_survives_each_correction_of_it(marches):
    marches.settled("ford", "Ash / Rat", "GM: damage Ash 30")
    marches.do("award", "Ash", "XP", 150)
    marches.gm.calendar.advance("2d")
    marches.do("damage", "Ash", amount=1)
    for edit, hp in [("damage Ash 10", 63), ("heal Ash 20", 83)]:
        assert marches.fights.post("ford", f"GM: {edit}").warnings
        assert marches.waiting("unsettled") == ["ford"]
        marches.gm.characters.settle("ford")
        assert (marches["Ash"]["hp"], marches["Ash"]["values"]["xp"]) == (hp, 150)
    marches.gm.characters.undo("Ash", "not yet")
    assert marches.waiting("unsettled") == ["ford"]
    with pytest.raises(Refusal, match="nothing can be undone past it"):
        marches.gm.characters.undo("Ash", "further")


def test_story_after_the_end_leaves_the_settlement_alone(marches):
    marches.settled("ford", "Ash / Rat", "GM: damage Ash 30")
    assert not marches.fights.post("ford", "The river runs on.").warnings
    assert not marches.fights.undo("ford", "it was the wrong thread").warnings
    assert marches["Ash"]["hp"] == 70


def test_an_ending_stands_once_its_wounds_have_gone_into_another_fight(marches):
    marches.settled("ford", "Ash / Rat", "GM: damage Ash 30")
    marches.fight("cave", "Ash / Rat", "GM: end draw")
    with pytest.raises(Refusal, match="Ash has gone on to cave"):
        marches.fights.undo("ford", "a slip")
    with pytest.raises(Refusal, match="an earlier fight cannot be unsettled"):
        marches.gm.characters.undo("Ash", "a slip")
    marches.gm.characters.settle("cave")
    with pytest.raises(Refusal, match="settled after another"):
        marches.fights.post("ford", "GM: heal Ash 5")
    assert marches["Ash"]["hp"] == marches.fighter("ford", "Ash")["hp"] == 70


def test_where_nothing_lasts_a_second_fight_only_brings_a_warning(city):
    city.fight("roof", "Vex / Ox")
    assert "Vex is fighting in roof" in said(city.fight("alley", "Vex / Ox"))
    city.change(used_up=["Medkit"])
    with pytest.raises(Refusal, match="Vex is fighting in alley"):
        city.fight("pier", "Vex / Ox")


def test_a_monster_is_fresh_each_time_in_any_number(marches):
    marches.fight("cellar", "Ash / 3 Rats", "GM: damage side 2 50")
    assert [each["name"] for each in marches.gm.characters.settle("cellar").data["characters"]] == ["Ash"]
    fighters = marches.fight("attic", "Ash / Rat x2").data["fighters"]
    assert [(each["name"], each["hp"]) for each in fighters[1:]] == [("Rat 1", 8), ("Rat 2", 8)]
    joined = marches.fights.join("attic", marches.gm.fights.casting().copies("2 Rat"), 2).data["fighters"]
    assert [each["name"] for each in joined[3:]] == ["Rat 3", "Rat 4"]
    assert marches.is_replayed("attic")
    for side, cause in [("0 Rat", "limit of 1 to 40"), ("41 Rat", "limit of 1 to 40"), ("2 Bats", "no character")]:
        with pytest.raises(Refusal, match=cause):
            marches.fight("barn", f"Birch / {side}")
    with pytest.raises(Refusal, match="Rat is a monster"):
        marches.do("damage", "Rat", amount=1)


def test_a_surprised_fighter_loses_every_turn_of_the_first_round_and_no_more(city):
    city.add("Name: Blur\nPhysical Power 3, Life 3, Speed 20", monster=True)
    opened = city.fight("roof", "Ox / Blur", surprise=1).data
    assert (opened["round"], opened["waiting"][0]["fighter"]) == (1, "Ox")
    after = city.fights.post("roof", "Ox: pass").data
    assert (after["round"], after["waiting"][0]["fighter"], after["fighters"][1]["marks"]) == (2, "Blur", [])
    assert city.is_replayed("roof")
    with pytest.raises(Refusal, match="Nobody is on side 3"):
        city.fight("pier", "Vex / Blur", surprise=3)


def test_an_encounter_brings_its_surprise_into_the_fight_and_into_the_odds(found):
    """One blow fells either, and Quick is the quicker."""
    forum = found("kowsauni").add(brawler("Quick", power=10, life=1, speed=5))
    forum.add(brawler("Thug", power=10, life=1), monster=True)
    forum.gm.encounters.save("Camp", "Thug")
    forum.gm.encounters.save("Ambush", "Thug", surprise=True)
    assert [forum.gm.encounters.odds(name, fights=10).data["win"] for name in ("Camp", "Ambush")] == [[1, 0], [0, 1]]
    assert forum.fight("road", "party / Ambush").data["waiting"][0]["fighter"] == "Thug"


def test_the_party_leaves_out_those_who_cannot_fight(marches):
    marches.do("damage", "Birch", amount=103)
    opened = marches.fight("ford", "party / Rat")
    assert [each["name"] for each in opened.data["fighters"]] == ["Ash", "Rat"]
    assert "without Birch" in opened.warnings[0]


def test_a_name_is_a_campaigns_own_and_forgetting_the_campaign_is_never_silent(marches, found, fights):
    outside = Characters(fights.database)
    assert outside.wherever("Birch").show("Birch").data["player"] == "Bo"
    with pytest.raises(Refusal, match="Ash is in the campaign Marches"):
        outside.sheet_of("Ash", Rules("isadoln"))
    outside.add(Rules("isadoln"), SheetText(ASH))
    outside.do(Deed("damage", "Ash", amount=9))
    coast = found("isadoln", "Coast").add(BIRCH)
    assert coast.gm.characters.copy_in("ash").data["hp"] == 91
    assert (marches["Ash"]["hp"], len(coast.gm.characters.history("Ash").data["history"])) == (100, 3)
    with pytest.raises(Refusal, match="a Birch in Coast and Marches"):
        outside.wherever("Birch")


def test_a_fight_is_not_deleted_with_its_wounds_unless_that_is_meant(marches):
    marches.fight("ford", "Ash / Rat", "GM: damage Ash 30")
    with pytest.raises(Refusal, match="whatever it did to Ash would be lost"):
        marches.fights.delete("ford")


def test_damage_that_was_taken_back_with_a_settlement_outlasts_the_fights_deletion(marches):
    marches.settled("ford", "Ash / Rat", "GM: damage Ash 30")
    marches.do("damage", "Ash", amount=20)
    marches.fights.undo("ford", "too soon")
    marches.fights.delete("ford", discard_wounds=True)
    assert marches["Ash"]["hp"] == 80


def test_an_ending_stands_once_health_has_been_set_by_hand(marches):
    marches.settled("ford", "Ash / Rat", "GM: damage Ash 30")
    marches.do("amend", "Ash", "HP: 40/100")
    with pytest.raises(Refusal, match="health has since been set"):
        marches.fights.undo("ford", "too soon")
    assert marches["Ash"]["hp"] == 40


def test_a_campaigns_character_who_is_given_outside_it_is_warned_of(marches):
    started = marches.fights.new("loose", Rules("isadoln"), [[SheetText(ASH)], [SheetText("Name: Elm\nSTR 10")]])
    added = Characters(marches.fights.database).add(Rules("isadoln"), SheetText(ASH))
    assert all("not the one in the campaign Marches" in " ".join(each.warnings) for each in (started, added))


def test_one_whom_a_new_ending_hurts_gets_the_rest_that_the_calendar_gave_meanwhile(marches):
    marches.gm.calendar.advance("9d")
    marches.settled("ford", "Ash / Rat")
    marches.gm.calendar.advance("3d")
    marches.fights.undo("ford", "too soon")
    marches.fights.post("ford", "GM: damage Ash 30, end draw")
    marches.gm.characters.settle("ford")
    assert marches["Ash"]["hp"] == 76
