"""The equilibrium of the starter secret-moves, by linear programming. A win counts 1, and a draw a half.

A state is the round, each one's last move, and each one's points. Past 10 points only the lead matters.
"""

from itertools import product

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

MOVES = ["thrust", "slash", "feint", "parry", "sidestep"]
SCORE = np.array([[2, 2, 2, 0, 0], [0, 2, 2, 0, 2], [0, 0, 0, 2, 2], [1, 1, 0, 0, 0], [2, 0, 0, 0, 0]])
NONE, LAST_ROUND, ENOUGH = len(MOVES), 15, 10
POINTS = list(product(range(ENOUGH + 1), repeat=2))
LAST_MOVES = list(product(range(NONE + 1), repeat=2))


class Equilibrium:
    """For each round: `tables[points, move, foe's move]`, and `chances` and `values` by both last moves and points."""

    def __init__(self):
        self.tables, self.chances, self.values = {}, {}, {LAST_ROUND + 1: None}
        for number in range(LAST_ROUND, 0, -1):
            self.tables[number] = _tables(self.values[number + 1], number)
            self.chances[number], self.values[number] = _solved(self.tables[number])

    def score_of(self, chances):
        """Against the equilibrium, for play with these chances by both last moves."""
        turned, values = [POINTS.index((theirs, own)) for own, theirs in POINTS], None
        for number in range(LAST_ROUND, 0, -1):
            foe = self.chances[number].transpose(1, 0, 2, 3)[:, :, turned]
            values = np.einsum("xya,xypb,pab->xyp", chances, foe, _tables(values, number))
        return values[NONE, NONE, 0]


def least_score_of(chances):
    """Against a foe who knows these chances, and answers them perfectly."""
    values = None
    for number in range(LAST_ROUND, 0, -1):
        by_answer = np.einsum("xya,pab->xypb", chances, _tables(values, number))
        for last in range(NONE):
            by_answer[:, last, :, last] = np.inf
        values = by_answer.min(3)
    return values[NONE, NONE, 0]


def _tables(later, number):
    tables = np.zeros((len(POINTS), NONE, NONE))
    for (at, points), move, answer in product(enumerate(POINTS), range(NONE), range(NONE)):
        own, theirs = points[0] + SCORE[move, answer], points[1] + SCORE[answer, move]
        if abs(own - theirs) >= 2 and (max(own, theirs) >= ENOUGH or number == LAST_ROUND):
            tables[at, move, answer] = own > theirs
        elif number == LAST_ROUND:
            tables[at, move, answer] = 0.5
        else:
            over = max(own, theirs, ENOUGH) - ENOUGH
            tables[at, move, answer] = later[move, answer, POINTS.index((own - over, theirs - over))]
    return tables


def _solved(tables):
    """One program for all the points at once."""
    chances, values = np.zeros((NONE + 1, NONE + 1, len(POINTS), NONE)), np.zeros((NONE + 1, NONE + 1, len(POINTS)))
    for own, theirs in LAST_MOVES:
        rows, columns = ([move for move in range(NONE) if move != last] for last in (own, theirs))
        solution = linprog(
            np.tile([0] * len(rows) + [-1], len(POINTS)),
            A_ub=sparse.block_diag([np.c_[-table[rows][:, columns].T, np.ones(len(columns))] for table in tables]),
            b_ub=np.zeros(len(POINTS) * len(columns)),
            A_eq=sparse.block_diag([[[1] * len(rows) + [0]]] * len(POINTS)),
            b_eq=np.ones(len(POINTS)),
        ).x.reshape(len(POINTS), -1)
        chances[own, theirs][:, rows], values[own, theirs] = solution[:, :-1], solution[:, -1]
    return chances, values
