"""A campaign's pages. Who may reach each is in test_access.py."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.campaigns.forum import OGRE, POTIONS
from tests.fighters import ASH
from tests.web.campaign import Campaign
from tests.web.serving import until, words

RAT = "Name: Rat\nSTR 1, DEX 1\nHP: 8"


@pytest.fixture
def campaign(server):
    return Campaign(server)


def test_a_campaign_runs_from_its_first_sheet_to_its_third_fight_in_a_browser(visit):
    gm, name = visit(), uuid4().hex

    def go(page, tab):
        page.get_by_role("navigation", name="Campaign").get_by_role("link", name=tab).click()

    def press(page, button):
        page.get_by_role("button", name=button, exact=True).click()

    def fight(number, foes):
        go(gm, "Today")
        gm.get_by_role("link", name="Start a Fight").click()
        gm.get_by_label("Name of the fight").fill(f"{name} {number}")
        if number == 1:
            gm.locator("#side-1").clear()
            gm.get_by_label("Add to Side 1").select_option("party")
        else:
            gm.locator("#side-1").fill("party")
        gm.get_by_label("Side 2", exact=True).fill(foes)
        press(gm, "Start the fight")

    def wound_and_end(damage):
        gm.get_by_role("link", name="Go to the table").click()
        gm.get_by_text("Type your orders").click()
        gm.get_by_label("Orders alone").fill(f"damage Ash {damage}, end side 1")
        press(gm, "Post")
        expect(gm.get_by_role("button", name="Settle the fight")).to_be_visible()
        gm.get_by_role("link", name="Back to the campaign").click()

    gm.get_by_role("link", name="Campaigns").click()
    gm.get_by_label("Name", exact=True).fill(name)
    gm.get_by_label("Game").first.select_option("isadoln")
    gm.get_by_label("House rules").fill(POTIONS)
    gm.get_by_label("Currencies").fill("gold")
    press(gm, "Start the campaign")
    go(gm, "Players")
    gm.get_by_label("A new player's name").fill("Ann")
    press(gm, "Add, and make their link")
    ann = visit(gm.get_by_label("Link for Ann", exact=True).input_value())
    ann.get_by_role("link", name="Make a character").click()
    ann.get_by_text("Send in a finished sheet").click()
    ann.get_by_label("The sheet", exact=True).fill(f"{ASH}\nPotions: Salve")
    press(ann, "Send the sheet in")
    expect(ann.locator("#done")).to_contain_text("asks to add Ash")
    go(gm, "Today")
    press(gm, "Approve")
    expect(gm.locator("#done")).to_contain_text("is approved")
    go(gm, "Monsters")
    gm.get_by_label("Its sheet").fill(RAT)
    press(gm, "Add the monster")
    expect(gm.locator("#done")).to_contain_text("Rat is added")

    fight(1, "3 Rat")
    expect(gm.get_by_text("Rat 3").first).to_be_visible()
    go(ann, "Your page")
    ann.get_by_role("link", name=f"{name} 1").first.click()
    expect(ann.get_by_text("you play Ash")).to_be_visible()
    wound_and_end(30)
    fight(2, "Rat")
    expect(gm.get_by_role("alert")).to_contain_text("Settle")
    go(gm, "Today")
    press(gm, f"Settle {name} 1")
    expect(gm.locator("#done")).to_contain_text("70/100 HP")
    fight(2, "Rat")
    wound_and_end(10)
    press(gm, f"Settle {name} 2")
    expect(gm.locator("#done")).to_contain_text("60/100 HP")
    gm.get_by_label("For", exact=True).fill("3d")
    press(gm, "Advance the calendar")
    expect(gm.locator("#done")).to_contain_text("66/100 HP")

    go(gm, "Rules")
    gm.get_by_role("link", name="Change the rules").click()
    gm.get_by_label("House rules").fill(POTIONS.replace("potion Salve", "potion Balm"))
    press(gm, "Change the rules")
    expect(gm.locator("#tried")).to_contain_text("Ash would become illegal")
    gm.get_by_label("House rules").fill(POTIONS.replace("by 10", "by 20"))
    press(gm, "Change the rules")
    expect(gm.locator("#done")).to_contain_text("Edition 2")
    fight(3, "2 Rats")
    gm.get_by_role("link", name="Go to the table").click()
    expect(gm.get_by_text("66 / 100")).to_be_visible()


def test_the_builder_knows_the_campaigns_rules_and_sends_a_sheet_in(visit, server, campaign):
    campaign.change(house_rules=[("ours.rules", POTIONS)])
    cy = visit(f"{server.url}/enter#{campaign.secrets['Cy']}")
    cy.get_by_role("link", name="Make a character").click()
    for key, answer in {"name": "Cedar", "strength": "5", "dexterity": "5", "potions": "Salve"}.items():
        cy.locator(f"#field-{key}").fill(answer)
    expect(cy.locator("#built pre")).to_contain_text("Salve")
    cy.get_by_role("button", name="Send to the game master").click()
    expect(cy.locator("#done")).to_contain_text("asks to add Cedar")
    cy.reload()
    expect(cy.get_by_role("heading", name="Your requests")).to_be_visible()
    cy.goto(server.url)
    expect(cy.locator("#seats li", has_text=campaign.name)).to_contain_text("Cy")


def test_a_player_asks_and_the_game_master_approves_declines_or_is_spared(campaign):
    assert "Ash is awarded 20 gold" in words(
        campaign.send("GM", "/characters/changes", name="party", kind="award", amount=20, what="gold")
    )
    for thing in ("Lantern", "Rope", "Map"):
        asked = campaign.send("Ann", "/requests", name="Ash", kind="buy", what=thing, price="5 gold")
        assert f"Bought {thing} for 5 gold" in words(asked)
    campaign.send("GM", "/requests/1/approval")
    campaign.send("GM", "/requests/2/refusal", because="no shop is near")
    assert campaign.send("Bo", "/requests/3/withdrawal").status_code == 404
    campaign.send("Ann", "/requests/3/withdrawal")
    assert (campaign["Ash"]["purse"], campaign["Ash"]["belongings"]) == ({"gold": 15}, {"Lantern": 1})
    assert "no shop is near" in words(campaign.page("Ann", "GET"))
    for kind in ("award", "undo"):
        assert campaign.send("Ann", "/requests", name="Ash", kind=kind, amount=5, what="gold").status_code == 403
    assert campaign.send("Ann", "/requests", name="Birch", kind="drop", what="5 gold").status_code == 403


def test_a_change_from_a_page_that_is_out_of_date_is_refused(campaign):
    change = {"name": "Ash", "kind": "damage", "amount": 5, "after": 0}
    assert [campaign.send("GM", "/characters/changes", **change).status_code for _ in range(2)] == [200, 409]
    assert [campaign.send("GM", "/advances", time="1d", after=0).status_code for _ in range(2)] == [200, 409]
    assert "day 1" in words(campaign.send("GM", "/rewinds", because="a slip", after=24))
    assert campaign["Ash"]["hp"] == 95


def test_a_player_sees_no_monster_and_no_hidden_number(campaign):
    campaign.add(OGRE).with_duel("Ash / Ogre")
    pages = [campaign.page("Ann", "GET", place) for place in ("", "/characters", "/fights", "/rules", "/builder")]
    assert not [page for page in (*pages, campaign.table("Ann"), campaign.table("Cy")) if "137" in words(page)]
    assert not [page for page in pages if "Rat" in words(page).split()]
    for name in ("Ogre", "Rat"):
        assert campaign.page("Ann", "GET", "/characters/sheet", params={"name": name}).status_code == 404
    assert "137" in words(campaign.page("GM", "GET", "/characters/sheet", params={"name": "Ogre"}))
    assert "History" not in words(campaign.page("Ann", "GET", "/characters/sheet", params={"name": "Birch"}))


def test_a_player_posts_only_for_their_own_character(campaign):
    campaign.with_duel()
    post = {"after": 0, "fighter": "Birch", "orders": "fight"}
    assert [campaign.table(who, "POST", "/posts", data=post).status_code for who in ("Ann", "Bo")] == [403, 200]
    assert "Your turn" in words(campaign.page("Ann", "GET"))


def test_at_the_table_the_game_master_adds_a_monster_pauses_and_is_told_of_an_undone_settlement(campaign):
    def send(path, **form):
        after = campaign.gm.fights.one(campaign.duel).show("").data["entry"]
        return words(campaign.table("GM", "POST", path, data={"after": after, **form}))

    campaign.with_duel()
    assert "Rat 3 joins" in send("/fighters", character="Rat", side=2, count=3)
    assert "48 hours for each answer" in send("/deadline", time="2d")
    assert "pauses the deadline" in send("/deadline", do="pause")
    campaign.change(rulings=["dodge=at-least"])
    send("/revisions/from-the-campaign")
    assert campaign.gm.fights.one(campaign.duel).rules().rulebook.rulings["dodge"] == "at-least"
    send("/edits/health", do="damage", fighter="Ash", amount="30")
    send("/edits/end", winner=0)
    campaign.send("GM", "/settlements")
    assert campaign["Ash"]["hp"] == 70
    assert "is undone for Ash" in send("/undos", because="too soon")
    assert campaign["Ash"]["hp"] == 100


def test_the_rules_form_changes_only_what_was_changed_in_it(campaign):
    def send(**form):
        shown = {"after": campaign.member.heading()["edition"], "house_content": "true", "ruling_dodge": "within-10"}
        return words(campaign.send("GM", "/rules", **shown | form))

    potions = {"house:house.rules": POTIONS.replace("\n", "\r\n")}
    assert "Line 1 of house.rules" in send(**{"house:house.rules": "replace health Nonsense"})
    assert "What would change" in send(**potions, dry_run="true")
    assert "Edition 2 of" in send(**potions)
    assert "say that already" in send(**potions)
    assert "heal me by 10" in words(campaign.page("Ann", "GET", "/rules"))
    assert "house.rules is dropped" in send(**{"house:house.rules": " "})
    assert "Edition 4 of" in words(campaign.send("GM", "/rules/returns", edition=2, after=3))
    assert "heal me by 10" in campaign.page("GM", "GET", "/rules/editing").text


@pytest.mark.slow
def test_an_encounter_is_saved_weighed_and_fought(server, campaign):
    assert "Saved Den: 2 Rat" in words(
        campaign.send("GM", "/encounters", name="Den", monsters="2 Rat", surprise="true")
    )
    job = re.search('hx-get=".*?(/jobs/.*?)"', campaign.send("GM", "/jobs", name="Den").text)[1]
    odds = until(lambda: "<progress" not in (page := campaign.page("GM", "GET", job)).text and words(page))
    assert "Side 1 wins: Ash and Birch" in odds
    started = campaign.send("GM", "/fights", name=uuid4().hex, sides=["party", "Den", "", ""], surprise="")
    assert "surprise" in words(started)


def test_settings_are_saved_and_a_campaign_moves_by_its_export(host, campaign):
    campaign.send("GM", "/settings", currencies="silver, favours", dice="own", deadline="48 hours")
    assert campaign.member.heading()["currencies"] == ("silver", "favours")
    assert 'value="48 hours"' in campaign.page("GM", "GET", "/settings").text
    export = campaign.page("GM", "GET", "/export").content
    assert campaign.send("GM", "/deletion", name="something else").status_code == 422
    campaign.send("GM", "/deletion", name=campaign.name)
    assert host("POST", "/campaigns/imports", files={"export": export}).status_code == 204
    assert "Ash" in words(campaign.page("Ann", "GET"))


def test_a_game_master_who_replaces_their_own_link_stays_in(server, campaign):
    replaced = campaign.send("GM", "/links", name="GM")
    cookie = replaced.headers["set-cookie"].partition(";")[0]
    assert server.page("GET", f"/campaigns/{campaign.seats['GM']}", cookie).status_code == 200
    assert server.page("POST", "/enter", data={"link": campaign.secrets["GM"]}).status_code == 401


def test_names_stay_text(campaign):
    campaign.add("Name: Al & <i\nSTR 1", monster=True)
    campaign.send("GM", "/encounters", name='<b>"x', monsters="Rat")
    for place in ("/monsters", "/fights/new"):
        assert not re.search('<i[ <]|<b>"x', campaign.page("GM", "GET", place).text)


def test_an_award_that_is_sent_twice_is_given_once(campaign):
    award = {"data": {"name": "party", "kind": "award", "amount": 20, "what": "gold"}}
    sent = (
        campaign.page("GM", "POST", "/characters/changes", headers={"Idempotency-Key": it}, **award) for it in "aab"
    )
    assert [each.status_code for each in sent] == [200, 409, 200]
    assert campaign["Ash"]["purse"] == {"gold": 40}


def test_a_game_master_learns_nothing_of_other_fights_and_keeps_no_link_past_their_own(server, campaign, duel):
    assert duel.name not in campaign.send("GM", "/settlements", fight="nope").text
    assert campaign.send("GM", "/settlements", fight=duel.name).status_code == 422
    secret = re.search("#(\\w{40})", campaign.with_duel().table("GM", "POST", "/links", data={"role": "gm"}).text)[1]
    server.enter(secret)
    campaign.gm.players.invite("GM")
    assert server.page("POST", "/enter", data={"link": secret}).status_code == 401
