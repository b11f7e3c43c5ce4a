"""The catalogue's entries as kowsauni.rules sees them, and its own entries as a sheet does."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from overseer.engine import Entry
from overseer.games.kowsauni.effects import Effects
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.stats import STATS, TITLES, Keyword, changed
from overseer.games.kowsauni.traits import Ability, Item, Trait
from overseer.language.own_sheets import AIM, Fields, Kit, Written, amount_of, joined, with_amounts

_AIMS = {"foe": "foe", "foes": "each foe", "self": "ally", "ally": "ally"}


@dataclass(frozen=True)
class SpecialAttack:
    """A special attack as its owner designed it."""

    name: str
    damage: str
    rank: int
    ranged: bool
    keywords: tuple[Keyword, ...]


class Carried(NamedTuple):
    powers: list[Power]
    abilities: list[Ability]
    items: list[Item]
    packed: list[Item]
    special_attack: SpecialAttack | None

    def put_in(self, kit: Kit) -> dict[str, int | str]:
        """The answer is what each of the rulebook's stats then holds."""
        for power in self.powers:
            kit.take("power", power.name, _of_power(power))
        traits: list[Trait] = [*self.abilities, *self.items, *self.packed]
        for place, trait in enumerate(traits, 1):
            is_packed = place > len(traits) - len(self.packed)
            kind = "item" if isinstance(trait, Item) else "ability"
            kit.take(kind, trait.name, _of_trait(trait), listed=place, packed=is_packed)
        if not (special := self.special_attack):
            return {"special_attack": "", "rank": 0}
        design: Fields = {"damage": special.damage, "ranged": special.ranged, "keywords": joined(*special.keywords)}
        return {"special_attack": kit.take("design", special.name, design), "rank": special.rank}


def _of_effects(entry: Effects) -> Fields:
    return {
        "keywords": joined(*entry.keywords),
        "heal": entry.heal,
        "changes": joined(changed(entry.changes)),
        "rounds": entry.rounds,
    }


def _of_power(power: Power) -> Fields:
    return _of_effects(power) | {
        AIM: _AIMS[power.target],
        "only on myself": power.target == "self",
        "mental": power.mental,
        "cost": power.cost,
        "price": power.price,
        "ranged": power.ranged,
        "damage": power.damage,
        "with roll": power.with_roll,
        "switches": power.switches,
    }


def _of_trait(trait: Trait) -> Fields:
    fields: Fields = {
        **_of_effects(trait),
        "uses": trait.uses,
        "bonus": joined(changed(trait.bonus)),
        "boosts": with_amounts(trait.boosts),
        "blocks": with_amounts(trait.blocks),
        "ap income": trait.ap_income,
        "mp income": trait.mp_income,
        "ap discount": trait.ap_discount,
        "mp discount": trait.mp_discount,
        "extra attacks": trait.extra_attacks,
        "flies": trait.flies,
    }
    if isinstance(trait, Item):
        return fields | {"price": trait.price, "load": trait.equip, "holds": trait.holds}
    return fields


def listing(written: Written) -> Entry | None:
    """It has only what a sheet's check needs. The fight goes by the rulebook."""
    name = written.name
    fields: dict[str, Any] = written.fields
    specialty = "" if fields.get("specialty", "none") == "none" else fields["specialty"]
    price = fields.get("cp" if written.kind == "ability" else "price", 0) if written.price is None else written.price
    bonus = {stat: gain for stat in STATS if (gain := amount_of(TITLES[stat], fields.get("bonus", "")))}
    kind: Any = "mental" if fields.get("mental") else "physical"
    cost, switches = fields.get("cost", 0), fields.get("switches", False)
    return {
        "power": Power(name=name, kind=kind, cost=cost, price=price, specialty=specialty, switches=switches),
        "ability": Ability(name=name, cp=price, specialty=specialty, bonus=bonus),
        "item": Item(name=name, price=price, equip=fields.get("load", 0), holds=fields.get("holds", 0), bonus=bonus),
    }.get(written.kind)
