"""A mangled rulebook is refused with its lines, or else it plays. Nothing else may come of it."""

import re
from contextlib import suppress
from random import Random

import pytest

from overseer.language import examine, game_from
from overseer.referee.play.admission import SheetText, check
from overseer.refusal import Refusal
from overseer.testing.random_edits import play_with_edits
from tests.language.rulebooks import BASE, EVERY_RULEBOOK, RECIPES, RandomTable, play_at_random
from tests.sparing import sampled

pytestmark = pytest.mark.stakes

PIECE = re.compile(r'"[^"\n]*"|[A-Z]\w*(?: [A-Z]\w*)*|\d*d\d+|\w+|[^\w\s]')
STRAYS = ["nobody", "nothing", "me", "0", "-1", "100000", "0d0", "1d1 exploding", '""', "{", "(", "\t", "é", "٣", "²"]


def likeness(piece):
    return re.sub(r"[A-Z].*", "A", re.sub(r"^\d.*", "0", re.sub(r'".*', '"', re.sub(r"^[a-z].*", "a", piece))))


def mangled(rng):
    """Half of the changes put like for like, since those get furthest. Examples go, as most would only fail."""
    text = rng.choice(EVERY_RULEBOOK)
    if rng.random() < 0.8:
        text = re.sub(r"^example.*\n(?:[ \t].*\n)*", "", text, flags=re.MULTILINE)
    for _ in range(rng.randint(1, 3)):
        lines, pieces = text.splitlines(), list(PIECE.finditer(text))
        at, piece, how = rng.randrange(len(lines)), rng.choice(pieces), rng.random()
        if how < 0.7:
            alike = [each[0] for each in pieces if how > 0.55 or likeness(each[0]) == likeness(piece[0])]
            text = text[: piece.start()] + rng.choice(STRAYS if how < 0.12 else alike) + text[piece.end() :]
        else:
            borrowed = rng.choice(rng.choice([text, text, rng.choice(EVERY_RULEBOOK)]).splitlines()).strip()
            indent = re.match(" *", lines[at])[0]
            lines[at : at + rng.randint(0, 1)] = rng.choice(
                [[], [indent + borrowed], [indent + borrowed], [lines[at]] * 2]
            )
            text = "\n".join(lines) + "\n"
    return text


def try_one(seed):
    rng = Random(seed)
    text = mangled(rng)
    report = examine(text)
    assert all(0 < fault.line <= text.count("\n") + 1 and fault.message for fault in report.faults)
    assert report.game or report.errors
    if report.game:
        with suppress(Refusal):
            play_at_random(report.game, rng)
    return bool(report.game)


@pytest.mark.parametrize("batch", sampled(range(3), 3))
def test_a_mangled_rulebook_is_refused_or_plays(batch):
    played = [try_one(seed) for seed in range(150 * batch, 150 * batch + 150)]
    assert 0 < sum(played) < len(played)


def play_by_post(game, rng):
    rules = game.rulebook()
    cast = [check(game, rules, SheetText(sheet)) for sheet in game.ready.values()]
    sides = [[cast[0], *rng.choices(cast, k=not game.duels_only)], rng.choices(cast, k=1 if game.duels_only else 2)]
    play_with_edits(game, rules, sides, rng)


@pytest.mark.parametrize("number", sampled(range(len(RECIPES)), 3))
def test_a_recipe_stands_a_game_masters_edits_in_mid_turn_and_verifies(number):
    play_by_post(game_from(f"{RECIPES[number]}\n{BASE}"), Random(number))


class CountingTable(RandomTable):
    def _only_counts(self):
        return True


@pytest.mark.parametrize("number", range(len(EVERY_RULEBOOK)))
def test_a_table_that_only_counts_has_the_same_fight(number):
    game, kept = game_from(EVERY_RULEBOOK[number]), ("Hit", "Hurt", "Healed", "Changed", "StatusChanged", "RoundOpened")

    def facts(table):
        lines = play_at_random(game, Random(number), table=table)
        return [[term.text for term in line.terms.values()] for line in lines if line.kind in kept]

    assert facts(CountingTable) == facts(RandomTable) != []
