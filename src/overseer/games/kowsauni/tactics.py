"""Sensible orders for the lab, from what each thing on a sheet is worth in damage dealt or saved."""

from collections.abc import Iterator, Mapping
from copy import copy
from statistics import fmean

from overseer.engine import Dice, Sum, Tactic, always
from overseer.engine.orders import Order, Phrase, once
from overseer.games.kowsauni import damage
from overseer.games.kowsauni.options import ACTIVATE, ATTACK, DEFENCE, OFFENCE, SPECIAL_ATTACK, USE
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.state import Fight, Fighter
from overseer.games.kowsauni.stats import Stat
from overseer.games.kowsauni.turn_order import turns_a_round


def sensible(fight: Fight, fighter: Fighter) -> Tactic:
    """Activate what helps, spend AP and MP each on the power that gains most for its cost, and guard with any
    roll that the attack would not use."""
    foes = fight.foes(fighter)
    if not foes:
        return always(ATTACK, OFFENCE)
    basic = fmean(_basic(fight, fighter, foe) for foe in foes)
    guard = min(_mean(fight.dice(fighter)), fmean(_basic(fight, foe, fighter) for foe in foes))
    special = _special(fighter, foes)
    usual = max(basic, special + guard if special else 0)
    orders = [*_activations(fight, fighter), *_powers(fight, fighter, guard, usual)]
    if usual > basic:
        return orders + always(SPECIAL_ATTACK, ATTACK, DEFENCE)
    wasted = min(2 * (foe.score("defense") - fighter.score("physical_power")) for foe in foes)
    if wasted > 0:
        orders += always(DEFENCE, when=("roll", "below", wasted + 1))
    return orders + (always(ATTACK, SPECIAL_ATTACK, OFFENCE) if fighter.special_attack else always(ATTACK, OFFENCE))


def _activations(fight: Fight, fighter: Fighter) -> Iterator[Order]:
    for trait in {trait.name: trait for trait in fighter.traits}.values():
        if trait.heal:
            healing = damage.formula_roll(trait.name, trait.heal, fighter.scores).highest
            lost = min(healing, fighter.max_hp // 2)
            yield from always(ACTIVATE(thing=trait.name), when=("hp", "below", fighter.max_hp - lost + 1))
        elif trait.changes and _edge(fight, fighter, fighter, trait.changes) > 0:
            yield from always(ACTIVATE(thing=trait.name))


def _powers(fight: Fight, fighter: Fighter, guard: float, usual: float) -> Iterator[Order]:
    powers = [power for power in fighter.powers if power.for_combat and fighter.commands(power)]
    gains = {power.name: _worth(fight, fighter, power, guard) - usual for power in powers}
    usable = [power for power in powers if gains[power.name] > 0]
    usable.sort(key=lambda power: gains[power.name] / max(fighter.cost(power), 1), reverse=True)
    # Orders cannot see that a change is still at work, and healing without end would win nothing: each is used once.
    for power in (power for power in usable if not power.damage):
        if power.hostile:
            yield Order(_aimed(power), once=True)
        elif power.heal:
            yield from once(USE(fighter.name, thing=power.name), when=("hp", "below", fighter.max_hp // 2))
        else:
            yield from once(USE(fighter.name, thing=power.name))
    for points in ("MP", "AP"):
        if best := next((power for power in usable if power.points == points and power.damage), None):
            stance = OFFENCE if best.with_roll else DEFENCE
            yield Order(_aimed(best))
            yield from always(stance, when=(points.lower(), "above", fighter.cost(best) - 1))


def _aimed(power: Power) -> Phrase:
    """A power that falls on all foes takes no target, so `always` would word it wrongly."""
    return Phrase(USE.word, power.name, pick="weakest" if power.target == "foe" else "")


def _worth(fight: Fight, user: Fighter, power: Power, guard: float) -> float:
    foes = fight.foes(user)
    roll = damage.formula_roll(power.name, power.damage or power.heal, user.scores)
    value = _mean(roll.dice) + sum(roll.modifiers.values())
    worth = (value if power.heal else 0) + (guard if power.damage and not power.with_roll else 0)
    reached = len(foes) if power.target == "foes" else 1
    if power.damage:
        rolled = _with_mean_roll(fight, user)
        blows = (damage.power_blow(rolled, power, Sum(user.name, value=round(value)), foe) for foe in foes)
        worth += reached * fmean(max(blow.total, 0) for blow in blows)
    if power.changes:
        each_round = fmean(_edge(fight, user, on, power.changes) for on in (foes if power.hostile else [user]))
        # Part of the first round has gone, and a fight may not last for more than three.
        worth += reached * each_round * (min(power.rounds, 3) - 0.5)
    return worth


def _edge(fight: Fight, fighter: Fighter, on: Fighter, changes: Mapping[Stat, int]) -> float:
    """What the changes gain the fighter in each round of trading basic attacks."""
    changed = copy(on)
    for stat, change in changes.items():
        setattr(changed, stat, getattr(changed, stat) + change)
    if on is fighter:
        return fmean(_lead(fight, changed, foe) - _lead(fight, fighter, foe) for foe in fight.foes(fighter))
    return _lead(fight, fighter, changed) - _lead(fight, fighter, on)


def _lead(fight: Fight, fighter: Fighter, foe: Fighter) -> float:
    return turns_a_round(fighter) * _basic(fight, fighter, foe) - turns_a_round(foe) * _basic(fight, foe, fighter)


def _basic(fight: Fight, attacker: Fighter, target: Fighter) -> float:
    strikes = 1 + sum(trait.extra_attacks for trait in attacker.traits)
    return strikes * max(damage.basic_blow(_with_mean_roll(fight, attacker), target).total, 0)


def _special(attacker: Fighter, foes: list[Fighter]) -> float:
    if not (special := attacker.special_attack):
        return 0
    roll = damage.special_attack_roll(attacker, special)
    keywords = fmean(damage.keyword_changes(attacker, special.keywords, foe).total for foe in foes)
    return max(_mean(roll.dice) + sum(roll.modifiers.values()) + keywords, 0)


def _with_mean_roll(fight: Fight, fighter: Fighter) -> Fighter:
    rolled = copy(fighter)
    rolled.offence = round(_mean(fight.dice(fighter)))
    return rolled


def _mean(dice: Dice | None) -> float:
    return (dice.lowest + dice.highest) / 2 if dice else 0
