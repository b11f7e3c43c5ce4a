"""Whatever is typed gives a result or a refusal, with work that grows no faster than its length."""

import cProfile
import random
import re
from contextlib import suppress

import pytest

from overseer.engine.catalogue import read_catalogue
from overseer.referee.play.admission import SheetText, check
from overseer.referee.reading.post import PostReader
from overseer.refusal import Refusal
from overseer.service.rulebooks import ready_characters
from tests.fighters import ASH, BIRCH
from tests.playing import Bout, checked, rules
from tests.sparing import sampled

GAMES = ["kowsauni", "isadoln", "corps"]
LITTER = [
    *" \n\t,;:|/.-+*_=()[]{}\"'“”\\#é²٣🔥\u0301\x00",
    *("0", "-1", "99999", "9" * 30, "1d6", "0d0", "true", "nan", "[]", "{}", '""', "[b]", "**", "none", "the"),
]
PHRASES = (
    "always|next|with luck|when hp below 9|when roll above 3|rolled 3|rolled 1 2|rolled 4 + 1 STR = 5|weakest|or|then"
    "|,|Ash|Birch|me|cut pear|clear orders|concede|\nGM:|\nAsh:|\nBirch:|set Ash hp 0|heal Ash 5|skip Birch|end draw"
    "|continue|remove Ash|because|1d20 (4) + 2"
)


def mutated(rng, text):
    """The text with a few of its words and marks dropped, doubled, swapped or replaced."""
    pieces = re.findall(r"\w+|.", text, re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        pieces[at] = rng.choice(["", pieces[at] * 2, rng.choice(pieces), rng.choice(LITTER), rng.choice(LITTER)])
    return "".join(pieces)


def sheets(game):
    return [sheet.text for sheet in ready_characters(rules(game).game).values()]


def try_sheet(rng, game):
    """Whether a mutated sheet is legal. If it is, it must read back the same once printed."""
    read = checked(game, mutated(rng, rng.choice(sheets(game))))
    if not read.refusal:
        again = checked(game, read.sheet.printed()).legal()
        assert (again.sheet.printed(), again.character.values) == (read.sheet.printed(), read.character.values)
    return not read.refusal


def try_catalogue(rng, game):
    """Whether a mutated entry is accepted. If it is, it must be fit to show and to check sheets against."""
    ours = rules(game)
    ((_, shipped),) = ours.game.shipped("catalogue.toml")
    table = rng.choice(re.findall(r"^\[.*\n(?:[^\[#\n].*\n)+", shipped, re.MULTILINE))
    try:
        catalogue = read_catalogue(ours.game.entries, [("house.toml", mutated(rng, table))])
    except Refusal:
        return False
    assert all(isinstance(entry.summary(), str) for kind in ours.game.entries for entry in catalogue.all(kind))
    rulebook = type(ours.rulebook)(ours.rulebook.rulings, ours.rulebook.catalogue | catalogue)
    for sheet in sheets(game):
        check(ours.game, rulebook, SheetText(sheet))
    return True


def try_post(rng, bout):
    """Whether a post that is an open option, and then anything at all, is applied."""
    waiting = bout.waiting
    if waiting is None:
        return bool(bout.undo())
    words = [*PHRASES.split("|"), *rules(bout.json["game"]).game.verb]
    said = rng.choice(getattr(waiting, "options", ["rolled 2"]))
    text = f"{waiting.fighter}: {said}, {' '.join(rng.choices(words, k=rng.randint(0, 4)))}"
    with suppress(Refusal):
        return bool(bout.post(rng.choice([text, mutated(rng, text)]), posted_as=rng.choice(["", "", "Ash"])))
    return False


def bout_of(game):
    names = ("Ash", "Birch")
    return Bout(game, *(re.sub("Name: .*", f"Name: {n}", sheet) for n, sheet in zip(names, sheets(game), strict=False)))


@pytest.mark.parametrize("game", sampled(GAMES, 3))
def test_sheets(game):
    rng = random.Random(game)
    assert {try_sheet(rng, game) for _ in range(100)} == {True, False}


@pytest.mark.parametrize("game", ["kowsauni", "corps"])
def test_catalogues(game):
    rng = random.Random(game)
    assert {try_catalogue(rng, game) for _ in range(100)} == {True, False}


@pytest.mark.parametrize("game", sampled(GAMES, 3))
def test_posts(game):
    rng, bout = random.Random(game), bout_of(game)
    assert {try_post(rng, bout) for _ in range(40)} == {True, False}


def calls(read, text):
    with cProfile.Profile() as profile, suppress(Refusal):
        read(text)
    return sum(each.callcount for each in profile.getstats())


def read_post(text):
    fighters = [checked("isadoln", each).character.fighter for each in (ASH, BIRCH)]
    return PostReader(rules("isadoln").game, fighters).read(text)


def read_sheet(text):
    return checked("corps", text)


@pytest.mark.parametrize(
    ("read", "opening", "unit"),
    [
        *((read_sheet, "", unit) for unit in ["a\n", "STR 1 ", "Aa Bb 1 ", "a/b: 1 ", "STR|", "STR DEX\n1 2\n"]),
        *(
            (read_sheet, "Name: A\n", unit)
            for unit in ["Motto: STR 1 | ", "(STR 1, CON 1) ", "Rope 2\n", "Pets\nHP 1\n"]
        ),
        (read_sheet, "Name: A", ", the A"),
        (read_sheet, "Weapons:\n", "Axe,\n"),
        *((read_post, "", unit) for unit in ["Ash: pass\n", '"a\n', "a said:\n", "[quote][/quote]"]),
        (read_post, "Ash: attack Birch", " or Birch"),
        (read_post, "Ash: rolled 1", " + 1 STR"),
        *((read_post, "Ash: pass\n", unit) for unit in ["attack Birch ", "(a ", "**pass**\n", "1d20 ", "luck, "]),
        (read_post, "GM: so", ", sett"),
    ],
)
def test_calls_grow_with_the_length_and_no_faster(read, opening, unit):
    calls(read, opening + unit)  # Fills the caches.
    short, middle, long = (calls(read, opening + unit * times) for times in (40, 80, 160))
    assert long - middle < 2.5 * (middle - short)  # It is 2 if they grow with the length, and 4 with its square.
