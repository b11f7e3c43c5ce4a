"""What Windows does to a command, as far as it can be staged elsewhere."""

import errno
import json
import mimetypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import typer.core

from overseer import cli
from overseer.cli import output
from overseer.engine.sheet.form import NAME
from overseer.service.characters.building import Builder
from overseer.web.app import create_app
from overseer.web.site import Settings
from tests.fighters import ASH, BIRCH
from tests.playing import rules, text_of


def test_a_post_is_not_expanded_as_a_shell_would(fights, tmp_path, monkeypatch):
    def overseer(*args):
        monkeypatch.setattr(sys, "argv", ["overseer", *args, "--db", str(tmp_path / "overseer.db")])
        with pytest.raises(SystemExit, match="0"):
            cli.main()

    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setenv("SECRET", "hunter2")
    overseer("new", "bridge", "--game", "isadoln", "--side", "ilse", "--side", "torvald")
    overseer("post", "bridge", "Ilse bets $SECRET on it.")
    assert "Ilse bets $SECRET on it." in text_of(fights.show("bridge", log=True).document)


def test_the_standard_streams_are_utf_8_whatever_the_code_page(overseer, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    given = {NAME.key: "\ufeffZoë 火", "strength": "10"}
    answers = "".join(f"{given.get(label.key, '')}\r\n" for label in Builder(rules("isadoln")).labels)
    overseer("character", "new", "--game", "isadoln", stdin=answers)
    overseer("new", "bridge", "--game", "isadoln", "--side", "ilse", "--side", "zoe 火")
    assert "» Zoë 火: fight" in overseer("post", "bridge", "-", stdin="Zoë 火: fight\r\n").stdout
    assert "“火”" in overseer("show", "火", status=1).stderr


def test_answers_in_a_code_page_are_refused(tmp_path):
    command = [sys.executable, "-m", "overseer", "character", "new", "--game", "isadoln", "--db", tmp_path / "a.db"]
    done = subprocess.run(command, input="Zoë\n".encode("cp1252"), capture_output=True, check=False)
    assert (done.returncode, b"is not UTF-8" in done.stderr) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="there, this would be a real drive")
def test_a_drive_and_backslashes_are_only_part_of_a_path(overseer, tmp_path):
    (tmp_path / r"C:\My fights, 100% #1\Zoë.txt").write_text(ASH)
    (tmp_path / r"C:\birch.txt").write_text(BIRCH)
    sides = ["--side", r"C:\My fights, 100% #1\Zoë.txt", "--side", r"C:\birch.txt,ilse"]
    fight = json.loads(overseer("new", "a/b:c?", "--game", "isadoln", *sides, "--db", r"C:\a.db", "--json").stdout)
    assert [each["name"] for each in fight["fighters"]] == ["Ash", "Birch", "Ilse"]
    assert (tmp_path / r"C:\a.db").is_file()


def test_a_tilde_is_the_home_folder_though_no_shell_expands_it(overseer, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    (home / "ash.txt").write_text(ASH)
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(home))
    overseer("new", "bridge", "--game", "isadoln", "--side", "ilse,~/ash.txt", "--side", "torvald", "--db", "~/a.db")
    overseer("export", "bridge", "--output", "~/bridge.json", "--db", "~/a.db")
    assert {each.name for each in home.iterdir() if each.is_file()} == {"ash.txt", "a.db", "bridge.json"}


def test_a_closed_pipe_is_no_failure_and_a_full_disk_is(tmp_path, monkeypatch):
    def print_failing(number):
        def write(_):
            raise OSError(number, os.strerror(number))

        with (tmp_path / "out").open("w") as file:
            monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write, fileno=file.fileno))
            output.printing(lambda: "the reply")()

    print_failing(errno.EINVAL)
    with pytest.raises(SystemExit, match=r"carried out, but .* No space left"):
        print_failing(errno.ENOSPC)


def test_a_script_is_served_as_one_whatever_the_registry_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    create_app(Settings("", str(tmp_path / "overseer.db")))
    assert mimetypes.guess_type("site.js")[0] == "text/javascript"
