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
from overseer.text.words import fold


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


def put_on(fight: Fight[F], fighter: F, name: str, rounds: int | None, toll: EachRound | None) -> None:
    """It takes the place of any of the same name. A toll is taken so many times; a label lasts as an effect does."""
    if name:
        take_off(fighter, name)
    if toll or not rounds:
        fighter.lingering += (Lingering(name, rounds, "", toll),)
    else:
        fighter.lingering += (Lingering(name, rounds + (not fight.round), fight.acting),)


def take_off(fighter: Fighter, name: str) -> None:
    fighter.lingering = tuple(each for each in fighter.lingering if fold(each.called) != fold(name))


def as_a_round_opens(table: Table, fight: Fight[F]) -> None:
    """All the dice are rolled first, so that those who fall do so together. The fight's end ends the turn."""
    due = [(fighter, each) for fighter in fight.fighters for each in fighter.lingering]
    rolled = []
    for fighter, each in due:
        if toll := each.each_round:
            with suppress(Withdrawn):
                rolled.append((fighter, each, toll, table.roll(fighter, partial(_roll_for, fighter, each, toll))))
    for fighter, each, toll, amount in rolled:
        if fighter.standing and _has(fighter, each):
            _take_toll(table, fight, fighter, each.name, toll, amount.floored())
    for fighter, each in due:
        fighter.lingering = tuple(_a_round_older(held) if held is each else held for held in fighter.lingering)
    wear_off(table, fight)
    if rolled and fight.outcome:
        raise Withdrawn


def _has(fighter: Fighter, lingering: Lingering) -> bool:
    """While a roll is awaited the game master may end a condition, or give another just like it."""
    return any(each is lingering for each in fighter.lingering)


def _roll_for(fighter: Fighter, lingering: Lingering, toll: EachRound) -> Roll:
    if not _has(fighter, lingering):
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


def _a_round_older(lingering: Lingering) -> Lingering:
    """If it had no rounds left, the turn that should have ended it never came."""
    if lingering.rounds is None:
        return lingering
    return replace(lingering, rounds=lingering.rounds - 1) if lingering.rounds else replace(lingering, turn_of="")


def wear_off(table: Table, fight: Fight[F]) -> None:
    """End those that have no rounds left, and wait only for this turn or, with nobody acting, this round."""
    for fighter in fight.fighters:
        ended = [each for each in fighter.lingering if (each.rounds, each.turn_of) == (0, fight.acting)]
        fighter.lingering = tuple(each for each in fighter.lingering if each not in ended)
        for each in ended:
            table.say(EffectEnded(fighter.name, Secret("", each.name or f"The {each.called} each round")))
