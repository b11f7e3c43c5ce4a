"""A stranger's rulebook. Past each limit it is refused, with the line."""

from random import Random

import pytest

from overseer.language import examine, game_from
from overseer.language.running.state import Fighter
from overseer.refusal import Refusal
from tests.language.rulebooks import play_at_random
from tests.playing import Bout

HEAD = 'game G\nstat Might, usually 1\nhealth 10\ncharacter Bo\nno passing\naction "hit" a foe\n'


def nested(line, depth, inmost):
    return "".join(f"{'  ' * level}{text}\n" for level, text in enumerate([line] * depth + [inmost], 1))


@pytest.mark.parametrize(
    ("rest", "line", "limit"),
    [
        ("  stop\n" + "#" * 200_000, 0, "200,000"),
        ("  stop\n" + "\n" * 5_000, 5_001, "5,000 lines"),
        ("  stop\n" + ("#" * 400 + "\n") * 130, 132, "50,000 words"),
        ("  stop\n" + "".join(f"character C{n}\n" for n in range(200)), 207, "200 characters"),
        ("  stop\n" + "".join(f"status S{n}\n" for n in range(1_001)), 1_008, "1,000 entries"),
        (f'  say "{"a" * 500}"', 7, "500 characters"),
        (nested("if yes", 12, "stop"), 19, "12 indents"),
        (f"  damage target by {'1 + ' * 45}1", 7, "40 steps"),
        (f"  damage target by {'abs(' * 30}1{')' * 30}", 7, "40 steps"),
        ("  damage target by 100001", 7, "100,000"),
        ("  damage target by 101d6", 7, "100 dice"),
        ("  damage target by 1d1001", 7, "1,000 sides"),
        ("  repeat 101 times\n    stop", 7, "100 times"),
        ("  do R0\n" + "".join(f"rule R{n} = R{n + 1}\n" for n in range(17)) + "rule R17 = 1", 23, "16 deep"),
        ("  stop\n" + "".join(f"note N{a}{b}\n" for a in "abcdefghijk" for b in "abcdefghij"), 107, "limit of 100"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_can_be_seen_in_the_text_is_refused_when_it_is_read(rest, line, limit):
    errors = [error for error in examine(HEAD + rest).errors if limit in error.message]
    assert errors[0].line == line


@pytest.mark.parametrize(
    ("rest", "refusal"),
    [
        (
            nested("repeat 100 times", 5, "let x = 1"),
            "Line 12 of the rulebook takes one turn past the limit of 100,000",
        ),
        (nested("repeat 100 times", 3, 'say "Ha!"'), "Line 10 of the rulebook takes one turn past the limit"),
        ("  let x = Might + 1\n  repeat 99 times\n    set x to x * x", "Line 9 of the rulebook makes a number past"),
        ("  let x = Might\n  repeat 99 times\n    set x to x + x", "Line 9 of the rulebook makes a number past"),
        ("  damage target by (Might * 101)d6", "Line 7 of the rulebook throws dice past the limit"),
        ("  repeat Might * 101 times\n    stop", "Line 7 of the rulebook repeats past the limit"),
    ],
    ids=range(6),
)
def test_what_shows_only_in_play_is_refused_then(rest, refusal):
    with pytest.raises(Refusal) as refused:
        play_at_random(game_from(HEAD + rest), Random(0))
    assert str(refused.value).startswith(refusal)


def test_rules_that_double_at_each_depth_are_checked_once_each():
    rules = "".join(f"rule R{n} = {' + '.join([f'R{n + 1}'] * 30)}\n" for n in range(8)) + "rule R8 = 1"
    with pytest.raises(Refusal, match="100,000 steps"):
        play_at_random(game_from(f"{HEAD}  damage target by R0\n{rules}"), Random(0))


def test_an_example_that_never_stops_is_refused():
    text = f'{HEAD}  heal target by 1\ncharacter Cy\nexample "Endless"\n  Bo against Cy\n  expect a draw'
    assert "1,000,000 steps" in examine(text).refusal


def test_summons_stop_at_forty_fighters():
    lines = play_at_random(game_from(f"{HEAD}  repeat 45 times\n    summon Bo"), Random(0), steps=6)
    assert 36 <= sum(line.kind == "Summoned" for line in lines) <= 38
    assert "NoRoom" in [line.kind for line in lines]


@pytest.mark.parametrize("name", [name.replace("_", " ").title() for name in dir(Fighter) if name[0] != "_"])
def test_a_stat_cannot_take_the_place_of_what_every_fighter_has(name):
    (error,) = examine(f"game G\nnote {name}").errors
    assert error.line == 2


def test_a_rulebooks_words_stay_text():
    words = "[b]<i>%s \\x41 @everyone __import__('os')"
    bout = Bout(f'{HEAD}  say "{words}"\n  target is beaten', "Name: Ash\nMight 1", "Name: Bo\nMight 1")
    assert words in bout.reply


def test_checking_stops_after_fifty_mistakes():
    refusal = examine(HEAD + "  frobnicate\n" * 1_000).refusal
    assert refusal.startswith("The rulebook has 50 mistakes.")
    assert refusal.endswith("There may be more.")
