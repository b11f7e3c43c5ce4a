"""`overseer bot` as a process of its own. Wherever it has a token, its library is pointed at the mock first."""

import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest

from overseer.bot.connection import PERMISSIONS
from tests.bot.limits import MESSAGE_COMMAND
from tests.bot.mock_discord import TOKEN
from tests.bot.server import GM, NAME, Server, until

pytestmark = pytest.mark.anyio

AT_THE_MOCK = """
import discord, yarl
discord.http.Route.BASE = "http://{0}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://{0}/gateway")
"""


@pytest.fixture
async def launch(mock, tmp_path):
    processes = []

    async def run(token, prelude=AT_THE_MOCK):
        script = f"{prelude.format(mock.address)}\nfrom overseer.cli import main\nmain()"
        settings = {**os.environ, "OVERSEER_DISCORD_TOKEN": token, "OVERSEER_DB": str(tmp_path / "overseer.db")}
        pipes = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.PIPE)
        processes.append(
            await asyncio.create_subprocess_exec(sys.executable, "-c", script, "bot", env=settings, **pipes)
        )
        return processes[-1]

    yield run
    for process in processes:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def ending(process):
    output = b"".join(await process.communicate()).decode()
    assert "Traceback" not in output
    return process.returncode, output


@pytest.mark.parametrize(
    ("token", "prelude", "advice"),
    [
        (" ", AT_THE_MOCK, "press New Application"),
        ("a.wrong.token", AT_THE_MOCK, "does not accept that token"),
        (TOKEN, "import sys\nsys.modules['discord'] = None", 'pip install "discord.py'),
    ],
    ids=["no token", "a wrong token", "no library"],
)
async def test_what_is_missing_is_named(launch, token, prelude, advice):
    status, output = await ending(await launch(token, prelude))
    assert (status, advice in output) == (1, True)


async def test_it_runs_until_interrupted(launch, mock, tmp_path):
    # A shell's background job inherits an order to ignore Ctrl+C.
    process = await launch(TOKEN, f"import signal\nsignal.signal(2, signal.default_int_handler){AT_THE_MOCK}")
    await until(lambda: mock.socket is not None or process.returncode is not None)
    server = Server(mock, str(tmp_path / "overseer.db"))
    await server.command(GM, "start", game="corps", wait=False)
    await until(lambda: any(message.pinned for message in server.room.messages))
    assert NAME in server.score_sheet.text
    process.send_signal(signal.SIGINT)
    status, output = await ending(process)
    assert (status, f"permissions={PERMISSIONS.value}" in output, TOKEN in output) == (0, True, False)


async def test_a_token_that_is_reset_while_it_runs_stops_it_with_advice(launch, mock):
    process = await launch(TOKEN)
    await until(lambda: mock.socket is not None or process.returncode is not None)
    await mock.socket.close(code=4_004)
    status, output = await ending(process)
    assert (status, "If the token was reset" in output) == (1, True)


async def test_the_guide_has_every_command_and_permission(server):
    guide = (Path(__file__).parents[2] / "docs" / "discord.md").read_text("utf-8").lower()
    permissions = [name.replace("read_messages", "view_channel") for name, needed in PERMISSIONS if needed]
    usages = [usage for command in server.mock.commands.values() for usage in _usages(command)]
    named = [*usages, *(name.replace("_", " ") for name in permissions)]
    assert [name for name in named if name not in guide] == []


def _usages(command, group=""):
    name, options = f"{group} {command['name']}".strip(), command.get("options", [])
    if command["type"] == MESSAGE_COMMAND:
        return [f"**{name.lower()}**"]
    if any("required" not in each for each in options):
        return [usage for each in options for usage in _usages(each, name)]
    words = (each["name"] if each["required"] else f"[{each['name']}]" for each in options)
    return [f"`/{' '.join([name, *words])}`"]
