"""What a compiled turn may call: the table and the orders, over a fight's record. Fighters are known by seat."""

from collections.abc import Callable

import numpy as np

from overseer.engine.fighter import Status
from overseer.engine.kernel import MULTIPLIER
from overseer.engine.kernel.compiling import compiled, inlined
from overseer.engine.kernel.layout import ALWAYS, MOST_TARGETS, MOST_THROWS, NOBODY, ROLL, STATUS_BITS, STATUSES, Record

DOWN, DEAD, FLED, AVOIDED = map(STATUSES.index, (Status.DOWN, Status.DEAD, Status.FLED, Status.AVOIDED))
UNAIMED = -1
LEAST = -1
"""The verb that is chosen when no order fits, which stands for the option that does least."""

_MULTIPLIER, _ONE, _HALF = np.uint64(MULTIPLIER), np.uint64(1), np.uint64(32)
_SMALL = 31  # Masking an index shows the compiler that it is not negative, which saves a test at each use.
_DE_BRUIJN = 0x077CB531
_SEAT_OF = np.argsort([_DE_BRUIJN << seat >> 27 & 31 for seat in range(32)])


@inlined
def going(fight: Record) -> bool:
    """Whether to play another turn straight away. A walk takes them one at a time."""
    fight.last_roll = 0
    return not (fight.over | fight.walking | fight.unfit) and bool(fight.round <= fight.last_round)


@inlined
def has(seats: int, seat: int) -> bool:
    return (seats >> seat) & 1 == 1


@inlined
def first(seats: int) -> int:
    """The lowest bit, times a de Bruijn sequence, has its own number in the top five bits."""
    return int(_SEAT_OF[(seats & -seats) * _DE_BRUIJN >> 27 & 31] & _SMALL)


@inlined
def foes(fight: Record, seat: int) -> int:
    return int(fight.standing & fight.foes[seat])


@inlined
def allies(fight: Record, seat: int) -> int:
    return int(fight.standing & ~fight.foes[seat])


@inlined
def leave(fight: Record, seat: int, status: int) -> None:
    fight.standing &= ~(1 << seat)
    fight.statuses |= status << STATUS_BITS * seat
    fight.over |= not allies(fight, seat)


@inlined
def throw(fight: Record, count: int, sides: int) -> int:
    if not count:
        return 0
    total = count
    if fight.walking:
        total += _branch(fight, count, sides, 1, 0)
    else:
        dice = fight.dice
        for _ in range(count):
            dice = dice * _MULTIPLIER + _ONE
            total += np.int64(dice >> _HALF) * sides >> 32  # type: ignore[assignment]
        fight.dice = dice
    fight.last_roll = total
    return total


@inlined
def reaches(fight: Record, count: int, sides: int, low: int, high: int) -> bool:
    """Whether a throw is within the bounds, which a walk follows as two branches."""
    if fight.walking:
        return _branch(fight, count, sides, low, high) == 0
    total = throw(fight, count, sides)
    return (low <= total) & (total <= high)


@compiled
def _branch(fight: Record, count: int, sides: int, low: int, high: int) -> int:
    """Note a throw for the solver, which has said in advance how it goes."""
    if fight.thrown == MOST_THROWS:
        fight.unfit = 1
        return 0
    noted = fight.throws[fight.thrown]
    fight.thrown += 1
    noted.count, noted.sides, noted.low, noted.high = count, sides, low, high
    return int(noted.branch)


Choice = tuple[int, int, int, int]


def chooser(
    open_to: Callable[[Record, int, int, int, int], int], usual: tuple[int, ...]
) -> Callable[[Record, int, int], Choice]:
    """A game's way to ask a fighter a question, for a verb, target, thing and manner.

    `open_to` gives the seats at which a fighter could now aim a verb, thing and manner, or `UNAIMED` if it is open and
    takes none. `usual` has each question's first verb: knowing it, the compiler makes a habit a straight path.
    """

    @compiled
    def by_orders(fight: Record, seat: int, question: int) -> Choice:
        fighter, sheet = fight.fighters[seat], fight.sheets[seat]
        for place in range(sheet.first_order[question], sheet.first_order[question + 1]):
            order = sheet.orders[place & _SMALL]
            seats = (
                open_to(fight, seat, order.verb, order.thing, order.manner) if _applies(fight, fighter, order) else 0
            )
            if seats:
                target = _aim(fight, seat, order, seats)
                if target != NOBODY:
                    fighter.followed |= order.once
                    return order.verb, target & _SMALL, order.thing, order.manner
        return LEAST, seat, 0, 0

    @inlined
    def choose(fight: Record, seat: int, question: int) -> Choice:
        fight.posts += fight.asked != seat
        fight.asked = seat
        if has(fight.sheets[seat].habits, question):
            seats = open_to(fight, seat, usual[question], 0, 0)
            if seats == UNAIMED:
                return usual[question], seat, 0, 0
            if seats and not seats & (seats - 1):
                return usual[question], first(seats), 0, 0
        return by_orders(fight, seat, question)

    return choose


@inlined
def _applies(fight: Record, fighter: Record, order: Record) -> bool:
    if fighter.followed & order.once:
        return False
    if order.number == ALWAYS:
        return True
    if order.number == ROLL:
        return bool(max(order.low, 1) <= fight.last_roll <= order.high)
    return bool(order.low <= fighter.words[order.number] <= order.high)


@inlined
def _aim(fight: Record, seat: int, order: Record, seats: int) -> int:
    """The one target that the order means, as `Phrase.among` finds it."""
    named = order.targets[0] != NOBODY
    if seats == UNAIMED:
        return NOBODY if named and not order.pick else seat
    return _among_several(fight, order, seats) if named or seats & (seats - 1) else first(seats)


@compiled
def _among_several(fight: Record, order: Record, seats: int) -> int:
    for place in range(MOST_TARGETS):
        if order.targets[place] != NOBODY and has(seats, order.targets[place]):
            return int(order.targets[place])
    if not order.pick:
        return NOBODY
    picked = first(seats)
    for seat in range(picked + 1, fight.size):
        if has(seats, seat) and order.pick * (fight.fighters[seat].hp - fight.fighters[picked].hp) < 0:
            picked = seat
    return picked
