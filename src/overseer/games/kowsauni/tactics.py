"""Sensible orders for the lab, from what each thing on a sheet is worth in damage dealt or saved."""

from collections.abc import Iterator
from copy import copy
from statistics import fmean
from typing import Any

from overseer.engine import Dice, Roll, Tactic
from overseer.engine.orders import Order, Phrase, When
from overseer.language.own_sheets import AIM, Consultation, Held, amounts_in
from overseer.text.words import key_of

ATTACK, SPECIAL_ATTACK = (Order(Phrase(word, pick="weakest")) for word in ("attack", "special attack"))
OFFENCE, DEFENCE = Phrase("offence"), Phrase("defence")


def sensible(fight: Any, fighter: Any) -> Tactic:
    """Activate what helps, spend AP and MP each on the power that gains most for its cost, and guard with any
    roll that the attack would not use."""
    foes = fight.foes(fighter)
    if not foes:
        return [ATTACK, Order(OFFENCE)]
    basic = fmean(_basic(fight, fighter, foe) for foe in foes)
    guard = min(_mean_roll(fight, fighter), fmean(_basic(fight, foe, fighter) for foe in foes))
    special = _special(fight, fighter)
    usual = max(basic, special + guard if special else 0)
    orders = [*_activations(fight, fighter), *_powers(fight, fighter, guard, usual)]
    if usual > basic:
        return [*orders, SPECIAL_ATTACK, ATTACK, Order(DEFENCE)]
    wasted = min(2 * (max(foe.defense, 0) - max(fighter.physical_power, 0)) for foe in foes)
    if wasted > 0:
        orders.append(Order(DEFENCE, When("roll", "below", wasted + 1)))
    return [*orders, ATTACK, *([SPECIAL_ATTACK] if fighter.special_attack else []), Order(OFFENCE)]


def _from_the_catalogue(fight: Any, fighter: Any, kind: str) -> list[Held]:
    held = Consultation(fight, fighter).held(kind)
    in_use = [each for each in held if "changes" in each.stated and not each.stated.get("packed")]
    return sorted(in_use, key=lambda each: each.stated.get("listed", 0))


def _activations(fight: Any, fighter: Any) -> Iterator[Order]:
    for name, trait in {each.name: each for each in _from_the_catalogue(fight, fighter, "trait")}.items():
        if "heal" in trait.stated:
            lost = min(Consultation(fight, fighter).roll("Healing Roll", trait).highest, fighter.max_hp // 2)
            yield Order(Phrase("activate", name), When("hp", "below", fighter.max_hp - lost + 1))
        elif _edge(fight, fighter, fighter, trait.stated["changes"]) > 0:
            yield Order(Phrase("activate", name))


def _powers(fight: Any, fighter: Any, guard: float, usual: float) -> Iterator[Order]:
    rules = Consultation(fight, fighter)
    known = _from_the_catalogue(fight, fighter, "power")
    powers = [power for power in known if rules.value("Is For Combat", power) and rules.value("Commands", power)]
    gains = {power: _worth(fight, fighter, power, guard) - usual for power in powers}
    usable = [power for power in powers if gains[power] > 0]
    usable.sort(key=lambda power: gains[power] / max(rules.number("Price", power), 1), reverse=True)
    # Orders cannot see that a change is still at work, and healing without end would win nothing: each is used once.
    for power in (power for power in usable if "damage" not in power.stated):
        if power.stated[AIM] != "ally":
            yield Order(_aimed(power), once=True)
        else:
            when = When("hp", "below", fighter.max_hp // 2) if "heal" in power.stated else None
            yield Order(Phrase("use", power.name, (fighter.name,)), when, once=True)
    for points in ("MP", "AP"):
        paid_so = (power for power in usable if rules.value("Points", power) == points)
        if best := next((power for power in paid_so if "damage" in power.stated), None):
            stance = OFFENCE if best.stated["with roll"] else DEFENCE
            yield Order(_aimed(best))
            yield Order(stance, When(points.lower(), "above", rules.number("Price", best) - 1))


def _aimed(power: Held) -> Phrase:
    return Phrase("use", power.name, pick="weakest" if power.stated[AIM] == "foe" else "")


def _worth(fight: Any, user: Any, power: Held, guard: float) -> float:
    foes, stated = fight.foes(user), power.stated
    value = _mean(Consultation(fight, user).roll("Power Roll", power, None))
    worth = (value if "heal" in stated else 0) + (guard if "damage" in stated and not stated["with roll"] else 0)
    reached = len(foes) if stated[AIM] == "each foe" else 1
    if "damage" in stated:
        roll = round(_mean_roll(fight, user)) if stated["with roll"] else 0

        def blow(foe: Any) -> int:
            theirs = Consultation(fight, foe)
            harm = round(value) if stated["mental"] else theirs.number("Against Defense", round(value), roll)
            return max(harm + _by_keywords(fight, user, stated["keywords"], foe), 0)

        worth += reached * fmean(map(blow, foes))
    changed = [user] if stated[AIM] == "ally" else foes
    each_round = fmean(_edge(fight, user, each, stated["changes"]) for each in changed)
    # Part of the first round has gone, and a fight may not last for more than three.
    return float(worth + reached * each_round * (min(stated["rounds"], 3) - 0.5))


def _edge(fight: Any, fighter: Any, on: Any, changes: str) -> float:
    """What the changes gain the fighter in each round of trading basic attacks."""
    if not amounts_in(changes):
        return 0
    changed = copy(on)
    for title, change in amounts_in(changes).items():
        setattr(changed, key_of(title), getattr(changed, key_of(title)) + change)
    if on is fighter:
        return fmean(_lead(fight, changed, foe) - _lead(fight, fighter, foe) for foe in fight.foes(fighter))
    return _lead(fight, fighter, changed) - _lead(fight, fighter, on)


def _lead(fight: Any, fighter: Any, foe: Any) -> float:
    mine, theirs = (Consultation(fight, each).number("Turns A Round") for each in (fighter, foe))
    return mine * _basic(fight, fighter, foe) - theirs * _basic(fight, foe, fighter)


def _basic(fight: Any, attacker: Any, target: Any) -> float:
    rolled = copy(attacker)
    rolled.offence = round(_mean_roll(fight, attacker))
    rules = Consultation(fight, rolled)
    blow = rules.number("Basic Blow", target) + _by_keywords(fight, attacker, rules.value("Attack Keywords"), target)
    return rules.named("blows") * max(blow, 0)


def _special(fight: Any, attacker: Any) -> float:
    if not attacker.special_attack:
        return 0
    keywords = Held(attacker, attacker.special_attack).stated.get("keywords", "")
    by_keywords = fmean(_by_keywords(fight, attacker, keywords, foe) for foe in fight.foes(attacker))
    return max(_mean(Consultation(fight, attacker).roll("Special Roll", None)) + by_keywords, 0)


def _by_keywords(fight: Any, attacker: Any, keywords: str, target: Any) -> int:
    mine, theirs = Consultation(fight, attacker), Consultation(fight, target)
    return sum(mine.number("Boost", word) - theirs.number("Block", word) for word in amounts_in(keywords))


def _mean_roll(fight: Any, fighter: Any) -> float:
    return _mean(Consultation(fight, fighter).roll("Combat Roll"))


def _mean(roll: Roll) -> float:
    return _mean_of(roll.dice) + sum(roll.modifiers.values())


def _mean_of(dice: Dice | None) -> float:
    return (dice.lowest + dice.highest) / 2 if dice else 0
