import pytest

from tests.games.isadoln.duels import ASH, BIRCH, duel, melee, sheet
from tests.playing import Bout


@pytest.mark.parametrize(
    "so_far",
    [
        "Ash: attack Birch",
        "Ash: attack Birch with luck, rolled 10",
        "Ash: attack Birch, rolled 10",
        "Ash: attack Birch, rolled 10\nBirch: dodge",
    ],
)
def test_a_removed_target_is_neither_hit_nor_asked(so_far):
    bout = melee("Ash", "Birch Beech").post(so_far).post("GM: remove Birch")
    assert (bout["Birch"].hp, bout.waiting.fighter, bout.waiting.kind) == (100, "Beech", "choice")


def test_a_target_who_is_brought_down_while_asked_is_not_hit():
    bout = melee("Ash", "Birch Beech").post("Ash: attack Birch, rolled 10").post("GM: set Birch hp 0")
    assert (bout["Birch"].hp, bout["Birch"].status, bout.waiting.fighter) == (0, "down", "Beech")


@pytest.mark.parametrize("edit", ["GM: remove Ash", "GM: set Ash hp 0", "Ash: concede"])
def test_a_blow_that_has_been_rolled_lands_though_its_attacker_is_gone(edit):
    bout = melee("Ash Alder", "Birch").post("Ash: attack Birch, rolled 10").post(edit).post("Birch: take it")
    assert (bout["Birch"].hp, "Ash hits for" in bout.reply) == (81, True)


@pytest.mark.parametrize("so_far", ["Ash: escape, rolled 10", "Ash: escape, rolled 10\nBirch: pursue"])
def test_a_removed_pursuer_leaves_the_chase_to_the_next(so_far):
    bout = melee("Ash", "Birch Beech").post(so_far).post("GM: remove Birch")
    assert (bout.waiting.fighter, bout.waiting.options[0]) == ("Beech", "pursue")


@pytest.mark.parametrize("so_far", ["Ash: escape, rolled 10", "Ash: escape, rolled 10\nBirch: pursue"])
def test_nobody_pursues_a_removed_runner(so_far):
    bout = melee("Ash Alder", "Birch Beech").post(so_far).post("GM: remove Ash")
    assert (bout["Ash"].status, bout.waiting.fighter, bout.waiting.options[0]) == ("removed", "Birch", "attack Alder")
    assert "does not pursue" not in bout.reply


def test_a_caught_runner_who_is_removed_is_not_attacked():
    bout = melee("Ash Alder", "Birch").post("Ash: escape, rolled 1", "Birch: pursue, rolled 20").post("GM: remove Ash")
    assert (bout["Ash"].hp, bout.waiting.fighter) == (100, "Alder")


def test_the_next_challenger_contests_an_avoidance_if_the_first_is_removed():
    bout = Bout("isadoln", [ASH, sheet("Alder")], BIRCH).post("Birch: avoid, rolled 10").post("GM: remove Ash")
    assert bout.post("Alder: rolled 10")["Birch"].status == "avoided"


def test_a_number_set_before_the_roll_counts():
    bout = duel().post("Ash: attack").post("GM: set Ash weapon 10")
    assert bout.post("Ash: rolled 10", "Birch: take it")["Birch"].hp == 75


def test_a_level_set_before_the_dodge_changes_its_die():
    assert duel().post("Ash: attack, rolled 10", "Birch: dodge").post("GM: set Birch level 3").waiting.dice == "1d50"
