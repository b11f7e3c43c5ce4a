"""The lab in games that are made from rulebooks."""

from dataclasses import replace

import pytest

from overseer.lab.simulation import simulate
from overseer.lab.solving import solve
from overseer.lab.staging import from_row
from overseer.lab.trial import Unsolved, margin
from overseer.lab.workers import Workers
from overseer.service import lab
from overseer.service.rulebooks import Rules, ready_characters
from overseer.shelf import starters
from tests.lab.staged import PLAIN, QUICK, sides_of, trial_of
from tests.playing import rules
from tests.sparing import sampled

DUEL = """game Duel
stat Edge, 0 to 3
health 3
order by seat
action "jab" a foe
    if 1d4 + Edge >= 3
        damage target by 1
"""
ANN, BO = "Name: Ann\nEdge 0", "Name: Bo\nEdge 1"


def solved(trial):
    with Workers() as workers:
        tally, why_interpreted = solve(trial, workers)
    assert bool(why_interpreted) == trial.interpreted
    return tally


def assert_alike(tally, other):
    assert dict(tally.endings) == pytest.approx(dict(other.endings), abs=1e-12)
    assert tally.length() == pytest.approx(other.length())


def test_six_health_against_eight_in_sparring():
    trial = trial_of("guild-sparring", "Name: Wren\nHP 6\nMagic 0", "Name: Tam\nHP 8\nMagic 0")
    assert solved(trial).win(1) == pytest.approx(0.26188515255, abs=1e-11)


def test_a_rule_for_one_round_is_not_lost_by_turning_back_the_clock():
    """Ann must hit in all three rounds, and Bo must miss in one of the first two."""
    tally = solved(trial_of(rules(DUEL + "when the round ends\n    if round is 3\n        call a draw\n"), ANN, BO))
    assert tally.win(1) == pytest.approx(0.5**3)
    assert tally.win(2) == pytest.approx(0.75**3 * (1 - 0.5**3))


MORE = {
    "the round": "when the round ends\n    if round is 2\n        heal me by 2\n    if round is 6\n        call a draw",
    "a counter": "pool Fury\nafter I take damage\n    add 1 to Fury\n    if Fury is 2\n        damage attacker by 1",
    "several actions": "when my turn starts\n    set Actions to 1d2",
    "an effect": "after I take damage\n    change Edge by 1 for 2 rounds",
    "a status": "status Bleeding\n    when my turn starts\n        damage me by 1d2 - 1\n"
    "after I deal damage\n    if target is not me\n        give target Bleeding for 2 turns",
    "a throw used twice": "when my turn ends\n    let luck = 2d3\n    if luck > 3 and luck is not 5\n"
    "        damage me by luck - 4",
    "two open throws": "when my turn ends\n    if 1d4 + 1 < 1d3! - 1d2\n        damage me by 1",
    "kept and marked dice": "when my turn ends\n    damage me by 3d3kl2 - 4 + 1dF",
    "counted dice": "when my turn ends\n    damage me by (Health)d6 counting 6 or more",
    "a natural roll": "when my turn ends\n    let x = 1d6 + Edge\n    if natural(x) is 1\n        damage me by x",
    "single dice": "when my turn ends\n    let luck = 3d3\n    if highest(each die in luck) is 2\n        I flee",
    "a summon": "character Imp: Edge 0\nafter I take damage\n"
    "    if Side is 1 and Health is 1 and count(each entrant) is 2\n        summon Imp",
}


@pytest.mark.parametrize("more", MORE)
def test_machine_code_finds_the_exact_odds_that_the_interpreter_does(more):
    trial = trial_of(rules(DUEL + MORE[more]), ANN, BO)
    assert_alike(solved(trial), solved(replace(trial, interpreted=True)))


@pytest.mark.parametrize("more", list(MORE)[:5])
def test_exact_odds_agree_with_simulation(more):
    trial, fights = trial_of(rules(DUEL + MORE[more]), ANN, BO), 100_000
    exact = solved(trial)
    with Workers() as workers:
        played = simulate([trial], fights, 1, workers)[0].tally
    for chance in (lambda tally: tally.win(1), lambda tally: tally.share("draw")):
        assert chance(played) == pytest.approx(chance(exact), abs=2 * margin(chance(exact), fights))
    assert played.length() == pytest.approx(exact.length(), rel=0.01)


@pytest.mark.parametrize("sides", [2, 300])
def test_a_cycle_is_left_in_the_end_however_seldom(sides):
    """Each jab hits once in so many, squared, and one hit is enough."""
    text = DUEL.replace("health 3", "health 1").replace("1d4 + Edge >= 3", f"2d{sides} is 2")
    tally, hit = solved(trial_of(rules(text), ANN, BO)), sides**-2
    assert (tally.win(1), tally.length()[1]) == pytest.approx((1 / (2 - hit), 1 / hit), rel=1e-8)


def test_a_number_that_is_only_added_to_does_not_keep_states_apart():
    counting = "pool Jabs\nwhen my turn ends\n    add 1 to Jabs"
    assert_alike(*(solved(trial_of(rules(text), ANN, BO)) for text in (DUEL, DUEL + counting)))


def test_a_duel_whose_states_never_come_round_again_is_not_solved():
    with pytest.raises(Unsolved, match="past the limit"):
        solved(trial_of(rules(DUEL + "when the round ends\n    damage me by round / 100000"), ANN, BO))


def test_a_plug_in_that_counts_the_rounds_is_not_solved_as_if_it_did_not(monkeypatch):
    trial = trial_of(rules(DUEL + "when the round ends\n    damage me by round / 100"), ANN, BO, interpreted=True)
    monkeypatch.setitem(vars(trial.game), "_rules", None)  # As if it were written in Python.
    with pytest.raises(Unsolved, match="count of the rounds"):
        solve(trial, Workers())


def test_a_roll_off_that_stays_tied_goes_to_whoever_joined_first():
    sudden = DUEL.replace("order by seat", "order by Edge, then by a roll-off of 1d2").replace(">= 3", ">= 0")
    tally = solved(trial_of(rules(sudden.replace("health 3", "health 1")), ANN, "Name: Bo\nEdge 0"))
    assert tally.win(1) == pytest.approx(0.5 + 0.5**12, abs=1e-12)


def test_the_odds_count_what_the_game_master_deals_each_round(fights):
    fights.new("fire", rules(DUEL), sides_of(ANN, BO))
    before = lab.fight_odds(fights, "fire", exact=True).data["win"][0]
    fights.post("fire", "GM: damage Bo 1d2 each round for 2 rounds; heal Ann 1 each round")
    with fights.opened("fire") as stored:
        trial = from_row(rules(DUEL).game, stored.last(), PLAIN).trial
    exact, sampled = solved(trial), lab.fight_odds(fights, "fire", seed=1).data
    assert_alike(exact, solved(replace(trial, interpreted=True)))
    assert (sampled["interpreted"], exact.win(1) > before + 0.5) == (None, True)
    assert sampled["win"][0] == pytest.approx(exact.win(1), abs=2 * sampled["margin"])


@pytest.mark.parametrize("name", sampled(starters(), 13))
def test_a_starter_gets_odds_advice_and_matchups(fights, name):
    starter = Rules(name)
    assert starter.game.id == name
    sheets = list(ready_characters(starter.game).values())
    sides = sides_of(*sheets[: 2 if starter.game.duels_only else 3])
    odds = lab.odds(starter, sides, fights=4, seed=1, assumed=PLAIN).data
    assert sum(odds["win"]) + odds["draw"] == 1
    assert lab.matchups(starter, sheets[:2], method=lab.Method(PLAIN.tactics[0], seed=1, fights=2)).data["rows"]
    if waiting := fights.new(name, starter, sides).data["waiting"]:
        advice = lab.advise(fights, name, "GM", count=1, seed=1, assumed=QUICK).data
        assert {each["option"] for each in advice["options"]} >= set(waiting[0]["options"])


def test_builds_may_put_points_into_health():
    rows = lab.rank_builds(Rules("guild-sparring"), field=2, method=lab.Method(seed=1, fights=1)).data["rows"]
    assert len(rows) == 16
