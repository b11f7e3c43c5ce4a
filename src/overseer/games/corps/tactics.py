"""Sensible orders for the lab, from the damage that each spell can be expected to deal or save."""

from statistics import fmean

from overseer.dice.odds import distribution
from overseer.engine import Roll, Tactic, always
from overseer.engine.orders import once
from overseer.games.corps import rolls
from overseer.games.corps.defenses import defense
from overseer.games.corps.magic import caught
from overseer.games.corps.options import ATTACK, CAST
from overseer.games.corps.spells import Spell
from overseer.games.corps.state import Fight, Fighter


def sensible(fight: Fight, fighter: Fighter) -> Tactic:
    """Cast the best spell that can be paid for, if it beats the weapon. Heal oneself when low, if that does too."""
    foes = fight.foes(fighter)
    if not foes:
        return always(ATTACK)
    weapon = fmean(_blow(fight, fighter, foe) for foe in foes)
    worth = {spell: _worth(fight, fighter, spell) for spell in fighter.spells}
    best_attack = max([weapon, *(worth[spell] for spell in worth if not spell.healing)])
    orders = []
    for spell in sorted(worth, key=lambda spell: -worth[spell]):
        if worth[spell] <= (weapon if spell.damage else best_attack):
            continue
        if spell.healing:
            orders += always(CAST(fighter.name, thing=spell.name), when=("hp", "below", fighter.max_hp // 2))
        elif spell.damage:
            orders += always(CAST(thing=spell.name))
        else:  # Orders cannot see that a foe is stunned already.
            orders += once(CAST(thing=spell.name))
    return orders + always(ATTACK)


def _worth(fight: Fight, caster: Fighter, spell: Spell) -> float:
    amount = _mean(rolls.potency(fight, caster, spell)) if spell.damage or spell.healing else 0
    if spell.healing:
        return min(amount, caster.max_hp / 2)

    def harm(target: Fighter) -> float:
        if spell.save:
            lands = 1 - _chance(rolls.saving_throw(target, spell.save), rolls.difficulty(fight, caster, spell))
        else:
            lands = _chance(rolls.attack(fight, caster, spell.cast_by), defense(target, spell.shape).value)
        return lands * (amount + spell.stun * _blow(fight, target, caster)) * (-1 if target is caster else 1)

    return fmean(sum(map(harm, caught(fight, caster, spell, foe))) for foe in fight.foes(caster))


def _blow(fight: Fight, attacker: Fighter, target: Fighter) -> float:
    weapon = attacker.weapon
    met = defense(target, "ranged" if weapon.ranged else "melee").value
    return _chance(rolls.attack(fight, attacker, weapon.hits_by), met) * _mean(rolls.damage(fight, attacker, weapon))


def _chance(roll: Roll, needed: int) -> float:
    ways = distribution([(1, rolls.STANDARD_ROLL)], sum(roll.modifiers.values()))
    return sum(count for total, count in ways.items() if total >= needed) / sum(ways.values())


def _mean(roll: Roll) -> float:
    return max(roll.highest - ((roll.dice.highest - roll.dice.lowest) / 2 if roll.dice else 0), 0)
