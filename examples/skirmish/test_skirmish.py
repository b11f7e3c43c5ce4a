from skirmish import GAME

from overseer.testing import ScriptedFight, check_game

ROOK, WREN = "Rook: Might 4, Skill 1, Vigor 3", "Wren: Might 2, Skill 4, Vigor 2"


def test_a_parry_that_equals_the_strike_holds_and_costs_grit():
    fight = ScriptedFight(GAME, [ROOK], [WREN])
    fight.play("strike Rook", 3, 4, "parry", 6, 2)
    assert fight.told[-1] == "Rook parries: 8 on 2d6 {6, 2} + 1 Skill = 9."
    assert (fight["Rook"].hp, fight["Rook"].grit) == (28, 2)


def test_it_fails_if_ties_go_to_the_strike():
    fight = ScriptedFight(GAME, [ROOK], [WREN], rulings={"ties": "strike"})
    fight.play("strike Rook", 3, 4, "parry", 6, 2)
    assert fight["Rook"].hp == 28 - 9


def test_the_game_keeps_its_side_of_the_contract():
    check_game(GAME)
