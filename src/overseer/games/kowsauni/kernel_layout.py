"""A Kowsauni fight as the kernel holds it."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from overseer.dice import Formula
from overseer.engine import PASS
from overseer.engine.kernel import Uncovered
from overseer.engine.kernel.layout import FAR, INDEX, MOST_THINGS, Record, fight_record, record, word_of
from overseer.engine.kernel.packing import count_and_sides, fill, seat_of, seats_of
from overseer.games.kowsauni import options
from overseer.games.kowsauni.combat_dice import MOST_POINTS, combat_dice
from overseer.games.kowsauni.effects import Effects
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.state import MAX_SPEED, Fight, Fighter
from overseer.games.kowsauni.stats import KEYWORDS, STATS, Keyword
from overseer.games.kowsauni.turn_order import MOST_THROWS, SPEED_PER_TURN, slots

VERBS = [*options.VERBS, PASS]
QUESTIONS = [
    (options.ATTACK, options.SPECIAL_ATTACK, options.USE, options.ACTIVATE, options.SWITCH, PASS),
    (options.OFFENCE, options.DEFENCE),
]
AIMS = ["foe", "foes", "self", "ally"]
MOST_TURNS = 64
MOST_EFFECTS = 10
MOST_TIES = 6
LONGEST_EFFECT = 100
MOST_USES = 100
# A tie is one word: its slot plus 1, and then four bits for each d10 in turn. Words thus compare as the rolls do.
DIGIT = 4
TIE_ROLLS = DIGIT * MOST_THROWS

EFFECT = record(change=np.int32, stat=np.int8, turn_of=np.int8, rounds_left=np.int16)
MEANS = record(
    "count sides added cost least_mental_power mental aim damages with_roll keywords heals rounds",
    times=(np.int64, len(STATS)),
    changes=(np.int64, len(STATS)),
)
"""A power, a special attack or a trait that is activated."""

FIGHT = fight_record(
    constants=record(
        "declare_at_opening roll_once ties_each_round activated",
        combat_dice=(np.int64, (MOST_POINTS + 1, 2)),
        slots=(np.int16, (MAX_SPEED + 4, MAX_SPEED // SPEED_PER_TURN + 2)),
        speeds=(np.int64, MOST_TURNS),
        tie_rolls=(np.int64, MOST_TURNS),
    ),
    state=record(
        "ordered had_turn to_declare declared_at_opening affected ending",
        next=np.uint32,
        queued=np.uint32,
        queue=(INDEX, MOST_TURNS),
    ),
    fighter=record(
        "ap mp guard offence",
        stats=(np.int64, len(STATS)),
        uses=(np.int8, MOST_THINGS),
        effects=(EFFECT, MOST_EFFECTS),
        ties=(np.int64, MOST_TIES),
    ),
    sheet=record(
        "ap_income mp_income strikes keywords",
        boosts=(np.int64, len(KEYWORDS)),
        blocks=(np.int64, len(KEYWORDS)),
        special=MEANS,
        things=(MEANS, MOST_THINGS),
    ),
)
"""Of the sets of seats, `affected` have timed effects, and `ending` are those whose next turn may end one."""

_AP, _MP = (word_of(FIGHT["fighters"].base, pool) for pool in ("ap", "mp"))


def pack_fight(packed: Record, fight: Fight) -> None:
    if fight.slots or len(fight.to_act) > MOST_TURNS:
        raise Uncovered("a round whose order is being rolled, or is very long")
    rulings = fight.rulings
    packed["queue"][: len(fight.to_act)] = [seat_of(fight, name) for name in fight.to_act]
    fill(
        packed,
        declare_at_opening=rulings["guard"] == "round",
        roll_once=rulings["extra_turn_dice"] == "once",
        ties_each_round=rulings["speed_ties"] == "each-round",
        combat_dice=[count_and_sides(combat_dice(points, rulings["dice_19"])) for points in range(MOST_POINTS + 1)],
        slots=_slots(rulings["extra_turn_speed"]),
        queued=len(fight.to_act),
        had_turn=seats_of(fight, [each.name for each in fight.fighters if each.last_round == fight.round]),
        to_declare=seats_of(fight, [name for name in fight.to_declare if fight[name].standing]),
        declared_at_opening=fight.declared_at_opening,
        affected=seats_of(fight, [each.name for each in fight.fighters if each.effects]),
        ending=seats_of(fight, [effect.turn_of for each in fight.fighters for effect in each.effects]),
    )


@cache
def _slots(ruling: str) -> Record:
    """The slots for each Speed, and then -1."""
    table = np.full(FIGHT["slots"].shape, -1, np.int16)
    for speed, row in enumerate(table):
        row[: len(slots(speed, ruling))] = slots(speed, ruling)
    return table


def pack_fighter(state: Record, sheet: Record, fight: Fight, fighter: Fighter, things: Sequence[str]) -> None:
    orders, traits = sheet["tactic"]["orders"], fighter.traits
    if fighter.out_of_reach or (things and VERBS.index(options.SWITCH) in orders["verb"]):
        raise Uncovered("a fighter out of reach" if fighter.out_of_reach else "orders to switch items")
    stats = [getattr(fighter, stat) for stat in STATS]
    fill(state, ap=fighter.ap, mp=fighter.mp, guard=fighter.guard, offence=fighter.offence, stats=stats)
    _pack_history(state, fight, fighter)
    powers = [power for power in fighter.powers if power.name in things]
    # Points that are neither spent nor looked at are not counted, or no state would ever come round again.
    numbers = orders["number"].tolist()
    if _AP in numbers or any(not power.mental for power in powers):
        sheet["ap_income"] = 1 + sum(trait.ap_income for trait in traits)
    if _MP in numbers or any(power.mental for power in powers):
        sheet["mp_income"] = 1 + sum(trait.mp_income for trait in traits)
    sheet["strikes"] = 1 + sum(trait.extra_attacks for trait in traits)
    if traits:
        fill(
            sheet,
            keywords=_bits([keyword for trait in traits for keyword in trait.keywords]),
            boosts=[sum(trait.boosts.get(keyword, 0) for trait in traits) for keyword in KEYWORDS],
            blocks=[sum(trait.blocks.get(keyword, 0) for trait in traits) for keyword in KEYWORDS],
        )
    if special := fighter.special_attack:
        _pack_formula(sheet["special"], special.damage, special.rank)
        fill(sheet["special"], damages=True, mental=True, keywords=_bits(special.keywords))
    for place, name in enumerate(things):
        means = sheet["things"][place]
        means["cost"] = FAR
        if (power := fighter.power(name)) and power.for_combat:
            _pack_power(means, fighter, power)
        elif (trait := fighter.trait(name)) and trait.triggered and not (special and special.name == name):
            if fighter.uses_left(trait) > MOST_USES:
                raise Uncovered(f"more than {MOST_USES} uses of one thing")
            state["uses"][place] = max(fighter.uses_left(trait), 0)
            _pack_effects(means, trait, trait.heal)


def _pack_history(state: Record, fight: Fight, fighter: Fighter) -> None:
    if len(fighter.effects) > MOST_EFFECTS or len(fighter.tie_rolls) > MOST_TIES:
        raise Uncovered("so many timed effects or ties on one fighter")
    for place, effect in enumerate(fighter.effects):
        left = effect.until - fight.round
        if effect.stat not in STATS or left > LONGEST_EFFECT:
            raise Uncovered(f"an effect on Life, or for more than {LONGEST_EFFECT} rounds")
        state["effects"][place] = effect.change, STATS.index(effect.stat), seat_of(fight, effect.turn_of), left
    for place, (slot, rolls) in enumerate(fighter.tie_rolls.items()):
        digits = sum(roll << TIE_ROLLS - DIGIT * throws for throws, roll in enumerate(rolls, 1))
        state["ties"][place] = slot + 1 << TIE_ROLLS | digits


def _pack_power(means: Record, user: Fighter, power: Power) -> None:
    _pack_effects(means, power, power.damage or power.heal)
    fill(
        means,
        cost=user.cost(power),
        least_mental_power=power.cost * power.mental,
        mental=power.mental,
        aim=AIMS.index(power.target),
        damages=bool(power.damage),
        with_roll=power.with_roll,
        keywords=_bits(power.keywords),
    )


def _pack_effects(means: Record, effects: Effects, formula: str) -> None:
    if effects.rounds > LONGEST_EFFECT:
        raise Uncovered(f"an effect for more than {LONGEST_EFFECT} rounds")
    _pack_formula(means, formula or "0")
    fill(means, heals=bool(effects.heal), rounds=effects.rounds, changes=[effects.changes.get(s, 0) for s in STATS])


def _pack_formula(means: Record, text: str, rank: int = 0) -> None:
    formula = Formula.read(text)
    count, sides = count_and_sides(next(iter(formula.dice), None))
    added = formula.modifier({**dict.fromkeys(STATS, 0), "rank": rank})
    times = [sum(times for times, part in formula.terms if part == stat) for stat in STATS]
    fill(means, count=count, sides=sides, added=added, times=times)


def _bits(keywords: Sequence[Keyword]) -> int:
    return sum(1 << place for place, keyword in enumerate(KEYWORDS) if keyword in keywords)
