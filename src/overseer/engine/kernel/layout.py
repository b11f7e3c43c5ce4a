"""A whole fight as one record, so that compiled code passes a pointer and counts no references.

The record runs: the head, a game's constants, the state, each fighter's state, and each fighter's constant sheet.
Whatever changes in a fight is thus one slice of words, which a driver can reset, compare and hash.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from overseer.engine.fighter import Status

Record = Any  # A numpy record: read by attribute in compiled code, and by key in Python.
Words = NDArray[np.int64]
INDEX = np.uint8  # An index that might be negative costs a test at each use.

SEATS = 20
MOST_ORDERS = 24
MOST_THINGS = 8
MOST_TARGETS = 4
MOST_THROWS = 32
STATUSES = list(Status)
STATUS_BITS = 3
NOBODY = NO_ROUNDS = -1
ALWAYS, ROLL = -1, -2
PICKS = {"": 0, "weakest": 1, "strongest": -1}
FAR = 2**40
PLAYING, ROUTINE, WALKING = range(3)
"""A fight's `mode`. The solver walks it. A routine is a duel in which every answer is a habit."""


def record(words: str = "", **others: Any) -> np.dtype[Any]:
    """A word for each name in `words`, and then the other fields."""
    return np.dtype([*((name, np.int64) for name in words.split()), *others.items()], align=True)


THROW = record("count sides low high branch")
"""One throw on a walked branch. If `low` is above `high` the kernel asked for the total, and otherwise whether it
is within them."""

HEAD = record("last_roll round last_round posts mode unfit thrown", dice=np.uint64, throws=(THROW, MOST_THROWS))
SHARED = record("statuses standing over asked")
ORDER = record("verb manner number low high once pick", thing=INDEX, targets=(np.int64, MOST_TARGETS))
"""A target is its seat XOR the fighter's own, so that a duellist's orders mean the same from either seat."""

TACTIC = record("habits routine", first_order=(INDEX, 6), orders=(ORDER, MOST_ORDERS))
"""A fighter has a habit for a question if their foremost order for it is its first verb, whatever happens."""


def fight_record(
    *, constants: np.dtype[Any], state: np.dtype[Any], fighter: np.dtype[Any], sheet: np.dtype[Any]
) -> Any:
    fighter = _joined(record("hp followed"), fighter)
    # Orders name a fighter's numbers by their place, so the same memory is also an array.
    fighter = np.dtype({**_fields(fighter), "words": (np.dtype((np.int64, fighter.itemsize // 8)), 0)})  # type: ignore[call-overload]
    sheet = _joined(record("max_hp", tactic=TACTIC), sheet)
    seats = record(fighters=(fighter, SEATS), sheets=(sheet, SEATS))
    return _joined(HEAD, record("size", foes=(np.int64, SEATS)), constants, SHARED, state, seats)


def _joined(*records: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype([(name, field[0]) for each in records for name, field in _fields(each).items()], align=True)


def _fields(dtype: np.dtype[Any]) -> dict[str, Any]:
    return dict(dtype.fields or {})


def word_of(dtype: np.dtype[Any], name: str) -> int:
    return int(dtype.fields[name][1]) // 8  # type: ignore[index]
