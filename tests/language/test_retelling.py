"""A rulebook's lines are told to players in words that mean what the lines do."""

import re
from dataclasses import replace
from importlib.resources import files
from textwrap import indent

import pytest

from overseer.language import game_from
from overseer.language.syntax.parser import Parsed, Parser
from overseer.service.rules_page import rules_page
from tests.playing import rules, text_of

TOY = """game Toy
duels only
stat Might, Rank, 0 to 5
stat Undead, yes or no
stat Body, dice, usually d6
stat Element, "fire" or "ice", usually "ice"
stat Spells, a list of spells
health 10, called "Vigor"
pool Mana, from 3
note Rival, from nobody
kind spell
    Blast: no dice
spell Spark
status Wet
status Cold
rule Limit = -3
rule Bonus(score) = score / 2
table Wound
    3 or less: 1
    4 or more: 2
ruling Ties
    "hit": "A tie hits."
    "miss": "A tie misses."
character Imp: Rank 0
"""
NUMBERS = {
    "(Might + 1) * 2 - (Rank - 1)": "(your Might + 1) × 2 - (your Rank - 1)",
    "Might / (2 * Rank) rounded up + 50% of round": "(your Might ÷ (2 × your Rank) rounded up) + 50% of the round",
    "-(Might + Limit)": "-(your Might + -3)",
    "1 + (2 if Undead otherwise 3)": "1 + (2 if your Undead is yes, or else 3)",
    "max(Might, 1) + Bonus(target's Rank)": "(the highest of your Might and 1) + (Bonus for the target's Rank)",
    "Wound(1d6) * remainder(7, my Rank)": (
        "(what the table Wound gives for 1d6) × (the remainder from dividing 7 by your Rank)"
    ),
    "(Might)d6 keeping highest 2": "as many d6 as your Might, keeping the highest 2",
    "2d(Rank + 1) keeping lowest": "2d(your Rank + 1), keeping the lowest one",
    "1 + 3d6 counting 5 or more": "1 + (3d6, counting those that show 5 or more)",
    "d6 exploding": "d6, each thrown again and added to on its highest face",
    "target rolls 1d20 + Might": "the target's roll of 1d20 + the target's Might",
    '1d20 + public(Might called "STR") rolled for "it"': "1d20 + your Might",
    "1d20 against target": "1d20",
    "count(each die in 3d6 where die is 6)": "the number of dice in 3d6 that are 6",
    "total(ally's Might for each other ally)": "the total of the ally's Might for each other ally",
}
TESTS = {
    "not Might >= 2": "your Might is below 2",
    "not (Undead or Might is from 1 to 2)": "it is not true that (your Undead is yes or your Might is from 1 to 2)",
    "Undead and (Might > 1 or Rank is not 2)": "your Undead is yes and (your Might is above 1 or your Rank is not 2)",
    'Element is "fire" or "ice" or Undead': "your Element is fire or ice or your Undead is yes",
    "target is Wet or Undead": "the target is Wet or Undead",
    "I have Wet and Cold and not target has no Wet": "you have Wet and Cold and the target has Wet",
    "target is an ally": "the target is an ally",
    "any(each foe where target is foe)": "there is a foe where the target is the foe",
    "not any(each fallen ally where ally's Might > 1)": "there is no fallen ally whose Might is above 1",
    "any(each spell of target where spell is not nothing)": "there is a spell of the target that is not nothing",
    "target is beaten or I am not beaten": "the target is beaten or you are not beaten",
    "target is dead or not target has fled": "the target is dead or the target has not fled",
    'not with "luck" and ruling Ties is "hit"': "it is not done with luck and the ruling on Ties is hit",
    "Rival is Wet or Undead": "your Rival is Wet or Undead",
    "Spark has Blast and Spark's Blast > 1": "Spark has Blast and Spark's Blast is above 1",
    "Rival is nobody": "your Rival is nobody",
}
STATEMENTS = {
    'damage target by 2 as "ice"': "The target takes 2 ice damage.",
    "damage each foe by Might as Element from nobody": (
        "Each foe takes damage equal to your Might, whose type is your Element, from nobody."
    ),
    "heal me by 1d4\nquietly take 1 from target's Health": "You regain 1d4 Vigor. Take 1 from the target's Vigor.",
    "let sure = Might > 2": "Let “sure” be whether your Might is above 2.",
    "set Undead to yes\nset Undead to no": "Set your Undead to yes. Set your Undead to no.",
    "let none left = 0\nadd none left to Mana": "Let “none left” be 0. Add “none left” to your Mana.",
    "set Body to no dice": "Set your Body to no dice.",
    "change target's Might by -1 for 2 rounds": "The target's Might changes by -1 for 2 rounds.",
    "give target Wet for 1 turn\ngive Cold to me for Rank rounds": (
        "The target gets Wet for 1 turn. You get Cold for your Rank rounds."
    ),
    "remove Wet from me\nsummon Imp": "You lose Wet. Imp joins your side.",
    "use Spark on target": "Spark takes effect on the target.",
    "target is beaten\nI am not beaten\nI die": "The target is beaten. You are no longer beaten. You die.",
    "target flees\nI avoid the fight": "The target flees. You avoid the fight.",
    "target takes a turn early\nI win\ncall a draw": "The target takes a turn early. You win. The fight is a draw.",
    'if Undead\n say "No."\notherwise if Might > 1\n stop\notherwise\n I flee': (
        "If your Undead is yes, carry on. Otherwise, if your Might is above 1, stop there. Otherwise, you flee."
    ),
    'if Undead\n succeed\n waive "jab"\nI flee': "You flee.",
    "for each foe\n repeat 2 times\n  foe flees\n  I flee\n I win": (
        "For each foe: 2 times over (the foe flees; you flee); you win."
    ),
    "repeat while Mana > 0\n try\n  take 1d2 from Mana": (
        "For as long as your Mana is above 0 (unless a roll is called off, take 1d2 from your Mana)."
    ),
    'target chooses\n "duck", costs Rank Mana\n "stand"\n  target flees': (
        "The target chooses: with “duck” (for Mana equal to the target's Rank), carry on; "
        "with “stand”, the target flees."
    ),
    'choose\n "go"\n  I flee': "You choose (with “go”, you flee).",
    'ask the game master "Well?"\n "yes"\n  I win\n "no"': (
        "The game master decides: with “yes”, you win; with “no”, carry on."
    ),
    "if Might > 2\n if Undead\n  I win\notherwise\n I flee": (
        "If your Might is above 2 (if your Undead is yes, you win). Otherwise, you flee."
    ),
    "let might = 2\nset Mana to might + Might + rank": (
        "Let “might” be 2. Set your Mana to “might” + your Might + your Rank."
    ),
    "do target's Bonus(2)": "The target follows Bonus, where “score” is 2.",
}


def told(lines, of="jab"):
    return game_from(f'{TOY}action "jab" a foe, with "luck"\n{indent(lines, "    ")}')._explanations[of].does


def page_of(more):
    return text_of(rules_page(rules(TOY + more)).document)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_number(number):
    assert told(f"set Mana to {number}") == f"Set your Mana to {NUMBERS[number]}."


@pytest.mark.parametrize("test", TESTS)
def test_a_test(test):
    assert told(f"if {test}\n  I flee") == f"If {TESTS[test]}, you flee."


@pytest.mark.parametrize("lines", STATEMENTS)
def test_a_statement(lines):
    assert told(lines) == STATEMENTS[lines]


def forms_in(parsed):
    return {parsed.data}.union(*(forms_in(each) for each in parsed.children if isinstance(each, Parsed)))


def test_those_cases_have_every_form_of_the_grammar():
    grammar = files("overseer.language.syntax").joinpath("grammar.lark").read_text("utf-8")
    lines = [*(f"if {value}" for value in (*NUMBERS, *TESTS)), *"\n".join(STATEMENTS).splitlines()]
    parser = Parser(["none left"])
    tried = set().union(
        *(forms_in(parser.parse(line.strip(), "statement")) for line in lines if line.strip()[0] != '"')
    )
    only_in_examples_or_rules = {"has_won", "is_a_draw", "answer"}
    assert set(re.findall(r"-> (\w+)", grammar.partition("// What happens.")[2])) - tried == only_in_examples_or_rules


def test_an_option_is_told_to_whoever_chooses_it():
    lines = 'target chooses\n "yield"\n  damage target by Might\n  heal me by target\'s Rank\n "resist"'
    assert told(lines, of="yield") == (
        "You take damage equal to the other fighter's Might. The other fighter regains Vigor equal to your Rank."
    )


def test_the_other_fighters_foes_and_wounds_are_not_told_as_the_choosers():
    lines = 'target chooses\n "yield"\n  damage each foe by 1\n  damage me by 2\n   give target Wet\n "resist"'
    assert told(lines, of="yield") == (
        "Each foe of the other fighter takes 1 damage. The other fighter takes 2 damage. The other fighter gets Wet."
    )


def test_a_word_that_answers_two_choices_differently_is_not_told_as_either():
    choice = 'target chooses\n "yield"\n  damage target by {}\n "resist"\n'
    assert told(choice.format(1) * 2, of="yield") == "You take 1 damage."
    assert told(choice.format(1) + choice.format(9), of="yield") == ""


def test_groups_within_groups_are_each_told_once():
    nested = "3d6"
    for _ in range(18):
        nested = f"sum(1 for each die in {nested})"
    assert told(f"set Mana to {nested}").count("the total of") == 18


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("order by a roll-off of 1d10, by Might", "by Might, highest first. A tie is settled by a roll-off of 1d10."),
        ("order by seat, then by Might", "by Might, highest first. A tie is settled by who joined first."),
        ("every action\n  require I have no Wet", "Whatever the action, it can be done only if you do not have Wet."),
        ("when the fight starts\n  add 1 to Mana", "Your Mana starts at 3."),
    ],
)
def test_a_line_at_the_margin(line, words):
    assert words in page_of(f'{line}\naction "rest"\n  add 1 to Mana')


def test_a_block_on_the_rules_page_is_a_numbered_list():
    page = page_of(
        "when my turn ends, if Undead\n  if Best > 1\n    I flee\n    I win\n  add 1 to Mana\n"
        "rule Best\n  answer Bonus(Might)\n"
    )
    assert (
        "When your turn ends, if your Undead is yes:\n"
        "1. If your Best is above 1:\n1.1. You flee.\n1.2. You win.\n2. Add 1 to your Mana.\n"
    ) in page
    assert "\nBonus for “score” is “score” ÷ 2.\nDivision rounds down.\n" in page
    assert "\nTo work out Best, the result is Bonus for your Might.\n" in page


ABOUTS = """order by Best, then at random, about "The best go first."
beaten when Mana is 0, about "Lose your Mana, and you lose."
once a round, about "Everyone tires."
    take 1 from Mana
rule Best = Bonus(Might), about "Half your Might."
action "rest"
    add Best to Mana
"""


def test_an_about_stands_in_for_any_line_that_the_rules_page_tells():
    page = page_of(ABOUTS)
    for about in ("The best go first.", "Lose your Mana, and you lose.", "Everyone tires.", "Best: Half your Might."):
        assert f"\n{about}\n" in page
    assert "Bonus" not in page


def test_house_rules_replace_an_event_without_repeating_its_about():
    house = [("ours.rules", "replace once a round\n    add 1 to Mana")]
    page = text_of(rules_page(replace(rules(TOY + ABOUTS), house_rules=house)).document)
    assert "Once a round, add 1 to the first fighter's Mana." in page
    assert "Everyone tires" not in page


def test_the_steps_of_a_move_with_an_about_are_on_the_page_too():
    page = page_of(
        'action "hex" or "jinx" a foe, about "A curse."\n  damage target by Bonus(Might)\n'
        'status Hot, about "Ouch."\n  when my turn ends\n    damage me by 1\n'
    )
    assert page.partition("Step by step\n")[2].startswith(
        "Hex or jinx:\n1. The target takes damage equal to Bonus for your Might.\n"
        "Hot:\n1. When their turn ends, they take 1 damage.\nBonus for “score” is “score” ÷ 2.\n"
    )


def test_a_pool_is_not_said_to_start_where_the_fight_does_not_leave_it():
    assert "Your Mana starts at 3." in page_of("")
    assert "starts at" not in page_of("when the fight starts\n  set Mana to Side")
