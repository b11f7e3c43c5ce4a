"""Many lists of orders at once, as numbers that machine code can copy to its pages."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from overseer.engine.orders import Order, Tactic
from overseer.lab.arenas import Lineup, Orders, Run
from overseer.lab.loops import Ints
from overseer.lab.native.running.listed_orders import ROW, Pages

_PRECEDENCES = 4
_MOST_REMEMBERED = 20_000


class Written(NamedTuple):
    """rows: by list, then by question, then by precedence. Each list has `plain`'s orders after its own.
    firsts: for each list, the first of the rows for each question, and then the end of the last.
    places: for each of the rows, where its order came among all the lists' orders.
    """

    rows: Ints
    firsts: Ints
    places: Ints

    def rows_of(self, listed: int) -> list[int]:
        """The row that each of one list's orders has on its page."""
        first, *_, stop = self.firsts[listed]
        return list(np.argsort(self.places[first:stop]))


class Writer:
    """It remembers each order's row, as a search makes few new ones from one batch to the next."""

    def __init__(self, pages: Pages, plain: Tactic) -> None:
        self._pages, self._plain = pages, tuple(dict.fromkeys(plain))
        self._rows: dict[Order, bytes] = {}

    def __reduce__(self) -> tuple[type, tuple[Pages, Tactic]]:
        return Writer, (self._pages, self._plain)

    def lineups(self, entries: Sequence[Lineup], runs: Sequence[Run]) -> tuple[Written, Ints]:
        """All of their lists, the entries' first. Then for each run and each entry, the numbers of its lineup's."""
        lists = list(chain.from_iterable(entries))
        middles = np.arange(len(lists)).reshape(len(entries), -1)
        lineups = np.empty((len(runs), len(entries), len(runs[0].before + entries[0] + runs[0].after)), np.int64)
        for run, its in zip(runs, lineups, strict=True):
            first, stop = len(run.before), len(run.before) + len(entries[0])
            its[:, first:stop] = middles
            its[:, :first], its[:, stop:] = np.split(len(lists) + np.arange(first + len(run.after)), [first])
            lists += run.before + run.after
        return self._written([orders + self._plain for orders in lists]), lineups

    def _written(self, lists: Sequence[Orders]) -> Written:
        orders, questions = list(chain.from_iterable(lists)), self._pages.counts
        if len(self._rows) > _MOST_REMEMBERED:
            self._rows.clear()
        self._rows |= {order: self._ranked_row(order) for order in set(orders) if order not in self._rows}
        ranked = np.frombuffer(b"".join(map(self._rows.__getitem__, orders)), np.int64).reshape(-1, 1 + ROW)
        ranks = ranked[:, 0] + np.repeat(np.arange(len(lists)) * questions * _PRECEDENCES, list(map(len, lists)))
        places = np.argsort(ranks, kind="stable")
        firsts = np.searchsorted(ranks[places], np.arange(len(lists) * questions) * _PRECEDENCES)
        return Written(np.ascontiguousarray(ranked[places, 1:]), firsts.reshape(len(lists), questions), places)

    def _ranked_row(self, order: Order) -> bytes:
        is_standing, is_unconditional = order.precedence
        rank = self._pages.question_of[order.phrase.verb] * _PRECEDENCES + 2 * is_standing + is_unconditional
        return np.array([rank, *self._pages.row(order)], np.int64).tobytes()
