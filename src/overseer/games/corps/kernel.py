"""The CORPS turn, compiled for the lab. `rules.py` and `magic.py` are the truth, and this follows them."""

from overseer.engine.kernel.compiling import carray, compiled, entry, inlined
from overseer.engine.kernel.layout import FAR, NOBODY, Record
from overseer.engine.kernel.moves import (
    DOWN,
    FLED,
    UNAIMED,
    allies,
    begin,
    chooser,
    first,
    foes,
    going,
    has,
    leave,
    reaches,
    rest,
    seated,
    throw,
)
from overseer.engine.kernel.packing import Kernel
from overseer.games.corps import options
from overseer.games.corps.kernel_layout import FIGHT, SHAPES, VERBS, pack_fight, pack_fighter
from overseer.games.corps.rolls import STANDARD_ROLL

ATTACK, CAST, GRAPPLE, BREAK_FREE, TAKE_COVER, FLEE = map(
    VERBS.index, (options.ATTACK, options.CAST, options.GRAPPLE, options.BREAK_FREE, options.TAKE_COVER, options.FLEE)
)
MELEE, RANGED, AREA, LINE, BLAST, CLOSE_IN = range(len(SHAPES))
DICE, SIDES = STANDARD_ROLL.count, STANDARD_ROLL.sides


@inlined
def open_to(fight: Record, seat: int, verb: int, thing: int, _: int) -> int:
    fighter = fight.fighters[seat]
    if fighter.grappling != NOBODY:
        if verb == ATTACK:
            return 1 << int(fighter.grappling)
        return UNAIMED * (verb not in (CAST, GRAPPLE, TAKE_COVER, FLEE))
    if verb == ATTACK:
        return foes(fight, seat)
    if verb == CAST:
        spell = fight.sheets[seat].spells[thing]
        if spell.cost > fighter.power_points:
            return 0
        return worth_healing(fight, seat, spell) if spell.heals else foes(fight, seat)
    if verb == GRAPPLE:
        return foes(fight, seat) & ~int(fight.grapplers)
    return 0 if verb == BREAK_FREE or (verb == TAKE_COVER and fighter.cover) else UNAIMED


@compiled
def worth_healing(fight: Record, caster: int, spell: Record) -> int:
    hurt = aims = 0
    for seat in range(fight.size):
        hurt |= (fight.fighters[seat].hp < fight.sheets[seat].max_hp) << seat
    for seat in range(fight.size):
        if has(allies(fight, caster), seat) and (spread(fight, spell, seat) | spell.catches_caster << caster) & hurt:
            aims |= 1 << seat
    return aims


choose = chooser(open_to, VERBS, [VERBS])


@inlined
def turn(fight: Record) -> None:
    if fight.next < fight.queued:
        fight.next += 1
        take_turn(fight, fight.queue[fight.next - 1])
        return
    if not fight.ordered:
        roll_initiative(fight)
    fight.round += 1
    fight.next = 0


@compiled
def roll_initiative(fight: Record) -> None:
    """Only the order is kept, so that the solver sees two states where the dice have hundreds."""
    fight.ordered, fight.queued = 1, 0
    for seat in range(fight.size):
        if has(fight.standing, seat):
            sheet = fight.sheets[seat]
            rolled = sheet.initiative + (0 if sheet.has_rolled else throw(fight, DICE, SIDES))
            fight.haste[seat] = rolled * 2**24 + sheet.quickness
            place = fight.queued
            while place and fight.haste[fight.queue[place - 1]] < fight.haste[seat]:
                fight.queue[place] = fight.queue[place - 1]
                place -= 1
            fight.queue[place] = seat
            fight.queued += 1


@seated
@inlined
def take_turn(fight: Record, seat: int) -> None:
    fighter = fight.fighters[seat]
    if not has(fight.standing, seat):
        return
    if fighter.stunned:
        fighter.stunned -= 1
        return
    verb, target, spell, _ = choose(fight, seat, 0)
    if verb == ATTACK:
        shape = CLOSE_IN if fighter.grappling != NOBODY else RANGED if fight.sheets[seat].weapons[0].ranged else MELEE
        attack(fight, seat, target, defense(fight, target, shape))
    elif verb == CAST:
        cast(fight, seat, fight.sheets[seat].spells[spell], target)
    elif verb == GRAPPLE:
        grapple(fight, seat, target)
    elif verb == BREAK_FREE:
        if fighter.holder or beats(fight, fight.sheets[seat].wrestling, defense(fight, fighter.grappling, CLOSE_IN)):
            release(fight, seat)
    elif verb == TAKE_COVER:
        fighter.cover = 1
    elif verb == FLEE:
        flee(fight, seat)


@inlined
def defense(fight: Record, seat: int, shape: int) -> int:
    fighter = fight.fighters[seat]
    situation = 4 * (fighter.stunned > 0) + 2 * (fighter.grappling != NOBODY) + fighter.cover
    return int(fight.sheets[seat].defenses[situation, shape])


@inlined
def beats(fight: Record, modifier: int, met: int) -> bool:
    return reaches(fight, DICE, SIDES, met - modifier, FAR)


@inlined
def attack(fight: Record, seat: int, target: int, met: int) -> None:
    attacker = fight.fighters[seat]
    weapon = fight.sheets[seat].weapons[int(attacker.grappling != NOBODY)]
    attacker.cover &= weapon.ranged
    if beats(fight, weapon.hit, met):
        wound(fight, target, throw(fight, weapon.count, weapon.sides) + weapon.added)


@inlined
def wound(fight: Record, seat: int, damage: int) -> None:
    fighter = fight.fighters[seat]
    fighter.hp = max(fighter.hp - max(damage, 0), 0)
    if not fighter.hp:
        leave(fight, seat, DOWN)
        release(fight, seat)


@compiled
def grapple(fight: Record, seat: int, target: int) -> None:
    attacker = fight.fighters[seat]
    attacker.cover = 0
    if beats(fight, fight.sheets[seat].wrestling, defense(fight, target, MELEE)):
        attacker.grappling, fight.fighters[target].grappling, attacker.holder = target, seat, 1
        fight.grapplers |= 1 << seat | 1 << target


@compiled
def release(fight: Record, seat: int) -> None:
    other = fight.fighters[seat].grappling
    if other != NOBODY:
        for each in (seat, other):
            fight.fighters[each].grappling, fight.fighters[each].holder = NOBODY, 0
            fight.grapplers &= ~(1 << each)


@compiled
def flee(fight: Record, runner: int) -> None:
    for foe in range(fight.size):
        busy = fight.sheets[foe].weapons[0].ranged or fight.fighters[foe].stunned or has(fight.grapplers, foe)
        if has(foes(fight, runner), foe) and has(fight.standing, runner) and not busy:
            attack(fight, foe, runner, fight.sheets[runner].passive_defense)
    if has(fight.standing, runner):
        leave(fight, runner, FLED)


@compiled
def spread(fight: Record, spell: Record, target: int) -> int:
    row, seats = allies(fight, target), 1 << target
    before, after = row & (seats - 1), row & -2 * seats
    if spell.shape in (LINE, AREA):
        seats |= after & -after
    while rest(before):
        before = rest(before)
    return row if spell.shape == BLAST else seats | before if spell.shape == AREA else seats


@compiled
def cast(fight: Record, caster: int, spell: Record, target: int) -> None:
    fight.fighters[caster].power_points -= spell.cost
    if spell.shape == MELEE and not spell.heals:
        fight.fighters[caster].cover = 0
    targets = spread(fight, spell, target) | spell.catches_caster << caster
    affected = targets if spell.heals else affected_among(fight, caster, spell, targets)
    amount = throw(fight, spell.count, spell.sides) + spell.added if affected else 0
    for seat in range(fight.size):
        fighter = fight.fighters[seat]
        if has(affected, seat) and spell.heals:
            fighter.hp = min(fighter.hp + max(amount, 0), fight.sheets[seat].max_hp)
        elif has(affected, seat):
            wound(fight, seat, amount)
            fighter.stunned = max(fighter.stunned, spell.stun * has(fight.standing, seat))


@compiled
def affected_among(fight: Record, caster: int, spell: Record, targets: int) -> int:
    if spell.save == NOBODY and not rest(targets):
        return targets * beats(fight, spell.hit, defense(fight, first(targets), spell.shape))
    affected, rolled = 0, throw(fight, DICE, SIDES) + spell.hit if spell.save == NOBODY else 0
    while targets:
        seat = first(targets & ~(1 << caster) or targets)  # A caster who is caught saves last.
        targets &= ~(1 << seat)
        if spell.save == NOBODY:
            affected |= (rolled >= defense(fight, seat, spell.shape)) << seat
        else:
            affected |= (not beats(fight, fight.sheets[seat].saves[spell.save], spell.difficulty)) << seat
    return affected


@entry
def play(address: int) -> None:
    fight = carray(address, 1, FIGHT)[0]
    begin(fight)
    while True:
        turn(fight)
        if not going(fight):
            return


KERNEL = Kernel(FIGHT, play, VERBS, [VERBS], pack_fight, pack_fighter)
