"""The catalogue's entries as corps.rules sees them, and its own entries as a sheet does."""

from typing import Any, NamedTuple

from overseer.engine import Entry
from overseer.games.corps.gear import Armor, Shield, Weapon
from overseer.games.corps.spells import Knack, Spell
from overseer.language.own_sheets import AIM, Fields, Kit, Written


class Carried(NamedTuple):
    armor: Armor
    weapon: Weapon
    fists: Weapon
    shield: Shield | None
    spells: list[Spell]
    knacks: list[Knack]

    def put_in(self, kit: Kit) -> dict[str, str]:
        """The answer is what each of the rulebook's stats then holds."""
        for spell in self.spells:
            kit.take("spell", spell.name, _of_spell(spell))
        for knack in self.knacks:
            kit.take("knack", knack.name, {"penalty": knack.penalty})
        armor, shield = self.armor, self.shield
        weapon = kit.take("weapon", self.weapon.name, _of_weapon(self.weapon))
        worn: Fields = {"value": armor.value, "quickness divisor": armor.quickness_divisor, "weight": armor.weight}
        return {
            "weapon": weapon,
            "fists": weapon
            if self.weapon == self.fists
            else kit.take("weapon", self.fists.name, _of_weapon(self.fists)),
            "armor": kit.take("armor", armor.name, worn),
            "shield": kit.take("shield", shield.name, {"armor": shield.armor, "weight": shield.weight})
            if shield
            else "",
        }


def _of_weapon(weapon: Weapon) -> Fields:
    return {
        "kind": weapon.kind,
        "damage": weapon.damage,
        "ranged": weapon.ranged,
        "two handed": weapon.two_handed,
        "weight": weapon.weight,
    }


def _of_spell(spell: Spell) -> Fields:
    return {
        AIM: "ally" if spell.healing else "foe",
        "magic": spell.magic,
        "cost": spell.cost,
        "shape": spell.shape,
        "save": spell.save.title() if spell.save else "none",
        "damage": spell.damage,
        "healing": spell.healing,
        "stun": spell.stun,
        "catches caster": spell.catches_caster,
    }


def listing(written: Written) -> Entry | None:
    """It has only what a sheet's check needs. The fight goes by the rulebook."""
    name = written.name
    fields: dict[str, Any] = written.fields
    weight = fields.get("weight", 0)
    return {
        "weapon": Weapon(
            name=name, kind="balanced", damage="0", two_handed=fields.get("two handed", False), weight=weight
        ),
        "armor": Armor(name=name, value=0, weight=weight),
        "shield": Shield(name=name, weight=weight),
        "spell": Spell(name=name, magic="high", cost=0),
        "knack": Knack(name=name, penalty=0),
    }.get(written.kind)
