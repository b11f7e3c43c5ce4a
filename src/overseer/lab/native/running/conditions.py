"""The conditions on orders, as `engine.orders.When` tests them."""

from typing import Any

from overseer.engine.orders import CERTAIN, LAST_CHOSE, When, Whose
from overseer.lab.native.running import holdings
from overseer.lab.native.running.cells import ACTION, HP, column_of
from overseer.lab.native.running.groups import fighters
from overseer.lab.native.running.numbers import total
from overseer.lab.native.running.rolls import HAS_ROLLED, LAST_ROLL, READS_ROLL
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, every, pick, same
from overseer.lab.native.writing.lists import folded
from overseer.lab.native.writing.lookups import as_word
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Flag, Number, Symbol


def holds(scene: Scene, when: When, fighter: Symbol, target: Symbol = None) -> Flag:
    def passes(test: When) -> Flag:
        is_there, number = looked_at(scene, test, subject_of(scene, test.whose, fighter, target))
        return is_there & (number < test.bound if test.side == "below" else number > test.bound)

    return every(map(passes, when.tests))


def subject_of(scene: Scene, whose: Whose, fighter: Symbol, target: Symbol) -> Symbol:
    return _other(scene, fighter, target, is_an_ally=whose == "ally") if whose else fighter


def looked_at(scene: Scene, test: When, subject: Symbol) -> tuple[Flag, Number]:
    """Whether there is anything for the test to look at, and what that is."""
    if test.number == "roll":
        return last_roll(scene)
    seen: tuple[Flag, Number] = scene.with_some(subject, lambda it: (True, reading(scene, test.number, it)), (False, 0))
    return seen


def happens(scene: Scene, chance: Number) -> Flag:
    return scene.code.when(chance < CERTAIN, lambda: scene.dice.face(CERTAIN) < chance, lambda: True)


def last_roll(scene: Scene) -> tuple[Flag, Number]:
    scene.findings.note(READS_ROLL, True)
    return scene.read(HAS_ROLLED), scene.read(LAST_ROLL)


def reading(scene: Scene, key: str, fighter: Symbol) -> Number:
    if key.startswith(LAST_CHOSE):
        return as_word(same(scene.read(ACTION, fighter), key.removeprefix(LAST_CHOSE)))
    if scene.book.is_a_status(key):
        return as_word(holdings.is_held(scene, holdings.named(fighter, key)))
    if variable := scene.book.variables.get(key):
        return as_word(scene.read(column_of(variable), fighter))
    if formula := scene.book.named.get(key):
        return total(scene, scene.formula(formula, fighter))
    return scene.read(Column(key, 0), fighter)


def _other(scene: Scene, fighter: Symbol, target: Symbol, *, is_an_ally: bool) -> Symbol:
    def is_one(other: Symbol) -> Flag:
        return same(same(scene.side(other), scene.side(fighter)), is_an_ally)

    def weaker(so_far: Any, other: Symbol) -> Any:
        (weakest, least), hp = so_far, scene.read(HP, other)
        return pick(same(weakest, None) | (hp < least), (other, hp), so_far)

    standing = fighters(scene, lambda each: scene.standing(each) & is_one(each))
    weakest, _ = folded(scene.code, standing, (None, 0), weaker)
    return pick(differs(target, None) & is_one(target), target, weakest)
