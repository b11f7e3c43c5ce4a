"""What the referee tells whoever chooses for a fighter whose tactic is `best`."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from overseer.engine import Action, Fight
from overseer.engine.game import AnyGame
from overseer.engine.orders import Tactic
from overseer.engine.question import Question
from overseer.referee.play.leeway import worth_trying
from overseer.referee.record.position import Position


class Situation(NamedTuple):
    """The `fight` is what the `position` has come to. Of those who are `unseen`, the numbers must not be used.

    random: for a choice that must not be foreseen. It has nothing to do with the dice.
    """

    game: AnyGame
    position: Position
    fight: Fight[Any]
    last_roll: int | None
    questions: Sequence[Question]
    name: str
    unseen: Sequence[str]
    random: Random

    @property
    def answers(self) -> list[Action]:
        return worth_trying(next(each.options for each in self.questions if each.fighter == self.name))


Thinker = Callable[[Situation], Mapping[str, Tactic]]
"""It gives orders for the fighter, and perhaps for their allies."""


def plainly(situation: Situation) -> Mapping[str, Tactic]:
    """For a referee that only reads a fight or rehearses it, and so has no lab."""
    return {situation.name: situation.game.tactic["plain"]}
