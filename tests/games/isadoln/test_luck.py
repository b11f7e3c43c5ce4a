import pytest

from tests.games.isadoln.duels import ASH, BIRCH, duel, sheet
from tests.playing import Bout


def test_luck_adds_a_d6_and_lck():
    bout = duel(sheet("Ash", STR=5, LCK=2, Weapon=8))
    assert bout.post("Ash: attack with luck, rolled 12, rolled 4", "Birch: take it")["Birch"].hp == 100 - 31


def test_luck_is_spent_even_on_a_dodged_attack():
    bout = duel().post("Ash: attack with luck, rolled 10, rolled 4", "Birch: dodge, rolled 19, pass")
    assert bout["Birch"].hp == 100
    assert "one luck roll" in bout.refusal("Ash: attack with luck")


def test_luck_can_push_a_good_dodge_too_high_even_at_lck_0():
    bout = duel().post("Ash: attack, rolled 16", "Birch: dodge with luck, rolled 24")
    assert bout.waiting.dice == "1d6"
    birch = bout.post("Birch: rolled 6")["Birch"]
    assert (birch.hp, birch.luck_used) == (75, True)


@pytest.mark.parametrize(("pursuit", "status"), [("pursue", "fled"), ("pursue with luck, rolled 10", "standing")])
def test_luck_helps_an_escape_and_a_pursuit(pursuit, status):
    bout = duel().post("Ash: escape with luck, rolled 10, rolled 1", f"Birch: {pursuit}, rolled 3")
    assert bout["Ash"].status == status


def test_luck_cannot_help_avoidance():
    assert "“avoid” cannot be done with luck" in Bout("isadoln", ASH, BIRCH).refusal("Birch: avoid with luck")


@pytest.mark.parametrize("verb", ["pass", "move"])
def test_luck_needs_a_roll(verb):
    assert "luck" in duel().refusal(f"Ash: {verb} with luck")
