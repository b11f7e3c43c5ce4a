"""Who or what is meant by `each foe`, `a fallen ally`, `each spell` or `each die`."""

from typing import Any

from overseer.engine import Status
from overseer.language.running.lists import amounts_in
from overseer.language.running.numbers import as_sum, worked_out
from overseer.language.running.state import Fight, Fighter, Held


def members(fight: Fight[Any], group: str, of: Any = None) -> list[Any]:
    if group == "die":
        return [worked_out(face, "", of) for face in as_sum(of).faces]
    if group == "target":
        return list(of)
    if group == "word":
        return list(amounts_in(of))
    if group == "entrant":
        return list(fight.fighters)
    which, _, name = group.rpartition(" ")
    if name == "fighter":
        return [each for each in fight.fighters if _is_among(each, which, of)]
    if of is None:
        return []
    if name == "me":
        return [of]
    if name == "reserve":
        return [each for each in fight.allies(of) if each.benched]
    if name in ("foe", "ally"):
        side = (each for each in fight.fighters if (each.side == of.side) == (name == "ally"))
        return [each for each in side if _is_among(each, which, of)]
    return [Held(of, key) for key, held in of.has.items() if of.book.is_a(held.kind, group)]


def _is_among(fighter: Fighter, which: str, me: Fighter | None) -> bool:
    if which in ("fallen", "any") and fighter.status in (Status.DOWN, Status.DEAD):
        return True
    return fighter.active and which != "fallen" and not (which == "other" and fighter is me)
