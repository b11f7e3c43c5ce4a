"""Abilities, items and specialties, as the catalogue lists them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from overseer.engine import Entry
from overseer.engine.catalogue import formula_faults
from overseer.engine.catalogue.entries import Explanation, in_words
from overseer.games.kowsauni.effects import Effects, Faults
from overseer.games.kowsauni.stats import STATS, Keyword, Stat, changed
from overseer.text.phrasing import counted, listed

MOST_EXTRA_ATTACKS = 10


@dataclass(frozen=True, kw_only=True)
class Specialty(Entry):
    section = "specialties"


@dataclass(frozen=True, kw_only=True)
class Trait(Effects):
    """An ability or an item. Healing and timed changes wait to be activated, up to `uses` times a fight.
    The rest is passive, and its keywords go on basic attacks."""

    uses: int = 1
    bonus: dict[Stat, int] = field(default_factory=dict)
    boosts: dict[Keyword, int] = field(default_factory=dict)
    blocks: dict[Keyword, int] = field(default_factory=dict)
    ap_income: int = 0
    mp_income: int = 0
    ap_discount: int = 0
    mp_discount: int = 0
    extra_attacks: int = 0
    flies: bool = False

    @property
    def triggered(self) -> bool:
        return bool(self.heal or self.changes)

    def _explanation(self) -> Explanation:
        return self._explained("", self._in_play())

    def _in_play(self) -> str:
        return "; ".join([*Trait.features(self), *self._keywords_told()])

    def features(self) -> Iterator[str]:
        passive = {
            changed(self.bonus): self.bonus,
            f"{listed(self.keywords)} on basic attacks": self.keywords,
            f"+{self.ap_income} AP a round": self.ap_income,
            f"+{self.mp_income} MP a round": self.mp_income,
            f"powers cost {self.ap_discount} AP less": self.ap_discount,
            f"powers cost {self.mp_discount} MP less": self.mp_discount,
            f"a basic attack strikes {self.extra_attacks + 1} times": self.extra_attacks,
            "reaches those out of reach": self.flies,
        }
        yield from (feature for feature, present in passive.items() if present)
        yield from (f"{amount:+} {keyword} damage dealt" for keyword, amount in self.boosts.items())
        yield from (f"{-amount:+} {keyword} damage taken" for keyword, amount in self.blocks.items())
        if self.triggered:
            yield f"{counted(self.uses, 'use')} a fight: {', '.join(super().features())}"

    def faults(self) -> Faults:
        yield from super().faults()
        yield from self.below_zero("ap_income", "mp_income", "ap_discount", "mp_discount")
        if self.uses < 1:
            yield "uses", "It must be 1 or more."
        if not 0 <= self.extra_attacks <= MOST_EXTRA_ATTACKS:
            yield "extra_attacks", f"It must be from 0 to the limit of {MOST_EXTRA_ATTACKS}."


@dataclass(frozen=True, kw_only=True)
class Ability(Trait):
    """One with `damage` is a special attack. It costs `cp` a rank, and `ranged_cp` more if it is ranged."""

    section = "abilities"

    cp: int
    specialty: str = ""
    damage: str = ""
    ranged_cp: int = 0

    def _price(self) -> int:
        return self.cp

    def features(self) -> Iterator[str]:
        yield f"{self.cp} CP a rank, +{self.ranged_cp} if ranged" if self.damage else f"{self.cp} CP"
        if self.specialty:
            yield f"{self.specialty} only"
        if self.damage:
            yield f"deals {in_words(self.damage)}, which Defense does not stop"
        yield from super().features()

    def faults(self) -> Faults:
        yield from super().faults()
        yield from self.below_zero("cp", "ranged_cp")
        if self.damage:
            yield from formula_faults("damage", self.damage, (*STATS, "rank"))
        elif self.ranged_cp:
            yield "ranged_cp", "Only a special attack can be ranged, and this has no damage."


@dataclass(frozen=True, kw_only=True)
class Item(Trait):
    """One that `holds` points of Equip is a pack."""

    section = "items"

    price: int
    equip: int
    holds: int = 0

    def _in_play(self) -> str:
        features = super()._in_play()
        return f"while it is in use: {features}" if features and not self.triggered else features

    def features(self) -> Iterator[str]:
        yield f"{self.price} chips, {self.equip} Equip"
        if self.holds:
            yield f"holds {self.holds} Equip"
        yield from super().features()

    def faults(self) -> Faults:
        yield from super().faults()
        yield from self.below_zero("price", "equip", "holds")
