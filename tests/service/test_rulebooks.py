"""A fight's and a character's own rulebook: kept, exported, verified and changed."""

import json
import random

import pytest

from overseer.referee.play.admission import SheetText
from overseer.referee.record.editions import MAX_EDITIONS, fingerprint
from overseer.refusal import Refusal
from overseer.service.characters.keeping import Characters
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from overseer.service.fights.revising import revise
from overseer.service.rulebooks import RulebookText, Rules, ready_characters
from overseer.shelf import starters
from tests.playing import Bout, rules, text_of
from tests.sparing import sampled

BRAWL = """game Brawl
stat Might, 0 to 5
stat XP, awarded
stat Charms, a list of charms
points 5 + XP among Might, Charms
health 10 + Might, recovers 3 a day
pool Grit, up to 3
order by Might, then by seat

action "punch" a foe
    damage target by 1d6 + Might
action "daze" a foe, costs 1 Grit
    give target Dazed for 3 turns
status Dazed
kind charm
charm Lucky Penny
"""
ANN, BO = "Name: Ann\nMight 3", "Name: Bo\nMight 1"
HARDER = BRAWL.replace("1d6 + Might", "1d6 + 2 * Might")


def changed(bout, text, because="", **options):
    bout.result = revise(bout.fights, bout.name, RulebookText(text), because, **options)
    return bout


def refused(bout, text):
    before = exported(bout, "GM")
    with pytest.raises(Refusal) as refusal:
        changed(bout, text)
    assert exported(bout, "GM") == before
    return str(refusal.value)


def exported(bout, viewer=""):
    return export_fight(bout.fights, bout.name, viewer)


def verified(bout):
    verdict = verify_export(exported(bout)).data
    assert verdict["rules_replayed"]
    assert not verdict["warnings"]
    return verdict


@pytest.fixture
def bout():
    """Bo has 6 of 11, Ann has 2 Grit left, and Bo is dazed and up."""
    opening = ["Ann: punch Bo", "Ann: rolled 2", "Bo: pass", "Ann: daze Bo"]
    return Bout(BRAWL, ANN, BO).post(*opening)


def test_a_rulebook_with_an_installed_games_title_is_played_by_its_own_rules(fights):
    bout = Bout(BRAWL.replace("Brawl", "Isadoln"), ANN, BO).post("Ann: punch Bo", "Ann: rolled 2")
    assert (bout.json["game"], bout["Bo"].hp) == ("isadoln", 6)
    verified(bout)
    import_fight(fights, exported(bout, "GM"))
    assert fights.post(bout.name, "Bo: punch Ann\nBo: rolled 1").data["fighters"][0]["hp"] == 11


def test_each_stretch_is_played_and_verified_by_the_rulebook_then_in_force(bout, fights):
    changed(bout, HARDER, "punches were feeble")
    assert "changes the rulebook, because punches were feeble" in bout.reply
    assert "Out, from line 11:     damage target by 1d6 + Might" in bout.reply
    assert "In, at line 11:     damage target by 1d6 + 2 * Might" in bout.reply
    assert bout.post("Bo: punch Ann", "Bo: rolled 1")["Ann"].hp == 13 - 3
    assert verified(bout)["fingerprints"] == [fingerprint(BRAWL), fingerprint(HARDER)]
    assert fingerprint(BRAWL) in text_of(bout.fights.show(bout.name, log=True).document)
    import_fight(fights, exported(bout, "GM"))
    assert fights.rules_of(bout.name).game._source == HARDER


def test_an_undo_brings_the_old_rulebook_back_and_each_is_kept_once(bout):
    changed(bout, HARDER).undo()
    assert bout.post("Bo: punch Ann", "Bo: rolled 1")["Ann"].hp == 13 - 2
    changed(changed(bout, HARDER), BRAWL)
    assert json.loads(exported(bout))["setup"]["editions"] == [BRAWL, HARDER]
    verified(bout)


def test_what_play_has_changed_stays_and_the_rest_follows_the_new_rules(bout):
    bout.post("GM: effect Bo might +2 for 3 rounds")
    richer = BRAWL.replace("health 10", "health 20").replace("up to 3", "up to 5")
    changed(bout, richer + "stat Luck, usually 4\npool Breath, up to Luck + 1\n")
    ann, bo = bout["Ann"], bout["Bo"]
    assert (ann.hp, ann.max_hp, ann.grit, ann.luck, ann.breath) == (23, 23, 4, 4, 5)
    assert (bo.hp, bo.max_hp, bo.grit, bo.might, bo.marks) == (16, 21, 5, 3, ["Dazed for 3 turns"])
    verified(bout)


def test_less_health_brings_nobody_down(bout):
    assert changed(bout, BRAWL.replace("health 10", "health 2"))["Bo"].hp == 1


def test_a_half_played_action_starts_again_with_its_edits_kept(bout):
    bout.post("Bo: punch Ann", "GM: damage Ann 4")
    assert bout.waiting.kind == "roll"
    assert "is set aside" in changed(bout, HARDER).reply
    assert (bout.waiting.fighter, bout.waiting.kind, bout["Ann"].hp) == ("Bo", "choice", 9)
    verified(bout)


def test_only_the_orders_ahead_that_can_still_be_given_are_kept(bout):
    bout.post("Ann: always daze Bo when grit above 2", "Ann: always punch Bo")
    changed(bout, BRAWL.replace(", costs 1 Grit", "").replace("pool Grit, up to 3\n", ""))
    assert bout["Ann"].orders == ["always punch Bo"]
    assert "What Ann said for later" in bout.reply
    assert "No longer kept for any fighter: grit" in bout.reply


def test_a_sealed_choice_is_set_aside_unseen():
    text = starters()["secret-moves"]
    bout = Bout(text, "Name: Ilse", "Name: Bo").post("Ilse: sidestep")
    changed(bout, f"{text}# A note.\n").post("Bo: thrust")
    assert (bout.round, bout.waiting.fighter) == (1, "Ilse")
    verified(bout)


def test_one_who_was_summoned_follows_their_ready_character():
    text = starters()["powers"]
    sable, garrick, _ = (sheet.text for sheet in ready_characters(rules(text).game).values())
    bout = Bout(text, sable, garrick).post("Garrick: pass", "Sable: use Call Wolf")
    assert changed(bout, text.replace("HP 8", "HP 9"))["Wolf"].hp == 9
    verified(bout)


def test_one_who_was_summoned_in_the_open_turn_goes_with_it(fights):
    text = f'{BRAWL}character Dog: Might 1\naction "whistle" a foe\n    summon Dog\n    damage target by 1d6\n'
    bout = Bout(text, ANN, BO).post("Ann: whistle Bo")
    assert bout["Dog"].side == 1
    assert [each["name"] for each in changed(bout, f"{text}# A note.\n").json["fighters"]] == ["Ann", "Bo"]
    assert len(import_fight(fights, exported(bout, "GM")).data["fighters"]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BRAWL.replace("\n", "\r\n") + "\n\n", "already played by that rulebook"),
        (BRAWL.replace("Brawl", "Ruck"), "that rulebook is for Ruck"),
        (BRAWL.replace("1d6 + Might", "1d6 + Mihgt"), "Line 11"),
        (BRAWL.replace("Dazed", "Reeling"), "Bo has Dazed, which the new rulebook lacks"),
        (BRAWL.replace("0 to 5", "0 to 2"), "Ann's sheet is not legal"),
        (BRAWL + "stat Luck, 1 to 5\n", "It does not give Luck"),
        (BRAWL + "beaten when Health < 7\n", "Bo is standing, and under the new rulebook would be down"),
        (BRAWL + "# A note.\n" * 201, "limit of 200 lines"),
    ],
    ids=lambda each: each[-20:],
)
def test_what_cannot_be_carried_is_refused_and_changes_nothing(bout, text, cause):
    assert cause in refused(bout, text)


def test_only_a_rulebooks_fight_that_is_still_on_can_be_revised(bout):
    assert "is over" in refused(bout.post("GM: end draw"), HARDER)
    tug = Bout("tug", "Name: Ox\nHeft 2", "Name: Yak\nHeft 3")
    assert "written in Python" in refused(tug, BRAWL.replace("Brawl", "Tug"))


def test_a_hidden_fighters_numbers_stay_hidden_through_a_revision(fights):
    bout = Bout(BRAWL, ANN, "Name: Ogre\nMight 7919\nNPC: yes\nHidden: yes", dice="own").post("Ogre: pass")
    changed(bout, BRAWL + "stat Luck\n")
    assert "7919" not in exported(bout) + bout.reply + " ".join(bout.result.warnings)
    assert verify_export(exported(bout)).data["verified"]
    import_fight(fights, exported(bout, "GM"))
    verified(bout.post("GM: reveal Ogre"))


def test_hiding_a_character_who_is_in_the_rulebook_earns_a_warning():
    text = BRAWL + "character Ogre: Might 9, NPC: yes, Hidden: yes\n"
    bout = Bout(text, ANN, ready_characters(rules(text).game)["ogre"].text)
    assert "Ogre's sheet is in the rulebook" in " ".join(bout.result.warnings)


def swap(file, at, text):
    file["setup"]["editions"][at] = text


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda file: swap(file, 0, HARDER), "Entry 1 fails"),
        (lambda file: swap(file, 1, HARDER + "# Unsaid.\n"), "does not say how the rulebook was changed"),
        (lambda file: file["entries"][2]["log"].pop(2), "does not say how the rulebook was changed"),
        (lambda file: file["entries"][1].update(edition=1), "is not a revision"),
        (lambda file: file["entries"][2].update(edition=2), "that the export lacks"),
        (lambda file: file["setup"].update(game="isadoln"), "not of the game that it names"),
        (lambda file: swap(file, 0, "game Brawl\nnonsense"), "its rulebook cannot be played"),
        (lambda file: swap(file, 0, "#" * 200_001), "the limit is 200,000"),
        (lambda file: file["setup"].update(editions=[BRAWL] * (MAX_EDITIONS + 1)), "limit of 20 rulebooks"),
    ],
)
def test_an_export_whose_rulebook_was_tampered_with_fails(bout, tamper, cause):
    file = json.loads(exported(changed(bout, HARDER)))
    tamper(file)
    with pytest.raises(Refusal, match=cause):
        verify_export(json.dumps(file))


def test_a_sheet_that_was_altered_as_the_rulebook_changed_is_pointed_out(bout):
    file = json.loads(exported(changed(bout, HARDER)))
    file["entries"][2]["inputs"][0]["after"]["numbers"]["xp"] = 0
    assert "Ann's sheet was not taken as it is read today" in verify_export(json.dumps(file)).data["warnings"][0]


def test_a_stored_character_keeps_their_rulebook_from_fight_to_fight(fights):
    characters, brawl = Characters(fights.database), rules(BRAWL)
    characters.add(brawl, SheetText("Name: Ann\nMight 4"))
    characters.spend("Ann", "might +1")
    with pytest.raises(Refusal, match="may spend only 5"):
        characters.buy("Ann", "lucky penny")
    characters.award("Ann", 1)
    assert "Lucky Penny" in characters.buy("Ann", "lucky penny").data["sheet"]
    harder = rules(HARDER)
    fights.new("yard", harder, [[characters.sheet_of("ann", harder)], [SheetText(BO)]])
    fights.post("yard", "GM: damage Ann 7, end side 1")
    assert characters.settle("yard").data["characters"][0]["hp"] == 8
    assert characters.rest("Ann", "2d").data["hp"] == 14
    again = fights.new("again", brawl, [[characters.sheet_of("ann", brawl)], [SheetText(BO)]])
    assert again.data["fighters"][0]["hp"] == 14
    assert characters.rules_of("Ann").game._source == BRAWL


def test_a_rulebooks_character_is_not_one_of_an_installed_game_with_its_title(fights):
    characters = Characters(fights.database)
    characters.add(rules(BRAWL.replace("Brawl", "Isadoln")), SheetText(ANN))
    assert characters.overview(Rules("isadoln").game).data["characters"] == []
    with pytest.raises(Refusal, match="for the rulebook isadoln, not for isadoln"):
        characters.sheet_of("Ann", Rules("isadoln"))


@pytest.mark.parametrize("name", sampled(starters(), 4))
def test_a_change_that_alters_no_rule_alters_no_fighter_in_any_starter(name):
    text, rng = starters()[name], random.Random(1)
    sheets = list(rules(text).game.ready.values())
    bout = Bout(text, *sheets[: 2 if rules(text).game.duels_only else 3], dice="own")
    for number in range(4):
        if not bout.waiting:
            break
        before = bout.json["fighters"]
        if "is set aside" not in changed(bout, f"{text}# Note {number}.\n").reply:
            assert bout.json["fighters"] == before
        for _ in range(2):
            if bout.waiting:
                bout.post(f"{bout.waiting.fighter}: {rng.choice(bout.waiting.options)}")
    verified(bout)
