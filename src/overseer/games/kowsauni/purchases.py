"""What a sheet has bought from the catalogue, and what that cost."""

import re
from collections import Counter
from dataclasses import dataclass

from overseer.engine import Catalogue, Sheet, look_up
from overseer.engine.catalogue import E
from overseer.games.kowsauni.kit import Carried, SpecialAttack
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.stats import KEYWORDS, Keyword
from overseer.games.kowsauni.traits import Ability, Item, Specialty
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

_RANKED = regex(r"(?P<name>.*?) ?(?P<rank>\d{1,5})? ?(?:[(\[](?P<design>.*)[)\]])?")


@dataclass(frozen=True)
class Learned:
    """An ability as a sheet has it. Only a special attack has a rank and a design."""

    ability: Ability
    rank: int = 1
    ranged: bool = False
    keywords: tuple[Keyword, ...] = ()

    @property
    def cp(self) -> int:
        for_range = self.ability.ranged_cp if self.ranged else 0
        return self.ability.cp * self.rank + for_range

    def __str__(self) -> str:
        design = ", ".join(["ranged" if self.ranged else "melee", *self.keywords])
        return f"{self.ability.name} {self.rank} ({design})" if self.ability.damage else self.ability.name


@dataclass(frozen=True)
class Purchases:
    learned: list[Learned]
    powers: list[Power]
    items: list[Item]
    packed: list[Item]
    spare: list[Item]

    @property
    def chips(self) -> int:
        items = (*self.items, *self.packed, *self.spare)
        return sum(power.price for power in self.powers) + sum(item.price for item in items)

    @property
    def carried(self) -> Carried:
        abilities = [each.ability for each in self.learned]
        return Carried(self.powers, abilities, self.items, self.packed, self._special_attack)

    @property
    def _special_attack(self) -> SpecialAttack | None:
        for each in self.learned:
            if each.ability.damage:
                return SpecialAttack(each.ability.name, each.ability.damage, each.rank, each.ranged, each.keywords)
        return None


def read_purchases(sheet: Sheet, catalogue: Catalogue) -> Purchases:
    learned = [each for typed in sheet.lists.get("abilities", []) if (each := read_ability(sheet, catalogue, typed))]
    powers = _entries(sheet, catalogue, Power, "powers")
    known: list[Ability | Power] = [*(each.ability for each in learned), *powers]
    _check_specialty(sheet, catalogue, known)
    for (_, name), times in Counter((entry.section, entry.name) for entry in known).items():
        if times > 1:
            sheet.problems.append(f"{name} is listed {times} times, and can be taken only once.")
    if len(specials := {each.ability.name: None for each in learned if each.ability.damage}) > 1:
        sheet.problems.append(f"A character has one special attack, and the sheet lists {listed(specials)}.")
    items, packed, spare = (_entries(sheet, catalogue, Item, key) for key in ("items", "packed", "spare_items"))
    return Purchases(learned, powers, items, packed, spare)


def read_ability(sheet: Sheet, catalogue: Catalogue, typed: str) -> Learned | None:
    """Such as `Flight` or `Special Attack 2 (ranged, Fire)`."""
    if ability := catalogue.find(Ability, typed):
        return Learned(ability)
    parts = _RANKED.fullmatch(re.sub(r"(?i)\(rank (\d+)\)", r"\1", typed))
    if not parts or not (ability := look_up(sheet, catalogue, Ability, parts["name"])):
        return None
    rank = int(parts["rank"] or 1)
    if not ability.damage:
        if rank != 1:
            sheet.problems.append(f"{ability.name} has no ranks. Write its name alone.")
        return Learned(ability)
    if rank < 1:
        sheet.problems.append(f"{ability.name} needs a rank of 1 or more.")
    words = set(re.findall(r"\w+", fold(parts["design"] or ""))) - {"and"}
    keywords = tuple(keyword for keyword in KEYWORDS if fold(keyword) in words)
    if words - set(map(fold, keywords)) not in (set(), {"melee"}, {"ranged"}) or len(keywords) > 1:
        sheet.problems.append(
            f"“{shortened(typed)}” is not a design. A special attack is melee or ranged, "
            f"and may have one keyword: {listed(KEYWORDS, 'or')}."
        )
    return Learned(ability, rank, "ranged" in words, keywords)


def _entries(sheet: Sheet, catalogue: Catalogue, kind: type[E], key: str) -> list[E]:
    return [entry for typed in sheet.lists.get(key, []) if (entry := look_up(sheet, catalogue, kind, typed))]


def _check_specialty(sheet: Sheet, catalogue: Catalogue, known: list[Ability | Power]) -> None:
    chosen = [specialty.name for specialty in _entries(sheet, catalogue, Specialty, "specialty")]
    if len(chosen) > 1:
        sheet.problems.append(f"A character can pick only one specialty, and the sheet has {listed(chosen)}.")
    for entry in known:
        if entry.specialty and fold(entry.specialty) not in map(fold, chosen):
            theirs = f"the sheet's is {chosen[0]}" if chosen else "the sheet has none"
            sheet.problems.append(f"{entry.name} belongs to the {entry.specialty} specialty, and {theirs}.")
