"""Simulating with machine code: its tallies, its room to grow, and its limits."""

import pickle

import pytest

from overseer.lab import interpreter
from overseer.lab.native import Uncompiled
from overseer.lab.native.simulation import Native
from overseer.lab.native.writing import functions, module
from overseer.service.rulebooks import Rules
from overseer.shelf import RulebookText
from tests.lab.staged import DUELS, trial_of

PLAIN = """
game Plain
stat Might
health 10
character Imp: Might 1
action "attack" a foe
    damage target by 1d6
"""


def trial_with(lines, **changes):
    return trial_of(Rules(RulebookText(PLAIN + lines)), "Name: Ann\nMight 1", "Name: Bo\nMight 2", **changes)


@pytest.mark.parametrize("game", DUELS)
def test_the_tally_is_the_interpreters_wherever_the_code_is_sent(game):
    trial = trial_of(game, *DUELS[game])
    sent = pickle.loads(pickle.dumps(Native.of(trial)))
    assert sent.simulate(2**40, range(7, 15)) == interpreter.simulate(trial, 2**40, range(7, 15))


def test_room_is_made_for_the_summoned_and_for_effects():
    trial = trial_with("    change Might by 1 for 9 rounds\n    if 1d6 > 4\n        summon Imp\n", rounds=1)
    tally = Native.of(trial).simulate(1, range(20))
    assert tally == interpreter.simulate(trial, 1, range(20))
    assert max(len(ending.statuses) for ending in tally.endings) > 3


def test_a_rare_fight_that_outgrows_its_room_is_interpreted():
    trial = trial_with("    if 1d1000 + 1d100 is 2\n        summon Imp\n")
    tally = Native.of(trial).simulate(1, range(100_000))
    assert tally.fights == sum(tally.endings.values()) == 100_000
    assert {len(ending.statuses) for ending in tally.endings} == {2, 3}


def test_a_turn_that_never_ends_is_left_to_the_interpreter():
    loops = "".join(f"{'    ' * depth}repeat 100 times\n" for depth in range(1, 5))
    with pytest.raises(Uncompiled, match="past a limit"):
        Native.of(trial_with(f"{loops}{'    ' * 5}add 1d2 - 1d2 to Might\n"))


def test_slow_fights_are_handed_out_few_at_a_time():
    slow = "    repeat 100 times\n        repeat 100 times\n            add 1d2 - 1d2 to Might\n    heal target by 9\n"
    quick, slow = (Native.of(trial_with(lines)).most_at_once for lines in ("", slow))
    assert quick > 100 * slow


def test_arrays_are_kept_within_the_stack(monkeypatch):
    monkeypatch.setattr(functions, "MAX_STACK", 50)
    with pytest.raises(Uncompiled, match="too much room"):
        Native.of(trial_with("    damage target by 90d6kh3\n"))


@pytest.mark.parametrize(("limit", "value"), [("MAX_SECONDS", 0), ("MAX_INSTRUCTIONS", 50)])
def test_compiling_has_a_budget(monkeypatch, limit, value):
    monkeypatch.setattr(module, limit, value)
    with pytest.raises(Uncompiled, match="too long to compile"):
        Native.of(trial_with(""))


def test_a_rulebooks_words_never_reach_the_code():
    trial = trial_with('    set Cry to "unreachable ; ret" if 1d2 is 1 otherwise "{Health}"\nnote Cry, from "none"\n')
    native = Native.of(trial)
    assert native.simulate(1, range(5)) == interpreter.simulate(trial, 1, range(5))
    assert not any(word in native.program.machine.text for word in ("unreachable ; ret", "Cry", "Might", "Ann"))
