"""Rulebooks and starters, through the real command."""

import json

import pytest

from overseer.shelf import starters

D20 = starters()["d20"]
SIDES = ("--side", "ilse", "--side", "brakka")


@pytest.fixture(autouse=True)
def _cache_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def as_json(overseer, *args, **options):
    return json.loads(overseer(*args, "--json", **options).stdout)


@pytest.mark.slow
def test_from_a_starter_to_a_fight_that_is_revised_and_verified_with_no_file(overseer, tmp_path):
    assert [each["name"] for each in as_json(overseer, "starter")["starters"]] == list(starters())
    assert overseer("starter", "D20").stdout == D20
    mine = tmp_path / "mine.rules"
    mine.write_bytes(D20.replace("\n", "\r\n").encode("utf-8-sig"))
    described = as_json(overseer, "rules", "mine.rules")
    assert (described["examples"], described["entries"]["protection"]) == (1, ["Leather", "Mail"])
    assert described["fingerprint"] in overseer("new", "yard", "--game", "mine.rules", *SIDES).stdout
    mine.write_text(changed := D20.replace("Defense by 4", "Defense by 5"))
    assert overseer("show", "yard", "--source").stdout == D20
    assert "change Defense by 5" in overseer("revise", "yard", "mine.rules").stdout
    mine.unlink()
    overseer("join", "yard", "ilse", "--to", "2")
    export = overseer("export", "yard").stdout
    assert json.loads(export)["setup"]["editions"] == [D20, changed]
    assert as_json(overseer, "verify", "-", stdin=export)["rules_replayed"]


def test_a_failing_example_stops_a_fight_but_not_a_question(overseer, tmp_path):
    (tmp_path / "mine.rules").write_text(text := D20.replace("Health is 12", "Health is 13"))
    line = next(number for number, each in enumerate(text.splitlines(), 1) if "Health is 13" in each)
    described = as_json(overseer, "rules", "mine.rules", status=1)
    assert [(fault["line"], fault["warning"]) for fault in described["faults"]] == [(line, False)]
    assert f"Line {line}" in overseer("new", "yard", "--game", "mine.rules", *SIDES, status=1).stderr
    assert as_json(overseer, "roll", "defense", "--sheet", "ilse", "--game", "-", stdin=text)["total"] == 16


@pytest.mark.usefixtures("parlour")
def test_a_games_name_outranks_a_file_and_a_python_game_has_no_source(overseer, tmp_path):
    (tmp_path / "hands").write_text(D20)
    assert "written in Python" in overseer("rules", "hands", "--source", status=1).stderr
    assert overseer("rules", "./hands", "--source").stdout == D20


@pytest.mark.parametrize("game", ["d20", "isadoln"])
def test_a_post_imports_no_more_of_the_language_than_it_needs(overseer, monkeypatch, game):
    asked = as_json(overseer, "new", "yard", "--game", game, "--side", "ilse", "--side", "ilse")["waiting"][0]
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = overseer("post", "yard", f"{asked['fighter']}: {asked['options'][0]}").stderr
    assert "overseer.referee" in imported
    assert "lark" not in imported
    assert "overseer.language.checking" not in imported
