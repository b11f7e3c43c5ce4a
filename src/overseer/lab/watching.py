"""Watching a few fights move by move, for what a tally of their endings cannot tell."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from overseer.engine import Action, Fight, Fighter
from overseer.engine.actions import PASS, on_show
from overseer.engine.orders import Happens, never
from overseer.lab import interpreter
from overseer.lab.trial import Trial
from overseer.refusal import Refusal

MOST_ROUNDS = 40
QUESTIONS_IN_A_FIGHT = 25
"""Where fights have more than this on average, fewer are watched."""


@dataclass
class Habits:
    """Moves are worded with no target or amount. Passing is not counted as one.

    offered, made: how often each move was open, and how often it was then chosen.
    rivalled, preferred: the same, when some other move was open too.
    first_mover: how often the side that acted first won, under True, and lost.
    """

    offered: Counter[str] = field(default_factory=Counter)
    made: Counter[str] = field(default_factory=Counter)
    rivalled: Counter[str] = field(default_factory=Counter)
    preferred: Counter[str] = field(default_factory=Counter)
    first_mover: Counter[bool] = field(default_factory=Counter)

    def __add__(self, other: "Habits") -> "Habits":
        return Habits(**{name: counts + getattr(other, name) for name, counts in vars(self).items()})


def watch(trial: Trial, seed: int, fights: int) -> Habits:
    trial = replace(trial, rounds=min(trial.rounds, MOST_ROUNDS))
    watcher = _Watcher(trial)
    for number in range(fights):
        if watcher.questions > QUESTIONS_IN_A_FIGHT * fights:
            break
        with suppress(Refusal):  # The tally has already told of any limit that these fights pass.
            interpreter.play(trial, seed, number, watcher)
            outcome = watcher.fight.outcome
            if outcome and outcome.kind == "win" and watcher.first and not watcher.sealed:
                watcher.habits.first_mover[outcome.side == watcher.first] += 1
    return watcher.habits


class _Watcher(interpreter.Players):
    def __init__(self, trial: Trial) -> None:
        super().__init__(trial.fight(), trial.orders, for_newcomer=trial.orders_for_newcomer)
        self.habits, self.questions = Habits(), 0

    def begin(self, fight: Fight[Any], asked: str = "") -> None:
        super().begin(fight, asked)
        self.first = 0

    def answer(self, fighter: Fighter, options: Sequence[Action], roll: int | None, happens: Happens = never) -> Action:
        chosen, habits = super().answer(fighter, options, roll, happens), self.habits
        self.questions += 1
        if chosen.spends_the_turn:
            self.first = self.first or fighter.side
        moves = dict.fromkeys(_move(it) for it in on_show(options) if it.verb is not PASS and not it.verb.aside)
        for move in moves:
            is_made = move == _move(chosen)
            habits.offered[move] += 1
            habits.made[move] += is_made
            if len(moves) > 1:
                habits.rivalled[move] += 1
                habits.preferred[move] += is_made
        return chosen


def _move(option: Action) -> str:
    return str(option.verb(thing=option.thing, manner=option.manner))
