"""A referee for stored fights, who turns to the lab when a fighter's tactic is `best`."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar, copy_context
from datetime import datetime
from functools import wraps
from typing import ParamSpec, TypeVar

import msgspec

from overseer.engine.interruptions import Unthought
from overseer.engine.orders import Tactic
from overseer.referee.play.thinking import Situation
from overseer.referee.record.entries import Setup
from overseer.referee.referee import Referee

P = ParamSpec("P")
T = TypeVar("T")

_THOUGHTS: ContextVar[dict[bytes, Mapping[str, Tactic]]] = ContextVar("thoughts")


def referee_for(setup: Setup, now: datetime) -> Referee:
    return Referee(setup, now, _thought)


def thinking_unlocked(use_case: Callable[P, T]) -> Callable[P, T]:
    """For a use case that plays within one transaction. A search takes seconds, and would hold up every other writer.

    So the transaction is given up, the search is made, and the use case starts again. It meets the same dice, and so
    comes to the same situation, unless someone else has posted meanwhile.
    """

    def until_done(*args: P.args, **kwargs: P.kwargs) -> T:
        _THOUGHTS.set(thoughts := {})
        while True:
            try:
                return use_case(*args, **kwargs)
            except Unthought as stop:
                thoughts[_key(stop.situation)] = _think(stop.situation)

    @wraps(use_case)
    def in_its_own_context(*args: P.args, **kwargs: P.kwargs) -> T:
        return copy_context().run(until_done, *args, **kwargs)

    return in_its_own_context


def _thought(situation: Situation) -> Mapping[str, Tactic]:
    if (thoughts := _THOUGHTS.get(None)) is None:
        return _think(situation)
    if (key := _key(situation)) not in thoughts:
        raise Unthought(situation)
    return thoughts[key]


def _key(situation: Situation) -> bytes:
    position = situation.position
    return msgspec.json.encode([situation.name, situation.unseen, position.state, position.inputs])


def _think(situation: Situation) -> Mapping[str, Tactic]:
    from overseer.lab.npcs import think  # Slow to import, and few posts need it.

    return think(situation)
