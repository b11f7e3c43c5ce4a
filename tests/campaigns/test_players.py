import re

import pytest

from overseer.refusal import Refusal
from overseer.service.campaigns import Deed, Role
from overseer.service.refusals import Forbidden, Gone, Repeated, Stale
from tests.campaigns.forum import OGRE, said
from tests.fighters import ASH, CEDAR

SERVER = 7


def test_a_link_opens_its_holders_place_until_it_is_replaced_or_they_leave(marches):
    first, second, own = (marches.gm.players.invite(name).data["secret"] for name in ("ann", "Ann", "GM"))
    ann = marches.campaigns.opened_by(second)
    assert (ann.role, ann.player, marches.campaigns.opened_by(own).role) == (Role.PLAYER, "Ann", Role.GM)
    ann.as_player().ask(Deed("drop", "Ash", "Sword"))
    marches.gm.players.remove("Ann")
    assert [marches.campaigns.opened_by(each) for each in (first, second, "")] == [None] * 3
    marches.gm.players.add("Ann")
    home = marches.player("Ann").home().data
    assert (home["characters"], home["requests"], marches.gm.day().data["requests"]) == ([], [], [])


def test_a_discord_user_is_a_visitor_until_they_take_a_free_name(marches):
    assert marches.campaigns.on_server(SERVER, 1) is None
    marches.gm.players.tie_server(SERVER, 1)
    visitor = marches.campaigns.on_server(SERVER, 2)
    for name, cause in [("ann", "already a player"), ("gm", "other than GM"), ("Rat", "a character with no player")]:
        with pytest.raises(Refusal, match=cause):
            visitor.enrol(name, 2)
    visitor.enrol("cy_99", 2)
    marches.gm.players.tie_account("Ann", 3)
    roles = [(each.role, each.player) for each in (marches.campaigns.on_server(SERVER, n) for n in (1, 2, 3, 4))]
    assert roles == [(Role.GM, ""), (Role.PLAYER, "cy_99"), (Role.PLAYER, "Ann"), (Role.VISITOR, "")]


def test_each_role_is_kept_to_its_own(marches, found):
    marches.gm.players.tie_server(SERVER, 1)
    ann, visitor = marches.player("Ann"), marches.campaigns.on_server(SERVER, 2)
    for forbidden in (
        ann.as_game_master,
        visitor.as_game_master,
        visitor.as_player,
        lambda: visitor.history("Ash"),
        lambda: ann.history("Birch"),
        lambda: ann.sheet_of("Birch"),
        lambda: ann.as_player().ask(Deed("drop", "Birch", "Sword")),
        lambda: ann.as_player().ask(Deed("award", "Ash", "XP", 5)),
        lambda: ann.as_player().ask(Deed("correct", "Ash", f"{ASH}\nNPC: yes")),
        lambda: ann.as_player().ask(Deed("correct", "Ash", f"{ASH}\nPlayer: Bo")),
        lambda: ann.as_player().send_sheet(f"{CEDAR}\nHidden: yes"),
    ):
        with pytest.raises(Forbidden):
            forbidden()
    found("isadoln", "Coast").fight("elsewhere", "ilse / torvald")
    with pytest.raises(Gone):
        ann.fight("elsewhere")


def test_a_player_sees_no_hidden_number_and_no_monster(marches):
    marches.add(f"{OGRE}\nPlayer: Ann")
    marches.do("damage", "Ogre", amount=20)
    marches.gm.calendar.advance("1d")
    ann = marches.player("Ann")
    pages = [
        ann.home(),
        ann.characters(),
        ann.characters(monsters=True),
        ann.rules_page(),
        ann.rules_history(),
        ann.calendar(),
    ]
    seen = " ".join(map(said, pages))
    assert ("Birch" in seen, re.search(r"Ogre|Rat\b", seen)) == (True, None)
    for name in ("Ogre", "Rat", "Nobody"):
        for look in (
            ann.character,
            ann.history,
            ann.sheet_of,
            lambda to: ann.as_player().ask(Deed("give", "Ash", "Sword", to=to)),
        ):
            with pytest.raises(Gone, match=f"^There is no character called “{name}” that you can see.$"):
                look(name)
    assert "119/137" in said(marches.member.characters())


def test_a_sheet_is_sent_in_and_approved_with_one_press(marches):
    bo = marches.player("Bo").as_player()
    with pytest.raises(Refusal, match="not legal"):
        bo.send_sheet("Name: Cedar\nSTR 30")
    request = bo.send_sheet(f"{CEDAR}\nXP: 900\nPlayer: Ann").data
    assert request["warnings"] == ["The sheet starts with 900 XP already awarded."]
    assert "Dexterity: 4" in said(marches.gm.requests.waiting())
    marches.gm.requests.approve(request["number"])
    assert marches["Cedar"]["player"] == "Bo"
    with pytest.raises(Repeated):
        marches.gm.requests.approve(request["number"])


def test_a_request_is_tried_when_it_is_made_and_again_when_it_is_approved(marches):
    ann = marches.player("Ann").as_player()
    with pytest.raises(Refusal, match="Ash has 0"):
        ann.ask(Deed("spend", "Ash", "STR +1"))
    marches.do("award", "Ash", "XP", 100)
    assert "raise Strength to 6" in ann.ask(Deed("spend", "ash", "STR +1")).data["outcome"]
    with pytest.raises(Repeated):
        ann.ask(Deed("spend", "Ash", "STR +1"))
    ann.ask(Deed("spend", "Ash", "LCK +1"))
    ann.ask(Deed("correct", "Ash", ASH.replace("Sword", "Sabre")))
    assert marches["Ash"]["values"]["strength"] == 5
    marches.gm.requests.approve(1)
    with pytest.raises(Refusal, match="Ash has 0"):
        marches.gm.requests.approve(2)
    with pytest.raises(Stale):
        marches.gm.requests.approve(3)
    marches.gm.requests.decline(2, "it is spent")
    with pytest.raises(Gone):
        marches.player("Bo").as_player().withdraw(3)
    ann.withdraw(3)
    answers = [(each["state"], each["answer"]) for each in marches.player("Ann").home().data["requests"]]
    assert answers == [("withdrawn", ""), ("declined", "it is spent"), ("approved", "")]
    assert marches.player("Bo").home().data["requests"] == []


def test_a_players_page_says_whose_turn_it_is_and_by_when(marches):
    marches.fight("ford", "Ash / Birch", deadline="48h")
    turns = [marches.player(name).home() for name in ("Bo", "Ann")]
    assert [each.data["fights"][0]["your_turn"] for each in turns] == [True, False]
    assert all("Waiting for Birch, due 2027-01-03 12:00 UTC" in said(each) for each in turns)
    marches.fights.post("ford", "GM: end draw")
    marches.gm.fights.settle_all()
    assert marches.player("Bo").home().data["fights"] == []


def test_the_game_master_is_told_of_stated_hit_points_and_nobody_pays_for_a_spell_as_a_thing(found):
    forum = found("corps", currencies=["gold"])
    forum.gm.players.add("Ben")
    sheet = "Name: Borin\nSTR 16, CON 12, AGI 12, QUI 12, REA 10, PRE 10, SD 10, INT 10\nHP: 60"
    (warning,) = forum.player("Ben").as_player().send_sheet(sheet).data["warnings"]
    assert warning.startswith("The sheet says HP 60, where the rules would give")
    forum.gm.requests.approve(1)
    forum.do("award", "Borin", "gold", 10)
    with pytest.raises(Refusal, match="Mend is in the rules"):
        forum.do("buy", "Borin", "mend", price="10 gold")
