"""Sensible orders for the lab, from the damage that each spell can be expected to deal or save."""

from statistics import fmean
from typing import Any

from overseer.dice.odds import distribution
from overseer.engine import Roll, Tactic
from overseer.engine.orders import Order, Phrase, When
from overseer.language.own_sheets import Consultation, Held

ATTACK = Order(Phrase("attack", pick="weakest"))


def sensible(fight: Any, fighter: Any) -> Tactic:
    """Cast the best spell that can be paid for, if it beats the weapon. Heal oneself when low, if that does too."""
    foes = fight.foes(fighter)
    if not foes:
        return [ATTACK]
    spells = [spell for spell in Consultation(fight, fighter).held("spell") if spell.stated]
    weapon = fmean(_blow(fight, fighter, foe) for foe in foes)
    worth = {spell: _worth(fight, fighter, spell) for spell in spells}
    best_attack = max([weapon, *(worth[spell] for spell in worth if "healing" not in spell.stated)])
    orders = []
    for spell in sorted(worth, key=lambda spell: -worth[spell]):
        deals_damage = "damage" in spell.stated
        if worth[spell] <= (weapon if deals_damage else best_attack):
            continue
        if "healing" in spell.stated:
            orders.append(Order(Phrase("cast", spell.name, (fighter.name,)), When("hp", "below", fighter.max_hp // 2)))
        else:  # Orders cannot see that a foe is stunned already.
            orders.append(Order(Phrase("cast", spell.name, pick="weakest"), once=not deals_damage))
    return [*orders, ATTACK]


def _worth(fight: Any, caster: Any, spell: Held) -> float:
    rules, stated = Consultation(fight, caster), spell.stated
    amount = _mean(rules.roll("Potency Roll", spell, None)) if stated.keys() & {"damage", "healing"} else 0
    if "healing" in stated:
        return float(min(amount, caster.max_hp / 2))

    def harm(target: Any) -> float:
        theirs = Consultation(fight, target)
        if stated["save"] == "none":
            lands = _chance(rules.roll("Spell Roll", spell, None), _defense(theirs, stated["shape"]))
        else:
            lands = 1 - _chance(theirs.roll("Saving Throw", stated["save"], None), rules.number("Difficulty", spell))
        return float(lands * (amount + stated["stun"] * _blow(fight, target, caster)) * (-1 if target is caster else 1))

    def harm_in_all(aim: Any) -> float:
        return sum(harm(each) for each in fight.standing() if rules.number("Catch", spell, aim, each))

    return fmean(map(harm_in_all, fight.foes(caster)))


def _blow(fight: Any, attacker: Any, target: Any) -> float:
    rules, weapon = Consultation(fight, attacker), Held(attacker, attacker.weapon)
    met = _defense(Consultation(fight, target), "ranged" if weapon.stated.get("ranged") else "melee")
    return _chance(rules.roll("Weapon Roll", weapon, None), met) * _mean(rules.roll("Damage Roll", weapon, None))


def _defense(theirs: Consultation, shape: str) -> int:
    return theirs.number("Defense", theirs.value("Defense Met", shape))


def _chance(roll: Roll, needed: int) -> float:
    ways = distribution([(1, roll.dice)] if roll.dice else [], sum(roll.modifiers.values()))
    return sum(count for total, count in ways.items() if total >= needed) / sum(ways.values())


def _mean(roll: Roll) -> float:
    return max(roll.highest - ((roll.dice.highest - roll.dice.lowest) / 2 if roll.dice else 0), 0)
