"""How a Kowsauni round and turn are played."""

from overseer.engine import Action, Passed, Roll, Secret, Table, Withdrawn, open_turn
from overseer.games.kowsauni import actions, events, options, turn_order
from overseer.games.kowsauni.options import ACTIVATE, ATTACK, OFFENCE, SPECIAL_ATTACK, SWITCH, USE
from overseer.games.kowsauni.state import Fight, Fighter


def turn(table: Table, fight: Fight) -> None:
    if not fight.to_act:
        begin_round(table, fight)
    elif fight.slots:
        turn_order.break_ties(table, fight)
    elif fight.to_declare:
        name = min(fight.to_declare, key=(fight.to_act + fight.to_declare).index)
        fight.to_declare.remove(name)
        declare(table, fight, fight[name])
    else:
        take_turn(table, fight, fight[fight.to_act.pop(0)])
        if fight.outcome:
            end_battle(table, fight)


def begin_round(table: Table, fight: Fight) -> None:
    turn_order.begin_round(table, fight)
    fight.declared_at_opening = fight.rulings["guard"] == "round"
    if fight.declared_at_opening:
        fight.to_declare = [fighter.name for fighter in fight.standing()]
        for fighter in fight.fighters:
            lapse(fighter)


def take_turn(table: Table, fight: Fight, fighter: Fighter) -> None:
    first = fighter.standing and fighter.last_round < fight.round
    rolls = first and not fight.declared_at_opening
    if first:
        fighter.last_round = fight.round
        fighter.ap, fighter.mp = fighter.ap + 1, fighter.mp + 1
        for trait in fighter.traits:
            fighter.ap, fighter.mp = fighter.ap + trait.ap_income, fighter.mp + trait.mp_income
    if rolls:
        lapse(fighter)
    if not open_turn(table, fight, fighter):
        return
    if rolls:
        declare(table, fight, fighter)
    if not rolls or not fighter.stance:
        table.waive(fighter, *options.stances_kept(fighter))
    act(table, fight, fighter)


def lapse(fighter: Fighter) -> None:
    fighter.guard = fighter.offence = 0
    fighter.stance = ""


def declare(table: Table, fight: Fight, fighter: Fighter) -> None:
    """Roll the Combat Dice, see the result, and then choose its use."""
    roll = table.roll(fighter, lambda: Roll("Combat Dice", fight.dice(fighter)))
    if not roll.total:
        return
    table.say(events.RolledCombatDice(fighter.name, Secret(fighter.name, roll, "hidden")))
    stance = table.choose(fighter, lambda: options.STANCES).verb
    fighter.stance = stance.word
    if stance is OFFENCE:
        fighter.offence = roll.total
    else:
        fighter.guard += roll.total
    table.say(events.Declared(fighter.name, stance.word))


def act(table: Table, fight: Fight, fighter: Fighter) -> None:
    """Any activations, and then one action. A fighter whose target leaves in mid-roll chooses again."""
    fighter.activated_this_turn = []
    while fighter.standing:
        action = table.choose(fighter, lambda: options.actions(fight, fighter))
        try:
            perform(table, fight, fighter, action)
        except Withdrawn:
            continue
        if not action.verb.free:
            return


def perform(table: Table, fight: Fight, fighter: Fighter, action: Action) -> None:
    if action.verb is ATTACK:
        actions.attack(table, fight, fighter, fight[action.target])
    elif action.verb is SPECIAL_ATTACK and fighter.special_attack:
        actions.special_attack(table, fight, fighter, fighter.special_attack, fight[action.target])
    elif action.verb is USE and (power := fighter.power(action.thing)):
        actions.use(table, fight, fighter, power, fight[action.target] if action.target else None)
    elif action.verb is ACTIVATE and (trait := fighter.trait(action.thing)):
        actions.activate(table, fight, fighter, trait)
    elif action.verb is SWITCH and fighter.switch:
        actions.switch(table, fighter, fighter.switch, action.thing)
    else:
        table.say(Passed(fighter.name))


def end_battle(table: Table, fight: Fight) -> None:
    for fighter in fight.fighters:
        fighter.ap = fighter.mp = 0
    table.say(events.PointsReset())
