"""Games in which two players each pick once, from a table of what the first gains and the second loses."""

import numpy as np

from overseer.lab.loops import Floats

STEPS = 400
LEAST_CHANCE = 0.03


def equilibrium(table: Floats) -> tuple[Floats, Floats]:
    """The chance of each row and of each column, by regret matching. Those that are hardly played are left out."""
    tables = table, -table.T
    regrets, means = ([np.zeros(len(each)) for each in tables] for _ in range(2))
    chances = list(map(in_proportion, regrets))
    for step in range(STEPS):
        for player in (0, 1):
            values = tables[player] @ chances[1 - player]
            regrets[player] = np.maximum(regrets[player] + values - values @ chances[player], 0)
            if regrets[player].any():
                chances[player] = in_proportion(regrets[player])
            means[player] += step**2 * chances[player]
    rows, columns = map(without_the_rare, means)
    return rows, columns


def in_proportion(weights: Floats) -> Floats:
    total = weights.sum()
    return weights / total if total else np.full(len(weights), 1 / len(weights))


def without_the_rare(weights: Floats) -> Floats:
    chances = in_proportion(weights)
    return in_proportion(np.where(chances >= min(LEAST_CHANCE, chances.max()), chances, 0))
