"""Faults that referees of this kind have had, one kind to a file. Each is tried in every game and at each front end."""

import pytest

from tests.bot.conftest import anyio_backend, mock, server  # noqa: F401
from tests.faults.front_ends import CommandLine, Discord
from tests.sparing import sampled


@pytest.fixture(params=sampled(["kowsauni", "corps", "isadoln"], 3))
def game(request):
    return request.param


@pytest.fixture
def command_line(anyio_backend, fresh_database, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OVERSEER_DB", fresh_database)
    monkeypatch.setattr("secrets.token_bytes", bytes)  # The same dice in every run.
    return CommandLine(tmp_path)


@pytest.fixture
def discord(server):  # noqa: F811
    return Discord(server)


@pytest.fixture(params=["command_line", "discord"])
def table(request, anyio_backend):  # noqa: F811
    return request.getfixturevalue(request.param)
