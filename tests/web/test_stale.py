"""Nothing is shown as current that is not."""

from playwright.sync_api import expect

from tests.web.browsing import at_entry, button, link, open_tool


def test_the_builder_vouches_only_for_what_is_in_its_fields(visit, server):
    host, held = visit(), []
    host.goto(f"{server.url}/builder/kowsauni")
    host.get_by_label("Name").fill("Kes")
    host.get_by_label("Life").fill("4")
    legal = host.get_by_text("A legal character")
    expect(legal).to_be_visible()

    host.route("**/builder/kowsauni", lambda route: held.append(route))
    with host.expect_request("**/builder/kowsauni"):
        host.get_by_label("Life").fill("2.5")
    expect(legal).to_be_hidden()
    assert host.locator("#built").evaluate("(built) => built.inert")
    host.unroute("**/builder/kowsauni")
    host.get_by_label("Name").fill("Kestrel")
    expect(host.get_by_text("Not legal yet")).to_be_visible()
    expect(host.locator(".problems")).to_contain_text("2.5")
    expect(button(host, "Copy the sheet")).to_have_count(0)


def test_advice_that_comes_after_a_move_is_not_shown(visit, duel):
    birch = visit(link(duel, "Birch"))
    birch.route("**/jobs/*", lambda route: route.fulfill(status=204))
    button(open_tool(birch, "Odds and advice"), "Which option is best?").click()
    expect(birch.locator(".job")).to_be_visible()
    duel.post("Birch", "fight")
    birch.unroute("**/jobs/*")
    expect(birch.locator("#answer")).to_have_text("The fight has moved on since that was asked. Ask again.")


def test_a_refused_preview_or_check_takes_the_last_result_down(visit, server, duel):
    paste = open_tool(master := visit(link(duel, "gm")), "Paste forum posts")
    paste.get_by_role("textbox").fill("Birch: fight\nAsh: attack Birch")
    button(paste, "Preview").click()
    expect(paste).to_contain_text("A dry run stops at the first die")
    expect(paste.locator("#preview table")).to_have_count(0)
    master.route("**/previews", lambda route: route.fulfill(status=422, json={"error": "No."}))
    button(paste, "Preview").click()
    expect(paste.locator("#preview")).to_be_empty()

    master.goto(f"{server.url}/verify")
    master.locator("#answer").evaluate("(answer) => { answer.innerHTML = '<p>The fight is verified.</p>'; }")
    master.get_by_label("The export").set_input_files(
        {"name": "x.json", "mimeType": "text/plain", "buffer": b"\xff\xfe"}
    )
    button(master, "Verify").click()
    expect(master.get_by_role("alert")).to_contain_text("UTF")
    expect(master.locator("#answer")).to_be_empty()


def test_an_undo_voids_only_what_it_showed(visit, duel):
    duel.post("Birch", "fight")
    undo = open_tool(master := visit(link(duel, "gm")), "Undo the last post")
    expect(undo).to_contain_text("Birch stands and fights")
    undo.get_by_label("Because").fill("it was the wrong thread")
    duel.post("Ash", "pass")
    at_entry(master, 2)
    button(undo, "Undo").click()
    expect(master.get_by_role("alert")).to_contain_text("moved on")
    expect(undo).to_contain_text("This voids entry 2, by Ash")
    assert duel.show()["entry"] == 2
    button(undo, "Undo").click()
    expect(master.locator(".entry.undone")).to_contain_text("entry 2")
