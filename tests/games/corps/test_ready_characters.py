import re
from pathlib import Path

import pytest

from overseer.games.corps import GAME
from overseer.service.rulebooks import ready_characters
from tests.playing import Bout, checked

READY = {name: typed.text for name, typed in ready_characters(GAME).items()}


def test_there_are_six_with_different_weapons():
    assert len(READY) == len({checked("corps", text).character.fighter.weapon for text in READY.values()}) == 6


@pytest.mark.parametrize("name", READY)
def test_each_is_legal_and_reads_back_as_printed(name):
    read = checked("corps", READY[name]).legal()
    assert (read.sheet.warnings, read.sheet.notes) == ([], [])
    assert checked("corps", read.sheet.printed()).sheet == read.sheet


def test_they_fight_to_a_finish():
    sheets = [f"{text}\nTactic: caster" for text in READY.values()]
    assert Bout("corps", sheets[:3], sheets[3:], dice="own").outcome[0] in ("win", "draw")


def test_the_manuals_sheet_has_the_defenses_that_it_says():
    manual = (Path(__file__).parents[3] / "docs/games/corps.md").read_text("utf-8")
    read = checked("corps", re.search(r"```\n(Name:.*?)```", manual, re.DOTALL)[1]).legal()
    assert read.sheet.warnings == []
    assert f"`{read.character.sums['Defenses']}`" in manual
