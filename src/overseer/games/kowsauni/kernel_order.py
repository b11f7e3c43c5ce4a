"""Who acts when, compiled for the lab. `turn_order.py` is the truth."""

from overseer.engine.kernel.compiling import compiled, inlined
from overseer.engine.kernel.layout import WALKING, Record
from overseer.engine.kernel.moves import has, throw
from overseer.games.kowsauni.kernel_layout import DIGIT, MOST_TIES, MOST_TURNS, TIE_ROLLS
from overseer.games.kowsauni.state import MAX_SPEED
from overseer.games.kowsauni.stats import STATS
from overseer.games.kowsauni.turn_order import D10, MOST_THROWS

SPEED = STATS.index("speed")
TIE_DIE = D10.sides


@inlined
def queued_at(fight: Record, place: int) -> int:
    return int(fight.queue[place] & 31)


@compiled
def order_turns(fight: Record) -> None:
    """The order stands from round to round, until a Speed changes or a tie must be rolled again."""
    fight.ordered, fight.queued = 1, 0
    for seat in range(fight.size):
        speed, turn = max(0, min(fight.fighters[seat].stats[SPEED], MAX_SPEED)), 0
        while has(fight.standing, seat) and fight.slots[speed, turn] >= 0:
            if fight.queued == MOST_TURNS:
                fight.unfit = 1
                return
            enqueue(fight, seat, fight.slots[speed, turn])
            turn += 1
    start = 0
    for end in range(1, fight.queued + 1):
        if end == fight.queued or fight.speeds[end] != fight.speeds[start]:
            if end - start > 1:
                break_tie(fight, start, end)
            start = end


@compiled
def enqueue(fight: Record, seat: int, slot: int) -> None:
    place = fight.queued
    while place and fight.speeds[place - 1] < slot:
        fight.queue[place], fight.speeds[place] = fight.queue[place - 1], fight.speeds[place - 1]
        place -= 1
    fight.queue[place], fight.speeds[place] = seat, slot
    fight.queued += 1


@compiled
def break_tie(fight: Record, start: int, end: int) -> None:
    slot, rolls, afresh = fight.speeds[start] + 1, fight.tie_rolls, fight.ties_each_round
    fight.ordered &= not afresh
    for place in range(start, end):
        rolls[place] = fight.fighters[fight.queue[place]].ties[kept_at(fight, place)]
        afresh |= not rolls[place]
    for place in range(start, end if afresh else start):
        rolls[place] = slot << TIE_ROLLS
    if fight.mode == WALKING and afresh:
        # Only duels are walked. Either is as likely to win, and eleven equal throws are too rare to count.
        rolls[start + throw(fight, 1, 2) - 1] += 1 << TIE_ROLLS - DIGIT
        for place in range(start, end):
            rolls[place] += 1 << TIE_ROLLS - DIGIT
    roll_until_apart(fight, start, end)
    for place in range(start, end):
        if not fight.ties_each_round:
            fight.fighters[fight.queue[place]].ties[kept_at(fight, place)] = rolls[place]
        while place > start and rolls[place - 1] < rolls[place]:
            rolls[place - 1], rolls[place] = rolls[place], rolls[place - 1]
            fight.queue[place - 1], fight.queue[place] = fight.queue[place], fight.queue[place - 1]
            place -= 1


@compiled
def roll_until_apart(fight: Record, start: int, end: int) -> None:
    rolls = fight.tie_rolls
    for throws in range(MOST_THROWS):
        so_far, settled = TIE_ROLLS - DIGIT * throws, True
        for place in range(start, end):
            alike = 0
            for other in range(start, end):
                alike += rolls[other] >> so_far == rolls[place] >> so_far
            settled &= alike == 1
            if alike > 1 and not rolls[place] & (1 << so_far) - 1:
                rolls[place] |= throw(fight, 1, TIE_DIE) << so_far - DIGIT
        if settled:
            return


@compiled
def kept_at(fight: Record, place: int) -> int:
    """Where the fighter at that place in the queue keeps their rolls for its slot."""
    ties = fight.fighters[fight.queue[place]].ties
    for at in range(MOST_TIES):
        if not ties[at] or ties[at] >> TIE_ROLLS == fight.speeds[place] + 1:
            return at
    fight.unfit = 1
    return 0
