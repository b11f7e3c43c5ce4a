import asyncio
import socket
import sqlite3
import sys
from contextlib import closing

import httpx
import pytest

from overseer.web.app import create_app
from overseer.web.site import Settings
from tests.fighters import ASH, BIRCH
from tests.processes import leaving_none_behind, workers_of
from tests.web.serving import HOST_KEY, serving, until

pytestmark = pytest.mark.slow


def test_the_printed_link_is_the_hosts_key(tmp_path):
    with serving(str(tmp_path / "overseer.db"), key="") as server:
        assert server.url.startswith("http://127.0.0.1:")
        link = next(word for word in server.output.read_text().split() if "#" in word)
        assert "No fight yet" in server.page("GET", "/", server.enter(link)[1]).text
        assert server.page("POST", "/enter", data={"link": ""}).status_code == 401


def test_a_request_that_is_dropped_half_way_logs_no_traceback(tmp_path):
    with serving(str(tmp_path / "overseer.db")) as server:
        with socket.create_connection(("127.0.0.1", server.http.base_url.port)) as browser:
            browser.sendall(
                b"POST /builder/tug HTTP/1.1\r\nHost: a\r\nHX-Request: true\r\nContent-Length: 9\r\n"
                b"Content-Type: application/x-www-form-urlencoded\r\n\r\nname"
            )
            assert server.answers()
        assert server.answers()
        assert "Traceback" not in server.output.read_text()


def test_behind_a_proxy_links_have_its_address_and_a_fault_gives_away_no_path(tmp_path):
    with serving(str(tmp_path / "overseer.db"), url="https://table.example") as server:
        fight = server.fight("isadoln", ASH, BIRCH)
        link = fight.api("gm", "POST", "/links", json={"role": "spectator"}).json()["url"]
        assert link.startswith("https://table.example/enter#")
        assert "Secure" in server.page("POST", "/enter", data={"link": link}).headers["set-cookie"]
        with closing(sqlite3.connect(server.database)) as connection:
            connection.execute("DROP TABLE entries")
        answer = fight.api("Ash", "GET")
        assert (answer.status_code, server.database in answer.text) == (503, False)
        assert server.database in server.output.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, loopback has only one address.")
@pytest.mark.parametrize(
    ("headers", "secure"),
    [
        ({"X-Forwarded-Proto": "https"}, True),
        ({"Origin": "https://table.example"}, True),
        ({"X-Forwarded-Proto": "http", "Origin": "http://table.example"}, False),
        ({}, False),
    ],
)
def test_with_no_url_a_cookie_is_secure_behind_a_proxy_at_any_address(server, headers, secure):
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), trust_env=False) as proxy:
        answer = proxy.post(f"{server.url}/enter", data={"link": HOST_KEY}, headers={"HX-Request": "true", **headers})
    assert ("Secure" in answer.headers["set-cookie"].split("; ")) == secure


def test_workers_end_with_a_server_that_is_killed(tmp_path):
    with serving(str(tmp_path / "overseer.db"), "--workers", "2") as server:
        until(lambda: len(workers_of(server.process)) == 2)
        with leaving_none_behind(server.process):
            server.process.kill()
        assert not server.answers()


def test_a_port_in_use_is_refused(overseer):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = overseer("serve", "--port", str(taken.getsockname()[1]), status=1)
    assert ("another --port" in refused.stderr, refused.stdout) == (True, "")


@pytest.mark.parametrize(("key", "url", "reason"), [("short", "", "20 to 200"), ("", "https://a.example/b", "no path")])
def test_a_weak_key_or_an_address_with_a_path_is_refused(overseer, monkeypatch, key, url, reason):
    monkeypatch.setenv("OVERSEER_HOST_KEY", key)
    assert reason in overseer("serve", "--port", "0", "--url", url, status=1).stderr


def test_a_file_that_is_no_database_is_refused_and_left_alone(overseer, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Name: Ash\n" * 100)
    assert "not a database" in overseer("serve", "--port", "0", "--db", str(notes), status=1).stderr
    assert notes.read_text() == "Name: Ash\n" * 100


def test_a_fault_of_our_own_is_answered_like_any_other(tmp_path):
    app = create_app(Settings("", str(tmp_path / "overseer.db")))
    app.state.hosting = None
    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    asking = httpx.AsyncClient(transport=transport, base_url="http://overseer", headers={"Authorization": "Bearer a"})
    answer = asyncio.run(asking.get("/api/v1/link"))
    assert (answer.status_code, "server's log" in answer.json()["error"]) == (500, True)
