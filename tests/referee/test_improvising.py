"""What the game master does where no rule covers it."""

import json
import re

import pytest

from overseer.engine import Fighter
from overseer.referee.reading.items import spoken
from overseer.referee.reading.tidy import TidyReader
from overseer.refusal import Refusal
from overseer.service.fights.exchange import export_fight, verify_export
from overseer.shelf import game_named
from tests.asking import toys
from tests.fighters import ASH, BIRCH, CEDAR, brawler, duel
from tests.language.rulebooks import STARTERS
from tests.playing import Bout

pytestmark = pytest.mark.usefixtures("parlour")

OGRE = "Name: Ogre\nHidden: yes\nSTR 4, CON 6"
CORPS = "STR 10, CON 10, AGI 10, QUI 10, REA 10, PRE 10, SD 10, INT 10\nHP: 30"
HERO = "Might 4, Spirit 4"
SHEETS = {
    "isadoln": (ASH, BIRCH),
    "kowsauni": (brawler("Ash", life=6, speed=2), brawler("Birch", life=6)),
    "corps": (f"Name: Ash\n{CORPS}", f"Name: Birch\n{CORPS}"),
    "powers": (f"Name: Ash\n{HERO}, Speed 2", f"Name: Birch\n{HERO}, Speed 1"),
    "melee": ("Name: Ash\nVigor 30", "Name: Birch\nVigor 30"),
}


def begun(game, **options):
    bout = Bout(STARTERS.get(game, game), *SHEETS[game], **options)
    return bout.post("Birch: fight") if game == "isadoln" else bout


def passing(bout, rounds=1):
    last = bout.round + rounds
    while bout.round < last and not bout.outcome and bout.waiting.kind == "choice":
        bout.post(f"{bout.waiting.fighter}: pass")
    return bout


def three(**options):
    return Bout("isadoln", ASH, [BIRCH, CEDAR], **options).post("Birch: fight", "Cedar: fight")


def wounds(bout):
    return [fighter["max_hp"] - fighter["hp"] for fighter in bout.json["fighters"]]


def edit_of(bout, entry=-1):
    return json.loads(export_fight(bout.fights, bout.name, "GM"))["entries"][entry]["inputs"][0]


@pytest.mark.parametrize("game", SHEETS)
def test_it_all_works_in_every_game(game):
    bout = begun(game, dice="own").post("GM: damage all 1d4+1")
    harm = edit_of(bout)["roll"]["faces"][0] + 1
    assert wounds(bout) == [harm, harm]
    assert f"rolls {harm - 1} on 1d4 + 1 = {harm}, once for all" in bout.reply
    bout.post("GM: Ash is Dazzled for 2 rounds; damage Birch 3 each round for 2 rounds; heal Ash 1 a round")
    assert "Dazzled until round 3" in bout.reply
    passing(bout, 4)
    assert wounds(bout) == [max(harm - 4, 0), harm + 6]
    assert (bout["Ash"].marks, bout["Birch"].effects) == ([], [])
    assert bout["Ash"].effects == ["1 healing each round"]
    assert toys.verdict(bout)["rules_replayed"]
    assert toys.move_house(bout).post("GM: cure Ash")["Ash"].effects == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("damage all 5", [5, 5, 5]),
        ("Damage everyone for 5 each.", [5, 5, 5]),
        ("damage side 2 5", [0, 5, 5]),
        ("damage side two for 5 hp", [0, 5, 5]),
        ("damage Ash and Cedar 5", [5, 0, 5]),
        ("damage Ash, Birch, and Ced 5, heal Ash 1", [4, 5, 5]),
        ("damage Birch & side 2 5", [0, 5, 5]),
        ("damage all but Birch 5", [5, 0, 5]),
        ("damage all except Ash and Birch 5", [0, 0, 5]),
        ("damage Birch 100; damage all 5; heal all 1", [4, 100, 4]),
        ("damage Ash 2d6 + 1, rolled 3 4", [8, 0, 0]),
        ("damage Ash d6 rolled 2 because of a pit", [2, 0, 0]),
        ("damage Ash 9; heal Ash 1d4−3 rolled 1", [9, 0, 0]),
    ],
)
def test_whom_and_how_much(line, expected):
    assert wounds(three().post(f"GM: {line}")) == expected


def test_everyone_falls_together():
    assert three().post("GM: damage all 100").outcome == ("draw", None)
    bout = passing(three().post("GM: damage all 100 each round"))
    assert (bout.outcome, bout.waiting) == (("draw", None), None)


def test_a_fighter_may_be_called_all():
    bout = Bout("isadoln", ASH.replace("Ash", "All"), BIRCH)
    assert wounds(bout.post("GM: damage all 5")) == [5, 0]
    assert wounds(bout.post("GM: damage everyone 1")) == [6, 1]
    assert "could be Allan" in Bout("isadoln", ASH.replace("Ash", "Allan"), BIRCH).refusal("GM: damage all 5")


def test_dice_come_from_the_chain_and_an_undo_gives_them_back():
    bout = duel(dice="own")
    before = bout.json
    assert "GM would now roll for the damage" in bout.post("GM: damage Ash 10d10", dry_run=True).reply
    assert bout.json == before
    harm = wounds(bout.post("GM: damage Ash 10d10"))
    assert "Link for roll 1" in bout.reply
    assert wounds(bout.undo()) == [0, 0]
    assert wounds(bout.post("GM: damage Ash 10d10")) == harm
    assert toys.verdict(bout.post("Ash: attack"))["rules_replayed"]


def test_an_edit_that_is_dropped_after_a_roll_draws_no_die():
    bout = three(dice="own").post("GM: damage Birch 1d4+200; heal Birch 1d6; damage Ash 1d6")
    assert "Birch is dead, and cannot be healed" in bout.reply
    assert toys.verdict(bout)["rules_replayed"]


def test_verify_catches_a_changed_roll():
    bout = duel(dice="own").post("GM: damage Ash 1d6")
    export = json.loads(export_fight(bout.fights, bout.name, ""))
    faces = export["entries"][-1]["inputs"][0]["roll"]["faces"]
    faces[0] = faces[0] % 6 + 1
    with pytest.raises(Refusal, match="but its link gives"):
        verify_export(json.dumps(export))


def test_a_hidden_fighters_numbers_stay_hidden():
    bout = Bout("isadoln", ASH, OGRE, dice="own").post("Ogre: fight")
    bout.post(
        "GM: damage Ogre 1d7+13; damage Ogre 1d9 each round for 17 rounds from Acid; Ogre is Slowed for 19 rounds"
    )
    public = toys.shown(passing(bout), log=True) + export_fight(bout.fights, bout.name, "")
    public = re.sub(r"[0-9a-f-]{12,}", "", public)  # A hash may have “1d7” in it by chance.
    assert not any(secret in public for secret in ("1d7", "1d9", "17 rounds", "19 rounds", "round 18", "round 20"))
    assert "Acid, Slowed" in public
    assert "1d7 + 13" in toys.shown(bout, "GM", log=True)
    assert "on 1d5" in bout.post("GM: damage Ogre and Ash 1d5").reply  # What Ash loses is plain to see.
    assert toys.verdict(bout)["dice_withheld"] == 2


@pytest.mark.parametrize(
    ("line", "tidy"),
    [
        ("Ash is Poisoned for 3 rounds", "give Ash Poisoned for 3 rounds"),
        ("ash is now poisoned for three rounds.", "give Ash Poisoned for 3 rounds"),
        ("Ash is on fire for a round", "give Ash On fire for 1 round"),
        ("Ash and Birch are Knocked Prone", "give Ash and Birch Knocked Prone until removed"),
        (
            "everyone is Ébloui for 1 round because of the flash",
            "give everyone Ébloui for 1 round because of the flash",
        ),
        ("give Ash Blinded for 2 rounds", "give Ash Blinded for 2 rounds"),
        ("give Ash Blinded 2 rounds", "give Ash Blinded for 2 rounds"),
        ("give side 2 blinded", "give side 2 Blinded until removed"),
        ("Ash is prone until removed", "give Ash Prone until removed"),
        ("damage Ash 3 each round for 3 rounds", "damage Ash for 3 each round for 3 rounds"),
        ("heal all 1d4/round", "heal everyone for 1d4 each round until removed"),
        ("damage Ash 1d4 a round (Burning)", "damage Ash for 1d4 each round until removed from Burning"),
        ("damage Ash 2 per round as acid for 2 rounds", "damage Ash for 2 each round for 2 rounds from Acid"),
        ("Ash is Burning for 2 rounds, 1d4 damage a round", "damage Ash for 1d4 each round for 2 rounds from Burning"),
        ("give Ash Regen: 2 healing each round", "heal Ash for 2 each round until removed from Regen"),
        ("cure Ash", "cure Ash"),
        ("cure all of poisoned", "cure everyone of Poisoned"),
        ("Ash is no longer Poisoned", "cure Ash of Poisoned"),
        ("remove Poisoned from Ash", "cure Ash of Poisoned"),
        ("end Poisoned on Ash", "cure Ash of Poisoned"),
    ],
)
def test_ways_to_say_it(line, tidy):
    game = game_named("isadoln")
    reader = TidyReader(game, [Fighter(name=name, hp=1, max_hp=1) for name in ("Ash", "Birch")]).edits
    assert reader.is_order(line)
    (item,) = reader.read(line)
    assert spoken(game, item) == tidy
    assert reader.read(tidy) == [item]


@pytest.mark.parametrize(
    "line",
    [
        "Ash is furious.",
        "Ash is poisoned",
        "Ash is Dead!",
        "Ash is UP",
        "Ash is Birch's brother",
        "Ash is a Knight",
        "Ash is King for a day",
        "Ash is at 5 hp",
        "Ash is Poisoned, or so he thinks",
        "Ash is still Poisoned for 2 rounds",
        "Ash is Poisoned for 2 rounds?",
        "Ash is going to hold the bridge for 3 rounds",
        "As is usual for a round like this, it rains",
        "All is Lost",
        "Give Ash a moment",
        "give me a minute",
        "Cure Ash and the village is yours",
    ],
)
def test_story_is_still_story(line):
    assert "it is kept as story" in duel().post(f"GM: {line}").reply


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage Ash lots", "dice such as 2d4+1"),
        ("damage Ash 1d6", "damage Ash for 1d6 rolled N"),
        ("damage Ash 1d6 rolled 7", "shows 1 to 6"),
        ("damage Ash 5 rolled 5", "has no dice"),
        ("damage Ash 1d6+1d4", "like 2d4+1"),
        ("damage Ash 2*1d6", "like 2d4+1"),
        ("damage Ash 1d6!", "explode"),
        ("damage Ash 1000d6", "limit"),
        ("damage all 1d6 each", "One roll serves all"),
        ("damage side 3 5", "Nobody is on side 3"),
        ("damage Ash and Zed 5", "whole number"),
        ("damage all but Ash and Birch 5", "nobody"),
        ("damage Ash 3 for 3 rounds", "each round for R rounds"),
        ("damage Ash 3 each turn", "each round"),
        ("damage Ash -3 each round", "limit"),
        ("damage Ash 3 each round for 0 rounds", "limit"),
        ("damage Ash 100; heal Ash 3 each round", "only for those who stand"),
        ("Ash is Poisoned for 3 turns", "in rounds"),
        ("Ash is Poisoned for 3", "give NAME CONDITION for R rounds"),
        ("Ash is Poisoned and Blinded for 3 rounds", "for each condition"),
        ("Brich is Poisoned for 3 rounds", "Did you mean Birch?"),
        ("cure Brich of Poisoned", "Did you mean Birch?"),
        ("give Brich Poisoned", "Did you mean Birch?"),
        ("give Zed Blinded for 2 rounds", "Ash or Birch"),
        ("give Ash for 2 rounds", "give NAME CONDITION for R rounds"),
        ("Ash is Burning, 1d4 a round", "1d4 damage each round"),
        ("Ash is knocked out for 2 rounds", "only a note"),
        ("The dart hits. Ash is Poisoned for 3 rounds", "is not understood"),
        ("cure Ash", "no condition on Ash"),
        ("give Ash Blinded; give Ash Deafened; cure Ash", "Blinded or Deafened"),
    ],
)
def test_what_is_unclear_is_refused(line, cause):
    assert cause in duel().refusal(f"GM: {line}")


def test_a_game_with_no_hit_points_has_only_conditions():
    assert "has no hit points" in toys.hands().refusal("GM: damage Ann 1 each round")
    assert "Smug" in toys.hands().post("GM: Ann is Smug")["Ann"].marks


def test_a_note_cannot_pass_for_one_of_the_games_numbers():
    assert "set NAME luck_used yes" in duel().refusal("GM: give Ash Luck Used for 2 rounds")


def test_a_condition_lasts_until_play_comes_back_to_the_same_point():
    bout = duel().post("Ash: pass", "GM: damage Ash 1 because of a dart; Ash is Blinded for 1 round", "Birch: pass")
    assert bout["Ash"].marks == ["Blinded until round 2"]
    assert "Blinded on Ash wears off" in bout.post("Ash: pass").reply
    assert bout["Ash"].marks == []


def test_a_condition_wears_off_though_the_turn_that_ends_it_never_comes():
    bout = three().post("Ash: pass", "GM: Ash is Blinded for 1 round; remove Birch")
    assert passing(bout, 1)["Ash"].marks
    assert not passing(bout, 1)["Ash"].marks


def test_a_rulebooks_status_is_the_real_one():
    bout = begun("powers").post("GM: Birch is burning for 2 rounds")
    assert "only a note" not in bout.reply
    assert wounds(passing(bout, 4)) == [0, 4]
    assert "cannot act" in bout.post("GM: give Birch Stunned", "Ash: pass").reply
    assert bout.post("GM: Birch is no longer stunned", "Ash: pass").waiting.fighter == "Birch"
    assert "own statuses are Burning and Stunned" in bout.post("GM: Ash is Burned").reply
    assert "Did you mean Stunned?" in bout.refusal("GM: Ash is Stuned for 1 round")
    assert "rules of its own" in bout.refusal("GM: damage Ash 3 each round from burning")
    assert toys.verdict(bout)["rules_replayed"]


def test_the_odds_count_damage_each_round(overseer_here):
    overseer_here("new", "inn", "--game", "powers", "--side", "sable", "--side", "garrick")
    overseer_here("post", "inn", "GM: set Sable hp 900; set Garrick hp 800; damage Sable 300 each round for 3 rounds")
    odds = json.loads(overseer_here("odds", "inn", "--json", "--fights", "20").stdout)
    assert (odds["win"], odds["rounds"]) == ([0, 1], 3)


def test_a_roll_each_round_is_reported_where_dice_are():
    def awaiting():
        return passing(duel().post("GM: damage Ash 1d4+1 each round for 2 rounds from Burning"))

    assert "roll 1d4 for Burning" in awaiting().reply
    assert "Ash takes 3 reported on 1d4 + 1 = 4 damage from Burning: 96/100" in awaiting().post("Ash: rolled 3").reply
    assert awaiting().post("GM: cure Ash of Burning").waiting.kind == "choice"
    late = awaiting().post("GM: damage Birch 2 each round for 1 round", "Ash: rolled 1")
    assert wounds(passing(late).post("Ash: rolled 1")) == [4, 2]
    assert toys.verdict(late)["rules_replayed"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Ann: swing", "GM: damage Bob 2; Cy is Dazed for 1 round", "GM: only just"],
        ["Ann: swing", "GM: Cy is Dazed for 1 round, damage Bob 2, then only just"],
        ["Ann: swing", "GM: damage Bob 2 because it falls; give Cy Dazed for 1 round; Only just."],
    ],
)
def test_the_game_master_improvises_and_then_answers_in_one_post_or_several(lines):
    one_by_one = toys.melee()
    for line in lines:
        one_by_one.post(line)
    for bout in (one_by_one, toys.melee().post(*lines)):
        assert (wounds(bout), bout["Cy"].marks, bout.waiting.fighter) == ([0, 2, 0], ["Dazed until round 2"], "Bob")


def test_an_answer_after_an_edit_that_ends_the_fight_does_not_refuse_it():
    assert toys.melee().post("Ann: swing").post("GM: damage side 2 20; no").outcome == ("win", 1)
