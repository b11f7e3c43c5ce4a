"""Starters and attached rulebooks on Discord."""

from overseer.shelf import starters
from tests.bot.server import ANN, BEA, GM

D20 = starters()["d20"]


async def test_a_starter_is_offered_and_played_by_its_name(server):
    assert await server.suggestions(GM, "start", game="pool") == ["dice-pool"]
    await server.gather(game="d20")
    await server.command(ANN, "join", side=1, character="ilse")
    assert "16/16" in server.score_sheet.text


async def test_an_attached_rulebook_is_played_and_only_the_game_master_changes_it(server):
    await server.command(GM, "start", rulebook=server.mock.attach("mine.rules", D20.encode("utf-8-sig")))
    await server.command(ANN, "join", side=1, character="ilse")
    await server.command(BEA, "join", side=2, character="brakka")
    changed = server.mock.attach("mine.rules", D20.replace("Defense by 4", "Defense by 5").encode())
    assert "game master" in await server.refusal(server.command(ANN, "revise", rulebook=changed))
    await server.command(GM, "revise", rulebook=changed, because="defending was poor")
    assert "change Defense by 5" in server.transcript


async def test_a_rulebook_with_a_mistake_or_no_game_at_all_starts_no_fight(server):
    broken = server.mock.attach("mine.rules", b"game Mine\nhealth Toughness")
    assert "Line 2" in (await server.command(GM, "start", rulebook=broken)).text
    assert "attach a" in (await server.command(GM, "start")).text
    assert server.room.messages == []


async def test_house_rules_are_attached_changed_and_dropped(server):
    def health(points):
        return server.mock.attach("ours.rules", f"replace health {points}".encode())

    assert "Line 1 of ours.rules" in (await server.command(GM, "start", game="d20", house_rules=health("Luck"))).text
    await server.command(GM, "start", game="d20", house_rules=health(50))
    assert "replace health 50" in server.transcript
    await server.command(ANN, "join", side=1, character="ilse")
    await server.command(GM, "revise", house_rules=health(60))
    assert "60/60" in server.score_sheet.text
    assert "Attach a" in (await server.command(GM, "revise")).text
    await server.command(GM, "revise", no_house_rules=True)
    assert "16/16" in server.score_sheet.text
