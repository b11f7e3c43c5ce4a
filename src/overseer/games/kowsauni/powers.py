"""Action powers, as the catalogue lists them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from overseer.dice import Formula
from overseer.engine.catalogue import formula_faults
from overseer.engine.catalogue.entries import Explanation, in_words
from overseer.games.kowsauni.effects import Effects, Faults
from overseer.games.kowsauni.stats import STATS
from overseer.text.phrasing import counted

_TARGETS = {"foe": "one foe", "foes": "all foes", "self": "self", "ally": "self or an ally"}


@dataclass(frozen=True, kw_only=True)
class Power(Effects):
    """A physical power's `damage` is an attack value, set against Defense. A mental power's is special.

    with_roll: whether the offence roll joins the damage.
    switches: whether it reaches into a Backpack.
    strength: a formula for how strong it is outside combat, which the game master interprets.
    """

    section = "powers"

    kind: Literal["physical", "mental"]
    cost: int
    price: int
    specialty: str = ""
    target: Literal["foe", "foes", "self", "ally"] = "foe"
    ranged: bool = False
    damage: str = ""
    with_roll: bool = False
    switches: bool = False
    strength: str = ""

    @property
    def mental(self) -> bool:
        return self.kind == "mental"

    @property
    def points(self) -> str:
        return "MP" if self.mental else "AP"

    @property
    def hostile(self) -> bool:
        return self.target in ("foe", "foes")

    @property
    def for_combat(self) -> bool:
        return bool(self.damage or self.heal or self.changes)

    def features(self) -> Iterator[str]:
        yield f"{self.price} chips, {self.cost} {self.points}"
        if self.specialty:
            yield f"{self.specialty} only"
        yield from self._in_play()

    def _explanation(self) -> Explanation:
        turns = f"each 10 Speed give one extra turn a round, in the next {counted(self.rounds, 'round')}"
        hastens = [turns] if self.changes.get("speed", 0) > 0 else []
        return self._explained(
            f"{self.cost} {self.points}", "; ".join([*self._in_play(), *hastens, *self._keywords_told()])
        )

    def _in_play(self) -> Iterator[str]:
        if self.for_combat:
            reach = [] if self.target == "self" else ["ranged" if self.ranged else "melee"]
            yield ", ".join([_TARGETS[self.target], *reach, *self.keywords])
        if self.damage:
            harm = in_words(self.damage) + (" + the offence roll" if self.with_roll else "")
            yield f"deals {harm}, which Defense does not stop" if self.mental else f"attacks with {harm}"
        if self.strength:
            yield f"strength {in_words(self.strength)}"
        yield from super().features()

    def faults(self) -> Faults:
        yield from super().faults()
        yield from self.below_zero("cost", "price")
        if self.damage:
            yield from formula_faults("damage", self.damage, STATS)
        if self.strength:
            yield from formula_faults("strength", self.strength, STATS) or _dice_faults(self.strength)
        if self.damage and not self.hostile:
            yield "target", "A power that deals damage is aimed at “foe” or “foes”."
        if self.heal and self.hostile:
            yield "target", "A power that heals is aimed at “self” or “ally”."
        if self.with_roll and (self.mental or not self.damage):
            yield "with_roll", "The offence roll can join only a physical power's damage."
        if self.switches and self.for_combat:
            yield "switches", "A power that switches items can do nothing else."


def _dice_faults(strength: str) -> list[tuple[str, str]]:
    return [("strength", "It is a fixed number, so it cannot have dice.")] if Formula.read(strength).dice else []
