"""Going from step to step. In a duel whose turns go in a known order, each place in the round has its own copy of
the step, which need not ask whose turn it is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import Struct

from overseer.lab.native.running.cells import COURSE
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.blocks import EVERYWHERE, UNKNOWN, Label
from overseer.lab.native.writing.state import Cell
from overseer.lab.native.writing.values import domain_of

_MOST_PLACES = 10
_IS_LOST = "it is not always known where in the round play is"


class Place(Struct, frozen=True):
    """What the cells of the `COURSE` hold, of those that are not blank."""

    cells: frozenset[tuple[Cell, Any]]


class Onward:
    """What follows a step. For this one, nothing does."""

    @contextmanager
    def from_(self, _: Label | None) -> Iterator[None]:
        """Play goes on after the block. The label is where the step's ways have just met, if there is one."""
        yield


NOWHERE = Onward()


class _ToTheNext(Onward):
    """A place of None is anywhere."""

    def __init__(self, scene: Scene, seen: set[Place | None], go_to: Callable[[Place | None], None]) -> None:
        self._scene, self._seen, self._go_to = scene, seen, go_to

    @contextmanager
    def from_(self, done: Label | None) -> Iterator[None]:
        code, stores = self._scene.code, len(self._scene.code.stores)
        place = code.by_way_in(done, partial(_here, self._scene)) if done and None not in self._seen else None
        yield
        has_moved = any(column is EVERYWHERE or column in COURSE for column in code.stores[stores:])
        self._seen.update([None] if has_moved else domain_of(place))
        if None in self._seen or len(self._seen) > _MOST_PLACES:
            self._scene.findings.note(_IS_LOST, True)
            self._go_to(None)
        code.cases(place, self._go_to)


def step_after_step(scene: Scene, play: Callable[[Onward], None], most_laps: int) -> None:
    def at(place: Place | None, go_to: Callable[[Place | None], None]) -> None:
        if place:
            for cell, value in ({cell: cell[0].blank for cell in _cells(scene)} | dict(place.cells)).items():
                scene.state.assume(*cell, value)
        play(_ToTheNext(scene, seen, go_to))

    seen = {first := _first(scene)}
    scene.code.wander(first, at, most_laps)


def _first(scene: Scene) -> Place | None:
    starts = scene.setting.starts
    places = {_place({cell: it for cell, it in start.items() if cell[0] in COURSE}) for start in starts}
    is_known = len(scene.seats) == 2 and len(places) == 1 and not scene.setting.scripts
    return places.pop() if is_known and not scene.findings.noted(_IS_LOST) else None


def _here(scene: Scene) -> Place | None:
    known = {cell: scene.state.known(*cell) for cell in _cells(scene)}
    return None if UNKNOWN in known.values() else _place(known)


def _cells(scene: Scene) -> list[Cell]:
    return [cell for cell in {**scene.state.start, **scene.findings.domains} if cell[0] in COURSE]


def _place(cells: dict[Cell, Any]) -> Place:
    return Place(frozenset((cell, value) for cell, value in cells.items() if value != cell[0].blank))
