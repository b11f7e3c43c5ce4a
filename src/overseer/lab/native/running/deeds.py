"""What `Do` can do. A deed is done to its first operand, which is never nobody."""

from collections.abc import Callable
from functools import partial
from typing import Any

from overseer.engine import Outcome, Status
from overseer.lab.native.running import cells, changes, holdings, timed
from overseer.lab.native.running.cells import BEATEN, HP, STATUS
from overseer.lab.native.running.events import FALLING, Blow, changed, fire, is_handled, nobody_falling, settle
from overseer.lab.native.running.groups import members
from overseer.lab.native.running.numbers import reaches, total
from overseer.lab.native.running.scene import SEVERAL, WINNER, Scene
from overseer.lab.native.running.summons import summon
from overseer.lab.native.writing.arithmetic import clamped, differs, least, most, one_if, pick, same
from overseer.lab.native.writing.code import Variable
from overseer.lab.native.writing.lists import for_each
from overseer.lab.native.writing.values import Number, Symbol, domain_of, narrowed, not_
from overseer.language import book as events
from overseer.text.words import MAX_NUMBER


def damage(scene: Scene, blow: Blow, tell: Callable[[Blow], None]) -> None:
    """Damage that a fighter does to themselves, as from poison, has no attacker. The rulebook may `tell` of it."""
    if scene.reactions > 1:
        return
    code, target, attacker = scene.code, blow.target, pick(same(blow.attacker, blow.target), None, blow.attacker)
    is_down = bool(scene.book.dead_when) and same(scene.read(STATUS, target), Status.DOWN)
    has_fallen_in_the_act = differs(attacker, None) & not_(scene.standing(attacker) | scene.read(FALLING, attacker))
    with code.block() as end:
        code.leave_if(has_fallen_in_the_act, end)
        code.leave_unless(scene.standing(target) | is_down, end)
        on_its_way = Variable(code, blow._replace(attacker=attacker))
        _fire(scene, events.BEFORE_DEALING, attacker, on_its_way)
        if is_handled(scene, events.BEFORE_AN_ALLY_TAKES, *scene.seats):
            allies = members(scene, "other ally", on_its_way.get().target)
            for_each(code, allies, lambda ally: fire(scene, events.BEFORE_AN_ALLY_TAKES, ally, on_its_way), unrolled=2)
        _fire(scene, events.BEFORE_TAKING, on_its_way.get().target, on_its_way)
        landing = on_its_way.last()
        scene.with_some(landing.target, lambda victim: _land(scene, landing._replace(target=victim), tell))


def _land(scene: Scene, blow: Blow, tell: Callable[[Blow], None]) -> None:
    code, is_felt = scene.code, reaches(scene, blow.harm, 0, 1)
    code.when(is_felt, lambda: _change_health(scene, blow.target, -narrowed(total(scene, blow.harm), range(1, 2**40))))
    with nobody_falling(scene):
        tell(blow)
    changed(scene, blow.target)
    for event, fighter in ((events.AFTER_DEALING, blow.attacker), (events.AFTER_TAKING, blow.target)):
        if is_handled(scene, event, fighter):
            code.when(is_felt & scene.standing(fighter), partial(_fire, scene, event, fighter, Variable(code, blow)))


def _fire(scene: Scene, event: str, fighter: Symbol, blow: Variable) -> None:
    if is_handled(scene, event, fighter):
        scene.with_some(fighter, lambda someone: fire(scene, event, someone, blow))


def _heal(scene: Scene, target: Symbol, amount: Any) -> None:
    with scene.code.block() as end:
        scene.code.leave_unless(scene.standing(target) | same(scene.read(STATUS, target), Status.DOWN), end)
        scene.code.leave_unless((healing := total(scene, amount)) > 0, end)
        scene.write(BEATEN, target, False)
        _change_health(scene, target, narrowed(healing, range(1, 2**40)))
        changed(scene, target)


def _change_health(scene: Scene, fighter: Symbol, change: Number) -> None:
    hp = changes.within_bounds(scene, fighter, scene.book.variables["hp"], scene.read(HP, fighter) + change)
    scene.write(HP, fighter, hp, drifts=True)


def _change(scene: Scene, target: Symbol, key: str, amount: Any, time: Any) -> None:
    change, rounds = clamped(-MAX_NUMBER, total(scene, amount), MAX_NUMBER), least(total(scene, time), MAX_NUMBER)
    with scene.code.block() as end:
        scene.code.leave_if((not scene.is_muted and same(change, 0)) | (rounds <= 0), end)
        is_between_rounds = scene.read(cells.HAS_OPENED) & not_(scene.read(cells.IN_ROUND))
        timed.affect(scene, target, key, change, most(rounds, 1) + one_if(is_between_rounds))


def _set(column: Any, value: bool, scene: Scene, target: Symbol) -> None:
    scene.write(column, target, value)
    settle(scene, [target])


def _leave(status: Status, scene: Scene, target: Symbol) -> None:
    with scene.code.block() as end:
        scene.code.leave_unless(scene.standing(target), end)
        scene.write(STATUS, target, status)
        changed(scene, target)


def _use(scene: Scene, target: Symbol, user: Symbol, entry: Symbol) -> None:
    def run(name: str | None) -> None:
        if name:
            use = scene.book.entries[name].use
            with scene.frame(user, it := narrowed(entry, _of_name(scene, entry, name))) as frame, scene.stoppable():
                frame.fill(use.slot, (user, "", "none", it, 0, target, (target,)))
                scene.run(use.body, frame)

    scene.code.cases(holdings.written(scene, entry), run)


def _of_name(scene: Scene, entry: Symbol, name: str) -> tuple[Symbol, ...]:
    return tuple(each for each in domain_of(entry) if each and scene.setting.name_of(each) == name)


def _win(scene: Scene, winner: Symbol) -> None:
    before, side = scene.read(WINNER), scene.side(winner)
    scene.write(WINNER, None, pick(same(before, 0) | same(before, side), side, SEVERAL))


DEEDS: dict[str, Callable[..., None]] = {
    "heal": _heal,
    "change": _change,
    "give": changes.give,
    "remove": changes.remove,
    "add to entry": changes.add_to_entry,
    "summon": summon,
    "beat": partial(_set, BEATEN, True),
    "stand": partial(_set, BEATEN, False),
    "kill": partial(_set, cells.KILLED, True),
    "flee": partial(_leave, Status.FLED),
    "avoid": partial(_leave, Status.AVOIDED),
    "go early": lambda scene, fighter: scene.write(cells.EARLY, None, fighter),
    "use": _use,
    "set field": changes.set_field,
    "waive": lambda *_: None,
    "win": _win,
    "draw": lambda scene: scene.write(cells.VERDICT, None, Outcome("draw")),
}
