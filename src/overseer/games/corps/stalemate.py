"""Whether one fighter could ever hurt another. No roll hits by itself, so a defense can be out of reach."""

from overseer.games.corps import rolls
from overseer.games.corps.defenses import Defense, defense, off_guard
from overseer.games.corps.gear import Weapon
from overseer.games.corps.spells import Spell
from overseer.games.corps.state import Fight, Fighter


def can_hurt(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    stunnable = any(
        spell.stun and _lands(fight, foe, spell, target, defense(target, spell.shape))
        for foe in fight.foes(target)
        for spell in _affordable(foe)
    )

    def at_worst(met: Defense) -> Defense:
        return min(met, off_guard(target)) if stunnable else met

    armed = at_worst(defense(target, "ranged" if attacker.weapon.ranged else "melee"))
    can_hold = rolls.wrestling(fight, attacker).highest >= at_worst(defense(target, "melee")).value
    close_in = can_hold or attacker.grappling == target.name
    return (
        _wounds(fight, attacker, attacker.weapon, armed)
        or (close_in and _wounds(fight, attacker, attacker.fists, at_worst(defense(target, "close-in"))))
        or any(
            _lands(fight, attacker, spell, target, at_worst(defense(target, spell.shape)))
            for spell in _affordable(attacker)
            if spell.damage and rolls.potency(fight, attacker, spell).highest > 0
        )
    )


def _affordable(caster: Fighter) -> list[Spell]:
    return [spell for spell in caster.spells if spell.cost <= caster.power_points]


def _wounds(fight: Fight, attacker: Fighter, weapon: Weapon, met: Defense) -> bool:
    can_hit = rolls.attack(fight, attacker, weapon.hits_by).highest >= met.value
    return can_hit and rolls.damage(fight, attacker, weapon).highest > 0


def _lands(fight: Fight, caster: Fighter, spell: Spell, target: Fighter, met: Defense) -> bool:
    if spell.save:
        worst_save: int = rolls.STANDARD_ROLL.lowest + getattr(target, spell.save)
        return worst_save < rolls.difficulty(fight, caster, spell)
    return rolls.attack(fight, caster, spell.cast_by).highest >= met.value
