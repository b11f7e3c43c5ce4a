"""The host's pages for stored characters."""

from functools import partial

import pytest

from tests.fighters import ASH, BIRCH
from tests.web.serving import HOST_KEY


@pytest.fixture
def host(server):
    return partial(server.page, cookie=server.enter(HOST_KEY)[1])


def test_wounds_are_carried_from_a_fight_and_healed_once(server, host):
    sheet = host("POST", "/characters", data={"game": "isadoln", "sheet": ASH.replace("Ash", "Rowan")})
    sides = [[{"character": "rowan"}], [{"sheet": BIRCH}]]
    fight = server.api("POST", "/fights", json={"name": "wounding", "game": "isadoln", "sides": sides}).json()
    server.api("POST", f"/fights/{fight['uuid']}/posts", json={"text": "GM: damage Rowan 40, end draw"})
    assert "Carry wounds" in host("GET", f"/tables/{fight['uuid']}").text
    assert "60/100" in host("POST", "/characters/settlements", data={"fight": "wounding"}).text

    heal = {"name": "Rowan", "kind": "heal", "amount": 7, "after": 1}
    assert [host("POST", "/characters/changes", data=heal).status_code for _ in range(2)] == [204, 409]
    assert "67" in host("GET", sheet.headers["hx-redirect"]).text.partition("<h1>")[2].partition("</div>")[0]
    host("POST", "/characters/changes", data={"name": "Rowan", "kind": "rest", "what": "2d", "after": 2})
    assert "71" in host("GET", sheet.headers["hx-redirect"]).text.partition("<h1>")[2].partition("</div>")[0]

    host("POST", "/characters/removals", data={"name": "Rowan"})
    assert "Rowan" not in host("GET", "/characters").text


def test_only_what_a_game_has_rules_for_is_offered(host):
    sheet = host("POST", "/characters", data={"game": "tug", "sheet": "Name: Tugger\nHeft: 3"})
    page = host("GET", sheet.headers["hx-redirect"]).text
    assert ("Undo the last change" in page, "Heal wounds" in page, "Give an award" in page) == (True, False, False)
