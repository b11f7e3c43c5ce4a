"""Finding one's fights, one's move and what a number means, on a phone too."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.fighters import ASH, BIRCH
from tests.web.browsing import PHONE, at_entry, button, link, open_tool
from tests.web.serving import HOST_KEY


def test_the_front_page_has_ones_fights_with_those_that_wait_first(visit, server):
    waiting, over, deleted, latest = fights = [server.fight("isadoln", ASH, BIRCH) for _ in range(4)]
    page = visit(link(waiting, "Ash"))
    for fight in fights[1:]:
        page.goto(link(fight, "Ash"))
        expect(page.locator("h1")).to_have_text(fight.name)
    waiting.post("Birch", "fight")
    over.post("gm", "GM: end side 1")
    deleted.api("gm", "DELETE")
    table = page.url
    page.goto(server.url)
    seats = page.locator("#seats li")
    expect(seats).to_have_count(3)
    expect(seats.first).to_contain_text(re.compile(rf"{waiting.name}[\s\S]*Your turn"))
    expect(seats.filter(has_text=over.name)).to_contain_text("Side 1 wins: Ash")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name=f"Forget {latest.name}").click()
    expect(seats).to_have_count(2)
    page.goto(table)
    expect(page.locator("h1")).to_have_text("A link is needed")


def test_a_seat_is_listed_though_its_table_was_left_before_it_had_loaded(visit, server, duel):
    page = visit(server.url)
    page.route("**/static/table.js", lambda _: None)
    page.goto(link(duel, "Ash"), wait_until="commit")
    expect(page.locator("h1")).to_have_text(duel.name)
    page.goto(server.url)
    expect(page.locator("#seats li")).to_contain_text(duel.name)


def test_a_seat_that_cannot_be_asked_about_is_missed_aloud_and_kept(visit, server, duel):
    other = server.fight("isadoln", ASH, BIRCH)
    page = visit(link(duel, "Ash"))
    glance = f"{page.url}/glance"
    page.goto(link(other, "Ash"))
    expect(page.locator("h1")).to_have_text(other.name)
    for fail in (lambda route: route.abort(), lambda route: route.fulfill(status=502)):
        page.route(glance, fail)
        page.goto(server.url)
        expect(page.locator("#notice")).to_contain_text("could not be listed")
        expect(page.locator("#seats li")).to_contain_text(other.name)
        page.unroute(glance)
    page.reload()
    expect(page.locator("#seats li")).to_have_count(2)


def test_a_host_whose_key_has_changed_is_told_where_the_new_one_is(server, duel):
    assert "overseer serve" in server.page("GET", f"/tables/{duel.uuid}", "overseer-host=old").text


def test_two_against_two_on_a_phone_shows_a_move_and_all_that_has_happened(visit, server):
    sides = [[{"character": name} for name in side] for side in (("nimbus", "brakka"), ("cinder", "marek"))]
    fight = server.fight("kowsauni", name="The bridge", sides=sides)
    fight.post("gm", "GM: set Nimbus speed 9; set Nimbus mp 2")
    for _ in range(20):
        (asked,) = (shown := fight.show())["waiting"]
        if shown["round"] == 2 and asked["fighter"] == "Nimbus" and "pass" in asked["options"]:
            break
        fight.post(asked["fighter"], asked["options"][-1])
    page = visit(link(fight, "Nimbus"), viewport=PHONE)
    expect(page.locator(".move").first).to_be_in_viewport(ratio=0.5)

    page.locator(".move summary", has_text="Attack").click()
    expect(page.locator(".move summary", has_text="Attack").first).to_contain_text("deals 0")
    expect(page.locator(".option", has_text="Attack Cinder")).to_contain_text("Cinder loses 3 Guard")
    expect(page.locator(".move summary", has_text="Use Tailwind")).to_contain_text("+10 Speed for 2 rounds")
    expect(page.locator(".barred", has_text="Whirlwind")).to_contain_text("costs 3 AP, and Nimbus has 2")
    expect(open_tool(page, "what its headings mean")).to_contain_text("Combat Dice")

    button(page, "Pass Do nothing more in this turn.").click()
    at_entry(page, shown["entry"] + 1)
    for _ in range(3):
        (asked,) = fight.show()["waiting"]
        fight.post(asked["fighter"], asked["options"][-1])
    at_entry(page, shown["entry"] + 4)
    expect(page.locator("#lately")).to_contain_text("Nimbus passes")


def test_the_builder_loads_a_sheet_and_keeps_its_reason_in_view(visit, server):
    page = visit(viewport=PHONE)
    page.goto(f"{server.url}/builder/corps")
    loading = open_tool(page, "Start from a sheet")
    loading.get_by_role("textbox").fill(
        "Name: Bo\nPlayer: Ann\nSTR 16 CON 12 AGI 12 QUI 12 REA 10 PRE 10 SD 10 INT 10\nWeapon: Dagger"
    )
    button(loading, "Load it into the fields").click()
    expect(page.locator("#built pre")).to_contain_text("Weapon: Dagger")
    page.get_by_label("Choose Weapon from a list").select_option("Longsword")
    expect(page.locator("#built pre")).to_contain_text(re.compile(r"Weapon: Longsword\n[\s\S]*Player: Ann"))
    page.get_by_label("Strength").fill("99")
    expect(page.locator(".left .why")).to_contain_text("Strength")
    expect(page.locator(".left .why")).to_be_in_viewport()


def test_a_characters_page_starts_with_what_is_left_and_offers_what_to_get(visit, server):
    name = f"Kes {uuid4().hex[:6].translate(str.maketrans('0123456789', 'ghijklmnop'))}"
    stored = {"game": "kowsauni", "sheet": f"Name: {name}\nLife: 5\nEquip: 2"}
    place = server.page("POST", "/characters", server.enter(HOST_KEY)[1], data=stored).headers["HX-Redirect"]
    page = visit()
    page.goto(server.url + place)
    expect(page.locator(".outfit")).to_contain_text(re.compile(r"50 / 50\s+23 points and 1,000 chips left"))

    open_tool(page, "Get gear").locator(".picker").select_option("Knife")
    button(page, "Get").click()
    expect(page.locator(".outfit")).to_contain_text("900 chips left")
    expect(open_tool(page, "Undo the last change")).to_contain_text("This voids change 1: Bought Knife")
    open_tool(page, "Spend points").get_by_role("textbox", name="Changes").fill("Life 10")
    button(page, "Spend").click()
    expect(page.get_by_role("alert")).to_contain_text("could mean to 10, or 10 more")


def test_enter_in_points_ranks_builds_of_another_budget(visit, server):
    page = visit(viewport=PHONE)
    page.goto(f"{server.url}/lab/guild-sparring")
    page.get_by_label("Points").fill("18")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("Each build shares 18 points")
    expect(page.locator(".chart .bar").first).to_contain_text("%")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
