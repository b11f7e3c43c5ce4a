import pytest

from tests.games.isadoln.duels import duel, melee


def test_the_challenger_acts_first_and_nobody_rolls_initiative():
    bout = duel()
    assert (bout.round, bout.waiting.fighter) == (1, "Ash")
    assert bout.waiting.options == ["attack Birch", "attack Birch with luck", "escape", "escape with luck", "pass"]


@pytest.mark.parametrize("orders", ["move, attack, rolled 1", "attack, rolled 1, move"])
def test_a_move_may_go_on_either_side_of_an_attack(orders):
    bout = duel().post(f"Ash: {orders}", "Birch: take it")
    assert (bout["Birch"].hp, bout.waiting.fighter) == (90, "Birch")


@pytest.mark.parametrize("orders", ["move", "move, move"])
def test_moves_alone_are_a_pass(orders):
    assert duel().post(f"Ash: {orders}").waiting.fighter == "Birch"


@pytest.mark.parametrize("orders", ["attack, attack", "escape, attack", "escape, escape"])
def test_a_turn_has_one_attack_or_one_escape(orders):
    assert "Ash" in duel().refusal(f"Ash: {orders}")


def test_sides_take_it_in_turns_while_both_have_someone_to_act():
    bout, order = melee("Ash Alder Aspen", "Birch"), []
    while bout.round == 1:
        order.append(bout.waiting.fighter)
        bout.post(f"{order[-1]}: pass")
    assert (order, bout.waiting.fighter) == (["Ash", "Birch", "Alder", "Aspen"], "Ash")


def test_a_fallen_fighter_loses_their_turn_and_the_side_fights_on():
    bout = melee("Ash", "Birch Beech").post("GM: set Birch hp 5", "Ash: attack Birch, rolled 1", "Birch: take it")
    assert (bout["Birch"].status, bout.outcome, bout.waiting.fighter) == ("down", None, "Beech")
