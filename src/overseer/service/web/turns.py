"""The order of the turns left in a round. A game may settle it turn by turn, so it is found by playing them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from overseer.dice import Dice
from overseer.engine import Action, Fighter, Roll, Sum, Table, Withdrawn
from overseer.engine.fight import MAX_FIGHTERS
from overseer.engine.game import AnyGame
from overseer.engine.interruptions import TooDeep
from overseer.engine.walk import MAX_DEPTH
from overseer.referee.play.turn_loop import MAX_STEPS
from overseer.referee.record.position import Position
from overseer.refusal import Refusal

_MOST_TURNS = 10 * MAX_FIGHTERS


class _Idle(Table):
    """A table at which everyone does the least that they can, and every die shows its lowest."""

    throws = steps = 0

    def count_steps(self, steps: int) -> None:
        self.steps += steps

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        self.throws += 1
        if self.throws > MAX_DEPTH:  # As when a tie is rolled again.
            raise TooDeep
        return roll.showing(fighter.name, [dice.values[0]] * dice.count)

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        return options[-1]


def turns_to_come(game: AnyGame, position: Position) -> list[str]:
    """Whose turn is open, and whose follow in this round. There are none until the round's order is settled.

    A rulebook's turn may take several steps.
    """
    fight, table = game.load(position.state), _Idle()
    order = [fight.acting] if _is_in_a_turn(game, fight) else []
    for _ in range(_MOST_TURNS):
        if fight.outcome or not fight.to_act or table.steps >= MAX_STEPS:
            break
        was_acting = fight.acting if _is_in_a_turn(game, fight) else ""
        fight.acting, table.throws = was_acting, 0
        try:
            with suppress(Withdrawn, TooDeep):
                game.turn(table, fight)
        except Refusal:  # Idle play has met one of a rulebook's limits, which real play may never do.
            break
        if fight.acting and not was_acting:
            order.append(fight.acting)
    return order


def _is_in_a_turn(game: AnyGame, fight: Any) -> bool:
    return bool(game._rules and fight.in_turn)
