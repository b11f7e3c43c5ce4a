"""Beginners' slips. Each is read, or gets one message that gives its line and its mend."""

import pytest

from overseer.language import examine, game_from
from overseer.refusal import Refusal

SOUND = """game Skirmish
stat Might, Skill, 0 to 5
health 16 + 4 * Might
pool Grit, up to 3
order by Skill, then at random

action "strike" a foe
    let strike = 2d6 + Might
    target chooses
        "parry", costs 1 Grit
            if target rolls 2d6 + Skill >= strike
                stop
        "take it"
    damage target by strike

character Ilse: Might 3, Skill 2
character Bo: Might 1, Skill 1
example "A plain hit"
    Ilse against Bo
    Ilse: strike Bo
    dice 3, 4
    Bo: take it
    expect Bo's Health is 10
"""
BLOW = "damage target by strike"


def changed(old, new):
    assert old in SOUND
    return examine(SOUND.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"strike" a foe', "“strike” an enemy"),
        ("Bo's", "Bo’s"),
        ("    ", "\t"),
        ("    ", "  "),
        ("    ", "\xa0\xa0"),
        ("\n", "\r\n"),
        ("game", "\ufeffGame"),
        ("2d6 + Might", "d6 + D6 + Might"),
        ("4 * Might", "4 × Might"),
        (">= strike", "is at least strike:"),
        ("if target", "If the target"),
        (BLOW, "Damage the Target by the strike."),
        ("let strike = 2d6 + Might", "let the attack roll = 2d6 + Might\n    let Strike = attack roll"),
        ("stat Might, Skill", "stats might, Skill"),
    ],
)
def test_what_can_mean_only_one_thing_is_read(old, new):
    report = changed(old, new)
    assert (report.faults, report.examples) == ([], 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("2d6 + Might", "2d6 + Mihgt", 8, "Did you mean “Might”?"),
        (f"    {BLOW}", f"     {BLOW}", 14, "Give it 8, like line 13, or 4, like line 9"),
        (f"    {BLOW}", BLOW, 14, "Indent this line"),
        ("                stop", "            stop", 11, "Nothing is under this line"),
        ("let strike", "strike", 8, "let strike = 2d6 + Might"),
        ("= 2d6", "= roll 2d6", 8, "let strike = 2d6 + Might"),
        ("2d6 + Might", "2d6 + (Might", 8, "brackets do not pair up"),
        (BLOW, "deal strike damage to target", 14, BLOW),
        (BLOW, "deal 1d6 cold damage to target", 14, 'damage target by 1d6 as "cold"'),
        (BLOW, f"{BLOW}\nstatus Weak\n    Might -2", 16, "adds -2 to Might"),
        (BLOW, "target takes strike damage", 14, BLOW),
        (BLOW, "damge target by strike", 14, "Did you mean “damage”?"),
        (BLOW, "target.Health -= strike", 14, "take strike from target's Health"),
        (BLOW, "damage target by strike - Skill of target", 14, "strike - target's Skill"),
        (BLOW, "if strike > 7 then stop", 14, "indent “stop” under it"),
        (BLOW, "if strike\n        stop", 14, "Compare it"),
        (BLOW, "otherwise\n        stop", 14, "must follow an “if”"),
        (BLOW, "give target Poisoned", 14, "status Poisoned"),
        (BLOW, 'say "{me} hits for {strik}"', 14, "Did you mean “strike”?"),
        (BLOW, 'say "{me hits"', 14, "braces do not pair up"),
        (BLOW, 'say "hit', 14, "never closed"),
        (BLOW, "// a hit", 14, "put # before it"),
        (BLOW, "damage target by target", 14, "A number is needed here, and this is a fighter"),
        (BLOW, "if Grit > 0\n        let extra = 1\n    damage target by extra", 16, "Put “let extra = 0” above"),
        ('action "strike"', "action strike", 7, 'action "strike" a foe'),
        ('"parry", costs', '"parry" costs', 10, '"parry", costs 1 Grit'),
        ('"take it"', '"concede"', 13, "in every game's posts"),
        ('"take it"', '"strike"', 7, "is an order already"),
        ("0 to 5", "0-5", 2, "stat Might, Skill, 0 to 5"),
        ("0 to 5", "5 to 0", 2, "Write 0 to 5"),
        ("4 * Might", "4 x Might", 3, "16 + 4 * Might"),
        ("4 * Might", "1.5 * Might", 3, "Numbers are whole"),
        ("4 * Might", "1d4", 3, "rolls dice"),
        ("health 16", "health = 16", 3, "this? health 16 + 4 * Might"),
        ("Grit, up to 3", "Grit 3", 4, "put a comma after that"),
        ("Grit, up to 3", "Grit, up to 3\npool Grit", 5, "declared on line 4 already"),
        ("order by Skill", "initiative Skill", 5, "order by Skill, then at random"),
        ("game Skirmish", "", 1, "game Skirmish"),
        ("\naction", "when my turn begin\n    stop\naction", 6, "Did you mean “when my turn starts”?"),
        ("\naction", "every round\n    stop\naction", 6, "“when the round starts” or “when the round ends”"),
        ("\naction", "at the end of each turn\n    stop\naction", 6, "“when my turn ends”"),
        ("\naction", "every move\naction", 6, "like this: every action"),
        (BLOW, "add 1 to everyone's Grit", 14, "An event is run for each fighter"),
        ("\naction", "kind spell\n    works if I win\naction", 6, "Only an example can ask"),
        ("\naction", "spell Zap\naction", 6, "kind spell"),
        ("\naction", "rule Up = Down\nrule Down = Up\naction", 7, "Up uses itself, through Down"),
        ("\naction", "table Hurt\n    1 to 2: 0\n    5: 1\naction", 8, "no row for 3 to 4"),
        ("\naction", "table Hurt\n    1 to 5: 0\n    5: 1\naction", 8, "two rows for 5"),
        ("\naction", "grid Score\n    a b\n    a 1 2\n    b 3\n    c 1 2\naction", 9, "has 1 cell, and Score has 2"),
        ("Bo: Might 1", "Bo: Might 9", 17, "must be from 0 to 5"),
        ("is 10", "is 11", 23, "expects is not so: by the rules, it comes to 10"),
        ("is 10", "is 10 and Ilse wins", 23, "Just before that:\n    Round 1\n    Ilse strikes Bo."),
        (BLOW, "it is a draw", 14, "call a draw"),
        ("Bo's Health is 10", "Bo cannot strike", 23, "expects is not so"),
        ("Bo's Health is 10", "Bo cannot strik", 23, "Did you mean “strike”?"),
        ("Bo's Health is 10", "Ilse cannot parry", 23, "Ilse is not being asked"),
        ("costs 1 Grit", "costs 1 grit", 10, '"parry", costs 1 Grit'),
        ("costs 1 Grit", "once per fight", 10, '"parry", 1 use'),
        (BLOW, "let double = strike * 2\n    damage target by natural(double)", 15, "its dice are lost"),
        ("dice 3, 4", "dice 7", 21, "each die's own face"),
        ("dice 3, 4", "dice 3, 4, 5", 21, "not thrown: 5"),
        ("Bo: take it", "Bo: duck", 22, "Bo can say “parry” or “take it”"),
        ("Bo: take it", "Bo: take it\n    Ilse: strike Bo", 23, "does not get as far as this order"),
        ("    expect Bo's Health is 10\n", "", 18, "expects nothing"),
    ],
)
def test_a_slip_gets_one_message_with_its_line_and_its_mend(old, new, line, advice):
    (error,) = changed(old, new).errors
    assert error.line == line
    assert advice in error.message


@pytest.mark.parametrize(
    ("old", "new", "line", "advice"),
    [
        ("target rolls 2d6", "2d6", 11, "Write “target's Skill”, or “my Skill”"),
        (", then at random", "", 5, "A tie goes to whoever joined first"),
        ("costs 1 Grit", "costs 4 Grit", 10, "nobody can ever have more than 3"),
        ("Grit, up to 3", "Grit, from 0, up to 3", 10, "nobody can ever have more than 0"),
        (BLOW, "set target's Grit to 0", 1, "Nothing in these rules can end a fight"),
        ("Grit, up to 3", "Grit, up to 3\nbeaten when Grit is 3", 17, "beaten before the fight begins"),
        ("\naction", 'when the round starts\n    each fighter chooses\n        "x"\naction', 7, "asked many times"),
        ("\naction", "duels only\nwhen the round ends\n    add foe's Grit to Grit\naction", 8, "the first sees"),
        ("2d6 + Might", "2d6 + might", 8, "is read as Might"),
        ("\naction", "rule Spare = 1\naction", 6, "Nothing uses Spare"),
        ("\naction", "status Dazed\naction", 6, "Nothing gives Dazed"),
        (BLOW, f"{BLOW} + Hurt(1d6)\ntable Hurt\n    1 to 5: 0", 14, "This can be 6, for which Hurt has no row"),
        (BLOW, f'{BLOW} as "fire"\nbefore I take damage as "fier"\n    stop', 14, "the same as “fier”"),
    ],
)
def test_what_is_probably_not_meant_is_warned_of(old, new, line, advice):
    first, *_ = (fault for fault in changed(old, new).faults if fault.warning)
    assert first.line == line
    assert advice in first.message


def test_a_grid_must_have_every_action_that_can_be_looked_up_in_it():
    rulebook = 'game G\nduels only\naction "a" or "b"\n    if Wins(Action, foe\'s Action)\n        I win\n'
    grid = "grid Wins\n\ta\tb\n a\tno\tyes\n b\tno\tno\n"
    (error,) = examine(rulebook + grid).errors
    assert "no row for “pass”" in error.message
    assert not examine(rulebook + grid + "no passing").faults


def test_an_example_goes_on_past_an_expectation_that_fails():
    faults = changed("is 10", "is 11\n    expect Ilse's Health is 3").faults
    assert [fault.line for fault in faults] == [23, 24]


def test_every_mistake_is_given_at_once_under_its_line():
    text = SOUND.replace("4 * Might", "4 x Might").replace("+ Skill", "+ Skil").replace("Grit, up to", "Grit, upto")
    with pytest.raises(Refusal) as refused:
        game_from(text)
    assert str(refused.value).splitlines()[::3] == [
        "The rulebook has 3 mistakes.",
        "  This cannot be read as it stands. Did you mean this? health 16 + 4 * Might",
        "  “upto 3” cannot follow “pool Grit,”. Did you mean “up to”? Such a line is written like this: "
        "pool Mana, up to 10",
        "  Nothing is called Skil. Did you mean “Skill”?",
    ]
    assert "Line 11: if target rolls 2d6 + Skil >= strike" in str(refused.value)


def test_the_lines_under_a_wrong_one_are_still_parsed():
    report = examine(SOUND.replace('action "strike"', "action strike").replace(BLOW, "deal 3 damage"))
    assert [error.line for error in report.errors] == [7, 14]
