"""A CORPS fight as format 1 stored it."""

import msgspec

from overseer.games.corps.kit import Carried
from overseer.language.own_sheets import Former, Kit, Stored


def _fighter(old: Stored) -> Stored:
    kit = Kit()
    in_use = msgspec.convert([old[part] for part in Carried._fields], Carried).put_in(kit)
    return old | {
        **in_use,
        **{f"{number}_bonus": old[number] - by_formula for number, by_formula in old["by_formula"].items()},
        "has": kit.has,
        "shown": {number: old[number] for number in old["by_formula"]},
        "has_initiative": old["initiative_rolled"] is not None,
        "initiative_rolled": old["initiative_rolled"] or 0,
    }


FORMER = Former(_fighter)
