"""Exact distributions, as the number of ways in which each total can come up."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from math import comb

from overseer.dice.notation import Dice
from overseer.refusal import Refusal

MAX_FACES = 2_000
MAX_FACES_KEEPING = 500
MAX_TOTALS = 10_000

Ways = dict[int, int]


def distribution(terms: Iterable[tuple[int, Dice]], modifier: int = 0) -> Ways:
    """The ways to each total of a modifier and so many times each of some dice, lowest total first."""
    terms = list(terms)
    faces = sum(dice.count * dice.sides for _, dice in terms)
    spread = sum(abs(times) * (dice.highest - dice.lowest) for times, dice in terms)
    limit = MAX_FACES_KEEPING if any(dice.keep for _, dice in terms) else MAX_FACES
    if faces > limit or spread > MAX_TOTALS:
        raise Refusal(
            f"That roll is too large for exact odds. The limit is {limit:,} faces in all (dice times sides) "
            f"and {MAX_TOTALS:,} totals."
        )
    ways = {modifier: 1}
    for times, dice in terms:
        summed: Counter[int] = Counter()
        for total, count in _totals(dice).items():
            for before, others in ways.items():
                summed[before + times * total] += count * others
        ways = summed
    return dict(sorted(ways.items()))


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Ways:
    if dice.keep:
        return _kept_totals(dice)
    ways = [1]
    for _ in range(dice.count):
        running = [0, *accumulate(ways + [0] * (dice.sides - 1))]
        ways = [running[end] - running[max(end - dice.sides, 0)] for end in range(1, len(running))]
    return dict(enumerate(ways, dice.count))


def _kept_totals(dice: Dice) -> Ways:
    """Deal out the faces from the best to the worst, so that the first dice dealt are those kept."""
    faces = range(dice.sides, 0, -1) if dice.keep > 0 else range(1, dice.sides + 1)
    ways = Counter({(0, 0): 1})
    for face in faces:
        dealing: Counter[tuple[int, int]] = Counter()
        for (dealt, total), count in ways.items():
            for more in range(dice.count - dealt + 1):
                kept = min(more, max(dice.lowest - dealt, 0))
                dealing[dealt + more, total + kept * face] += count * comb(dice.count - dealt, more)
        ways = dealing
    return {total: count for (dealt, total), count in ways.items() if dealt == dice.count}
