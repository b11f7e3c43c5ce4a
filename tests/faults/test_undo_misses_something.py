import pytest

from tests.faults.sheets import STAT

pytestmark = pytest.mark.anyio


async def test_undo_brings_back_an_effect_and_a_fighter_and_repeats_the_dice(table, game):
    await table.duel(game)
    await table.turn_of("Ash")
    edits = [f"effect Ash {STAT[game]} +3 for 1 round", "set Birch hp 1", *["set Ash hit_bonus 30"] * (game == "corps")]
    await table.say("GM", ", ".join(edits))
    await table.say("Ash", "pass, next attack Birch" + ", always offence" * (game == "kowsauni"))
    await table.turn_of("Birch")
    before, fatal = table.state, "pass" + ", always take it" * (game == "isadoln")

    first = await table.say("Birch", fatal)
    assert ("wears off" in first, "Link for roll" in first, table.state["outcome"]["side"]) == (True, True, 1)
    assert "same dice again" in await table.undo()
    assert table.state | {"entry": before["entry"]} == before
    assert await table.say("Birch", fatal) == first
