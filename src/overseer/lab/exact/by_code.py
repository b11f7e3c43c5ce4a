"""Mapping a duel with machine code."""

import numpy as np

from overseer.lab import COMPILING
from overseer.lab.exact import chain
from overseer.lab.exact.limits import MAX_BRANCHES, MAX_STATES, Verdict
from overseer.lab.exact.search import Search
from overseer.lab.exact.steps import compiled_steps, ways_of
from overseer.lab.loops import Ints
from overseer.lab.loops.machine import machine_code
from overseer.lab.native import Uncompiled
from overseer.lab.native.compiling import Program
from overseer.lab.native.running.cells import COURSE, ENDING
from overseer.lab.native.running.setting import Plan
from overseer.lab.native.writing.functions import PAST_A_LIMIT
from overseer.lab.native.writing.state import Column
from overseer.lab.trial import Tally, Trial, Unsolved
from overseer.lab.workers import Workers

MAX_COMPILINGS = 4
"""Each makes more room for the summoned, or for timed effects."""

_WHY_UNSOLVED = {
    Verdict.TOO_MANY_STATES: f"the duel is past the limit of {MAX_STATES:,} states",
    Verdict.TOO_MANY_BRANCHES: f"the duel is past the limit of {MAX_BRANCHES:,} branches",
}


def solve(trial: Trial, workers: Workers) -> Tally:
    plan = Plan(trial)
    for _ in range(MAX_COMPILINGS):
        with workers.starting_up(COMPILING):
            program = compiled_steps(plan)
            opening, step = map(program.function, ("opening", "step"))
            machine_code(Search.run)
            chain.prepare()
        search = Search.of(opening, step, _among(program, COURSE), _among(program, ENDING))
        verdict = _map(search, program, workers, with_faces=trial.game._rules.book.reads_faces)
        if verdict in _WHY_UNSOLVED:
            raise Unsolved(_WHY_UNSOLVED[verdict])
        if verdict == Verdict.GO_ON:
            return chain.tally_of(search.graph, {node: program.ending(words) for node, words in search.ends()})
        if search.walks.given_up_for == PAST_A_LIMIT:
            raise Uncompiled("a step of the duel may be past one of a rulebook's limits")
        plan = plan.roomier(search.walks.given_up_for)
    raise Unsolved("the duel has too many summoned fighters or timed effects")


def _among(program: Program, columns: tuple[Column, ...]) -> Ints:
    return np.array([column in columns for column, _ in program.cells], np.int64)


def _map(search: Search, program: Program, workers: Workers, *, with_faces: bool) -> Verdict:
    """Search again and again, until a search finds no more live cells and no more dice."""
    places, outcomes = search.walks.places, search.walks.branch.outcomes
    while True:
        workers.progress(0, 0, "Solving the duel")
        search.state[:] = program.start
        verdict = Verdict(machine_code(Search.run)(search))
        if verdict == Verdict.NEW_DICE:
            outcomes.table_wanted(ways_of(outcomes.wanted, program, with_faces=with_faces))
        elif not places.learned:
            return verdict
