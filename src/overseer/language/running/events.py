"""Running what a rulebook does at an event, and deciding who has fallen."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from overseer.engine import Status, Withdrawn
from overseer.language.book import AFTER_DEALING, AFTER_TAKING, FALLS, WOULD_FALL, Handler
from overseer.language.running.groups import members
from overseer.language.running.lists import lists
from overseer.language.running.numbers import Number
from overseer.language.running.scene import Scene
from overseer.language.running.state import Fighter, Held, Holding
from overseer.language.running.upkeep import keep_up
from overseer.language.tree import Harm


@dataclass
class Blow:
    harm: Number
    attacker: Fighter | None
    target: Fighter | None
    type: str


def fire(scene: Scene, event: str, fighter: Fighter, blow: Blow | None = None) -> None:
    """A fighter's entries go first, in the order in which they were gained, and then the game's own lines.

    Damage that an event of damage deals is answered by none, so two ripostes cannot go on for ever.
    """
    handlers = scene.book.handlers
    if event not in scene.book.events:
        return
    scene.work(len(fighter.has))
    owners = [(owner, key) for key, held in fighter.has.items() for owner in _owners(scene, key, held)]
    for owner, name in [*owners, ("", "")]:
        for handler in handlers.get(owner, ()):
            scene.work()
            if handler.event != event or (name and not (name in fighter.has and fighter.has[name].count)):
                continue
            if blow and (not _is_of_its_type(blow, handler) or _is_a_second_riposte(scene, handler)):
                continue
            if owner in scene.book.entries:
                scene.table._set_off(fighter.name, owner)
            _run(scene, handler, Held(fighter, name), blow)


def _run(scene: Scene, handler: Handler, this: Held, blow: Blow | None) -> None:
    body = scene.book.procedures[handler.procedure].body
    if blow is None:
        with suppress(Withdrawn):
            scene.run(body, scene.frame(this.holder, this))
        return
    frame = scene.frame(this.holder, this, blow.harm, blow.attacker, blow.target, blow.type)
    with _reacting(scene), suppress(Withdrawn):
        scene.run(body, frame)
    blow.harm, blow.target, blow.type = frame[Harm.AMOUNT], frame[Harm.TARGET], frame[Harm.TYPE]


def _owners(scene: Scene, key: str, held: Holding) -> Iterator[str]:
    """The entry, its kind and any wider one: whose events it has."""
    declared = scene.book.entries.get(held.entry or key)
    if declared and declared.kind == held.kind:
        yield declared.name
    yield from filter(None, (held.kind, scene.book.kinds[held.kind].parent))


def _is_of_its_type(blow: Blow, handler: Handler) -> bool:
    return not handler.types or any(lists(blow.type, wanted) for wanted in handler.types)


def _is_a_second_riposte(scene: Scene, handler: Handler) -> bool:
    """An event before the damage is run all the same, since it may lessen it, and only its own damage is left out."""
    return bool(scene.reactions) and handler.hurts and handler.event in (AFTER_DEALING, AFTER_TAKING)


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
    settle(scene, scene.fight.fighters)


def changed(scene: Scene, fighter: Fighter) -> None:
    """Call this after changing what a fighter has."""
    keep_up(scene, fighter, with_fields=not scene.is_quiet)
    settle(scene, [fighter])


def status_of(scene: Scene, fighter: Fighter) -> Status:
    """What the fighter's numbers now make them."""
    book = scene.book
    if fighter.killed or any(scene.formula(test, fighter) for test in book.dead_when):
        return Status.DEAD
    is_spent = book.health and fighter.hp <= 0 and not book.fights_on
    is_beaten = fighter.beaten or is_spent or any(scene.formula(test, fighter) for test in book.beaten_when)
    return Status.DOWN if is_beaten else Status.STANDING


def settle(scene: Scene, fighters: Iterable[Fighter]) -> None:
    """Those who fall do so together, so that none is spared by another's fall."""
    if scene.together:
        return
    present = (each for each in fighters if not each.left and each.name not in scene.falling)
    changing = [each for each in present if status_of(scene, each) is not each.status]
    stood = [each for each in changing if each.standing]
    for fighter in stood:
        _while_falling(scene, WOULD_FALL, fighter)
    for fighter in changing:
        if scene.book.active and not fighter.standing:
            fighter.benched = len(members(scene.fight, "ally", fighter)) >= scene.book.active
        scene.tell_rolls()
        scene.update_status(fighter)
    for fighter in (each for each in stood if not each.standing):
        scene.has_told = True
        _while_falling(scene, FALLS, fighter)


def _while_falling(scene: Scene, event: str, fighter: Fighter) -> None:
    scene.falling.add(fighter.name)
    fire(scene, event, fighter)
    scene.falling.remove(fighter.name)
