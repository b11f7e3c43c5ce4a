"""The bookkeeping that every game's rounds and turns share: timed effects, conditions, skipped turns and falling."""

from overseer.engine.events import EffectEnded, RoundOpened, Secret, Skipped, StatusChanged
from overseer.engine.fight import F, Fight
from overseer.engine.fighter import Effect
from overseer.engine.lingering import as_a_round_opens, wear_off
from overseer.engine.table import Table


def open_round(table: Table, fight: Fight[F], order: list[F]) -> None:
    """Begin the next round. A game takes names off `fight.to_act`; the round is over when none is left."""
    fight.round += 1
    fight.to_act = [fighter.name for fighter in order]
    fight.acting = ""
    table.say(RoundOpened(fight.round))
    _expire(table, fight, "")
    if _anything_lingers(fight):
        as_a_round_opens(table, fight)


def open_turn(table: Table, fight: Fight[F], fighter: F) -> bool:
    """Begin a fighter's turn, and say whether they get to take it."""
    if not fighter.standing:
        return False
    fight.acting = fighter.name
    _expire(table, fight, fighter.name)
    if _anything_lingers(fight):
        wear_off(table, fight)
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


def _anything_lingers(fight: Fight[F]) -> bool:
    return any(fighter.lingering for fighter in fight.fighters)


def _expire(table: Table, fight: Fight[F], turn_of: str) -> None:
    """End the effects that last until this fighter's turn or, with no name, until the round opens."""
    for fighter in fight.fighters:
        if not fighter.effects:
            continue
        for effect in list(fighter.effects):
            # An effect outlasts its round only if the fighter whose turn should have ended it took none.
            missed = not turn_of and effect.until < fight.round
            if not missed and (effect.turn_of != turn_of or effect.until > fight.round):
                continue
            fighter.effects.remove(effect)
            table.say(EffectEnded(fighter.name, Secret(fighter.name, f"The {effect}", "An effect")))
            _shift(table, fight, fighter, effect.stat, -effect.change)


def _shift(table: Table, fight: Fight[F], fighter: F, stat: str, change: int) -> None:
    setattr(fighter, stat, getattr(fighter, stat) + change)
    settle(table, fight, fighter)
