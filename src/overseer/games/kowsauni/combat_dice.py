"""The author's table of Combat Dice."""

from functools import cache

from overseer.dice import Formula
from overseer.engine import Dice

_TABLE = (
    *("1d3", "1d6", "1d8", "1d12", "3d4", "2d8", "3d6", "5d4", "3d8", "6d4"),
    *("3d10", "4d8", "3d12", "6d6", "5d8", "7d6", "4d12", "6d8", "5d10", "7d8"),
)
MOST_POINTS = len(_TABLE)


@cache
def combat_dice(points: int, row_19: str) -> Dice | None:
    """The dice for so many points. An effect can push the points off either end of the table."""
    if points <= 0:
        return None
    return Formula.read(row_19 if points == 19 else _TABLE[min(points, MOST_POINTS) - 1]).dice[0]
