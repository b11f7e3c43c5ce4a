from itertools import permutations

import pytest
from msgspec.structs import replace

from overseer.games.kowsauni import GAME
from overseer.games.kowsauni.combat_dice import combat_dice
from overseer.games.kowsauni.damage import basic_blow
from tests.playing import checked

READY = {file: checked("kowsauni", text) for file, text in GAME.shipped("ready/*.txt")}


def test_there_are_six_and_each_is_legal_with_every_point_spent():
    assert [(read.refusal, read.sheet.warnings, read.character.values["points_left"]) for read in READY.values()] == [
        ("", [], 0)
    ] * 6


@pytest.mark.parametrize(("first", "second"), list(permutations(READY, 2)))
def test_a_middling_roll_lets_each_hurt_each_other(first, second):
    attacker, target = READY[first].character.fighter, READY[second].character.fighter
    dice = combat_dice(attacker.combat_dice, "5d10")
    assert basic_blow(replace(attacker, offence=(dice.lowest + dice.highest) // 2), target).total > 0
