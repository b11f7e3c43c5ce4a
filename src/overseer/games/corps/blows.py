"""What weapons, grapples and spells share: a roll against a defense, and the wound that follows."""

from overseer.engine import Health, Sum, Table, settle
from overseer.games.corps import events
from overseer.games.corps.defenses import Defense
from overseer.games.corps.state import Fight, Fighter


def beats(table: Table, roller: Fighter, roll: Sum, target: Fighter, met: Defense, told: events.Results) -> bool:
    """A roll succeeds when it equals or beats the defense."""
    success = roll.reaches(met.value)
    table.say((told.won if success else told.lost)(roller.name, target.name, roll, met.shown(target)))
    return success


def wound(table: Table, fight: Fight, target: Fighter, damage: Sum) -> None:
    damage = damage.floored()
    target.hp = max(target.hp - damage.total, 0)
    table.say(events.Wounded(target.name, damage, Health.of(target)))
    settle(table, fight, target)
