import json
import re
import uuid

import pytest

from overseer.bot.controls import for_question
from overseer.engine.registry import game_ids
from overseer.referee.admission import SheetText
from overseer.service.discord.channels import Question
from overseer.service.exchange import verify_export
from tests.bot import limits
from tests.bot.server import ANN, BEA, CAL, GM, NAME, THREAD
from tests.fighters import ASH, BIRCH, CEDAR
from tests.playing import Bout, rules

pytestmark = pytest.mark.anyio


async def two_fighters(server, game):
    ready = await server.suggestions(ANN, "join", side=1, ready="")
    for who, side in ((ANN, 1), (BEA, 2)):
        if ready:
            await server.command(who, "join", side=side, ready=ready[-side])
        else:
            await server.join(who, f"Name: Puller {side}\nHeft: {side + 2}", side)


def boldest(options):
    """The option most likely to bring the fight to an end."""
    verbs = ("attack", "heave", "fight", "offence", "take it")
    return next((option for verb in verbs for option in options if option.startswith(verb)), options[0])


@pytest.mark.parametrize("game", game_ids())
async def test_a_whole_fight_by_buttons(server, game):
    await server.gather(game=game)
    await two_fighters(server, game)
    await server.click(GM, "Begin the fight")
    players = {fighter["name"]: (ANN, BEA)[fighter["side"] - 1] for fighter in server.fight["fighters"]}
    while waiting := server.fight["waiting"]:
        player, options = players[waiting[0]["fighter"]], waiting[0]["options"]
        assert server.turn.pings == [player["id"]]
        assert list(server.turn.controls) == [*options, "Write a post"]
        assert not (await server.click(player, boldest(options))).replies

    assert re.search(r"Side \d wins|a draw", server.score_sheet.text)
    assert not any(message.components for message in server.room.messages)
    assert len(server.room.messages) == server.fight["entry"] + 2
    (export,) = (await server.command(CAL, "export")).replies
    assert verify_export(export.files["fight.json"].decode()).data["rules_replayed"]


async def test_a_turn_has_its_sums_and_each_options_stakes(server):
    await server.duel()
    assert re.search(r"attack Birch \*— \d+% to hit", server.turn.text)
    await server.click(ANN, "attack Birch")
    assert re.search(r"\d+ on 1d20 \+ 4 weapon \+ 5 STR = \*\*\d+\*\*", server.turn.text)


async def test_story_is_retold_above_the_result(server):
    await server.duel()
    shout = 'She shouts: "Come down off that bridge, and we shall see what the river makes of you!"'
    await server.submit(ANN, await server.click(ANN, "Write a post"), f"Ash spits.\n{shout}\nAction: attack")
    assert server.turn.text.startswith(f"**Ash:**\nAsh spits.\n{shout}\n")
    assert "Ash attacks Birch" in server.turn.text


async def test_a_player_is_pinged_once_for_each_question(server):
    await server.duel()
    await server.command(BEA, "post", text="Birch yawns.")
    await server.command(GM, "edit", orders="damage Birch 1")
    assert [message.pings for message in server.room.messages[-3:]] == [[ANN["id"]], [], []]


async def test_a_refused_form_comes_back_to_be_mended(server):
    await server.duel()
    draft = "A long *paragraph*.\nAction: attack Brich"
    refused = await server.submit(ANN, await server.command(ANN, "post"), draft)
    assert "Did you mean Birch?" in refused.text
    again = await server.click(ANN, "Edit and send again", refused.replies[-1])
    assert again.response["data"]["components"][0]["component"]["value"] == draft
    await server.submit(ANN, again, draft.replace("Brich", "Birch"))
    assert "Ash attacks Birch" in server.turn.text


async def test_reported_dice(server):
    await server.duel(dice="reported")
    await server.click(ANN, "attack Birch")
    await server.command(ANN, "post", text="rolled 11")
    assert "= **20**" in server.turn.text


async def test_more_than_25_options_fill_several_menus(server):
    rats = [SheetText("Name: Rat\nSTR 10\nNPC: yes\nTactic: plain")] * 14
    await server.gather((ANN, ASH, 1))
    for rat in rats:
        server.fights.join(NAME, rat, 2)
    await server.command(GM, "edit", orders="continue")
    options = server.fight["waiting"][0]["options"]
    assert len(options) > 25
    assert list(server.turn.controls) == [*options, "Write a post"]
    assert len(await server.suggestions(ANN, "post", text="")) == 25
    assert await server.suggestions(ANN, "post", text="luck 14") == ["attack Rat 14 with luck"]
    await server.click(ANN, "attack Rat 14 with luck")
    assert "Ash attacks Rat 14" in server.transcript


async def test_options_past_what_menus_hold_are_left_to_the_command():
    options = tuple(f"cast Spell {number}" for number in range(130))
    question = Question(str(uuid.uuid4()), 10**6, "Ash", 1, options, None, gathering=False, veiled=False)
    rows = for_question(question).to_components()
    assert list(limits.of_message({"components": rows})) == []
    assert rows[3]["components"][0]["placeholder"] == "cast Spell 75 … cast Spell 99 (/post has the rest)"


async def test_a_large_fight_with_the_longest_names_keeps_within_the_limits(server):
    await server.gather((ANN, ASH, 1))
    for _ in range(14):
        server.fights.join(NAME, SheetText(f"Name: {'🐀' * 54}\nSTR 10\nNPC: yes\nTactic: plain"), 2)
    await server.command(GM, "edit", orders="continue")
    assert len(server.turn.controls) == len(server.fight["waiting"][0]["options"]) + 1
    assert sum(message.pinned for message in server.room.messages) > 1
    assert server.turn.pings == [ANN["id"]]


@pytest.mark.parametrize("name", ["@everyone", f"<@{CAL['id']}>", "<@&1> @here", "``` Bo"])
async def test_a_fighters_name_pings_nobody(server, name):
    await server.duel(second=BIRCH.replace("Birch", name), deadline="4h")
    await server.click(ANN, next(iter(server.turn.controls)))
    await server.command(BEA, "post", text="Hello, @everyone!")
    await server.later(hours=3)
    assert server.fight["waiting"][0]["fighter"] == server.fight["fighters"][1]["name"]
    assert {ping for message in server.room.messages for ping in message.pings} == {ANN["id"], BEA["id"]}
    assert not re.search(f"@everyone|@here|<@&|<@{CAL['id']}", server.transcript)


async def test_each_channel_has_a_fight_of_its_own(server):
    await server.duel()
    assert "still being fought here" in (await server.command(CAL, "start", game="corps")).text
    server.channel = THREAD
    assert "no fight here" in (await server.command(ANN, "post", text="pass")).text
    assert "“bridge 2”" in (await server.command(CAL, "start", game="corps")).text


async def test_a_finished_fight_makes_way_and_its_buttons_do_nothing(server):
    await server.duel()
    old = server.turn.body
    await server.command(GM, "edit", orders="end draw")
    await server.gather((ANN, ASH, 1), (BEA, BIRCH, 2))
    server.turn.body = old
    assert "earlier fight" in (await server.click(ANN, "pass")).text
    assert server.fight["outcome"]["kind"] == "draw"


async def test_a_fight_that_takes_a_deleted_ones_name_is_not_the_channels(server):
    await server.duel()
    server.fights.delete(NAME)
    server.fights.new(NAME, rules("isadoln"), [[SheetText(ASH)], [SheetText(CEDAR)]])
    assert "no fight here" in (await server.command(GM, "edit", orders="end draw")).text


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"game": "chess"}, "No game called"),
        ({"game": "tug", "deadline": "soon"}, "such as 12h"),
        ({"game": "tug", "deadline": "1m"}, "at least 5 minutes"),
        ({"game": "tug", "rulings": "surge=maybe"}, "maybe"),
    ],
)
async def test_a_bad_start_is_refused_in_private(server, options, advice):
    assert advice in (await server.command(GM, "start", **options)).text
    assert not server.room.messages


async def test_a_fight_does_not_start_where_the_bot_cannot_write(server):
    server.channel, server.permissions = THREAD, type(server.permissions)(view_channel=True, send_messages=True)
    assert "Send Messages in Threads" in (await server.command(GM, "start", game="tug")).text


async def test_odds_are_private_one_at_a_time_and_limited(server, monkeypatch):
    await server.gather((ANN, "Name: Ox\nHeft: 9", 1), (BEA, "Name: Wren\nHeft: 1", 2), game="tug")
    await server.click(GM, "Begin the fight")
    before = server.transcript
    assert "Odds in bridge" in (await server.command(CAL, "odds")).text
    assert "dig in" in (await server.command(ANN, "odds", each_option=True)).text
    async with server.bot.lab:
        assert "Ask again in a moment" in (await server.command(CAL, "odds")).text
    monkeypatch.setattr("overseer.bot.commands.SECONDS_FOR_ODDS", -1)
    assert "passed the limit" in (await server.command(CAL, "odds")).text
    assert server.transcript == before


async def test_rolls_are_public_and_their_odds_private(server):
    await server.command(CAL, "roll", dice="2d6+1")
    assert "7.00 on average" in (await server.command(CAL, "roll", dice="2d6", odds=True)).text
    assert "limit" in (await server.command(CAL, "roll", dice="9999999d999999999")).text
    assert "Write its value" in (await server.command(CAL, "roll", dice="1d20+agility")).text
    (message,) = server.room.messages
    assert (re.search(r"2d6\+1: .* = \*\*\d+\*\*", message.text) is not None, message.pings) == (True, [])


async def test_a_sheet_is_checked_in_private_with_no_fight(server):
    assert await server.suggestions(CAL, "check", game="ISA") == ["isadoln"]
    opened = await server.command(CAL, "check", game="isadoln")
    assert "Ash is a legal Isadoln character" in (await server.submit(CAL, opened, ASH)).text
    assert "sheet is not legal" in (await server.submit(CAL, opened, "Name: Ash\nSTR 1")).text
    assert not server.room.messages


async def test_the_export_is_the_public_one_even_for_the_game_master(server):
    await server.duel()
    export = json.loads((await server.command(GM, "export")).replies[0].files["fight.json"])
    assert (export["audience"], "secret" in export["setup"]) == ("public", False)
    server.upload_limit = 1_000
    assert "too large" in (await server.command(GM, "export")).text


async def test_every_suggestion_is_understood(server):
    await server.duel()
    suggested = [(order, "Ash") for order in await server.suggestions(ANN, "ahead", orders="")]
    suggested += [(order, "GM") for order in await server.suggestions(GM, "edit", orders="") if order != "continue"]
    assert {"always dodge", "damage Birch 1"} <= dict(suggested).keys()
    bout = Bout("isadoln", ASH, BIRCH)
    for order, speaker in suggested:
        assert "story" not in bout.post(order, posted_as=speaker, dry_run=True).reply
