"""What can be checked of a game without playing it."""

from collections.abc import Sequence
from typing import Any

from overseer.engine import PASS, BetweenFights, Fight, Fighter, Kind, Status, Tactic
from overseer.engine.events import every_event
from overseer.engine.game import AnyGame, stored
from overseer.engine.orders import Order
from overseer.engine.registry import find_game
from overseer.referee.play.admission import SheetText, check
from overseer.referee.play.sides import FEWEST_SIDES
from overseer.refusal import Refusal
from overseer.testing.inspection import require
from overseer.testing.scripted import begun
from overseer.text.words import IN_EVERY_GAME, fold

_BESIDE_THE_FIELDS = ("health", "player", "held", "orders")  # Keys of a fighter in a fight's JSON.


def _check_installed(game: AnyGame) -> None:
    try:
        installed = find_game(game.id)
    except Refusal as refusal:
        raise AssertionError(f"{refusal} Install the game's package, with its overseer.games entry point.") from refusal
    require(installed is game, f"The entry point for “{game.id}” leads to another Game.")


def check_definition(game: AnyGame) -> None:
    if game._source is None:
        _check_installed(game)
    if game._rules is None:
        _check_stakes(game)
    enough_sides = game.most_sides is None or game.most_sides >= FEWEST_SIDES
    require(enough_sides, f"`most_sides` must be {FEWEST_SIDES} or more, or None for no limit.")
    _check_verbs(game)
    for ours, theirs in ((Fighter, game.fighter), (Fight, game.fight)):
        for kind in theirs.__mro__[: theirs.__mro__.index(ours)]:
            for name in kind.__annotations__.keys() - {"hp", "max_hp", "fighters"}:
                clash = f"The engine's {ours.__name__} has “{name}” already, so give yours another name."
                require(name not in dir(ours), clash)
    for field in game.fields:
        taken = hasattr(Fighter, field.name) or field.name in _BESIDE_THE_FIELDS
        require(not taken, f"Every fighter has {field.name} already, so it cannot be a Field.")
    for ruling in game.rulings:
        require(all(ruling.readings.values()), f"The ruling {ruling.key} must explain each value.")
    for stat in game.budget.stats if game.budget else ():
        require(game.form.find(stat), f"The budget names “{stat}”, which is not on the form.")
    require(
        isinstance(game.campaign, BetweenFights), "`campaign` must be an instance of a BetweenFights, not the class."
    )
    for name, tactic in game.tactic.items():
        require(name == fold(name), f"No sheet could name the tactic “{name}”. Write it as “{fold(name)}”.")
        _check_tactic(game, tactic)


def _check_verbs(game: AnyGame) -> None:
    words = [word for verb in {*game.verbs, PASS} for word in (verb.word, *verb.also)]
    require(len(words) == len(set(words)), "Two verbs share a word.")
    for word in words:
        require(word not in IN_EVERY_GAME, f"“{word}” means something in every game's posts, so it cannot be a verb.")


def _check_stakes(game: AnyGame) -> None:
    """A rulebook's checker has done this, and its events are made only as they are needed."""
    package = game.fighter.__module__.partition(".")[0]
    stakes = {event.stake for event in every_event() if event.__module__.partition(".")[0] == package}
    for verb in game.verbs:
        require(verb.stake in {"", *stakes}, f"No event has the stake “{verb.stake}”, so its chance would always be 0.")


def _check_tactic(game: AnyGame, tactic: Tactic) -> None:
    for order in tactic:
        require(isinstance(order, Order), "Make each tactic with `always`.")
        require(order.phrase.verb in game.verb, f"A tactic uses “{order.phrase.verb}”, which is not in Game.verbs.")


def check_sheets(game: AnyGame, sheets: Sequence[SheetText]) -> None:
    rulebook = game.rulebook()
    # The builder reads a sheet while it is still being filled in.
    require(check(game, rulebook, SheetText("")).refusal, "A blank sheet must not be legal.")
    for typed in sheets:
        first = check(game, rulebook, typed)
        require(not first.refusal, first.refusal)
        again = check(game, rulebook, SheetText(first.sheet.printed()))
        same = again.entering(game) == first.entering(game)
        require(same, f"{first.sheet.name}'s printed sheet reads back as another fighter.")
        fight = begun(game, rulebook.rulings, [[first], [again]])
        _check_fighter(game, game.load(stored(fight)))


def _check_fighter(game: AnyGame, fight: Fight[Any]) -> None:
    fighter = fight.fighters[0]
    require(isinstance(fighter, game.fighter), f"The fight's class must extend Fight[{game.fighter.__name__}].")
    for field in game.fields:
        kind, value = bool if field.kind is Kind.FLAG else int, getattr(fighter, field.name, None)
        require(type(value) is kind, f"The field {field.name} must be a fighter's {kind.__name__}, and is {value!r}.")
    if game.sensible:
        _check_tactic(game, game.sensible(fight, fighter))
    fighter.status = Status.REMOVED
    fight.settle(fighter)
    require(fighter.left, "Fight.settle must leave the status of a fighter who has `left` as it is.")
