"""Running what a rulebook does at an event, and deciding who has fallen."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from overseer.engine import Status, Withdrawn
from overseer.lab.native.running import holdings
from overseer.lab.native.running.cells import BEATEN, BENCHED, COUNT, HP, KILLED, KIND, STATUS
from overseer.lab.native.running.groups import fighters, members
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.upkeep import keep_up
from overseer.lab.native.running.words import looked_into
from overseer.lab.native.writing.arithmetic import differs, most, one_if, pick
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import filtered, for_each, is_any, length, room_in
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Flag, Run, Symbol, not_
from overseer.language.book import AFTER_DEALING, AFTER_TAKING, FALLS, WOULD_FALL, Handler
from overseer.language.running.lists import lists
from overseer.language.tree import Harm, Value

FALLING = Column("is falling", False)


class Blow(NamedTuple):
    harm: Any
    attacker: Symbol
    target: Symbol
    type: Symbol


def fire(scene: Scene, event: str, fighter: Symbol, blow: Variable | None = None) -> None:
    """A fighter's entries go first, in the order in which they were gained, and then the game's own lines."""
    code = scene.code
    if event not in scene.book.events:
        return

    def run_those_of(entry: Symbol) -> None:
        def for_kind(kind: str | None) -> None:
            for handler in _of_entry(scene, event, holdings.name_of(scene, entry), kind):
                code.when(scene.read(COUNT, entry) > 0, partial(_run, scene, handler, fighter, entry, blow))

        code.cases(scene.read(KIND, entry), for_kind)

    held = holdings.candidates(scene, fighter, partial(_of_entry, scene, event))
    with code.block() as has_none:
        code.leave_unless(room_in(held) < 2 or is_any(held), has_none)
        entries = holdings.in_order(scene, held)
        for_each(code, entries, partial(code.cases, then=run_those_of, by=scene.setting.name_of), room_in(entries))
    for handler in _handlers(scene, event, ""):
        _run(scene, handler, fighter, holdings.named(fighter, ""), blow)


def is_handled(scene: Scene, event: str, *those: Symbol) -> bool:
    if event not in scene.book.events:
        return False
    held = (each for fighter in those for each in scene.keys(KIND, fighter))
    entries = ((scene.setting.name_of(each), kind) for each in held for kind in holdings.kinds_of(scene, each))
    return bool(_handlers(scene, event, "")) or any(_of_entry(scene, event, *entry) for entry in entries)


def _of_entry(scene: Scene, event: str, name: str, kind: str | None) -> list[Handler]:
    """Its own, its kind's and those of any wider one."""
    declared = scene.book.entries.get(name)
    owners = (name if declared and declared.kind == kind else "", kind, kind and scene.book.kinds[kind].parent)
    return _handlers(scene, event, *filter(None, owners))


def _handlers(scene: Scene, event: str, *owners: str) -> list[Handler]:
    """Damage that an event of damage deals is answered by none, so two ripostes cannot go on for ever."""
    is_a_second_riposte = scene.reactions and event in (AFTER_DEALING, AFTER_TAKING)
    handlers = (handler for owner in owners for handler in scene.book.handlers.get(owner, ()))
    return [each for each in handlers if each.event == event and not (is_a_second_riposte and each.hurts)]


def _run(scene: Scene, handler: Handler, fighter: Symbol, entry: Symbol, blow: Variable | None) -> None:
    body = scene.book.procedures[handler.procedure].body
    if blow is None:
        with scene.frame(fighter, entry) as frame, scene.suppress(Withdrawn), scene.stoppable():
            scene.run(body, frame)
        return
    before: Blow = blow.get()
    with scene.code.block() as other_type:
        if handler.types:
            fits = tabulated(lambda it: any(lists(it, each) for each in handler.types), looked_into(scene, before.type))
            scene.code.leave_unless(fits, other_type)
        with scene.frame(fighter, entry, *before) as frame:
            with _reacting(scene), scene.suppress(Withdrawn), scene.stoppable():
                scene.run(body, frame)
            blow.set(Blow(frame[Harm.AMOUNT], before.attacker, frame[Harm.TARGET], frame[Harm.TYPE]))


@contextmanager
def _reacting(scene: Scene) -> Iterator[None]:
    scene.reactions += 1
    try:
        yield
    finally:
        scene.reactions -= 1


@contextmanager
def nobody_falling(scene: Scene) -> Iterator[None]:
    before, scene.together = scene.together, True
    try:
        yield
    finally:
        scene.together = before


@contextmanager
def all_at_once(scene: Scene) -> Iterator[None]:
    """Nobody falls until the block is over."""
    with nobody_falling(scene):
        yield
    settle(scene, scene.seats)


def changed(scene: Scene, fighter: Symbol) -> None:
    """Call this after changing what a fighter has."""
    keep_up(scene, fighter)
    settle(scene, [fighter])


def status_of(scene: Scene, fighter: Symbol) -> Symbol:
    """What the fighter's numbers now make them."""
    book, code = scene.book, scene.code

    def either(flag: Flag, tests: Sequence[Value]) -> Flag:
        for test in tests:
            flag = code.when(flag, lambda: True, partial(scene.formula, test, fighter))
        return flag

    is_dead = either(scene.read(KILLED, fighter), book.dead_when)
    is_spent = bool(book.health and not book.fights_on) and scene.read(HP, fighter) <= 0
    is_beaten = either(scene.read(BEATEN, fighter) | is_spent, book.beaten_when)
    return pick(is_dead, Status.DEAD, pick(is_beaten, Status.DOWN, Status.STANDING))


def is_present(scene: Scene, fighter: Symbol) -> Flag:
    """Whether they have neither left, nor yet to come."""
    return tabulated((Status.STANDING, Status.DOWN, Status.DEAD).__contains__, scene.read(STATUS, fighter))


def is_changing(scene: Scene, fighter: Symbol) -> Flag:
    may_change = is_present(scene, fighter) & not_(scene.read(FALLING, fighter))
    return scene.code.when(
        may_change, lambda: differs(status_of(scene, fighter), scene.read(STATUS, fighter)), lambda: False
    )


def settle(scene: Scene, those: Sequence[Symbol]) -> None:
    """Those who fall do so together, so that none is spared by another's fall."""
    code, suspects = scene.code, [each for each in those if scene.unsettled.may_be(each)]
    if scene.together or not suspects:
        return
    changing = fighters(scene, partial(is_changing, scene), suspects)
    if not scene.falls:
        for each in suspects:
            scene.unsettled.clear(each)
    with code.block() as end:
        code.leave_unless(is_any(changing), end)
        stood = filtered(code, changing, scene.standing)
        _while_falling(scene, WOULD_FALL, stood, suspects)
        for_each(code, changing, partial(_change_status, scene), unrolled=2)
        _while_falling(scene, FALLS, stood, suspects)


def _change_status(scene: Scene, fighter: Symbol) -> None:
    def bench_if_full(most: int) -> None:
        scene.write(BENCHED, fighter, length(members(scene, "ally", fighter)) >= most)

    if scene.book.active:
        scene.code.when(not_(scene.standing(fighter)), partial(bench_if_full, scene.book.active))
    settle_quietly(scene, fighter)


def settle_quietly(scene: Scene, fighter: Symbol) -> None:
    """As `Fight.settle`, which sets off no event."""
    book, before = scene.book, scene.read(STATUS, fighter)
    status = scene.code.when(is_present(scene, fighter), partial(status_of, scene, fighter), lambda: before)
    if not book.health:
        scene.write(HP, fighter, one_if(not_(differs(status, Status.STANDING))))
    elif not book.fights_on and not book.dead_when:
        scene.write(HP, fighter, most(scene.read(HP, fighter), 0))
    scene.unsettled.clear(fighter)
    scene.write(STATUS, fighter, status)
    keep_up(scene, fighter)


def _while_falling(scene: Scene, event: str, stood: Any, suspects: Sequence[Symbol]) -> None:
    """One fall can lead to another, and that to a third, so any but the first is left to a function."""

    def for_one(fighter: Symbol) -> None:
        if scene.code.is_rehearsing or not scene.falls:
            _fall(scene, event, fighter)
        else:
            scene.code.call(_function_for(scene, event), f"i64 {scene.code.operand(fighter)}")
            scene.suspect_everyone()

    def if_due(fighter: Symbol) -> None:
        scene.code.when(event == WOULD_FALL or not_(scene.standing(fighter)), partial(for_one, fighter))

    if is_handled(scene, event, *suspects):
        for_each(scene.code, stood, if_due, unrolled=1)


def _fall(scene: Scene, event: str, fighter: Symbol) -> None:
    scene.write(FALLING, fighter, True)
    scene.falls += 1
    try:
        fire(scene, event, fighter)
    finally:
        scene.falls -= 1
    scene.write(FALLING, fighter, False)


def _function_for(scene: Scene, event: str) -> str:
    code, key = scene.code, (event, min(scene.reactions, 2))
    if key not in scene.functions:
        scene.functions[key] = code.fresh()
        with code.function(scene.functions[key], "i64 %fighter", depth=len(scene.seats)), scene.dice.apart():
            scene.suspect_everyone()
            _fall(scene, event, Run(code, "%fighter", tuple(scene.seats)))
    return scene.functions[key]
