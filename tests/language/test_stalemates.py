from random import Random

import pytest

from overseer.engine import Status
from overseer.language.running.stalemates import search
from overseer.referee.play.admission import SheetText, check
from overseer.testing.scripted import begun
from tests.language.rulebooks import EVERY_RULEBOOK, RandomTable
from tests.playing import Bout, rules

WALLS = """
game Walls
stat Might, Armor
health 20
action "attack" a foe
    damage target by 1d6 + Might - target's Armor
"""


def bout(more="", *sides):
    names = iter(["Ash", "Bo", "Cy", "Di"])
    sheets = [[f"Name: {next(names)}\n{stats}" for stats in side] for side in sides or [["Armor 6"]] * 2]
    return Bout(WALLS + more, *sheets)


def test_the_warning_names_those_whom_nothing_can_bring_down():
    assert "nobody can win, because nothing can bring down Ash or Bo" in bout().warnings
    assert not bout("", ["Armor 6"], ["Armor 5"]).warnings


def test_others_may_fall_while_each_side_has_one_who_cannot():
    assert "bring down Ash or Cy" in bout("", ["Armor 6", "Armor 0"], ["Armor 6", "Armor 0"]).warnings


def test_an_edit_makes_and_ends_a_stalemate():
    fight = bout("", ["Armor 6"], ["Armor 5"])
    assert fight.post("GM: set Bo Armor 6").warnings
    assert not fight.post("GM: set Ash Might 1").warnings
    assert not fight.post("GM: effect Ash Might -1 for 2 rounds").warnings


WAYS_TO_WIN = {
    "practice": 'action "train"\n    add 1 to Might',
    "a timed change": 'action "hex" a foe\n    change target\'s Armor by -1 for 1 round',
    "points that are saved": 'pool Rage\nwhen I pass\n    add 1 to Rage\naction "roar" a foe, costs 900 Rage\n'
    "    damage target by 1",
    "a middling roll": 'action "feint" a foe\n    if remainder(3 * 1d20, 7) is 4\n        damage target by 1',
    "a middling amount": 'action "aim" an amount up to 9 at a foe\n    if amount is 4\n        damage target by 1',
    "a late round": "when the round ends, if round is 700\n    take 20 from Health",
    "a status": 'status Mad\n    adds 1 to Might\naction "rave"\n    give me Mad for 2 turns',
    "a status that wears off": "status Ward\nnote Warded, from no\nwhen the round starts, if not Warded\n"
    "    give me Ward for 9 rounds\n    set Warded to yes\nwhen my turn ends, if Warded and I have no Ward\n"
    "    take 1 from Health",
    "a win on points": 'note Score, from 0\naction "pose"\n    add 1 to Score\n    if Score is 30\n        I win',
    "another way to be beaten": 'pool Shame\nbeaten when Shame > 9\naction "mock" a foe\n    add 1 to target\'s Shame',
    "a second answer": 'action "lunge" a foe\n    target chooses\n        "duck"\n        "trip"\n'
    "            damage me by 1",
    "a guard that runs out": 'pool Wind, up to 50\naction "lunge" a foe\n    target chooses\n'
    '        "duck", costs 1 Wind\n        "take it"\n            damage target by 1',
    "a parting shot": 'action "bolt"\n    damage each foe by 30\n    I flee',
    "a summon": 'character Wolf: Might 3\naction "howl"\n    summon Wolf',
    "two stones": 'action "throw" a foe, 2 uses\n    damage target by 10',
}
NO_WAYS_TO_WIN = {
    "one stone": 'action "throw" a foe, 1 uses\n    damage target by 19',
    "healing": 'action "rest"\n    heal me by 1d6',
    "a status that does no harm": 'status Proud\n    adds 1 to Armor\naction "preen"\n    give me Proud for 2 turns',
    "points that have a limit": "pool Rage, from 0, up to 899\nwhen I pass\n    add 1 to Rage\n"
    'action "roar" a foe, costs 900 Rage\n    damage target by 1',
    "a guard that never fails": 'action "lunge" a foe\n    target chooses\n        "duck"\n        "take it"\n'
    "            damage target by 1",
    "running away": 'action "bolt"\n    I flee',
}


@pytest.mark.parametrize("way", WAYS_TO_WIN)
def test_any_way_to_win_is_found(way):
    assert not bout(WAYS_TO_WIN[way]).warnings


@pytest.mark.parametrize("way", NO_WAYS_TO_WIN)
def test_what_cannot_win_does_not_hide_a_stalemate(way):
    assert "Stalemate" in bout(NO_WAYS_TO_WIN[way]).warnings


def test_what_a_fall_sets_off_counts():
    revenge, sides = "when I fall\n    damage each foe by 30", (["Armor 6", "Armor 0"], ["Armor 6"])
    assert bout("", *sides).warnings
    assert not bout(revenge, *sides).warnings


def test_a_last_blow_that_has_yet_to_land_is_no_stalemate():
    fight = bout('action "throw" a foe, 1 uses\n    damage target by 1d20').post("Ash: pass", "Bo: throw Ash")
    fight.post("Bo: rolled 1", "GM: heal Ash 1")
    assert not fight.post("Ash: throw Bo").warnings
    assert fight.post("Ash: rolled 19").warnings


def test_past_its_limit_the_search_gives_no_warning(monkeypatch):
    monkeypatch.setattr(search, "MAX_STALEMATE_STEPS", 10)
    assert not bout("# A rulebook of its own, of which nothing is remembered.").warnings


@pytest.mark.slow
def test_nobody_falls_in_random_play_who_was_said_to_be_safe():
    """Whatever a sheet gives is made so low, or so high, that many of these fights are stalemates."""
    rng, stalemates = Random(1), 0
    for text in EVERY_RULEBOOK:
        game = rules(text).game
        cast = [check(game, game.rulebook(), SheetText(sheet)) for sheet in game.ready.values()]
        cast = [each for each in cast if not each.refusal]
        for _ in range(12 if cast else 0):
            fight = begun(game, game.default_rulings, [[rng.choice(cast)], [rng.choice(cast)]])
            numbers = {field.name: rng.choice([-40, 0, 40]) for field in game.fields if field.lowest < 0}
            for fighter in fight.fighters:
                for name, number in numbers.items():
                    setattr(fighter, name, number)
            first, second = fight.fighters
            if not game.can_hurt(fight, first, second):
                stalemates += 1
                for _ in range(30):
                    game.turn(RandomTable(rng), fight)
                    if fight.outcome:
                        break
                assert {first.status, second.status}.isdisjoint([Status.DOWN, Status.DEAD]), text
    assert stalemates > 10
