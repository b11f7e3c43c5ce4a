"""What every game must do for the referee, the front ends and the lab to work."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

import msgspec

from overseer.engine import Fighter, Kind, Withdrawn
from overseer.engine.game import AnyGame
from overseer.engine.registry import find_game
from overseer.referee.admission import Checked, SheetText, check
from overseer.refusal import Refusal
from overseer.service.rulebooks import ready_characters
from overseer.testing.inspection import Inspector, require
from overseer.testing.meddling import play_with_meddling
from overseer.testing.scripted import begun

FIGHTS = 6
ROUNDS = 40
TURNS = 2_000


def check_game(game: AnyGame, sheets: Sequence[str] = (), *, seed: int = 0) -> None:
    """Play random fights under random rulings, and raise `AssertionError` at the first breach of the contract.

    The game must be installed. The fighters come from `sheets`, or else from its ready characters.
    An error in the game's own code passes through, with its traceback.
    """
    typed = [SheetText(sheet) for sheet in sheets] or list(ready_characters(game).values())
    require(typed, f"{game.title} has no ready characters, so give check_game some sheets.")
    _check_definition(game)
    for sheet in typed:
        _check_sheet(game, sheet)
    rng, decided = Random(seed), 0
    for number in range(FIGHTS):
        rulebook = game.rulebook([f"{ruling.key}={rng.choice(list(ruling.readings))}" for ruling in game.rulings])
        cast = [check(game, rulebook, sheet) for sheet in typed]
        cast = [each for each in cast if not each.refusal] or cast
        sides = [rng.choices(cast, k=rng.randint(1, 2)) for _ in range(2)]
        decided += _check_turns(game, rulebook.rulings, sides, rng)
        if number % 2:
            play_with_meddling(game, rulebook, sides, rng)
    require(decided, f"None of {FIGHTS} fights was over in {ROUNDS} rounds. Does `turn` call `settle` after a wound?")


def _check_definition(game: AnyGame) -> None:
    try:
        installed = find_game(game.id)
    except Refusal as refusal:
        raise AssertionError(f"{refusal} Install the game's package, with its overseer.games entry point.") from refusal
    require(installed is game, f"The entry point for “{game.id}” leads to another Game.")
    words = [word for verb in game.verb.values() for word in (verb.word, *verb.also)]
    require(len(words) == len(set(words)), "Two verbs share a word.")
    for ruling in game.rulings:
        require(ruling.readings and all(ruling.readings.values()), f"The ruling {ruling.key} must explain each value.")
    for field in game.fields:
        shared = field.name in Fighter.__struct_fields__
        require(not shared, f"Every fighter has {field.name} already, so it cannot be one of the game's fields.")


def _check_sheet(game: AnyGame, typed: SheetText) -> None:
    rulebook = game.rulebook()
    first = check(game, rulebook, typed)
    require(not first.refusal, first.refusal)
    name, fighter = first.sheet.name, first.character.fighter
    again = check(game, rulebook, SheetText(first.sheet.printed()))
    require(again.entering(game) == first.entering(game), f"{name}'s printed sheet reads back as another fighter.")
    for field in game.fields:
        kind = bool if field.kind is Kind.FLAG else int
        value = getattr(fighter, field.name, None)
        require(type(value) is kind, f"The field {field.name} must be a fighter's {kind.__name__}, and is {value!r}.")
    blank = check(game, rulebook, SheetText(""))  # The builder reads a sheet while it is still being filled in.
    require(blank.refusal, "A blank sheet must not be legal.")


def _check_turns(game: AnyGame, rulings: dict[str, str], sides: Sequence[Sequence[Checked]], rng: Random) -> bool:
    """Play a fight, each turn of it twice, and say whether it was decided."""
    fight = begun(game, rulings, sides)
    names = [fighter.name for fighter in fight.fighters]
    for _ in range(TURNS):
        if fight.outcome or fight.round >= ROUNDS:
            return bool(fight.outcome)
        before, twin, luck = fight.round, game.load(msgspec.Raw(msgspec.json.encode(fight))), rng.random()
        tables = [Inspector(game, each, Random(luck)) for each in (fight, twin)]
        for table in tables:
            with suppress(Withdrawn):
                game.turn(table, table.fight)
        require(
            (tables[0].told, msgspec.json.encode(fight)) == (tables[1].told, msgspec.json.encode(twin)),
            "A turn went another way when it was stored, loaded and given the same answers. "
            "Keep all state in annotated fields of the fight and its fighters, and take all chance from the table.",
        )
        require(fight.round - before in (0, 1), "A call of `turn` must open at most one round.")
        require([fighter.name for fighter in fight.fighters] == names, "Fighters must keep their names and seats.")
        for fighter in fight.fighters:
            require(fighter.hp <= fighter.max_hp, f"{fighter.name} has more hit points than their maximum.")
            require(fighter.hp > 0 or not fighter.standing, f"{fighter.name} stands at {fighter.hp} HP. Call `settle`.")
    raise AssertionError(f"{TURNS:,} turns made only {fight.round} rounds. Does `turn` call `open_round`?")
