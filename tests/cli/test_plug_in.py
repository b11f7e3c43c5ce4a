"""The example game, really installed, gets the whole command with no change to Overseer."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.test_manual import run_sessions

pytestmark = pytest.mark.slow

EXAMPLE = Path(__file__).parents[2] / "examples" / "skirmish"
SIDES = ["--game", "skirmish", "--side", "rook", "--side", "wren"]


@pytest.fixture(scope="module")
def site_packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site-packages")
    install = ["install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", folder, EXAMPLE]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    return folder


@pytest.fixture
def run(overseer, site_packages, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site_packages), prepend=os.pathsep)
    return lambda *words, **options: json.loads(overseer(*words, "--json", **options).stdout)


def test_the_example_is_small():
    files = [file for kind in ("*.py", "*.toml", "*.txt") for file in EXAMPLE.rglob(kind)]
    assert sum(len(file.read_text("utf-8").splitlines()) for file in files) <= 200


def test_its_sheets_are_read_as_players_type_them(run):
    sheet = "[b]Name:[/b] Zoë\n• mig = 3 | Skill - 2\n• Vigour 3\nRaised by geese."
    assert run("check", "-", "--game", "skirmish", stdin=sheet)["values"] == {
        "might": 3,
        "skill": 2,
        "vigor": 3,
        "hp": 28,
    }
    greedy = run("check", "-", "--game", "skirmish", stdin="Name: Ox\nMight 5, Skill 5", status=1)
    assert greedy["problems"] == ["The stats add up to 10, and a duellist has 8 points."]


def test_its_posts_and_ruling_are_played(run):
    run("new", "yard", *SIDES, "--dice", "reported", "--ruling", "ties=strike")
    fight = run("post", "yard", "Wren darts in.\nWren: attack Rook, rolled 7\nRook: parry, rolled 8")
    assert "Rook fails to parry: 8 reported on 2d6 + 1 Skill = 9." in fight["reply"]
    assert [(each["hp"], each["grit"]) for each in fight["fighters"]] == [(19, 2), (24, 3)]
    assert fight["waiting"][0]["options"] == ["strike Wren", "breathe", "pass"]


def test_orders_ahead_play_it_out_and_its_dice_can_be_checked(run, overseer, tmp_path):
    run("new", "yard", *SIDES)
    orders = "Rook: always strike weakest; parry when hp below 20; always take it\nWren: always strike, always parry"
    assert run("post", "yard", orders)["outcome"]["kind"] == "win"
    export = overseer("export", "yard").stdout
    audit = run("verify", "-", stdin=export)
    assert audit["rules_replayed"]
    assert audit["dice_checked"] >= 3

    forged = json.loads(export)
    first = next(made for made in forged["entries"][1]["inputs"] if made["input"] == "thrown")
    first["faces"][0] = first["faces"][0] % 6 + 1
    assert "Entry 1 fails" in run("verify", "-", stdin=json.dumps(forged), status=1)["error"]


def test_its_simulated_odds_agree_with_its_exact_ones(run):
    simulated = run("odds", *SIDES, "--tactics", "plain", "--fights", "900", "--seed", "1")
    exact = run("odds", *SIDES, "--tactics", "plain", "--exact")
    assert (simulated["method"], exact["method"]) == ("simulated", "exact")
    assert simulated["win"] == pytest.approx(exact["win"], abs=simulated["margin"])


def test_the_tutorial_shows_the_whole_example_and_its_commands_run(run, overseer):
    page = (EXAMPLE.parents[1] / "docs" / "plugins.md").read_text("utf-8")
    settings, *steps, tests = re.findall(r"```(?:toml|python)\n(.*?)```", page, re.DOTALL)
    game = (EXAMPLE / "skirmish" / "__init__.py").read_text("utf-8")
    assert "\n\n".join(steps) == game.partition("\n)\n\n")[2]
    assert [settings, tests] == [(EXAMPLE / name).read_text("utf-8") for name in ("pyproject.toml", "test_skirmish.py")]
    run_sessions(page, overseer)
