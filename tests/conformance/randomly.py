"""Random legal fights, for any game."""

from datetime import UTC, datetime

from msgspec.structs import replace

from overseer.engine.registry import game_ids
from overseer.referee.play.admission import SheetText
from overseer.referee.record.entries import DiceSource
from overseer.service.fights.opening import new_setup
from overseer.service.rulebooks import Rules, ready_characters
from overseer.testing import random_edits

NOW = datetime(2027, 1, 1, tzinfo=UTC)
GAMES = game_ids()


def sheets_of(game):
    return list(ready_characters(game).values()) or [SheetText(f"Name: Ox\nHeft {heft}") for heft in (2, 3, 5)]


def random_rules(rng, game_id):
    rulings = Rules(game_id).game.rulings
    return Rules(game_id, [f"{ruling.key}={rng.choice(list(ruling.readings))}" for ruling in rulings])


def random_sides(rng, game, most=2):
    return [rng.choices(sheets_of(game), k=rng.randint(1, most)) for _ in range(2)]


def seeded_setup(rng, rules, dice=DiceSource.OWN):
    return replace(new_setup(rules, dice), secret=rng.randbytes(32))


def random_answer(rng, board):
    awaited = board.waiting[0]
    if awaited.kind == "choice":
        return random_edits.random_answer(rng, board)
    count, sides = map(int, awaited.dice.partition("k")[0].split("d"))
    return f"{awaited.fighter}: rolled {' '.join(str(rng.randint(1, sides)) for _ in range(count))}"
