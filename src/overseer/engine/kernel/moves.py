"""What a compiled turn may call: the table and the orders, over a fight's record. Fighters are known by seat."""

from collections.abc import Callable, Sequence

import numpy as np

from overseer.engine.actions import Verb
from overseer.engine.fighter import Status
from overseer.engine.kernel import MULTIPLIER
from overseer.engine.kernel.compiling import compiled, inlined
from overseer.engine.kernel.layout import (
    ALWAYS,
    MOST_TARGETS,
    MOST_THROWS,
    NO_ROUNDS,
    NOBODY,
    ROLL,
    ROUTINE,
    STATUS_BITS,
    STATUSES,
    WALKING,
    Record,
)

DOWN, DEAD, FLED, AVOIDED = map(STATUSES.index, (Status.DOWN, Status.DEAD, Status.FLED, Status.AVOIDED))
UNAIMED = -1
LEAST = -1
"""The verb that is chosen when no order fits, which stands for the option that does least."""

_MULTIPLIER, _ONE, _HALF = np.uint64(MULTIPLIER), np.uint64(1), np.uint64(32)
_SMALL = 31  # Masking an index shows the compiler that it is not negative, which saves a test at each use.
_DE_BRUIJN = 0x077CB531
_SEAT_OF = np.argsort([_DE_BRUIJN << seat >> 27 & 31 for seat in range(32)])


@inlined
def begin(fight: Record) -> None:
    if fight.mode != WALKING:
        fight.mode = ROUTINE * (fight.sheets[0].tactic.routine & fight.sheets[1].tactic.routine)


@inlined
def going(fight: Record) -> bool:
    """Whether to play another turn straight away. A fight that is over has no rounds left, and nor has a walk."""
    fight.last_roll = 0
    return bool(fight.round <= fight.last_round)


def seated(act: Callable[[Record, int], None]) -> Callable[[Record, int], None]:
    """Compile a fighter's turn again for each seat of a routine, which is what ranking builds spends its time on.

    Knowing the seat and the mode, the compiler drops every choice and works out every address in advance."""

    @inlined
    def by_seat(fight: Record, seat: int) -> None:
        if fight.mode != ROUTINE:
            act(fight, seat)
        elif seat:
            act(fight, 1)
        else:
            act(fight, 0)

    return by_seat


@inlined
def has(seats: int, seat: int) -> bool:
    return (seats >> seat) & 1 == 1


@inlined
def first(seats: int) -> int:
    """The lowest bit, times a de Bruijn sequence, has its own number in the top five bits."""
    return int(_SEAT_OF[(seats & -seats) * _DE_BRUIJN >> 27 & 31] & _SMALL)


@inlined
def rest(seats: int) -> int:
    """All but the first."""
    return seats & seats - 1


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
    if not allies(fight, seat):
        fight.over, fight.last_round = 1, NO_ROUNDS


@inlined
def throw(fight: Record, count: int, sides: int) -> int:
    if not count:
        return 0
    total = count
    if fight.mode == WALKING:
        total += _branch(fight, count, sides, 1, 0)
    else:
        total += _face(fight, sides)
        while count > 1:
            total += _face(fight, sides)
            count -= 1
    fight.last_roll = total
    return total


@inlined
def _face(fight: Record, sides: int) -> int:
    """Counted from 0."""
    fight.dice = fight.dice * _MULTIPLIER + _ONE
    return int(np.int64(fight.dice >> _HALF) * sides >> 32)


@inlined
def reaches(fight: Record, count: int, sides: int, low: int, high: int) -> bool:
    """Whether a throw is within the bounds, which a walk follows as two branches."""
    if fight.mode == WALKING:
        return _branch(fight, count, sides, low, high) == 0
    return bool(np.uint64(throw(fight, count, sides) - low) <= np.uint64(high - low))  # Below `low` wraps round.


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
    open_to: Callable[[Record, int, int, int, int], int], verbs: Sequence[Verb], questions: Sequence[Sequence[Verb]]
) -> Callable[[Record, int, int], Choice]:
    """A game's way to ask a fighter a question, for a verb, target, thing and manner.

    `open_to` gives the seats at which a fighter could now aim a verb, thing and manner, or `UNAIMED` if it is open and
    takes none. Knowing each question's first verb, the compiler makes a habit a straight path.
    """
    usual = tuple(verbs.index(answers[0]) for answers in questions)

    @compiled
    def by_orders(fight: Record, seat: int, question: int) -> Choice:
        fighter, tactic = fight.fighters[seat], fight.sheets[seat].tactic
        for place in range(tactic.first_order[question], tactic.first_order[question + 1]):
            order = tactic.orders[place]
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
        if fight.mode == ROUTINE:
            return usual[question], 1 - seat & 1, 0, 0
        if has(fight.sheets[seat].tactic.habits, question):
            seats = open_to(fight, seat, usual[question], 0, 0)
            if seats == UNAIMED:
                return usual[question], seat, 0, 0
            if seats and not rest(seats):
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
    return _among_several(fight, seat, order, seats) if named or rest(seats) else first(seats)


@compiled
def _among_several(fight: Record, own: int, order: Record, seats: int) -> int:
    for place in range(MOST_TARGETS):
        if order.targets[place] == NOBODY:
            break
        if has(seats, order.targets[place] ^ own):
            return int(order.targets[place] ^ own)
    if not order.pick:
        return NOBODY
    picked, seats = first(seats), rest(seats)
    while seats:
        seat, seats = first(seats), rest(seats)
        if order.pick * (fight.fighters[seat].hp - fight.fighters[picked].hp) < 0:
            picked = seat
    return picked
