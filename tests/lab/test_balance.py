"""Questions about a whole game."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from distributed import LocalCluster

from overseer.lab.backend import Compiled, Interpreted
from overseer.lab.ranking import compiled
from overseer.lab.ranking.compiled import CompiledRoster
from overseer.lab.ranking.roster import UNPLAYED, Block
from overseer.lab.tournament import Tournament, with_orders_found
from overseer.lab.workers import Workers
from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.lab.budgets import roster_of
from overseer.service.rulebooks import Rules, ready_characters
from tests.fighters import ASH, BIRCH, brawler
from tests.playing import rules, text_of

SEEDED = lab.Method(lab.Tactics("plain"), seed=1, fights=200)
SMALL = lab.Spending(14, ["power", "def", "CD", "life"])
# Even with no dashboard a scheduler serves health checks, by default on every interface.
HEALTH_CHECKS = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}


def test_every_legal_build_is_ranked_once():
    rows = lab.rank_builds(Rules("kowsauni"), SMALL, field=20, method=SEEDED).data["rows"]
    builds = {tuple(row["build"].values()) for row in rows}
    assert len(rows) == len(builds) == 560  # 13 points among four stats, once Life has its 1.
    assert all(sum(build) == 14 and build[3] for build in builds)


def test_halving_finds_the_builds_that_playing_everyone_in_full_does():
    rules = Rules("kowsauni")
    halved = lab.rank_builds(rules, SMALL, field=560, method=replace(SEEDED, fights=20, rounds=30)).data["rows"]
    full = lab.rank_builds(rules, SMALL, field=None, method=replace(SEEDED, fights=8, rounds=30)).data["rows"]
    halved, full = ([tuple(row["build"].values()) for row in rows] for rows in (halved, full))
    assert set(halved[:5]) <= set(full[:15])


@pytest.mark.parametrize("game", ["kowsauni", "isadoln", "corps"])
@pytest.mark.slow
def test_a_compiled_block_of_pairings_has_the_wins_that_the_rules_give(game):
    spending = {"kowsauni": lab.Spending(9), "isadoln": lab.Spending(), "corps": lab.Spending(41)}[game]
    _, roster = roster_of(Rules(game), spending, lab.Method(lab.Tactics("sensible"), rounds=30), Workers())
    roster = with_orders_found(roster, 1, Workers())
    block = Block(np.array([3, 20, 41]), np.array([7, 30]), repeats=4, seed=1)
    winners = CompiledRoster(roster).playing(block)()
    assert winners.tolist() == roster.playing(block)().tolist()
    assert {1, 2} <= set(winners.flat)


SUMMONERS = """game Summoners
stat Grit, Edge, 0 to 3
health 3
beaten when Grit is 3
character Imp: Grit 0, Edge 0
order by Edge
action "jab" a foe
    if 1d6 + Edge > 5
        damage target by 1 + Grit
    otherwise if Edge is 3 and 1d20 is 1
        summon Imp
"""


def test_builds_that_summon_or_fall_at_once_are_ranked_as_the_interpreter_ranks_them(monkeypatch):
    """With hardly a pilot, the code has no room for the summoned, and leaves those fights to the interpreter."""
    monkeypatch.setattr(compiled, "PILOT", 1)
    _, roster = roster_of(rules(SUMMONERS), lab.Spending(3), SEEDED, Workers())
    everyone = np.arange(len(roster.builds))
    assert UNPLAYED in CompiledRoster(roster).playing(Block(everyone, everyone, 20, 1))()
    with Workers() as workers:
        ours, theirs = (
            Tournament(roster, 1, each(workers)).against_field(everyone, 1, 20) for each in (Compiled, Interpreted)
        )
    assert ours == theirs


@pytest.mark.slow
def test_builds_share_the_orders_that_are_found_for_them():
    rest = SheetText("Life 4, Power 0, CD 1\nNPC: yes\nPowers: Heavy Blow")
    spending, method = lab.Spending(2, ["def", "speed"], rest), replace(SEEDED, tactics=lab.Tactics("sensible"))
    assert "use Heavy Blow" in text_of(lab.rank_builds(Rules("kowsauni"), spending, method=method).document)


@pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")
@pytest.mark.best_play
@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_figures():
    def rows(scheduler):
        method = replace(SEEDED, fights=4, scheduler=scheduler)
        studies = (
            lab.rank_builds(Rules("isadoln"), field=None, method=method),
            lab.matchups(Rules("guild-sparring"), method=replace(method, tactics=lab.Tactics("sensible"))),
        )
        return [study.data["rows"] for study in studies]

    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": HEALTH_CHECKS}
    with LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster:
        assert rows(cluster.scheduler_address) == rows("")


def test_a_plug_in_is_ranked_by_its_rules_once_it_is_given_a_budget():
    with pytest.raises(Refusal, match="no usual budget"):
        lab.rank_builds(Rules("tug"))
    (row,) = lab.rank_builds(Rules("tug"), lab.Spending(4), method=SEEDED).data["rows"]
    assert (row["build"], row["win"]) == ({"heft": 4}, pytest.approx(0.45, abs=0.15))


@pytest.mark.parametrize(
    ("spending", "fault"),
    [
        (lab.Spending(30, ["charm"]), "“charm” is not one stat"),
        (lab.Spending(900), "limit of 100,000 builds"),
    ],
)
def test_a_budget_that_cannot_be_ranked_is_refused(spending, fault):
    with pytest.raises(Refusal, match=fault):
        lab.rank_builds(Rules("kowsauni"), spending)


def test_the_point_that_brings_a_level_can_be_worse_than_none():
    sheet, foe = (
        SheetText("Name: Ash\nSTR 9, DEX 10\nWeapon: Sword 4"),
        SheetText("Name: Foe\nSTR 8, DEX 8\nWeapon: Axe 5"),
    )
    for ruling, worse in (("within-10", True), ("at-least", False)):
        rules = Rules("isadoln", [f"dodge={ruling}"])
        rows = lab.worth(rules, sheet, [foe], method=replace(SEEDED, fights=20_000)).data["rows"]
        assert next(row for row in rows if row["stat"] == "charisma")["worse"] is worse


def test_a_stat_that_shows_nothing_says_why():
    rules = Rules("corps")
    study = lab.worth(rules, ready_characters(rules.game)["bob"], method=replace(SEEDED, fights=4_000))
    rows = {row["stat"]: row for row in study.data["rows"]}
    assert (rows["agility"]["change"], rows["agility"]["takes"], rows["presence"]["takes"]) == (0, 2, None)
    assert rows["agility"]["then"] > rows["agility"]["margin"]
    assert "nothing changes with so few: 2 points give +" in text_of(study.document)
    assert "these duels never use it" in text_of(study.document)


def test_a_sheet_with_every_stat_at_its_limit_is_refused():
    with pytest.raises(Refusal, match="No stat of Ox can take one more point"):
        lab.worth(Rules("tug"), SheetText("Name: Ox\nHeft 9"))


@pytest.mark.slow
def test_the_two_halves_of_a_matchup_are_different_fights():
    """Speed settles who starts, so with the same dice each fight would count twice and the margin be too narrow."""
    sheets = [SheetText(brawler(name, life=3, dice=4, speed=speed)) for name, speed in (("Ash", 1), ("Birch", 2))]
    studies = (
        lab.matchups(Rules("kowsauni"), sheets, method=replace(SEEDED, seed=seed, fights=2)) for seed in range(12)
    )
    assert 0.5 in {study.data["rows"][1]["win"] for study in studies}


def test_a_ruling_is_compared_with_the_reading_in_force():
    rules = Rules("isadoln", ["dodge_cost=free"])
    rows = lab.compare_rulings(rules, "Dodge Cost", [SheetText(ASH), SheetText(BIRCH)], method=SEEDED).data["rows"]
    assert [row["reading"] for row in rows[:2]] == ["free", "move"]


def test_a_game_that_cannot_tell_a_stalemate_is_judged_by_its_fights_alone():
    rows = lab.stalemates(Rules("tug"), lab.Spending(4), method=replace(SEEDED, fights=5)).data["rows"]
    assert [(row["among"], row["of"]) for row in rows] == [("fights", 5)]


def test_a_build_has_a_column_for_each_stat():
    study = lab.rank_builds(Rules("kowsauni"), lab.Spending(3, ["power", "life"]), method=SEEDED)
    assert study.csv().splitlines()[0] == "rank,physical_power,life,win,margin,fights"


def test_the_second_row_19_is_as_good_as_row_20():
    sheets = [SheetText(brawler(name, power=0, life=9, dice=dice)) for name, dice in (("Ash", 19), ("Birch", 20))]
    rows = lab.compare_rulings(Rules("kowsauni"), "dice_19", sheets, method=replace(SEEDED, fights=4_000)).data["rows"]
    wins = {(row["fighter"], row["reading"]): row["win"] for row in rows}
    assert wins["Ash", "5d10"] < 0.35
    assert wins["Ash", "9d6"] == pytest.approx(0.5, abs=0.05)


def test_mirror_matches_that_cannot_be_won_are_counted():
    """With no dice, a blow does nothing unless Power is above Defense."""
    rest = SheetText("Life 1")
    mirrors, *_ = lab.stalemates(Rules("kowsauni"), lab.Spending(8, ["power", "def"], rest), method=SEEDED).data["rows"]
    assert (mirrors["count"], mirrors["of"]) == (5, 9)


def test_names_stay_text_in_a_spreadsheet_and_a_picture():
    sheets = [SheetText(brawler("=1+1", power=9)), SheetText(brawler("@Bo $x_$"))]
    study = lab.matchups(Rules("kowsauni"), sheets, method=SEEDED)
    table = list(csv.DictReader(study.csv().splitlines()))
    assert (table[1]["fighter"], table[1]["foe"][:4], table[1]["win"]) == ("'=1+1", "'@Bo", "1.000000")
    assert study.png().startswith(b"\x89PNG")


def test_a_ruling_that_the_duels_never_meet_is_said_to_be():
    sheets = [SheetText(brawler(name, dice=3)) for name in ("Ash", "Birch")]
    study = lab.compare_rulings(Rules("kowsauni"), "dice_19", sheets, method=SEEDED)
    assert not study.data["met"]
    assert "these duels never meet this ruling" in text_of(study.document)


def test_with_two_tactics_the_row_has_the_first():
    method = replace(SEEDED, tactics=lab.Tactics("magic"), against=lab.Tactics("idle.txt", "always pass"))
    assert {row["win"] for row in lab.matchups(Rules("guild-sparring"), method=method).data["rows"]} == {1}
