"""Entries that wear off, and orders that become ready again."""

from collections.abc import Callable
from functools import partial

from overseer.lab.native.running import holdings
from overseer.lab.native.running.cells import COUNT, IS_NEW, KIND, ROUNDS, TURN_OF, TURNS, WAITS
from overseer.lab.native.running.changes import remove
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import most, pick, same, some
from overseer.lab.native.writing.lists import Few, for_each, room_in
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Flag, Symbol, not_


def has_timed_rounds(scene: Scene) -> bool:
    return any(scene.state.may_be_set(ROUNDS, each) for each in scene.keys(KIND))


def count_down_rounds(scene: Scene, turn_of: Symbol, is_due: Callable[[], Flag] = lambda: True) -> None:
    """A round has gone by for whatever was given in this fighter's turn or, with nobody, outside any turn."""

    def count_down(entry: Symbol) -> None:
        rounds = scene.read(ROUNDS, entry)
        with scene.code.block() as end:
            scene.code.leave_unless((rounds > 0) & same(scene.read(TURN_OF, entry), turn_of), end)
            scene.write(ROUNDS, entry, most(rounds - 1, 0))
            scene.code.when(same(rounds, 1), partial(remove, scene, holdings.holder_of(entry), entry))

    with scene.code.block() as not_due:
        scene.code.leave_unless(has_timed_rounds(scene) and is_due(), not_due)
        for seat in scene.seats:
            _for_each_timed(scene, seat, ROUNDS, count_down)


def count_down_turns(scene: Scene, fighter: Symbol) -> None:
    def count_down(entry: Symbol) -> None:
        is_new, turns = scene.read(IS_NEW, entry), scene.read(TURNS, entry)
        scene.write(IS_NEW, entry, False)
        scene.write(TURNS, entry, pick(is_new, turns, most(turns - 1, 0)))
        scene.code.when(not_(is_new) & same(turns, 1), partial(remove, scene, fighter, entry))

    for key in dict.fromkeys(each.key for each in scene.keys(WAITS, fighter)):
        limits = holdings.named(fighter, key)
        scene.write(WAITS, limits, most(scene.read(WAITS, limits) - 1, 0))
    _for_each_timed(scene, fighter, TURNS, count_down)


def _for_each_timed(scene: Scene, fighter: Symbol, time: Column, count_down: Callable[[Symbol], None]) -> None:
    """Their order matters only if losing one could make someone fall, or move their hit points."""
    timed = [each for each in scene.keys(KIND, fighter) if scene.state.may_be_set(time, each)]
    entries = Few.these(holdings.named(fighter, key) for key in dict.fromkeys(each.key for each in timed))
    is_weighty = scene.unsettled.may_be(fighter) or any(scene.is_watched(COUNT, each) for each in timed)
    with scene.code.block() as has_none:
        scene.code.leave_unless(room_in(entries) < 2 or some(scene.read(time, it) > 0 for it in timed), has_none)
        for_each(scene.code, holdings.in_order(scene, entries) if is_weighty else entries, count_down, room_in(entries))
