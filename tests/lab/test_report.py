"""The balance report, and two versions side by side."""

import csv

import pytest

from overseer.referee.play.admission import SheetText
from overseer.refusal import Refusal
from overseer.service import lab
from overseer.service.lab.report.things import things_in
from overseer.service.rulebooks import Rules
from tests.playing import rules, text_of

QUICK = lab.Method(lab.Tactics("sensible"), fights=2_000, seed=1, rounds=30)
PLAIN = lab.Method(lab.Tactics("plain"), fights=2_000, seed=1, rounds=30)

BRAWL = """game Brawl
stat Might, Charm, 0 to 5
stat Tricks, a list of tricks
points 9 among Might, Charm, Tricks
health 20
order by Might, then at random, rolled once
action "hit" a foe
    damage target by 1d6 + Might
action "shout"
    say "{me} shouts."
action "use" a trick
kind trick
trick Kick, 1 use
    damage target by 1d6 + Might + 2
trick Doom, 1 use
    damage target by 1d6 + 14
trick Wink
    say "{me} winks at {target}."
character Ash: Might 2, Charm 0
"""


def found(study, key="findings"):
    return {each["kind"]: each["about"] for each in study.data[key]}


@pytest.fixture(scope="module")
def report():
    return lab.report(rules(BRAWL), method=QUICK)


def test_a_broken_power_is_found_though_nobody_has_it(report):
    assert found(report)["strong thing"] == ["Doom"]
    assert "1. Doom (price 1) looks too strong." in text_of(report.document)


def test_what_is_of_no_use_is_named(report):
    kinds = found(report)
    assert (kinds["useless thing"], kinds["useless move"], kinds["useless stat"]) == (["Wink"], ["shout"], ["Charm"])


def test_going_first_is_told_from_challenging(report):
    values = {row["name"]: row["value"] for row in report.data["rows"]}
    assert values["Whoever acts first wins"] > 0.65
    assert values["The challenger wins"] == pytest.approx(0.5, abs=0.04)
    assert "first mover" in found(report)


def test_a_report_is_also_a_table_and_a_picture(report):
    assert {row["of"] for row in csv.DictReader(report.csv().splitlines())} == {"thing", "stat", "move", "pace"}
    assert report.png().startswith(b"\x89PNG")


@pytest.mark.slow
def test_stalemates_and_lopsided_characters_are_found():
    sheets = [SheetText("Name: Ox\nMight 5"), SheetText("Name: Gnat\nMight 0")]
    padded = BRAWL.replace("by 1d6 + Might\n", "by 1d2 + Might - 2\n").partition('action "use"')[0] + "kind trick"
    kinds = found(lab.report(rules(padded), sheets, method=PLAIN))
    assert kinds["strong character"] == ["Ox"]
    assert "stalemate" in kinds


@pytest.mark.slow
def test_mending_a_power_shows_in_the_comparison():
    study = lab.compare(rules(BRAWL), rules(BRAWL.replace("1d6 + 14", "1d6 + 4")), method=QUICK)
    assert (found(study, "mended")["strong thing"], found(study, "broken")) == (["Doom"], {})
    assert [row["name"] for row in study.data["rows"] if row["clear"]] == ["Doom"]
    assert "never meet what was changed" in text_of(study.document)


def test_the_same_rules_twice_are_refused():
    with pytest.raises(Refusal, match="are the same"):
        lab.compare(Rules("d20"), Rules("d20"))


def test_things_come_from_a_catalogue_and_from_house_rules():
    house = [("zap.rules", "power Zap, price 70\n    damage target by 20")]
    prices = {thing.name: thing.price for thing in things_in(Rules("kowsauni", house_rules=house))}
    assert (prices["Fury"], prices["Zap"], prices["Telekinesis"]) == (9, 70, None)


@pytest.mark.slow
def test_where_every_move_crushes_a_twin_with_none_the_moves_are_set_against_a_middling_one():
    moves = {"Slap": 4, "Kick": 4, "Butt": 4, "Bite": 4, "Rend": 8}
    text = 'game Moves\nstat Moves, a list of moves\nhealth 12\nkind move\naction "use" a move\ncharacter Ash\n'
    text += "".join(f"move {name}\n    damage target by 1d{sides}\n" for name, sides in moves.items())
    study = lab.report(rules(text), method=QUICK)
    assert [each["about"] for each in study.data["findings"] if each["kind"] == "strong thing"] == [["Rend"]]
    assert "at worst" in text_of(study.document)


def test_a_comparison_names_only_what_the_change_has_made_useless():
    idle = BRAWL.replace("1d6 + 14", "1d6 + 4")
    study = lab.compare(rules(idle), rules(f'{idle}trick Nod\n    say "{{me}} nods."'), method=PLAIN)
    assert found(study, "broken") == {"useless thing": ["Nod"]}
    assert "The versions differ only as to Nod." in text_of(study.document)
