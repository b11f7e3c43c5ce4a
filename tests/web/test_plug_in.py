"""The example game gets the builder, the odds and the table, with no page of its own."""

import re

from playwright.sync_api import expect

from tests.web.browsing import at_entry, button


def test_the_example_game_is_built_and_played_in_a_browser(visit):
    host = visit()
    host.locator('a[href="/new/skirmish"]').click()
    host.get_by_label("Name of the fight").fill("The yard")
    host.locator(".side-1").get_by_label("Rook").check()
    button(host.locator(".side-2"), "Build one").click()
    host.locator("#field-name").fill("Lark")
    host.locator("#field-skill").fill("5")
    expect(host.locator(".left")).to_contain_text("3 points left")
    button(host, "Add to the side").click()
    button(host, "See the odds first").click()
    expect(host.locator("#answer")).to_contain_text("Side 2 wins: Lark")
    button(host, "Start the fight").click()

    rook, lark = (visit(host.get_by_label(f"Link for {who}", exact=True).input_value()) for who in ("Rook", "Lark"))
    lark.get_by_role("button", name=re.compile(r"^Strike Rook\s+\d+% to hit")).click()
    at_entry(rook, 1)
    rook.get_by_role("button", name=re.compile("^Parry")).click()
    expect(rook.locator("#log")).to_contain_text(re.compile("Rook (parries|fails to parry)"))
    expect(rook.locator(".card", has_text="Rook")).to_contain_text(re.compile(r"Grit\s*2"))
