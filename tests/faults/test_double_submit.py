import copy
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.bot.server import GM, NAME
from tests.faults.sheets import sheet

pytestmark = pytest.mark.anyio


async def test_one_post_twice_is_applied_once(command_line, game):
    await command_line.duel(game)
    post = f"{await command_line.next_action()}: attack"
    first, after = command_line.run("post", NAME, post, "--id", "p1"), command_line.state
    assert "attacks" in first
    assert (command_line.run("post", NAME, post, "--id", "p1"), command_line.state) == (first, after)


async def test_one_post_from_several_processes_at_once_is_applied_once(command_line, overseer):
    await command_line.duel("isadoln")
    with ThreadPoolExecutor(4) as pool:
        runs = [pool.submit(overseer, "post", NAME, "GM: damage Ash 1", "--id", "p1") for _ in range(4)]
    assert len({run.result().stdout for run in runs}) == 1
    assert command_line["Ash"]["hp"] == 99


async def test_a_double_click_is_played_once_though_the_same_question_comes_again(discord, server, game):
    await discord.duel(game)
    await discord.turn_of("Ash")
    await discord.say("Birch", "always pass")
    if game == "kowsauni":
        for name in ("Ash", "Birch"):
            await discord.say(name, "always offence")
    turn, before = copy.copy(server.turn), discord.state
    clicks = [await server.click(GM, "pass", turn, wait=False) for _ in range(2)]
    await server.settled(*clicks)
    assert (discord.asked["fighter"], discord.state["round"]) == ("Ash", before["round"] + 1)
    assert sorted("moved on" in click.text for click in clicks) == [False, True]


async def test_a_form_that_is_sent_twice_is_applied_once(discord, server):
    await discord.duel("isadoln")
    for opened, texts in [
        (await server.command(GM, "post", fighter="GM"), ["", "damage Ash 1"]),
        (await server.command(GM, "join", side=2), [sheet("isadoln", "Cedar")]),
    ]:
        await server.settled(*[await server.submit(GM, opened, *texts, wait=False) for _ in range(2)])
    assert {each["name"]: each["hp"] for each in discord.state["fighters"]} == {"Ash": 99, "Birch": 100, "Cedar": 100}
