"""More than two sides, and games that allow no more, through the real command."""

import json
import os
from pathlib import Path

import pytest

from tests.fighters import brawler

PLUG_INS = Path(__file__).parents[1] / "plugin"


def sides(*names):
    return [word for name in names for word in ("--side", name)]


@pytest.mark.slow
def test_three_sides_start_a_fourth_joins_and_the_fight_verifies(overseer):
    overseer("new", "brawl", "--game", "isadoln", *sides("torvald", "ilse", "torvald"))
    assert "Choose side 1, 2, 3 or 4" in overseer("join", "brawl", "ilse", "--to", "5", status=1).stderr
    overseer("join", "brawl", "ilse", "--to", "4")
    shown = json.loads(overseer("post", "brawl", "GM: move Torvald 2 to side 4, end side 4", "--json").stdout)
    assert [fighter["side"] for fighter in shown["fighters"]] == [1, 2, 4, 4]
    assert shown["outcome"] == {"kind": "win", "side": 4}
    overseer("export", "brawl", "--output", "brawl.json")
    assert json.loads(overseer("verify", "brawl.json", "--json").stdout)["rules_replayed"]


def test_odds_take_a_tactic_for_each_of_three_sides(overseer, tmp_path):
    (tmp_path / "ox.txt").write_text(brawler("Ox"))
    (tmp_path / "idle.txt").write_text("always pass")
    line = ["odds", "--game", "kowsauni", *sides(*["ox.txt"] * 3), "--fights", "5", *["--tactics", "idle.txt"] * 2]
    assert "one for each side from 1 to 3, not 2" in overseer(*line, status=1).stderr
    assert json.loads(overseer(*line, "--tactics", "plain", "--json").stdout)["win"] == [0, 0, 1]


def test_a_game_for_duels_refuses_anything_else(overseer, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [PLUG_INS, PLUG_INS / "duels"])), prepend=os.pathsep)
    (tmp_path / "ox.txt").write_text("Name: Ox\nHeft 3")
    game = ["--game", "arm-wrestling"]
    overseer("new", "duel", *game, *sides("ox.txt", "ox.txt"))
    for line in (
        ["new", "brawl", *game, *sides("ox.txt", "ox.txt", "ox.txt")],
        ["odds", *game, *sides("ox.txt", "ox.txt,ox.txt")],
        ["join", "duel", "ox.txt", "--to", "2"],
    ):
        assert "Arm Wrestling is for duels only" in overseer(*line, status=1).stderr
