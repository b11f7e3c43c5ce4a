"""What `Apply` can do. An operation that is not here works only on words, and the interpreter's own is tabulated."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from overseer.dice import Dice
from overseer.lab.native.running import cells, handful, holdings, numbers, words
from overseer.lab.native.running.cells import Held, Seat
from overseer.lab.native.running.dice import Rolled
from overseer.lab.native.running.handful import Handful
from overseer.lab.native.running.numbers import on_totals, reaches, total
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, most, one_if, quotient, remainder, same, size
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Symbol, domain_of, not_
from overseer.language.running import operations
from overseer.language.running.lists import joined


def apply(scene: Scene, name: str, *operands: Any) -> Any:
    if name in _OWN:
        return _OWN[name](scene, *operands)
    return tabulated(operations.OPERATIONS[name], *(words.looked_into(scene, operand) for operand in operands))


def _plainly(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda _, *operands: operation(*operands)


def _on_dice(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda scene, dice, *numbers: operation(Handful.of(dice), *(total(scene, each) for each in numbers))


def _is(scene: Scene, left: Any, right: Any) -> Flag:
    if isinstance(left, Handful):
        return not_(left.is_some)  # Dice are compared as numbers, but for this one question.
    if type(domain_of(left)[0]) is not str:
        return same(left, right)
    return tabulated(operations.OPERATIONS["is"], words.looked_into(scene, left), words.looked_into(scene, right))


def _within(scene: Scene, number: Any, lowest: Any, highest: Any) -> Flag:
    if Rolled.of(number).pending == 0:
        return reaches(scene, number, lowest) & reaches(scene, highest, number)
    return scene.code.when(reaches(scene, number, lowest), lambda: reaches(scene, highest, number), lambda: False)


def _has(scene: Scene, fighter: Symbol, entry: Symbol) -> Flag:
    def theirs(holder: Seat | None, held: Held | None) -> Held | None:
        return held and Held(holder, held.key if held.holder == holder else scene.setting.name_of(held))

    return scene.read(cells.COUNT, tabulated(theirs, fighter, entry)) > 0


def _seat(fighter: Seat | None) -> int:
    return fighter.number + 1 if fighter else 0


_OWN: dict[str, Callable[..., Any]] = {
    "+": numbers.added,
    "-": numbers.negated,
    "*": on_totals(operator.mul),
    "/": on_totals(quotient),
    "/ up": on_totals(lambda a, b: -quotient(-a, b)),
    "%": on_totals(lambda a, b: quotient(a * b, 100)),
    "% up": on_totals(lambda a, b: -quotient(-a * b, 100)),
    "remainder": on_totals(remainder),
    "min": partial(numbers.extreme, is_highest=False),
    "max": partial(numbers.extreme, is_highest=True),
    "abs": on_totals(size),
    "natural": numbers.natural,
    "just": total,
    ">": partial(reaches, lead=1),
    ">=": reaches,
    "=": numbers.equal,
    "<=": lambda scene, left, right: reaches(scene, right, left),
    "<": lambda scene, left, right: reaches(scene, right, left, 1),
    "within": _within,
    "public": total,
    "floored": on_totals(partial(most, 0)),
    "is": _is,
    "list": _plainly(partial(words.made, joined)),
    "joined": _plainly(partial(words.made, lambda *pieces: "".join(pieces))),
    "counted": words.count_of,
    "spelled out": words.spelled_out,
    "not": _plainly(not_),
    "standing": Scene.standing,
    "seat": _plainly(partial(tabulated, _seat)),
    "entry": lambda scene, fighter, key: holdings.named(fighter, words.looked_into(scene, key)),
    "name": holdings.name_of,
    "holder": _plainly(partial(tabulated, lambda entry, asker: (entry and entry.holder) or asker)),
    "fate": lambda scene, fighter: tabulated(lambda status: str(status or ""), scene.read(cells.STATUS, fighter)),
    "count": lambda scene, entry: scene.read(cells.COUNT, entry),
    "has": _has,
    "held": lambda scene, entry: scene.read(cells.COUNT, entry) > 0,
    "dice": lambda scene, count, sides: handful.sized(scene.code, total(scene, count), total(scene, sides)),
    "written": lambda _, text: Handful.like(Dice.read(text)),
    "plus": _on_dice(handful.plus),
    "marked": _on_dice(handful.marked),
    "exploding": _on_dice(handful.exploding),
    "keeping highest": _on_dice(partial(handful.keeping, highest=True)),
    "keeping lowest": _on_dice(partial(handful.keeping, highest=False)),
    "counting": _on_dice(handful.counting),
    "sides": lambda _, dice, __: Handful.of(dice).sides,
    "how many": lambda _, targets: sum(one_if(differs(target, None)) for target in targets),
    "round": lambda scene: scene.read(cells.ROUND),
    "ruling": lambda scene, key: scene.read(cells.RULING, key),
}
