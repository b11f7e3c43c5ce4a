"""The things on a character's sheet, as they are found, handed over and used up. None of this is public."""

from collections import Counter
from typing import Any

from overseer.engine.between_fights import Downtime
from overseer.engine.rules_in_force import RulesInForce


class Inventory:
    """One part of a sheet that holds things. A game may have several, and each is asked in turn."""

    def names(self, rules: RulesInForce) -> list[str]:
        """All that it can hold, if that is a fixed list."""
        return []

    def gain(self, downtime: Downtime[Any], typed: str) -> str | None:
        """Put one on the sheet at no cost, and say what it is called. None if it does not belong here."""
        raise NotImplementedError

    def lose(self, downtime: Downtime[Any], typed: str) -> str | None:
        """Take one off with no refund, and say what `gain` would know it by. None if there is none here."""
        raise NotImplementedError

    def consumables(self, rules: RulesInForce) -> dict[str, bool]:
        """What a fight can use up, and whether each then stays used up unless a campaign says otherwise."""
        return {}

    def supplies(self, fighter: Any) -> Counter[str]:
        """How many of each of those the fighter has left."""
        return Counter()
