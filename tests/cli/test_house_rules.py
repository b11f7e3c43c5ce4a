"""House rules through the real command, and their page of the manual."""

import json
import re

import pytest

from tests.cli.test_manual import ROOT, run_sessions

PAGE = (ROOT / "docs" / "house-rules.md").read_text("utf-8")
TOUGH = "house rules for D20\nreplace health 50\n"
SIDES = ("--side", "ilse", "--side", "brakka")


def as_json(overseer, *args, **options):
    return json.loads(overseer(*args, "--json", **options).stdout)


def test_the_tutorials_files_are_sound_and_its_commands_run(overseer, tmp_path):
    for name, content in re.findall(r"`(\w+\.\w+)`:\n\n```\w*\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / name).write_text(content, "utf-8")
    run_sessions(PAGE, overseer)
    assert f"```\n{overseer('rules', 'slip.rules', status=1).stderr}```" in PAGE


def test_the_printed_source_is_a_rulebook_with_the_same_fingerprint_however_the_file_was_saved(overseer, tmp_path):
    (tmp_path / "tough.rules").write_text(TOUGH)
    (tmp_path / "saved.txt").write_bytes(TOUGH.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "whole.rules").write_text(overseer("rules", "d20", "--rules", "tough.rules", "--source").stdout)
    ways = [["tough.rules"], ["d20", "--rules", "saved.txt"], ["whole.rules"]]
    assert len({as_json(overseer, "rules", *way)["fingerprint"] for way in ways}) == 1


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["check", "ilse"], "50"),
        (["roll", "hp", "--sheet", "ilse"], "50"),
        (["character", "add", "ilse"], "50"),
        (["new", "yard", *SIDES], "50/50"),
    ],
)
def test_they_go_wherever_a_game_does(overseer, command, shown):
    assert shown in overseer(*command, "--game", "d20", "--rules", "-", stdin=TOUGH).stdout


def test_every_command_that_takes_a_game_takes_them():
    from typer.main import get_command

    from overseer.cli import app

    def options(command):
        yield {name for each in command.params for name in each.opts}
        for each in getattr(command, "commands", {}).values():
            yield from options(each)

    with_a_game = [names for names in options(get_command(app)) if "--game" in names]
    assert len(with_a_game) > 10
    assert all("--rules" in names for names in with_a_game)


def test_a_revision_must_say_what_it_brings(overseer):
    overseer("revise", "yard", status=2)
    overseer("revise", "yard", "--rules", "a.rules", "--no-house-rules", status=2)
