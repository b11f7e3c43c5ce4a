"""How a CORPS fight is played. The text gives the defenses; the actions here are house rules."""

from collections.abc import Callable
from contextlib import suppress

from overseer.dice import Formula
from overseer.engine import (
    Event,
    Passed,
    Roll,
    Secret,
    Status,
    Sum,
    Table,
    Withdrawn,
    health,
    open_round,
    open_turn,
    settle,
)
from overseer.games.corps import events, options
from overseer.games.corps.defenses import Defense, defense, passive
from overseer.games.corps.gear import Weapon
from overseer.games.corps.options import ATTACK, BREAK_FREE, FLEE, GRAPPLE, TAKE_COVER
from overseer.games.corps.state import STANDARD_ROLL, Fight, Fighter

Contest = Callable[[str, str, Sum, Secret], Event]


def turn(table: Table, fight: Fight) -> None:
    if fight.to_act:
        take_turn(table, fight, fight[fight.to_act.pop(0)])
    elif newcomers := [fighter for fighter in fight.standing() if fighter.initiative_rolled is None]:
        roll_initiative(table, fight, newcomers[0], last=len(newcomers) == 1)
    else:
        open_round(table, fight, turn_order(fight))


def roll_initiative(table: Table, fight: Fight, fighter: Fighter, *, last: bool) -> None:
    fight.acting = ""
    roll = table.roll(fighter, lambda: Roll("initiative", STANDARD_ROLL, initiative=fighter.initiative))
    fighter.initiative_rolled = roll.total
    table.say(events.RolledInitiative(fighter.name, roll))
    if last:
        table.say(events.OrderSet(", ".join(each.name for each in turn_order(fight))))


def turn_order(fight: Fight) -> list[Fighter]:
    return sorted(fight.standing(), key=lambda fighter: (-(fighter.initiative_rolled or 0), -fighter.quickness))


def take_turn(table: Table, fight: Fight, fighter: Fighter) -> None:
    if not open_turn(table, fight, fighter):
        return
    action = table.choose(fighter, lambda: options.actions(fight, fighter))
    if fighter.stunned:
        fighter.stunned -= 1
        table.say(events.LostTurn(fighter.name))
    elif action.verb is ATTACK:
        attack(table, fight, fighter, fight[action.target])
    elif action.verb is GRAPPLE:
        grapple(table, fight, fighter, fight[action.target])
    elif action.verb is BREAK_FREE:
        break_free(table, fight, fighter, fight[fighter.grappling])
    elif action.verb is TAKE_COVER:
        fighter.cover = True
        table.say(events.TookCover(fighter.name))
    elif action.verb is FLEE:
        flee(table, fight, fighter)
    else:
        table.say(Passed(fighter.name))


def beats(table: Table, roller: Fighter, roll: Sum, target: Fighter, met: Defense, won: Contest, lost: Contest) -> bool:
    """A roll succeeds when it equals or beats the defense."""
    success = roll.reaches(met.value)
    shown = Secret(target.name, f"{met.title} {met.value}", met.title)
    table.say((won if success else lost)(roller.name, target.name, roll, shown))
    return success


def attack_roll(fight: Fight, attacker: Fighter, weapon: Weapon) -> Roll:
    by_attribute = {weapon.hits_by.title(): fight.bonus(attacker, weapon.hits_by)}
    return Roll("the attack", STANDARD_ROLL, **by_attribute, bonus=attacker.hit_bonus)


def damage_roll(fight: Fight, attacker: Fighter, weapon: Weapon) -> Roll:
    formula = Formula.read(weapon.damage)
    by_attribute = {weapon.hurts_by.title(): fight.bonus(attacker, weapon.hurts_by)}
    return Roll("damage", next(iter(formula.dice), None), weapon=formula.modifier({}), **by_attribute)


def wrestling_roll(fight: Fight, fighter: Fighter) -> Roll:
    return Roll("the grapple", STANDARD_ROLL, Strength=fight.bonus(fighter, "strength"), skill=fighter.unarmed_skill)


def attack(table: Table, fight: Fight, attacker: Fighter, target: Fighter, *, fleeing: bool = False) -> None:
    weapon = attacker.fists if attacker.grappling else attacker.weapon
    attacker.cover &= weapon.ranged
    roll = table.roll(attacker, lambda: attack_roll(fight, attacker, weapon), against=target)
    met = defense(target, "close-in" if attacker.grappling else "ranged" if weapon.ranged else "melee")
    if beats(table, attacker, roll, target, passive(target) if fleeing else met, events.Hit, events.Missed):
        wound(table, fight, target, table.roll(attacker, lambda: damage_roll(fight, attacker, weapon), against=target))


def wound(table: Table, fight: Fight, target: Fighter, damage: Sum) -> None:
    damage = damage.floored()
    target.hp = max(target.hp - damage.total, 0)
    table.say(events.Wounded(target.name, damage, health(target)))
    settle(table, fight, target)


def grapple(table: Table, fight: Fight, attacker: Fighter, target: Fighter) -> None:
    attacker.cover = False
    roll = table.roll(attacker, lambda: wrestling_roll(fight, attacker), against=target)
    if beats(table, attacker, roll, target, defense(target, "melee"), events.Grappled, events.FailedToGrapple):
        attacker.grappling, attacker.holder = target.name, True
        target.grappling, target.holder = attacker.name, False


def break_free(table: Table, fight: Fight, fighter: Fighter, other: Fighter) -> None:
    if fighter.holder:
        table.say(events.Released(fighter.name, other.name))
    else:
        roll = table.roll(fighter, lambda: wrestling_roll(fight, fighter), against=other)
        if not beats(table, fighter, roll, other, defense(other, "close-in"), events.BrokeFree, events.StillHeld):
            return
    fight.release(fighter)


def flee(table: Table, fight: Fight, runner: Fighter) -> None:
    table.say(events.TurnedToFlee(runner.name))
    for foe in fight.foes(runner):
        if not (foe.weapon.ranged or foe.stunned or foe.grappling):
            with suppress(Withdrawn):
                attack(table, fight, foe, runner, fleeing=True)
    if runner.standing:
        runner.status = Status.FLED
        table.say(events.Fled(runner.name))


def can_hurt(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    def lands(weapon: Weapon, met: int) -> bool:
        return attack_roll(fight, attacker, weapon).highest >= met and damage_roll(fight, attacker, weapon).highest > 0

    armed = defense(target, "ranged" if attacker.weapon.ranged else "melee").value
    can_hold = attacker.grappling == target.name or wrestling_roll(fight, attacker).highest >= target.active_defense
    return lands(attacker.weapon, armed) or (can_hold and lands(attacker.fists, target.unarmed_defense))
