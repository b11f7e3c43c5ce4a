"""Every state that a duel can reach, found depth first on one array of cells that is changed and changed back.

A *place* is a point in the round, such as Ann's turn with Bo still to act. A cell is *live* at a place if the step
there reads it before writing it, or does not overwrite it and it is live at the next. States that differ only in dead
cells are one. None is live at first, so the search is run again until it has learned of no more.

A step is walked through its dice once for each set of values that it reads, and its *results* serve every state
that agrees on those. States and those sets are known by fingerprints: each cell times its random salt, all added up.
So a result moves a state's fingerprint by a fixed `shift`, and following an edge takes one look-up.
"""

from collections.abc import Iterator
from enum import IntEnum
from random import Random

import numpy as np

from overseer.lab.exact.branch import OVERWRITTEN, READ, UPDATED, Branch
from overseer.lab.exact.chain import Graph
from overseer.lab.exact.closure import WIDTH
from overseer.lab.loops import Ints, Record, Routine, floats, ints
from overseer.lab.loops.numbering import UNKNOWN, Numbering

MAX_STATES = 2_000_000
MAX_EDGES = 20_000_000
MAX_BRANCHES = 5_000_000
MAX_RESULTS = 100_000
"""Of one walk."""
MAX_CHANGES = 10_000_000
MAX_PLACES = 5_000
MAX_ENDINGS = 1_000

OPENING, OVER = range(2)
"""The first two places. The opening finishes the open turn, if there is one."""


class Verdict(IntEnum):
    GO_ON = 0
    TOO_MANY_STATES = 1
    TOO_MANY_BRANCHES = 2
    NEW_DICE = 3
    GIVEN_UP = 4


GO_ON, TOO_MANY_STATES, TOO_MANY_BRANCHES, NEW_DICE, GIVEN_UP = Verdict


class Places(Record):
    """Each table has a row of `size` for each place, with a cell's salt if it is in the set and otherwise 0.

    placing, ending: one such row each, of the cells that tell places apart, and those that tell endings apart.
    live: the cells that this run takes to be live. `needed` has those too that it has learned of since.
    keyed: the cells on which the step's results depend.
    """

    size: int
    salts: Ints
    placing: Ints
    ending: Ints
    numbers: Numbering
    live: Ints
    needed: Ints
    keyed: Ints
    learned: int = 0

    @staticmethod
    def told_apart_by(placing: Ints, ending: Ints) -> "Places":
        """Both have 1 for each cell that is among them. Those of the `ending` are live everywhere."""
        size = len(placing)
        salts = np.frombuffer(Random(0).randbytes(8 * (size + 1)), np.int64) | 1
        live, needed, keyed = ints(3 * MAX_PLACES * size).reshape(3, -1)
        numbers = Numbering.of_up_to(MAX_PLACES)
        return Places(
            size=size,
            salts=salts,
            placing=salts[:size] * placing,
            ending=salts[:size] * ending,
            numbers=numbers,
            live=live,
            needed=needed,
            keyed=keyed,
        )

    def begin(self) -> None:
        self.learned = 0
        for place in range(OVER + 1 + self.numbers.count):
            self._begin_at(place)

    def of(self, state: Ints) -> int:
        known = OVER + 1 + self.numbers.count
        place = OVER + 1 + self.numbers.number(self._fingerprint(self.placing, 0, state))
        if place == known:
            self._begin_at(place)
        return place

    def key(self, place: int, state: Ints) -> int:
        return self._fingerprint(self.keyed, place, state)

    def shift(self, place: int, before: Ints, then: int, after: Ints) -> int:
        """To an ending it is from 0, since every cell dies there and the results would depend on them all."""
        origin = 0 if then == OVER else self._fingerprint(self.live, place, before)
        return self._fingerprint(self.live, then, after) - origin

    def learn(self, place: int, then: int, marks: Ints) -> None:
        """From the cells that one branch read and wrote. A shift depends on what it overwrites or leaves to die."""
        for cell in range(self.size):
            here, there, mark = place * self.size + cell, then * self.size + cell, marks[cell]
            if not self.needed[here] and (mark & READ or (self.needed[there] and not mark & OVERWRITTEN)):
                self.needed[here], self.learned = self.salts[cell], 1
            shifts = bool(self.live[there]) if then == OVER else self.live[here] and (mark or not self.live[there])
            if mark & READ or shifts:
                self.keyed[here] = self.salts[cell]

    def _begin_at(self, place: int) -> None:
        for cell in range(self.size):
            at = place * self.size + cell
            self.needed[at] |= self.ending[cell]
            self.live[at], self.keyed[at] = self.needed[at], 0

    def _fingerprint(self, table: Ints, place: int, state: Ints) -> int:
        fingerprint = place * self.salts[self.size]
        for cell in range(self.size):
            fingerprint += table[place * self.size + cell] * state[cell]
        return int(fingerprint)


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


class Search(Record):
    """`path` has the nodes from the opening to the present `state`, with the `next_edge` of each. `replaced` is a
    stack of the values that were changed on the way. Each of the `ended` nodes has a row of `last_states`."""

    walks: Walks
    graph: Graph
    state: Ints
    states: Numbering
    path: Ints
    next_edge: Ints
    replaced: Ints
    ended: Ints
    last_states: Ints
    endings: int = 0
    depth: int = 0
    height: int = 0

    @staticmethod
    def of(opening: Routine, step: Routine, placing: Ints, ending: Ints) -> "Search":
        graph = Graph(
            nodes=0,
            first_edge=ints(MAX_STATES + 1),
            offset=ints(MAX_STATES),
            targets=ints(MAX_EDGES, busy=True),
            weights=floats(WIDTH * MAX_BRANCHES),
        )
        return Search(
            walks=Walks.of(opening, step, Places.told_apart_by(placing, ending), graph),
            graph=graph,
            state=ints(len(placing)),
            states=Numbering.of_up_to(MAX_STATES, busy=True),
            path=ints(MAX_STATES),
            next_edge=ints(MAX_STATES),
            replaced=ints(MAX_CHANGES),
            ended=ints(MAX_ENDINGS),
            last_states=ints(MAX_ENDINGS * len(placing)),
        )

    def ends(self) -> Iterator[tuple[int, list[int]]]:
        """Each node at which the duel is over, with its state."""
        states = self.last_states.reshape(MAX_ENDINGS, -1)
        return zip(self.ended[: self.endings].tolist(), states[: self.endings].tolist(), strict=True)

    def run(self) -> int:
        """Once it has learned of a live cell its map is of no use, so it goes on only a little, to learn of more."""
        self.states.clear()
        self.walks.numbers.clear()
        self.walks.places.begin()
        self.endings = self.depth = self.height = self.walks.branches = 0
        verdict, enough = self._enter(self.states.number(0), OPENING), MAX_STATES
        while self.depth and not verdict and self.states.count <= enough:
            if self.walks.places.learned:
                enough = min(enough, 2 * self.states.count)
            verdict = self._go_on()
        self.graph.nodes = self.states.count
        return verdict

    def _go_on(self) -> int:
        """Follow the present node's edges until one leads to a new state. If none does, go back."""
        graph, known, node = self.graph, self.states.count, self.path[self.depth - 1]
        for edge in range(self.next_edge[self.depth - 1], graph.first_edge[node + 1]):
            result = edge + graph.offset[node]
            origin = 0 if self.walks.then[result] == OVER else self.states.keys[node]
            graph.targets[edge] = self.states.number(origin + self.walks.shift[result])
            if graph.targets[edge] == known:
                self.next_edge[self.depth - 1] = edge + 1
                self._apply(result)
                return self._enter(known, self.walks.then[result])
        self.depth -= 1
        if self.depth:
            self._undo(self.next_edge[self.depth - 1] - 1 + graph.offset[self.path[self.depth - 1]])
        return GO_ON

    def _enter(self, node: int, place: int) -> int:
        graph, walks = self.graph, self.walks
        edge = graph.first_edge[node + 1] = graph.first_edge[node]
        self.path[self.depth], self.next_edge[self.depth] = node, edge
        self.depth += 1
        if place == OVER:
            self._note_ending(node)
        else:
            walk = walks.numbers.find(walks.places.key(place, self.state))
            if walk == UNKNOWN:
                verdict = walks.walk(place, self.state)
                if verdict:
                    return verdict
                walk = walks.numbers.add(walks.places.key(place, self.state))
            graph.offset[node] = walks.first_result[walk] - edge
            graph.first_edge[node + 1] += walks.first_result[walk + 1] - walks.first_result[walk]
        is_full = (
            self.states.count >= MAX_STATES or self.endings == MAX_ENDINGS or graph.first_edge[node + 1] > MAX_EDGES
        )
        return TOO_MANY_STATES if is_full or self.height + walks.places.size > MAX_CHANGES else GO_ON

    def _note_ending(self, node: int) -> None:
        size = self.walks.places.size
        for cell in range(size):
            self.last_states[self.endings * size + cell] = self.state[cell]
        self.ended[self.endings] = node
        self.endings += 1

    def _apply(self, result: int) -> None:
        walks, height = self.walks, self.height
        for change in range(walks.first_change[result], walks.first_change[result + 1]):
            cell = walks.changed[change]
            self.replaced[height], self.state[cell] = self.state[cell], walks.changed_to[change]
            height += 1
        self.height = height

    def _undo(self, result: int) -> None:
        walks = self.walks
        first, end = walks.first_change[result], walks.first_change[result + 1]
        self.height -= end - first
        for change in range(first, end):
            self.state[walks.changed[change]] = self.replaced[self.height + change - first]
