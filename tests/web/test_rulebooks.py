"""Rulebooks at the web table, in its lab and builder, and through the API."""

import pytest
from playwright.sync_api import expect

from overseer.shelf import game_named, starters
from tests.sparing import sampled
from tests.web.browsing import button, open_tool
from tests.web.serving import words
from tests.web.test_sides import answer

# It has an installed game's title.
MINE = starters()["d20"].replace("game D20", "game Isadoln")
CHANGED = MINE.replace("Defense by 4", "Defense by 5")
ILSE = "Name: Ilse\nStrength 2, Agility 4, Toughness 2"


def test_a_rulebook_is_mended_built_for_played_and_changed(visit, server):
    host = visit()
    host.get_by_role("link", name="A rulebook").click()
    host.get_by_label("Or its text").fill(MINE.replace("10 + Agility", "10 + Agilty"))
    button(host, "Use this rulebook").click()
    expect(host.locator("#mistakes")).to_contain_text("Did you mean “Agility”?")
    host.get_by_label("A rulebook's file").set_input_files(
        {"name": "mine.rules", "mimeType": "text/plain", "buffer": MINE.encode("utf-8-sig")}
    )
    button(host, "Use this rulebook").click()
    button(host, "Add a side").click()
    host.locator(".side-3").get_by_text("Brakka").click()
    host.locator(".side-1").get_by_text("Ilse").click()
    button(host.locator(".side-2"), "Build one").click()
    for label, value in {"Name": "Odo", "Strength": "1", "Agility": "1", "Toughness": "5"}.items():
        host.locator("dialog").get_by_label(label, exact=True).fill(value)
    expect(host.locator("#built")).to_contain_text("25")
    button(host, "Add to the side").click()
    host.get_by_label("Name of the fight").fill("By my own rules")
    button(host, "Start the fight").click()
    host.get_by_role("link", name="Go to the table").click()
    expect(host.locator("#fighters")).to_contain_text("Odo")

    tool = open_tool(host, "Change the rulebook")
    tool.get_by_label("Or its text").fill(MINE)
    button(tool, "Play on by it").click()
    expect(tool).to_contain_text("already played by that rulebook")
    tool.get_by_label("Or its text").fill(CHANGED)
    button(tool, "Play on by it").click()
    expect(host.locator("#log")).to_contain_text("change Defense by 5")


@pytest.mark.slow
def test_the_lab_works_in_another_process_by_a_pasted_rulebook(host):
    form = {"game": "isadoln", "rulebook-text": MINE}
    assert "Toughness" in answer(
        host, "/lab/balance", question="worth", characters_1="ilse", characters_2="brakka", **form
    )


def test_anyone_may_build_by_a_starter_or_a_rulebook_but_not_past_its_limit(server):
    assert "Toughness" in words(server.page("GET", "/builder/d20"))
    assert server.page("GET", "/starters/d20").text == starters()["d20"]
    assert "Toughness" in words(server.page("POST", "/rulebooks/builder", data={"pasted": MINE}))
    assert "limit is 200,000" in words(server.page("POST", "/rulebooks/builder", data={"pasted": "x" * 200_001}))


def test_a_character_is_stored_and_shown_by_their_rulebook(host):
    host("POST", "/characters", data={"game": "isadoln", "rulebook-text": MINE, "sheet": ILSE.replace("Ilse", "Una")})
    assert "Toughness" in words(host("GET", "/characters/sheet", params={"name": "Una"}))
    assert "Una" not in words(host("GET", "/new/isadoln"))


def test_the_api_starts_and_revises_a_fight_that_a_stranger_can_verify(server):
    fight = server.fight("", ILSE, ILSE.replace("Ilse", "Bo"), rulebook=MINE)
    assert "Defense by 5" in fight.api("gm", "POST", "/revisions", json={"rulebook": CHANGED}).json()["reply"]
    assert fight.page("spectator", "GET", "/rulebook").text == CHANGED
    assert "replayed from the sheets" in server.verify(fight.api("spectator", "GET", "/export").text)
    both = server.api("POST", "/fights", json={"name": "both", "game": "d20", "rulebook": MINE, "sides": []})
    assert (both.status_code, "not both" in both.text) == (422, True)


@pytest.mark.parametrize("name", sampled(starters(), 4))
def test_every_page_of_a_starter_opens_as_its_fight_goes_on(server, host, name):
    first, second, *_ = game_named(name).ready.values()
    fight = server.fight(name, first, second)
    assert [host("GET", f"/{place}/{name}").status_code for place in ("new", "lab", "builder")] == [200] * 3
    for _ in range(3):
        assert fight.page("gm", "GET").status_code == 200
        for asked in fight.show()["waiting"][:1]:
            assert fight.post("gm", f"{asked['fighter']}: {asked['options'][0]}").status_code == 200


def test_the_turns_to_come_start_with_the_one_that_is_under_way(server):
    text = MINE.partition("example")[0].replace("by 1d20 + Agility, then at random", "by Agility, then by seat")
    fight = server.fight("", ILSE.replace("Ilse", "Bo").replace("4", "3"), ILSE, rulebook=text)
    assert "Round 1 Ilse Bo " in words(fight.page("gm", "GET"))


def test_only_a_pool_that_starts_full_is_drawn_as_a_bar(server):
    text = MINE.partition("example")[0] + "pool Grit, from 1, up to 4\npool Breath, up to 3\n"
    page = server.fight("", ILSE.replace("Ilse", "Bo"), ILSE, rulebook=text).page("gm", "GET").text
    assert ("<dt>Grit</dt>" in page, "<dt>Breath</dt>" in page, "Breath" in page) == (True, False, True)


def test_house_rules_are_pasted_changed_and_dropped(visit, server):
    host = visit()
    host.get_by_role("link", name="A rulebook").click()
    host.get_by_label("Or its text").fill("house rules for D20\nreplace health 50")
    button(host, "Use this rulebook").click()
    host.locator(".side-1").get_by_text("Ilse").click()
    host.locator(".side-2").get_by_text("Brakka").click()
    host.get_by_label("Name of the fight").fill("By our house rules")
    button(host, "Start the fight").click()
    host.get_by_role("link", name="Go to the table").click()
    expect(host.locator("#fighters")).to_contain_text("50")

    tool = open_tool(host, "Change the rulebook")
    tool.get_by_label("Or its text").fill("replace health 60")
    button(tool, "Play on by it").click()
    expect(host.locator("#fighters")).to_contain_text("60")
    host.wait_for_load_state()
    button(open_tool(host, "Change the rulebook"), "Drop the house rules").click()
    expect(host.locator("#fighters")).to_contain_text("16")


def test_the_api_takes_house_rules_and_anyone_at_the_table_can_read_them(server):
    fight = server.fight("d20", ILSE, ILSE.replace("Ilse", "Bo"), house_rules=["replace health 50 # <b>"])
    assert "replace health 50 # &lt;b&gt;" in fight.page("spectator", "GET", "/sheets").text
    assert "replace health 50" in fight.show()["house_rules"]
    assert fight.api("gm", "POST", "/revisions", json={}).status_code == 422
    assert fight.api("gm", "POST", "/revisions", json={"house_rules": []}).json()["fighters"][0]["hp"] == 16


def test_one_of_our_games_takes_house_rules_in_the_builder_and_at_the_table(server):
    house = "house rules for Kowsauni\nability Tough, CP: 2\n    adds 10 to Max Health\nreplace health 20 * Life"
    assert "Tough" in words(server.page("POST", "/rulebooks/builder", data={"pasted": house}))
    fight = server.fight("kowsauni", "Name: Ash\nLife 2, Speed 1", "Name: Bo\nLife 3")
    assert "Change the rulebook" in words(fight.page("gm", "GET"))
    assert "sheets as in Kowsauni" in fight.page("spectator", "GET", "/rulebook").text
    fight.page("gm", "POST", "/revisions", data={"pasted": house, "after": 0})
    assert [each["hp"] for each in fight.show()["fighters"]] == [40, 60]
    assert "replayed from the sheets" in server.verify(fight.api("spectator", "GET", "/export").text)
