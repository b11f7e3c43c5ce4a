"""A fight in two parts: what is followed exactly, and cells that hold all that a number or a note might be."""

from typing import Any

from msgspec.structs import replace

from overseer.engine.fight import Phase
from overseer.language.running.stalemates.outline import Outline
from overseer.language.running.stalemates.unknowns import Range
from overseer.language.running.state import Fight, Fighter
from overseer.text.words import MAX_NUMBER

Cell = tuple[str, str]
"""A fighter's name and a variable's key."""

Possible = Range | frozenset[str | bool]

ROUND: Cell = ("", "round")
FOR_A_TIME = " for a time"
"""After a stat's key, it makes that of the cell for the changes to the stat that will wear off."""

_OF_NO_ACCOUNT: dict[str, Any] = {
    "skips": 0,
    "turns_ahead": 0,
    "counted_hp": 0,
    "effects": [],
    "lingering": (),
    "borrowed": {},
    "shown": {},
    "tie_rolls": {},
}


def exact_part(outline: Outline, fight: Fight[Any]) -> Fight[Any]:
    """Of hit points it keeps only whether there are any."""
    blanks = outline.loose | _OF_NO_ACCOUNT
    fighters = [
        replace(each, **blanks | dict.fromkeys(each.shown, 0) | {"hp": int(each.hp > 0), "max_hp": 1}, waits={})
        for each in fight.fighters
    ]
    return type(fight)(rulings=fight.rulings, fighters=fighters, phase=Phase.PLAYING, in_round=True)


def at_first(fight: Fight[Any], cell: Cell) -> Possible:
    """Whatever counts the course of play could be anything, since things are tried in any order."""
    if cell == ROUND:
        return Range(min(fight.round, 1), MAX_NUMBER)
    fighter, key = fight[cell[0]], cell[1].removesuffix(FOR_A_TIME)
    if key in ("actions", "turns_taken"):
        return Range(0, MAX_NUMBER)
    if key == "action":
        return frozenset(["none", "pass", *(word for action in fighter.book.actions for word in action.words)])
    if key == "hp" and any(each.each_round for each in fighter.lingering):
        return Range(fighter.hp, fighter.max_hp)
    kept, changes = getattr(fighter, key), _changes_to(fighter, key)
    if key != cell[1]:
        return Range(sum(min(each, 0) for each in changes), sum(max(each, 0) for each in changes))
    return frozenset([kept]) if isinstance(kept, str | bool) else Range(kept - sum(changes), kept - sum(changes))


def _changes_to(fighter: Fighter, key: str) -> list[int]:
    """An effect on a worked-out number is kept in its bonus."""
    return [
        effect.change
        for effect in fighter.effects
        if key == (f"{effect.stat}_bonus" if effect.stat in fighter.shown else effect.stat)
    ]
