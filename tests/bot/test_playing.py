import json
import re
import uuid

import pytest

from overseer.bot.controls import for_question
from overseer.engine.registry import game_ids
from overseer.referee.play.admission import SheetText
from overseer.service.discord.channels import Option, Question
from overseer.service.fights.exchange import verify_export
from overseer.service.rulebooks import ready_characters
from tests.bot import limits
from tests.bot.server import ANN, BEA, CAL, GM, NAME, THREAD
from tests.fighters import ASH, BIRCH, CEDAR
from tests.playing import Bout, rules
from tests.sparing import sampled

pytestmark = pytest.mark.anyio


async def two_fighters(server, game):
    ready = await server.suggestions(ANN, "join", side=1, character="")
    for who, side in ((ANN, 1), (BEA, 2)):
        if ready:
            await server.command(who, "join", side=side, character=ready[-side])
        else:
            await server.join(who, f"Name: Puller {side}\nHeft: {side + 2}", side)


def boldest(options):
    """The option most likely to bring the fight to an end."""
    verbs = ("attack", "heave", "fight", "offence", "take it")
    return next((option for verb in verbs for option in options if option.startswith(verb)), options[0])


@pytest.mark.parametrize("game", sampled(game_ids(), 2))
@pytest.mark.stakes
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


@pytest.mark.stakes
async def test_a_turn_has_its_sums_and_each_options_stakes(server):
    await server.duel()
    assert re.search(r"attack Birch \*— \d+% to hit", server.turn.text)
    assert re.fullmatch(r"attack Birch · \d+% to hit", server.turn.components[0]["label"])
    await server.click(ANN, "attack Birch")
    assert re.search(r"\d+ on 1d20 \+ 4 weapon \+ 5 STR = \*\*\d+\*\*", server.turn.text)


async def test_story_is_retold_above_the_result(server):
    await server.duel()
    shout = 'She shouts: "Come down off that bridge, and we shall see what the river makes of you!"'
    await server.submit(ANN, await server.click(ANN, "Write a post"), f"Ash spits.\n{shout}", "attack")
    assert server.turn.text.startswith(f"**Ash:**\nAsh spits.\n{shout}\n")
    assert "Ash attacks Birch" in server.turn.text


async def test_story_alone_does_not_repeat_the_score_sheet(server):
    await server.duel()
    await server.command(BEA, "post", story='Birch: "Come on, then."')
    assert server.turn.text == f'**Birch:**\nBirch: "Come on, then."\nOver to <@{ANN["id"]}>.'
    assert "attack Birch" in server.turn.controls


async def test_the_game_masters_story_is_not_put_in_the_mouth_of_whoever_is_up(server):
    await server.gather((ANN, ASH, 1), (GM, BIRCH, 2))
    await server.click(GM, "Begin the fight")
    await server.command(GM, "post", story="The bridge sways.")
    assert server.turn.text.startswith("**GM:**")


async def test_the_channel_sees_who_joins_and_with_what_sheet(server):
    await server.gather((ANN, ASH, 1))
    assert server.turn.text.startswith(f"**Ash, for side 1, played by ann on Discord:**\n{ASH}\n")
    await server.join(GM, f"{BIRCH}\nPlayer: Someone", 2)
    assert server.turn.text.startswith("**Birch, for side 2:**")


async def test_a_player_is_pinged_once_for_each_question(server):
    await server.duel()
    await server.command(BEA, "post", story="Birch yawns.")
    await server.command(GM, "edit", orders="damage Birch 1")
    assert [message.pings for message in server.room.messages[-3:]] == [[ANN["id"]], [], []]


async def test_the_game_master_improvises(server):
    await server.duel()
    await server.command(GM, "edit", orders="Birch is Poisoned for 2 rounds; damage all 1d6")
    assert "Poisoned until round 3" in server.transcript
    assert "on 1d6, once for all" in server.transcript


async def test_a_refused_form_comes_back_to_be_mended(server):
    await server.duel()
    story = "A long *paragraph*."
    for refused in (
        await server.submit(ANN, await server.command(ANN, "post"), story, "attack Cedric"),
        await server.command(ANN, "post", story=story, orders="attack Cedric"),
    ):
        assert "at “Cedric”" in refused.text
        again = await server.click(ANN, "Edit and send again", refused.replies[-1])
        assert [box["component"]["value"] for box in again.response["data"]["components"]] == [story, "attack Cedric"]
    await server.submit(ANN, again, story, "attack Birch")
    assert "Ash attacks Birch" in server.turn.text


async def test_reported_dice(server):
    await server.duel(dice="reported")
    await server.click(ANN, "attack Birch")
    assert "/post orders:rolled N" in server.turn.text
    assert "“rolled N”" in (await server.command(ANN, "post", orders="pretty high")).text
    await server.command(ANN, "post", orders="**Result**: 1d20 (11) + 9 **Total**: 20")
    assert "= **20**" in server.turn.text


@pytest.mark.stakes
async def test_more_than_25_options_fill_several_menus(server):
    rats = [SheetText("Name: Rat\nSTR 10\nNPC: yes\nTactic: plain")] * 14
    await server.gather((ANN, ASH, 1))
    for rat in rats:
        server.fights.join(NAME, rat, 2)
    await server.command(GM, "edit", orders="continue")
    options = server.fight["waiting"][0]["options"]
    assert len(options) > 25
    assert list(server.turn.controls) == [*options, "Write a post"]
    assert "% to hit, deals" in server.turn.components[0]["options"][0]["description"]
    assert len(await server.suggestions(ANN, "post", orders="")) == 25
    assert await server.suggestions(ANN, "post", orders="luck 14") == ["attack Rat 14 with luck"]
    await server.click(ANN, "attack Rat 14 with luck")
    assert "Ash attacks Rat 14" in server.transcript


@pytest.mark.stakes
async def test_a_spell_on_a_whole_side_has_one_place_in_the_menu(server):
    maelis, bob, odo = (ready_characters(rules("corps").game)[name].text for name in ("maelis", "bob", "odo"))
    await server.gather((ANN, maelis, 1), (BEA, bob, 2), (BEA, odo, 2), game="corps", dice="reported")
    await server.click(GM, "Begin the fight")
    for who, dice in ((ANN, "12 12"), (BEA, "1 1"), (BEA, "1 2")):
        await server.command(who, "post", orders=f"rolled {dice}")
    listed = " ".join(server.turn.controls)
    assert (listed.count("cast Hailstorm at"), listed.count("cast Lightning at")) == (1, 2)
    await server.click(ANN, "cast Lightning at Odo")
    assert "Lightning at Odo" in server.turn.text


async def test_options_past_what_menus_hold_are_left_to_the_command():
    options = [Option(f"cast Spell {number}", ["a long way to say it"] * 9) for number in range(130)]
    question = Question(
        str(uuid.uuid4()), 10**6, "Ash", 1, options, roll=False, due=None, gathering=False, veiled=False
    )
    rows = for_question(question).to_components()
    assert list(limits.of_message({"components": rows})) == []
    assert rows[3]["components"][0]["placeholder"] == "cast Spell 75 … cast Spell 99 (/post has the rest)"


@pytest.mark.stakes
async def test_a_large_fight_with_the_longest_names_keeps_within_the_limits(server):
    await server.gather((ANN, ASH, 1))
    for _ in range(14):
        server.fights.join(NAME, SheetText(f"Name: {'🐀' * 54}\nSTR 10\nNPC: yes\nTactic: plain"), 2)
    await server.command(GM, "edit", orders="continue")
    assert len(server.turn.controls) == len(server.fight["waiting"][0]["options"]) + 1
    assert sum(message.pinned for message in server.room.messages) > 1
    assert server.turn.pings == [ANN["id"]]


@pytest.mark.parametrize("name", [f"<@{CAL['id']}>", "<@&1> @here", "``` Bo"])
async def test_a_fighters_name_pings_nobody(server, name):
    await server.duel(second=BIRCH.replace("Birch", name), deadline="4h")
    await server.click(ANN, next(iter(server.turn.controls)))
    await server.command(BEA, "post", story="Hello, @everyone!")
    await server.later(hours=3)
    assert server.fight["waiting"][0]["fighter"] == server.fight["fighters"][1]["name"]
    assert {ping for message in server.room.messages for ping in message.pings} == {ANN["id"], BEA["id"]}
    assert not re.search(f"@everyone|@here|<@&|<@{CAL['id']}", server.transcript)


async def test_each_channel_has_a_fight_of_its_own(server):
    await server.duel()
    assert "still being fought here" in (await server.command(CAL, "start", game="corps")).text
    server.channel = THREAD
    assert "no fight here" in (await server.command(ANN, "post", orders="pass")).text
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


async def test_rulings_are_suggested_one_after_another(server):
    assert await server.suggestions(GM, "start", rulings="") == []
    suggested = await server.suggestions(GM, "start", game="isadoln", rulings="lethal=no, at-l")
    assert suggested == ["lethal=no, dodge=at-least"]
    await server.gather(rulings=suggested[0])
    assert (server.fight["rulings"]["lethal"], server.fight["rulings"]["dodge"]) == ("no", "at-least")


HOUSE = '[weapons."Épée"]\nkind = "heavy"\ndamage = "3d7"\n'


async def test_a_catalogue_saved_on_windows_holds_for_checking_and_joining(server):
    await server.gather(
        game="corps", catalogue=server.mock.attach("house.toml", HOUSE.replace("\n", "\r\n").encode("utf-8-sig"))
    )
    sheet = "Name: Ash\nSTR 10, CON 10, AGI 10, QUI 10, REA 10, PRE 10, SD 10, INT 10\nWeapon: Épée"
    assert "3d7 damage" in (await server.submit(ANN, await server.command(ANN, "check"), sheet)).text
    assert "not legal" in (await server.submit(ANN, await server.command(ANN, "check", game="corps"), sheet)).text
    await server.join(ANN, sheet, 1)
    assert "Ash" in server.score_sheet.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(HOUSE.encode("cp1252"), "not UTF-8"), (b"#" * 1_000_001, "limit of 1,000,000"), (b"[weapons", "not valid TOML")],
    ids=["cp1252", "huge", "broken"],
)
async def test_a_catalogue_that_cannot_be_read_starts_no_fight(server, content, cause):
    refused = await server.command(GM, "start", game="corps", catalogue=server.mock.attach("house.toml", content))
    assert (cause in refused.text, "house.toml" in refused.text, server.room.messages) == (True, True, [])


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
    assert "Write its value" in (await server.command(CAL, "roll", dice="1d20+agility")).text
    (message,) = server.room.messages
    assert (re.search(r"2d6\+1: .* = \*\*\d+\*\*", message.text) is not None, message.pings) == (True, [])


async def test_a_sheet_is_checked_in_private_with_no_fight(server):
    assert await server.suggestions(CAL, "check", game="ISA") == ["isadoln"]
    assert "No game called" in (await server.command(CAL, "check", game="chess")).text
    assert "with its “game”" in (await server.submit(CAL, await server.command(CAL, "check"), ASH)).text
    opened = await server.command(CAL, "check", game="Isadoln")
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
