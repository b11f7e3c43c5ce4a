"""Who acts when: speed slots, extra turns, and the d10 that breaks ties."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from overseer.engine import Dice, Roll, Table, open_round
from overseer.games.kowsauni import events
from overseer.games.kowsauni.state import MAX_SPEED, Fight, Fighter

D10 = Dice(1, 10)
SPEED_PER_TURN = 10
MOST_THROWS = 11  # One throw and ten more; a tie that outlasts them goes to the order listed.


def slots(speed: int, ruling: str) -> list[int]:
    """The speeds at which a fighter acts in a round."""
    speed = max(0, min(speed, MAX_SPEED))
    extra = speed // SPEED_PER_TURN
    if not extra:
        return [speed]
    if ruling == "minus-ten":
        return [speed - SPEED_PER_TURN * turn for turn in range(extra + 1)]
    return [speed, *(SPEED_PER_TURN * turn for turn in reversed(range(extra)))]


def turns_a_round(fighter: Fighter) -> int:
    return 1 + fighter.score("speed") // SPEED_PER_TURN


def begin_round(table: Table, fight: Fight) -> None:
    standing = fight.standing()
    open_round(table, fight, standing)
    speeds = tuple((fighter.name, fighter.speed) for fighter in standing)
    by_speed, order = _by_speed(speeds, fight.rulings["extra_turn_speed"])
    each_round = fight.rulings["speed_ties"] == "each-round"
    if len(order) == len(by_speed) and not each_round:
        set_order(table, fight, list(order))
        return
    fight.slots = {slot: list(names) for slot, names in by_speed.items()}
    for slot in fight.slots:
        tied = standing_at(fight, slot)
        if each_round or (len(tied) > 1 and any(not fighter.tie_rolls.get(slot) for fighter in tied)):
            for fighter in tied:
                fighter.tie_rolls.pop(slot, None)


@lru_cache(maxsize=256)  # Speeds seldom change from one round to the next.
def _by_speed(speeds: tuple[tuple[str, int], ...], ruling: str) -> tuple[Mapping[int, Sequence[str]], Sequence[str]]:
    """Who acts at each speed, the fastest first, and the order of turns that this makes if nobody is tied."""
    turns = sorted(((slot, name) for name, speed in speeds for slot in slots(speed, ruling)), key=lambda turn: -turn[0])
    by_speed: dict[int, list[str]] = {}
    for slot, name in turns:
        by_speed.setdefault(slot, []).append(name)
    return by_speed, [name for _, name in turns]


def break_ties(table: Table, fight: Fight) -> None:
    """Roll the next d10 that is owed or, when none is, fix the round's order."""
    order = []
    for slot in fight.slots:
        tied = standing_at(fight, slot)
        if len(tied) > 1:
            if fighter := next_to_roll(tied, slot):
                roll_for_tie(table, fight, fighter, slot)
                return
            tied.sort(key=lambda fighter: fighter.tie_rolls.get(slot, []), reverse=True)
        order += [fighter.name for fighter in tied]
    set_order(table, fight, order)


def set_order(table: Table, fight: Fight, order: list[str]) -> None:
    if order != fight.order:
        table.say(events.OrderSet(", ".join(order)))
    fight.slots, fight.order, fight.to_act = {}, order, list(order)


def roll_for_tie(table: Table, fight: Fight, fighter: Fighter, slot: int) -> None:
    def owed() -> Roll:
        """No die is owed if the rival leaves the fight while it is awaited."""
        return Roll("the tie in Speed", D10 if next_to_roll(standing_at(fight, slot), slot) is fighter else None)

    roll = table.roll(fighter, owed)
    if roll.total:
        fighter.tie_rolls.setdefault(slot, []).append(roll.total)
        table.say(events.RolledForTie(fighter.name, roll))


def standing_at(fight: Fight, slot: int) -> list[Fighter]:
    return [fighter for name in fight.slots[slot] if (fighter := fight[name]).standing]


def next_to_roll(fighters: list[Fighter], slot: int) -> Fighter | None:
    for throws in range(MOST_THROWS):
        so_far = {fighter: tuple(fighter.tie_rolls.get(slot, ())[:throws]) for fighter in fighters}
        alike = Counter(so_far.values())
        fighters = [fighter for fighter in fighters if alike[so_far[fighter]] > 1]
        owing = [fighter for fighter in fighters if len(fighter.tie_rolls.get(slot, ())) == throws]
        if owing or not fighters:
            return next(iter(owing), None)
    return None
