"""Bringing a ready character into one of the spare seats."""

from functools import partial

from overseer.engine.fight import MAX_FIGHTERS
from overseer.lab.native.running.cells import (
    HAS_NEWCOMERS,
    IS_STATED,
    KIND,
    SEATED,
    SIDE,
    Seat,
    cells_of_fighter,
    in_parts,
)
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.setting import NO_SEAT
from overseer.lab.native.running.tactics import ORDERS, Orders
from overseer.lab.native.writing.arithmetic import same
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Symbol, domain_of, narrowed


def summon(scene: Scene, me: Symbol, name: str) -> None:
    code, seats = scene.code, scene.seats
    scene.state.allow_for(SEATED, None, range(len(seats), len(seats) + 1))
    seated = narrowed(scene.read(SEATED), range(len(seats) + 1))
    with code.block() as no_room:
        code.leave_if(seated >= MAX_FIGHTERS, no_room)
        code.give_up_if(seated >= len(seats), NO_SEAT)
        seat = tabulated(seats.__getitem__, narrowed(seated, range(len(seats))))
        scene.write(SIDE, seat, scene.side(me))
        _seat(scene, seat, name)
        scene.write(SEATED, None, narrowed(seated + 1, range(len(seats) + 1)))
        scene.write(HAS_NEWCOMERS, None, True)
        scene.unsettled.add(seat)
        code.when(same(scene.read(ORDERS, seat), None), partial(_give_orders, scene, seat, me))


def _seat(scene: Scene, seat: Symbol, name: str) -> None:
    """The seat's cells are blank, so only the others are written."""

    def theirs(each: Seat) -> list[tuple[tuple[Symbol, Symbol], Symbol]]:
        cells = in_parts(cells_of_fighter(scene.book, scene.setting.ready(name), each, lambda _: None))
        return [(cell, value) for cell, value in cells.items() if value != cell[0].blank and cell[0] != SIDE]

    by_seat = {each: theirs(each) for each in domain_of(seat)}
    for place, ((column, _), _) in enumerate(by_seat[domain_of(seat)[0]]):
        key = tabulated({each: cells[place][0][1] for each, cells in by_seat.items()}.get, seat)
        if column in (KIND, IS_STATED):
            scene.note_keys(column, key)
        scene.write(column, key, tabulated({each: cells[place][1] for each, cells in by_seat.items()}.get, seat))


def _give_orders(scene: Scene, seat: Symbol, me: Symbol) -> None:
    """As `Trial.orders_for_newcomer`."""
    scene.write(ORDERS, seat, tabulated(lambda orders: (orders or Orders(())).standing(), scene.read(ORDERS, me)))
