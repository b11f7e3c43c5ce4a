"""Playing a trial by the game's own rules, as any plug-in's is played."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from overseer.dice import Dice
from overseer.engine import Action, Fight, Fighter, Roll, Sum, Table, Withdrawn
from overseer.engine.orders import CERTAIN, Happens, Order, Tactic, by_precedence, follow, never
from overseer.engine.table import Asks
from overseer.engine.walk import Walker
from overseer.lab.trial import Ending, Tally, Trial
from overseer.referee.play.replay import Replay

TURNS_IN_A_ROUND = 2_000  # Stops a game that never opens a round.

# The lab's dice are a 64-bit linear congruential generator, read from its top half. Each fight starts from
# a SplitMix64 hash of its number, so its dice do not depend on who plays it, or on the fights before.
MULTIPLIER = 0xD1342543DE82EF95
SPLITMIX = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_WORD = 2**64 - 1


class Players:
    """Answers every question from orders. A post is a run of questions to one fighter.

    A newcomer's orders are drawn up at each question, since the same name may be another's in the next fight.

    followed: each order that has been in this fight, with whose it is. Newcomers' are left out.
    sealed: who has ever had to choose at the same time as someone else, in secret.
    """

    def __init__(
        self,
        fight: Fight[Any],
        orders: Mapping[str, Tactic],
        asked: str = "",
        for_newcomer: Callable[[Fight[Any], Fighter], Tactic] = lambda *_: (),
    ) -> None:
        self._for_newcomer = for_newcomer
        self._given = {name: by_precedence(tactic) for name, tactic in orders.items()}
        # The same few questions come up again and again, so the orders are matched to each only once.
        self._fitting: dict[tuple[object, ...], list[tuple[Order, list[Action]]]] = {}
        self.sealed: set[str] = set()
        self.begin(fight, asked)

    def begin(self, fight: Fight[Any], asked: str = "") -> None:
        self.fight, self.asked, self.posts = fight, asked, 0
        self.orders = {name: list(orders) for name, orders in self._given.items()}
        self.followed: list[tuple[str, Order]] = []

    def answer(self, fighter: Fighter, options: Sequence[Action], roll: int | None, happens: Happens = never) -> Action:
        name = fighter.name
        if self.asked != name:
            self.asked = name
            self.posts += 1
        if (fitting := self._fitting.get(question := (name, *options))) is None:
            if name not in self._given:
                theirs = self._for_newcomer(self.fight, fighter)
                followed = follow(theirs, self.fight, fighter, options, roll, happens=happens)
                return followed[1] if followed else options[-1]
            matched = ((order, order.phrase.fitting(options)) for order in self._given[name])
            fitting = self._fitting[question] = [(order, actions) for order, actions in matched if actions]
        for order, actions in fitting:
            if order.once and order not in self.orders[name]:
                continue
            meant = actions if len(actions) == 1 else order.phrase.picked(actions, self.fight)
            holds = len(meant) == 1 and (not order.when or order.when.holds(self.fight, fighter, meant[0], roll))
            if holds and order.is_followed(happens):
                self.followed.append((name, order))
                if order.once:
                    self.orders[name].remove(order)
                return meant[0]
        return options[-1]

    def sit_at(self, walker: Walker, last_roll: int | None = None) -> None:
        """Answer on one branch of a turn. A roll is looked at only for orders that ask, since that splits it."""

        def answer(fighter: Fighter, options: Sequence[Action]) -> Action:
            name = fighter.name
            orders = self.orders[name] if name in self.orders else self._for_newcomer(self.fight, fighter)
            roll = walker.last_roll() if any(map(_reads_roll, orders)) else None
            return self.answer(fighter, options, last_roll if roll is None else roll)

        walker.answer = answer


def _reads_roll(order: Order) -> bool:
    return order.when is not None and any(test.number == "roll" for test in order.when.tests)


def first_state(seed: int, number: Any) -> Any:
    """Of the dice, in the fight of that number, or in each of an array of unsigned numbers."""
    step, first, second = SPLITMIX
    state = (seed + step * (number + 1)) & _WORD
    state = (state ^ state >> 30) * first & _WORD
    state = (state ^ state >> 27) * second & _WORD
    return state ^ state >> 31


class SeededTable(Table):
    """Throws the same dice as machine code does for the same seed and fight."""

    def __init__(self, players: Players, seed: int, number: int) -> None:
        self.players = players
        self.last_roll: int | None = None
        self._state: int = first_state(seed, number)

    def _only_counts(self) -> bool:
        return True

    def throw(self, fighter: Fighter, roll: Roll, dice: Dice) -> Sum:
        faces: Sequence[int]
        if dice.plain:  # Spelled out, since this is most of the lab's work.
            faces, state = [], self._state
            for _ in range(dice.count):
                state = (state * MULTIPLIER + 1) & _WORD
                faces.append(((state >> 32) * dice.sides >> 32) + 1)
            self._state, self.last_roll = state, sum(faces)
        else:
            faces = dice.thrown(lambda: dice.faces[self._below(dice.sides)])
            self.last_roll = dice.total(faces)
        return roll.coming_to(fighter.name, self.last_roll, (dice, faces))

    def _below(self, sides: int) -> int:
        self._state = (self._state * MULTIPLIER + 1) & _WORD
        return (self._state >> 32) * sides >> 32

    def _happens(self, chance: int) -> bool:
        return self._below(CERTAIN) < chance

    def choose_sealed(self, asks: Asks) -> dict[str, Action]:
        if asks[1:]:
            self.players.sealed.update(fighter.name for fighter, _ in asks)
        return super().choose_sealed(asks)

    def ask(self, fighter: Fighter, options: Sequence[Action]) -> Action:
        return self.players.answer(fighter, options, self.last_roll, self._happens)


def finish_open_turn(trial: Trial, fight: Fight[Any], table: Table) -> None:
    Replay(trial.game, fight, deque(trial.script), 0, table).play()


def play(trial: Trial, seed: int, number: int, players: Players | None = None) -> tuple[Players, int]:
    """One fight, to its end or the cap. The players hold its last state; with them come the rounds opened."""
    turn, fight = trial.game.turn, trial.fight()
    table = SeededTable(players or Players(fight, trial.orders, for_newcomer=trial.orders_for_newcomer), seed, number)
    table.players.begin(fight)
    opening = fight.round
    if trial.script:
        table.last_roll = trial.last_roll
        finish_open_turn(trial, fight, table)
    last = opening + trial.rounds
    for _ in range(TURNS_IN_A_ROUND * trial.rounds):
        if fight.round > last or fight.outcome:
            break
        table.last_roll = None
        try:
            turn(table, fight)
        except Withdrawn:
            continue
    return table.players, fight.round - opening


def simulate(trial: Trial, seed: int, numbers: range) -> Tally:
    tally, players = Tally(len(numbers)), None
    for number in numbers:
        players, rounds = play(trial, seed, number, players)
        ending = Ending.of(players.fight)
        tally.endings[ending] += 1
        if ending.outcome:
            tally.rounds += rounds
            tally.posts += players.posts
    return tally
