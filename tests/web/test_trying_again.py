"""A form or a request that arrives, and whose answer is lost, can be sent again."""

import pytest
from playwright.sync_api import expect

from tests.fighters import ASH, BIRCH, CEDAR
from tests.web.browsing import at_entry, button, link, lose_the_next_answer, open_tool


def hp_of_ash(fight):
    return fight.show()["fighters"][0]["hp"]


def test_an_edit_whose_answer_was_lost_is_applied_once_and_can_then_be_made_anew(visit, duel):
    master, full = visit(link(duel, "gm")), hp_of_ash(duel)
    form = open_tool(master, "Damage or heal")
    lose_the_next_answer(master)
    form.get_by_label("Amount").fill("3")
    button(form, "Apply").click()
    at_entry(master, 1)
    expect(master.get_by_role("alert")).to_contain_text("did arrive")
    expect(form.get_by_label("Amount")).to_be_empty()
    assert hp_of_ash(duel) == full - 3
    for entry in (2, 3):
        form.get_by_label("Amount").fill("3")
        button(form, "Apply").click()
        at_entry(master, entry)
    assert hp_of_ash(duel) == full - 9


def test_a_move_whose_answer_was_lost_is_played_once_though_the_same_question_comes_back(visit, server):
    fight = server.fight("isadoln", ASH, BIRCH)
    fight.post("Birch", "fight")
    fight.post("gm", "GM: set Ash hp 1000; set Birch hp 1000\nBirch: always take it\nBirch: always pass")
    ash = visit(link(fight, "Ash"))
    lose_the_next_answer(ash)
    ash.route("**/news?*", lambda route: route.fulfill(status=204))
    passing = ash.locator(".option", has_text="Pass")
    passing.click()
    expect(ash.get_by_role("alert")).to_contain_text("not answering")
    passing.click()
    expect(ash.get_by_role("alert")).to_contain_text("posted already")
    assert fight.show()["entry"] == 3
    ash.unroute("**/news?*")
    at_entry(ash, 3)
    passing.click()
    at_entry(ash, 4)


@pytest.mark.parametrize(
    ("who", "path", "form"),
    [
        ("Ash", "/posts", {"orders": "attack"}),
        ("Ash", "/posts", {"story": "Ash waits."}),
        ("Birch", "/orders", {"when": "next", "orders": "dodge"}),
        ("gm", "/undos", {"because": "a slip"}),
        ("gm", "/fighters", {"sheet": CEDAR, "side": 2}),
        ("gm", "/edits/fighter", {"do": "remove", "fighter": "Ash"}),
        ("gm", "/pastes", {"text": "GM: damage Ash 5"}),
    ],
)
def test_each_form_is_played_once_under_its_id(duel, who, path, form):
    duel.post("Ash", "always dodge")
    duel.post("Birch", "fight")
    first, again = (
        duel.page(who, "POST", path, data=form | {"after": after}, headers={"Idempotency-Key": "a"}) for after in (2, 3)
    )
    assert (first.status_code, again.status_code, "posted already" in again.text) == (200, 409, True)
    assert duel.show()["entry"] == 3


@pytest.mark.parametrize(("path", "body"), [("/undos", {"because": "a"}), ("/fighters", {"sheet": CEDAR, "side": 2})])
def test_the_api_undoes_or_adds_once_under_an_id(server, duel, path, body):
    duel.post("Ash", "always dodge")
    duel.post("Birch", "fight")
    first, again = (duel.api("gm", "POST", path, json=body | {"id": "a", "after": 2}).json() for _ in range(2))
    assert first["entry"] == 3
    assert again == first
    assert duel.api("gm", "POST", path, json=body | {"id": "b"}).json()["entry"] == 4
    assert "key" not in duel.api("gm", "GET", "/export").json()["entries"][3]
    assert "is verified" in server.verify(duel.api("gm", "GET", "/backup").content)
