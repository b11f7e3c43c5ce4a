"""Carrying a fight over to a changed rulebook, or a fighter over to a changed sheet.

Each fighter is seen three times: as their sheet made them under the old rulebook, as play has left them, and as the
sheet makes them under the new. What play has changed stays changed, and everything else follows the new.
"""

from typing import Any

from msgspec.structs import asdict, replace

from overseer.engine import Refusal
from overseer.language.book import Book, Variable
from overseer.language.running.changes import within_bounds
from overseer.language.running.scene import Scene
from overseer.language.running.state import Fighter, Holding
from overseer.language.tree import NUMBER
from overseer.text.words import MAX_NUMBER


def carried(was: Fighter, now: Fighter, fresh: Fighter) -> Fighter:
    book = fresh.book
    fighter = replace(fresh, **{name: getattr(now, name) for name in Fighter.__struct_fields__})
    for key, variable in book.variables.items():
        if variable.role not in ("own", "list") and getattr(now, key, None) != getattr(was, key, None):
            setattr(fighter, key, _changed(variable, was, now, fresh))
    fighter.max_hp = _within(1, fresh.max_hp + now.max_hp - was.max_hp, MAX_NUMBER)
    fighter.hp = _within(1, now.hp + fighter.max_hp - now.max_hp, fighter.max_hp) if now.hp > 0 else now.hp
    fighter.counted_hp = fresh.counted_hp + now.counted_hp - was.counted_hp
    fighter.shown = {key: getattr(fighter, key) for key in fresh.shown}
    fighter.has = _holdings(was, now, fresh)
    fighter.effects = [
        effect for effect in now.effects if _is_a_number(book, effect.stat) or effect.stat in fresh.shown
    ]
    fighter.benched = now.benched and (book.active is not None or was.book.active is None)
    return fighter


def refit(scene: Scene, fighter: Fighter, was: Fighter, fresh: Fighter) -> None:
    """In place, since a turn may be under way."""
    for name in was.has.keys() - fresh.has.keys():
        fighter.has.pop(name, None)
    for name, value in asdict(carried(was, fighter, fresh)).items():
        setattr(fighter, name, value)
    fit(scene, fighter)


def fit(scene: Scene, fighter: Fighter) -> None:
    """Hold a carried fighter's pools within their new limits. Nobody falls or gets up by a change of rules."""
    for pool in (each for each in scene.book.variables.values() if each.role == "pool" and each.type == NUMBER):
        setattr(fighter, pool.key, within_bounds(scene, fighter, pool, getattr(fighter, pool.key)))
    status = fighter.status
    scene.fight.settle(fighter)
    if fighter.status is not status:
        raise Refusal(
            f"{fighter.name} is {status}, and under the new rulebook would be {fighter.status}. "
            "Edit their numbers first, or remove them."
        )


def _changed(variable: Variable, was: Fighter, now: Fighter, fresh: Fighter) -> Any:
    """A stat or a pool keeps what it has gained or lost. Anything else keeps its value."""
    key, value = variable.key, getattr(now, variable.key)
    old_type = was.book.variables[key].type
    if old_type != variable.type:
        raise Refusal(
            f"{now.name}'s {variable.title} has changed in this fight as {old_type}, and cannot now be "
            f"{variable.type}. Give the new one another name."
        )
    if variable.type == NUMBER and variable.role != "note":
        return _within(-MAX_NUMBER, getattr(fresh, key) + value - getattr(was, key), MAX_NUMBER)
    is_a_lost_word = variable.choices and value not in ("none", *variable.choices)
    if is_a_lost_word or (value in was.book.entries and variable.kind and value not in fresh.book.entries):
        raise _lacking(f"{now.name}'s {variable.title} is {value}")
    return value


def _holdings(was: Fighter, now: Fighter, fresh: Fighter) -> dict[str, Holding]:
    book, holdings = fresh.book, {}
    for name in now.has | fresh.has:
        before, held, after = (each.has.get(name) for each in (was, now, fresh))
        if held == before:
            kept = after
        elif held and not (after or name in book.entries or _is_invented(book, held.kind) or held.fields):
            raise _lacking(f"{now.name} has {name}")
        elif held:
            more = after.count - before.count if before and after else 0
            kind = book.entries[name].kind if name in book.entries else held.kind
            stated, restated = (before.fields, after.fields) if before and after else ({}, {})
            fields = restated | {key: value for key, value in held.fields.items() if stated.get(key) != value}
            kept = replace(held, kind=kind, count=max(held.count + more, 0), fields=fields)
        elif before and after and after.count > before.count:
            kept = replace(after, count=after.count - before.count)
        else:
            kept = None
        if kept:
            holdings[name] = kept
    return holdings


def _is_invented(book: Book, kind: str) -> bool:
    return kind in book.kinds and book.kinds[kind].invented


def _is_a_number(book: Book, key: str) -> bool:
    return key in book.variables and book.variables[key].type == NUMBER


def _within(lowest: int, number: int, highest: int) -> int:
    return max(lowest, min(number, highest))


def _lacking(what: str) -> Refusal:
    return Refusal(f"{what}, which the new rulebook lacks. Keep it in the rulebook until the fight is over.")
