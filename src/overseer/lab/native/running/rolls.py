"""Rolls, as a table makes them: from the open step's script while it lasts, and then from the dice."""

from collections.abc import Callable
from typing import Any

from overseer.dice import Dice
from overseer.engine import Withdrawn
from overseer.lab.native.running import script
from overseer.lab.native.running.groups import fighters
from overseer.lab.native.running.handful import Handful
from overseer.lab.native.running.numbers import added, total
from overseer.lab.native.running.scene import Scene
from overseer.lab.native.writing.arithmetic import differs, most, same
from overseer.lab.native.writing.lists import is_any, member_at
from overseer.lab.native.writing.state import Column
from overseer.lab.native.writing.values import Flag, Number, Symbol, highest, narrowed, not_

HAS_ROLLED, LAST_ROLL = Column("dice have been thrown", False), Column("the last roll", 0)
READS_ROLL = "orders look at the last roll"

MadeOf = tuple[Handful, list[Any]]
"""Dice, and the numbers that are added to them."""


def roll(scene: Scene, roller: Symbol, made_of: Callable[[], MadeOf], against: Symbol = None) -> Any:
    """Someone who has fallen may still have dice to throw, so long as anyone stands."""
    code = scene.code
    if code.is_rehearsing:
        thrower = roller if scene.standing(roller) else member_at(code, fighters(scene, scene.standing), 0)
        return roll_as(scene, thrower, made_of, against)
    with code.block() as stands:
        code.leave_if(scene.standing(roller), stands)
        scene.interrupt(Withdrawn, not_(is_any(fighters(scene, scene.standing))))
    scene.interrupt(Withdrawn, _has_left(scene, against))
    return thrown(scene, *made_of())


def roll_as(scene: Scene, thrower: Symbol, made_of: Callable[[], MadeOf], against: Symbol = None) -> Any:
    """An edit has the question put again, unless it has turned a foe into a friend or the other way about."""
    is_for_a_friend = against and same(scene.side(against), scene.side(thrower))
    while True:
        scene.interrupt(Withdrawn, not_(scene.standing(thrower)) | _has_left(scene, against))
        handful, terms = made_of()
        if not scene.code.is_rehearsing or not handful.number or not scene.script:
            return thrown(scene, handful, terms)
        if made := script.next_answer(scene):
            return added(scene, scene.dice.showing(Dice.read(made.dice), made.faces), handful.plus, *terms)
        scene.interrupt(Withdrawn, is_for_a_friend != (against and same(scene.side(against), scene.side(thrower))))


def pick(scene: Scene, roller: Symbol, among: Number) -> Number:
    """A place in a list of that length."""
    die = Handful(1, most(among, 2))
    place = scene.code.when(among > 1, lambda: total(scene, roll(scene, roller, lambda: (die, []))) - 1, lambda: 0)
    return narrowed(place, range(max(highest(among), 1)))


def _has_left(scene: Scene, fighter: Symbol) -> Flag:
    return differs(fighter, None) & not_(scene.standing(fighter))


def note_roll(scene: Scene, last: Number | None) -> None:
    if scene.findings.noted(READS_ROLL):
        scene.write(HAS_ROLLED, None, last is not None)
        scene.write(LAST_ROLL, None, 0 if last is None else total(scene, last))


def thrown(scene: Scene, handful: Handful, terms: list[Any]) -> Any:
    def throw() -> Any:
        script.go_live(scene)
        some = handful._replace(number=narrowed(handful.number, range(1, highest(handful.number) + 1)))
        note_roll(scene, number := scene.dice.throw(some))
        return number

    return added(scene, scene.code.when(handful.number > 0, throw, lambda: 0), handful.plus, *terms)
