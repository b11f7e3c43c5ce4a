"""Everyone's orders as cells. A list of orders is a symbol, and each list that a seat may have has code of its own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from overseer.engine.orders import Order, Phrase, Tactic, When, by_precedence
from overseer.lab.native.running.cells import Seat, SeatOf
from overseer.lab.native.writing.state import Cell, Column

ASKED = Column("who was last asked")
ORDERS = Column("the orders")
TIMES_LEFT = Column("times that it may be followed", 0)


class Wish(Struct, frozen=True):
    """An order, with those whom it names by their seats. One who is not in the fight is nobody."""

    order: Order
    targets: tuple[Seat | None, ...]
    others: tuple[Seat | None, ...]

    @staticmethod
    def of(order: Order, seat_of: SeatOf) -> "Wish":
        phrase = order.phrase
        nameless = replace(order, phrase=replace(phrase, targets=(), others=()))
        return Wish(nameless, tuple(map(seat_of, phrase.targets)), tuple(map(seat_of, phrase.others)))


class Orders(Struct, frozen=True, cache_hash=True):
    """By precedence."""

    wishes: tuple[Wish, ...]

    @staticmethod
    def of(tactic: Tactic, seat_of: SeatOf) -> "Orders":
        return Orders(tuple(Wish.of(order, seat_of) for order in by_precedence(tactic)))

    def standing(self) -> "Orders":
        return Orders(tuple(wish for wish in self.wishes if not wish.order.once))


class Searched(NamedTuple):
    """Whose orders are looked up as the fight runs, what those may do and test, and whether any is left to chance.

    newcomers: how many have been seen to join one of their fights.
    """

    names: Sequence[str] = ()
    moves: Sequence[Phrase] = ()
    tests: Sequence[When] = ()
    mixes: bool = False
    newcomers: int = 0


class Listed(Struct, frozen=True):
    """In place of `Orders`, for one of the `Searched` or for whomever they summon."""

    page: int
    is_inherited: bool = False

    def standing(self) -> "Listed":
        return Listed(self.page, is_inherited=True)


class Once(Struct, frozen=True):
    holder: Seat | None
    wish: Wish


def cells_of_orders(tactics: Mapping[str, Tactic], seat_of: SeatOf) -> Iterator[tuple[Cell, Any]]:
    for name, tactic in tactics.items():
        orders = Orders.of(tactic, seat_of)
        yield (ORDERS, seat_of(name)), orders
        for wish in (wish for wish in orders.wishes if wish.order.once):
            yield (TIMES_LEFT, Once(seat_of(name), wish)), orders.wishes.count(wish)
