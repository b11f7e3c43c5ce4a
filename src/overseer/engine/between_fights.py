"""What a game does with its characters between fights."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import ClassVar, Generic

from overseer.engine.fight import F
from overseer.engine.rules_in_force import Character, RulesInForce
from overseer.engine.sheet import Sheet
from overseer.refusal import Refusal

Condition = dict[str, int]
"""What a character carries that no sheet says, such as `hp` while wounded. It is empty when they are fresh."""


@dataclass
class Downtime(Generic[F]):
    """A stored character in the midst of a change. `character` is what the sheet came to before it."""

    sheet: Sheet
    condition: Condition
    character: Character[F]
    rulebook: RulesInForce


class BetweenFights(Generic[F]):
    """A game overrides what it has rules for.

    A change edits `downtime.sheet` or `downtime.condition`, and returns a sentence for the history, or raises
    `Refusal`. The sheet is then read again, and the change is refused if it is no longer legal.
    """

    awards: ClassVar[Mapping[str, str]] = {}
    """For each unit that can be awarded, such as "XP", the key of the sheet's number that it raises."""

    _tallies: ClassVar[Sequence[str]] = ()
    """The keys of any other numbers on the sheet that record a career, and that no player would write."""

    def spend(self, downtime: Downtime[F], changes: Sequence[tuple[str, int]]) -> str:
        """Raise and lower things by name, as the player typed them: `[("speed", 2), ("def", -1)]`."""
        raise Refusal("This game has no points to spend between fights.")

    def buy(self, downtime: Downtime[F], things: Sequence[str]) -> str:
        raise Refusal("This game has nothing to buy.")

    def equip(self, downtime: Downtime[F], take_up: Sequence[str], pack: Sequence[str]) -> str:
        raise Refusal("This game has no gear to change.")

    def heal(self, downtime: Downtime[F], amount: int) -> str:
        raise Refusal("In this game every fight starts at full health, so there is nothing to heal.")

    def rest(self, downtime: Downtime[F], hours: int) -> str:
        raise Refusal("In this game every fight starts at full health, so nobody needs rest.")

    def settle(self, downtime: Downtime[F], fighter: F) -> str:
        """Carry over whatever lasts from how the fighter ended a fight."""
        return "No wound lasts past a fight."

    def enter(self, fighter: F, condition: Condition) -> None:
        """Put a condition on the fresh fighter that the sheet makes, or refuse if they are unfit to fight."""

    def state(self, downtime: Downtime[F]) -> str:
        """The character's condition in a few words."""
        return "fit"

    @property
    def _wounds_last(self) -> bool:
        return type(self).settle is not BetweenFights.settle

    def _hurt(self, downtime: Downtime[F], amount: int) -> None:
        """As if in a fight with nothing else in it."""
        fighter, before = deepcopy(downtime.character.fighter), dict(downtime.condition)
        with suppress(Refusal):  # One who is unfit to fight can still be hurt.
            self.enter(fighter, before)
        if fighter.hp <= 0:
            raise Refusal(f"{fighter.name} has nothing left to lose.")
        fighter.hp = max(fighter.hp - amount, 0)
        self.settle(downtime, fighter)
        if downtime.condition == before:
            raise Refusal("In this game every fight starts at full health, so no wound would last.")

    def _pay(self, downtime: Downtime[F], unit: str, amount: int) -> None:
        """Take away some of what has been awarded."""
        sheet, key = downtime.sheet, self.awards[unit]
        if amount > sheet.number(key):
            raise Refusal(f"That takes {amount:,} {unit}, and {sheet.name} has {sheet.number(key):,}.")
        sheet.numbers[key] -= amount
