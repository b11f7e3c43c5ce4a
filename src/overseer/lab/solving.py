from overseer.lab.trial import Tally, Trial
from overseer.lab.workers import Workers


class Unsolved(Exception):
    """There is no exact answer within the limits. The message says why."""


def solve(trial: Trial, workers: Workers) -> Tally:
    raise Unsolved("the solver does not cover this fight")
