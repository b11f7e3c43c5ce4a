"""Bringing up to date what is kept on a fighter, and follows from something else that is."""

from overseer.language.running.numbers import total
from overseer.language.running.scene import Scene
from overseer.language.running.state import Fighter, blank_of


def keep_up(scene: Scene, fighter: Fighter, *, with_fields: bool) -> None:
    """The rules never read the fields of worked-out numbers, so a table that only counts has no need of them."""
    _follow_health(scene, fighter)
    if with_fields:
        _show_numbers(scene, fighter)
    for key in scene.book.forgettable:
        _forget(scene, key)


def _follow_health(scene: Scene, fighter: Fighter) -> None:
    health = scene.book.health
    if health and health.follows and health.most:
        now = total(scene.formula(health.most, fighter))
        fighter.max_hp = max(fighter.max_hp + now - fighter.counted_hp, 1)
        fighter.hp, fighter.counted_hp = min(fighter.hp, fighter.max_hp), now


def _show_numbers(scene: Scene, fighter: Fighter) -> None:
    """Whatever the game master has done to such a field since becomes a bonus, so that the number still moves."""
    for key, shown in fighter.shown.items():
        bonus = f"{key}_bonus"
        setattr(fighter, bonus, getattr(fighter, bonus) + getattr(fighter, key) - shown)
    for key in fighter.shown:
        fighter.shown[key] = total(scene.formula(scene.book.named[key], fighter))
        setattr(fighter, key, fighter.shown[key])


def _forget(scene: Scene, key: str) -> None:
    note = scene.book.variables[key]
    assert note.forgotten
    blank = blank_of(note)
    for fighter in scene.fight.fighters:
        if getattr(fighter, key) != blank and scene.formula(note.forgotten, fighter):
            setattr(fighter, key, blank)
