import pytest
from skirmish import GAME

from overseer.engine import Refusal
from overseer.testing import ScriptedFight


@pytest.fixture
def fight():
    return ScriptedFight(GAME, ["Rook: Might 4, Skill 1"], ["Wren: Might 2, Skill 4"])


def test_a_script_runs_over_as_many_turns_as_it_answers(fight):
    fight.play("strike Rook", 1, 2, "take it", "strike Wren", 6, 6, "take it")
    assert (fight["Rook"].hp, fight["Wren"].hp, fight.state.outcome.side) == (11, 0, 1)
    assert fight.told[-1] == "Wren is down."


def test_a_test_may_change_a_fighter_between_turns(fight):
    fight["Rook"].grit = 0
    fight.play("strike Rook", 1, 2)
    assert fight["Rook"].hp == 11


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (["parry"], "Wren must say 'strike Rook' or 'pass', but the script has 'parry' next"),
        (["strike Rook", 7], "Wren rolls 2d6 for the strike, but the script has 7 next"),
        (["strike Rook", 3, 4], "Rook must say 'parry' or 'take it', but the script has run out"),
        (["pass", "strike Wren", 6, 6, "take it", 5], "never asked for 5"),
    ],
)
def test_a_script_that_does_not_fit_says_what_the_rules_asked(fight, script, message):
    with pytest.raises(AssertionError, match=message):
        fight.play(*script)


def test_sheets_and_rulings_are_checked():
    with pytest.raises(Refusal, match="has 8 points"):
        ScriptedFight(GAME, ["Rook: Might 5, Skill 5"], ["Wren: Might 2"])
    with pytest.raises(Refusal, match="parry or strike"):
        ScriptedFight(GAME, ["Rook: Might 5"], ["Wren: Might 2"], rulings={"ties": "both"})
    with pytest.raises(TypeError, match="list of sheets"):
        ScriptedFight(GAME, "Rook: Might 5", "Wren: Might 2")
    with pytest.raises(TypeError, match="list of texts"):
        ScriptedFight(GAME, ["rook"], ["wren"], catalogues="[spells.Ember]")


def test_a_ready_character_is_found_whatever_the_case():
    typed, lower = (ScriptedFight(GAME, [name], ["wren"])["Rook"] for name in ("Rook", "rook"))
    assert typed.might == lower.might > 0
