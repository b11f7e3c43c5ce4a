import pytest

from overseer.engine.registry import find_game
from overseer.engine.sheet import read_sheet
from tests.engine.sheet.reading import read, read_back, said

NAMES = ["@everyone", "<script>", "[red]x", "Rat 2", "Awl'e", "Bob the Knight", "Lucky", "Will", "Zoë", "Anne-Marie"]


@pytest.mark.parametrize("name", [*NAMES, "=1+1", "R2 D2", "Mr. T", "None", "Con", "Iron Will 2", 'Bo "Ace"', "雪"])
@pytest.mark.parametrize("form", ["Name: {}\nSTR 16", "STR 16, Name: {}", "Name: {} STR 16", "Name | {}\nSTR | 16"])
def test_a_name_is_kept_as_typed(name, form):
    sheet = read("corps", form.format(name))
    assert said(sheet) == read_back("corps", sheet)[0] == {"name": name, "strength": 16}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("game", ["isadoln", "corps"])
@pytest.mark.parametrize("form", ["{}\nSTR 16", "{} | STR 16"])
def test_a_leading_bare_name_serves(game, name, form):
    sheet = read(game, form.format(name))
    assert (said(sheet), sheet.notes, sheet.warnings) == ({"name": name, "strength": 16}, [], [])


def test_forum_tags_are_no_part_of_a_name():
    assert read("isadoln", "Name: [/code]Bo").name == "Bo"


@pytest.mark.parametrize(
    "text",
    [
        "STR 10",
        "STR 10\nTall",
        "My Character\nSTR 10",
        "Age 19\nSTR 10",
        "She came from the sea.\nSTR 10",
    ],
)
def test_the_files_name_serves_last(text):
    assert read("isadoln", text).name == "Untitled"


def test_a_sheet_needs_a_name():
    assert "no name" in read_sheet(find_game("isadoln").form, "STR 10").problems[0]


@pytest.mark.parametrize("name", ["GM", "action", "Vex: the Bold", "x" * 61])
def test_a_name_must_be_able_to_start_an_order(name):
    assert "cannot be a name" in read("isadoln", f"Name: {name}").problems[0]
