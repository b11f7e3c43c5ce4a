import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

pytestmark = pytest.mark.anyio


# British Summer Time begins in the night, so noon to noon in London is only 23 hours.
START = datetime(2027, 3, 27, 12, tzinfo=ZoneInfo("Europe/London"))
DUE = datetime(2027, 3, 28, 12, tzinfo=UTC)


@pytest.fixture
def in_london(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Europe/London")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs to set the time zone")
async def test_the_command_line_gives_the_deadline_in_utc(command_line, game, in_london, monkeypatch):
    class Stopped(datetime):
        @staticmethod
        def now(tz=None):
            return datetime.fromtimestamp(START.timestamp(), tz)

    monkeypatch.setattr("overseer.service.durations.datetime", Stopped)
    await command_line.duel(game, deadline="24h")
    assert "by 2027-03-28 12:00 UTC" in command_line.public
    assert command_line.asked["due"] == "2027-03-28T12:00:00Z"


async def test_discord_gives_each_reader_the_same_moment_and_keeps_to_it(discord, server, game):
    server.now = START
    await discord.duel(game, deadline="24h")
    assert ("by 2027-03-28 12:00 UTC" in server.turn.text, f"<t:{DUE.timestamp():.0f}:R>" in server.turn.text) == (
        True,
        True,
    )
    server.now = START.astimezone(UTC)
    await server.later(hours=18)
    await server.later(hours=5, minutes=59)
    assert "missed the deadline" not in discord.public
    await server.later(minutes=1)
    assert "missed the deadline" in discord.public
