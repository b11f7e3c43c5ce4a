"""Changing what a fighter has: a variable, or an entry."""

from typing import Any

from overseer.engine import Secret
from overseer.engine.fight import MAX_FIGHTERS
from overseer.language.book import STATUS, Book, Variable
from overseer.language.running.events import changed, settle
from overseer.language.running.numbers import Number, as_sum, shown, total
from overseer.language.running.scene import Scene
from overseer.language.running.state import Fighter, Held, Holding
from overseer.language.running.telling import BecameOf, Changed, Gained, Noted
from overseer.language.running.wording import spelled
from overseer.language.tree import BLANKS, DICE, NUMBER, WORD
from overseer.text.phrasing import counted
from overseer.text.words import MAX_NUMBER


def store(scene: Scene, fighter: Fighter, variable: Variable, value: Any, *, adding: bool = False) -> None:
    before = getattr(fighter, variable.key)
    if variable.type == NUMBER:
        _note_whose(fighter, variable, value, adding=adding)
        now = within_bounds(scene, fighter, variable, total(value) + (before if adding else 0))
    else:
        now = as_kept(variable, value)
    if not adding and fighter.effects:  # Or a change that wears off would take the new value with it.
        fighter.effects = [effect for effect in fighter.effects if effect.stat != variable.key]
    if now == before:
        return
    setattr(fighter, variable.key, now)
    fighter.hp = min(fighter.hp, fighter.max_hp)
    if variable.role == "stat" and variable.kind:
        _swap(scene, fighter, variable.kind, before, str(now))
    if variable.key == "benched":
        scene.tell_of_change(Noted(fighter.name, "goes to the bench" if now else "steps in"))
    elif variable.key == "side":
        scene.tell_of_change(Noted(fighter.name, f"goes over to side {now}"))
    elif variable.role != "note" and variable.key not in ("actions", "action", "turns_taken"):
        _tell_of(scene, fighter, variable, value, adding=adding)
    if variable.role == "note":
        settle(scene, [fighter])
    else:
        changed(scene, fighter)


def _swap(scene: Scene, fighter: Fighter, kind: str, old: str, new: str) -> None:
    """What a stat no longer holds is gone, unless another holds it or the sheet has a list to keep it in."""
    places = [each for each in scene.book.variables.values() if each.kind == kind and each.role != "note"]
    if not any(place.role == "list" or getattr(fighter, place.key) == old for place in places):
        fighter.has.pop(old, None)
    if new:
        fighter.has.setdefault(new, Holding(kind))


def as_kept(variable: Variable, value: Any) -> Any:
    if variable.type in BLANKS:
        return str(value) if variable.type == WORD else value
    return "" if value is None else str(value) if variable.type == DICE else value.key if variable.kind else value.name


def within_bounds(scene: Scene, fighter: Fighter, variable: Variable, number: int) -> int:
    """A stat's range is for the sheet, and does not hold in a fight."""
    if variable.key == "side":
        return max(1, min(number, 2 if scene.book.duels_only else MAX_FIGHTERS))
    highest = fighter.max_hp if variable.key == "hp" else MAX_NUMBER
    if variable.role == "pool" and variable.most:
        highest = total(scene.formula(variable.most, fighter))
    return max(lowest_of(scene.book, variable), min(number, highest, MAX_NUMBER))


def lowest_of(book: Book, variable: Variable) -> int:
    if variable.key == "hp":
        return -MAX_NUMBER if book.fights_on or book.dead_when else 0
    return variable.lowest if variable.role in ("pool", "own") else -MAX_NUMBER


def _note_whose(fighter: Fighter, variable: Variable, value: Number, *, adding: bool) -> None:
    """A note is not on the score sheet, so a hidden fighter's number stays hidden when it is copied into one."""
    if variable.role == "note" and (fighter.borrowed or not isinstance(value, int)):
        before = fighter.borrowed.pop(variable.key, ())
        if others := {*as_sum(value).owners, *(before if adding else ())} - {fighter.name}:
            fighter.borrowed[variable.key] = tuple(sorted(others))


def _tell_of(scene: Scene, fighter: Fighter, variable: Variable, value: Any, *, adding: bool) -> None:
    now = getattr(fighter, variable.key)
    if adding:
        _tell_change(scene, fighter, variable.title, value, now)
    elif variable.type == NUMBER:
        scene.tell_of_change(
            BecameOf(fighter.name, variable.title, Secret(fighter.name, value if total(value) == now else now))
        )
    else:
        scene.tell_of_change(
            BecameOf(fighter.name, variable.title, Secret(fighter.name, spelled(value, variable.type)))
        )


def _tell_change(scene: Scene, fighter: Fighter, what: str, change: Number, now: int) -> None:
    how, amount = ("up", change) if total(change) > 0 else ("down", -change)
    scene.tell_of_change(Changed(fighter.name, how, shown(amount), what, Secret(fighter.name, now)))


def _kind_of(scene: Scene, entry: Held) -> str | None:
    """An invented entry is known only by someone's having it."""
    if declared := scene.book.entries.get(entry.name):
        return declared.kind
    return next((each.has[entry.name].kind for each in scene.fight.fighters if entry.name in each.has), None)


def add_to_entry(scene: Scene, entry: Held, amount: Number) -> None:
    """A status goes when none of it is left. Anything else stays on the sheet, at 0."""
    if entry.holder is None or not (kind := _kind_of(scene, entry)):
        return
    fighter, before = entry.holder, entry.holder.has.get(entry.name, Holding(kind, 0)).count
    now = max(0, min(before + total(amount), MAX_NUMBER))
    if now != before and kind == STATUS and not now:
        remove(scene, fighter, entry)
    elif now != before:
        fighter.has.setdefault(entry.name, Holding(kind)).count = now
        _tell_change(scene, fighter, entry.name, amount, now)
        changed(scene, fighter)


def give(scene: Scene, fighter: Fighter, entry: Held | None, time: Number | None, unit: str) -> None:
    """Giving it again starts its time again. The turn or the round's end in which it is given does not count."""
    if entry is None or not (kind := _kind_of(scene, entry)) or (time is not None and total(time) <= 0):
        return
    fight, length = scene.fight, min(total(time or 0), MAX_NUMBER)
    before = fighter.has.get(entry.name, Holding(kind, 0))
    if unit and kind != STATUS and before.count and not (before.turns or before.rounds):
        return  # It is theirs for good already.
    had = before.count
    held = Holding(kind, had + 1 if kind != STATUS and scene.book.kinds[kind].counted else max(had, 1))
    if unit == "turns":
        held.turns, held.is_new = length, scene.is_turn_of(fighter)
    elif unit == "rounds":
        held.rounds, held.turn_of = length + (not fight.in_round), fight.acting
    fighter.has[entry.name] = held
    scene.tell_of_change(
        Gained(fighter.name, entry.name, told_time(time or 0, unit and f" for {counted(length, unit[:-1])}"))
    )
    changed(scene, fighter)


def told_time(time: Number, text: str) -> Secret:
    """Words about a length of time, which are as secret as its number."""
    told = Secret("", text, "")
    for owner in as_sum(time).owners:
        told = Secret(owner, told, "")  # type: ignore[arg-type]
    return told


def remove(scene: Scene, fighter: Fighter, entry: Held | None) -> None:
    if entry and fighter.has.pop(entry.name, None):
        for variable in scene.book.variables.values():
            if variable.role == "stat" and variable.kind and getattr(fighter, variable.key) == entry.name:
                setattr(fighter, variable.key, "")
        scene.tell_of_change(Noted(fighter.name, f"no longer has {entry.name}"))
        changed(scene, fighter)
