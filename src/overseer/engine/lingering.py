"""What the game master has put on fighters for a time: taking its toll each round, and wearing off."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from overseer.dice import Dice
from overseer.engine.events import EffectEnded, Event, Health, Secret, StatusChanged
from overseer.engine.fight import F, Fight
from overseer.engine.fighter import EachRound, Fighter, Lingering
from overseer.engine.interruptions import Withdrawn
from overseer.engine.sums import Roll, Sum
from overseer.engine.table import Table


class Suffered(Event):
    __kind__ = "Suffered"
    wording = "{fighter} takes {amount} damage{source}: {health}."
    fighter: str
    amount: Secret
    source: str
    health: Health


class Recovered(Event):
    __kind__ = "Recovered"
    wording = "{fighter} recovers {amount}{source}: {health}."
    fighter: str
    amount: Secret
    source: str
    health: Health


def as_a_round_opens(table: Table, fight: Fight[F]) -> None:
    """All the dice are rolled first, so that those who fall do so together. The fight's end ends the turn."""
    due = [
        (fighter, each, each.each_round) for fighter in fight.fighters for each in fighter.lingering if each.each_round
    ]
    rolled = []
    for fighter, each, toll in due:
        with suppress(Withdrawn):
            rolled.append((fighter, each, toll, table.roll(fighter, partial(_roll_for, fighter, each, toll))))
    for fighter, each, toll, amount in rolled:
        if fighter.standing and each in fighter.lingering:
            _take_toll(table, fight, fighter, each.name, toll, amount.floored())
    for fighter in fight.fighters:
        _wear_off(table, fighter, None)  # The turn that should have ended these never came.
        fighter.lingering = tuple(
            replace(each, rounds=each.rounds - 1) if each.rounds else each for each in fighter.lingering
        )
        _wear_off(table, fighter, "")
    if rolled and fight.outcome:
        raise Withdrawn


def as_a_turn_opens(table: Table, fight: Fight[F]) -> None:
    for fighter in fight.fighters:
        _wear_off(table, fighter, fight.acting)


def _roll_for(fighter: Fighter, lingering: Lingering, toll: EachRound) -> Roll:
    """The game master may end it while its roll is awaited."""
    if lingering not in fighter.lingering:
        raise Withdrawn
    return Roll(lingering.called, Dice.read(toll.dice) if toll.dice else None, **{"": toll.plus})


def _take_toll(table: Table, fight: Fight[F], fighter: F, name: str, toll: EachRound, amount: Sum) -> None:
    fighter.hp = min(fighter.hp + (amount.total if toll.heals else -amount.total), fighter.max_hp)
    fight.settle(fighter)
    shown = Secret(fighter.name, amount if amount.rolled else amount.total, "some")
    health = Health.of(fighter, toll.unit, settled=True)
    table.say((Recovered if toll.heals else Suffered)(fighter.name, shown, name and f" from {name}", health))
    if not fighter.standing:
        table.say(StatusChanged.of(fighter))


def _wear_off(table: Table, fighter: Fighter, turn_of: str | None) -> None:
    """End those with no rounds left that wait for this fighter's turn or, given None, for anyone's."""
    ended = [each for each in fighter.lingering if each.rounds == 0 and turn_of in (None, each.turn_of)]
    fighter.lingering = tuple(each for each in fighter.lingering if each not in ended)
    for each in ended:
        table.say(EffectEnded(fighter.name, Secret("", each.name or f"The {each.called} each round")))
