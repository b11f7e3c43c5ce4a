import pytest

from tests.faults.sheets import sheet

pytestmark = pytest.mark.anyio


async def test_a_fighter_who_comes_and_goes_does_not_move_the_turn(table, game):
    await table.duel(game)
    await table.next_action()
    before = table.state
    await table.join(sheet(game, "Hare").replace("Speed 5", "Speed 9"), 2)
    assert table.asked["fighter"] == before["waiting"][0]["fighter"]
    await table.say("GM", "remove Hare")
    assert table["Hare"]["status"] == "removed"
    assert (table.state["waiting"], table.state["fighters"][:2]) == (before["waiting"], before["fighters"])
