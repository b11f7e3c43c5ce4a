"""Many lists of orders at once, as numbers that machine code can copy to its pages."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from overseer.engine.game import AnyGame
from overseer.engine.orders import Order
from overseer.lab.arenas import Lineup, Orders, Run
from overseer.lab.loops import Ints
from overseer.lab.native import Uncompiled
from overseer.lab.native.running.listed_orders import MOST_ROWS, ROW, Pages
from overseer.lab.native.running.tactics import Searched

_PRECEDENCES = 4


class Written(NamedTuple):
    """rows: by list, then by question, then by precedence. Each list has `plain`'s orders after its own.
    firsts: for each list, the first of the rows for each question, and then the end of the last.
    places: for each of the rows, where its order came among all the lists' orders.
    """

    rows: Ints
    firsts: Ints
    places: Ints

    def followed_by(self, more: "Written") -> "Written":
        after = len(self.rows)
        parts = zip(self, (more.rows, more.firsts + after, more.places + after), strict=True)
        return Written(*(np.ascontiguousarray(np.concatenate(pair)) for pair in parts))

    def rows_of(self, listed: int) -> list[int]:
        """The row that each of one list's orders has on its page."""
        first, *_, stop = self.firsts[listed]
        return list(np.argsort(self.places[first:stop]))


class Writer:
    """It remembers each order's row, as a search makes few new ones from one batch to the next. It also remembers the
    latest entries, which each of a search's arenas is given in turn."""

    def __init__(self, game: AnyGame, searched: Searched) -> None:
        self.pages, self._plain = Pages(game, searched), tuple(dict.fromkeys(game.tactic["plain"]))
        self._start_remembering()

    def __getstate__(self) -> tuple[Pages, Orders]:
        return self.pages, self._plain

    def __setstate__(self, state: tuple[Pages, Orders]) -> None:
        self.pages, self._plain = state
        self._start_remembering()

    def _start_remembering(self) -> None:
        self._row, self._of_entries = lru_cache(20_000)(self._ranked_row), lru_cache(1)(self._written)

    def lineups(self, entries: Sequence[Lineup], runs: Sequence[Run]) -> tuple[Written, Ints]:
        """All of their lists, the entries' first. Then for each run and each entry, the numbers of its lineup's."""
        own, others = tuple(chain.from_iterable(entries)), [it for run in runs for it in run.before + run.after]
        first, stop = len(runs[0].before), len(runs[0].before) + len(entries[0])
        around = len(own) + np.arange(len(others)).reshape(len(runs), 1, -1)
        lineups = np.empty((len(runs), len(entries), len(entries[0]) + around.shape[2]), np.int64)
        lineups[:, :, :first], lineups[:, :, stop:] = around[:, :, :first], around[:, :, first:]
        lineups[:, :, first:stop] = np.arange(len(own)).reshape(len(entries), -1)
        return self._of_entries(own).followed_by(self._written(others)), lineups

    def _written(self, lists: Sequence[Orders]) -> Written:
        sizes, questions = [len(orders) + len(self._plain) for orders in lists], self.pages.counts
        if max(sizes, default=0) > MOST_ROWS:
            raise Uncompiled("their lists of orders are too long")
        orders = chain.from_iterable(orders + self._plain for orders in lists)
        ranked = np.frombuffer(b"".join(map(self._row, orders)), np.int64).reshape(-1, 1 + ROW)
        ranks = ranked[:, 0] + np.repeat(np.arange(len(lists)) * questions * _PRECEDENCES, sizes)
        places = np.argsort(ranks, kind="stable")
        firsts = np.searchsorted(ranks[places], np.arange(len(lists) * questions) * _PRECEDENCES)
        return Written(ranked[places, 1:], firsts.reshape(len(lists), questions), places)

    def _ranked_row(self, order: Order) -> bytes:
        is_standing, is_unconditional = order.precedence
        rank = self.pages.question_of[order.phrase.verb] * _PRECEDENCES + 2 * is_standing + is_unconditional
        return array("q", [rank, *self.pages.row(order)]).tobytes()
