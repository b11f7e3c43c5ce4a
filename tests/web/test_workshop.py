import re
from html import unescape
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from overseer.service.web.workshop import RECIPES, Bench
from overseer.shelf import starters
from tests.web.browsing import button
from tests.web.campaign import Campaign
from tests.web.serving import words

SPARRING = starters()["guild-sparring"]


def test_a_starter_becomes_a_changed_game_with_a_fight_under_way(visit, server):
    page = visit()
    page.get_by_role("link", name="Workshop", exact=True).click()
    page.get_by_label("Start from").select_option("guild-sparring")
    button(page, "Open it").click()
    expect(page.locator(".examples")).to_contain_text("holds Magic adds to a hit")

    page.get_by_label("The rulebook's text").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text('\naction "mend", costs 2 MP\n    heal me by Magik')
    expect(page.locator(".faults")).to_contain_text("Did you mean “Magic”?")
    expect(page.locator(".cm-lintRange-error").first).to_be_visible()
    for key in ("Backspace", "Backspace", "Control+Space"):
        page.keyboard.press(key)
    page.locator(".cm-completionLabel", has_text=re.compile("^Magic$")).click()
    expect(page.get_by_text("No mistakes")).to_be_visible()

    page.reload()
    button(page, "Start a trial fight").click()
    page.locator("#standing .option", has_text="You regain HP equal to your Magic").click()
    expect(page.locator("#told")).to_contain_text("MP: down by 2")
    button(page, "Odds for those two").click()
    expect(page.locator("#answer")).to_contain_text("Side 1 wins: Wren")

    page.get_by_label("The campaign's name").fill(uuid4().hex)
    button(page, "Save").click()
    page.get_by_role("link", name="Start a fight").click()
    page.get_by_label("Name of the fight").fill(uuid4().hex)
    for side, name in (("Side 1, the challengers", "Wren"), ("Side 2", "Tam")):
        page.get_by_label(f"Add to {side}").select_option(name)
    button(page, "Start the fight").click()
    page.get_by_role("link", name="Go to the table").click()
    expect(page.locator(".option", has_text="Mend")).to_contain_text("costs 2 MP")
    page.get_by_role("link", name="The rules of Guild Sparring").click()
    expect(page.locator(".rules")).to_contain_text("mend: Costs 2 MP. You regain HP equal to your Magic.")


@pytest.mark.parametrize(
    ("old", "new", "holds"), [("10: 2", "10: 3", False), ("10: 2", "10: 2", True), ("Magic 8", "Magic 19", None)]
)
def test_an_example_holds_fails_or_is_not_played(old, new, holds):
    assert [example.holds for example in Bench(SPARRING.replace(old, new)).verdict().examples] == [holds]


@pytest.mark.parametrize("starter", ["d20", "guild-sparring"])
def test_the_moves_to_copy_work_as_they_stand(starter):
    assert not Bench("\n\n".join([starters()[starter], *RECIPES.values()])).verdict().faults


def test_a_draft_says_when_the_rules_under_it_have_changed(visit, server):
    campaign = Campaign(server)
    page = visit(f"{server.url}/enter#{campaign.secrets['GM']}")
    page.goto(f"{server.url}/workshop?campaign={campaign.seats['GM']}")
    page.get_by_label("The rulebook's text").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text('action "wait"')
    page.keyboard.press("Enter")
    page.keyboard.insert_text("heal me by 1")
    expect(page.locator("#rulebook")).to_have_value(re.compile('"wait"\n    heal me by 1$'))
    campaign.change(house_rules=[("ours.rules", "replace rule Dodge Margin = 5")])
    for _ in range(2):
        page.reload()
        expect(page.locator(".outdated")).to_be_visible()
    button(page, "Go back to the saved rules").click()
    expect(page.locator(".outdated")).to_be_hidden()


def test_a_trial_is_not_played_on_by_other_rules_than_it_began_with(host):
    started = host("POST", "/workshop/trials", data={"rulebook": SPARRING, "fighters": ["wren", "tam"]}).text
    held, fighter = (unescape(re.search(f'name="{name}" value="(.*?)"', started)[1]) for name in ("held", "fighter"))

    def order(rulebook, held):
        form = {"rulebook": rulebook, "held": held, "fighter": fighter, "orders": "pass"}
        return host("POST", "/workshop/trials/orders", data=form)

    assert f"{fighter} passes" in words(order(SPARRING, held))
    assert "have changed" in order(SPARRING.replace("10: 2", "10: 3"), held).json()["error"]
    assert "cannot be read" in order(SPARRING, "{}").json()["error"]


def test_a_game_master_works_on_their_own_campaigns_house_rules(server):
    campaign = Campaign(server)

    def ask(who, method, path="", **form):
        cookie, query = server.enter(campaign.secrets[who])[1], {"campaign": campaign.seats[who]}
        return server.page(method, f"/workshop{path}", cookie, params=query, data=form or None)

    assert "house rules for Isadoln" in ask("GM", "GET").text
    assert ask("Ann", "GET").status_code == 403
    wrong = "house rules for Isadoln\n\nreplace rule Dodge Margin = Dexterty"
    assert 'data-line="3"' in ask("GM", "POST", "/checks", rulebook=wrong).text
    assert "Dexterty" in ask("GM", "POST", "/saves", rulebook=wrong, after=1).text
    assert (
        "saved=yes"
        in ask("GM", "POST", "/saves", rulebook=wrong.replace("rty", "rity"), after=1).headers["HX-Redirect"]
    )
    assert ask("GM", "POST", "/saves", rulebook=wrong.replace("Dexterty", "4"), after=1).status_code == 409
    assert "Dexterity" in campaign.member.rules_page().data["house_rules"]


@pytest.mark.slow
def test_a_change_is_compared_with_the_last_version(server, host):
    earlier = 'game Scuffle\nstat Might\nhealth 3\naction "punch" a foe\n    damage target by 1d2 + Might\n'
    earlier += "character Ann: Might 1\ncharacter Bo: Might 0"
    form = {"rulebook": earlier.replace("health 3", "health 4"), "earlier": earlier}
    started = host("POST", "/workshop/jobs", data=form | {"question": "comparison"})
    assert "What the change did to Scuffle" in server.finished(started, host)


def test_once_saved_a_game_is_ready_to_be_compared_with_what_it_was(server, host):
    def save(path, rulebook, **form):
        page = host("GET", host("POST", path, data={"rulebook": rulebook, **form}).headers["HX-Redirect"]).text
        return re.search("selected>(the .*?)<", page)[1], re.search('hx-post="(/workshop/saves.*?)"', page)[1]

    def compared(rulebook, against):
        form = {"rulebook": rulebook, "question": "comparison", "against": against}
        return server.finished(host("POST", path.replace("saves", "jobs"), data=form), host)

    first = SPARRING + 'action "wait"\n    heal me by 1\n'
    chosen, path = save("/workshop/saves", first, name=uuid4().hex, game="guild-sparring")
    assert chosen == "the starter Guild Sparring"
    assert save(path, first.replace("me by 1\n", "me by 2\n"), after=1)[0] == "the edition before"
    assert "are the same" in compared(first, "the edition before")
    assert "are the same" in compared(SPARRING, "guild-sparring")
