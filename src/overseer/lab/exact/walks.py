"""A step is walked through its dice once for each set of values that it reads. Its *results* serve every state that
agrees on those, and each moves a state's fingerprint by a fixed `shift`. So following an edge takes one look-up."""

from overseer.lab.exact.branch import OVERWRITTEN, UPDATED, Branch
from overseer.lab.exact.chain import Graph
from overseer.lab.exact.closure import WIDTH
from overseer.lab.exact.limits import (
    GIVEN_UP,
    GO_ON,
    MAX_BRANCHES,
    MAX_CHANGES,
    MAX_PLACES,
    MAX_RESULTS,
    MAX_STATES,
    NEW_DICE,
    TOO_MANY_BRANCHES,
    TOO_MANY_STATES,
)
from overseer.lab.exact.places import OPENING, OVER, Places
from overseer.lab.loops import Ints, Record, Routine, ints
from overseer.lab.loops.numbering import Numbering


class Walks(Record):
    """The results of each walk run from its `first_result` to the next one's, and likewise each result's changes.
    A result's weights are its row of the graph's."""

    opening: Routine
    step: Routine
    branch: Branch
    places: Places
    graph: Graph
    after: Ints
    numbers: Numbering
    first_result: Ints
    distinct: Numbering
    shift: Ints
    then: Ints
    first_change: Ints
    changed: Ints
    changed_to: Ints
    branches: int = 0
    given_up_for: int = 0

    @staticmethod
    def of(opening: Routine, step: Routine, places: Places, graph: Graph) -> "Walks":
        return Walks(
            opening=opening,
            step=step,
            branch=Branch.of(places.size),
            places=places,
            graph=graph,
            after=ints(places.size),
            numbers=Numbering.of_up_to(MAX_STATES),
            first_result=ints(MAX_STATES + 1),
            distinct=Numbering.of_up_to(MAX_RESULTS),
            shift=ints(MAX_BRANCHES),
            then=ints(MAX_BRANCHES),
            first_change=ints(MAX_BRANCHES + 1),
            changed=ints(MAX_CHANGES),
            changed_to=ints(MAX_CHANGES),
        )

    def walk(self, place: int, state: Ints) -> int:
        first, self.branch.forks = self.first_result[self.numbers.count], 0
        self.distinct.clear()
        while True:
            verdict = self._play(place, state)
            if verdict:
                self.places.learn(place, place, self.branch.marks)
                return verdict
            self._note_result(place, state, first)
            results = first + self.distinct.count
            if self.first_change[results] + self.places.size > MAX_CHANGES or self.distinct.count == MAX_RESULTS:
                return TOO_MANY_BRANCHES
            if not self.branch.advance():
                self.first_result[self.numbers.count + 1] = results
                return GO_ON

    def _play(self, place: int, state: Ints) -> int:
        branch = self.branch
        if OVER + 1 + self.places.numbers.count == MAX_PLACES:
            return TOO_MANY_STATES
        for cell in range(self.places.size):
            self.after[cell], branch.marks[cell] = state[cell], 0
        self.branches += 1
        branch.begin()
        self.given_up_for = self.opening(self.after, branch) if place == OPENING else self.step(self.after, branch)
        if branch.is_lost:
            return NEW_DICE
        if branch.is_too_deep or self.branches > MAX_BRANCHES:
            return TOO_MANY_BRANCHES
        return GIVEN_UP if self.given_up_for else GO_ON

    def _note_result(self, place: int, state: Ints, first: int) -> None:
        branch, weights, known = self.branch, self.graph.weights, self.distinct.count
        then = OVER if branch.is_over else self.places.of(self.after)
        self.places.learn(place, then, branch.marks)
        shift = self.places.shift(place, state, then, self.after)
        result = first + self.distinct.number(shift)
        if result == first + known:
            self.shift[result], self.then[result] = shift, then
            weights[WIDTH * result] = weights[WIDTH * result + 1] = weights[WIDTH * result + 2] = 0.0
            self._note_changes(result)
        chance = branch.chance()
        weights[WIDTH * result] += chance
        weights[WIDTH * result + 1] += chance * branch.rounds
        weights[WIDTH * result + 2] += chance * branch.posts

    def _note_changes(self, result: int) -> None:
        """Dead cells are changed too, since they may yet be found to be live."""
        change = self.first_change[result]
        for cell in range(self.places.size):
            if self.branch.marks[cell] & (OVERWRITTEN | UPDATED):
                self.changed[change], self.changed_to[change] = cell, self.after[cell]
                change += 1
        self.first_change[result + 1] = change
