"""Games in which two players each pick once, from a table of what the first gains and the second loses."""

import numpy as np

from overseer.lab.loops import Floats

_NOUGHT = 1e-9
LEAST_CHANCE = 0.03


def equilibrium(table: Floats) -> tuple[Floats, Floats]:
    """The chance of each row and of each column, by the simplex method. Those that are hardly played are left out."""
    rows, columns = table.shape
    tableau = np.zeros((rows + 1, columns + rows + 1))
    tableau[:-1] = np.hstack([table - table.min() + 1, np.eye(rows), np.ones((rows, 1))])
    tableau[-1, :columns] = -1
    basis = np.arange(columns, columns + rows)
    while len(improving := np.flatnonzero(tableau[-1, :-1] < -_NOUGHT)):
        entering = improving[0]  # Bland's rule, by which it cannot go round in circles.
        binding = np.flatnonzero(tableau[:-1, entering] > _NOUGHT)
        leaving = min(binding, key=lambda row: (tableau[row, -1] / tableau[row, entering], basis[row]))
        pivot = tableau[leaving] / tableau[leaving, entering]
        tableau -= np.outer(tableau[:, entering], pivot)
        tableau[leaving], basis[leaving] = pivot, entering
    weights = np.bincount(basis, tableau[:-1, -1], columns + rows).astype(float)
    return without_the_rare(tableau[-1, columns:-1]), without_the_rare(weights[:columns])


def in_proportion(weights: Floats) -> Floats:
    total = weights.sum()
    return weights / total if total else np.full(len(weights), 1 / len(weights))


def without_the_rare(weights: Floats) -> Floats:
    chances = in_proportion(weights)
    return in_proportion(np.where(chances >= min(LEAST_CHANCE, chances.max()), chances, 0))
