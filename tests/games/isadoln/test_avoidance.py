import pytest

from tests.games.isadoln.duels import ASH, BIRCH, duel, sheet
from tests.playing import Bout


@pytest.mark.parametrize(("face", "outcome"), [(13, ("avoided", 2)), (12, None)])
def test_a_tie_avoids_the_fight(face, outcome):
    bout = Bout("isadoln", sheet("Ash", level=4), BIRCH).post(f"Birch: avoid, rolled {face}", "Ash: rolled 10")
    assert bout.outcome == outcome


@pytest.mark.parametrize(("level", "chance"), [(1, 21 / 40), (4, 153 / 400)])
@pytest.mark.stakes
def test_the_chance_to_avoid(level, chance):
    assert Bout("isadoln", sheet("Ash", level), BIRCH).waiting.stakes["avoid"]["avoid"] == pytest.approx(chance)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_avd_is_the_level(level):
    assert f"1d20 + {level} AVD" in Bout("isadoln", ASH, sheet("Birch", level)).post("Birch: avoid, rolled 9").reply


def test_avoidance_comes_before_the_first_attack():
    assert "has passed" in duel().post("Ash: pass").refusal("Birch: avoid")


@pytest.mark.parametrize("ruling", ["first-attack", "own-attack"])
def test_there_is_one_try(ruling):
    bout = Bout("isadoln", ASH, BIRCH, avoid_until=ruling).post("Birch: avoid, rolled 1", "Ash: rolled 20, pass")
    assert "has passed" in bout.refusal("Birch: avoid")


def test_a_ruling_keeps_avoidance_open_after_being_attacked():
    bout = duel(avoid_until="own-attack").post("Ash: attack, rolled 1", "Birch: dodge, rolled 4")
    assert bout.post("Birch: avoid, rolled 10", "Ash: rolled 10").outcome == ("avoided", 2)


def test_a_late_avoidance_takes_the_whole_turn():
    bout = duel(avoid_until="own-attack").post("Ash: pass", "Birch: avoid, rolled 1", "Ash: rolled 10")
    assert (bout.round, bout.waiting.fighter) == (2, "Ash")


def test_attacking_back_forfeits_a_late_avoidance():
    bout = duel(avoid_until="own-attack").post("Ash: pass", "Birch: attack, rolled 1", "Ash: take it, pass")
    assert "has passed" in bout.refusal("Birch: avoid")


def test_a_challenger_cannot_avoid():
    assert "Only the challenged" in duel(avoid_until="own-attack").refusal("Ash: avoid")


def test_each_of_the_challenged_answers_alone_against_the_first_challenger():
    bout = Bout("isadoln", [ASH, sheet("Alder")], [BIRCH, sheet("Beech")])
    bout.post("Birch: avoid, rolled 10", "Ash: rolled 10", "Beech: fight")
    assert (bout["Birch"].status, bout.outcome, bout.round) == ("avoided", None, 1)
