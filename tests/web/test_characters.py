"""The host's pages for stored characters."""

import html
import re

import pytest

from tests.fighters import ASH, BIRCH, brawler
from tests.web.serving import words


def test_wounds_are_carried_from_a_fight_and_healed_once(server, host):
    sheet = host("POST", "/characters", data={"game": "isadoln", "sheet": ASH.replace("Ash", "Rowan")})
    sides = [[{"character": "rowan"}], [{"sheet": BIRCH}]]
    fight = server.api("POST", "/fights", json={"name": "wounding", "game": "isadoln", "sides": sides}).json()
    server.api("POST", f"/fights/{fight['uuid']}/posts", json={"text": "GM: damage Rowan 40, end draw"})
    assert "Settle the fight" in host("GET", f"/tables/{fight['uuid']}").text
    assert "60/100" in host("POST", "/characters/settlements", data={"fight": "wounding"}).text

    heal = {"name": "Rowan", "kind": "heal", "amount": 7, "after": 1}
    assert [host("POST", "/characters/changes", data=heal).status_code for _ in range(2)] == [204, 409]
    assert "67" in host("GET", sheet.headers["hx-redirect"]).text.partition("<h1>")[2].partition("</div>")[0]
    host("POST", "/characters/changes", data={"name": "Rowan", "kind": "rest", "what": "2d", "after": 2})
    assert "71" in host("GET", sheet.headers["hx-redirect"]).text.partition("<h1>")[2].partition("</div>")[0]

    host("POST", "/characters/deletions", data={"name": "Rowan"})
    assert "Rowan" not in host("GET", "/characters").text


def test_only_what_a_game_has_rules_for_is_offered(host):
    sheet = host("POST", "/characters", data={"game": "tug", "sheet": "Name: Tugger\nHeft: 3"})
    page = host("GET", sheet.headers["hx-redirect"]).text
    assert ("Tugger" in page, "Heal wounds" in page, "Give an award" in page) == (True, False, False)


CORPS = "STR 16, CON 12, AGI 12, QUI 12, REA 10, PRE 10, SD 10, INT 10"


@pytest.mark.parametrize(
    ("game", "sheet", "changes"),
    [
        (
            "kowsauni",
            brawler("Kit", more="Equip: 3"),
            [
                ({"kind": "buy", "what": "backpack, medkit"}, "Items: Backpack, Medkit"),
                ({"kind": "equip", "pack": "medkit"}, "Items: Backpack Packed: Medkit"),
            ],
        ),
        (
            "isadoln",
            ASH.replace("Ash", "Ida"),
            [
                ({"kind": "buy", "what": "Bow 6 (ranged)"}, "Weapon: Sword 4 Packed: Bow 6 (ranged)"),
                ({"kind": "equip", "what": "bow", "pack": "sword"}, "Weapon: Bow 6 (ranged) Packed: Sword 4"),
            ],
        ),
        (
            "corps",
            f"Name: Cal, {CORPS}\nWeapon: Dagger",
            [({"kind": "equip", "what": "longsword, plate", "pack": "dagger"}, "Armor: Plate Weapon: Longsword")],
        ),
    ],
    ids=["kowsauni", "isadoln", "corps"],
)
def test_gear_is_bought_and_changed(host, game, sheet, changes):
    address = host("POST", "/characters", data={"game": game, "sheet": sheet}).headers["hx-redirect"]
    name = address.rpartition("=")[2]
    for after, (change, shown) in enumerate(changes):
        assert host("POST", "/characters/changes", data={"name": name, "after": after, **change}).status_code == 204
        assert shown in (page := words(host("GET", address)))
        assert "Last change: " in page
    nonsense = {"name": name, "after": len(changes), "kind": "equip", "what": "moon"}
    assert "moon" in host("POST", "/characters/changes", data=nonsense).json()["error"]


def test_a_pasted_sheets_warnings_are_shown_as_it_is_stored(host):
    stored = host("POST", "/characters", data={"game": "kowsauni", "sheet": brawler("Wes", more="HP: 99")})
    assert re.search("99.*Wes is stored", words(stored))


def test_the_page_shows_a_sheets_warnings_before_it_is_stored(host):
    form = {"game": "kowsauni", "sheet": brawler("Wyn", more="Inventory: Knife"), "ask_first": "yes"}
    asked = host("POST", "/characters", data=form)
    assert "put it under Items" in words(asked)
    form["accepted"] = html.unescape(re.search('name="accepted" value="(.*)"', asked.text)[1])
    host("POST", "/characters", data=form | {"sheet": f"{form['sheet']}\nHonor: 4"})
    assert "Wyn" not in host("GET", "/characters").text
    assert "Wyn" in host("POST", "/characters", data=form).headers["hx-redirect"]
