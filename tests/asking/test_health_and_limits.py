"""Hit points by another name or none, the conformance check, and the limit on a post's work."""

from dataclasses import replace

import pytest

from overseer.engine import PASS, Outcome, open_round
from overseer.engine.registry import find_game
from overseer.testing import ScriptedFight, check_game
from tests.asking.toys import ANN, BOB, CY, awaited, hands, melee, shown, verdict


@pytest.mark.parametrize("game", ["hands", "melee"])
def test_the_toy_games_keep_the_contract(game):
    check_game(find_game(game))


def test_a_script_gives_every_kind_of_answer():
    fight = ScriptedFight(find_game("melee"), ["ann"], ["bob", "cy"], rulings={"order": "posting"})
    fight.play("Cy: swing", "yes", "Ann: blast 2 at Bob", "pass", "cleave Cy and Bob")
    assert [fight[name].hp for name in ("Ann", "Bob", "Cy")] == [4, 6, 4]


def test_a_game_needs_no_verbs():
    def turn(table, fight):
        open_round(table, fight, [])
        table.choose(fight.fighters[0], lambda: [PASS()])
        fight.verdict = Outcome("draw")

    game = replace(find_game("hands"), verbs=[], tactics={}, turn=turn)
    fight = ScriptedFight(game, ["ann"], ["bob"])
    fight.play()
    assert (fight.state.outcome, game.tactic) == (Outcome("draw"), {"plain": []})


def test_a_game_with_no_hit_points_never_speaks_of_them():
    bout = hands("Hidden: yes")
    assert ["Fighter", "Side", "Points", "Coins"] in map(str.split, bout.reply.splitlines())
    assert not any(word in shown(bout, "GM") + shown(bout) for word in ("HP", "1/1", "unhurt"))
    assert "Hands has no hit points." in bout.refusal("GM: damage Bob 1")
    assert "This can change points or coins." in bout.refusal("GM: set Bob hp 0")


def test_hit_points_go_by_the_games_own_name():
    bout = melee().post("GM: damage Bob 2 vigor; set Cy vigor 4", "Cy: pass when vigor below 0")
    assert ["Fighter", "Side", "Vigor", "Mana", "Notes"] in map(str.split, bout.reply.splitlines())
    assert "Bob: 7/9 Vigor." in bout.reply
    assert "sets Cy's vigor from 5 to 4" in bout.reply
    assert "Cy's orders ahead are now: pass when vigor below 0." in shown(bout, "Cy", log=True)


def test_one_who_fights_on_below_nought_is_not_called_out():
    bout = melee(ANN, [f"{CY}\nHidden: yes"]).post("GM: damage Cy 5").post("Ann: cleave Cy")
    assert "Cy is at near defeat." in bout.reply
    assert (bout["Cy"].hp, bout["Cy"].health, awaited(bout)) == (-1, "near defeat", ["Cy"])


def test_a_figure_stands_in_for_its_mark_unless_the_fighter_is_hidden():
    assert melee()["Ann"].marks == ["Charged 3, and ready"]
    assert melee(f"{ANN}\nHidden: yes").seen_by()["fighters"][0]["marks"] == ["Charged"]


def test_a_post_halts_after_a_million_steps_and_verifies():
    bout = melee(ANN, [BOB], steps="100000").post("Ann: always pass").post("Bob: always pass")
    assert "That is 1,000,000 steps of the rules in one post" in bout.reply
    assert (awaited(bout), bout.round) == (["GM"], 6)
    assert verdict(bout.post("GM: continue"))["rules_replayed"]
    assert bout.round == 11


@pytest.mark.stakes
def test_stakes_give_up_past_a_like_budget():
    assert len(melee().waiting.stakes) == 6
    assert list(melee(steps="100000").waiting.stakes) == ["strike Bob", "strike Cy", "blast 3 at Bob", "blast 3 at Cy"]
