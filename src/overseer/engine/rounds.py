"""The bookkeeping that every game's rounds and turns share: timed effects, skipped turns and falling."""

from collections.abc import Callable

from overseer.engine.events import EffectEnded, RoundOpened, Secret, Skipped, StatusChanged
from overseer.engine.fight import F, Fight
from overseer.engine.fighter import Effect
from overseer.engine.table import Table


def open_round(table: Table, fight: Fight[F], order: list[F]) -> None:
    """Begin the next round. A game takes names off `fight.to_act`; the round is over when none is left."""
    fight.round += 1
    fight.to_act = [fighter.name for fighter in order]
    fight.acting = ""
    table.say(RoundOpened(fight.round))
    # An effect outlasts its round only if the fighter whose turn should have ended it took none.
    _expire(table, fight, lambda effect: effect.until + bool(effect.turn_of) <= fight.round)


def open_turn(table: Table, fight: Fight[F], fighter: F) -> bool:
    """Begin a fighter's turn, and say whether they get to take it."""
    if not fighter.standing:
        return False
    fight.acting = fighter.name
    _expire(table, fight, lambda effect: effect.turn_of == fighter.name and effect.until <= fight.round)
    if fighter.skips:
        fighter.skips -= 1
        table.say(Skipped(fighter.name))
        return False
    return fighter.standing


def settle(table: Table, fight: Fight[F], fighter: F) -> None:
    """Call this after changing a fighter's numbers. It reports a fall or a recovery."""
    before = fighter.status
    fight.settle(fighter)
    if fighter.status is not before:
        table.say(StatusChanged.of(fighter))


def affect(table: Table, fight: Fight[F], fighter: F, stat: str, change: int, rounds: int) -> None:
    """Change a stat until play comes back to this point, that many rounds from now."""
    fighter.effects.append(Effect(stat, change, max(fight.round, 1) + rounds, fight.acting))
    _shift(table, fight, fighter, stat, change)


def _expire(table: Table, fight: Fight[F], over: Callable[[Effect], bool]) -> None:
    for fighter in fight.fighters:
        for effect in fighter.effects and [effect for effect in fighter.effects if over(effect)]:
            fighter.effects.remove(effect)
            change = f"The {effect.change:+} {effect.stat.replace('_', ' ')}"
            table.say(EffectEnded(fighter.name, Secret(fighter.name, change, "An effect")))
            _shift(table, fight, fighter, effect.stat, -effect.change)


def _shift(table: Table, fight: Fight[F], fighter: F, stat: str, change: int) -> None:
    setattr(fighter, stat, getattr(fighter, stat) + change)
    settle(table, fight, fighter)
