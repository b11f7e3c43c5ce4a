"""The course of a fight, in the very steps that the engine would ask for."""

from collections.abc import Callable
from functools import partial

from overseer.lab.native.running import cells, planned_turns, roll_offs, sides_in_turn, timed, turn_order, turns
from overseer.lab.native.running.cells import (
    ACTING,
    BEGUN,
    BENCHED,
    EARLY,
    IN_ROUND,
    IN_TURN,
    PREPARING,
    STATUS,
    TURNS_AHEAD,
)
from overseer.lab.native.running.changes import store
from overseer.lab.native.running.countdowns import count_down_rounds, count_down_turns, has_timed_rounds
from overseer.lab.native.running.events import all_at_once, fire, is_handled
from overseer.lab.native.running.groups import fighters, members
from overseer.lab.native.running.outcome import is_decided, is_over
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, most, some
from overseer.lab.native.writing.blocks import Label
from overseer.lab.native.writing.lists import Few, Listing, count, filtered, for_each, length, member_at
from overseer.lab.native.writing.values import Flag, Symbol, not_
from overseer.language import book as events
from overseer.language.book import Handler


def step(scene: Scene, end: Label) -> None:
    """A turn can come about in several ways, which all lead to one copy of its code."""
    code, book = scene.code, scene.book

    def if_(flag: Flag, play: Callable[[], object]) -> None:
        with code.block() as otherwise:
            code.leave_unless(flag, otherwise)
            play()
            code.jump(end)

    sides_in_turn.drop_the_fallen(scene)
    code.when(scene.read(cells.HAS_NEWCOMERS), partial(_seat_newcomers, scene, end))
    relief, is_some = scene.if_some(_relief(scene))
    if_(is_some, partial(store, scene, relief, book.variables["benched"], value=False))
    with code.block() as turn:
        with code.block() as between_turns:
            code.leave_unless(scene.read(IN_TURN), between_turns)
            acting = scene.read(ACTING)
            is_spent = book.handles(events.TURN_ENDS) and not_(turns.can_act(scene, acting))
            if_(is_spent, lambda: scene.as_each(acting, partial(turns.end_turn, scene)))
            code.jump(turn, (False, acting))
        if_(scene.ties.length > 0, partial(roll_offs.throw_off, scene))
        if_(some(scene.read(PREPARING, seat) for seat in scene.seats), partial(_prepare, scene))
        scene.with_some(scene.read(EARLY), partial(_go_early, scene, turn))
        if_(scene.to_act.length > 0, partial(_next_turn, scene, turn))
        _between_rounds(scene, end)
        code.jump(end)
    is_new, fighter = turn.value
    scene.as_each(fighter, partial(turns.take_turn, scene, is_new))


def _seat_newcomers(scene: Scene, end: Label) -> None:
    def begin(fighter: Symbol) -> None:
        most, allies = scene.book.active, partial(members, scene, "other ally", fighter)
        is_full = most is not None and count(scene.code, allies(), partial(scene.read, BEGUN)) >= most
        scene.write(BEGUN, fighter, True)
        scene.write(BENCHED, fighter, is_full)

    seats = [seat for seat in scene.seats if scene.read(BEGUN, seat) is not True]
    newcomers = fighters(scene, lambda it: differs(scene.read(STATUS, it), None) & not_(scene.read(BEGUN, it)), seats)
    scene.write(cells.HAS_NEWCOMERS, None, False)
    for_each(scene.code, newcomers, begin)
    if scene.book.handles(events.FIGHT_STARTS):
        _for_each(scene, newcomers, events.FIGHT_STARTS)
        scene.code.jump(end)


def _relief(scene: Scene) -> Symbol:
    """The first on the bench of a side that is short."""
    code, most = scene.code, scene.book.active or 1
    seats = [seat for seat in scene.seats if scene.state.may_be_set(BENCHED, seat)]
    reserves = fighters(scene, lambda each: scene.read(BENCHED, each) & scene.standing(each), seats)
    return member_at(code, filtered(code, reserves, lambda each: length(members(scene, "ally", each)) < most), 0)


def _go_early(scene: Scene, turn: Label, fighter: Symbol) -> None:
    scene.write(EARLY, None, None)
    scene.add_one(TURNS_AHEAD, fighter)
    scene.code.jump(turn, (True, fighter))


def _next_turn(scene: Scene, turn: Label) -> None:
    """One who has taken a turn early sits it out when it comes."""
    order = scene.book.order
    if order.secret or order.at_once:
        planned_turns.everyone_chooses(scene)
    elif order.by_posting:
        planned_turns.whoever_posts(scene)
    else:
        fighter = sides_in_turn.next_to_act(scene) if order.sides_in_turn else scene.to_act.pop()
        scene.code.leave_unless((ahead := scene.read(TURNS_AHEAD, fighter)) > 0, turn, (True, fighter))
        scene.write(TURNS_AHEAD, fighter, most(ahead - 1, 0))


def _prepare(scene: Scene) -> None:
    def prepare(fighter: Symbol) -> None:
        scene.write(PREPARING, fighter, False)
        for handler in _handlers(scene, events.ORDER_IS_SET):
            scene.code.when(_is_due(scene, handler, fighter), partial(_run, scene, handler, fighter))

    code, is_preparing = scene.code, partial(scene.read, PREPARING)
    with_no_turn = member_at(code, fighters(scene, is_preparing), 0)
    scene.as_each(member_at(code, filtered(code, scene.to_act.listed(), is_preparing), 0, with_no_turn), prepare)


def _between_rounds(scene: Scene, end: Label) -> None:
    code, book = scene.code, scene.book

    def run_first_due(fighter: Symbol) -> None:
        for handler in _handlers(scene, events.BEFORE_A_ROUND):
            with code.block() as not_due:
                code.leave_unless(_is_due(scene, handler, fighter), not_due)
                _run(scene, handler, fighter)
                code.jump(end)

    scene.write(ACTING, None, None)
    with code.block() as is_closed:
        code.leave_unless(scene.read(IN_ROUND), is_closed)
        _close_round(scene)
        code.leave_if(book.handles(events.ONCE_A_ROUND, events.ROUND_ENDS) or not book.has_turns, end)
    if book.handles(events.BEFORE_A_ROUND):
        for_each(code, members(scene, "fighter"), run_first_due)
    _open_round(scene)


def _handlers(scene: Scene, event: str) -> list[Handler]:
    """For an event that is a step of its own."""
    return [handler for handler in scene.book.handlers.get("", ()) if handler.event == event]


def _is_due(scene: Scene, handler: Handler, fighter: Symbol) -> Flag:
    test = handler.test
    return scene.code.when(scene.active(fighter), lambda: not test or scene.formula(test, fighter), lambda: False)


def _run(scene: Scene, handler: Handler, fighter: Symbol) -> None:
    with scene.frame(fighter, None) as frame, scene.stoppable():
        scene.run(scene.book.procedures[handler.procedure].body, frame)


def _open_round(scene: Scene) -> None:
    code, book = scene.code, scene.book
    scene.write(cells.LAST_SIDE, None, 0)
    for seat in scene.seats:
        scene.write(cells.TURNS_TAKEN, seat, 0)
    timed.open_round(scene)
    scene.write(IN_ROUND, None, True)
    if has_timed_rounds(scene):
        idle = fighters(scene, lambda each: not book.has_turns or not_(scene.active(each)))
        count_down_rounds(scene, None)
        for_each(code, idle, partial(count_down_rounds, scene), unrolled=1)
    for_the_table(scene, events.ROUND_OPENS)
    _for_everyone(scene, events.ROUND_STARTS)
    with code.block() as no_turns:
        code.leave_if(not book.has_turns or is_over(scene), no_turns)
        if handlers := _handlers(scene, events.ORDER_IS_SET):
            for seat in scene.seats:
                scene.write(PREPARING, seat, some(_is_due(scene, handler, seat) for handler in handlers))
        turn_order.line_up(scene, roll_offs.begin if book.order.roll_off else turn_order.sort)


def _close_round(scene: Scene) -> None:
    scene.write(IN_ROUND, None, False)
    for_the_table(scene, events.ONCE_A_ROUND)
    if scene.book.handles(events.ROUND_ENDS):
        scene.code.when(not_(is_decided(scene)), partial(_for_everyone, scene, events.ROUND_ENDS))
    if not scene.book.has_turns:
        for_each(scene.code, Few.these(scene.seats), partial(count_down_turns, scene))


def for_the_table(scene: Scene, event: str) -> None:
    """It is run just once, as the first who is standing or, if nobody is, the first who joined."""
    if scene.book.handles(event):
        _for_each(scene, Few.these([member_at(scene.code, members(scene, "fighter"), 0, scene.seats[0])]), event)


def _for_everyone(scene: Scene, event: str) -> None:
    if scene.book.handles(event):
        _for_each(scene, members(scene, "fighter"), event)


def _for_each(scene: Scene, those: Listing, event: str) -> None:
    with all_at_once(scene):
        if is_handled(scene, event, *scene.seats):
            for_each(scene.code, those, partial(fire, scene, event))
