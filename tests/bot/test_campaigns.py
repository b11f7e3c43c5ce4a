"""A server that is tied to a campaign."""

import pytest

from overseer.service.campaigns import Campaigns
from tests.bot.server import ANN, BEA, CAL, GM
from tests.campaigns.forum import OGRE, POTIONS, Forum
from tests.fighters import ASH, BIRCH

RAT = "Name: Rat\nSTR 1, DEX 1\nHP: 8"


async def add(server, who, sheet, **options):
    return await server.submit(who, await server.command(who, "character add", **options), sheet)


async def approve(server, number):
    waiting = await server.command(GM, "campaign requests")
    return await server.click(GM, f"Approve {number}", waiting.replies[-1])


def stored(server, name):
    return Campaigns(server.fights.database).named("Marches").character(name).data


@pytest.fixture
async def marches(server):
    """Ann plays Ash, who has a Salve of the house rules."""
    house_rules = server.mock.attach("ours.rules", POTIONS.encode())
    await server.command(GM, "campaign new", name="Marches", game="isadoln", house_rules=house_rules, currencies="gold")
    await server.command(ANN, "campaign enter", name="Ann")
    await add(server, ANN, f"{ASH}\nPotions: Salve")
    await approve(server, 1)
    await add(server, GM, RAT, monster=True)
    return server


async def test_a_campaign_runs_from_its_first_sheet_to_its_third_fight(marches):
    server = marches
    await server.command(GM, "start", name="cellar", side_1="party", side_2="3 Rat")
    assert "Rat 3" in server.score_sheet.text
    await server.command(GM, "edit", orders="damage Ash 30, end side 1")
    assert "Settle" in (await server.command(GM, "start", name="road", side_1="Ash", side_2="Rat")).text
    assert "Ready to settle" in (await server.command(GM, "campaign show")).text
    await server.command(GM, "campaign settle")
    assert "70/100 HP" in server.room.messages[-1].text

    await server.command(GM, "start", name="road")
    await server.click(ANN, "Join side 1")
    await server.command(GM, "join", side=2, character="2 Rats")
    assert "70/100" in server.score_sheet.text
    await server.click(GM, "Begin the fight")
    await server.command(GM, "edit", orders="damage Ash 10, end side 1")
    await server.command(GM, "campaign settle")
    await server.command(GM, "campaign advance", time="3d")
    assert "66/100 HP" in server.room.messages[-1].text

    stronger = server.mock.attach("ours.rules", POTIONS.replace("by 10", "by 20").encode())
    assert "Edition 2" in (await server.command(GM, "campaign change", house_rules=stronger)).text
    await server.command(GM, "campaign encounter", name="Den", monsters="Rat")
    await server.command(GM, "start", name="den", side_1="party", side_2="Den")
    await server.click(GM, "fight")
    assert f"<@{ANN['id']}>" in server.turn.text
    await server.command(ANN, "post", orders="drink Salve")
    assert "86/100" in server.score_sheet.text


async def test_a_player_asks_and_only_the_game_master_changes_anything(marches):
    server = marches
    award = {"name": "party", "do": "award", "amount": 20, "what": "gold"}
    assert "for the game master" in (await server.command(ANN, "character update", **award)).text
    await server.command(GM, "character update", **award)
    await server.command(ANN, "character update", name="Ash", do="buy", what="Lantern", price="5 gold")
    waiting = (await server.command(GM, "campaign show")).replies[-1]
    assert "Only the game master" in (await server.click(ANN, "Approve 2", waiting)).text
    assert stored(server, "Ash")["purse"] == {"gold": 20}
    await server.click(GM, "Approve 2", waiting)
    assert "already" in (await server.click(GM, "Approve 2", waiting)).text
    assert stored(server, "Ash")["purse"] == {"gold": 15}


@pytest.mark.parametrize("who", [ANN, CAL], ids=["a player", "a visitor"])
async def test_what_is_for_the_game_master_is_refused_to_others(marches, who):
    server, before = marches, Campaigns(marches.fights.database).named("Marches").as_game_master().export()
    for command, options in {
        "campaign new": {"name": "Mine", "game": "d20"},
        "campaign tie": {"link": "Marches"},
        "campaign untie": {},
        "campaign requests": {},
        "campaign decline": {"number": 1},
        "campaign change": {"rulings": "dodge=at-least"},
        "campaign set": {"deadline": "72h"},
        "campaign encounter": {"name": "Den", "monsters": "Rat"},
        "campaign settle": {},
        "campaign advance": {},
        "campaign rewind": {"because": "why not"},
        "character undo": {"name": "Ash", "because": "why not"},
        "start": {"side_1": "Ash", "side_2": "Rat"},
    }.items():
        text = (await server.command(who, command, **options)).text
        assert "Only the game master" in text or "Manage Server" in text, command
    assert "Only the game master" in (await add(server, who, BIRCH, monster=True)).text
    assert "Only the game master" in (await add(server, who, BIRCH, player="Bo")).text
    assert Campaigns(server.fights.database).named("Marches").as_game_master().export() == before
    assert server.room.messages == []


async def test_a_player_sees_and_brings_in_only_their_own(marches):
    server = marches
    await add(server, GM, OGRE)
    await add(server, GM, BIRCH, player="Bo")
    await server.command(GM, "start")
    assert await server.suggestions(ANN, "join", side=1, character="") == ["Ash"]
    assert await server.suggestions(GM, "start", side_2="Rat, og") == ["Rat, Ogre"]
    assert "137" not in (await server.command(ANN, "character show", name="Ogre")).text
    assert "Ogre" not in (await server.command(ANN, "character show")).text
    assert "not one of your" in await server.refusal(server.command(ANN, "join", side=1, character="Birch"))
    assert "stored characters" in await server.refusal(server.join(ANN, BIRCH.replace("Birch", "Elm"), 1))
    assert "no character in Marches" in await server.refusal(server.click(BEA, "Join side 2"))


async def test_a_campaign_from_elsewhere_is_tied_by_its_links(server):
    forum = Forum(server.fights.database, "isadoln").add(f"{ASH}\nPlayer: Ann", f"{BIRCH}\nPlayer: Bo")
    gms, anns = (f"https://example.org/enter#{forum.gm.players.invite(it).data['secret']}" for it in ("GM", "Ann"))
    for wrong in ("Marches", anns):
        assert "game master's link" in (await server.command(GM, "campaign tie", link=wrong)).text
    assert "now plays Marches" in (await server.command(GM, "campaign tie", link=gms)).text
    assert "already a player" in (await server.command(BEA, "campaign enter", name="Ann")).text
    await server.command(ANN, "campaign enter", link=anns)
    await server.command(GM, "start", side_1="Birch", side_2="Ash", deadline="48h")
    await server.click(ANN, "fight")
    await server.command(GM, "deadline", time="pause")
    assert "pauses the deadline" in server.transcript
    await server.command(GM, "campaign change", rulings="dodge=at-least")
    await server.command(GM, "revise", campaign=True)
    assert "at-least" in server.transcript
    await server.command(GM, "campaign untie")
    assert "has no campaign" in (await server.command(ANN, "campaign show")).text
    assert "now plays Marches" in (await server.command(GM, "campaign tie", link="Marches")).text


async def test_a_fight_with_a_game_of_its_own_stays_outside_the_campaign(marches):
    await marches.duel()
    await marches.command(GM, "edit", orders="damage Ash 30, end draw")
    await marches.command(GM, "campaign settle")
    assert "Nothing was settled" in marches.transcript
    assert stored(marches, "Ash")["hp"] == 100


async def test_the_fights_follow_whoever_is_game_master_now_and_a_replaced_link_shuts_out(marches):
    server, players = marches, Campaigns(marches.fights.database).named("Marches").as_game_master().players
    await server.command(GM, "start", side_1="Ash", side_2="Rat")
    await server.command(BEA, "campaign enter", link=players.invite("GM").data["secret"])
    assert "game master" in await server.refusal(server.command(GM, "edit", orders="damage Ash 5"))
    await server.command(BEA, "edit", orders="damage Ash 5")
    assert "95/100" in server.score_sheet.text
    players.invite("GM")
    assert "game master" in await server.refusal(server.command(BEA, "edit", orders="damage Ash 5"))


async def test_no_name_gives_anyone_another_fighters_seat(marches):
    server = marches
    await server.command(CAL, "campaign enter", name="Rat 2")
    await add(server, CAL, BIRCH)
    await approve(server, 2)
    await server.command(GM, "start", side_1="party", side_2="2 Rat, ilse")
    assert "not your fighter" in await server.refusal(
        server.command(CAL, "ahead", orders="always pass", fighter="Rat 2")
    )
    assert "Choose another name" in (await server.command(BEA, "campaign enter", name="Ilse")).text
