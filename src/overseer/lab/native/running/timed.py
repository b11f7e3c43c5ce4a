"""The engine's bookkeeping, as in `engine.rounds` and `engine.lingering`: timed effects, tolls and skipped turns."""

from collections.abc import Callable
from functools import partial
from typing import Any

from overseer.dice import Dice
from overseer.engine import Withdrawn
from overseer.lab.native.running import cells
from overseer.lab.native.running.cells import (
    ENDS_EFFECTS,
    HP,
    LINGERS,
    MAX_HP,
    TOLLS_LEFT,
    Effect,
    Stat,
    Toll,
    column_of,
)
from overseer.lab.native.running.events import settle_quietly
from overseer.lab.native.running.handful import NO_DICE, Handful
from overseer.lab.native.running.numbers import checked, total
from overseer.lab.native.running.outcome import is_over
from overseer.lab.native.running.rolls import MadeOf, roll_as
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.running.upkeep import OVERFULL, keep_up
from overseer.lab.native.writing.arithmetic import least, most, one_if, same, some
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.state import ROUNDS
from overseer.lab.native.writing.values import Flag, Number, Symbol, domain_of, narrowed, not_

_SHIFTED = range(-1_000_000, 1_000_001)


def open_round(scene: Scene) -> None:
    scene.state.count(ROUNDS)
    if last := scene.features.last_round:
        scene.state.update(cells.ROUND, None, lambda before: least(before + 1, last))
    scene.write(cells.HAS_OPENED, None, True)
    _count_down_effects(scene)
    _take_tolls(scene)


def _count_down_effects(scene: Scene) -> None:
    """An effect outlasts its round only if the fighter whose turn should have ended it took none."""

    def is_due(effect: Effect) -> Flag:
        return (effect.left < 0) | ((effect.left <= 0) & same(effect.turn_of, None))

    def count_down(place: Number) -> None:
        effect = effects.at(place)
        effects.put(place, effect := effect._replace(left=most(effect.left - 1, -1)))
        fighter, is_some = scene.if_some(effect.turn_of)
        code.when(is_some & (effect.left <= 0), lambda: scene.write(ENDS_EFFECTS, fighter, True))
        is_any_due.set(is_any_due.get() | is_due(effect))

    code, effects, is_any_due = scene.code, scene.effects, Variable(scene.code, False)
    code.repeat(effects.length, count_down)
    code.when(is_any_due.last(), partial(_expire, scene, is_due))


def open_turn(scene: Scene, fighter: Symbol) -> Flag:
    """Whether they get to take it."""
    return scene.code.when(scene.standing(fighter), partial(_open_turn, scene, fighter), lambda: False)


def _open_turn(scene: Scene, fighter: Symbol) -> Flag:
    with scene.code.block() as none_ends:
        scene.code.leave_unless(scene.read(ENDS_EFFECTS, fighter), none_ends)
        scene.write(ENDS_EFFECTS, fighter, False)
        _expire(scene, lambda effect: (effect.left <= 0) & same(effect.turn_of, fighter))
    skips = scene.read(cells.SKIPS, fighter)
    scene.write(cells.SKIPS, fighter, most(skips - 1, 0))
    return same(skips, 0) & scene.standing(fighter)


def affect(scene: Scene, fighter: Symbol, key: str, change: Number, rounds: Number) -> None:
    code, effects = scene.code, scene.effects
    stat = tabulated(lambda holder: Stat(holder, key), fighter)
    left = rounds + one_if(not_(scene.read(cells.HAS_OPENED)))
    place, number = Variable(code, 0, range(effects.room + 1)), tabulated(lambda seat: seat.number, fighter)

    def pass_if_no_later(at: Number) -> None:
        theirs = tabulated(lambda other: other.holder.number if other else 0, effects.at(at).stat)
        place.set(place.get() + one_if(theirs <= number))

    code.repeat(effects.length, pass_if_no_later)
    effects.insert(place.last(), Effect(stat, change, left, scene.read(cells.ACTING)))
    _shift(scene, stat, change)


def _expire(scene: Scene, is_due: Callable[[Effect], Flag]) -> None:
    def end(effect: Effect) -> None:
        scene.with_some(effect.stat, lambda stat: _shift(scene, stat, -effect.change))

    scene.effects.remove_each(is_due, end)


def _shift(scene: Scene, stat: Symbol, change: Number) -> None:
    def shift(stat: Symbol) -> None:
        key, variables = domain_of(stat)[0].key, scene.book.variables
        column = column_of(variables.get(key) or variables[f"{key}_bonus"])  # The game master's may be on a number.
        fighter = tabulated(lambda each: each.holder, stat)
        if column in (HP, MAX_HP):
            scene.findings.note(OVERFULL, True)
        now = scene.read(column, fighter) + change
        scene.code.give_up_if((now < _SHIFTED[0]) | (now > _SHIFTED[-1]))
        scene.state.allow_for(column, fighter, _SHIFTED)
        scene.write(column, fighter, narrowed(now, _SHIFTED))
        if scene.unsettled.may_be(fighter):
            settle_quietly(scene, fighter)
        else:
            keep_up(scene, fighter)

    scene.code.cases(stat, shift, by=lambda each: each.key)


def _take_tolls(scene: Scene) -> None:
    """All the dice are rolled first, so that those who fall do so together."""
    code, tolls = scene.code, sorted(scene.keys(LINGERS), key=lambda toll: toll.holder.number)
    due = [(toll, scene.read(LINGERS, toll)) for toll in tolls]
    rolled = [(toll, *code.when(is_due, partial(_rolled, scene, toll), lambda: (False, 0))) for toll, is_due in due]
    for toll, is_rolled, amount in rolled:
        is_taken = is_rolled & scene.standing(toll.holder) & scene.read(LINGERS, toll)
        code.when(is_taken, partial(_take, scene, toll, amount))
    for toll in (toll for toll in tolls if toll.lingering.rounds is not None):
        scene.write(TOLLS_LEFT, toll, left := most(scene.read(TOLLS_LEFT, toll) - 1, 0))
        scene.write(LINGERS, toll, scene.read(LINGERS, toll) & (left > 0))
    if (any_rolled := some(is_rolled for _, is_rolled, _ in rolled)) is not False:
        scene.interrupt(Withdrawn, any_rolled & is_over(scene))


def _rolled(scene: Scene, toll: Toll) -> Any:
    each_round = toll.lingering.each_round
    assert each_round
    handful = Handful.like(Dice.read(each_round.dice)) if each_round.dice else NO_DICE

    def made_of() -> MadeOf:
        scene.interrupt(Withdrawn, not_(scene.read(LINGERS, toll)))
        return handful, [each_round.plus]

    with scene.code.block() as end:
        with scene.suppress(Withdrawn):
            amount = most(total(scene, roll_as(scene, toll.holder, made_of)), 0)
            scene.code.jump(end, (True, amount if each_round.heals else -amount))
        scene.code.jump(end, (False, 0))
    return end.value


def _take(scene: Scene, toll: Toll, change: Number) -> None:
    fighter = toll.holder
    scene.write(HP, fighter, checked(scene, least(scene.read(HP, fighter) + change, scene.read(MAX_HP, fighter))))
    settle_quietly(scene, fighter)
