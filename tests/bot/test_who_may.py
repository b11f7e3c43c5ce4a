import pytest

from tests.bot.mock_discord import user
from tests.bot.server import ANN, BEA, CAL, GM
from tests.fighters import ASH, BIRCH, CEDAR

pytestmark = pytest.mark.anyio

LURKER = "Name: Lurker\nSTR 37, DEX 6\nHidden: yes\nNPC: yes"


async def test_a_click_by_the_wrong_user(server):
    await server.duel()
    for who in (BEA, CAL, GM):
        assert "Ash is not your fighter" in await server.refusal(server.click(who, "pass"))


async def test_refusals_are_private(server):
    await server.duel()
    for who, command, options, reason in [
        (BEA, "post", {"orders": "pass", "fighter": "Ash"}, "not your fighter"),
        (BEA, "post", {"orders": "Ash: pass"}, "cannot give orders for Ash"),
        (BEA, "post", {"orders": "GM: end side 2"}, "cannot give orders for GM"),
        (BEA, "post", {"orders": "end side 2", "fighter": "gm"}, "game master"),
        (BEA, "ahead", {"orders": "always pass", "fighter": "Ash"}, "not your fighter"),
        (BEA, "edit", {"orders": "damage Ash 5"}, "game master"),
        (BEA, "undo", {"because": "I say so"}, "game master"),
        (CAL, "post", {"story": "Hello."}, "no fighter in this fight"),
        (ANN, "ahead", {"orders": "attack Birch"}, "To act now, use /post"),
        (ANN, "ahead", {"orders": "always dodges if she can"}, "and nothing else"),
        (ANN, "ahead", {"orders": "mind the gap"}, "is not an order"),
        (ANN, "post", {"orders": "mind the gap"}, "is not an order"),
        (GM, "ahead", {"orders": "always pass"}, "belong to a fighter"),
        (GM, "edit", {"orders": "the troll has 137 health"}, "is not an order"),
    ]:
        assert reason in await server.refusal(server.command(who, command, **options))


async def test_only_the_game_master_begins_the_fight(server):
    await server.gather((ANN, ASH, 1), (BEA, BIRCH, 2))
    assert "game master" in await server.refusal(server.click(ANN, "Begin the fight"))


@pytest.mark.parametrize("line", ["NPC: yes", "hidden = YES"])
async def test_a_player_cannot_bring_the_game_masters_kind_of_sheet(server, line):
    await server.gather()
    opened = await server.click(ANN, "Join side 1")
    assert "Only the game master's sheets" in await server.refusal(server.submit(ANN, opened, f"{ASH}\n{line}"))


async def test_a_fighters_name_gives_no_say_as_game_master(server):
    await server.gather()
    await server.refusal(server.join(ANN, ASH.replace("Ash", "Game Master"), 1))
    assert not server.fight["fighters"]


async def test_a_fighter_belongs_to_an_account_whatever_anyone_is_called(server):
    new_ann, renamed = user(7, "ann"), ANN | {"username": "annabel"}
    await server.gather(
        (ANN, f"{ASH}\nPlayer: bea on Discord", 1), (new_ann, BIRCH, 2), (GM, CEDAR.replace("Cedar", "ann"), 2)
    )
    assert await server.suggestions(renamed, "post", fighter="") == ["Ash"]
    assert await server.suggestions(new_ann, "post", fighter="") == ["Birch"]
    assert await server.suggestions(GM, "post", fighter="") == ["ann", "GM"]
    await server.command(renamed, "post", orders="cut walnut")
    assert "ann on Discord cuts the dice" in server.turn.text


async def test_a_latecomer_is_brought_in_by_the_game_master(server):
    await server.duel()
    assert "has begun" in await server.refusal(server.join(CAL, CEDAR, 2))
    assert "Only the game master" in await server.refusal(server.join(ANN, CEDAR, 2, player=CAL))
    await server.join(GM, CEDAR, 2, player=CAL)
    assert await server.suggestions(CAL, "post", fighter="") == ["Cedar"]


async def test_a_player_with_two_fighters_says_which_unless_one_is_up(server):
    await server.duel()
    await server.join(GM, CEDAR, 2, player=BEA)
    assert "You play Birch and Cedar" in await server.refusal(server.command(BEA, "ahead", orders="always dodge"))
    await server.command(ANN, "post", orders="pass")
    await server.command(BEA, "post", orders="pass")
    assert "Birch passes" in server.turn.text
    await server.command(GM, "edit", orders="remove Birch")
    await server.command(BEA, "post", orders="pass")
    assert "Cedar's orders ahead" in (await server.command(BEA, "ahead", orders="always dodge")).text


@pytest.mark.stakes
async def test_orders_ahead_are_shown_only_to_their_player_and_the_game_master(server):
    await server.duel()
    assert "always take it" in (await server.command(BEA, "ahead", orders="Birch: always take it")).text
    seen = [("always take it" in (await server.command(who, "show")).text) for who in (ANN, BEA, CAL, GM)]
    assert seen == [False, True, False, True]
    assert "always" not in server.transcript
    assert (await server.command(BEA, "post", story="Birch waits.")).text == "Done."


async def test_hidden_numbers_and_options_reach_only_the_game_master(server):
    await server.gather((GM, LURKER, 1), (BEA, BIRCH, 2))
    await server.command(GM, "edit", orders="set Lurker weapon 137, continue")
    await server.click(BEA, "fight")
    assert (list(server.turn.controls), server.turn.pings) == (["Choose in private"], [GM["id"]])
    assert await server.suggestions(BEA, "post", orders="") == await server.suggestions(BEA, "edit", orders="") == []
    assert "only the game master may ask" in (await server.command(BEA, "odds")).text
    peek, own = await server.click(BEA, "Choose in private"), await server.click(GM, "Choose in private")
    assert not peek.replies[-1].controls
    assert "137 weapon" in (await server.click(GM, "attack Birch", own.replies[-1])).text
    assert "Lurker attacks Birch" in server.turn.text
    assert not any(f" {number} " in peek.text + server.transcript for number in (137, 37))


async def test_a_hidden_fighter_is_not_handed_to_a_player_who_could_not_see_its_options(server):
    await server.gather()
    assert "kept from players" in await server.refusal(server.join(GM, LURKER, 1, player=ANN))


async def test_speech_that_names_a_hidden_fighter_is_told_unless_it_has_a_figure(server):
    await server.gather((GM, LURKER, 1), (BEA, BIRCH, 2))
    await server.submit(GM, await server.command(GM, "post"), 'Lurker: "Turn back."\nLurker: STR 37', "")
    assert server.turn.text.splitlines()[1:3] == ['Lurker: "Turn back."', "a line about a hidden fighter."]


async def test_the_game_master_edits_and_undoes_in_the_open(server):
    await server.duel()
    await server.command(GM, "edit", orders="GM: damage Birch 5 because of the trap")
    assert "95/100" in server.score_sheet.text
    await server.command(GM, "undo", because="no trap after all")
    assert "is undone, because no trap after all" in server.turn.text
    assert "95/100" not in server.score_sheet.text
