"""Changing what a fighter has: a variable, or an entry."""

from functools import partial
from typing import Any

from overseer.engine.fight import MAX_FIGHTERS
from overseer.lab.native.running import cells, fields, holdings
from overseer.lab.native.running.cells import COUNT, HP, KIND, MAX_HP, Effect, Held, column_of
from overseer.lab.native.running.events import changed, settle
from overseer.lab.native.running.handful import Handful
from overseer.lab.native.running.numbers import checked, total
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.upkeep import OVERFULL, may_be_due
from overseer.lab.native.writing.arithmetic import clamped, differs, least, most, one_if, pick, same, some
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Flag, Number, Symbol, domain_of, kind_of, not_
from overseer.language.book import STATUS, Variable
from overseer.language.tree import DICE, NUMBER
from overseer.text.words import MAX_NUMBER


def store(scene: Scene, fighter: Symbol, variable: Variable, value: Any, *, adding: bool = False) -> None:
    """What it was before is not looked at unless something could come of its changing."""
    code, column, value = scene.code, column_of(variable), _as_kept(scene, fighter, variable, value)

    def following(before: Any) -> Any:
        is_a_number = variable.type == NUMBER
        return within_bounds(scene, fighter, variable, before + value if adding else value) if is_a_number else value

    swaps, caps = variable.role == "stat" and variable.kind, column == MAX_HP or scene.findings.noted(OVERFULL)
    is_idle = not (swaps or caps or code.is_rehearsing or _may_lead_on(scene, column, fighter))
    if is_idle and adding:
        return scene.state.update(column, fighter, following)
    now = following(before := None if is_idle else scene.read(column, fighter))
    if not adding:
        _end_effects(scene, fighter, variable.key)
    with code.block() as unchanged:
        code.leave_if(not is_idle and same(before, now), unchanged)
        scene.write(column, fighter, now, drifts=adding)
        if caps or code.is_rehearsing:
            scene.write(HP, fighter, least(scene.read(HP, fighter), scene.read(MAX_HP, fighter)))
        if swaps:
            _swap(scene, fighter, variable.kind, before, now)
        return settle(scene, [fighter]) if variable.role == "note" else changed(scene, fighter)


def _may_lead_on(scene: Scene, column: Column, fighter: Symbol) -> bool:
    return scene.is_watched(column, fighter) or scene.unsettled.may_be(fighter) or may_be_due(scene, fighter)


def _as_kept(scene: Scene, fighter: Symbol, variable: Variable, value: Any) -> Any:
    if variable.type == DICE:
        dice = Handful.of(value)
        scene.code.give_up_if(dice.is_some & same(dice.number, 0))  # The interpreter refuses to read it back.
        return dice
    if variable.kind:
        return tabulated(lambda holder, held: held and Held(holder, held.key), fighter, value)
    return total(scene, value)


def _end_effects(scene: Scene, fighter: Symbol, key: str) -> None:
    def is_on_it(effect: Effect) -> Flag:
        holder = tabulated(lambda stat: stat.holder if stat and stat.key == key else None, effect.stat)
        return same(holder, fighter)

    stats = filter(None, scene.effects.members(cells.EFFECTS.parts[0]))
    if scene.code.is_rehearsing or any(stat.key == key and stat.holder in domain_of(fighter) for stat in stats):
        scene.effects.remove_each(is_on_it)


def _swap(scene: Scene, fighter: Symbol, kind: str, old: Symbol, new: Symbol) -> None:
    """What a stat no longer holds is gone, unless another holds it or the sheet has a list to keep it in."""
    places = [each for each in scene.book.variables.values() if each.kind == kind and each.role != "note"]

    def drop(entry: Symbol) -> None:
        is_elsewhere = some(same(scene.read(column_of(place), fighter), entry) for place in places)
        scene.code.when(not_(is_elsewhere), lambda: holdings.drop(scene, entry))

    def hold(entry: Symbol) -> None:
        with scene.code.block() as has_it:
            scene.code.leave_if(holdings.is_held(scene, entry), has_it)
            holdings.hold(scene, entry, kind)
            scene.write(COUNT, entry, 1)

    if all(place.role != "list" for place in places):
        scene.with_some(old, drop)
    scene.with_some(new, hold)


def within_bounds(scene: Scene, fighter: Symbol, variable: Variable, number: Number) -> Number:
    """A stat's range is for the sheet, and does not hold in a fight."""
    book, lowest, highest = scene.book, -MAX_NUMBER, MAX_NUMBER
    if variable.key == "side":
        return clamped(1, number, 2 if book.duels_only else MAX_FIGHTERS)
    if variable.key == "hp":
        lowest, highest = lowest if book.fights_on or book.dead_when else 0, scene.read(MAX_HP, fighter)
    elif variable.role in ("pool", "own"):
        lowest = variable.lowest
        highest = total(scene, scene.formula(variable.most, fighter)) if variable.most else highest
    return clamped(lowest, number, least(highest, MAX_NUMBER))


def _kind_of(scene: Scene, entry: Symbol) -> Symbol:
    """It is kept under its name. An invented entry is known only by someone's having it."""
    entries = scene.book.entries
    kind = tabulated(lambda held: entries[held.key].kind if held.key in entries else None, entry)
    if None in domain_of(kind):
        for seat in scene.seats[::-1]:
            theirs = scene.read(KIND, holdings.as_held_by(scene, seat, entry))
            kind = pick(same(theirs, None), kind, theirs)
    return kind


def add_to_entry(scene: Scene, entry: Symbol, amount: Any) -> None:
    """A status goes when none of it is left. Anything else stays on the sheet, at 0."""

    def add(entry: Symbol, kind: Symbol) -> None:
        code, fighter, before = scene.code, holdings.holder_of(entry), scene.read(COUNT, entry)
        now = clamped(0, before + total(scene, amount), MAX_NUMBER)
        with code.block() as end:
            code.leave_if(same(now, before), end)
            with code.block() as some_is_left:
                code.leave_unless(same(kind, STATUS) & same(now, 0), some_is_left)
                remove(scene, fighter, entry)
                code.jump(end)
            code.when(not_(holdings.is_held(scene, entry)), lambda: holdings.hold(scene, entry, kind))
            scene.write(COUNT, entry, now, drifts=True)
            changed(scene, fighter)

    owned = holdings.as_held_by(scene, holdings.holder_of(entry), entry)
    scene.with_some(owned, lambda held: scene.with_some(_kind_of(scene, held), lambda kind: add(held, kind)))


def give(scene: Scene, fighter: Symbol, entry: Symbol, time: Any, unit: str) -> None:
    """Giving it again starts its time again. The turn or the round's end in which it is given does not count."""

    def hold(entry: Symbol, kind: Symbol) -> None:
        code, had = scene.code, scene.read(COUNT, entry)
        length = 0 if time is None else least(total(scene, time), MAX_NUMBER)
        with code.block() as end:
            code.leave_if(time is not None and length <= 0, end)
            if unit and kind != STATUS:
                is_timed = (scene.read(cells.TURNS, entry) > 0) | (scene.read(cells.ROUNDS, entry) > 0)
                code.leave_if(differs(kind, STATUS) & (had > 0) & not_(is_timed), end)
            is_counted = tabulated(lambda kind: kind != STATUS and scene.book.kinds[kind].counted, kind)
            holdings.hold(scene, entry, kind)
            fields.forget(scene, entry)
            scene.write(COUNT, entry, checked(scene, pick(is_counted, had + 1, most(had, 1))))
            _start_time(scene, fighter, entry, most(length, 0), unit)
            changed(scene, fighter)

    own = holdings.as_held_by(scene, fighter, entry)
    scene.with_some(own, lambda held: scene.with_some(_kind_of(scene, held), lambda kind: hold(held, kind)))


def _start_time(scene: Scene, fighter: Symbol, entry: Symbol, length: Number, unit: str) -> None:
    scene.write(cells.TURNS, entry, length if unit == "turns" else 0)
    scene.write(cells.IS_NEW, entry, unit == "turns" and scene.is_turn_of(fighter))
    scene.write(cells.ROUNDS, entry, length + one_if(not_(scene.read(cells.IN_ROUND))) if unit == "rounds" else 0)
    scene.write(cells.TURN_OF, entry, scene.read(cells.ACTING) if unit == "rounds" else None)


def set_field(scene: Scene, entry: Symbol, key: str, value: Any) -> None:
    def set_it() -> None:
        is_a_number = kind_of(domain_of(value)) is int
        fields.state(scene, entry, key, clamped(-MAX_NUMBER, value, MAX_NUMBER) if is_a_number else value)
        scene.with_some(holdings.holder_of(entry), partial(changed, scene))

    value = total(scene, value)
    scene.code.when(holdings.is_held(scene, entry), set_it)


def remove(scene: Scene, fighter: Symbol, entry: Symbol) -> None:
    held = holdings.as_held_by(scene, fighter, entry)

    def drop(held: Symbol) -> None:
        holdings.drop(scene, held)
        for variable in scene.book.variables.values():
            if variable.role == "stat" and variable.kind:
                kept = scene.read(column_of(variable), fighter)
                scene.write(column_of(variable), fighter, pick(same(kept, held), None, kept))
        changed(scene, fighter)

    scene.code.when(holdings.is_held(scene, held), lambda: scene.with_some(held, drop))
