"""House rules as a part of the language: what they add, replace and remove, and where their mistakes are said to be."""

import random

import pytest

from overseer.language import examine, game_from
from overseer.language.faults import Faults
from overseer.language.syntax.house import MAX_HOUSE_RULES, merged_outline
from overseer.language.syntax.house_files import joined, parted
from overseer.refusal import Refusal
from tests.language.rulebooks import STARTERS, play_at_random

BASE = """game Yard
stat Might, Wits, Speed, 0 to 5
stat Tricks, a list of tricks
points 6 among Might, Wits, Speed
points 2 among Tricks
require Might > 0, or "Too weak."
health 10
pool Grit, up to 3
note Rage, from 0
number Guard = Wits
rule Blow = Might + Bonus(Rage) + Edge("high", "low")
table Bonus
    0: 0
    1 or more: 1
grid Edge
          high  low
    high  0     0
    low   0     0
ruling Ties
    "hit": "A tie hits."
order by Speed, then by seat
beaten when Grit is 0
dead when Health < -5
action "punch" a foe, with "care"
    damage target by Blow - target's Guard
action "jeer" or "boast"
    add 1 to Rage
action "use" a trick
manner "care", 1 use
when my turn ends
    add 0 to Rage
kind trick
trick Trip
    damage target by 1
tactic "sly"
    "use" Trip
    "punch"
character Ann: Might 3, Wits 1, Speed 2, Tricks: Trip
character Bo: Might 2, Wits 1, Speed 1
example "A punch"
    Ann against Bo
    Ann: punch Bo
    expect Bo's Health is 8
"""


def examined(*files, base=BASE):
    return examine(*joined(base, [(f"{name}.rules", f"{text}\n") for name, text in zip("ab", files, strict=False)]))


def in_force(*files):
    faults = Faults()
    lines = merged_outline(examined(*files).text, faults)
    assert not list(faults)
    return [line.text for line in lines]


def test_the_base_is_sound():
    assert examine(BASE).faults == []


@pytest.mark.parametrize(
    ("house", "health"),
    [
        ("", 8),
        ("replace rule Blow = 7", 4),
        ("Replace the number Blow = 7", 4),
        ("replace number Guard = 0", 7),
        ("replace stat Guard, usually 2", 9),
        ("replace table Bonus\n    0 or more: 3", 5),
        ("replace grid Edge\n       high low\n  high 0 4\n  low 0 0", 4),
        ("replace note Rage, from 1", 7),
        ("replace health 20", 18),
        ("replace stat HP, usually 30", 28),
        ('replace action "punch" a foe\n    damage target by 9', 1),
        ("replace character Ann: Might 4, Wits 0, Speed 2", 7),
        ("replace when my turn ends\n    damage each foe by 3", 5),
        ("before I deal damage\n    add 4 to harm", 4),
    ],
)
def test_a_change_shows_in_play(house, health):
    example = f'example "Ours"\n    Ann against Bo\n    Ann: punch Bo\n    expect Bo\'s Health is {health}'
    report = examined(f"house rules for Yard\n{house}\n{example}")
    assert (report.faults, report.examples) == ([], 1)
    assert examined(f"{house}\n{example}1").errors


@pytest.mark.parametrize(
    ("house", "old"),
    [
        ("pool Grit, up to 9", "pool Grit, up to 3"),
        ("order at random", "order by Speed, then by seat"),
        ("points 9 among Speed, Wits and Might", "points 6 among Might, Wits, Speed"),
        ("points 9 among Might, Wits", "points 6 among Might, Wits, Speed"),
        ("beaten when Grit is 1", "beaten when Grit is 0"),
        ("dead when Health < -9", "dead when Health < -5"),
        ("require Might > 1", 'require Might > 0, or "Too weak."'),
        ('manner "care", 2 uses', 'manner "care", 1 use'),
        ('tactic "sly"\n  "punch"', 'tactic "sly"'),
        ('ruling Ties\n  "miss": "A tie misses."', "ruling Ties"),
        ("trick trip, price 2\n  damage target by 2", "trick Trip"),
        ("kind trick, counted", "kind trick"),
        ('action "punch" a foe\n  damage target by 1', 'action "punch" a foe, with "care"'),
    ],
)
def test_what_is_replaced_keeps_its_place(house, old):
    assert in_force(f"replace {house}") == [house.split("\n")[0] if line == old else line for line in in_force("")]
    assert not examined(f"replace {house}").errors


def test_one_of_several_names_on_a_line_is_replaced_or_removed_alone():
    assert in_force("replace stat Wits, 0 to 9")[1:4] == [
        "stat Might, 0 to 5",
        "stat Wits, 0 to 9",
        "stat Speed, 0 to 5",
    ]
    assert list(examined('remove action "jeer"').game.verb) == ["punch", "boast", "use", "pass"]


def test_tactics_forget_what_is_removed():
    assert len(examined("remove trick Trip").book.tactics["sly"]) == 1
    report = examined('remove trick Trip\nremove action "punch"')
    assert (report.errors, report.book.tactics) == ([], {})


def test_later_house_rules_replace_earlier_ones_and_may_make_their_examples_untrue():
    first = 'replace health 20\nexample "Ours"\n  Ann against Bo\n  expect Bo\'s Health is 20'
    assert examined(first).faults == []
    (fault,) = examined(first, "replace health 30").faults
    assert (fault.file, fault.line, fault.warning) == ("a.rules", 4, True)


def test_the_rulebook_is_not_blamed_for_what_house_rules_leave_unused_or_illegal():
    assert examined('replace action "punch" a foe\n  damage target by 1').faults == []
    assert [str(each) for each in examined("rule Spare = 1").faults] == ["Line 1 of a.rules: Nothing uses Spare."]
    (fault,) = examined("replace points 5 among Might, Wits, Speed").faults
    assert fault.warning
    assert "Ann's sheet is not legal" in fault.message
    assert examined("character Cy: Might 9").errors


@pytest.mark.parametrize(
    ("house", "said"),
    [
        ("number Guard = 1", "already, on line 10 of the rulebook. To change it, start this line with “replace”"),
        ('action "boast"\n  add 2 to Rage', "start this line with “replace”"),
        ("stat HP, 1 to 9", "start this line with “replace”"),
        ("points 9 among Wits, Might, Speed", "start this line with “replace”"),
        ("status Guard", "declared on line 10 of the rulebook already. Give this one another name."),
        ("replace number Gaurd = 1", "Did you mean “Guard”?"),
        ("replace number Luck = 1", "To add it, leave out “replace”."),
        ("replace Guard = 1", "Start the line like this: replace number Guard"),
        ("remove status Trip", "Start the line like this: remove trick Trip"),
        ("remove stat Wits, Luck", "no “stat Wits, Luck” to remove"),
        ('remove action "pinch"', "Did you mean “punch”?"),
        ("remove action", "Say which action"),
        ("replace", "Say what to replace"),
        ("replace when my turn starts\n  add 1 to Rage", "It has “when my turn ends”."),
        ("replace points 3 among Might, Tricks", "It has “points 6 among Might, Wits, Speed” and “points 2 among"),
        ("remove trick Trip\n  damage target by 2", "Nothing goes under “remove”"),
        ("game Yard", "give it as the game"),
        ("house rules for Dice Pool", "are for Dice Pool, and the game is Yard"),
        ("number Luck = Mihgt", "Did you mean “Might”?"),
    ],
)
def test_a_mistake_is_told_once_on_its_own_line_with_its_mend(house, said):
    (fault,) = examined("stat Spare", f"# Ours.\n\n{house}").errors
    assert (fault.file, fault.line) == ("b.rules", 3)
    assert said in fault.message


def test_a_line_that_a_message_cites_is_numbered_in_its_own_file():
    assert "on line 2 already" in examined("\nstat Luck\nstat Luck").refusal
    assert "on line 2 of a.rules already" in examined("\nstat Luck", "trick Luck").refusal
    refusal = examined("remove number Guard").refusal
    assert "Line 25 of the rulebook: damage target by Blow" in refusal
    assert "if house rules remove or change what it uses" in refusal


@pytest.mark.parametrize(("files", "place"), [(1, "the house rules"), (2, "part 2 of the house rules")])
def test_a_limit_that_is_met_in_play_names_the_line_of_the_house_rules(files, place):
    endless = "# Oops.\nwhen the round starts\n  let big = 100000\n  set Rage to big * big * big"
    game = game_from(examined(*["stat Spare", endless][-files:]).text)
    with pytest.raises(Refusal, match=f"^Line 4 of {place} "):
        play_at_random(game, random.Random(1))


@pytest.mark.parametrize(
    "house",
    [
        "replace health 20\ncharacter Cy: Might 1\nstat Luck",
        "HOUSE RULES FOR “yard”:\n    replace health 20\n    character Cy: Might 1\n    stat Luck",
        "# Ours\n\n  House rules: Yard  # of May\n  replace health 20\n  character Cy: Might 1\n  stat Luck",
        "House Rules\nReplace Health 20.\ncharacter Cy: Might 1\nstat Luck",
    ],
)
def test_a_heading_may_be_written_in_any_way_or_left_out(house):
    report = examined(house)
    assert not report.errors
    assert (report.book.health.most.value, report.book.characters["Cy"].sheet) == (20, "Name: Cy\nMight 1")
    assert "luck" in report.book.variables
    assert parted(report.text)[0] == BASE
    assert parted(report.text)[1].endswith(house.strip()[-60:])


def test_house_rules_may_be_typed_at_the_end_of_a_rulebook_and_nowhere_else():
    (fault,) = examine(f"{BASE}house rules for Yard\nreplace health Mihgt").errors
    assert (fault.file, fault.line) == ("", BASE.count("\n") + 2)
    (fault,) = examine(f"{BASE}replace health 20").errors
    assert "house rules for Yard" in fault.message


def test_an_entry_that_may_be_in_the_catalogue_is_passed_on_as_a_plain_one():
    def merged(house):
        faults = Faults()
        return merged_outline(f"{BASE}sheets as in Kowsauni\nhouse rules\n{house}", faults)[-1].text, faults.mistakes

    assert merged("replace trick Feint, price 2") == ("trick Feint, price 2", 0)
    assert merged("replace number Feint = 2")[1] == 1


def test_house_rules_have_a_limit():
    (fault,) = examined('about "More."\n' * (MAX_HOUSE_RULES + 9)).errors
    assert (fault.line, "past the limit" in fault.message) == (MAX_HOUSE_RULES + 1, True)


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_whose_every_line_is_replaced_by_itself_plays_the_same(name):
    def typed(line, depth=0):
        return "    " * depth + f"{line.text}\n" + "".join(typed(each, depth + 1) for each in line.below)

    lines = merged_outline(STARTERS[name], Faults())
    once = [line for line in lines if sum(other.text[:4] == line.text[:4] for other in lines) == 1]
    several = ("about", "example", "game", "when", "before", "after", "once", "beaten", "require")
    house = [line for line in lines if not line.text.startswith(several) or (line in once and line is not lines[0])]
    text = "".join(f"replace {typed(line)}" for line in house if not line.text.startswith("example"))
    report = examined(text, base=STARTERS[name])
    assert not report.errors, report.refusal
    assert play_at_random(report.game, random.Random(1)) == play_at_random(game_from(STARTERS[name]), random.Random(1))
