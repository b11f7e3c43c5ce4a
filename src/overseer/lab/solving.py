"""Asking for the exact odds of a duel."""

from collections.abc import Sequence

from overseer.engine.orders import CERTAIN
from overseer.lab.backend import on_the_quickest
from overseer.lab.trial import Answer, Tally, Trial, Unsolved
from overseer.lab.workers import Workers


def solve(trial: Trial, workers: Workers) -> Answer:
    """An undecided ending here is one that never comes, however long the fight is played."""
    if len(trial.orders) != 2:
        raise Unsolved("only duels can be solved")
    if any(order.chance < CERTAIN for orders in trial.orders.values() for order in orders):
        raise Unsolved("some orders are left to chance")
    return Answer(
        *on_the_quickest(trial.game, workers, lambda backend: backend.solve(trial), interpreted=trial.interpreted)
    )


def solve_each(trials: Sequence[tuple[float, Trial]], workers: Workers) -> Answer:
    """For a duel that is one of these, each with its chance."""
    answers = [(chance, solve(trial, workers)) for chance, trial in trials]
    why_interpreted = max(answer.why_interpreted for _, answer in answers)
    return Answer(Tally.of(answer.tally.times(chance) for chance, answer in answers), why_interpreted)
