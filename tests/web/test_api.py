import json

import pytest

from overseer.web.guard import MAX_BODY
from tests.fighters import ASH, BIRCH, CEDAR
from tests.web.serving import Fight, until


def test_the_api_gives_the_fight_that_the_command_line_does(server, duel, overseer):
    duel.post("Birch", "fight")
    printed = overseer("show", duel.name, "--json", "--log", "--format", "bbcode", "--db", server.database).stdout
    assert duel.show("spectator", log=True, format="bbcode") == json.loads(printed)


def test_a_fight_from_gathering_to_its_end(server):
    fight = server.fight("isadoln", dice="reported", rulings={"dodge": "at-least"})
    for side, sheet in enumerate((ASH, BIRCH), 1):
        fight.api("gm", "POST", "/fighters", json={"sheet": sheet, "side": side})
    assert "Begin the fight" in fight.page("gm", "GET").text
    assert [link["made"] for link in fight.api("gm", "GET", "/links").json()] == [True, False, False, True]
    for player in ("Ash", "Birch"):
        fight.secrets[player] = fight.api("gm", "POST", "/links", json={"role": "player", "player": player}).json()[
            "secret"
        ]
    assert server.api("GET", "/link", fight.secrets["Ash"]).json() == {
        "fight": fight.uuid,
        "role": "player",
        "fighters": ["Ash"],
    }
    fight.post("gm", "GM: continue")
    fight.post("Birch", "fight")
    preview = fight.api("gm", "POST", "/previews", json={"text": "Ash: attack, rolled 11"}).json()
    assert ("= 20" in preview["reply"], preview["entry"]) == (True, 4)
    fight.post("Ash", "attack, rolled 11")
    assert fight.post("Birch", "take it").json()["fighters"][1]["hp"] == 80
    assert fight.api("gm", "POST", "/undos", json={"because": "a slip"}).json()["fighters"][1]["hp"] == 100
    assert fight.post("Birch", "concede").json()["outcome"] == {"kind": "win", "side": 1}


def test_an_id_is_applied_once_and_belongs_to_its_link(duel):
    assert [duel.post("Birch", "fight", id="1").json()["entry"] for _ in range(2)] == [1, 1]
    assert duel.post("Ash", "attack", id="1").json()["entry"] == 2
    assert duel.post("Birch", "dodge", after=1).status_code == 409


def test_an_export_is_taken_over_with_new_links(server, duel):
    duel.post("Birch", "fight")
    public, export = (duel.api(who, "GET", "/export").text for who in ("Ash", "gm"))
    duel.api("gm", "DELETE")
    assert "lacks the fight's secret" in server.api("POST", "/imports", content=public).json()["error"]
    again = Fight(server, server.api("POST", "/imports", content=export).json())
    assert again.post("Ash", "attack").json()["entry"] == 2
    assert duel.api("Ash", "GET").status_code == 401


def test_advice_is_worked_out_as_a_job_that_only_its_asker_can_read(server):
    fight = server.fight("tug", "Name: Ox\nHeft: 9", "Name: Wren\nHeft: 1")
    job = fight.api("Ox", "POST", "/jobs", json={"question": "advice"}).json()["id"]
    assert fight.api("Wren", "GET", f"/jobs/{job}").status_code == 404
    until(lambda: fight.api("Ox", "GET", f"/jobs/{job}").json()["state"] != "running")
    options = fight.api("Ox", "GET", f"/jobs/{job}").json()["result"]["options"]
    assert {option["option"] for option in options} == {"heave", "dig in", "pass"}


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/posts", {"txt": "Birch: fight"}, "txt"),
        ("/posts", {"text": "Birch: fight", "after": 2**70}, "after"),
        ("/posts", {"text": "x" * 60_001}, "limit is 60,000"),
        ("/posts", {"text": "Birch: fight", "as": "\ud800\x00"}, "not in this fight"),
        ("/fighters", {"sheet": CEDAR, "side": 3}, "no side 3"),
        ("/fighters", {"side": 1}, "either"),
        ("/fighters", {"character": "Nobody", "side": 1}, "ready characters are"),
        ("/links", {"role": "player", "player": "Cedar"}, "Ash or Birch"),
    ],
)
def test_bad_input_is_refused_by_name(server, duel, path, body, named):
    headers = {"Authorization": f"Bearer {duel.secrets['gm']}", "Content-Type": "application/json"}
    answer = server.http.post(f"/api/v1/fights/{duel.uuid}{path}", content=json.dumps(body), headers=headers)
    assert (answer.status_code, duel.show()["entry"]) == (422, 0)
    assert named in answer.json()["error"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(duel, chunked):
    body = b" " * (MAX_BODY + 1)
    answer = duel.api("gm", "POST", "/posts", content=iter([body]) if chunked else body)
    assert (answer.status_code, answer.json()) == (
        413,
        {"error": "That is past the limit of 1 MB, so nothing was done."},
    )


def test_openapi_describes_every_operation(server):
    paths = server.http.get("/api/v1/openapi.json").json()["paths"]
    assert all(path.startswith("/api/v1/") for path in paths)
    for operation in (operation for path in paths.values() for operation in path.values()):
        assert operation["description"]
        assert operation["security"] == [{"HTTPBearer": []}]
    answers = paths["/api/v1/fights/{uuid}/posts"]["post"]["responses"]
    schemas = {status: answer["content"]["application/json"]["schema"]["$ref"] for status, answer in answers.items()}
    assert schemas == {"200": "#/components/schemas/Fight", "4XX": "#/components/schemas/Error"}
