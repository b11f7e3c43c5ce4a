"""What the table shows to whom, and what it makes of each click."""

import re

import pytest

from tests.fighters import ASH, BIRCH, CEDAR, brawler
from tests.web.serving import until, words


def click(fight, who, orders, after, **more):
    return fight.page(who, "POST", "/posts", data={"orders": orders, "after": after, **more})


def test_a_doubled_or_stale_click_rolls_nothing(duel):
    duel.post("Birch", "fight")
    assert click(duel, "Ash", "attack Birch", 1).status_code == 200
    played = duel.show(log=True)
    for orders, reason in (("attack Birch", "posted already"), ("attack Birch with luck", "moved on")):
        again = click(duel, "Ash", orders, 1)
        assert (again.status_code, reason in again.json()["error"]) == (409, True)
    assert duel.show(log=True) == played


def test_someone_elses_story_does_not_make_a_click_stale(duel):
    assert click(duel, "Ash", "", 0, story="Ash waits by the gate.").status_code == 200
    assert click(duel, "Birch", "fight", 0).status_code == 200


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/undos", {"because": "a slip"}),
        ("/fighters", {"sheet": CEDAR, "side": 2}),
        ("/edits/health", {"do": "damage", "fighter": "Ash", "amount": "5"}),
        ("/pastes", {"text": "GM: damage Ash 5"}),
    ],
)
def test_the_game_masters_doubled_click_acts_once(duel, path, form):
    duel.post("Ash", "always dodge")
    duel.post("Birch", "fight")
    assert [duel.page("gm", "POST", path, data=form | {"after": 2}).status_code for _ in range(2)] == [200, 409]
    assert duel.show()["entry"] == 3


@pytest.mark.parametrize(
    ("orders", "story", "reason"),
    [
        ("wibble", "", "is not an order"),
        ("", " ", "nothing to post"),
    ],
)
def test_story_and_orders_are_never_taken_for_each_other(duel, orders, story, reason):
    assert reason in click(duel, "Birch", orders, 0, story=story).text
    assert duel.show()["entry"] == 0


@pytest.mark.parametrize("story", ["Birch: concede", "concede", "**fight**", ">_< #1 fan"])
def test_the_story_box_is_kept_as_typed_and_never_played(duel, story):
    before = duel.show()
    assert click(duel, "Birch", "", 0, story=story).is_success
    after = duel.show(log=True)
    assert (after["waiting"], after["fighters"]) == (before["waiting"], before["fighters"])
    assert story in after["log"][-1]["lines"]


@pytest.mark.parametrize("reason", ["bad sums; skip Birch", 'she drank the "Elixir"', "it fell, then damage Ash 9"])
def test_an_edits_fields_are_never_read_as_a_sentence(server, reason):
    goblins = [f"Name: {name}\nSTR 10\nHidden: yes" for name in ("Goblin", "Goblin 2")]
    fight = server.fight("isadoln", ASH, [BIRCH, *goblins])
    fight.send("gm", "/edits/health", do="damage", fighter="Goblin", amount=2, because=reason)
    fight.send("gm", "/edits/fighter", do="reveal", fighter="Goblin", because=reason)
    shown = fight.show(log=True)
    assert [each["max_hp"] - each["hp"] for each in shown["fighters"]] == [0, 0, 2, 0]
    assert [line for entry in shown["log"] for line in entry["lines"] if "game master" in line] == [
        f"The game master damages Goblin for 2, because {reason}.",
        f"The game master reveals Goblin's numbers, because {reason}.",
    ]


@pytest.mark.parametrize(
    ("path", "form", "said"),
    [
        ("health", {"do": "heal", "amount": "1,000"}, "heals Ash for 1000"),
        ("health", {"do": "heal", "amount": "2.5"}, "“2.5” is not a whole number"),
        ("health", {"do": "damage", "amount": "-1"}, "within the limit"),
        ("health", {"do": "damage", "amount": "1", "fighter": "As"}, "“As” is not in this fight"),
        ("number", {"field": "hp", "value": " 7 "}, "sets Ash's hp from 100 to 7"),
        ("number", {"field": "hp", "value": "+7"}, "not a change"),
        ("number", {"field": "hp", "value": "7; skip Birch"}, "is not a whole number"),
        ("number", {"field": "hp", "value": "Yes"}, "hp is a whole number"),
        ("number", {"field": "name", "value": "7"}, "cannot be changed"),
        ("fighter", {"do": "skip"}, "skips Ash's next turn"),
        ("ruling", {"ruling": "lethal=no"}, "rules lethal=no"),
        ("end", {"winner": 0}, "ends the fight as a draw"),
        ("end", {"winner": 2}, "a win for side 2"),
    ],
)
def test_each_edit_is_made_or_refused_with_the_cause(duel, path, form, said):
    assert said in words(duel.send("gm", f"/edits/{path}", **{"fighter": "Ash"} | form))


def test_news_comes_only_when_there_is_some(duel):
    assert duel.page("spectator", "GET", "/news?after=0").status_code == 204
    duel.post("Birch", "fight")
    assert "Waiting for Ash" in duel.page("spectator", "GET", "/news?after=0").text


def test_only_the_one_who_is_up_gets_buttons(duel):
    duel.post("Birch", "fight")
    offered = {who: 'value="attack Birch"' in duel.page(who, "GET").text for who in duel.secrets}
    assert offered == {"gm": True, "Ash": True, "Birch": False, "spectator": False}


def test_the_turn_order_is_the_games_own(server):
    fight = server.fight("isadoln", [ASH, CEDAR], BIRCH)
    fight.post("Birch", "fight")
    assert "Round 1 Ash Birch Cedar" in words(fight.page("spectator", "GET"))


def test_a_late_joiners_armor_is_a_bar_of_what_they_brought(duel):
    for _ in range(3):
        duel.post("Ash", "Ash waits.")
    duel.api("gm", "POST", "/fighters", json={"sheet": f"{CEDAR}\nArmor: Mail 14", "side": 2})
    duel.post("gm", "GM: set Cedar armor 5")
    assert re.search(r'Armor</span><b>5</b>\s*<svg[^>]*><rect width="35.7', duel.page("Ash", "GET").text)


def test_the_log_is_paged_and_marks_what_is_undone(duel):
    for number in range(1, 18):
        duel.post("Ash", f"Ash hums verse {number}.")
    for _ in range(17):
        duel.api("gm", "POST", "/undos", json={"because": "too much humming"})
    verses, path = [], "/log"
    while path:
        page = duel.page("Birch", "GET", path).text
        verses += re.findall(r'(?s)class="entry undone.*?verse (\d+)', page)
        path = "".join(re.findall(r"(/log\?newest=\d+)[^<]*Earlier entries", page))
    assert verses == [str(number) for number in range(17, 0, -1)]


def test_the_game_master_answers_for_whoever_is_overdue(server, duel):
    assert "Nobody is overdue" in duel.page("gm", "POST", "/nudges").text
    fight = server.fight("isadoln", ASH, BIRCH, deadline="1s")
    until(lambda: "Answer by default" in fight.page("gm", "GET", "/news?after=0&overdue=False").text)
    assert "Birch missed the deadline" in words(fight.page("gm", "POST", "/nudges"))


def test_a_game_master_who_replaces_their_own_link_keeps_their_seat(server, duel):
    table, old = server.enter(duel.secrets["gm"])
    new = server.page("POST", f"{table}/links", old, data={"role": "gm"}).headers["set-cookie"].partition(";")[0]
    assert [server.page("GET", table, cookie).status_code for cookie in (old, new)] == [401, 200]


def test_deleting_needs_the_fights_name(duel):
    assert duel.page("gm", "POST", "/deletion", data={"name": "yes"}).status_code == 422
    assert duel.page("gm", "POST", "/deletion", data={"name": duel.name}).status_code == 204
    assert duel.api("gm", "GET").status_code == 401


@pytest.mark.parametrize(
    ("when", "typed", "kept"),
    [
        ("always", "dodge", "always dodge"),
        ("always", "Always dodge", "always dodge"),
        ("always", "next dodge", "next dodge"),
    ],
)
def test_an_order_ahead_may_be_typed_with_its_first_word(duel, when, typed, kept):
    duel.send("Ash", "/orders", when=when, orders=typed)
    assert duel.show()["fighters"][0]["orders"] == [kept]


@pytest.mark.parametrize("orders", ["dodge, attack", "dodges if she can"])
def test_the_form_for_orders_ahead_plays_and_shows_nothing_now(duel, orders):
    duel.post("Birch", "fight")
    assert "played now" in duel.send("Ash", "/orders", when="always", orders=orders).json()["error"]
    assert duel.show()["entry"] == 1


@pytest.mark.parametrize("roll", ["11", "Rolled 11", "11 + 9 = 20"])
def test_a_roll_is_reported_however_it_is_typed(server, roll):
    fight = server.fight("isadoln", ASH, BIRCH, dice="reported")
    fight.post("gm", "Birch: fight\nAsh: attack")
    assert "= 20" in words(fight.send("Ash", "/rolls", roll=roll))


def test_the_sheets_and_rulings_shown_are_those_that_stand(server):
    fight = server.fight("isadoln", ASH, BIRCH, rulings={"hit_points": "177"})
    fight.send("gm", "/fighters", sheet=f"{CEDAR}\nArmor: Mail 14", side=2)
    for _ in range(3):
        fight.post("Ash", "Ash waits.")
    for _ in range(4):
        fight.send("gm", "/undos", because="the wrong sheet")
    fight.send("gm", "/fighters", sheet=f"{CEDAR}\nArmor: Hide 6", side=2)
    sheets = words(fight.page("spectator", "GET", "/sheets"))
    assert ("Hide 6" in sheets, "Mail 14" in sheets, "Hit points 177" in sheets) == (True, False, True)
    assert re.search(r'Armor</span><b>6</b>\s*<svg[^>]*><rect width="100', fight.page("spectator", "GET").text)


@pytest.mark.parametrize(("address", "warned"), [("localhost:8000", True), ("[::1]", True), ("192.168.1.20", False)])
def test_links_that_nobody_else_can_open_come_with_a_warning(duel, address, warned):
    assert ("only on this machine" in duel.page("gm", "GET", "/links", headers={"Host": address}).text) is warned


@pytest.mark.parametrize(("points", "roll", "faces"), [(3, "5", ["5"]), (6, "2 7", ["2", "7"])])
def test_each_face_is_drawn_as_a_die(server, points, roll, faces):
    fight = server.fight("kowsauni", brawler("Ann", speed=3, dice=points), brawler("Bo"), dice="reported")
    log = fight.send("Ann", "/rolls", roll=roll).text.partition('id="log"')[2]
    assert re.findall('class="die">(.*?)<', log) == faces
