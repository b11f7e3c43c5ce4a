"""Nothing that is typed is lost, and nothing is posted twice."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.fighters import ASH, BIRCH, CEDAR
from tests.web.browsing import (
    at_entry,
    button,
    copied_by,
    link,
    look_for_news,
    lose_the_next_answer,
    open_tool,
    paste_a_sheet,
)
from tests.web.campaign import Campaign
from tests.web.serving import until


def test_story_outlasts_a_reload_and_a_look_at_the_log_until_it_is_posted(visit, duel):
    for number in range(16):
        duel.post("Ash", f"The wind rises, gust {number}.")
    birch = visit(link(duel, "Birch"))
    birch.get_by_label("Story").fill("Birch spits.")
    birch.reload()
    birch.get_by_role("link", name="Earlier entries").click()
    birch.get_by_role("link", name="Later entries").click()
    expect(birch.locator(".entry").first).to_contain_text("gust 15")
    birch.get_by_role("link", name="Back to the table").click()
    expect(birch.get_by_label("Story")).to_have_value("Birch spits.")

    birch.locator(".option", has_text="Accept the challenge").click()
    at_entry(birch, 17)
    assert "Birch spits." in copied_by(button(birch.locator(".entry").first, "BBCode"))
    birch.reload()
    expect(birch.get_by_label("Story")).to_be_empty()


def test_a_half_typed_roll_keeps_its_place_when_others_post(visit, server):
    fight = server.fight("isadoln", ASH, BIRCH, dice="reported")
    fight.post("gm", "Birch: fight\nAsh: attack Birch")
    ash = visit(link(fight, "Ash"))
    ash.locator("#roll").fill("1")
    for entry, (who, post) in enumerate([("Birch", "Birch waits."), ("gm", "GM: set Ash strength 9")], 2):
        fight.post(who, post)
        at_entry(ash, entry)
    expect(ash.locator("#question")).to_contain_text("9 STR")
    ash.keyboard.type("4")
    ash.keyboard.press("Enter")
    expect(ash.locator("#log")).to_contain_text("Ash attacks Birch: 14")


def test_a_post_whose_answer_is_lost_is_not_left_to_be_posted_again(visit, duel):
    birch = visit(link(duel, "Birch"))
    birch.get_by_label("Story").fill("Birch nods.")
    lose_the_next_answer(birch)
    birch.locator(".option", has_text="Accept the challenge").click()
    at_entry(birch, 1)
    expect(birch.get_by_label("Story")).to_be_empty()
    expect(birch.get_by_role("alert")).to_contain_text("did arrive")


def test_a_hung_post_says_so_and_can_be_sent_again(visit, duel):
    birch, held = visit(link(duel, "Birch")), []
    birch.evaluate("""document.addEventListener("htmx:configRequest", ({ detail }) => {
        if (detail.verb === "post") detail.timeout /= 30;
    })""")
    birch.route("**/posts", lambda route: held.append(route))
    birch.get_by_label("Story").fill("Birch nods.")
    birch.locator(".option", has_text="Accept the challenge").click()
    expect(birch.get_by_role("alert")).to_contain_text("No answer has come")
    duel.post("Ash", "Ash waits.")
    look_for_news(birch)
    expect(birch.locator("#log")).to_contain_text("Ash waits.")
    expect(birch.get_by_role("alert")).to_contain_text("No answer has come")
    held[0].abort()
    birch.unroute("**/posts")
    birch.locator(".option", has_text="Accept the challenge").click()
    expect(birch.locator("#log")).to_contain_text("Birch nods.")


def test_a_half_built_character_outlasts_a_reload_and_escape(visit, server):
    host = visit()
    host.goto(f"{server.url}/builder/kowsauni")
    host.get_by_label("Name").fill("Kes")
    host.get_by_label("Life").fill("4")
    host.reload()
    expect(host.locator("#built pre")).to_contain_text(re.compile(r"Kes[\s\S]*Life: 4"))
    button(host, "Start afresh").click()
    expect(host.locator("#built")).to_contain_text("Start with a name")

    host.goto(f"{server.url}/new/kowsauni")
    button(host.locator(".side-2"), "Build one").click()
    host.locator("#field-name").fill("Rook")
    host.keyboard.press("Escape")
    host.locator("#building").evaluate("(builder) => builder.replaceChildren()")
    button(host.locator(".side-2"), "Build one").click()
    expect(host.locator("#field-name")).to_have_value("Rook")


def test_a_new_fight_and_then_its_links_outlast_a_reload(visit, server):
    host, name = visit(), uuid4().hex
    host.goto(f"{server.url}/new/isadoln")
    host.get_by_label("Name of the fight").fill(name)
    host.locator(".side-1").get_by_label("Ilse").check()
    button(host, "Add a side").click()
    expect(host.get_by_role("heading", name="Side 3")).to_be_focused()
    for side, sheet in ((2, BIRCH), (3, CEDAR)):
        paste_a_sheet(host.locator(f".side-{side}"), sheet)
    host.reload()
    expect(host.locator(".side-3 textarea")).to_have_value(CEDAR)
    button(host, "Start the fight").click()
    expect(host.locator(".document")).to_contain_text(f"{name}: Ilse against Birch against Cedar")

    made = host.get_by_label("Link for Birch", exact=True).input_value()
    host.reload()
    expect(host.get_by_label("Link for Birch", exact=True)).to_have_value(made)
    server.api("POST", f"/fights/{host.url.split('/')[-2]}/links", json={"role": "player", "player": "Birch"})
    host.reload()
    expect(host.get_by_label("Link for Cedar", exact=True)).to_be_visible()
    expect(host.get_by_label("Link for Birch", exact=True)).to_be_hidden()
    host.goto(f"{server.url}/new/isadoln")
    expect(host.get_by_label("Name of the fight")).to_be_empty()


def test_a_campaigns_new_link_and_its_edited_rules_outlast_a_reload(visit, server):
    campaign = Campaign(server)
    master = visit(f"{server.url}/enter#{campaign.secrets['GM']}")
    here = master.url
    master.goto(f"{here}/players")
    master.get_by_label("A new player's name").fill("Dee")
    button(master, "Add, and make their link").click()
    made = master.get_by_label("Link for Dee", exact=True).input_value()
    master.reload()
    expect(master.get_by_label("Link for Dee", exact=True)).to_have_value(made)
    expect(master.get_by_label("A new player's name")).to_be_empty()

    master.goto(f"{here}/rules/editing")
    master.get_by_label("House rules").fill("replace rule Dodge Margin = 5")
    master.reload()
    expect(master.get_by_label("House rules")).to_have_value("replace rule Dodge Margin = 5")


def test_orders_ahead_go_to_the_fighter_who_was_chosen_and_can_wait_for_next_time(visit, server):
    fight = server.fight("isadoln", [f"{ASH}\nPlayer: Ann", f"{CEDAR}\nPlayer: Ann"], BIRCH)
    fight.post("Birch", "fight")
    ahead = open_tool(ann := visit(link(fight, "Ann")), "Orders ahead")
    ahead.get_by_label("As").first.select_option("Cedar")
    for entry, order in enumerate(("dodge", "pursue"), 2):
        ahead.locator(".picker").select_option(order)
        button(ahead, "Leave order").click()
        at_entry(ann, entry)
    expect(ahead).to_contain_text("Still asked, should it come up: what to do with a turn")
    ahead.get_by_role("button", name="Remove “always dodge” for Cedar").click()
    at_entry(ann, 4)

    ahead.get_by_label("As").first.select_option("Ash")
    ahead.get_by_label("When").select_option("next")
    ahead.locator(".picker").select_option("attack weakest")
    button(ahead, "Leave order").click()
    at_entry(ann, 5)
    look_for_news(ann)
    expect(ann.locator("#awaited")).to_have_text("Your move, Ash")
    assert [each["orders"] for each in fight.show()["fighters"]] == [["next attack weakest"], ["always pursue"], []]


def test_story_is_posted_with_no_move(visit, duel):
    ash = visit(link(duel, "Ash"))
    expect(button(ash, "Post the story with no move")).to_be_hidden()
    ash.get_by_label("Story").fill("Ash laughs at the rain.")
    button(ash, "Post the story with no move").click()
    expect(ash.locator("#log")).to_contain_text("Ash laughs at the rain.")
    expect(ash.get_by_label("Story")).to_be_empty()


def before_the_scripts(page, address):
    """Opens the page, and gives what lets its scripts come."""
    held = []
    page.route("**/static/site.js", lambda route: held.append(route), times=1)
    page.goto(address, wait_until="commit")
    return lambda: until(lambda: page.title() and held)[0].continue_()


def test_what_is_typed_and_pressed_before_the_scripts_have_come_is_done_once_they_have(visit, server):
    host = visit()
    host.goto(f"{server.url}/new/isadoln")
    host.get_by_label("Name of the fight").fill("An old draft")
    let_them_come = before_the_scripts(host, host.url)
    host.get_by_label("Name of the fight").fill("In haste")
    button(host.locator(".side-1"), "Paste a sheet").dblclick()
    button(host, "Start the fight").click()
    let_them_come()
    expect(host.locator("#notice")).to_contain_text("side")
    expect(host.locator(".side-1 textarea")).to_have_count(1)
    host.reload()
    expect(host.get_by_label("Name of the fight")).to_have_value("In haste")


def test_story_that_is_typed_before_the_scripts_have_come_joins_its_draft(visit, duel):
    birch = visit(link(duel, "Birch"))
    birch.get_by_label("Story").fill("Birch spits.")
    let_them_come = before_the_scripts(birch, birch.url)
    birch.get_by_label("Story").fill("And grins.")
    let_them_come()
    expect(birch.get_by_label("Story")).to_have_value(re.compile(r"^Birch spits\.\s+And grins\.$"))


def test_a_plain_form_works_if_htmx_never_comes(visit, server):
    host = visit()
    host.route("**/htmx.min.js", lambda route: route.abort())
    host.goto(f"{server.url}/workshop")
    button(host, "Open it").click()
    host.wait_for_url("**/workshop?game=*")
