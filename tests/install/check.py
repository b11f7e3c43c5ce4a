"""Install the last commit as a user would, from a wheel and from a git URL, and run it outside the checkout.

    python tests/install/check.py python3.11 python3.13

It needs only git and a package index, and pins nothing.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[2]
DUELS = {"corps": ("bob", "grull"), "isadoln": ("ilse", "torvald"), "kowsauni": ("marek", "brakka")}
PATIENCE = 120


def run(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True, **options).stdout


def as_new_user(home):
    """Options that give a process an empty home, and no way to the checkout. Windows ignores HOME."""
    kept = {key: value for key, value in os.environ.items() if not re.match("PYTHON|OVERSEER|XDG", key)}
    return {"cwd": home, "env": kept | {"HOME": str(home), "OVERSEER_DB": str(home / "overseer.db")}}


def check_demo(overseer, user):
    outcomes = json.loads(run(*overseer, "demo", "--json", **user))["outcomes"]
    assert outcomes.keys() >= DUELS.keys(), outcomes


def check_odds(overseer, user):
    for game, (one, other) in DUELS.items():
        odds = (*overseer, "odds", "--game", game, "--side", one, "--side", other, "--tactics", "plain", "--json")
        simulated, exact = (json.loads(run(*odds, *how, **user)) for how in (["--seed", "1"], ["--exact"]))
        assert (simulated["method"], simulated["interpreted"], exact["method"]) == ("simulated", None, "exact"), game
        assert abs(simulated["win"][0] - exact["win"][0]) < 0.01, game


def check_serve(overseer, user):
    command = [*overseer, "serve", "--port", "0", "--samples"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **user) as server:
        try:
            link = next(line.strip() for line in server.stdout if "/enter#" in line)
            fetched = crawl(link)
        finally:
            server.terminate()
    assert sum(bool(re.fullmatch("/tables/[^/]+", path)) for path in fetched) >= len(DUELS), fetched
    assert {Path(path).suffix for path in fetched if path.startswith("/static/")} >= {".css", ".js", ".svg"}, fetched


def crawl(link):
    """Enter as the host, and fetch every page and file that can be reached. Any error status raises."""
    site, browser = link.partition("/enter#")[0], build_opener(ProxyHandler({}), HTTPCookieProcessor())
    entering = Request(f"{site}/enter", urlencode({"link": link}).encode(), {"HX-Request": "true"})
    for _ in range(10 * PATIENCE):  # The link is printed before the server listens.
        with suppress(URLError), browser.open(entering, timeout=PATIENCE):
            break
        time.sleep(0.1)
    paths = ["/"]
    for path in paths:
        with browser.open(site + path, timeout=PATIENCE) as page:
            linked = re.findall(r'(?:href|src)="(/[^"?#]*)', page.read().decode())
        paths += sorted(set(linked) - set(paths))
    return paths


def check_install(venv, source):
    programs = venv / ("Scripts" if os.name == "nt" else "bin")
    pip = (programs / "python", "-I", "-m", "pip", "--quiet", "--disable-pip-version-check")
    run(*pip, "uninstall", "--yes", "overseer-rpg")
    run(*pip, "install", source)
    installed = set(venv.rglob("*"))
    with tempfile.TemporaryDirectory(prefix="Zoë's fights ") as home:
        for check in (check_demo, check_serve, check_odds):
            check([programs / "overseer"], as_new_user(Path(home)))
    assert not (written := set(venv.rglob("*")) - installed), f"A read-only install could not write {written}."


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pythons", nargs="*", default=[sys.executable], help="the interpreters to install for")
    parser.add_argument("--venvs", type=Path, help="a folder in which to keep the environments for the next run")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run("git", "clone", "--quiet", ROOT, clone := Path(scratch, "clone"))
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, clone)
        commit = run("git", "-C", clone, "rev-parse", "--short", "HEAD").strip()
        sources = {"a wheel": next(Path(scratch).glob("*.whl")), "a git URL": f"git+{clone.as_uri()}"}
        for python in asked.pythons:
            version = run(python, "-c", "import sys; print(*sys.version_info[:2], sep='.')").strip()
            run(python, "-m", "venv", venv := (asked.venvs or Path(scratch)).resolve() / version)
            for kind, source in sources.items():
                check_install(venv, source)
                print(f"Commit {commit}, from {kind}, on Python {version}: demo, serve and odds all work.", flush=True)


if __name__ == "__main__":
    main()
