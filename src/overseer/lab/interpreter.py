"""Playing a trial by the game's own rules, as any plug-in's is played."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from overseer.dice import Dice
from overseer.engine import Action, Fight, Fighter, Roll, Sum, Table, Withdrawn
from overseer.engine.kernel import MULTIPLIER, SPLITMIX
from overseer.engine.orders import Order, Tactic, by_precedence
from overseer.engine.walk import Walker
from overseer.lab.trial import Ending, Tally, Trial
from overseer.referee.replay import Replay

TURNS_IN_A_ROUND = 2_000  # Stops a game that never opens a round.
_WORD = 2**64 - 1


class Players:
    """Answers every question from orders. A post is a run of questions to one fighter."""

    def __init__(self, fight: Fight[Any], orders: Mapping[str, Tactic], asked: str = "") -> None:
        self.fight = fight
        self.orders = {name: by_precedence(tactic) for name, tactic in orders.items()}
        self.asked = asked
        self.posts = 0

    def answer(self, fighter: Fighter, options: Sequence[Action], roll: int | None) -> Action:
        if self.asked != fighter.name:
            self.asked = fighter.name
            self.posts += 1
        orders = self.orders[fighter.name]
        for order in orders:
            if action := order.answer(self.fight, fighter, options, roll):
                if order.once:
                    orders.remove(order)
                return action
        return options[-1]

    def sit_at(self, walker: Walker, last_roll: int | None = None) -> None:
        """Answer on one branch of a turn. A roll is looked at only for orders that ask, since that splits it."""

        def answer(fighter: Fighter, options: Sequence[Action]) -> Action:
            roll = walker.last_roll() if any(map(_reads_roll, self.orders[fighter.name])) else None
            return self.answer(fighter, options, last_roll if roll is None else roll)

        walker.answer = answer


def _reads_roll(order: Order) -> bool:
    return order.when is not None and order.when.number == "roll"


class SeededTable(Table):
    """Throws the same dice as a kernel does for the same seed and fight."""

    def __init__(self, players: Players, seed: int, number: int) -> None:
        self.players = players
        self.last_roll: int | None = None
        step, first, second = SPLITMIX
        state = (seed + step * (number + 1)) & _WORD
        state = (state ^ state >> 30) * first & _WORD
        state = (state ^ state >> 27) * second & _WORD
        self._state = state ^ state >> 31

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        faces, state = [], self._state
        for _ in range(dice.count):
            state = (state * MULTIPLIER + 1) & _WORD
            faces.append(((state >> 32) * dice.sides >> 32) + 1)
        self._state = state
        self.last_roll = dice.total(faces) if dice.keep else sum(faces)
        return Sum.of(fighter.name, rolled=self.last_roll + sum(roll.modifiers.values()))

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        return self.players.answer(fighter, options, self.last_roll)


def finish_open_turn(trial: Trial, fight: Fight[Any], table: Table) -> None:
    Replay(trial.game, fight, deque(trial.script), 0, table).play()


def play(trial: Trial, seed: int, number: int) -> tuple[Players, int]:
    """One fight, to its end or the cap. The players hold its last state; with them come the rounds opened."""
    turn, fight = trial.game.turn, trial.fight()
    table = SeededTable(Players(fight, trial.orders), seed, number)
    opening = fight.round
    if trial.script:
        table.last_roll = trial.last_roll
        finish_open_turn(trial, fight, table)
    for _ in range(TURNS_IN_A_ROUND * trial.rounds):
        if fight.round > opening + trial.rounds or fight.outcome:
            break
        table.last_roll = None
        try:
            turn(table, fight)
        except Withdrawn:
            continue
    return table.players, fight.round - opening


def simulate(trial: Trial, seed: int, numbers: range) -> Tally:
    tally = Tally(len(numbers))
    for number in numbers:
        players, rounds = play(trial, seed, number)
        ending = Ending.of(players.fight)
        tally.endings[ending] += 1
        if ending.outcome:
            tally.rounds += rounds
            tally.posts += players.posts
    return tally
