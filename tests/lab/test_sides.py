"""Odds and advice with more than two sides."""

from dataclasses import replace

import msgspec
import pytest

from overseer import api
from overseer.lab.interpreter import Players, SeededTable, finish_open_turn
from overseer.lab.simulation import simulate
from overseer.lab.staging import from_row
from overseer.lab.workers import Workers
from overseer.markup import Format, write
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.rulebooks import Rules, ready_characters
from tests.fighters import ASH, BIRCH, CEDAR, brawler
from tests.lab.staged import PLAIN, sides_of

# They roll no dice. Ann fells Bo, the weakest; then Cy fells Ann, unless he holds back.
ANN, BO, CY = brawler("Ann", 15, life=2, speed=3), brawler("Bo", 1, life=1, speed=2), brawler("Cy", 20, life=3)
IDLE = lab.Tactics("idle.txt", "always pass")


def text(result):
    return "\n".join(write(result.document, Format.TEXT))


@pytest.mark.parametrize("game", ["kowsauni", "isadoln", "corps"])
def test_each_of_four_sides_has_its_chance_and_all_add_up(game):
    sheet = next(iter(ready_characters(Rules(game).game).values()))
    data = lab.odds(Rules(game), sides_of(*[sheet] * 4), fights=30, seed=1, assumed=PLAIN).data
    assert [fighter["side"] for fighter in data["fighters"]] == [1, 2, 3, 4]
    assert data["win"] == pytest.approx([1 - fighter["falls"] for fighter in data["fighters"]])
    assert sum(data["win"]) == pytest.approx(1)
    assert not data["interpreted"]


def test_a_third_side_can_win():
    result = lab.odds(Rules("kowsauni"), sides_of(ANN, BO, CY), exact=True, fights=5, assumed=PLAIN)
    assert result.data["win"] == [0, 0, 1]
    assert "Side 3 wins: Cy" in text(result)
    assert "Much depends on who is picked on" in text(result)
    assert "only duels" in result.warnings[0]


def test_each_side_follows_its_own_tactic():
    assumed = lab.Assumptions([lab.Tactics("plain"), lab.Tactics("sensible"), IDLE])
    data = lab.odds(Rules("kowsauni"), sides_of(ANN, BO, CY), fights=5, assumed=assumed).data
    assert [fighter["tactic"] for fighter in data["fighters"]] == ["plain", "sensible", "idle.txt"]
    assert data["win"] == [1, 0, 0]


@pytest.mark.parametrize(("sides", "tactics"), [(3, 2), (3, 4), (2, 3)])
def test_tactics_that_do_not_match_the_sides_are_refused(sides, tactics):
    with pytest.raises(Refusal, match=f"each side from 1 to {sides}, not {tactics}"):
        lab.odds(Rules("kowsauni"), sides_of(*[ANN] * sides), assumed=lab.Assumptions([IDLE] * tactics))


def test_a_fight_is_escaped_only_when_every_side_but_one_gets_away():
    def odds(runners):
        lines = [f"{name}: always escape" for name in runners]
        assumed = lab.Assumptions([lab.Tactics("run.txt", "\n".join([*lines, "always take it", "always let go"]))])
        return lab.odds(Rules("isadoln"), sides_of(ASH, BIRCH, CEDAR), fights=5, seed=1, assumed=assumed)

    both = odds(["Birch", "Cedar"])
    assert both.data["escaped"] == 1
    assert "Every side but one escapes" in text(both)
    assert sum(odds(["Birch"]).data["win"]) == 1


def test_advice_is_about_the_side_of_whoever_is_asked(fights):
    fights.new("brawl", Rules("kowsauni"), sides_of(BO, CY, ANN))
    options = lab.advise(fights, "brawl", count=5, assumed=PLAIN).data["options"]
    assert {each["option"]: each["win"] for each in options} == {"attack Cy": 1, "attack Bo": 0, "pass": 0}


def test_a_side_that_a_move_has_emptied_keeps_its_place_in_the_list(fights):
    fights.new("brawl", Rules("kowsauni"), sides_of(ANN, BO, CY))
    fights.post("brawl", "GM: move Bo to side 3")
    result = lab.fight_odds(fights, "brawl", count=5, assumed=lab.Assumptions([lab.Tactics("plain"), IDLE, IDLE]))
    assert result.data["win"] == [1, 0, 0]
    assert "Side 3 wins: Bo and Cy" in text(result)
    assert "Side 2" not in text(result)


@pytest.mark.parametrize("moves", ["move Ash to side 3", "move Ash to side 2, move Birch to side 1"])
def test_a_duel_whose_sides_have_been_changed_is_played_as_the_rules_play_it(fights, moves):
    """In Isadoln the lowest side starts each round, whoever is listed first."""
    fights.new("duel", Rules("isadoln"), sides_of(ASH, BIRCH), DiceSource.REPORTED)
    fights.post("duel", "Birch: fight")
    fights.post("duel", f"GM: {moves}")
    with fights.opened("duel") as stored:
        staged = from_row(Rules("isadoln").game, stored.last(), PLAIN).trial
    trial = replace(staged, script=(), state=after_the_open_turn(staged))
    by_code, by_rules = (simulate([replace(trial, interpreted=each)], 20, 1, Workers())[0] for each in (False, True))
    assert by_code.tally == by_rules.tally


def after_the_open_turn(trial):
    fight = trial.fight()
    finish_open_turn(trial, fight, SeededTable(Players(fight, trial.orders), 0, 0))
    return msgspec.json.encode(fight)


def test_a_script_plays_and_asks_about_three_sides():
    assert api.odds("kowsauni", [ANN], [BO], [CY], fights=5).win == (0, 0, 1)
    fight = api.new_fight("kowsauni", [ANN], [BO], [CY])
    fight.post("Ann: attack Bo\nCy: attack Ann")
    assert fight.standings().outcome == api.Outcome(kind="win", side=3)
