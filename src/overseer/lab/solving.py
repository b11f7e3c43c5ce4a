"""Asking for the exact odds of a duel."""

from overseer.engine.orders import CERTAIN
from overseer.lab.backend import on_the_quickest
from overseer.lab.trial import Answer, Trial, Unsolved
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
