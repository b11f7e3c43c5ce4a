"""Conditions on orders ahead: on the foe, on an ally and on statuses."""

import pytest

from overseer.engine.orders import Order, Phrase, When
from overseer.referee.reading.cursor import Names
from overseer.referee.reading.items import spoken
from overseer.referee.reading.phrases import Grammar
from overseer.referee.record.entries import DiceSource
from overseer.refusal import Refusal
from overseer.service.rulebooks import RulebookText, Rules
from tests.lab.staged import sides_of

BOOK = """
game Taps
health 10
stat Size, 0 to 5
pool Breath, from 2
order by seat
action "tap" a foe
    damage target by 1
action "trip" a foe
    give target Prone
action "mend" an ally
    heal target by 1
status Prone
"""
TAP = Phrase("tap", pick="weakest")


@pytest.fixture(scope="module")
def rules():
    return Rules(RulebookText(BOOK))


def sheet(name, more=""):
    return f"Name: {name}\nSize 1\n{more}"


def health(fights):
    return {each["name"]: each["hp"] for each in fights.show("duel", "GM").data["fighters"]}


@pytest.mark.parametrize(
    ("typed", "when", "printed"),
    [
        ("foe hp below 4", When("hp", "below", 4, "foe"), "foe hp below 4"),
        ("the enemy’s health is under 4", When("hp", "below", 4, "foe"), "foe hp below 4"),
        ("my ally has breath over 1", When("breath", "above", 1, "ally"), "ally breath above 1"),
        ("my hp is below 4", When("hp", "below", 4), "hp below 4"),
        ("foe is prone", When.having("Prone", "foe"), "foe is Prone"),
        ("foe isn't prone", When.having("Prone", "foe", has=False), "foe is not Prone"),
        ("I'm not Prone", When.having("Prone", has=False), "I am not Prone"),
        ("prone", When.having("Prone"), "I am Prone"),
        ("foe has no breath", When("breath", "below", 1, "foe"), "foe breath below 1"),
    ],
)
def test_a_condition_is_read_and_printed_so_that_it_reads_back(rules, typed, when, printed):
    grammar, order = Grammar(rules.game, Names(["Ash"])), Order(TAP, when)
    assert grammar.read(f"tap weakest when {typed}", None) == [order]
    assert spoken(rules.game, order) == f"tap weakest when {printed}"
    assert grammar.read(spoken(rules.game, order), None) == [order]
    assert rules.game.can_test(when)


@pytest.mark.parametrize(
    "typed", ["foe roll above 3", "foe is pron", "foe hp", "breath", "foe has no hp below 3", "Ash hp below 3", "foe"]
)
def test_a_condition_that_is_not_understood_is_refused(rules, typed):
    with pytest.raises(Refusal, match=r"A condition is hp, roll or breath.*“I am not”, then Prone"):
        Grammar(rules.game, Names(["Ash"])).read(f"tap weakest when {typed}", None)


def test_a_condition_that_no_post_could_give_is_unsound(rules):
    for when in (When("roll", "above", 1, "foe"), When("Prone", "above", 3), When("has", "above", 0)):
        assert not rules.game.can_test(when)


def test_the_foe_is_the_target_or_else_the_weakest(fights, rules):
    fights.new("duel", rules, sides_of(sheet("Ash"), [sheet("Birch"), sheet("Cedar")]), DiceSource.REPORTED)
    fights.post("duel", "GM: damage Birch 5")
    fights.post("duel", "Ash: tap Cedar when foe hp below 6")
    assert health(fights) == {"Ash": 10, "Birch": 5, "Cedar": 10}
    fights.post("duel", "GM: damage Ash 5")
    fights.post("duel", "Ash: mend Ash when foe hp below 6")
    assert health(fights)["Ash"] == 6


def test_orders_wait_for_a_status(fights, rules):
    fights.new("duel", rules, sides_of(sheet("Ash"), sheet("Birch")), DiceSource.REPORTED)
    fights.post("duel", "Ash: tap weakest when foe is Prone, always trip weakest")
    assert health(fights)["Birch"] == 10
    fights.post("duel", "Birch: pass")
    assert health(fights)["Birch"] == 9


def test_a_hidden_foes_numbers_cannot_be_tested_but_its_statuses_can(fights, rules):
    fights.new("duel", rules, sides_of(sheet("Ash"), sheet("Birch", "NPC: yes\nHidden: yes")), DiceSource.REPORTED)
    reply = fights.post("duel", "Ash: tap weakest when foe hp above 1", viewer="Ash")
    assert "cannot fit for Birch, whose numbers are hidden" in str(reply)
    assert health(fights)["Birch"] == 10
    fights.post("duel", "Ash: tap weakest when foe is not Prone")
    assert health(fights)["Birch"] == 9
