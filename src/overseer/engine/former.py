"""Reading what a game stored while its rules were in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

Stored = dict[str, Any]

# In JSON these can only be keys, and no game had them before it had a rulebook.
_IN_A_FIGHT, _IN_A_FIGHTER = b'"in_round":', b'"turns_ahead":'


@dataclass(frozen=True)
class Former:
    """`fighter` gives a fighter as a rulebook keeps them. `fight` does so for the rest, given the old and the new."""

    fighter: Callable[[Stored], Stored]
    fight: Callable[[Stored, Stored], Stored] = lambda _, new: new

    def is_a_former_fight(self, state: msgspec.Raw) -> bool:
        return _IN_A_FIGHT not in bytes(state)

    def fight_today(self, state: msgspec.Raw) -> msgspec.Raw:
        if not self.is_a_former_fight(state):
            return state
        old = msgspec.json.decode(state)
        new = old | {
            "fighters": [self.fighter(each) | {"begun": True} for each in old["fighters"]],
            "in_round": old["round"] > 0,
        }
        return msgspec.Raw(msgspec.json.encode(self.fight(old, new)))

    def fighter_today(self, state: msgspec.Raw) -> msgspec.Raw:
        if _IN_A_FIGHTER in bytes(state):
            return state
        return msgspec.Raw(msgspec.json.encode(self.fighter(msgspec.json.decode(state))))
