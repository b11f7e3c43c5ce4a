import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from overseer.cli import app_of
from tests.fighters import ASH, BIRCH


def commands(group):
    for command in group.commands.values():
        yield command
        yield from commands(command) if hasattr(command, "commands") else ()


@pytest.fixture
def sheets(tmp_path):
    (tmp_path / "ash.txt").write_text(ASH)
    (tmp_path / "birch.txt").write_text(BIRCH)
    return ["--game", "isadoln", "--side", "ash.txt", "--side", "birch.txt"]


def test_every_commands_help_has_an_example():
    assert [each.name for each in commands(get_command(app_of())) if "Example" not in (each.epilog or "")] == []


def test_the_manual_names_every_command_and_option():
    manual = " ".join(page.read_text("utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    everything = [get_command(app_of()), *commands(get_command(app_of()))]
    names = {each.name for each in everything[1:]}
    options = {name for each in everything for option in each.params for name in option.opts if name[0] == "-"}
    assert {name for name in names if not re.search(rf"`(overseer )?(campaign )?{name}\b", manual)} == set()
    assert options - set(re.findall(r"--[a-z-]+", manual)) == set()


def test_the_demo_finishes_a_fight_in_each_game_and_stores_nothing(overseer, tmp_path):
    shown = overseer("demo").stdout
    assert all(f"{game} demo, final score" in shown for game in ("CORPS", "Isadoln", "Kowsauni"))
    assert not list(tmp_path.iterdir())


def test_a_fight_from_start_to_deletion(overseer, sheets):
    opening = overseer("new", "bridge", *sheets, "--dice", "reported", "--format", "bbcode").stdout
    assert re.search(r"\[code\]\nFighter +Side +HP.*\nAsh +1 +100/100.*\nBirch +2 +100/100.*\n\[/code\]", opening)
    overseer("post", "bridge", "-", "--as", "Birch", stdin="\ufeffBirch stands firm.\r\nAction: fight\r\n")
    assert overseer("join", "bridge", "torvald", "--to", "2").stdout.startswith("Torvald joins side 2.")
    fight = json.loads(overseer("undo", "bridge", "--because", "too many", "--json").stdout)
    assert fight["waiting"][0]["options"][0] == "attack Birch"
    assert "Entry 2 is undone" in fight["reply"]
    assert "Birch stands firm." in overseer("show", "bridge", "--log").stdout
    assert re.search(r"bridge +isadoln +1 +Waiting for Ash", overseer("list").stdout)
    overseer("delete", "bridge")
    assert "no fight called" in overseer("show", "bridge", status=1).stderr


def test_a_post_may_open_with_a_bullet_and_its_reader_may_leave_early(overseer, sheets, tmp_path):
    overseer("new", "bridge", *sheets)
    command = [sys.executable, "-m", "overseer", "post", "bridge", "- Birch: fight", "--db", tmp_path / "overseer.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as posting:
        posting.stdout.close()
    assert posting.returncode == 0
    assert "Ash is up" in overseer("show", "bridge").stdout


def test_a_refusal_goes_to_standard_error_and_under_json_to_both(overseer):
    done = overseer("show", "nowhere", "--json", status=1)
    assert json.loads(done.stdout) == {"error": done.stderr.strip()}
    assert overseer("post", status=2).stderr


def test_an_illegal_sheet_is_shown_with_every_problem(overseer):
    done = overseer("check", "-", "--game", "isadoln", "--json", stdin="Name: Ash\nSTR 21\nArmor: 500", status=1)
    report = json.loads(done.stdout)
    assert (report["legal"], len(report["problems"])) == (False, 2)
    assert all(problem in done.stderr for problem in report["problems"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [("Name: Zoë".encode("cp1252"), "not UTF-8"), (b"x" * 20_001, "limit of 20,000"), (None, "no file")],
    ids=["cp1252", "huge", "missing"],
)
def test_a_file_that_cannot_be_read_is_refused_by_cause(overseer, tmp_path, content, cause):
    if content:
        (tmp_path / "sheet.txt").write_bytes(content)
    assert cause in overseer("check", "sheet.txt", "--game", "isadoln", status=1).stderr


def test_the_database_can_be_named_before_or_after_the_command(overseer, sheets, tmp_path):
    overseer("--db", "other/one.db", "new", "bridge", *sheets)
    assert "bridge" in overseer("list", "--db", "other/one.db").stdout
    assert "bridge" not in overseer("list").stdout


def test_what_only_the_game_master_may_see_stays_out_of_the_reply(overseer, sheets, tmp_path):
    (tmp_path / "birch.txt").write_text(f"{BIRCH}\nNPC: yes\nHidden: yes\nHP: 137")
    done = overseer("new", "bridge", *sheets, "--for", "GM")
    assert ("137/137" in done.stdout, "137/137" in done.stderr) == (False, True)
    assert "137/137" in overseer("show", "bridge", "--for", "GM").stdout


def test_roll(overseer):
    rolled = json.loads(
        overseer("roll", "4d6kh3 + 2*STR − 1", "--sheet", "-", "--game", "isadoln", "--json", stdin=ASH).stdout
    )
    assert rolled["total"] == sum(sorted(rolled["dice"][0]["faces"])[1:]) + 9
    assert re.search(r"\n +7 +16.67% +58.33% +█{30}\n", overseer("roll", "2d6", "--odds").stdout)
    assert "give a sheet" in overseer("roll", "2d12+agility", status=1).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_bars_and_colour_and_a_pipe_gets_neither(overseer, sheets, tmp_path):
    (tmp_path / "ash.txt").write_text(ASH.replace("Ash", "[red]x\x1b[2J"))
    assert not re.search("[\x1b█]", overseer("new", "bridge", *sheets).stdout)
    in_terminal = "import pty, sys; pty.spawn([sys.executable, '-m', 'overseer', 'show', 'bridge'])"
    environment = {
        **os.environ,
        "OVERSEER_DB": str(tmp_path / "overseer.db"),
        "TERM": "xterm",
        "COLUMNS": "120",
        "NO_COLOR": "",
    }
    shown = subprocess.run(
        [sys.executable, "-c", in_terminal],
        env=environment,
        input="",
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    assert "\x1b[32m██████████" in shown
    assert "[red]x[2J" in shown


def test_posting_imports_nothing_heavy(overseer, sheets, monkeypatch):
    overseer("new", "bridge", *sheets)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = set(re.findall(r"\| +([\w.]+)", overseer("post", "bridge", "Birch: fight").stderr))
    assert "sqlalchemy" in imported
    assert not imported & {"alembic", "pydantic", "llvmlite", "numpy", "matplotlib", "fastapi", "discord"}
    assert not imported & {f"overseer.referee.{room}" for room in ("audit", "reading.loose", "reading.pages")}


def test_the_version_is_printed(overseer):
    assert re.fullmatch(r"Overseer \d+\.\d+\.\d+\n", overseer("--version").stdout)


def test_json_holds_the_warnings_that_text_would_print(overseer):
    roll = ("roll", "1d2+str", "--sheet", "bob", "--game", "corps")
    [warning] = json.loads(overseer(*roll, "--json").stdout)["warnings"]
    assert "write strength_bonus" in warning
    assert overseer(*roll).stderr == f"Warning: {warning}\n"


def test_a_hidden_character_is_shown_only_for_the_game_master(overseer):
    added = overseer("character", "add", "-", "--game", "isadoln", stdin=f"{BIRCH}\nNPC: yes\nHidden: yes\nHP: 137")
    assert "137" not in added.stdout + added.stderr
    assert "137/137" in overseer("character", "show", "birch", "--for", "gm").stdout


def test_a_change_of_several_words_is_never_read_as_several_changes(overseer):
    overseer("character", "spend", "Vex", "Physical", "Power", "+1", status=2)
