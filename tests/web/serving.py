"""Real servers on loopback, for the tests and the benchmark."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from uuid import uuid4

import httpx
import psycopg

HOST_KEY = "the-key-of-a-test-server"
PATIENCE = int(os.environ.get("OVERSEER_TEST_PATIENCE", "120"))  # Seconds. Lower it to see a failure sooner.

_PLUG_INS = [str(Path(__file__).parents[2] / folder) for folder in ("tests/plugin", "examples/skirmish")]
WITH_PLUG_INS = os.pathsep.join(filter(None, [*_PLUG_INS, os.environ.get("PYTHONPATH")]))


def until(condition, patience=PATIENCE):
    """The condition's first true value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return value


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.text)).split())


@dataclass
class Server:
    url: str
    database: str
    output: Path
    http: httpx.Client
    process: subprocess.Popen

    def api(self, method, path, secret=HOST_KEY, **options):
        return self.http.request(method, f"/api/v1{path}", headers={"Authorization": f"Bearer {secret}"}, **options)

    def fight(self, game, *sides, **options):
        """Start a fight. Each side is a sheet or a list of them."""
        sheets = [[{"sheet": sheet} for sheet in ([side] if isinstance(side, str) else side)] for side in sides]
        answer = self.api("POST", "/fights", json={"name": uuid4().hex, "game": game, "sides": sheets, **options})
        assert answer.status_code == 201, answer.text
        return Fight(self, answer.json())

    def page(self, method, path, cookie="", **options):
        """A request as our own pages make it."""
        headers = {"Cookie": cookie} | ({"HX-Request": "true"} if method != "GET" else {})
        return self.http.request(method, path, headers=headers | options.pop("headers", {}), **options)

    def enter(self, secret):
        """The address that a secret opens, and the cookie for it."""
        answer = self.page("POST", "/enter", data={"link": secret})
        assert answer.status_code == 204, answer.text
        return answer.headers["location"], answer.headers["set-cookie"].partition(";")[0]

    def verify(self, export):
        """The words of the verdict on an export, as its page gives them."""
        return self.finished(self.page("POST", "/verify", files={"export": export}), self.page)

    def finished(self, started, ask):
        """The words of a job's answer, for whoever may `ask` for a page."""
        job = unescape(re.search('hx-get="(.*?)"', started.text)[1])
        return until(lambda: "<progress" not in (page := ask("GET", job)).text and words(page))

    def answers(self):
        with suppress(httpx.TransportError):
            return self.http.get("/enter").is_success


class Fight:
    """`who` is a player's name, "gm" or "spectator"."""

    def __init__(self, server, started):
        self.server, self.uuid, self.name = server, started["uuid"], started["name"]
        self.secrets = {link["player"] or link["role"]: link["secret"] for link in started["links"]}

    def api(self, who, method, path="", **options):
        return self.server.api(method, f"/fights/{self.uuid}{path}", self.secrets[who], **options)

    def show(self, who="gm", **params):
        return self.api(who, "GET", params=params).json()

    def post(self, who, text, **more):
        return self.api(who, "POST", "/posts", json={"text": text, **more})

    def page(self, who, method, path="", **options):
        table, cookie = self.server.enter(self.secrets[who])
        return self.server.page(method, table + path, cookie, **options)

    def send(self, who, path, **form):
        """One of the table's forms, from a page that is up to date."""
        return self.page(who, "POST", path, data={"after": self.show()["entry"], **form})

    def answer(self, who, job):
        """What the lab says, once it has done."""
        return until(lambda: (found := self.api(who, "GET", f"/jobs/{job}").json())["state"] != "running" and found)


@contextmanager
def serving(database, *options, key=HOST_KEY, url=""):
    """The real command, on a port of its own. Given a public `url`, it does not print that port, so we choose."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1] if url else 0
    with tempfile.TemporaryDirectory() as folder, (output := Path(folder, "output")).open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "overseer", "serve", "--port", str(port), "--url", url, "--db", database, *options],
            env={**os.environ, "OVERSEER_HOST_KEY": key, "PYTHONPATH": WITH_PLUG_INS},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
        try:
            until(lambda: "Ctrl-C" in output.read_text() or process.poll() is not None)
            assert process.poll() is None, output.read_text()
            url = f"http://127.0.0.1:{port}" if port else re.search(r"(http\S+)/enter#", output.read_text())[1]
            # A connection that is kept alive can be closed by the server just as it is used again.
            limits = httpx.Limits(max_keepalive_connections=0)
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False, limits=limits) as http:
                until((server := Server(url, database, output, http, process)).answers)
                yield server
        finally:
            process.terminate()
            process.wait(PATIENCE)
            assert "Traceback" not in output.read_text(), output.read_text()


def postgres_programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the path."""
    found = [*filter(None, [shutil.which("initdb")]), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return Path(found[0]).resolve().parent if found else None


@contextmanager
def throwaway_postgres():
    """The URL of a server that lasts for the block, and listens only on a socket in its own folder."""
    programs, user = postgres_programs(), "postgres" if os.geteuid() == 0 else None  # It will not run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        made = [programs / "initdb", "-D", "data", "-U", "overseer", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(made, check=True, **options)
        process = subprocess.Popen([programs / "postgres", "-D", "data", "-k", folder, "-h", ""], **options)
        try:
            until(lambda: subprocess.call([programs / "pg_isready", "-q", "-h", folder, "-U", "overseer"]) == 0)
            yield f"postgresql://overseer@/postgres?host={folder}"
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(PATIENCE)


def new_database(url):
    """The URL of an empty database on the server that `url` leads to."""
    name = f"overseer_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return url.replace("/postgres?", f"/{name}?")
