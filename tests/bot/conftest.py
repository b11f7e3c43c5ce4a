import logging
import warnings
from types import SimpleNamespace

import pytest
import yarl

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "'audioop' is deprecated")  # The library imports it, for voice.
    import discord

from overseer.bot import delivery
from overseer.service.fights import opening
from tests.bot.mock_discord import MockDiscord
from tests.bot.server import Server


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def mock(anyio_backend, monkeypatch):
    """The mock, with the library pointed at it and so away from Discord."""
    mock = MockDiscord()
    await mock.open()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{mock.address}")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{mock.address}/gateway"))
    yield mock
    await mock.close()
    assert not mock.faults


@pytest.fixture
async def server(mock, fresh_database, monkeypatch, caplog):
    """A server with the bot in it. The bot makes a round as it starts, and then only when a test lets time pass."""
    monkeypatch.setattr(delivery, "SECONDS_BETWEEN_ROUNDS", 10**6)
    monkeypatch.setattr(opening, "secrets", SimpleNamespace(token_bytes=bytes))  # The same dice in every run.
    server = Server(mock, fresh_database)
    await server.start_bot()
    yield server
    await server.stop_bot()
    assert not [record.exc_text or record.message for record in caplog.get_records("call") if _is_error(record)]


def _is_error(record):
    return record.levelno >= logging.ERROR
