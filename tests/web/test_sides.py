"""More than two sides at the web table, and in its lab."""

import os
import re
from itertools import combinations
from math import dist
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.fighters import ASH, BIRCH, CEDAR
from tests.web import serving
from tests.web.browsing import at_entry, button, link, open_tool, paste_a_sheet
from tests.web.serving import HOST_KEY, until, words

OX = "Name: Ox\nHeft 3"


def sides_of(fight):
    return [fighter["side"] for fighter in fight.show()["fighters"]]


def side(page, number):
    return page.get_by_role("group", name=re.compile(rf"^Side {number}\b"))


def answer(host, path, **form):
    job = re.search('hx-get="(.*?)"', host("POST", path, data=form).text)[1]
    return until(lambda: "<progress" not in (page := host("GET", job)).text and words(page))


def test_sides_are_added_and_removed_and_the_fight_starts(visit):
    host = visit()
    host.locator('a[href="/new/isadoln"]').click()
    host.get_by_label("Name of the fight").fill("A brawl")
    side(host, 1).get_by_label("Torvald").check()
    side(host, 2).get_by_label("Ilse").check()
    for number in (3, 4, 5):
        button(host, "Add a side").click()
        expect(side(host, number).get_by_role("heading")).to_be_focused()
    side(host, 5).get_by_label("Ilse").check()
    button(host, "Start the fight").click()
    expect(host.locator("#notice")).to_contain_text("Nobody is on side 3")

    button(host, "Remove this side").click()
    expect(side(host, 5)).to_have_count(0)
    paste_a_sheet(side(host, 3), CEDAR)
    side(host, 3).get_by_label("Played by").select_option("hidden")
    button(host, "Start the fight").click()
    master = visit(host.get_by_label("Link for Game master", exact=True).input_value())
    expect(master.locator("#fighters ul")).to_have_text([re.compile(name) for name in ("Torvald", "Ilse", "Cedar")])
    expect(master.get_by_role("list", name="Side 3")).to_contain_text("hidden")


def test_the_game_masters_lists_of_sides_follow_the_fight(visit, duel):
    master = visit(link(duel, "gm"))
    adding = open_tool(master, "Add a fighter")
    adding.locator("textarea").fill(CEDAR)
    adding.locator("[name=side]").select_option(label="3 (new)")
    button(adding, "Add fighter").click()
    at_entry(master, 1)

    moving = open_tool(master, "to another side")
    moving.get_by_label("Fighter").select_option("Birch")
    moving.get_by_label("To side").select_option(label="4 (new)")
    button(moving, "Move").click()
    expect(master.locator(".side-name")).to_have_text(["Side 1", "Side 3", "Side 4"])

    ending = open_tool(master, "End the fight")
    expect(ending.locator("option")).to_have_text(["Choose…", "A draw", "Side 1 wins", "Side 3 wins", "Side 4 wins"])
    ending.get_by_label("Outcome").select_option("4")
    button(ending, "End it").click()
    expect(master.locator("#awaited")).to_have_text("Side 4 wins: Birch.")


def test_a_move_is_data_so_no_name_or_reason_is_read_as_an_order(server):
    fight = server.fight("isadoln", ASH, BIRCH, CEDAR.replace("Cedar", "Side 2"))
    reason = "of a bribe; move Ash to side 3"
    assert fight.send("gm", "/edits/side", fighter="Side 2", side=1, because=reason).status_code == 200
    assert sides_of(fight) == [1, 2, 1]
    assert f"moves Side 2 to side 1, because {reason}" in words(fight.page("spectator", "GET"))


@pytest.mark.parametrize(
    ("fighter", "to", "cause"), [("Ash", 1, "already"), ("Ash", 4, "no side 4"), ("Zed", 2, "Zed")]
)
def test_a_move_that_cannot_be_made_is_refused(duel, fighter, to, cause):
    assert cause in duel.send("gm", "/edits/side", fighter=fighter, side=to).json()["error"]
    assert sides_of(duel) == [1, 2]


@pytest.mark.slow
def test_the_lab_takes_in_every_side(host):
    form = {"game": "skirmish", "characters_1": "rook", "characters_2": "wren", "sheets_3": "Name: Cedar\nMight 5"}
    assert "Side 3 wins: Cedar" in answer(host, "/lab/odds", **form)
    assert "Cedar" in answer(host, "/lab/balance", question="matchups", **form)


def test_the_form_starts_forty_sides(host, server):
    form = {f"sheets_{number}": BIRCH for number in range(1, 41)}
    started = host("POST", "/new", data={"name": uuid4().hex, "game": "isadoln", **form})
    uuid = re.search("/tables/([0-9a-f-]{36})", started.text)[1]
    assert [each["side"] for each in server.api("GET", f"/fights/{uuid}").json()["fighters"]] == list(range(1, 41))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"sheets_41": CEDAR}, "limit of 40 sides"),
        ({"sheets_3": [CEDAR] * 39}, "limit of 40 fighters"),
        ({"control_2": "nobody"}, "who plays side 2: player, gm"),
    ],
)
def test_a_form_that_cannot_start_a_fight_is_refused(host, more, cause):
    form = {"name": "never", "game": "isadoln", "sheets_1": ASH, "sheets_2": BIRCH, **more}
    assert cause in host("POST", "/new", data=form).json()["error"]


def test_a_game_of_two_sides_offers_no_third(host):
    assert "Add a side" not in host("GET", "/new/tug").text
    assert "limit of 2 sides" in words(host("POST", "/sides", data={"game": "tug", "shown": [1, 2]}))


def test_a_game_for_duels_says_so_and_refuses_a_third_fighter(tmp_path, monkeypatch):
    duels = Path(__file__).parents[1] / "plugin" / "duels"
    monkeypatch.setattr(serving, "WITH_PLUG_INS", f"{duels}{os.pathsep}{serving.WITH_PLUG_INS}")
    with serving.serving(str(tmp_path / "overseer.db")) as server:
        assert "for duels only" in words(server.page("GET", "/new/arm-wrestling", server.enter(HOST_KEY)[1]))
        fight = server.fight("arm-wrestling", OX, OX.replace("Ox", "Yak"))
        screen = words(fight.page("gm", "GET"))
        assert "None has room" in screen
        assert "Move a fighter" not in screen
        assert "for duels only" in fight.send("gm", "/fighters", side=0, sheet=OX).json()["error"]


def linear(colour):
    """A computed `rgb(…)`, as light."""
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]


def weighed(rows, parts):
    return [sum(weight * part for weight, part in zip(row, parts, strict=True)) for row in rows]


def contrast(*colours):
    """WCAG's ratio, in which text needs 4.5."""
    darker, lighter = sorted(weighed([(0.2126, 0.7152, 0.0722)], linear(colour))[0] for colour in colours)
    return (lighter + 0.05) / (darker + 0.05)


def oklab(colour):
    """A space in which distance is how unlike two colours look. Black to white is 1."""
    cones = weighed([(0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.63)], linear(colour))
    axes = [(0.2105, 0.7936, -0.0041), (1.978, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087)]
    return weighed(axes, [cone ** (1 / 3) for cone in cones])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_sides_are_told_apart_and_readable_even_on_a_phone(visit, server, scheme):
    fight = server.fight("isadoln", *[BIRCH] * 10)
    page = visit(link(fight, "spectator"), color_scheme=scheme, viewport={"width": 375, "height": 700})
    expect(page.locator(".side-name")).to_have_text([f"Side {number}" for number in range(1, 11)])
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    colours = page.locator(".side-name").evaluate_all("all => all.map(each => getComputedStyle(each).color)")
    grounds = page.locator("body, #log").evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")
    assert colours[8:] == colours[:2]
    assert min(contrast(colour, ground) for colour in colours for ground in grounds) >= 4.5
    assert min(dist(oklab(one), oklab(other)) for one, other in combinations(colours[:8], 2)) >= 0.09
