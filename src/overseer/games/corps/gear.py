"""Weapons and armor, as the catalogue lists them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from overseer.engine import Entry
from overseer.engine.catalogue import formula_faults

_HITS_AND_HURTS_BY = {
    "heavy": ("strength", "strength"),
    "balanced": ("agility", "strength"),
    "agile": ("agility", "agility"),
}


@dataclass(frozen=True, kw_only=True)
class Weapon(Entry):
    section = "weapons"

    kind: Literal["heavy", "balanced", "agile"]
    damage: str
    ranged: bool = False
    two_handed: bool = False

    @property
    def hits_by(self) -> str:
        return _HITS_AND_HURTS_BY[self.kind][0]

    @property
    def hurts_by(self) -> str:
        return _HITS_AND_HURTS_BY[self.kind][1]

    def summary(self) -> str:
        return ", ".join([self.kind, self.damage, *["ranged"] * self.ranged, *["two-handed"] * self.two_handed])

    def faults(self) -> Iterable[tuple[str, str]]:
        return formula_faults("damage", self.damage)


@dataclass(frozen=True, kw_only=True)
class Armor(Entry):
    section = "armor"

    value: int
    quickness_divisor: int = 1

    def summary(self) -> str:
        return f"armor {self.value}, Quickness bonus ÷ {self.quickness_divisor}"

    def faults(self) -> Iterable[tuple[str, str]]:
        return [] if self.quickness_divisor > 0 else [("quickness_divisor", "It must be 1 or more.")]
