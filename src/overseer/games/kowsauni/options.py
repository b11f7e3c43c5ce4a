"""What a Kowsauni fighter may do, and why not."""

from collections.abc import Iterator

from overseer.engine import PASS, Action, Verb
from overseer.games.kowsauni import gear
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.state import Fight, Fighter

ATTACK = Verb("attack", target="", also=("basic attack",))
SPECIAL_ATTACK = Verb("special attack", target="", also=("use special attack", "use my special attack"))
USE = Verb("use", target="on", thing=True)
ACTIVATE = Verb("activate", thing=True, free=True)
SWITCH = Verb("switch", thing=True)
OFFENCE = Verb("offence", "stance", also=("offense", "offensive", "offensively", "dice on offence", "dice on offense"))
DEFENCE = Verb(
    "defence",
    "stance",
    also=("defense", "defensive", "defensively", "defend", "guard", "dice on defence", "dice on defense"),
)
VERBS = [ATTACK, SPECIAL_ATTACK, USE, ACTIVATE, SWITCH, OFFENCE, DEFENCE]
STANCES = (OFFENCE(), DEFENCE())
_PASS = PASS()


def actions(fight: Fight, fighter: Fighter) -> list[Action]:
    options = [Action(ATTACK, foe.name) for foe in fight.foes(fighter) if fighter.reaches(foe, ranged=False)]
    if fighter.powers or fighter.special_attack or fighter.abilities or fighter.items:
        options += _bought(fight, fighter)
    return [*options, _PASS]


def _bought(fight: Fight, fighter: Fighter) -> list[Action]:
    return [action for action in dict.fromkeys(_conceivable(fight, fighter)) if not objection(fight, fighter, action)]


def stances_kept(fighter: Fighter) -> list[Verb]:
    """The stances that a player may still name to no effect: the one taken, or either if nothing was rolled."""
    return [stance for stance in (OFFENCE, DEFENCE) if fighter.stance in ("", stance.word)]


def _conceivable(fight: Fight, fighter: Fighter) -> Iterator[Action]:
    foes = fight.foes(fighter)
    if fighter.special_attack:
        yield from (SPECIAL_ATTACK(foe.name) for foe in foes)
    for power in fighter.powers:
        aims = [""] if power.target == "foes" else [target.name for target in fight.within_reach(fighter, power)]
        yield from (USE(aim, thing=power.name) for aim in aims)
    yield from (ACTIVATE(thing=trait.name) for trait in fighter.traits if trait.triggered)
    if fighter.switch:
        yield from (SWITCH(thing=item.name) for item in (*fighter.packed, *fighter.items) if not item.holds)


def objection(fight: Fight, fighter: Fighter, action: Action) -> str | None:
    target = fight[action.target] if action.target else None
    if action.verb is ATTACK:
        return _too_far(fight, fighter, target, "a basic attack", ranged=False)
    if action.verb is SPECIAL_ATTACK:
        if not (special := fighter.special_attack):
            return f"{fighter.name} has put no character points into a special attack."
        return _too_far(fight, fighter, target, f"{fighter.name}'s special attack", ranged=special.ranged)
    if action.verb is USE:
        return _against_using(fight, fighter, action.thing, target)
    if action.verb is ACTIVATE:
        return _against_activating(fighter, action.thing)
    if action.verb is SWITCH:
        return _against_switching(fighter, action.thing)
    if action.verb in (OFFENCE, DEFENCE) and fighter.stance:
        return f"{fighter.name} has put this round's roll on {fighter.stance}."
    return None


def _too_far(fight: Fight, fighter: Fighter, target: Fighter | None, means: str, *, ranged: bool) -> str | None:
    if any(fighter.reaches(each, ranged=ranged) for each in ([target] if target else fight.foes(fighter))):
        return None
    return f"{target.name if target else 'Every foe'} is out of melee reach, and {means} is melee."


def _against_using(fight: Fight, fighter: Fighter, name: str, target: Fighter | None) -> str | None:
    power = fighter.power(name)
    if power is None:
        return f"{name} is not an action power. {_against_activating(fighter, name) or f'Say “activate {name}”.'}"
    if power.switches:
        return f"{name} needs an item. Say “switch” and the item's name."
    if not power.for_combat:
        return f"{name} is not a combat power."
    return _unaffordable(fighter, power) or _misaimed(fight, fighter, power, target)


def _unaffordable(fighter: Fighter, power: Power) -> str | None:
    if not fighter.commands(power):
        mental_power = fighter.score("mental_power")
        return f"{power.name} needs Mental Power {power.cost}, its MP cost, and {fighter.name} has {mental_power}."
    saved = fighter.mp if power.mental else fighter.ap
    if saved < fighter.cost(power):
        return f"{power.name} costs {fighter.cost(power)} {power.points}, and {fighter.name} has {saved}."
    return None


def _misaimed(fight: Fight, fighter: Fighter, power: Power, target: Fighter | None) -> str | None:
    if target is None:
        return _too_far(fight, fighter, None, power.name, ranged=power.ranged) if power.hostile else None
    if power.target == "foes":
        return f"{power.name} falls on all foes, so takes no target."
    if power.target == "self" and target is not fighter:
        return f"{power.name} works only on its user."
    if power.hostile == (target.side == fighter.side):
        return f"{power.name} is used on {'a foe' if power.hostile else 'an ally'}, and {target.name} is not one."
    return _too_far(fight, fighter, target, power.name, ranged=power.ranged)


def _against_activating(fighter: Fighter, name: str) -> str | None:
    trait = fighter.trait(name)
    if trait is None and fighter.power(name):
        return f"{name} is an action power. Say “use {name}”."
    if trait is None:
        return f"{name} is packed, and does nothing until it is switched out of the Backpack."
    if fighter.special_attack and fighter.special_attack.name == name:
        return f"{name} takes the turn's action. Say “special attack”."
    if not trait.triggered:
        return f"{name} is passive, so needs no activating."
    if fighter.uses_left(trait) <= 0:
        return f"{name} has no uses left in this fight."
    if name in fighter.activated_this_turn:
        return f"{name} has already been activated this turn."
    return None


def _against_switching(fighter: Fighter, name: str) -> str | None:
    if not fighter.switch:
        return f"{fighter.name} does not own the Switch power, so can reach a Backpack only between fights."
    if all(item.name != name for item in (*fighter.items, *fighter.packed)):
        return f"{name} is not an item."
    overload = next(gear.overloads(fighter.equip, *gear.switched(fighter, name)), None)
    return _unaffordable(fighter, fighter.switch) or (overload and f"It would not fit. {overload}")
