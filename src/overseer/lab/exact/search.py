"""Every state that a duel can reach, found depth first on one array of cells that is changed and changed back.

Few cells are known to be live at first, so the search is run again until it has learned of no more.
"""

from collections.abc import Iterator

from overseer.lab.exact.chain import Graph
from overseer.lab.exact.closure import WIDTH
from overseer.lab.exact.limits import (
    GO_ON,
    MAX_BRANCHES,
    MAX_CHANGES,
    MAX_EDGES,
    MAX_ENDINGS,
    MAX_STATES,
    TOO_MANY_STATES,
)
from overseer.lab.exact.places import OPENING, OVER, Places
from overseer.lab.exact.walks import Walks
from overseer.lab.loops import Ints, Record, Routine, floats, ints
from overseer.lab.loops.numbering import UNKNOWN, Numbering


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
