"""The lab, as a user runs it."""

import json
import signal
import subprocess
import sys

import pytest


def test_odds_in_json_have_the_promised_keys(overseer_here):
    done = overseer_here("odds", "--game", "corps", "--side", "bob", "--side", "wren", "--exact", "--json")
    data = json.loads(done.stdout)
    assert data.keys() >= {"method", "win", "draw", "escaped", "avoided", "undecided", "margin", "fights", "seconds"}
    assert (data["method"], data["margin"], round(sum(data["win"]), 9)) == ("exact", 0, 1)


def test_odds_need_sheets_or_a_fight_but_not_both(overseer):
    overseer("odds", "bridge", "--game", "corps", status=2)


@pytest.mark.slow
def test_balance_prints_csv_and_draws_a_picture(overseer, tmp_path):
    done = overseer("balance", "worth", "bob", "--game", "corps", "--tactics", "plain", "--csv", "--plot", "bob.png")
    assert done.stdout.splitlines()[0] == "stat,win,change,margin,worse,takes,then"
    assert (tmp_path / "bob.png").read_bytes().startswith(b"\x89PNG")


def test_csv_still_warns_of_a_hidden_sheet(overseer_here, tmp_path):
    (tmp_path / "ox.txt").write_text("Name: Ox\nNPC: yes\nHidden: yes\nSTR 5")
    line = ["balance", "matchups", "ox.txt", "ox.txt", "--game", "isadoln", "--tactics", "plain", "--csv"]
    assert "Ox is hidden" in overseer_here(*line).stderr
    overseer_here(*line, "--json", status=2)


@pytest.mark.slow
def test_a_game_is_compared_with_its_house_rules(overseer_here, tmp_path):
    (tmp_path / "house.rules").write_text("replace table Blow\n    1 to 5: 0\n    6 to 10: 4")
    line = ["balance", "compare", "--game", "guild-sparring", "--tactics", "plain", "--fights", "2000"]
    assert "Name the old rulebook and the new" in overseer_here(*line, status=2).stderr
    rows = json.loads(overseer_here(*line, "--rules", "house.rules", "--json").stdout)["rows"]
    assert next(row["new"] < row["old"] / 2 for row in rows if row["name"] == "Posts in a fight")


@pytest.mark.slow
def test_long_work_shows_progress_and_stops_on_ctrl_c(tmp_path):
    line = [sys.executable, "-m", "overseer", "--db", str(tmp_path / "o.db"), "odds", "--game", "corps"]
    line += ["--side", "bob", "--side", "wren", "--fights", "10000000000", "--tactics", "plain"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process:
        try:
            assert any(each.startswith("Playing fights") for each in process.stderr)
            process.send_signal(signal.SIGINT)
            assert (process.wait(120), process.stderr.read().splitlines()[-1]) == (130, "Stopped.")
        finally:
            process.kill()


def heed_ctrl_c():
    """A shell starts background jobs, such as a test run, with the signal ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
