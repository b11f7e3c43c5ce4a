import json

import pytest

from overseer.engine.sheet.form import NAME
from overseer.refusal import Refusal
from overseer.service.characters.building import Builder
from overseer.service.rulebooks import ready_characters
from tests.playing import rules


def answers(game, **given):
    return [given.get(label.key, "") for label in Builder(rules(game)).labels]


def test_the_builder_asks_again_shows_the_points_left_and_ends_with_a_legal_sheet(overseer):
    typed = answers("kowsauni", name="\nZip", physical_power="lots\n31\n30", life="0\n2")
    done = overseer("character", "new", "--game", "kowsauni", "--json", stdin="\n".join([*typed, "pow", "28", ""]))
    for said in ("needs a name", "30 points", "takes one whole number", "spends 31", "Life is 0", "not legal yet"):
        assert said in done.stderr
    assert json.loads(done.stdout)["values"]["points_spent"] == 30
    assert "Zip is a legal Kowsauni character" in overseer("check", "zip", "--game", "kowsauni").stdout


def test_an_unfinished_sheet_is_handed_back_and_not_stored(overseer):
    assert (
        "Name: Zip\nStrength: 9" in overseer("character", "new", "--game", "isadoln", stdin="Zip\n9\n", status=1).stderr
    )
    assert "No character" in overseer("character", "list").stdout


@pytest.mark.parametrize("game", ["kowsauni", "isadoln", "corps"])
@pytest.mark.slow
def test_each_ready_characters_stats_can_be_built(game):
    for ready in ready_characters(rules(game).game).values():
        sheet, builder = rules(game).check(ready).sheet, Builder(rules(game))
        for label in builder.labels:
            builder.answer(label, sheet.name if label is NAME else str(sheet.numbers.get(label.key, "")))
        assert builder.checked().sheet.problems == []


def test_an_attribute_out_of_range_is_refused_at_once():
    builder = Builder(rules("corps"))
    with pytest.raises(Refusal, match="from 9 to 22"):
        builder.answer(builder.label_called("str"), "23")
