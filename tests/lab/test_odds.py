"""Odds and advice, through the service."""

import subprocess
import sys

import pytest

from overseer.lab.native.writing import module
from overseer.lab.simulation import simulate
from overseer.lab.trial import margin
from overseer.lab.workers import Workers
from overseer.markup import Format, write
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.rulebooks import Rules
from tests.fighters import ASH, BIRCH, brawler
from tests.lab.staged import DUELS, PLAIN, QUICK, WINS, sides_of, trial_of

OGRE = "Name: Ogre\nNPC: yes\nHidden: yes\nSTR 9\nHP: 137"


def text(document):
    return "\n".join(write(document, Format.TEXT))


@pytest.mark.parametrize("game", DUELS)
def test_simulation_is_within_its_margin_of_the_truth(game):
    data = lab.odds(Rules(game), sides_of(*DUELS[game]), seed=1, assumed=PLAIN).data
    assert abs(data["win"][0] - WINS[game]) < 2 * data["margin"] < 0.005
    assert sum(data["win"]) + sum(data[kind] for kind in ("draw", "escaped", "avoided", "undecided")) == pytest.approx(
        1
    )
    assert data["fighters"][1]["falls"] == pytest.approx(data["win"][0])


def test_a_seed_gives_the_same_figures_on_any_number_of_threads():
    trial, tallies = trial_of("isadoln", *DUELS["isadoln"]), []
    for threads, seed in ((1, 7), (3, 7), (3, 8)):
        with Workers(threads=threads) as workers:
            tallies.append(simulate([trial], 160_001, seed, workers)[0].tally)
    assert tallies[0] == tallies[1] != tallies[2]


def test_processes_give_the_same_figures_as_the_calling_thread():
    trial = trial_of("tug", "Name: Ox\nHeft 2", "Name: Yak\nHeft 2")
    with Workers(threads=2, processes=True) as workers:
        assert simulate([trial], 1_000, 1, workers) == simulate([trial], 1_000, 1, Workers())


def test_a_margin_is_never_zero_for_a_sample():
    assert margin(0, 100) == pytest.approx(0.037, abs=0.001)
    assert margin(0.5, 10_000) == pytest.approx(0.0098, abs=0.0001)


def test_teams_cannot_be_solved_so_are_simulated_with_a_warning():
    result = lab.odds(Rules("isadoln"), sides_of([ASH, ASH], BIRCH), exact=True, fights=100, assumed=PLAIN)
    assert (result.data["method"], result.data["fights"]) == ("simulated", 100)
    assert "only duels" in result.warnings[0]


@pytest.mark.parametrize("top", ["", "# \n", "\ufeffOur plan: the ford\r\n=====\r\n\r\n"])
def test_a_file_of_tactics_is_followed_and_named(top):
    tactics = lab.Assumptions([lab.Tactics("shy.txt", f"{top}Birch: always avoid")])
    result = lab.odds(Rules("isadoln"), sides_of(ASH, BIRCH), exact=True, assumed=tactics)
    assert result.data["avoided"] == pytest.approx(0.525)
    assert "Tactics assumed: best for Ash; shy.txt for Birch" in text(result.document)


@pytest.mark.parametrize(
    ("tactics", "fault"),
    [
        (lab.Tactics("clever"), "Choose best, sensible or plain"),
        (lab.Tactics("t", "always dodge\nBrich: always avoid"), "line 2: “Brich” is not one of the fighters"),
        (lab.Tactics("t", "always dogde"), "Did you mean “dodge”"),
        (lab.Tactics("t", "alwys dogde\nalways attack"), "line 1"),
        (lab.Tactics("t", "concede"), "made of orders ahead"),
    ],
)
def test_a_tactic_that_is_not_understood_is_refused(tactics, fault):
    with pytest.raises(Refusal, match=fault):
        lab.odds(Rules("isadoln"), sides_of(ASH, BIRCH), assumed=lab.Assumptions([tactics]))


@pytest.mark.parametrize("options", [{"fights": 0}, {"fights": 10**11}, {"seed": -1}, {"seed": 2**64}])
def test_numbers_past_the_limits_are_refused(options):
    with pytest.raises(Refusal, match="must be from"):
        lab.odds(Rules("isadoln"), sides_of(ASH, BIRCH), **options)


def test_raising_from_progress_stops_the_work():
    def stop(done, total, what):
        if done > 100_000:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        lab.odds(Rules("isadoln"), sides_of(ASH, BIRCH), fights=10**10, progress=stop, assumed=PLAIN)


def test_advice_goes_on_from_the_middle_of_a_turn(fights):
    """Ash has rolled 3. On offence that fells Birch; otherwise Birch's blow is more than the guard can stop."""
    sides = sides_of(brawler("Ash", power=7, life=1, speed=2, dice=1), brawler("Birch", power=20, life=1))
    fights.new("duel", Rules("kowsauni"), sides, DiceSource.REPORTED)
    with pytest.raises(Refusal, match="waiting for Ash to roll"):
        lab.advise(fights, "duel")
    assert lab.fight_odds(fights, "duel", exact=True).data["win"][0] == pytest.approx(1 / 3)
    fights.post("duel", "Ash: rolled 3")
    options = lab.advise(fights, "duel", count=100).data["options"]
    assert [(each["option"], each["win"], each["best"]) for each in options] == [
        ("offence", 1, True),
        ("defence", 0, False),
    ]


def test_options_within_the_margin_are_tied(fights):
    fights.new("twins", Rules("kowsauni"), sides_of(brawler("Ash", power=9, life=5, speed=2), [brawler("Rat")] * 2))
    options = lab.advise(fights, "twins", count=100, assumed=PLAIN).data["options"]
    assert [each["option"] for each in options if each["best"]][:2] == ["attack Rat 1", "attack Rat 2"]


def test_advice_is_the_same_whatever_the_fights_own_dice_will_be(fights):
    for name in ("one", "two"):
        fights.new(name, Rules("isadoln"), sides_of(ASH, BIRCH))
        fights.post(name, "Birch: fight")
    one, two = (lab.advise(fights, name, count=2_000, seed=5, assumed=QUICK).data["options"] for name in ("one", "two"))
    assert one == two


def test_rules_that_take_too_long_to_compile_are_interpreted_and_said_to_be(monkeypatch):
    def odds():
        sides = sides_of(brawler("Ash", power=4, life=1, speed=2, dice=1), brawler("Birch", power=5, life=1))
        return lab.odds(Rules("kowsauni"), sides, fights=20, seed=1, assumed=PLAIN)

    compiled = odds()
    monkeypatch.setattr(module, "MAX_INSTRUCTIONS", 10)
    interpreted = odds()
    assert (compiled.data["interpreted"], compiled.data["win"]) == (None, interpreted.data["win"])
    assert "interpreted, which is slower, because these rules" in text(interpreted.document)


@pytest.mark.parametrize("ask", [lab.advise, lab.fight_odds])
def test_a_hidden_fighters_chances_are_for_the_game_master_alone(fights, ask):
    fights.new("cave", Rules("isadoln"), sides_of(OGRE, BIRCH))
    for viewer in ("", "Birch"):
        with pytest.raises(Refusal, match="only the game master"):
            ask(fights, "cave", viewer)
    result = ask(fights, "cave", "GM", count=100, assumed=PLAIN)
    assert "%" in text(result.private)
    assert "%" not in text(result.document)


def test_a_finished_or_empty_fight_has_no_odds(fights):
    fights.new("empty", Rules("isadoln"), [])
    fights.new("over", Rules("isadoln"), sides_of(ASH, BIRCH))
    fights.post("over", "GM: end draw")
    for name, reason in (("empty", "someone on each side"), ("over", "is over")):
        with pytest.raises(Refusal, match=reason):
            lab.fight_odds(fights, name)


def test_importing_the_lab_loads_nothing_heavy():
    code = (
        "import sys, overseer.cli, overseer.service.lab; overseer.cli.app_of(); "
        "print({'llvmlite', 'numpy', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.slow
def test_a_sensible_ogre_does_not_spend_every_turn_dodging_the_party():
    sides = sides_of("Name: Ogre\nNPC: yes\nSTR 20\nWeapon: Club 30\nHP: 300", [ASH, BIRCH])
    assert lab.odds(Rules("isadoln"), sides, fights=1_000, seed=1, assumed=QUICK).data["win"][0] > 0.9
    assert lab.odds(Rules("isadoln"), sides, fights=1_000, seed=1, assumed=PLAIN).data["win"][0] < 0.1
