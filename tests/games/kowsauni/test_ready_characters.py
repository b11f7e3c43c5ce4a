from itertools import permutations

import pytest
from msgspec.structs import replace

from overseer.games.kowsauni import GAME
from overseer.language.running.consulting import Consultation
from tests.playing import checked

READY = {file: checked("kowsauni", text) for file, text in GAME.shipped("ready/*.txt")}


def test_there_are_six_and_each_is_legal_with_every_point_spent():
    assert [(read.refusal, read.sheet.warnings, read.character.values["points_left"]) for read in READY.values()] == [
        ("", [], 0)
    ] * 6


@pytest.mark.parametrize(("first", "second"), list(permutations(READY, 2)))
def test_a_middling_roll_lets_each_hurt_each_other(first, second):
    attacker, target = READY[first].character.fighter, READY[second].character.fighter
    dice = Consultation.alone(attacker).roll("Combat Roll").dice
    on_offence = replace(attacker, offence=(dice.lowest + dice.highest) // 2)
    assert Consultation.alone(on_offence).number("Basic Blow", target) > 0
