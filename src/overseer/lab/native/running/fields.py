"""The fields of a fighter's own copy of an entry, as a catalogue states them or a rule sets them."""

from typing import Any

from overseer.lab.native.running.cells import FIELDS, IS_STATED, Field
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Symbol, domain_of


def is_stated(scene: Scene, entry: Symbol, key: str, like: Any) -> Flag:
    """`like` is any value of the field's type."""
    return scene.read(IS_STATED, _field(entry, key, like))


def read(scene: Scene, entry: Symbol, key: str, like: Any) -> Any:
    return scene.read(FIELDS[_sort(like)], _field(entry, key, like))


def state(scene: Scene, entry: Symbol, key: str, value: Any) -> None:
    field = _field(entry, key, value)
    scene.note_keys(IS_STATED, field)
    scene.write(IS_STATED, field, True)
    scene.write(FIELDS[_sort(value)], field, value, drifts=True)


def forget(scene: Scene, entry: Symbol) -> None:
    for field in scene.keys(IS_STATED):
        if field.entry in domain_of(entry):
            scene.write(IS_STATED, field, differs(entry, field.entry) & scene.read(IS_STATED, field))


def _field(entry: Symbol, key: str, like: Any) -> Symbol:
    sort = _sort(like)
    return tabulated(lambda held: Field(held, key, sort), entry)


def _sort(like: Any) -> str:
    return type(domain_of(like)[0]).__name__
