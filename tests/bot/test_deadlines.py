import pytest

from tests.bot.server import ANN, BEA

pytestmark = pytest.mark.anyio


def reminders(server):
    return [message.pings for message in server.room.messages if "is still up" in message.text]


async def test_one_reminder_comes_with_a_quarter_of_the_time_left_and_then_the_default(server):
    await server.duel(deadline="48h")
    await server.later(hours=35)
    assert reminders(server) == []
    await server.later(hours=1)
    await server.stop_bot()
    server.mock.nonces.clear()
    await server.start_bot()
    await server.later(hours=11)
    assert (reminders(server), "missed" in server.transcript) == ([[ANN["id"]]], False)
    await server.later(hours=1)
    assert "Ash missed the deadline. By default: attack Birch." in server.turn.text
    assert server.turn.pings == [BEA["id"]]


async def test_an_answer_after_the_reminder_calls_off_the_default(server):
    await server.duel(deadline="48h")
    await server.later(hours=36)
    await server.click(ANN, "pass")
    await server.later(hours=13)
    assert ("missed" in server.transcript, len(reminders(server))) == (False, 1)


async def test_nobody_is_defaulted_unwarned_when_the_bot_was_off(server):
    await server.duel(deadline="48h")
    await server.later(days=5)
    await server.later(hours=11)
    assert (reminders(server), "missed" in server.transcript) == ([[ANN["id"]]], False)
    await server.later(hours=1)
    assert "Ash missed the deadline" in server.turn.text


async def test_a_fight_with_no_deadline_waits(server):
    await server.duel()
    before = server.transcript
    await server.later(days=400)
    assert server.transcript == before
