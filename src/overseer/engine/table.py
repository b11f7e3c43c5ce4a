"""The table: the only way in which a game's rules reach the world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Literal

from overseer.dice import Dice
from overseer.engine.actions import Action, Verb, is_a_choice
from overseer.engine.events import Event
from overseer.engine.fighter import Fighter
from overseer.engine.interruptions import Withdrawn
from overseer.engine.sums import Roll, Sum

Asks = Sequence[tuple[Fighter, Callable[[], Sequence[Action]]]]
Deed = Literal["damage", "heal", "keep from acting"]


class Table(ABC):
    """Each kind of table supplies `throw` and `ask`, and rules call the rest.

    A game master may edit the fight while a question is open, so whatever depends on a fighter's
    numbers is passed as a function, which the table calls again after an edit.
    """

    def roll(self, fighter: Fighter, roll: Roll | Callable[[], Roll], against: Fighter | None = None) -> Sum:
        if not fighter.standing or (against and not against.standing):
            raise Withdrawn
        made = roll() if callable(roll) else roll
        if made.dice is None:
            return Sum(fighter.name, **made.modifiers)
        return self.throw(fighter, made, made.dice)

    def choose(self, fighter: Fighter, options: Callable[[], Sequence[Action]]) -> Action:
        """The fighter's choice. List the option that does least last; a lone option is never asked."""
        if not fighter.standing:
            raise Withdrawn
        offered = options()
        if is_a_choice(offered):
            return self.ask(fighter, offered)
        self.waive(fighter, offered[-1].verb)
        return offered[-1]

    def choose_sealed(self, asks: Asks) -> dict[str, Action]:
        """Everyone's choice by name, each made in secret. Those who are out of the fight are left out."""
        chosen = {}
        for fighter, options in asks:
            with suppress(Withdrawn):
                chosen[fighter.name] = self.choose(fighter, options)
        return {
            fighter.name: chosen[fighter.name] for fighter, _ in asks if fighter.standing and fighter.name in chosen
        }

    def choose_first(self, asks: Asks) -> tuple[Fighter, Action]:
        """Whichever of them answers first, with the answer."""
        for fighter, options in asks:
            with suppress(Withdrawn):
                return fighter, self.choose(fighter, options)
        raise Withdrawn

    def ask_game_master(self, question: str, answers: Sequence[str]) -> str:
        """One of the answers. Where there is no game master, as in the lab, it is the last."""
        return answers[-1]

    def count_steps(self, steps: int) -> None:  # noqa: B027
        """Note how much work the turn took, so that a costly game cannot hold the referee up."""

    def _only_counts(self) -> bool:
        """Whether nobody will read the working of what happens next, so that a rulebook need not keep it."""
        return False

    def _looked_at(self, fighters: Collection[str]) -> None:  # noqa: B027
        """Note whose numbers a rulebook has read in the turn, since its outcome may give them away."""

    def _tried_to(self, deed: Deed, fighter: str) -> None:  # noqa: B027
        """Note what a rulebook does to this fighter, though it may come to nothing."""

    def _set_off(self, fighter: str, entry: str) -> None:  # noqa: B027
        """Note that an event of one of the fighter's entries is run."""

    def say(self, event: Event) -> None:  # noqa: B027 (a table that only counts outcomes ignores events)
        """Report what happened."""

    def waive(self, fighter: Fighter, *verbs: Verb) -> None:  # noqa: B027
        """Note that a question did not arise, so that a player who answers it anyway is not refused."""

    @abstractmethod
    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum: ...

    @abstractmethod
    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action: ...
