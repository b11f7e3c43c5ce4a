import re

import pytest

from overseer.language import examine
from overseer.language.book import EVENTS, EVENTS_OF_DAMAGE
from overseer.language.syntax import forms
from overseer.language.syntax.parser import Parser
from tests.cli.test_manual import run_sessions
from tests.language.rulebooks import BASE, DOCS, RECIPES, STARTERS, blocks

TUTORIAL, REFERENCE = ((DOCS / page).read_text("utf-8") for page in ("rulebooks.md", "rulebook-reference.md"))
STEPS = blocks("rulebooks.md")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: re.search('example "(.*)"', recipe)[1])
def test_a_recipe_does_what_its_example_says(recipe):
    report = examine(f"{recipe}\n{BASE}")
    assert not report.faults, report.refusal or report.warnings
    assert report.examples == 1


@pytest.mark.parametrize("steps", range(1, len(STEPS) + 1))
def test_the_tutorials_game_is_sound_after_each_step(steps):
    assert examine("\n".join(STEPS[:steps])).faults == []


def test_the_tutorials_commands_run(overseer_here, tmp_path):
    (tmp_path / "tavern.rules").write_text(STEPS[0], "utf-8")
    run_sessions(TUTORIAL, overseer_here)


def test_the_tutorial_shows_the_real_message():
    slipped = STEPS[0].replace("+ Brawn >", "+ Brwan >").replace("damage target by 1d6", "deal 1d6 damage")
    assert f"```\n{examine(slipped).refusal}\n```" in TUTORIAL


def test_the_tutorial_lists_every_starter():
    assert sorted(re.findall(r"^\| `([\w-]+)` \|", TUTORIAL, re.MULTILINE)) == sorted(STARTERS)


def test_the_reference_has_every_kind_of_line():
    written = " ".join(re.findall(r"`([^`]+)`", REFERENCE.replace("```", "`")))
    for words in (*forms.DECLARATIONS, *forms.TRAITS, *forms.STEPS, *EVENTS, *EVENTS_OF_DAMAGE):
        assert re.search(rf"\b{words}\b", written), words


@pytest.mark.parametrize(("start", "known"), forms.BY_FIRST_WORD.items(), ids=forms.BY_FIRST_WORD)
def test_each_line_that_a_message_shows_can_be_parsed(start, known):
    assert all(Parser(set()).parse(line, start) for line in known.values())


@pytest.mark.parametrize("section", ["The game", "Sheets", "Events", "What happens", "Ending", "Dice"])
def test_the_lines_in_the_references_tables_can_be_parsed(section):
    table = re.search(rf"# {section}\n.*?\|---\|---\|\n((?:\|[^\n]*\n)+)", REFERENCE, re.DOTALL)[1]
    lines = [line for row in table.splitlines() for line in re.findall(r"`([^`]+)`", row.split(" | ")[0])]
    start = {"What happens": "statement", "Dice": "value"}.get(section, "declaration")
    whole = [line for line in lines if not line.endswith("…") and not line.startswith("each")]
    assert len(whole) >= 3
    assert all(Parser(set()).parse(line, start) for line in whole)
