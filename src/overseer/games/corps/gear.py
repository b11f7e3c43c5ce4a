"""Weapons, armor and shields, as the catalogue lists them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from overseer.engine import Entry
from overseer.engine.catalogue import formula_faults
from overseer.engine.catalogue.entries import in_words
from overseer.games.corps.attributes import FORMULA_STATS


@dataclass(frozen=True, kw_only=True)
class Gear(Entry):
    weight: int = 0

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.weight < 0:
            yield "weight", "It must be 0 or more."


@dataclass(frozen=True, kw_only=True)
class Weapon(Gear):
    section = "weapons"

    kind: Literal["heavy", "balanced", "agile"]
    damage: str
    ranged: bool = False
    two_handed: bool = False

    def summary(self) -> str:
        traits = [trait for trait, has in (("ranged", self.ranged), ("two-handed", self.two_handed)) if has]
        return ", ".join([self.kind, in_words(self.damage), *traits, f"{self.weight} lb"])

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from super().faults()
        yield from formula_faults("damage", self.damage, FORMULA_STATS)


@dataclass(frozen=True, kw_only=True)
class Armor(Gear):
    section = "armor"

    value: int
    quickness_divisor: int = 1

    def summary(self) -> str:
        return f"armor {self.value}, Quickness bonus ÷ {self.quickness_divisor}, {self.weight} lb"

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from super().faults()
        if self.quickness_divisor < 1:
            yield "quickness_divisor", "It must be 1 or more."


@dataclass(frozen=True, kw_only=True)
class Shield(Gear):
    section = "shields"

    armor: int = 0

    def summary(self) -> str:
        return f"armor {self.armor}, {self.weight} lb"
