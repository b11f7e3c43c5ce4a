"""A table behind a real nginx, set up as the manual says, with HTTPS on loopback."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.fighters import ASH, BIRCH
from tests.web.browsing import at_entry
from tests.web.conftest import need
from tests.web.serving import serving, until

HOSTING = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxied(tmp_path):
    """The server, and the address at which players reach it."""
    nginx = need(shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin"), "nginx")
    certificate = ["-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1", "-keyout", "key.pem"]
    subprocess.run(
        ["openssl", "req", *certificate, "-out", "fullchain.pem"], cwd=tmp_path, check=True, capture_output=True
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(str(tmp_path / "overseer.db"), url=f"https://127.0.0.1:{port}") as server:
        site = re.search(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)[1].replace("http://127.0.0.1:8000", server.url)
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
            "/etc/ssl/table.example.org", str(tmp_path)
        )
        folders = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        alone = "daemon off; master_process off; pid nginx.pid; events {}"
        (tmp_path / "nginx.conf").write_text(f"{alone} http {{ access_log off; {folders}\n{site} }}")
        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "errors.log"]) as proxy:
            try:
                until(lambda: is_listening(port))
                yield server, f"https://127.0.0.1:{port}"
            finally:
                proxy.terminate()


def test_a_table_is_played_through_https(browser, proxied):
    server, address = proxied
    fight = server.fight("isadoln", ASH, BIRCH)
    made = fight.api("gm", "POST", "/links", json={"role": "player", "player": "Birch"}).json()["url"]
    assert made.startswith(f"{address}/enter#")
    with browser.new_context(ignore_https_errors=True) as context:
        page = context.new_page()
        page.goto(made)
        page.locator(".option", has_text="Accept the challenge").click()
        at_entry(page, 1)
        fight.post("Ash", "pass")
        expect(page.locator("#awaited")).to_have_text("Your move, Birch")
        assert [(cookie["secure"], cookie["httpOnly"]) for cookie in context.cookies()] == [(True, True)]
