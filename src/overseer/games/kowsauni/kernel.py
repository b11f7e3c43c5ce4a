"""Kowsauni's turn, compiled for the lab. `rules.py` and `actions.py` are the truth, and this follows them."""

from overseer.engine.kernel.compiling import carray, compiled, entry, inlined
from overseer.engine.kernel.layout import NOBODY, WALKING, Record
from overseer.engine.kernel.moves import (
    DOWN,
    UNAIMED,
    allies,
    begin,
    chooser,
    first,
    foes,
    going,
    has,
    leave,
    rest,
    seated,
    throw,
)
from overseer.engine.kernel.packing import Kernel
from overseer.games.kowsauni import options
from overseer.games.kowsauni.combat_dice import MOST_POINTS
from overseer.games.kowsauni.kernel_layout import AIMS, FIGHT, MOST_EFFECTS, QUESTIONS, VERBS, pack_fight, pack_fighter
from overseer.games.kowsauni.kernel_order import SPEED, order_turns, queued_at
from overseer.games.kowsauni.stats import STATS

ATTACK, SPECIAL_ATTACK, USE, ACTIVATE, OFFENCE = map(
    VERBS.index, (options.ATTACK, options.SPECIAL_ATTACK, options.USE, options.ACTIVATE, options.OFFENCE)
)
ACTION, STANCE = range(len(QUESTIONS))
POWER, DEFENSE, COMBAT_DICE, MENTAL_POWER = map(
    STATS.index, ("physical_power", "defense", "combat_dice", "mental_power")
)
FOE, FOES, SELF = map(AIMS.index, ("foe", "foes", "self"))
STAT_COUNT = len(STATS)


@inlined
def score(fighter: Record, stat: int) -> int:
    return int(max(fighter.stats[stat], 0))


@inlined
def open_to(fight: Record, seat: int, verb: int, thing: int, _: int) -> int:
    fighter, sheet = fight.fighters[seat], fight.sheets[seat]
    if verb == ATTACK:
        return foes(fight, seat)
    if verb == SPECIAL_ATTACK:
        return foes(fight, seat) if sheet.special.damages else 0
    if verb == ACTIVATE:
        return UNAIMED if fighter.uses[thing] and not has(fight.activated, thing) else 0
    if verb != USE:
        return UNAIMED
    power = sheet.things[thing]
    saved = fighter.mp if power.mental else fighter.ap
    if saved < power.cost or score(fighter, MENTAL_POWER) < power.least_mental_power:
        return 0
    if power.aim in (FOE, FOES):
        return foes(fight, seat) if power.aim == FOE else UNAIMED
    return 1 << seat if power.aim == SELF else allies(fight, seat)


choose = chooser(open_to, VERBS, QUESTIONS)


@inlined
def turn(fight: Record) -> None:
    if fight.next == fight.queued:
        begin_round(fight)
    elif fight.to_declare:
        declare_at_opening(fight)
    else:
        seat = queued_at(fight, fight.next)
        fight.next += 1
        if has(fight.standing, seat):
            if has(fight.ending, seat):
                expire(fight, seat)
            take_turn(fight, seat)


@inlined
def begin_round(fight: Record) -> None:
    fight.round += 1
    fight.next = fight.had_turn = 0
    if fight.affected:
        expire(fight, NOBODY)
    if not fight.ordered:
        order_turns(fight)
    fight.declared_at_opening = fight.declare_at_opening
    if fight.declare_at_opening:
        fight.to_declare = fight.standing
        for seat in range(fight.size):
            fight.fighters[seat].guard = fight.fighters[seat].offence = 0


@compiled
def declare_at_opening(fight: Record) -> None:
    place = fight.next
    while not has(fight.to_declare, queued_at(fight, place)):
        place += 1
    fight.to_declare &= ~(1 << queued_at(fight, place))
    declare(fight, queued_at(fight, place))


@seated
@inlined
def take_turn(fight: Record, seat: int) -> None:
    fighter = fight.fighters[seat]
    if not has(fight.had_turn, seat):
        fight.had_turn |= 1 << seat
        fighter.ap += fight.sheets[seat].ap_income
        fighter.mp += fight.sheets[seat].mp_income
        if not fight.declared_at_opening:
            fighter.guard = fighter.offence = 0
            declare(fight, seat)
    act(fight, seat)
    if fight.mode == WALKING:
        forget_spent_roll(fight, seat)


@compiled
def forget_spent_roll(fight: Record, seat: int) -> None:
    """A roll that can join no further attack would only split the solver's states."""
    for place in range(fight.next, fight.queued):
        if queued_at(fight, place) == seat:
            return
    fight.fighters[seat].offence = 0


@inlined
def declare(fight: Record, seat: int) -> None:
    fighter = fight.fighters[seat]
    points = min(score(fighter, COMBAT_DICE), MOST_POINTS)
    roll = throw(fight, fight.combat_dice[points, 0], fight.combat_dice[points, 1])
    if roll:
        if choose(fight, seat, STANCE)[0] == OFFENCE:
            fighter.offence = roll
        else:
            fighter.guard += roll


@inlined
def act(fight: Record, seat: int) -> None:
    sheet, fight.activated = fight.sheets[seat], 0
    verb, target, thing, _ = choose(fight, seat, ACTION)
    while verb == ACTIVATE:
        use(fight, seat, sheet.things[thing], target, False)
        fight.activated |= 1 << thing
        fight.fighters[seat].uses[thing] -= 1
        verb, target, thing, _ = choose(fight, seat, ACTION)
    if verb == ATTACK:
        attack(fight, seat, target)
    elif verb in (SPECIAL_ATTACK, USE):
        use(fight, seat, sheet.things[thing] if verb == USE else sheet.special, target, verb == USE)


@inlined
def attack(fight: Record, seat: int, target: int) -> None:
    attacker, sheet = fight.fighters[seat], fight.sheets[seat]
    blow = against_defense(score(attacker, POWER), attacker.offence, fight.fighters[target])
    blow += keyword_changes(fight, seat, sheet.keywords, target)
    # Strikes that are all alike wear down the guard, and then health, as one blow of their sum does.
    wound(fight, target, max(blow, 0) * sheet.strikes, False)
    if fight.roll_once:
        attacker.offence = 0


@compiled
def use(fight: Record, seat: int, means: Record, aim: int, paid_for: bool) -> None:
    user = fight.fighters[seat]
    value = throw(fight, means.count, means.sides) + means.added
    for stat in range(STAT_COUNT):
        value += means.times[stat] * score(user, stat)
    if paid_for:
        user.mp -= means.cost * means.mental
        user.ap -= means.cost * (1 - means.mental)
    targets = foes(fight, seat) if means.aim == FOES else 1 << aim
    while targets:
        target, targets = first(targets), rest(targets)
        if means.damages:
            roll = user.offence * means.with_roll
            blow = value if means.mental else against_defense(value, roll, fight.fighters[target])
            blow += keyword_changes(fight, seat, means.keywords, target)
            wound(fight, target, max(blow, 0), means.mental == 1)
        bestow(fight, seat, means, value, target)
    if means.with_roll and fight.roll_once:
        user.offence = 0


@inlined
def against_defense(attack: int, roll: int, target: Record) -> int:
    lead = attack - score(target, DEFENSE)
    return roll + lead + min(lead, 0)


@inlined
def keyword_changes(fight: Record, seat: int, keywords: int, target: int) -> int:
    change = 0
    while keywords:
        keyword, keywords = first(keywords), rest(keywords)
        change += fight.sheets[seat].boosts[keyword] - fight.sheets[target].blocks[keyword]
    return change


@inlined
def wound(fight: Record, seat: int, blow: int, special: bool) -> None:
    target = fight.fighters[seat]
    guarded = 0 if special else min(target.guard, blow)
    target.guard -= guarded
    target.hp = max(target.hp - blow + guarded, 0)
    if not target.hp:
        leave(fight, seat, DOWN)


@inlined
def bestow(fight: Record, seat: int, means: Record, healing: int, target: int) -> None:
    fighter = fight.fighters[target]
    if means.heals:
        fighter.hp = min(fighter.hp + max(healing, 0), fight.sheets[target].max_hp)
    for stat in range(STAT_COUNT if means.rounds and fighter.hp else 0):
        change = means.changes[stat]
        if change:
            place = 0
            while fighter.effects[place].change and place < MOST_EFFECTS - 1:
                place += 1
            effect = fighter.effects[place]
            fight.unfit |= effect.change != 0
            effect.change, effect.stat, effect.turn_of, effect.rounds_left = change, stat, seat, means.rounds
            fighter.stats[stat] += change
            fight.affected |= 1 << target
            fight.ordered &= stat != SPEED


@compiled
def expire(fight: Record, turn_of: int) -> None:
    """End the effects that are over as that fighter's turn opens or, for nobody, as a new round does."""
    affected, fight.affected, fight.ending = fight.affected, 0, 0
    while affected:
        seat, affected = first(affected), rest(affected)
        fighter = fight.fighters[seat]
        for place in range(MOST_EFFECTS):
            effect = fighter.effects[place]
            if not effect.change:
                continue
            effect.rounds_left -= turn_of == NOBODY
            if effect.rounds_left < 0 or (effect.rounds_left == 0 and effect.turn_of == turn_of):
                fighter.stats[effect.stat] -= effect.change
                fight.ordered &= effect.stat != SPEED
                effect.change = effect.stat = effect.turn_of = effect.rounds_left = 0
            else:
                fight.affected |= 1 << seat
                fight.ending |= (effect.rounds_left == 0) << max(effect.turn_of, 0)


@entry
def play(address: int) -> None:
    fight = carray(address, 1, FIGHT)[0]
    begin(fight)
    while True:
        turn(fight)
        if not going(fight):
            return


KERNEL = Kernel(FIGHT, play, VERBS, QUESTIONS, pack_fight, pack_fighter)
