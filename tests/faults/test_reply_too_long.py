import json
import re

import pytest

from overseer.markup import Format
from tests.bot.server import NAME
from tests.faults.sheets import sheet
from tests.markup.parts import LIMITS, closed
from tests.playing import text_of

pytestmark = pytest.mark.stakes

pytestmark = pytest.mark.anyio


async def ten_rounds_in_one_post(table, game):
    """Twelve fighters play themselves once the first of them has left ten orders ahead."""
    names = [f"{side}_{letter}" for side in "XY" for letter in "abcdef"]
    sheets = [sheet(game, name, "NPC: yes", "HP: 900", *["Tactic: plain"] * (name != names[0])) for name in names]
    await table.start(game, sheets[:6], sheets[6:])
    await table.turn_of(names[0])
    return names[0], ", ".join(
        ["next pass"] * 10 + ["always take it"] * (game == "isadoln") + ["always offence"] * (game == "kowsauni")
    )


def check_parts(parts, form, plain):
    assert len(parts) > 1
    assert [part.splitlines()[0] for part in parts] == [f"Part {n} of {len(parts)}" for n in range(1, len(parts) + 1)]
    assert all(len(part) <= LIMITS[form] and closed(part, form) for part in parts)
    body = "".join(part.partition("\n")[2] + "\n" for part in parts)
    assert re.findall(r"\w*\d\w*", body.replace("__", "")) == re.findall(r"\w*\d\w*", plain)


async def test_a_long_reply_is_printed_in_numbered_parts_with_nothing_lost(command_line, game):
    post = ": ".join(await ten_rounds_in_one_post(command_line, game))
    replies = {
        form: json.loads(command_line.run("post", NAME, post, "--id", "p1", "--format", form, "--json"))
        for form in ("text", *LIMITS)
    }
    assert replies["text"]["round"] > 10
    for form in LIMITS:
        check_parts(replies[form]["parts"], form, replies["text"]["reply"])


async def test_a_long_reply_is_sent_in_numbered_parts_with_nothing_lost(discord, game):
    post, messages = await ten_rounds_in_one_post(discord, game), discord.server.room.messages
    seen = len(messages)
    await discord.say(*post)
    assert discord.state["round"] > 10
    parts = [message.text.partition("\nOver to")[0] for message in messages[seen:] if message.text.startswith("Part")]
    with discord.fights.opened(NAME) as fight:
        entry = fight.last().entry
    plain = text_of(discord.fights.post(NAME, entry.text, entry.speaker, entry.key).document)
    check_parts(parts, Format.DISCORD, plain)
