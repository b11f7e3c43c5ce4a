from overseer.games.isadoln import GAME
from tests.playing import checked


def test_six_ready_characters_are_legal_and_unlike_each_other():
    ready = [checked("isadoln", text).legal() for _, text in GAME.shipped("ready/*.txt")]
    assert len({read.character.sums["Attack"] for read in ready}) == 6
    assert not any(read.sheet.warnings for read in ready)
