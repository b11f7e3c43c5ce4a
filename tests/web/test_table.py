"""What the table shows to whom, and what it makes of each click."""

import re
from html import unescape

import pytest

from tests.fighters import ASH, BIRCH, CEDAR, brawler
from tests.web.serving import HOST_KEY, until


def click(fight, who, orders, after, **more):
    return fight.page(who, "POST", "/posts", data={"orders": orders, "after": after, **more})


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.text)).split())


def test_a_doubled_or_stale_click_rolls_nothing(duel):
    duel.post("Birch", "fight")
    assert click(duel, "Ash", "attack Birch", 1).status_code == 200
    played = duel.show(log=True)
    for orders, reason in (("attack Birch", "posted already"), ("attack Birch with luck", "moved on")):
        again = click(duel, "Ash", orders, 1)
        assert (again.status_code, again.headers["hx-retarget"]) == (409, "#notice")
        assert reason in again.text
    assert duel.show(log=True) == played


def test_someone_elses_story_does_not_make_a_click_stale(duel):
    assert click(duel, "Ash", "", 0, story="Ash waits by the gate.").status_code == 200
    assert click(duel, "Birch", "fight", 0).status_code == 200


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/undos", {"because": "a slip"}),
        ("/fighters", {"sheet": CEDAR, "side": 2}),
        ("/edits", {"words": ["damage", "Ash", "5"]}),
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
        ("fight", "Birch: concede", "reads as an order"),
        ("", "concede", "reads as an order"),
        ("", " ", "nothing to post"),
    ],
)
def test_story_and_orders_are_never_taken_for_each_other(duel, orders, story, reason):
    assert reason in click(duel, "Birch", orders, 0, story=story).text
    assert duel.show()["entry"] == 0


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
    assert "Armor 5 / 14" in words(duel.page("Ash", "GET"))


def test_hidden_numbers_and_orders_ahead_reach_only_those_who_may_see_them(server):
    ogre = brawler("Ogre", power=4, life=913, more="NPC: yes\nHidden: yes")
    fight = server.fight("kowsauni", [brawler("Ann", speed=3), brawler("Bo", speed=2)], ogre)
    fight.post("Bo", "attack Ogre when hp below 4321")
    fight.post("Ann", "attack Ogre")

    def seen(who):
        pages = [fight.page(who, "GET", path) for path in ("", "/news", "/log", "/export")]
        pages += [fight.api(who, "GET", path) for path in ("?log=true", "/export")]
        return set(re.findall(r"(?<![\w.-])(9130|9127|4321)(?![\w-])", " ".join(page.text for page in pages)))

    assert {who: seen(who) for who in fight.secrets} == {
        "gm": {"9130", "9127", "4321"},
        "Bo": {"4321"},
        "Ann": set(),
        "spectator": set(),
    }
    copies = " ".join(re.findall('data-copy="[^"]*"', fight.page("gm", "GET").text))
    assert "Ogre" in copies
    assert not re.search(r"\b(9127|4321)\b", copies)
    assert "secret" not in fight.page("gm", "GET", "/export").json()["setup"]
    assert "secret" in fight.page("gm", "GET", "/backup").json()["setup"]


def test_users_text_stays_text(server):
    tag = "<i onclick=x>'\""
    fight = server.fight("isadoln", ASH.replace("Ash", "<script>Ash"), BIRCH, name=tag)
    fight.post("Birch", f"{tag} and on\nBirch: fight")
    host = server.enter(HOST_KEY)[1]
    pages = [fight.page("gm", "GET", path) for path in ("", "/news", "/log", "/links")]
    pages += [
        fight.page("gm", "POST", "/previews", data={"text": "Ash waits."}),
        click(fight, "Birch", tag, 1),
        server.page("GET", "/", host, params={"search": tag}),
        server.page("POST", "/builder/isadoln", data={"name": tag, "strength": 10}),
    ]
    for page in pages:
        assert re.search("&lt;(i|script)", page.text)
        assert not re.search("<i |<script>", page.text)


def test_the_log_is_paged_and_marks_what_is_undone(duel):
    for number in range(1, 18):
        duel.post("Ash", f"Ash hums verse {number}.")
    for _ in range(17):
        duel.api("gm", "POST", "/undos", json={"because": "too much humming"})
    verses, path = [], "/log"
    while path:
        page = duel.page("Birch", "GET", path).text
        verses += re.findall(r'(?s)class="entry undone.*?verse (\d+)', page)
        path = "".join(re.findall(r"/log\?newest=\d+", page))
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


def test_the_host_takes_over_a_fight_from_its_backup(server, duel):
    backup, host = duel.page("gm", "GET", "/backup").content, server.enter(HOST_KEY)[1]
    duel.api("gm", "DELETE")
    assert "not UTF-8" in server.page("POST", "/import", host, files={"export": b"\xff"}).text
    assert "Link for Birch" in server.page("POST", "/import", host, files={"export": backup}).text
