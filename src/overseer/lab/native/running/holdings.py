"""The entries that fighters may have. One that nobody can come by costs nothing."""

from collections.abc import Callable
from typing import Any

from overseer.lab.native.running import fields
from overseer.lab.native.running.cells import COUNT, IS_NEW, KIND, PLACE, ROUNDS, TURN_OF, TURNS, Held
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, one_if, pick, same
from overseer.lab.native.writing.lists import Few, Listing, mapped, ranked
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Number, Symbol, domain_of, highest, narrowed

_GAINED = 10_000
"""The place of the first entry that is gained in play. Those held at the start keep theirs, so these stay constant."""
_IN_ORDER = "whose entries' order matters"


def as_held_by(scene: Scene, fighter: Symbol, entry: Symbol) -> Symbol:
    """The fighter's first of that name."""
    name_of = scene.setting.name_of
    return tabulated(lambda holder, held: Held(holder, name_of(held)) if holder and held else None, fighter, entry)


def named(fighter: Symbol, key: Symbol) -> Symbol:
    return tabulated(Held, fighter, key)


def name_of(scene: Scene, entry: Symbol) -> Symbol:
    return tabulated(lambda held: scene.setting.name_of(held) if held else "nothing", entry)


def holder_of(entry: Symbol) -> Symbol:
    return tabulated(lambda held: held and held.holder, entry)


def kinds_of(scene: Scene, entry: Held) -> list[str]:
    """It has only one, unless players have made up the same name for entries of two kinds."""
    if scene.code.is_rehearsing:
        return [*filter(None, [scene.read(KIND, entry)])]
    return [kind for kind in scene.state.domain((KIND, entry)) if kind]


def possible(scene: Scene, fighter: Symbol, wanted: Callable[[str, str], object]) -> dict[str, str]:
    """The name of each that the fighter may come to have, by its key. `wanted` is given a name and a kind."""
    names = {each: scene.setting.name_of(each) for each in scene.keys(KIND, fighter)}
    return {each.key: name for each, name in names.items() for kind in kinds_of(scene, each) if wanted(name, kind)}


def candidates(scene: Scene, fighter: Symbol, wanted: Callable[[str, str], object]) -> Few:
    """In no particular order."""
    found = []
    for key, name in possible(scene, fighter, wanted).items():
        kind = scene.read(KIND, entry := named(fighter, key))
        found.append((entry, tabulated(lambda kind, name=name: bool(kind and wanted(name, kind)), kind)))
    return Few(tuple(found))


def in_order(scene: Scene, entries: Few) -> Listing:
    """As they were gained."""
    if len(entries.candidates) < 2:
        return entries
    placed = Few(tuple((((-place_of(scene, entry),), entry), is_in) for entry, is_in in entries.candidates))
    return mapped(scene.code, ranked(scene.code, placed), lambda pair: pair[1], unrolled=len(placed.candidates))


def place_of(scene: Scene, entry: Symbol) -> Number:
    for each in domain_of(entry):
        scene.findings.note(_IN_ORDER, each.holder)
    return scene.read(PLACE, entry)


def hold(scene: Scene, entry: Symbol, kind: Symbol) -> None:
    """It goes last, unless it is held already."""
    scene.note_keys(KIND, entry)
    if others := _keeping_order(scene, entry):
        last = _GAINED + sum(one_if(scene.read(PLACE, each) >= _GAINED) for each in others)
        scene.write(PLACE, entry, pick(same(scene.read(KIND, entry), None), last, scene.read(PLACE, entry)))
    scene.write(KIND, entry, kind)


def drop(scene: Scene, entry: Symbol) -> None:
    if others := _keeping_order(scene, entry):
        gone = scene.read(PLACE, entry)
        for other in others:
            place = scene.read(PLACE, other)
            moved_up = place - one_if((place > _GAINED) & (place > gone) & (gone >= _GAINED))
            scene.write(PLACE, other, narrowed(moved_up, range(highest(place) + 1)))
        scene.write(PLACE, entry, 0)
    for column in (KIND, COUNT, TURNS, ROUNDS, TURN_OF, IS_NEW):
        scene.write(column, entry, column.blank)
    fields.forget(scene, entry)


def written(scene: Scene, entry: Symbol) -> Symbol:
    """The name of the rulebook's own entry for it. One from a catalogue has none."""

    def name_if_written(held: Held | None, kind: str | None) -> str | None:
        declared = scene.book.entries.get(scene.setting.name_of(held)) if held else None
        return declared.name if declared and kind in (None, declared.kind) else None

    return scene.code.cases(entry, lambda it: tabulated(name_if_written, it, scene.read(KIND, it)), _key_of)


def _key_of(entry: Held | None) -> str | None:
    return entry.key if entry else None


def is_held(scene: Scene, entry: Symbol) -> Any:
    return differs(scene.read(KIND, entry), None)


def _keeping_order(scene: Scene, entry: Symbol) -> list[Symbol]:
    """All of the holder's entries, if their order is ever looked at."""
    holder = holder_of(entry)
    if not scene.code.is_rehearsing and set(domain_of(holder)).isdisjoint(scene.findings.noted(_IN_ORDER)):
        return []
    return [named(holder, key) for key in dict.fromkeys(each.key for each in scene.keys(KIND, holder))]
