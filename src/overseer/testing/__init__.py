"""For those who write a game: fights with stated dice, and the check that every game must pass."""

from overseer.testing.conformance import check_game
from overseer.testing.scripted import ScriptedFight

__all__ = ["ScriptedFight", "check_game"]
