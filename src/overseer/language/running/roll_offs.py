"""Ties in the order of turns that are settled by throwing dice, again and again until they differ."""

from collections import Counter

from overseer.engine import Roll
from overseer.language.running.evaluator import Evaluator
from overseer.language.running.state import Fight, Fighter
from overseer.language.running.telling import OrderSet, RolledForTie
from overseer.language.running.turn_order import turns_of

MOST_THROWS = 11  # One throw and ten more. A tie that outlasts them goes to whoever joined first.


def begin(scene: Evaluator, fighters: list[Fighter]) -> None:
    """Find who acts at each speed. Rolls that are kept are thrown afresh when someone new ties."""
    fight, order = scene.fight, scene.book.order
    (key,) = order.keys
    assert key
    ranked = [(turn.rank(scene, key), turn.fighter.name) for turn in turns_of(scene, fighters)]
    ties: dict[int, list[str]] = {}
    for speed, name in sorted(ranked, key=lambda turn: -turn[0]):
        ties.setdefault(speed, []).append(name)
    are_kept = scene.formula(order.rolls_are_kept, None)
    if are_kept and len(ties) == len(ranked):
        _set_order(scene, [name for (name,) in ties.values()])
        return
    fight.ties, fight.to_act = ties, [fighter.name for fighter in fighters]
    for speed in ties:
        tied = _standing_at(fight, speed)
        if not are_kept or (len(tied) > 1 and not all(fighter.tie_rolls.get(speed) for fighter in tied)):
            for fighter in tied:
                fighter.tie_rolls.pop(speed, None)


def throw_next(scene: Evaluator) -> None:
    """Throw the next dice that are owed or, when none are, set the round's order."""
    order = []
    for speed in scene.fight.ties:
        tied = _standing_at(scene.fight, speed)
        if fighter := _next_to_throw(tied, speed):
            _throw(scene, fighter, speed)
            return
        tied.sort(key=lambda fighter: fighter.tie_rolls.get(speed, []), reverse=True)
        order += [fighter.name for fighter in tied]
    _set_order(scene, order)


def _set_order(scene: Evaluator, order: list[str]) -> None:
    fight = scene.fight
    if order != fight.order:
        scene.tell(OrderSet(", ".join(order)))
    fight.ties, fight.order, fight.to_act = {}, order, list(order)


def _throw(scene: Evaluator, fighter: Fighter, speed: int) -> None:
    def owed() -> Roll:
        """No die is owed if the rival leaves the fight while it is awaited."""
        assert scene.book.order.roll_off
        is_owed = _next_to_throw(_standing_at(scene.fight, speed), speed) is fighter
        return Roll(purpose, scene.formula(scene.book.order.roll_off, fighter).dice if is_owed else None)

    purpose = f"the tie in {scene.book.order.tied_in}"
    roll = scene.table.roll(fighter, owed)
    if roll.rolled:
        fighter.tie_rolls.setdefault(speed, []).append(roll.total)
        scene.tell(RolledForTie(fighter.name, roll, scene.book.order.tied_in))


def _standing_at(fight: Fight[Fighter], speed: int) -> list[Fighter]:
    return [fighter for name in fight.ties[speed] if (fighter := fight[name]).standing]


def _next_to_throw(fighters: list[Fighter], speed: int) -> Fighter | None:
    for throws in range(MOST_THROWS):
        so_far = {fighter: tuple(fighter.tie_rolls.get(speed, ())[:throws]) for fighter in fighters}
        alike = Counter(so_far.values())
        fighters = [fighter for fighter in fighters if alike[so_far[fighter]] > 1]
        owing = [fighter for fighter in fighters if len(fighter.tie_rolls.get(speed, ())) == throws]
        if owing or not fighters:
            return next(iter(owing), None)
    return None
