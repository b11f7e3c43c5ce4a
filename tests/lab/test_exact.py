"""The solver, against published figures, icepool, the rules walked by brute force, and simulation."""

import pytest
from icepool import Die, d

from overseer.lab.simulation import simulate
from overseer.lab.solving import solve
from overseer.lab.staging import Assumptions
from overseer.lab.trial import margin
from overseer.lab.workers import Workers
from overseer.service.rulebooks import Rules, ready_characters
from tests.fighters import brawler
from tests.lab.staged import DUELS, WINS, trial_of


def solved(trial):
    return solve(trial, Workers()).tally


def race(first, second, first_needs, second_needs, turns=60):
    """The chance that the first's running damage gets there no later than the second's."""
    ours = theirs = Die([0])
    wins = before = 0
    for _ in range(turns):
        ours = (ours + first).clip(None, first_needs)
        done = ours.probability(first_needs)
        wins += (done - before) * (1 - theirs.probability(second_needs))
        theirs, before = (theirs + second).clip(None, second_needs), done
    return float(wins)


@pytest.mark.parametrize("game", DUELS)
def test_the_reference_duels(game):
    tally = solved(trial_of(game, *DUELS[game]))
    assert tally.win(1) == pytest.approx(WINS[game], abs=1e-12)
    assert tally.win(1) + tally.win(2) == pytest.approx(1, abs=1e-12)


def test_a_tie_in_speed_with_blows_that_can_fail_agrees_with_icepool():
    ash, birch = "Name: Ash\nPower 2, Defense 3, CD 2, Life 2", "Name: Birch\nPower 2, Defense 3, CD 3, Life 1"
    ours, theirs = (d(6) - 2).clip(0, None), (d(8) - 2).clip(0, None)
    expected = (race(ours, theirs, 10, 20) + 1 - race(theirs, ours, 20, 10)) / 2
    assert solved(trial_of("kowsauni", ash, birch)).win(1) == pytest.approx(expected, abs=1e-10)


def test_isadolns_other_dodge_agrees_with_icepool():
    sheet = "Name: Ash\nNPC: yes\nSTR 10\nWeapon: Axe 20\nHP: 60"
    blow = (d(20) + 30).map(lambda attack: (d(30) >= attack - 10).if_else(0, attack))
    trial = trial_of(Rules("isadoln", ["dodge=at-least"]), sheet, sheet)
    assert solved(trial).win(1) == pytest.approx(race(blow, blow, 60, 60), abs=1e-12)


@pytest.mark.parametrize(("game", "first", "second"), [("kowsauni", "brakka", "vex"), ("corps", "maelis", "grull")])
def test_a_duel_with_powers_agrees_with_simulation(game, first, second):
    ready = ready_characters(Rules(game).game)
    trial = trial_of(game, ready[first], ready[second], assumed=Assumptions())
    with Workers() as workers:
        exact, (sampled, _) = solved(trial), simulate([trial], 100_000, 1, workers)[0]
    assert abs(exact.win(1) - sampled.win(1)) < 2 * margin(exact.win(1), sampled.fights)
    assert exact.length() == pytest.approx(sampled.length(), rel=0.01)


def test_the_interpreter_gives_what_machine_code_does():
    sheet = "Name: Ash\nNPC: yes\nSTR 5, DEX 3\nWeapon: Axe 9\nHP: 12"
    by_code, by_rules = (solved(trial_of("isadoln", sheet, sheet, interpreted=each)) for each in (False, True))
    assert dict(by_rules.endings) == pytest.approx(dict(by_code.endings), abs=1e-12)
    assert by_rules.length() == pytest.approx(by_code.length())


def test_a_plug_ins_duel_is_solved_by_its_rules():
    trial = trial_of("tug", "Name: Ox\nHeft 2", "Name: Yak\nHeft 3")
    exact, (sampled, why) = solved(trial), simulate([trial], 1_000, 1, Workers())[0]
    assert why == "Tug of War is written in Python, and only rulebooks are compiled"
    assert exact.win(1) + exact.win(2) + exact.share("draw") == pytest.approx(1)
    assert abs(exact.win(2) - sampled.win(2)) < 2 * margin(exact.win(2), sampled.fights)


def test_a_stalemate_never_ends():
    wall = "Name: Wall\nPower 1, Defense 9, CD 2, Life 3"
    tally = solved(trial_of("kowsauni", wall, wall))
    assert (tally.share("undecided"), tally.length()) == (pytest.approx(1), None)


def test_a_duel_longer_than_the_cap_is_undecided_only_in_simulation():
    trial = trial_of("kowsauni", brawler("Ash", power=1, life=25, speed=2), brawler("Birch", power=1, life=25))
    with Workers() as workers:
        assert simulate([trial], 10, 1, workers)[0].tally.share("undecided") == 1
    assert (solved(trial).win(1), solved(trial).length()) == (1, (250, 499))
