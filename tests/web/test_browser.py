"""The pages in a browser, used as people use them. Each person has a browser of their own."""

import re
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from overseer.referee.play.admission import SheetText
from overseer.service.fights.playing import Fights
from overseer.service.rulebooks import Rules
from overseer.store import Database
from tests.fighters import ASH, BIRCH, CEDAR, DOUBTFUL_CEDAR, TOLD_ATTACK, brawler
from tests.web.browsing import at_entry, button, copied_by, link, open_tool, paste_a_sheet
from tests.web.serving import HOST_KEY

CORPS_STATS = "STR 16, CON 12, AGI 12, QUI 12, REA 10, PRE 10, SD 10, INT 10\nWeapon: Longsword\nHit Bonus: 9\nHP: 10"
# Fighters who fall within a few blows, whatever the dice.
SHEETS = {
    "kowsauni": (brawler("Ash", power=9, life=2, speed=2, dice=3), brawler("Birch", power=9, life=2, dice=3)),
    "isadoln": tuple(f"Name: {name}\nSTR 20\nWeapon: Maul 30\nNPC: yes\nPlayer: {name}" for name in ("Ash", "Birch")),
    "corps": (f"Name: Ash\n{CORPS_STATS}", f"Name: Birch\n{CORPS_STATS}"),
}


@pytest.mark.parametrize("game", SHEETS)
def test_a_whole_fight(visit, server, game):
    host = visit()
    host.locator(f'a[href="/new/{game}"]').click()
    host.get_by_label("Name of the fight").fill(f"A duel in {game}")
    for side, sheet in enumerate(SHEETS[game], 1):
        paste_a_sheet(host.locator(f".side-{side}"), sheet)
    button(host, "Start the fight").click()
    links = {
        who: host.get_by_label(f"Link for {who}", exact=True).input_value() for who in ("Game master", "Ash", "Birch")
    }
    master, *players = pages = [visit(each) for each in links.values()]
    assert not any("#" in page.url for page in pages)

    open_tool(master, "Paste forum posts").get_by_role("textbox").fill("The bell rings.")
    button(master, "Play it").click()
    for entry in range(1, 200):
        at_entry(master, entry)
        awaited = master.locator("#awaited").inner_text()
        if "wins" in awaited:
            break
        player = players["Birch" in awaited]
        at_entry(player, entry)
        expect(player).to_have_title(re.compile("^Your turn"))
        player.get_by_role("button", name=re.compile("^(Fight|Offence|Attack|Take it)")).first.click()
        at_entry(player, entry + 1)

    for page in pages:
        at_entry(page, entry)
        expect(page.locator("#awaited")).to_have_text(re.compile(r"Side \d wins"))
        expect(page.locator(".card.out")).to_have_count(1)
    expect(master.locator("#log .die").first).to_be_visible()


def test_a_player_on_a_phone_with_a_keyboard(visit, duel):
    duel.post("Birch", "fight")
    ash, birch = (visit(link(duel, who), viewport={"width": 375, "height": 700}) for who in ("Ash", "Birch"))
    ahead = open_tool(birch, "Orders ahead")
    ahead.get_by_label("Order", exact=True).fill("take it")
    birch.keyboard.press("Enter")
    expect(ahead).to_contain_text("Birch: always take it")

    ash.get_by_label("Story").fill("Ash lunges [b]hard[/b] at @everyone.")
    birch.get_by_label("Story").fill("Half a thought")
    at_entry(ash, 2)
    assert "take it" not in ash.locator("#log").inner_text()
    ash.bring_to_front()
    for _ in range(3):
        ash.keyboard.press("Tab")
    expect(ash.locator(".option", has_text=re.compile(r"Attack Birch\s+\d+% to hit"))).to_be_focused()
    ash.keyboard.press("Enter")
    expect(birch.locator("#lately")).to_contain_text("Ash lunges [b]hard[/b] at @everyone.")
    expect(birch.locator("#story")).to_have_value("Half a thought")
    assert birch.evaluate("document.activeElement.id") == "story"
    expect(ash.locator("#story")).to_be_empty()
    expect(ash.locator("#awaited")).to_be_focused()

    for name in ("BBCode", "Discord", "Markdown"):
        copied = copied_by(button(ash.get_by_role("group", name="Copy the score sheet"), name))
        assert copied == duel.show("spectator", format=name.lower())["reply"]
    ahead.get_by_role("button", name="Remove").click()
    expect(ahead).not_to_contain_text("always take it")


def test_a_move_told_in_the_story_is_confirmed_with_one_click(visit, duel):
    duel.post("Birch", "fight")
    ash = visit(link(duel, "Ash"))
    tool = open_tool(ash, "Type your orders")
    tool.get_by_role("textbox").fill(f"The planks creak.\n{TOLD_ATTACK}")
    button(tool, "Post").click()
    expect(ash.locator(".suggested")).to_contain_text("Ash seems to mean attack Birch")
    offered = {who: "Yes, play that" in duel.page(who, "GET").text for who in duel.secrets}
    assert offered == {"gm": True, "Ash": True, "Birch": False, "spectator": False}
    ash.get_by_role("button", name="Yes, play that").click()
    expect(ash.locator("#log")).to_contain_text("Ash attacks Birch")
    expect(ash.locator(".suggested")).to_have_count(0)


def test_a_sheet_with_warnings_stays_in_its_box_to_be_mended(visit, duel):
    adding = open_tool(master := visit(link(duel, "gm")), "Add a fighter")
    for entry, (mended, press) in enumerate([(CEDAR, "Add fighter"), (DOUBTFUL_CEDAR, "Add anyway")], 1):
        adding.locator("textarea").fill(DOUBTFUL_CEDAR)
        button(adding, "Add fighter").click()
        expect(adding).to_contain_text("Nothing is stored yet")
        expect(adding.locator("textarea")).to_have_value(DOUBTFUL_CEDAR)
        adding.locator("textarea").fill(mended)
        button(adding, press).click()
        at_entry(master, entry)
        expect(button(adding, "Add anyway")).to_have_count(0)


def test_a_double_click_answers_one_question(visit, server):
    fight = server.fight("kowsauni", *SHEETS["kowsauni"])
    ash = visit(link(fight, "Ash"))
    ash.locator(".option").first.click()
    at_entry(ash, 1)
    ash.locator(".option").first.dispatch_event("click", {"detail": 2})
    ash.get_by_label("Story").fill("Ash thinks.")
    button(open_tool(ash, "Type your orders"), "Post").click()
    expect(ash.locator("#log")).to_contain_text("Ash thinks.")
    assert (fight.show()["entry"], fight.show()["waiting"][0]["fighter"]) == (2, "Ash")


def test_a_deadline_across_a_clock_change_is_one_moment_for_everyone(visit, server):
    fights = Fights(Database(server.database), lambda: datetime(2027, 3, 27, 12, tzinfo=UTC))
    sides = [[SheetText(ASH)], [SheetText(BIRCH)]]
    uuid = fights.new("clock change", Rules("isadoln"), sides, deadline="24h").data["uuid"]
    assert server.api("GET", f"/fights/{uuid}").json()["waiting"][0]["due"] == "2027-03-28T12:00:00Z"
    for zone, hour in (("Europe/London", "13:00"), ("America/New_York", "8:00")):
        page = visit(timezone_id=zone, locale="en-GB")
        page.goto(f"{server.url}/tables/{uuid}")
        expect(page.locator("#question time")).to_have_text(re.compile(f"28 Mar.*{hour}"))
    page.locator(".option", has_text="Accept the challenge").click()
    at_entry(page, 1)
    expect(page.locator("#question time")).not_to_contain_text("UTC")


def test_a_proxys_error_page_takes_nothing_that_was_typed(visit, server):
    host = visit()
    host.goto(f"{server.url}/new/isadoln")
    host.route("**/new", lambda route: route.fulfill(status=413, content_type="text/html", body="<h1>Too large</h1>"))
    host.get_by_label("Name of the fight").fill("Kept")
    button(host, "Start the fight").click()
    expect(host.get_by_role("alert")).to_contain_text("413")
    expect(host.get_by_label("Name of the fight")).to_have_value("Kept")


def test_the_game_master_improvises(visit, server):
    fight = server.fight("isadoln", ASH, [BIRCH, CEDAR], dice="reported")
    master = visit(link(fight, "gm"))
    birch = master.locator(".card", has_text="Birch")

    harm = open_tool(master, "Damage or heal")
    harm.get_by_label("Fighter").select_option("Those standing on side 2")
    harm.get_by_label("Amount").fill("2d6 + 1")
    harm.get_by_label("What the dice showed").fill("13")
    button(harm, "Apply").click()
    expect(master.get_by_role("alert")).to_contain_text("2d6 shows 2 to 12")
    harm.get_by_label("What the dice showed").fill("3, 4")
    button(harm, "Apply").click()
    expect(birch).to_contain_text("92 / 100")

    condition = open_tool(master, "Give a condition")
    condition.get_by_label("Fighter").select_option("Everyone standing")
    condition.get_by_label("Condition").fill("Burning")
    condition.get_by_label("Rounds").fill("3")
    condition.get_by_label("Each round").select_option("Damage")
    condition.get_by_label("Amount").fill("1d4")
    button(condition, "Give it").click()
    expect(birch).to_contain_text("1d4 damage each round from Burning, through round 3")

    cure = open_tool(master, "End a condition")
    cure.get_by_label("Fighter").select_option("Birch")
    button(cure, "End condition").click()
    expect(birch).not_to_contain_text("Burning")
    expect(master.locator(".card", has_text="Cedar")).to_contain_text("Burning")


def test_the_game_masters_screen(visit, server):
    fight = server.fight("isadoln", ASH, BIRCH, dice="reported")
    master, birch = visit(link(fight, "gm")), visit(link(fight, "Birch"))
    paste = open_tool(master, "Paste forum posts")
    paste.get_by_role("textbox").fill("[b]Birch:[/b] fight\nAsh: attack")
    button(paste, "Preview").click()
    expect(paste).to_contain_text("roll 1d20")
    assert fight.show()["entry"] == 0
    button(paste, "Play it").click()

    master.get_by_label("Roll 1d20").fill("21")
    button(master, "Report the roll").click()
    expect(master.get_by_role("alert")).to_contain_text("21")
    expect(master.locator(".notice")).to_be_in_viewport()
    master.get_by_label("Roll 1d20").fill("11")
    button(master, "Report the roll").click()
    at_entry(master, 2)

    adding = open_tool(master, "Add a fighter")
    adding.locator("textarea").fill(ASH.replace("Ash", "Wight"))
    adding.get_by_label("Played by").select_option("hidden")
    button(adding, "Add fighter").click()
    expect(adding).to_contain_text("Wight is hidden")
    for entry, (title, fields, press) in enumerate(
        [("Damage or heal", {"Amount": "37"}, "Apply"), ("Add an effect", {"Change": "-2"}, "Add effect")], 4
    ):
        tool = open_tool(master, title)
        tool.get_by_label("Fighter").select_option("Wight")
        for label, value in fields.items():
            tool.get_by_label(label).fill(value)
        button(tool, press).click()
        at_entry(master, entry)
    expect(master.locator(".card", has_text="Wight")).to_contain_text(re.compile(r"-2 .* until[\s\S]*63 / 100"))
    expect(birch.locator(".card", has_text="Wight")).to_contain_text("Healthhurt")

    undo = open_tool(master, "Undo the last post")
    undo.get_by_label("Because").fill("a slip")
    button(undo, "Undo").click()
    expect(master.locator(".entry.undone")).to_contain_text("entry 5")

    master.on("dialog", lambda dialog: dialog.accept())
    button(open_tool(master, "Private links"), "Replace link for Birch").click()
    fresh = master.get_by_role("textbox", name="Link for Birch", exact=True).input_value()
    expect(birch.get_by_role("alert")).to_contain_text("if it has been replaced")
    expect(visit(fresh).locator("#awaited")).to_have_text("Your move, Birch")


def test_a_character_is_built_stored_awarded_and_picked(visit, server):
    host, name = visit(), f"Kes/{uuid4().hex[:6]}"
    host.goto(f"{server.url}/builder/kowsauni")
    host.get_by_label("Name").fill(name)
    host.get_by_label("Life").fill("31")
    expect(host.locator(".problems")).to_contain_text("31")
    host.get_by_label("Life").fill("5")
    expect(host.locator(".left")).to_contain_text("25 points")
    host.get_by_label("Add to Items").select_option(index=1)
    item = host.get_by_label("Items", exact=True).input_value()
    host.get_by_label("Equip", exact=True).fill("5")
    expect(host.locator("#built pre")).to_contain_text(re.compile(rf"Equip: 5[\s\S]*Items: {item}"))
    button(host, "Store the character").click()

    open_tool(host, "Give an award").get_by_label("Amount").fill("3")
    button(host, "Award").click()
    expect(host.locator("main")).to_contain_text("is awarded 3 CP")
    open_tool(host, "Spend points").get_by_role("textbox", name="Changes").fill("speed +2")
    button(host, "Spend").click()
    expect(host.locator("main")).to_contain_text("Speed: 2")
    open_tool(host, "Get gear").get_by_role("textbox", name="Things").fill("Backpack, Medkit")
    button(host, "Get").click()
    expect(host.locator(".good")).to_contain_text("Medkit")
    open_tool(host, "Change gear").get_by_role("textbox", name="Pack").fill("<i>Moon</i>")
    button(host, "Change").click()
    expect(host.get_by_role("alert")).to_contain_text("<i>Moon</i>")
    host.get_by_label("Pack", exact=True).fill("medkit")
    button(host, "Change").click()
    expect(host.locator("main")).to_contain_text("Packed: Medkit")
    host.wait_for_load_state()

    host.goto(f"{server.url}/new/kowsauni")
    host.get_by_label("Name of the fight").fill(name)
    host.locator(".side-1").get_by_label(name).check()
    button(host.locator(".side-2"), "Build one").click()
    host.locator("#field-name").fill("Rook")
    host.locator("#field-life").fill("4")
    expect(host.locator("#built pre")).to_contain_text("Life: 4")
    button(host, "Add to the side").click()
    open_tool(host, "Rulings").get_by_label("Use the second row").check()
    button(host, "Start the fight").click()
    expect(host.locator(".document")).to_contain_text(f"{name} against Rook")
    expect(host.locator(".document")).to_contain_text("Use the second row for 19 points")


def test_odds_are_shown_before_the_fight_starts(visit, server):
    host = visit()
    host.goto(f"{server.url}/new/tug")
    for side, sheet in enumerate(("Name: Ox\nHeft: 9", "Name: Wren\nHeft: 1"), 1):
        paste_a_sheet(host.locator(f".side-{side}"), sheet)
    button(host, "See the odds first").click()
    expect(host.locator("#answer")).to_contain_text("Side 1 wins: Ox")


def test_the_lab_draws_a_stalemate_as_even_and_any_name_as_it_is_written(visit, server):
    host = visit()
    host.goto(f"{server.url}/lab/kowsauni")
    for side, name in enumerate(("李明", "Wren"), 1):
        paste_a_sheet(host.locator(f".side-{side}"), brawler(name, more="Defense: 9\nTactic: plain"))
    button(host, "Play every pair").click()
    row = host.locator(".squares tr", has_text="100% no winner").first
    expect(row.locator("th")).to_have_text("李明")
    expect(row.locator("td").first).to_have_class("lead-3")


def test_the_labs_work_can_be_stopped(visit, server):
    host = visit()
    host.goto(f"{server.url}/lab/kowsauni")
    # The page is kept from hearing that the work is done, however soon that is.
    host.route(
        "**/lab/jobs/*",
        lambda route: route.fallback() if route.request.method == "DELETE" else route.fulfill(status=204),
    )
    button(host, "Rank them").click()
    job = host.locator(".job").get_attribute("hx-get")
    button(host, "Stop").click()
    expect(host.locator("#answer")).to_be_empty()
    assert server.page("GET", job, server.enter(HOST_KEY)[1]).status_code == 404


def test_a_downloaded_export_is_verified(visit, server, duel):
    page = visit(link(duel, "spectator"))
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    page.get_by_role("link", name="Verify", exact=True).click()
    page.get_by_label("The export").set_input_files(download.value.path())
    button(page, "Verify").click()
    expect(page.locator("#answer")).to_contain_text("is verified")


def test_a_sheet_with_warnings_can_be_mended_before_the_fight_starts(visit):
    host = visit()
    host.locator('a[href="/new/isadoln"]').click()
    host.get_by_label("Name of the fight").fill("A doubtful duel")
    for side, sheet in enumerate((f"{ASH}\nMain hand: Sabre 8", f"{BIRCH}\nHonor: 4"), 1):
        paste_a_sheet(host.locator(f".side-{side}"), sheet)
    button(host, "Start the fight").click()
    expect(host.locator("#doubts")).to_contain_text("Sabre 8")
    host.locator(".side-1 textarea").fill(ASH)
    button(host, "Start the fight").click()
    expect(host.locator("#doubts")).not_to_contain_text("Sabre 8")
    button(host, "Start anyway").click()
    expect(host.locator("h1")).to_have_text("A doubtful duel is ready")
