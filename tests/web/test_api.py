import json
import re
from pathlib import Path

import pytest

from overseer.engine.registry import find_game
from overseer.web.guard import MAX_BODY, MAX_FILE
from overseer.web.routes import schemas
from tests.fighters import ASH, BIRCH, CEDAR
from tests.web.serving import Fight


def test_the_api_gives_the_fight_that_the_command_line_does(server, duel, overseer):
    duel.post("Birch", "fight")
    printed = overseer("show", duel.name, "--json", "--log", "--format", "bbcode", "--db", server.database).stdout
    assert duel.show("spectator", log=True, format="bbcode") == json.loads(printed)


def test_a_fight_from_gathering_to_its_end(server):
    fight = server.fight("isadoln", dice="reported", rulings={"dodge": "at-least"})
    for side, sheet in enumerate((ASH, BIRCH), 1):
        fight.api("gm", "POST", "/fighters", json={"sheet": sheet, "side": side})
    assert "Begin the fight" in fight.page("gm", "GET").text
    for player in ("Ash", "Birch"):
        fight.secrets[player] = fight.api("gm", "POST", "/links", json={"role": "player", "player": player}).json()[
            "secret"
        ]
    assert server.api("GET", "/link", fight.secrets["Ash"]).json() == {
        "uuid": fight.uuid,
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
    public, export = (duel.api("gm", "GET", path).text for path in ("/export", "/backup"))
    duel.api("gm", "DELETE")
    assert "lacks the fight's secret" in server.api("POST", "/imports", content=public).json()["error"]
    imported = server.api("POST", "/imports", content=export).json()
    again = Fight(server, imported)
    assert imported["fighters"] == again.show("gm")["fighters"]
    assert again.post("Ash", "attack").json()["entry"] == 2
    assert duel.api("Ash", "GET").status_code == 401


@pytest.mark.slow
def test_advice_is_worked_out_as_a_job_that_only_its_asker_can_read(server):
    fight = server.fight("tug", "Name: Ox\nHeft: 9", "Name: Wren\nHeft: 1")
    job = fight.api("Ox", "POST", "/jobs", json={"question": "advice"}).json()["id"]
    assert fight.api("Wren", "GET", f"/jobs/{job}").status_code == 404
    answer = fight.answer("Ox", job)
    assert (answer["state"], answer["progress"], answer["error"]) == ("done", 1, None)
    assert {option["option"] for option in answer["result"]["options"]} == {"heave", "dig in", "pass"}


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/posts", {"txt": "Birch: fight"}, "txt"),
        ("/posts", {"text": "Birch: fight", "after": 2**70}, "after"),
        ("/posts", {"text": "x" * 60_001}, "limit is 60,000"),
        ("/posts", {"text": "Birch: fight", "as": "\ud800\x00"}, "not in this fight"),
        ("/fighters", {"sheet": CEDAR, "side": 4}, "no side 4"),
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


def test_the_host_alone_may_send_a_backup_of_any_size(server, host, duel):
    backup = duel.api("gm", "GET", "/backup").content + b" " * MAX_FILE
    assert server.page("POST", "/verify", files={"export": backup}).status_code == 413
    duel.api("gm", "DELETE")
    assert server.api("POST", "/imports", content=backup).status_code == 201
    server.api("DELETE", f"/fights/{duel.uuid}")
    assert host("POST", "/import", files={"export": backup}).status_code == 200


def test_openapi_describes_every_operation(server):
    paths = server.http.get("/api/v1/openapi.json").json()["paths"]
    assert all(path.startswith("/api/v1/") for path in paths)
    for operation in (operation for path in paths.values() for operation in path.values()):
        assert operation["description"]
        assert operation["security"] == [{"HTTPBearer": []}]
    answers = paths["/api/v1/fights/{uuid}/posts"]["post"]["responses"]
    named = {status: answer["content"]["application/json"]["schema"]["$ref"] for status, answer in answers.items()}
    assert named == {"200": "#/components/schemas/Fight", **dict.fromkeys(["4XX", "5XX"], "#/components/schemas/Error")}


def test_the_manual_promises_exactly_the_routes_that_there_are(server):
    manual = (Path(__file__).parents[2] / "docs/web.md").read_text(encoding="utf-8")
    paths = server.http.get("/api/v1/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]}
    assert set(re.findall(r"(?m)^\| `([A-Z]+ /\S+)` \|", manual)) == served


def test_openapi_names_every_key_of_a_fight(server):
    fight = server.fight("isadoln", ASH, BIRCH, deadline="48h")
    fight.post("gm", "Birch: fight\nAsh: attack")
    shown = schemas.Fight.model_validate(fight.show(log=True))
    assert not any(part.model_extra for part in (shown, *shown.waiting, *shown.log, shown.log[1].rolls[0]))
    assert set(shown.fighters[0].model_extra) == {field.name for field in find_game("isadoln").fields}


@pytest.mark.parametrize(
    ("request_line", "kind", "body", "status", "reason"),
    [
        ("POST /posts", "text/plain", b'{"text": "fight"}', 422, "Content-Type: application/json"),
        ("POST /posts", "application/json", b"", 422, "must be a JSON object"),
        ("POST /posts", "application/json", b'{"text": fight}', 422, "not JSON. Expecting value, at character 9"),
        ("POST /posts", "application/json", '{"text": "Épée"}'.encode("cp1252"), 422, "not UTF-8"),
        ("POST /posts", "application/json", b"[" * 100_000, 422, "cannot be read"),
        ("PUT /posts", "application/json", b"{}", 405, "method"),
        ("GET /export/", "application/json", b"", 404, "nothing at this address"),
    ],
    ids=range(7),
)
def test_every_refusal_has_one_shape(server, duel, request_line, kind, body, status, reason):
    method, path = request_line.split()
    headers = {"Authorization": f"Bearer {duel.secrets['gm']}", "Content-Type": kind}
    answer = server.http.request(method, f"/api/v1/fights/{duel.uuid}{path}", content=body, headers=headers)
    assert (answer.status_code, list(answer.json())) == (status, ["error"])
    assert reason in answer.json()["error"]
