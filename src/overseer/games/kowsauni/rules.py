"""How a Kowsauni fight is played."""

from overseer.engine import Passed, Roll, Secret, Sum, Table, Term, health, open_turn, settle
from overseer.games.kowsauni import events, options, turn_order
from overseer.games.kowsauni.options import ATTACK, DEFENCE, OFFENCE
from overseer.games.kowsauni.state import Fight, Fighter


def turn(table: Table, fight: Fight) -> None:
    if not fight.to_act:
        begin_round(table, fight)
    elif fight.slots:
        turn_order.break_ties(table, fight)
    elif fight.to_declare:
        name = min(fight.to_declare, key=lambda name: (fight.to_act + fight.to_declare).index(name))
        fight.to_declare.remove(name)
        declare(table, fight, fight[name])
    else:
        take_turn(table, fight, fight[fight.to_act.pop(0)])


def begin_round(table: Table, fight: Fight) -> None:
    turn_order.begin_round(table, fight)
    fight.declared_at_opening = fight.rulings["guard"] == "round"
    if fight.declared_at_opening:
        fight.to_declare = list(fight.to_act)
        for fighter in fight.fighters:
            lapse(fighter)


def take_turn(table: Table, fight: Fight, fighter: Fighter) -> None:
    if not open_turn(table, fight, fighter):
        return
    if fighter.last_round < fight.round:
        fighter.last_round = fight.round
        fighter.ap += 1
        fighter.mp += 1
        if not fight.declared_at_opening:
            lapse(fighter)
            declare(table, fight, fighter)
    elif fighter.stance:
        table.waive(fighter, OFFENCE if fighter.stance == OFFENCE.word else DEFENCE)
    if not fighter.stance:
        table.waive(fighter, OFFENCE, DEFENCE)
    action = table.choose(fighter, lambda: options.actions(fight, fighter))
    if action.verb is ATTACK:
        attack(table, fight, fighter, fight[action.target])
    else:
        table.say(Passed(fighter.name))


def lapse(fighter: Fighter) -> None:
    fighter.guard = fighter.offence = 0
    fighter.stance = ""


def declare(table: Table, fight: Fight, fighter: Fighter) -> None:
    """Roll the Combat Dice, see the result, and then choose its use."""
    roll = table.roll(fighter, lambda: Roll("Combat Dice", fight.dice(fighter)))
    if not roll.total:
        return
    table.say(events.RolledCombatDice(fighter.name, Secret(fighter.name, f": {roll.working}", "")))
    stance = table.choose(fighter, lambda: [OFFENCE(), DEFENCE()]).verb
    fighter.stance = stance.word
    if stance is OFFENCE:
        fighter.offence = roll.total
    else:
        fighter.guard += roll.total
    table.say(events.Declared(fighter.name, stance.word))


def attack(table: Table, fight: Fight, attacker: Fighter, target: Fighter) -> None:
    blow = physical_blow(attacker, attacker.physical_power, attacker.offence, target)
    if fight.rulings["extra_turn_dice"] == "once":
        attacker.offence = 0
    guarded = min(target.guard, max(blow.total, 0))
    damage = (blow + Sum.of(target.name, guard=-guarded)).floored()
    target.guard -= guarded
    target.hp = max(target.hp - damage.total, 0)
    guard = Secret(target.name, f", guard {target.guard}" if guarded else "", "")
    table.say(events.Attacked(attacker.name, target.name, damage, health(target), guard))
    settle(table, fight, target)


def physical_blow(attacker: Fighter, power: int, roll: int, target: Fighter) -> Sum:
    """The author's two formulas. Each point by which Defense is the greater counts twice."""
    lead = power - target.defense
    terms: tuple[Term, ...]
    if lead >= 0:
        terms = Term(power, "PP"), Term(-target.defense, "DEF"), Term(roll, "roll")
    else:
        terms = (Term(roll, "roll"), Term(2 * lead, f"for twice the gap from PP {power} to DEF {target.defense}"))
    return Sum(terms, (attacker.name, target.name))


def can_hurt(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    dice = fight.dice(attacker)
    best = physical_blow(attacker, attacker.physical_power, dice.highest if dice else 0, target)
    return best.total > 0 and not target.out_of_reach
