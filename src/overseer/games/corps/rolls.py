"""Every roll that a fighter makes: its dice, and what is added to them."""

from overseer.dice import Formula
from overseer.engine import Dice, Roll
from overseer.games.corps.attributes import Attribute
from overseer.games.corps.gear import Weapon
from overseer.games.corps.spells import Save, Spell
from overseer.games.corps.state import Fight, Fighter

STANDARD_ROLL = Dice(2, 12)
BASE_DIFFICULTY = 12


def initiative(fighter: Fighter) -> Roll:
    return Roll("initiative", STANDARD_ROLL, initiative=fighter.initiative)


def attack(fight: Fight, attacker: Fighter, attribute: Attribute) -> Roll:
    return Roll("the attack", STANDARD_ROLL, **fight.bonuses(attacker, attribute), bonus=attacker.hit_bonus)


def damage(fight: Fight, attacker: Fighter, weapon: Weapon) -> Roll:
    dice, added = _read(fight, attacker, weapon.damage)
    return Roll("damage", dice, weapon=added, **fight.bonuses(attacker, weapon.hurts_by))


def wrestling(fight: Fight, fighter: Fighter) -> Roll:
    return Roll("the grapple", STANDARD_ROLL, **fight.bonuses(fighter, "strength"), skill=fighter.unarmed_skill)


def potency(fight: Fight, caster: Fighter, spell: Spell) -> Roll:
    """The roll for how much a spell harms or heals."""
    dice, added = _read(fight, caster, spell.damage or spell.healing)
    return Roll("damage" if spell.damage else "healing", dice, spell=added, **fight.bonuses(caster, spell.cast_by))


def saving_throw(fighter: Fighter, save: Save) -> Roll:
    return Roll(f"a {save.title()} save", STANDARD_ROLL, **{save.title(): getattr(fighter, save)})


def difficulty(fight: Fight, caster: Fighter, spell: Spell) -> int:
    """What a saving throw against the spell must reach."""
    return BASE_DIFFICULTY + fight.bonus(caster, spell.cast_by)


def _read(fight: Fight, fighter: Fighter, text: str) -> tuple[Dice | None, int]:
    formula = Formula.read(text)
    return next(iter(formula.dice), None), formula.modifier(fight.stats(fighter) if formula.stats else {})
