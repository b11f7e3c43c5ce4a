"""The parser of the printed form."""

import subprocess
import sys

import pytest

from overseer.engine.registry import find_game
from overseer.engine.sheet.strict import parse

FORM = find_game("isadoln").form
PRINTED = """Name: Vex Luck 5
Strength: 2
Weapon: Rapier 7 (DEX, light), Dirk 2
HP: 40/60
NPC: yes

Note: Dexterity: 9"""


def test_the_printed_form_is_taken_at_its_word():
    sheet = parse(FORM, PRINTED)
    assert (sheet.name, sheet.numbers, sheet.condition) == ("Vex Luck 5", {"strength": 2, "hp": 60}, {"hp": 40})
    assert sheet.lists == {"weapon": ["Rapier 7 (DEX, light)", "Dirk 2"]}
    assert (sheet.npc, sheet.problems, sheet.printed()) == (True, [], PRINTED)


@pytest.mark.parametrize(
    "line", ["STR: 5", "strength: 5", "Strength 5", "Strength: 5 (base)", "Strength: 4/5", "NPC: y", "a tall thief"]
)
def test_nothing_else_is_guessed_at(line):
    sheet = parse(FORM, f"Name: Vex\n{line}")
    assert (len(sheet.problems), sheet.printed()) == (1, "Name: Vex")


def test_the_guesswork_is_not_loaded_until_a_sheet_is_read():
    code = "import sys, overseer.cli; overseer.cli.app_of(); print('overseer.engine.sheet.pairs' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
