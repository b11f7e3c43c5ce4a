"""Making up lists of orders, and changing them a little at random."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from overseer.engine import Kind
from overseer.engine.game import AnyGame
from overseer.engine.orders import Comparison, Order, Phrase, When, by_precedence
from overseer.lab.arenas import Orders
from overseer.lab.search.contest import Scheme
from overseer.lab.search.scouting import Repertoire

T = TypeVar("T")
_SIDES: tuple[Comparison, ...] = ("below", "above")


def _picker(random: Random) -> Callable[[Sequence[T]], T]:
    """As `random.choice`, in a third of the time."""
    fraction = random.random
    return lambda some: some[int(fraction() * len(some))]


class Breeder:
    """For one team."""

    def __init__(self, game: AnyGame, repertoires: Sequence[Repertoire], random: Random) -> None:
        self.random, self.pick = random, _picker(random)
        self._writers = [_Writer(game, repertoire, random) for repertoire in repertoires]
        self._choosers = [at for at, writer in enumerate(self._writers) if writer.moves]

    @property
    def has_a_choice(self) -> bool:
        return bool(self._choosers)

    def new(self) -> Scheme:
        return tuple(writer.new() if writer.moves else () for writer in self._writers)

    def changed(self, scheme: Scheme) -> Scheme:
        """One member's list changes. The others may take up its new orders, as they must to gang up on a foe."""
        lists, at = list(scheme), self.pick(self._choosers)
        lists[at] = self._writers[at].changed(scheme[at])
        if scheme[1:] and self.random.random() < 0.3:
            added = [order for order in lists[at] if order not in scheme[at]]
            for other, writer in enumerate(self._writers):
                lists[other] = tidied([*filter(writer.could_give, added), *lists[other]])
        return self.changed(tuple(lists)) if self.random.random() < 0.35 else tuple(lists)


def simplified(scheme: Scheme) -> Iterator[Scheme]:
    """Each way to leave out one order, or one test."""
    for member, orders in enumerate(scheme):
        for at, order in enumerate(orders):
            tests = order.when.tests if order.when else ()
            fewer = [(replace(order, when=when),) for when in (tests if tests[1:] else [None] * len(tests))]
            for instead in ((), *fewer):
                yield (*scheme[:member], tidied([*orders[:at], *instead, *orders[at + 1 :]]), *scheme[member + 1 :])


def tidied(orders: Sequence[Order]) -> Orders:
    return tuple(by_precedence(dict.fromkeys(orders)))


class _Writer:
    """For one fighter."""

    def __init__(self, game: AnyGame, repertoire: Repertoire, random: Random) -> None:
        self.game, self.repertoire, self.random, self.pick = game, repertoire, random, _picker(random)
        self.moves = [move for moves in repertoire.moves.values() if moves[1:] for move in moves]
        self._tests = {
            question: [(test, values) for test, values in readings.items() for _ in range(_promise(test))]
            for question, readings in repertoire.readings.items()
        }
        changes = {
            self._add: 30,
            self._drop: 6,
            self._shift_a_bound: 22,
            self._test_otherwise: 10,
            self._test_further: 8,
            self._do_otherwise: 6,
            self._share_a_condition: 8,
            self._bring_forward: 7,
            self._toggle_once: 3,
        }
        self._changes = [change for change, weight in changes.items() for _ in range(weight)]

    def could_give(self, order: Order) -> bool:
        return order.phrase in self.moves

    def new(self) -> Orders:
        saving = self._saving_up() if self.random.random() < 0.4 else []
        return tidied(saving or [self.order() for _ in range(self.random.randint(1, 4))])

    def _saving_up(self) -> list[Order]:
        """One move until there is enough of something, and then another. Neither order would pay by itself."""
        move = self.pick(self.moves)
        question = self.game.verb[move.verb].answers
        readings = self.repertoire.readings[question].items()
        if not (own := [(it, values) for it, values in readings if not it.whose and it.number not in ("hp", "roll")]):
            return []
        test, values = self.pick(own)
        enough = replace(test, bound=self.pick(sorted(set(values))[:-1]))
        return [Order(move, enough), Order(self.pick(self.repertoire.moves[question]))]

    def order(self) -> Order:
        move, luck = self.pick(self.moves), self.random.random()
        when = self._test(move) if luck < 0.65 else None
        if when and luck < 0.2:
            when = replace(when, also=self._test(move))
        return Order(move, when, once=self.random.random() < 0.1)

    def changed(self, orders: Orders) -> Orders:
        changed = list(orders)
        change = self.pick(self._changes) if orders else self._add
        change(changed, self.pick(range(len(orders) or 1)))
        return tidied(changed)

    def _test(self, move: Phrase) -> When | None:
        """Its bound is a value that has been seen."""
        if not (tests := self._tests.get(self.game.verb[move.verb].answers)):
            return None
        test, values = self.pick(tests)
        side = self.pick(_SIDES)
        if self.game.tested.get(test.number) is Kind.FLAG:
            having = When.having(test.number, test.whose, has=side == "above")
            return having if self.game.can_test(having) else When.having(test.number, test.whose)
        value = self.pick(values)
        return When(test.number, side, value + 1 if side == "below" else value - 1, test.whose)

    def _add(self, orders: list[Order], at: int) -> None:
        orders.insert(self.pick((0, at, at + 1)), self.order())

    def _drop(self, orders: list[Order], at: int) -> None:
        del orders[at]

    def _shift_a_bound(self, orders: list[Order], at: int) -> None:
        when = orders[at].when
        tests = list(when.tests) if when else []
        self.random.shuffle(tests)
        if not tests or self.game.tested.get(tests[0].number) is Kind.FLAG:
            return self._add(orders, at)
        step = max(round(abs(tests[0].bound) * self.pick((0, 0.05, 0.15, 0.4))), 1)
        bound = tests[0].bound + self.pick((-step, step))
        orders[at] = replace(orders[at], when=replace(tests[0], bound=bound, also=tests[1] if tests[1:] else None))
        return None

    def _test_otherwise(self, orders: list[Order], at: int) -> None:
        orders[at] = replace(orders[at], when=self._test(orders[at].phrase) if self.random.random() < 0.85 else None)

    def _test_further(self, orders: list[Order], at: int) -> None:
        when, test = orders[at].when, self._test(orders[at].phrase)
        orders[at] = replace(orders[at], when=replace(self.pick(when.tests), also=test) if when else test)

    def _do_otherwise(self, orders: list[Order], at: int) -> None:
        question = self.game.verb[orders[at].phrase.verb].answers
        orders[at] = replace(orders[at], phrase=self.pick(self.repertoire.moves.get(question, self.moves)))

    def _share_a_condition(self, orders: list[Order], at: int) -> None:
        orders.insert(self.pick((at, at + 1)), replace(orders[at], phrase=self.pick(self.moves)))

    def _bring_forward(self, orders: list[Order], at: int) -> None:
        orders.insert(self.random.randint(0, at), orders.pop(at))

    def _toggle_once(self, orders: list[Order], at: int) -> None:
        orders[at] = replace(orders[at], once=not orders[at].once)


def _promise(test: When) -> int:
    """How likely it is to matter. Hit points do most, and then one's own numbers."""
    return 4 if test.number == "hp" else 1 if test.whose else 3
