import csv
import re

import bbcode
import pytest

from overseer.markup import Format
from tests.bot.server import GM, NAME
from tests.faults.sheets import sheet
from tests.markup.parts import closed, rendered

pytestmark = pytest.mark.stakes

pytestmark = pytest.mark.anyio


NAMES = ["@everyone", "[/code]Bo", "<script>", "[red]x", "=1+1"]


async def melee(table, game, **options):
    """Each name is in a score sheet, an option and a line of the log. The names as they were read."""
    await table.start(game, [sheet(game, "Ash")], [sheet(game, name) for name in NAMES], **options)
    await table.turn_of("Ash")
    names = [each["name"] for each in table.state["fighters"][1:]]
    assert names == ["@everyone", "Bo", "<script>", "[red]x", "=1+1"]  # A sheet is read without its BBCode.
    await table.say("GM", ", ".join(f"damage {name} for 1" for name in names) + " because [/code] @here")
    assert [table[name]["max_hp"] - table[name]["hp"] for name in names] == [1] * len(names)
    return names


async def test_names_stay_text_in_whatever_is_printed(command_line, game):
    names = await melee(command_line, game)
    plain, forum, discord, markdown = (command_line.run("show", NAME, "--log", "--format", form) for form in Format)
    assert all(f"damages {name} for 1" in plain for name in names)
    assert closed(forum, Format.BBCODE)
    assert set(re.findall(r"\[/?(\w+)", forum)) <= {"b", "i", "u", "code"}
    assert "<script" not in bbcode.render_html(forum)
    assert not re.search(r"@everyone|@here|(?<!\\)[<\[]", "".join(discord.split("```")[::2]))
    tags, lines = rendered(markdown)
    assert tags <= {"p", "br", "strong", "em", "pre", "code"}
    assert lines == [line.strip() for line in plain.splitlines() if line]


async def test_names_ping_nobody_on_discord(discord, server, game):
    await melee(discord, game, deadline="4h")
    await discord.turn_of("@everyone")
    await server.later(hours=3)
    assert "everyone** is still up" in discord.public
    assert {ping for message in server.room.messages for ping in message.pings} == {GM["id"]}
    assert not re.search("@everyone|@here", discord.public)


async def test_names_are_no_formulas_in_a_spreadsheet(command_line):
    sheets = [command_line.file(sheet("isadoln", name)) for name in NAMES]
    few = ["--fights", "2", "--tactics", "plain"]
    printed = command_line.run("balance", "matchups", *sheets, "--game", "isadoln", *few, "--csv")
    cells = {cell for row in csv.reader(printed.splitlines()) for cell in row}
    assert {"'=1+1", "'@everyone"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]
