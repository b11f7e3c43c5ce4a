"""Fields of the catalogue that, put together, are ignored or do not mean what they seem to."""

from collections.abc import Iterator

from overseer.dice import Formula
from overseer.engine import Catalogue
from overseer.engine.catalogue.doubts import Doubt, Stated, describes
from overseer.games.corps.attributes import FORMULA_STATS, Attribute, titled
from overseer.games.corps.gear import Weapon
from overseer.games.corps.skills import Skill
from overseer.games.corps.spells import Knack, Spell


def doubts(stated: Stated, catalogue: Catalogue) -> Iterator[Doubt]:
    match entry := stated.entry:
        case Weapon():
            yield from _of_weapon(entry)
        case Spell():
            yield from _of_spell(entry)
        case Knack():
            yield from _of_knack(entry)
        case Skill():
            yield from _of_skill(entry, catalogue)


def _of_weapon(weapon: Weapon) -> Iterator[Doubt]:
    yield from _of_formula("damage", weapon.damage, "agility" if weapon.kind == "agile" else "strength")
    if words := describes(weapon, r"to.hit"):
        yield Doubt("", f"It says “{words}”, but only its fields are played, and none changes the attack roll.")


def _of_spell(spell: Spell) -> Iterator[Doubt]:
    if not (spell.damage or spell.healing or spell.stun):
        yield Doubt(
            "", "With no damage, healing or stun, it only takes its cost and asks the game master what it does."
        )
    for field, formula in (("damage", spell.damage), ("healing", spell.healing)):
        if formula:
            yield from _of_formula(field, formula, "reasoning" if spell.magic == "high" else "presence")
    if spell.catches_caster and spell.healing and spell.shape == "blast":
        reason = "This is ignored, since a blast of healing reaches the caster's whole side."
        yield Doubt("catches_caster", reason, needs_house_rules=False)
    if spell.save and describes(spell, "half|halves|halved"):
        yield Doubt("save", "A save stops the whole spell, and never half of it.")


def _of_formula(field: str, text: str, always_added: Attribute) -> Iterator[Doubt]:
    formula, bonus = Formula.read(text), f"the {titled(always_added)} bonus"
    if f"{always_added}_bonus" in formula.stats:
        yield Doubt(field, f"The rules always add {bonus}, so it now counts twice.", needs_house_rules=False)
    if not formula.dice and not formula.stats and formula.modifier({}) == 0:
        yield Doubt(field, f"This is not none, since the rules always add {bonus}.")


def _of_knack(knack: Knack) -> Iterator[Doubt]:
    if knack.penalty == 0:
        yield Doubt("penalty", "A knack does just one thing. With 0, it lifts Ranged Defense to all of Active Defense.")


def _of_skill(skill: Skill, catalogue: Catalogue) -> Iterator[Doubt]:
    if catalogue.find(Weapon, skill.name):
        yield Doubt("", "A skill is only for checks. In a fight, the sheet's Weapon Skill serves for every weapon.")
    if skill.key in FORMULA_STATS:
        reason = f"In a roll, “{skill.key}” is the attribute's and not the skill's. Choose another name."
        yield Doubt("", reason, needs_house_rules=False)
