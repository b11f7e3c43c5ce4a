"""Who acts when."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import groupby

from overseer.engine import Withdrawn
from overseer.lab.native.running import rolls
from overseer.lab.native.running.cells import BENCHED, PLACE_IN_ORDER, STATUS
from overseer.lab.native.running.groups import members
from overseer.lab.native.running.numbers import total
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.sides_in_turn import interleaved
from overseer.lab.native.writing.arithmetic import least, most, same
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import (
    Few,
    Listing,
    Many,
    filtered,
    for_each,
    is_any,
    length,
    mapped,
    ranked,
    room_in,
    stored,
)
from overseer.lab.native.writing.queues import NO_ROOM, Queue
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Flag, Number, Symbol, domain_of, is_known, narrowed, not_
from overseer.language.limits import MAX_PASSES
from overseer.language.tree import Value

ORDER = Column("the order of turns")
"""A queue, as `TO_ACT` was when it was last worked out."""
STANDS = Column("that order stands", False)
_IS_SORTED = "the order of turns is sorted as the fight runs"

Turn = tuple[Symbol, Number]
"""A fighter, and which of their turns in the round it is, from 1."""


def line_up(scene: Scene, work_out: Callable[[Scene], None]) -> None:
    """An order that takes sorting is worked out again only if its numbers change, or someone comes into it."""

    stands = bool(scene.findings.noted(_IS_SORTED)) and scene.read(STANDS)
    scene.code.when(stands, lambda: scene.to_act.copy(_order(scene), scene.active), partial(work_out, scene))


def watch(scene: Scene) -> None:
    def look_at_everyone() -> None:
        order = scene.book.order
        scene.formula(order.rolls_are_kept, None)
        for key in () if order.kept else filter(None, order.keys):
            mapped(scene.code, turns_of(scene, Few.these(scene.seats)), partial(rank, scene, key), len(scene.seats))

    def listen(column: Column, key: Symbol) -> None:
        if any((column, each) in cells for each in domain_of(key)):
            scene.write(STANDS, None, False)
        elif column in (STATUS, BENCHED):
            scene.write(STANDS, None, scene.read(STANDS) & not_(scene.active(key)))

    if scene.findings.noted(_IS_SORTED):
        cells = scene.state.cells_read_by(look_at_everyone)
        scene.state.listeners.append(listen)


def note_standing(scene: Scene, stands: Flag) -> None:
    if stands is not False:
        scene.findings.note(_IS_SORTED, True)
        _order(scene).allow((None, *scene.seats))
        scene.write(STANDS, None, stands)


def sort(scene: Scene) -> None:
    order, everyone = scene.book.order, members(scene, "fighter")
    if order.secret or order.at_once:
        return scene.to_act.fill(everyone)
    turns = in_order(scene, everyone)
    is_calm = order.kept or not any(key is None or scene.features.acts(key) for key in order.keys)
    note_standing(scene, is_calm and isinstance(turns, Many))
    return set_to(scene, turns)


def set_to(scene: Scene, fighters: Listing) -> None:
    scene.to_act.fill(interleaved(scene, fighters) if scene.book.order.sides_in_turn else fighters)
    if scene.findings.noted(_IS_SORTED):
        _order(scene).copy(scene.to_act)


def _order(scene: Scene) -> Queue:
    return Queue(scene.state, ORDER, scene.to_act.room)


def turns_of(scene: Scene, fighters: Listing) -> Listing:
    code, turns = scene.code, scene.book.order.turns
    if not turns:
        return mapped(code, fighters, lambda each: (each, 1), room_in(fighters))
    counted = mapped(code, fighters, lambda each: (each, least(total(scene, scene.formula(turns, each)), MAX_PASSES)))
    if isinstance(counted, Few) and all(is_known(count) for (_, count), _ in counted.candidates):
        return Few(tuple(((each, n + 1), is_in) for (each, count), is_in in counted.candidates for n in range(count)))
    result = Many(code, scene.to_act.room)

    def add_those_of(pair: tuple[Symbol, Number]) -> None:
        code.give_up_if(result.length.get() + pair[1] > result.room, NO_ROOM)
        code.repeat(pair[1], lambda number: result.append((pair[0], number + 1)))

    for_each(code, counted, add_those_of, unrolled=2)
    return result


def rank(scene: Scene, key: Value, turn: Turn) -> Number:
    with scene.frame(turn[0], None, turn[1]) as frame:
        return total(scene, scene.value(key, frame))


def in_order(scene: Scene, fighters: Listing) -> Listing:
    """If the order is rolled once, whoever comes into the fight later goes last."""
    code, order = scene.code, scene.book.order

    def sorted_(those: Listing) -> Listing:
        turns = _sorted(scene, turns_of(scene, those), order.keys)
        return mapped(code, turns, lambda turn: turn[0], room_in(turns))

    def place_last(fighter: Symbol) -> None:
        last = reduce(most, [scene.read(PLACE_IN_ORDER, seat) for seat in scene.seats])
        scene.write(PLACE_IN_ORDER, fighter, narrowed(last + 1, range(len(scene.seats) + 1)))

    if not order.kept:
        return sorted_(fighters)
    newcomers = filtered(code, fighters, lambda each: same(scene.read(PLACE_IN_ORDER, each), 0))
    code.when(is_any(newcomers), lambda: for_each(code, sorted_(newcomers), place_last, unrolled=1))
    placed = mapped(code, fighters, lambda each: ((-scene.read(PLACE_IN_ORDER, each),), each))
    return _members(scene, ranked(code, placed))


def _sorted(scene: Scene, turns: Listing, keys: Sequence[Value | None]) -> Listing:
    """Highest first. A later key is worked out only for those who tie."""
    code = scene.code
    if room_in(turns) < 2 or not keys:
        return turns
    key, *later = keys
    if key is None:
        return _shuffled(scene, turns)
    is_wanted = not scene.features.acts(key) or length(turns) > 1

    def score(turn: Turn) -> Number:
        with code.block() as scored:
            with scene.suppress(Withdrawn) as withdrawn:
                code.leave_unless(is_wanted, withdrawn)
                code.jump(scored, rank(scene, key, turn))
            code.jump(scored, 0)
        return scored.value

    scores = ranked(code, mapped(code, turns, lambda each: ((score(each),), each)))
    if not later:
        return _members(scene, scores)
    if not isinstance(scores, Few):
        return _with_ties_settled(scene, scores, later)
    ties = [Few(tuple(tied)) for _, tied in groupby(scores.candidates, key=lambda each: each[0][0])]
    if all(room_in(tied) == 1 for tied in ties):
        return _members(scene, scores)
    result = Many(code, room_in(turns))
    for tied in ties:
        for_each(code, _sorted(scene, _members(scene, tied), later), result.append)
    return result.spelled_out()


def _with_ties_settled(scene: Scene, scores: Many, later: Sequence[Value | None]) -> Listing:
    code, result = scene.code, Many(scene.code, scores.room)

    def settle_next(end: Label) -> None:
        code.leave_unless(done.get() < scores.length.get(), end)
        (score,), _ = scores.at(done.get())
        tied = _members(scene, filtered(code, scores, lambda each: same(each[0][0], score)))
        done.set(done.get() + length(tied))
        for_each(code, _sorted(scene, tied, later), result.append)

    done = Variable(code, 0, range(scores.room + 1))
    code.loop(settle_next, [done, result.length])
    done.last()
    return result


def _shuffled(scene: Scene, turns: Listing) -> Listing:
    """A turn that is alone is kept, even if its fighter no longer stands."""
    code, is_alone, result = scene.code, length(turns) < 2, Many(scene.code, room_in(turns))

    def is_left(turn: Turn) -> Flag:
        return is_alone | scene.standing(turn[0])

    def pick_next(end: Label) -> None:
        if scene.opening:
            left.keep(is_left)
        code.leave_unless(is_any(left), end)
        with scene.suppress(Withdrawn):
            result.append(left.pop(rolls.pick(scene, left.at(0)[0], length(left))))

    left = stored(code, filtered(code, turns, is_left))
    if room_in(left):
        code.loop(pick_next, [left.length, result.length])
    return result.spelled_out()


def _members(scene: Scene, pairs: Listing) -> Listing:
    return mapped(scene.code, pairs, lambda pair: pair[1], room_in(pairs))
