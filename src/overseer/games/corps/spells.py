"""Spells and casters' knacks, as the catalogue lists them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from overseer.engine import Entry
from overseer.engine.catalogue import formula_faults
from overseer.engine.catalogue.entries import Explanation, in_words
from overseer.games.corps.attributes import FORMULA_STATS
from overseer.text.phrasing import counted

Shape = Literal["melee", "ranged", "area", "line", "blast"]
Save = Literal["fortitude", "reflex", "will"]

LONGEST_STUN = 100

_CAUGHT: dict[Shape, str] = {
    "melee": "one target, in melee",
    "ranged": "one target, at range",
    "line": "the target, and whoever is listed next on their side",
    "area": "the target, and those listed just before and after them on their side",
    "blast": "everyone on the target's side",
}
_ROLLED_AGAINST = {
    "melee": " against Active Defense",
    "ranged": " against Ranged Defense",
    **dict.fromkeys(["line", "area"], ", once for all, against Passive Defense (or Active, with a trained shield)"),
    "blast": ", once for all, against the best of each one's Active, Ranged and Unarmed Defense",
}


@dataclass(frozen=True, kw_only=True)
class Spell(Entry):
    """`shape` says whom it catches and, unless they roll a `save` instead, which defense it meets."""

    section = "spells"

    magic: Literal["high", "wild"]
    cost: int
    shape: Shape = "ranged"
    save: Save | None = None
    damage: str = ""
    healing: str = ""
    stun: int = 0
    catches_caster: bool = False

    def summary(self) -> str:
        return ", ".join([f"{self.magic} magic", counted(self.cost, "power point"), self.shape, *self._effects()])

    def _explanation(self) -> Explanation:
        bonus = f"your {'Presence' if self.magic == 'wild' else 'Reasoning'} bonus"
        against = _ROLLED_AGAINST.get(self.shape, "")
        test = f"they save by rolling 12 + {bonus}, or more" if self.save else f"you must first roll to hit{against}"
        clauses = {
            f"{_CAUGHT[self.shape]}: {', '.join(self._effects())}": True,
            f"you add {bonus} to the {'healing' if self.healing else 'damage'}": self.damage or self.healing,
            "the stunned lose their turns and are easier to hit": self.stun,
            test: not self.healing,
            "the caster is one of them, so a good roll can hurt you too": self.catches_caster and not self.save,
        }
        return self._explained(f"{self.cost} Power", "; ".join(clause for clause, holds in clauses.items() if holds))

    def _effects(self) -> Iterator[str]:
        effects = {
            f"{in_words(self.damage)} damage": self.damage,
            f"heals {in_words(self.healing)}": self.healing,
            f"stuns for {counted(self.stun, 'round')}": self.stun,
            f"a {str(self.save).title()} save avoids it": self.save,
            "catches the caster": self.catches_caster,
        }
        return (effect for effect, present in effects.items() if present)

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.cost < 0:
            yield "cost", "It must be 0 or more."
        if not 0 <= self.stun <= LONGEST_STUN:
            yield "stun", f"It must be from 0 to {LONGEST_STUN} rounds."
        if self.healing and (self.damage or self.stun or self.save):
            yield "healing", "A spell that heals can have no damage, stun or save."
        for field, formula in (("damage", self.damage), ("healing", self.healing)):
            if formula:
                yield from formula_faults(field, formula, FORMULA_STATS)


@dataclass(frozen=True, kw_only=True)
class Knack(Entry):
    section = "knacks"

    penalty: int

    def summary(self) -> str:
        return f"Ranged Defense is Active Defense − {self.penalty}"

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.penalty < 0:
            yield "penalty", "It is taken off Active Defense, so must be 0 or more."
