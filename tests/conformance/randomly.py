"""Random legal fights, for any game."""

from datetime import UTC, datetime

from msgspec.structs import replace

from overseer.engine import Kind
from overseer.engine.registry import game_ids
from overseer.referee.admission import SheetText
from overseer.referee.record import DiceSource
from overseer.service.fights import new_setup
from overseer.service.rulebooks import Rules, ready_characters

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
    (awaited,) = board.waiting
    if awaited.kind == "choice":
        # The first options are the ones that move a fight on.
        weights = [4 / (1 + place) for place in range(len(awaited.options))]
        return f"{awaited.fighter}: {rng.choices(awaited.options, weights)[0]}"
    count, sides = map(int, awaited.dice.partition("k")[0].split("d"))
    return f"{awaited.fighter}: rolled {' '.join(str(rng.randint(1, sides)) for _ in range(count))}"


def random_edit(rng, game, board):
    """An edit that is well formed, though the fight may refuse it."""
    name, field, ruling = rng.choice(board.scores).name, rng.choice(game.fields), rng.choice(game.rulings)
    value = rng.choice(["yes", "no"]) if field.kind is Kind.FLAG else rng.randint(max(field.lowest, 0), 12)
    stat = rng.choice([field for field in game.fields if field.kind is Kind.STAT])
    return rng.choice(
        [
            f"GM: set {name} {field.name} {value}",
            f"GM: set {name} {field.name} {value}",
            f"GM: set {name} hp {rng.choice([0, 1, 30])}",
            f"GM: damage {name} {rng.randint(0, 40)}",
            f"GM: heal {name} {rng.randint(0, 40)}",
            f"GM: effect {name} {stat.name} {rng.randint(-15, 15):+} for {rng.randint(1, 2)} rounds",
            f"GM: skip {name}",
            f"GM: remove {name}",
            f"GM: ruling {ruling.key}={rng.choice(list(ruling.readings))}",
            rng.choice(["GM: end draw", "GM: continue", f"{name}: concede", f"{name}: cut pear"]),
        ]
    )
