"""The compiled loops that play any game's kernel many times. `heads` and `state` are views of one record."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overseer.engine.kernel import SPLITMIX
from overseer.engine.kernel.compiling import driver, inlined
from overseer.engine.kernel.layout import SHARED, STATUS_BITS, Record, Words, word_of
from overseer.engine.kernel.moves import DEAD, DOWN

Play = Callable[[int], None]
Chances = NDArray[np.float64]
Places = NDArray[np.uint32]
"""Indexes into another array. Being unsigned, they cost no test for counting from its end."""

STATUSES, OVER = word_of(SHARED, "statuses"), word_of(SHARED, "over")
_STEP, _FIRST, _SECOND = map(np.uint64, SPLITMIX)


@inlined
def hashed(seed: int, number: int) -> Any:
    state = np.uint64(seed) + _STEP * np.uint64(number + 1)
    state = (state ^ state >> np.uint64(30)) * _FIRST
    state = (state ^ state >> np.uint64(27)) * _SECOND
    return state ^ state >> np.uint64(31)


@inlined
def _copy(source: Words, target: Words) -> None:
    for at in range(len(target)):
        target[at] = source[at]


@driver
def play_fights(
    play: Play,
    heads: Record,
    state: Words,
    starts: Words,
    shares: Chances,
    seed: int,
    first: int,
    count: int,
    endings: Words,
) -> tuple[int, int]:
    """Play from `starts`, each as often as its cumulative share says, for the decided fights' rounds and posts.

    `endings` is a hash table of (statuses, fights). A start is a state, then the rounds and posts already used.
    """
    head, size, rounds, posts = heads[0], len(state), 0, 0
    cap = head.last_round
    for number in range(first, first + count):
        start = 0
        if len(shares) > 1:
            drawn = (hashed(~seed, number) >> np.uint64(11)) * 2.0**-53
            while start < len(shares) - 1 and shares[start] <= drawn:
                start += 1
        _copy(starts[start], state)
        head.last_round = cap
        head.dice, head.round, head.posts = hashed(seed, number), starts[start, size], starts[start, size + 1]
        if not state[OVER]:
            play(heads.ctypes.data)
        rounds += state[OVER] * head.round
        posts += state[OVER] * head.posts
        place = np.int64(hashed(0, state[STATUSES]) >> np.uint64(1)) & len(endings) - 1
        while endings[place, 1] and endings[place, 0] != state[STATUSES]:
            place = place + 1 & len(endings) - 1
        endings[place, 0] = state[STATUSES]
        endings[place, 1] += 1
    return rounds, posts


@driver
def play_pairings(
    play: Play,
    heads: Record,
    words: Words,
    state: Words,
    start: Words,
    places: Places,
    rows: Words,
    columns: Words,
    repeats: int,
    seed: int,
    row_wins: Words,
    column_wins: Words,
) -> None:
    """Duel each row with each column. Each is a number, then the words that go in a seat's `places`."""
    head = heads[0]
    cap = head.last_round
    for row in range(len(rows)):
        for column in range(len(columns)):
            for repeat in range(repeats):
                seat = (rows[row, 0] + columns[column, 0] + repeat) & 1
                _copy(start, state)
                head.last_round = cap
                for at in range(places.shape[1]):
                    words[places[seat, at]] = rows[row, at + 1]
                    words[places[1 - seat, at]] = columns[column, at + 1]
                head.dice, head.round = hashed(seed, (rows[row, 0] << 20 | columns[column, 0]) << 20 | repeat), 0
                play(heads.ctypes.data)
                row_wins[row] += _beaten(state[STATUSES], 1 - seat)
                column_wins[column] += _beaten(state[STATUSES], seat)


@inlined
def _beaten(statuses: int, seat: int) -> bool:
    """Whether that duellist has fallen and the other stands."""
    return (statuses == DOWN << STATUS_BITS * seat) | (statuses == DEAD << STATUS_BITS * seat)
