"""House rules through the real command, and their page of the manual."""

import json
import re

import pytest

from tests.cli.test_manual import ROOT, run_sessions

PAGE = (ROOT / "docs" / "house-rules.md").read_text("utf-8")
TOUGH = "house rules for D20\nreplace health 50\n"


def sides(*names):
    return [word for name in names for word in ("--side", name)]


def as_json(overseer, *args, **options):
    return json.loads(overseer(*args, "--json", **options).stdout)


def save_files(page, folder):
    for name, content in re.findall(r"`(\w+\.\w+)`:\n\n```\w*\n(.*?)```", page, re.DOTALL):
        (folder / name).write_text(content, "utf-8")


@pytest.mark.parametrize("game", ["kowsauni", "isadoln", "corps"])
@pytest.mark.slow
def test_a_games_page_shows_how_to_change_it(overseer_here, tmp_path, game):
    page = (ROOT / "docs" / "games" / f"{game}.md").read_text("utf-8")
    section = page.partition("## Changing the game")[2].partition("\n## ")[0]
    save_files(section, tmp_path)
    run_sessions(section, overseer_here)
    (tmp_path / "table.rules").write_text("\n".join(re.findall(r"\| `(replace .*)` \|", section)), "utf-8")
    for file in tmp_path.glob("*.rules"):
        assert as_json(overseer_here, "rules", game, "--rules", file.name)["warnings"] == []
    ready = as_json(overseer_here, "rules", game)["ready"][:2]
    few = ["--fights", "5", "--tactics", "plain"]
    assert as_json(overseer_here, "odds", "--game", game, "--rules", "table.rules", *sides(*ready), *few)


def test_the_tutorials_files_are_sound_and_its_commands_run(overseer_here, tmp_path):
    save_files(PAGE, tmp_path)
    run_sessions(PAGE, overseer_here)
    assert f"```\n{overseer_here('rules', 'slip.rules', status=1).stderr}```" in PAGE


def test_the_printed_source_is_a_rulebook_with_the_same_fingerprint_however_the_file_was_saved(overseer_here, tmp_path):
    (tmp_path / "tough.rules").write_text(TOUGH)
    (tmp_path / "saved.txt").write_bytes(TOUGH.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "whole.rules").write_text(overseer_here("rules", "d20", "--rules", "tough.rules", "--source").stdout)
    ways = [["tough.rules"], ["d20", "--rules", "saved.txt"], ["whole.rules"]]
    assert len({as_json(overseer_here, "rules", *way)["fingerprint"] for way in ways}) == 1


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (["check", "ilse"], "50"),
        (["roll", "hp", "--sheet", "ilse"], "50"),
        (["character", "add", "ilse"], "50"),
        (["new", "yard", *sides("ilse", "brakka")], "50/50"),
    ],
)
def test_they_go_wherever_a_game_does(overseer, command, shown):
    assert shown in overseer(*command, "--game", "d20", "--rules", "-", stdin=TOUGH).stdout


def test_every_command_that_takes_a_game_takes_them():
    from typer.main import get_command

    from overseer.cli import app_of

    def options(command):
        yield {name for each in command.params for name in each.opts}
        for each in getattr(command, "commands", {}).values():
            yield from options(each)

    with_a_game = [names for names in options(get_command(app_of())) if "--game" in names]
    assert len(with_a_game) > 10
    assert all("--rules" in names for names in with_a_game)


def test_a_revision_must_say_what_it_brings(overseer_here):
    overseer_here("revise", "yard", status=2)
    overseer_here("revise", "yard", "--rules", "a.rules", "--no-house-rules", status=2)
