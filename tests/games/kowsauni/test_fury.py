import pytest

from tests.games.kowsauni.heroes import duel, lost


@pytest.mark.parametrize("ruling", ["every-attack", "once"])
def test_each_blow_has_the_whole_roll_and_meets_defense(ruling):
    bout = duel("PP 6, CD 4", "DEF 4", abilities="Fury", rulings={"extra_turn_dice": ruling})
    assert lost(bout.post("Ash: rolled 9, offence, attack")) == 22


def test_the_blows_share_one_guard():
    assert lost(duel("PP 5", abilities="Fury").post("GM: set Birch guard 7", "Ash: attack")) == 3


def test_the_fallen_are_not_struck_again():
    assert duel("PP 10", "Life 1", abilities="Fury").post("Ash: attack").reply.count("Ash attacks Birch") == 1


def test_it_does_not_double_a_power():
    assert lost(duel("PP 5", abilities="Fury", powers="Venom Dart").post("Ash: use Venom Dart")) == 5
