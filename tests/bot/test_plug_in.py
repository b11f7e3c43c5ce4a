import pytest

from tests.bot.server import ANN, BEA, CAL, GM

pytestmark = pytest.mark.anyio


async def test_the_example_game_is_played_with_buttons(server):
    assert "skirmish" in await server.suggestions(GM, "start", game="sk")
    await server.gather((ANN, "Rook: Might 4, Vigor 4", 1), (BEA, "Wren: Might 2, Skill 4", 2), game="skirmish")
    await server.click(GM, "Begin the fight")
    assert "Odds in bridge" in (await server.command(CAL, "odds")).text
    await server.click(BEA, "strike Rook")
    assert list(server.turn.controls)[:2] == ["parry", "take it"]
    await server.click(ANN, "parry")
    assert server.fight["fighters"][0]["grit"] == 2
    assert "Grit" in server.score_sheet.text
