"""A Kowsauni fight as format 1 stored it."""

import msgspec

from overseer.games.kowsauni.kit import Carried
from overseer.language.own_sheets import Former, Kit, Stored

_HEALTH_PER_LIFE = 10


def _fighter(old: Stored) -> Stored:
    kit = Kit()
    designed = msgspec.convert([old[part] for part in Carried._fields], Carried).put_in(kit)
    for name, times in old["activations"].items():
        copies = (held for key, held in kit.has.items() if (held.entry or key) == name and "uses" in held.fields)
        next(copies).fields["used"] = times
    return old | {
        **designed,
        "has": kit.has,
        "stance": old["stance"] or "none",
        "counted_hp": _HEALTH_PER_LIFE * old["life_counted"],
    }


def _fight(old: Stored, new: Stored) -> Stored:
    fighters = [
        each
        | {"declares_early": old["declared_at_opening"], "turns_taken": int(0 < each["last_round"] == old["round"])}
        for each in new["fighters"]
    ]
    return new | {"fighters": fighters, "ties": old["slots"], "preparing": old["to_declare"]}


FORMER = Former(_fighter, _fight)
