"""The search for good orders. How near it comes to true best play is measured in `benchmarks/search.py`."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from overseer.lab import npcs
from overseer.lab.arenas import InterpretedArena, Run, Sum
from overseer.lab.backend import Compiled
from overseer.lab.search.contest import Goal, shared_out
from overseer.lab.search.finding import Search
from overseer.lab.search.matrix import equilibrium
from overseer.lab.search.replies import Reply
from overseer.lab.staging import from_sheets
from overseer.lab.workers import Workers
from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.describing import source_of
from overseer.service.lab.duels import cast_of
from overseer.service.rulebooks import Rules, ready_characters
from tests.fighters import ASH, BIRCH
from tests.lab.staged import PLAIN, QUICK, sides_of
from tests.playing import Bout, rules, text_of

# A jab wins in six rounds. Four rounds of winding up, and then a swing, win in five.
WIND_UP = """game Wind Up
stat Speed, 0 to 3
health 6
pool Charge
order by Speed
action "jab" a foe
    damage target by 1
action "wind up"
    add 1 to Charge
action "swing" a foe
    damage target by 6 if Charge >= 4 otherwise 0
    set Charge to 0
"""
SLOW, FAST = "Name: Ash\nSpeed 1", "Name: Birch\nSpeed 2"
AGAINST_PLAIN = lab.Assumptions([lab.Tactics("sensible"), lab.Tactics("plain")])


def ready(game, *names):
    return [[ready_characters(Rules(game).game)[name]] for name in names]


@pytest.mark.parametrize(
    ("table", "rows", "columns"),
    [
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], [1 / 3] * 3, [1 / 3] * 3),
        ([[3, -1], [-2, 1], [-3, -3]], [3 / 7, 4 / 7, 0], [2 / 7, 5 / 7]),
        ([[1, 1], [1, 1]], [1, 0], [1, 0]),
    ],
)
def test_a_table_of_outcomes_is_mixed_so_that_neither_can_gain(table, rows, columns):
    assert [list(chances) for chances in equilibrium(np.array(table, float))] == [
        pytest.approx(rows),
        pytest.approx(columns),
    ]


@pytest.mark.parametrize(
    ("game", "seats"),
    [("kowsauni", [[1], [5]]), ("corps", [[2, 3], [4]]), ("powers", [[0], [1]]), ("secret-moves", [[0], [1]])],
)
@pytest.mark.slow
def test_machine_code_follows_any_orders_as_the_interpreter_does(game, seats):
    chosen = Rules(game)
    cast = cast_of(chosen, ())
    stage = from_sheets(
        chosen.game, chosen.rulebook.rulings, [[cast[at] for at in it] for it in seats], replace(QUICK, rounds=12)
    )
    search = Search(stage.bout, 1, Compiled(Workers()))
    first, second = (Reply(search.contest, Goal(team), [], search.efforts[team]).breeder for team in (0, 1))
    compiled = pickle.loads(pickle.dumps(search.contest.arenas[0]))
    interpreted = InterpretedArena(compiled.trial, compiled.names)
    for number in range(15):
        lineup, numbers = first.changed(first.new()) + second.new(), range(number, number + 2)
        assert compiled.tally(lineup, 7, numbers) == interpreted.tally(lineup, 7, numbers), lineup
        ours, theirs = (it.play([lineup], [Run(numbers)], 7, noting=True) for it in (compiled, interpreted))
        is_summoning = game == "powers"  # Only machine code counts the orders that the summoned follow.
        assert is_summoning or ours.followed.sum(0).tolist() == theirs.followed.sum(0).tolist()
    entries = [first.new() for _ in range(3)]
    runs = [Run(range(2), after=second.new()), Run(range(2, 3), after=second.new())]
    assert sums_by_entry(compiled.play(entries, runs, 7)) == sums_by_entry(interpreted.play(entries, runs, 7))


def sums_by_entry(results):
    return [results.sums[results.entry == entry, : Sum.HEALTH].sum(0).tolist() for entry in np.unique(results.entry)]


def test_a_rare_scheme_gets_its_share_of_a_few_fights_in_the_long_run():
    shared = [list(shared_out(range(5, 9), [0.9, 0.1], rounding / 10 + 0.05)) for rounding in range(10)]
    assert all([*common, *rare] == [5, 6, 7, 8] for common, rare in shared)
    assert sum(len(rare) for _, rare in shared) == 4


def test_a_plan_of_several_steps_is_found_and_can_be_pasted_as_orders():
    game, sides = rules(WIND_UP), sides_of(SLOW, FAST)
    assert lab.odds(game, sides, fights=10, assumed=PLAIN).data["win"] == [0, 1]
    found = lab.odds(
        game, sides, fights=10, seed=1, assumed=lab.Assumptions([lab.Tactics("best"), *PLAIN.tactics])
    ).data
    (its,) = found["fighters"][0]["lists"]
    assert found["win"] == [1, 0]
    assert len(its["orders"]) <= 2
    bout = Bout(WIND_UP, SLOW, f"{FAST}\nTactic: plain")
    bout.post(f"Ash: {', '.join(its['orders'])}, always jab weakest")
    assert bout["Birch"].hp == 0


def test_both_sides_search():
    data = lab.odds(rules(WIND_UP), sides_of(SLOW, FAST), fights=10, seed=1).data
    assert (data["win"], data["gain"]) == ([0, 1], pytest.approx(0, abs=0.01))


def test_a_wrestler_is_found_to_wrestle():
    data = lab.odds(Rules("corps"), ready("corps", "odo", "bob"), fights=2_000, seed=1, assumed=QUICK).data
    assert data["win"][0] > 0.9
    assert "always grapple weakest" in data["fighters"][0]["orders"]


def test_a_seed_gives_the_same_orders_and_exact_odds_are_for_those():
    def odds(**how):
        return lab.odds(Rules("d20"), ready("d20", "ilse", "brakka"), seed=3, assumed=QUICK, **how).data

    simulated, exact = odds(), odds(exact=True)
    assert [each["lists"] for each in simulated["fighters"]] == [each["lists"] for each in exact["fighters"]]
    assert (exact["method"], exact["win"][0]) == ("exact", pytest.approx(simulated["win"][0], abs=0.005))


def test_secret_moves_are_mixed_so_that_no_one_move_beats_them():
    sides = ready("secret-moves", "ilse", "bo")
    data = lab.odds(Rules("secret-moves"), sides, fights=4_000, seed=1, assumed=QUICK).data
    assert data["win"][0] == pytest.approx(data["win"][1], abs=0.08)
    assert any("% of the time" in order for order in data["fighters"][0]["orders"])


def test_stalling_to_the_cap_is_told_of():
    turtles = WIND_UP + 'action "hide"\n    heal me by 6\n'
    result = lab.odds(
        rules(turtles.replace("by 6 if", "by 2 if")),
        sides_of(SLOW, FAST),
        fights=10,
        seed=1,
        assumed=replace(QUICK, rounds=20),
    )
    assert result.data["undecided"] == 1
    assert "This rests on the cap of 20 rounds" in text_of(result.document)


def test_a_plug_in_gets_a_smaller_search_and_is_told_so():
    result = lab.odds(Rules("tug"), sides_of("Name: Ox\nHeft 2", "Name: Yak\nHeft 2"), fights=50, seed=1)
    assert result.data["tactics"] == ["best"]
    assert "the search for good play was far smaller" in text_of(result.document)


def test_a_hidden_fighters_orders_are_not_told():
    result = lab.odds(rules(WIND_UP), sides_of(f"{SLOW}\nHidden: yes", FAST), fights=10, seed=1, assumed=AGAINST_PLAIN)
    assert result.data["fighters"][0]["lists"] is None
    assert "swing" not in text_of(result.document)


def test_advice_tells_winning_from_surviving(fights):
    fights.new("ford", Rules("isadoln"), sides_of(ASH, BIRCH))
    fights.post("ford", "Birch: fight")
    fights.post("ford", "GM: set Ash hp 8")
    result = lab.advise(fights, "ford", "Ash", count=2_000, seed=1, assumed=QUICK)
    safest = next(each for each in result.data["options"] if each["safest"])
    assert safest["option"].startswith("escape")
    assert safest["cautious"]["escapes"] > 0.5 > safest["cautious"]["falls"]
    assert "To survive" in result.data["advice"]
    with pytest.raises(Refusal, match="waiting for Ash, so Birch has no choice"):
        lab.advise(fights, "ford", "Birch")


def test_advice_on_a_secret_move_is_to_choose_at_random(fights):
    fights.new("duel", Rules("secret-moves"), ready("secret-moves", "ilse", "bo"))
    data = lab.advise(fights, "duel", "Bo", count=200, seed=1, assumed=QUICK).data
    assert (data["fighter"], sum(each["share"] for each in data["options"])) == ("Bo", pytest.approx(1))
    assert "choose at random" in data["advice"]


@pytest.mark.best_play
@pytest.mark.slow
def test_an_npc_whose_tactic_is_best_plays_a_winning_plan():
    bout = Bout(WIND_UP, f"{SLOW}\nTactic: best", FAST)
    bout.post("GM: set Ash charge 2", "GM: set Ash hp 4")
    assert "Ash would" in bout.post("Birch: jab Ash", dry_run=True).reply
    for _ in range(3):
        bout.post("Birch: jab Ash")
    assert (bout["Ash"].hp, bout["Birch"].hp) == (1, 0)


def test_an_npc_does_not_see_a_hidden_foes_numbers():
    game = WIND_UP.partition('action "wind')[0] + 'action "gamble" a foe\n    add 1 to Charge\n'
    game += "    damage target by 99 if 1d2 is 2 otherwise 0"

    def gambles(foe):
        return Bout(game, "Name: Ash\nSpeed 3\nTactic: best", f"{FAST}\nNPC: yes\n{foe}")["Ash"].charge

    assert (gambles("HP 1"), gambles("HP 60"), gambles("HP 1\nHidden: yes")) == (0, 1, 1)


def test_an_npc_chooses_a_secret_move_only_once_the_others_are_in():
    ilse, bo = (sheets[0].text for sheets in ready("secret-moves", "ilse", "bo"))
    bout = Bout("secret-moves", ilse, f"{bo}\nTactic: best")
    (option, *_) = bout.json["waiting"][0]["options"]
    bout.post(f"Ilse: {option}")
    assert bout.round == 2


def test_other_fights_can_be_written_to_while_an_npc_thinks(fights, monkeypatch):
    for name in ("slow", "other"):
        fights.new(name, rules(WIND_UP), sides_of(f"{SLOW}\nTactic: {'best' if name == 'slow' else 'plain'}", FAST))
    think = npcs.think

    def think_beside_another_post(situation):
        fights.post("other", "GM: heal Ash 1")
        return think(situation)

    monkeypatch.setattr(npcs, "think", think_beside_another_post)
    assert fights.post("slow", "Birch: jab Ash").data["entry"] == 1
    assert fights.show("other").data["entry"] == 1


def test_no_preview_shows_what_an_order_leaves_to_chance():
    bout = Bout(WIND_UP, SLOW, FAST).post("Ash: wind up 50% of the time, always jab Birch")
    assert "Ash would" in bout.post("Birch: jab Ash", dry_run=True).reply


def test_a_secret_move_that_is_left_to_chance_is_drawn_afresh_after_an_undo():
    ilse, bo = (sheets[0].text for sheets in ready("secret-moves", "ilse", "bo"))
    bout, replies = Bout("secret-moves", ilse, bo).post("Bo: thrust 50% of the time, always slash"), set()
    for _ in range(30):
        replies.add("thrust" in bout.post("Ilse: parry").reply.partition("\n\n")[0])
        bout.fights.undo(bout.name, "again")
    assert replies == {True, False}


def test_against_several_who_choose_in_secret_advice_is_still_to_choose_at_random(fights):
    text = source_of(Rules("secret-moves")).replace("duels only", "")
    ilse, bo = (sheets[0].text for sheets in ready("secret-moves", "ilse", "bo"))
    fights.new("brawl", rules(text), sides_of([ilse, ilse.replace("Ilse", "Una")], bo))
    data = lab.advise(fights, "brawl", "Bo", count=50, seed=1, assumed=QUICK).data
    assert sum(each["share"] for each in data["options"]) == pytest.approx(1)
