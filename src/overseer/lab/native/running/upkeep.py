"""Bringing up to date what is kept on a fighter, and follows from something else that is."""

from functools import partial

from overseer.lab.native.running.cells import COUNTED_HP, HP, MAX_HP, STATUS, column_of
from overseer.lab.native.running.numbers import checked, total
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, least, most
from overseer.lab.native.writing.values import Flag, Number, Symbol
from overseer.language.book import Variable

OVERFULL = "someone may have more than their most hit points"


def keep_up(scene: Scene, fighter: Symbol) -> None:
    if _may_follow(scene, fighter):
        _follow_health(scene, fighter)
    for note, seat in _remembered(scene):
        is_kept = differs(scene.read(column_of(note), seat), column_of(note).blank)
        scene.code.when(is_kept, partial(_forget_if_due, scene, note, seat))


def may_be_due(scene: Scene, fighter: Symbol) -> bool:
    return _may_follow(scene, fighter) or bool(_remembered(scene))


def follows_health(scene: Scene) -> bool:
    return bool(scene.book.health and scene.book.health.follows and scene.book.health.most)


def health_by_formula(scene: Scene, fighter: Symbol) -> Number:
    assert scene.book.health
    assert scene.book.health.most
    return total(scene, scene.formula(scene.book.health.most, fighter))


def is_uncounted(scene: Scene, fighter: Symbol) -> Flag:
    is_seated = follows_health(scene) and differs(scene.read(STATUS, fighter), None)
    return is_seated is not False and differs(health_by_formula(scene, fighter), scene.read(COUNTED_HP, fighter))


def _may_follow(scene: Scene, fighter: Symbol) -> bool:
    return follows_health(scene) and (scene.uncounted.may_be(fighter) or bool(scene.findings.noted(OVERFULL)))


def _follow_health(scene: Scene, fighter: Symbol) -> None:
    now = health_by_formula(scene, fighter)
    max_hp = checked(scene, most(scene.read(MAX_HP, fighter) + now - scene.read(COUNTED_HP, fighter), 1))
    scene.uncounted.clear(fighter)
    scene.write(MAX_HP, fighter, max_hp)
    scene.write(HP, fighter, least(scene.read(HP, fighter), max_hp))
    scene.write(COUNTED_HP, fighter, now)


def _remembered(scene: Scene) -> list[tuple[Variable, Symbol]]:
    notes = (scene.book.variables[key] for key in scene.book.forgettable)
    return [(note, seat) for note in notes for seat in scene.seats if scene.state.may_be_set(column_of(note), seat)]


def _forget_if_due(scene: Scene, note: Variable, fighter: Symbol) -> None:
    assert note.forgotten
    column = column_of(note)
    scene.code.when(scene.formula(note.forgotten, fighter), lambda: scene.write(column, fighter, column.blank))
