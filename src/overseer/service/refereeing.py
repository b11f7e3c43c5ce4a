"""A referee for stored fights, who turns to the lab when a fighter's tactic is `best`."""

from collections.abc import Mapping
from datetime import datetime

from overseer.engine.orders import Tactic
from overseer.referee.play.thinking import Situation
from overseer.referee.record.entries import Setup
from overseer.referee.referee import Referee


def referee_for(setup: Setup, now: datetime) -> Referee:
    return Referee(setup, now, _think)


def _think(situation: Situation) -> Mapping[str, Tactic]:
    from overseer.lab.npcs import think  # Slow to import, and few posts need it.

    return think(situation)
