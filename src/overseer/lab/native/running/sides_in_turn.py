"""Where the sides take it in turns, the lowest goes first, and each goes on while it has someone left."""

from collections import Counter
from functools import partial, reduce

from overseer.engine.fight import MAX_FIGHTERS
from overseer.lab.native.running.cells import LAST_SIDE, SIDE, STATUS
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import least, pick, same
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import Few, Listing
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Number, Symbol, highest, is_known, narrowed, not_
from overseer.language.book import ORDER_IS_SET

_MAY_HAVE_FALLEN = Column("someone who is to act may have fallen", True)


def watch(scene: Scene) -> None:
    def listen(column: Column, _: Symbol) -> None:
        if column == STATUS:
            scene.write(_MAY_HAVE_FALLEN, None, True)

    if _drops_the_fallen(scene):
        scene.state.listeners.append(listen)


def drop_the_fallen(scene: Scene) -> None:
    with scene.code.block() as end:
        scene.code.leave_unless(_drops_the_fallen(scene) and scene.read(_MAY_HAVE_FALLEN), end)
        scene.write(_MAY_HAVE_FALLEN, None, False)
        scene.to_act.remove_each(lambda each: not_(scene.standing(narrowed(each, tuple(scene.seats)))))


def _drops_the_fallen(scene: Scene) -> bool:
    return scene.book.order.sides_in_turn and len(scene.seats) > 2


def interleaved(scene: Scene, fighters: Listing) -> Listing:
    """As they will go if they are all there, so that the next is usually at hand. Each side keeps its own order."""
    if not isinstance(fighters, Few) or scene.book.handles(ORDER_IS_SET):
        return fighters
    sides, ahead, places = [scene.side(each) for each, _ in fighters.candidates], Counter[int](), []
    if not all(map(is_known, sides)) or any(len(scene.state.domain((SIDE, seat))) > 1 for seat in scene.seats):
        return fighters
    for number, side in enumerate(sides):
        places.append((ahead[side], side, number))
        ahead[side] += 1
    return Few(tuple(fighters.candidates[number] for *_, number in sorted(places)))


def next_to_act(scene: Scene) -> Symbol:
    """The search stops at the first who is on the very next side."""
    code, queue, worked_out = scene.code, scene.to_act, scene.constants.worked_out
    scene.state.allow_for(LAST_SIDE, None, range(max(highest(scene.side(seat)) for seat in scene.seats) + 1))
    last_side, best = scene.read(LAST_SIDE), Variable(code, (3 * MAX_FIGHTERS, 0))
    soonest = worked_out(_soonest, partial(_soonest, scene), [last_side])

    def consider(back: Number) -> None:
        wait = worked_out(_wait, partial(_wait, scene), [queue.at(place := queue.length - 1 - back), last_side])
        best.set(pick(wait < best.get()[0], (wait, place), best.get()))
        code.leave_if(same(wait, soonest), found)

    with code.block() as found:
        code.repeat(queue.length, consider, unrolled=2)
    fighter = queue.at(place := best.last()[1])
    queue.remove(place)
    scene.write(LAST_SIDE, None, scene.side(fighter))
    return fighter


def _wait(scene: Scene, fighter: Symbol, last_side: Number) -> Number:
    side = scene.side(fighter)
    return side + pick(side > last_side, 0, MAX_FIGHTERS)


def _soonest(scene: Scene, last_side: Number) -> Number:
    return reduce(least, [_wait(scene, seat, last_side) for seat in scene.seats])
