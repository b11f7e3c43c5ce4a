"""Every route, tried in every role. A route that is not listed here fails the first test."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from overseer.web.app import PAGES
from overseer.web.routes import api
from tests.fighters import ASH, BIRCH
from tests.web.campaign import Campaign
from tests.web.serving import HOST_KEY

HOST = {"host"}
MASTERS = HOST | {"gm"}
PLAYERS = MASTERS | {"player"}
SEATED = PLAYERS | {"spectator"}
EVERYONE = SEATED | {"nobody", "guesser", "replaced player", "another fight's gm"}

FIGHT = "/api/v1/fights/{uuid}"
ALLOWED = {
    **dict.fromkeys(["GET /", "GET /enter", "POST /enter"], EVERYONE),
    **dict.fromkeys(["GET /builder", "GET /builder/{game}", "POST /builder/{game}"], EVERYONE),
    **dict.fromkeys(["POST /builder", "POST /builder/{game}/sheets", "GET /starters/{name}"], EVERYONE),
    **dict.fromkeys(["GET /rules", "GET /rules/{game}"], EVERYONE),
    **{f"POST /workshop/{each}": HOST for each in ("checks", "rules", "trials", "trials/orders", "jobs", "saves")},
    **dict.fromkeys(["GET /workshop", "GET /workshop/jobs/{job}", "DELETE /workshop/jobs/{job}"], HOST),
    **dict.fromkeys(["GET /tables/{seat}/rules", "GET /tables/{seat}/glance", "DELETE /tables/{seat}/glance"], SEATED),
    "GET /tables/{seat}/ideas": PLAYERS,
    **dict.fromkeys(["GET /rulebooks/{place}", "POST /rulebooks/{place}"], HOST),  # Anyone may, for the builder.
    **dict.fromkeys(["GET /verify", "POST /verify", "GET /verify/jobs/{job}"], EVERYONE),
    **dict.fromkeys(["GET /new/{game}", "POST /sides", "POST /new", "POST /import"], HOST),
    **dict.fromkeys(["GET /characters", "POST /characters", "GET /characters/sheet"], HOST),
    **{f"POST /characters/{each}": HOST for each in ("changes", "deletions", "settlements")},
    **dict.fromkeys(["GET /lab", "GET /lab/{game}", "POST /lab/odds", "POST /lab/balance"], HOST),
    **dict.fromkeys(["GET /lab/jobs/{job}", "DELETE /lab/jobs/{job}"], HOST),
    **{f"GET /tables/{{seat}}{each}": SEATED for each in ("", "/news", "/log", "/sheets", "/export", "/rulebook")},
    **{f"POST /tables/{{seat}}/{each}": PLAYERS for each in ("posts", "choices", "rolls", "orders", "jobs")},
    **dict.fromkeys(["GET /tables/{seat}/jobs/{job}", "DELETE /tables/{seat}/jobs/{job}"], PLAYERS),
    **{f"GET /tables/{{seat}}/{each}": MASTERS for each in ("links", "invitations", "backup")},
    **{
        f"POST /tables/{{seat}}/{each}": MASTERS
        for each in ("previews", "pastes", "fighters", "undos", "revisions", "nudges", "links", "deletion")
    },
    **{
        f"POST /tables/{{seat}}/edits/{each}": MASTERS
        for each in ("health", "number", "effect", "condition", "cure", "fighter", "side", "ruling", "end")
    },
    **{f"POST /tables/{{seat}}/revisions/{each}": MASTERS for each in ("without-house-rules", "from-the-campaign")},
    "POST /tables/{seat}/deadline": MASTERS,
    **dict.fromkeys(["GET /campaigns", "POST /campaigns", "POST /campaigns/imports"], HOST),
    **dict.fromkeys(["GET /api/v1/fights", "POST /api/v1/fights", "POST /api/v1/imports"], HOST),
    "GET /api/v1/link": {"gm", "player", "spectator", "another fight's gm"},
    **dict.fromkeys([f"GET {FIGHT}", f"GET {FIGHT}/export"], SEATED),
    **dict.fromkeys([f"POST {FIGHT}/posts", f"POST {FIGHT}/jobs", f"GET {FIGHT}/jobs/{{job}}"], PLAYERS),
    **{f"POST {FIGHT}/{each}": MASTERS for each in ("previews", "fighters", "undos", "revisions", "nudges", "links")},
    **dict.fromkeys([f"GET {FIGHT}/backup", f"DELETE {FIGHT}"], MASTERS),
}

ONLY_PLAYERS, IN_THE_CAMPAIGN = {"player", "idle player"}, MASTERS | {"player", "idle player"}
STRANGERS = {"nobody", "guesser", "replaced player", "removed player", "another campaign's gm", "a fight's gm"}
IN_A_CAMPAIGN = {
    f"{method} /campaigns/{{seat}}{place}": roles
    for method, places, roles in [
        ("GET", ["", "/fights", "/characters", "/characters/sheet", "/builder", "/rules"], IN_THE_CAMPAIGN),
        ("POST", ["/builder", "/builder/sheets"], IN_THE_CAMPAIGN),
        ("GET", ["/glance"], IN_THE_CAMPAIGN),
        ("DELETE", ["/glance"], IN_THE_CAMPAIGN),
        ("POST", ["/requests", "/requests/sheets", "/requests/{number}/withdrawal"], ONLY_PLAYERS),
        ("GET", ["/fights/new", "/monsters", "/players", "/settings", "/export", "/rules/editing"], MASTERS),
        ("POST", ["/requests/{number}/approval", "/requests/{number}/refusal", "/settlement", "/settlements"], MASTERS),
        ("POST", ["/advances", "/rewinds", "/deadlines", "/fights", "/encounters", "/encounters/deletions"], MASTERS),
        ("POST", ["/characters", "/characters/changes", "/characters/deletions", "/rules", "/rules/returns"], MASTERS),
        ("POST", ["/players", "/players/removals", "/links", "/settings", "/deletion", "/jobs"], MASTERS),
        ("GET", ["/jobs/{job}"], MASTERS),
        ("DELETE", ["/jobs/{job}"], MASTERS),
    ]
    for place in places
}


def test_every_route_is_listed():
    routers = [module.router for module in (api, *PAGES)]
    routes = {f"{method} {route.path}" for router in routers for route in router.routes for method in route.methods}
    assert routes == {*ALLOWED, *IN_A_CAMPAIGN}


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_a_role_reaches_only_its_own_routes(server, duel, role):
    secret = {
        "host": HOST_KEY,
        "gm": duel.secrets["gm"],
        "player": duel.secrets["Ash"],
        "replaced player": duel.secrets["Ash"],
        "spectator": duel.secrets["spectator"],
        "another fight's gm": server.fight("isadoln", ASH, BIRCH).secrets["gm"],
        "guesser": "0" * 40,
        "nobody": "",
    }[role]
    own = secret if role in ("player", "replaced player", "spectator") else duel.secrets["gm"]
    seat = duel.uuid if role == "host" else server.enter(own)[0].rpartition("/")[2]
    if role == "replaced player":
        duel.api("gm", "POST", "/links", json={"role": "player", "player": "Ash"})
    # The secret is offered in every way at once, as someone who held it could.
    headers = {"Cookie": f"overseer-host={secret}; overseer-link={secret}", "Authorization": f"Bearer {secret}".strip()}
    reached = set()
    for route in ALLOWED:
        method, path = route.format(
            game="isadoln", place="new", name="d20", seat=seat, uuid=duel.uuid, job="0" * 32
        ).split()
        body = {"data": {"link": HOST_KEY}} if route == "POST /enter" else {}
        answer = server.page(method, path, headers=headers, **body)
        assert answer.status_code < 500, route
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert answer.headers["referrer-policy"] == "no-referrer"
        if answer.status_code not in (401, 403):
            reached.add(route)
    assert reached == {route for route, roles in ALLOWED.items() if role in roles}


@pytest.mark.parametrize("role", sorted(IN_THE_CAMPAIGN | STRANGERS))
def test_a_role_in_a_campaign_reaches_only_its_own_routes(server, role):
    campaign = Campaign(server).with_duel()
    own = {"player": "Ann", "idle player": "Cy", "replaced player": "Ann", "removed player": "Cy"}.get(role, "GM")
    seat, secret = campaign.seats[own], campaign.secrets[own]
    match role:
        case "host":
            seat, secret = campaign.uuid, HOST_KEY
        case "replaced player":
            campaign.gm.players.invite("Ann")
        case "removed player":
            campaign.gm.players.remove("Cy")
        case "another campaign's gm":
            secret = Campaign(server).secrets["GM"]
        case "a fight's gm":
            secret = server.api("POST", f"/fights/{campaign.duel}/links", json={"role": "gm"}).json()["secret"]
        case "nobody" | "guesser":
            secret = "" if role == "nobody" else "0" * 40
    cookies = "; ".join(f"overseer-{name}={secret}" for name in ("host", "link", f"member-{seat}"))
    table = campaign.duel if role == "host" else f"{seat}.{campaign.duel}"
    at_the_table = {route: roles for route, roles in ALLOWED.items() if " /tables/" in route}
    reached = set()
    for route in (*IN_A_CAMPAIGN, *at_the_table):
        method, path = route.format(seat=table if route in at_the_table else seat, number=1, job="0" * 32).split()
        answer = server.page(method, path, cookies)
        assert answer.status_code < 500, route
        if answer.status_code not in (401, 403):
            reached.add(route)
    sitting_as = "spectator" if role == "idle player" else role if role in IN_THE_CAMPAIGN else "nobody"
    expected = {route for route, roles in IN_A_CAMPAIGN.items() if role in roles}
    assert reached == expected | {route for route, roles in at_the_table.items() if sitting_as in roles}


def test_a_campaigns_link_opens_no_other_fight_and_nothing_of_the_hosts(server, duel):
    campaign = Campaign(server)
    cookie = server.enter(campaign.secrets["GM"])[1]
    assert server.page("GET", f"/tables/{campaign.seats['GM']}.{duel.uuid}", cookie).status_code == 404
    for place in ("/campaigns", f"/campaigns/{campaign.uuid}", f"/tables/{duel.uuid}", "/characters"):
        assert server.page("GET", place, cookie).status_code == 401


@pytest.mark.parametrize("secret", [HOST_KEY, "0" * 40])
def test_head_is_answered_as_get_is_and_changes_nothing(server, duel, secret):
    headers = {"Cookie": f"overseer-host={secret}", "Authorization": f"Bearer {secret}"}
    pages = [route.removeprefix("GET ") for route in ALLOWED if route.startswith("GET ")]
    with closing(sqlite3.connect(server.database)) as database:
        before = list(database.iterdump())
        for page in [*pages, "/static/site.css", "/api/v1/openapi.json"]:
            path = page.format(game="isadoln", place="new", name="d20", seat=duel.uuid, uuid=duel.uuid, job="0" * 32)
            head, get = (server.http.request(method, path, headers=headers) for method in ("HEAD", "GET"))
            del head.headers["date"], get.headers["date"]
            assert (head.status_code, head.headers) == (get.status_code, get.headers), page
        assert list(database.iterdump()) == before
    assert server.http.head(f"/tables/{duel.uuid}/nudges", headers=headers).status_code == 405


def test_the_front_page_lists_fights_only_for_the_host(server, duel):
    search = {"params": {"search": duel.name[2:].upper()}}
    assert duel.name in server.page("GET", "/", server.enter(HOST_KEY)[1], **search).text
    assert duel.name not in server.page("GET", "/", server.enter(duel.secrets["gm"])[1], **search).text


def test_a_player_cannot_sit_in_the_game_masters_seat(server, duel):
    cookie = server.enter(duel.secrets["Ash"])[1]
    for seat in (server.enter(duel.secrets["gm"])[0], f"/tables/{duel.uuid}"):
        assert server.page("GET", seat, cookie).status_code == 401


@pytest.mark.parametrize(
    "post",
    [
        {"text": "fight", "as": "Birch"},
        {"text": "Birch: fight"},
        {"text": "GM: end draw"},
        {"text": "end draw", "as": "GM"},
    ],
)
def test_a_player_speaks_only_for_their_own_fighters(duel, post):
    assert duel.api("Ash", "POST", "/posts", json=post).status_code in (403, 422)
    assert (
        duel.page("Ash", "POST", "/posts", data={"after": 0, "fighter": "Birch", "orders": "fight"}).status_code == 403
    )
    assert duel.show()["entry"] == 0


def test_no_fighter_can_pass_for_the_game_master(server):
    sides = [[{"sheet": ASH.replace("Ash", "Game Master")}], [{"sheet": BIRCH}]]
    started = server.api("POST", "/fights", json={"name": "usurper", "game": "isadoln", "sides": sides})
    assert "name" in started.json()["error"]


def test_one_link_plays_all_of_a_players_fighters(server):
    fight = server.fight(
        "isadoln", [f"{ASH}\nPlayer: Ann", f"{BIRCH}\nPlayer: ANN"], f"{ASH}\nNPC: yes".replace("Ash", "Orc")
    )
    (player,) = set(fight.secrets) - {"gm", "spectator"}
    assert "Ash or Birch" in fight.post(player, "always dodge").json()["error"]
    assert fight.post(player, "always dodge", **{"as": "birch"}).json()["fighters"][1]["orders"] == ["always dodge"]


def test_a_link_does_not_follow_its_fights_name(server, duel):
    assert duel.api("gm", "DELETE").status_code == 204
    namesake = server.fight("isadoln", ASH, BIRCH, name=duel.name)
    assert server.api("GET", f"/fights/{namesake.uuid}", duel.secrets["gm"]).status_code == 401
    assert server.api("GET", f"/fights/{duel.uuid}").status_code == 404


def test_secrets_are_neither_stored_nor_logged(server, duel):
    for who, secret in duel.secrets.items():
        assert re.fullmatch("[0-9a-f]{40}", secret)
        assert secret not in duel.page(who, "GET").text
    written = b"".join(file.read_bytes() for file in server.output.parent.glob("*"))
    written += b"".join(file.read_bytes() for file in Path(server.database).parent.glob("*"))
    assert duel.uuid.encode() in written
    assert not [secret for secret in (*duel.secrets.values(), HOST_KEY) if secret.encode() in written]


def test_the_cookie_is_kept_from_scripts_and_other_tables(server, duel):
    answer = server.page("POST", "/enter", data={"link": f"{server.url}/enter#{duel.secrets['Ash']}."})
    parts = answer.headers["set-cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax", f"Path={answer.headers['location']}"} <= set(parts)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Sec-Fetch-Site": "same-origin"},
        *({"HX-Request": "true", "Sec-Fetch-Site": s} for s in ("cross-site", "same-site")),
    ],
)
def test_a_form_from_another_site_does_nothing(server, duel, headers):
    table, cookie = server.enter(duel.secrets["Birch"])
    answer = server.http.post(
        f"{table}/posts", data={"after": 0, "orders": "fight"}, headers={"Cookie": cookie, **headers}
    )
    assert (answer.status_code, duel.show()["entry"]) == (403, 0)


def test_the_api_takes_no_cookie(server):
    assert server.page("GET", "/api/v1/fights", server.enter(HOST_KEY)[1]).status_code == 401


def test_stored_characters_are_the_hosts_alone(server, duel):
    sheet = {"game": "isadoln", "sheet": ASH.replace("Ash", "Secret Villain")}
    assert server.page("POST", "/characters", server.enter(HOST_KEY)[1], data=sheet).status_code == 204
    joining = {"json": {"character": "Secret Villain", "side": 1}}
    assert "Secret Villain" not in duel.page("gm", "GET").text
    assert duel.api("gm", "POST", "/fighters", **joining).status_code == 422
    assert server.api("POST", f"/fights/{duel.uuid}/fighters", **joining).status_code == 200
