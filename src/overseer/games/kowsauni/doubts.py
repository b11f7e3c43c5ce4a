"""Fields of the catalogue that, put together, are ignored or do not mean what they seem to."""

from collections.abc import Iterator

from overseer.engine import Catalogue
from overseer.engine.catalogue.doubts import Doubt, Stated, describes
from overseer.games.kowsauni.effects import Effects
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.stats import TITLES, Stat, changed
from overseer.games.kowsauni.traits import Ability, Item, Specialty, Trait
from overseer.text.phrasing import listed, shortened
from overseer.text.words import fold

_PASSIVE = (
    *("bonus", "keywords", "boosts", "blocks", "extra_attacks", "flies"),
    *("ap_income", "mp_income", "ap_discount", "mp_discount"),
)


def doubts(stated: Stated, catalogue: Catalogue) -> Iterator[Doubt]:
    entry = stated.entry
    if isinstance(entry, Ability) and entry.damage:
        yield from _of_special_attack(entry, stated.given)
    elif isinstance(entry, Trait):
        yield from _of_trait(entry, stated.given)
    elif isinstance(entry, Power):
        yield from _of_power(entry, stated.given)
    if isinstance(entry, Trait):
        yield from _of_namesake(entry, catalogue)
    if isinstance(entry, Ability | Power) and entry.specialty:
        yield from _of_specialty(entry.specialty, catalogue)


def _of_special_attack(ability: Ability, given: frozenset[str]) -> Iterator[Doubt]:
    if not ("rank" in fold(ability.damage) or ability.ranged_cp or describes(ability, "special attack")):
        yield Doubt(
            "damage",
            "An ability with damage is its owner's one special attack: it is ordered with “special attack”, and takes "
            "the turn's action. Nothing else sets it off. If that is meant, say “a special attack” under about.",
        )
    if idle := [field for field in ("heal", "changes", "rounds", "uses") if field in given]:
        yield Doubt(listed(idle), "This is ignored. A special attack only deals damage, as often as it is ordered.")
    if ability.keywords:
        reason = "These go on basic attacks. A special attack's keyword is on the sheet, as in “2 (ranged, Fire)”."
        yield Doubt("keywords", reason, needs_house_rules=False)
    if always := [field for field in _passive(ability) if field != "keywords"]:
        yield Doubt(listed(always), "This works all the time, and not only in the special attack.")


def _of_trait(trait: Trait, given: frozenset[str]) -> Iterator[Doubt]:
    if trait.triggered and (always := _passive(trait)):
        waiting = listed(field for field in ("heal", "changes") if getattr(trait, field))
        reason = (
            f"This works all the time, even before {trait.name} is activated. Activating brings only its {waiting}."
        )
        yield Doubt(listed(always), reason)
    if "uses" in given and not trait.triggered:
        yield Doubt("uses", "This is ignored. It limits only heal and changes, and all else works all the time.")
    if trait.changes and max(trait.changes.values()) < 0:
        reason = f"{changed(trait.changes)} falls on whoever activates it. Only a power can change a foe's stats."
        yield Doubt("changes", reason, needs_house_rules=False)
    yield from _of_one_round(trait, ["combat_dice"])


def _of_power(power: Power, given: frozenset[str]) -> Iterator[Doubt]:
    if power.hostile and power.changes:
        if max(power.changes.values()) > 0:
            advice = "" if power.damage else ' To help someone, give target = "self" or "ally".'
            reason = f"{changed(power.changes)} goes to the foe, and not to the power's user.{advice}"
            yield Doubt("changes", reason, needs_house_rules=bool(power.damage))
        elif describes(power, r"own|user|self|yourself|recoil|reckless|charge"):
            yield Doubt("changes", f"{changed(power.changes)} falls on the foe, and not on the power's user.")
    if power.keywords and not power.damage:
        yield Doubt("keywords", "These are ignored. They go only on a power's own damage, and this has none.")
    if power.strength and power.for_combat:
        reason = "This is only shown on a sheet's check, and adds nothing in a fight."
        yield Doubt("strength", reason, needs_house_rules=False)
    if power.ranged and (power.target == "self" or power.switches):
        yield Doubt("ranged", "This is ignored, since the power works only on its user.", needs_house_rules=False)
    if power.switches and "target" in given and power.target != "self":
        yield Doubt("target", "This is ignored. A power that switches moves only its user's own items.")
    if power.target == "self":
        yield from _of_one_round(power, ["physical_power", "mental_power", "combat_dice"])


def _of_one_round(entry: Effects, too_late_for: list[Stat]) -> Iterator[Doubt]:
    """The Combat Dice are rolled before anything is activated, and using a power spends the turn's action."""
    if entry.rounds == 1 and (stats := [TITLES[stat] for stat in too_late_for if entry.changes.get(stat, 0) > 0]):
        reason = f"One round ends as its user's next round opens, so the gain in {listed(stats)} will seldom count."
        yield Doubt("rounds", f"{reason} Give it 2.", needs_house_rules=False)


def _of_namesake(trait: Trait, catalogue: Catalogue) -> Iterator[Doubt]:
    other = Item if isinstance(trait, Ability) else Ability
    if fold(trait.name) in catalogue.sections[other.section]:
        reason = "An ability and an item have this name, and an order cannot tell them apart. Rename one."
        yield Doubt("", reason, needs_house_rules=False)


def _of_specialty(specialty: str, catalogue: Catalogue) -> Iterator[Doubt]:
    if fold(specialty) not in catalogue.sections[Specialty.section]:
        known = listed(each.name for each in catalogue.all(Specialty))
        reason = f"Nobody can take it, since “{shortened(specialty)}” is not one of the specialties: {known}."
        yield Doubt("specialty", shortened(reason, 400), needs_house_rules=False)


def _passive(trait: Trait) -> list[str]:
    return [field for field in _PASSIVE if getattr(trait, field)]
