"""Where a Markov chain ends. Chance flows from node to node, and round each cycle until none is left in it."""

from collections.abc import Mapping

from overseer.engine import Status
from overseer.lab.loops import Floats, Ints, Record, floats, ints
from overseer.lab.loops.machine import machine_code
from overseer.lab.trial import Ending, Tally, Unsolved

NEGLIGIBLE = 1e-17
NEVER = 1e-15
MOST_STEPS = 10**9
WIDTH = 3
"""A mass or a weight is a chance, and that chance times the rounds and times the posts."""


class Graph(Record):
    """A node's edges run from its `first_edge` to the next node's. Nodes may share `weights`: an edge's row is its
    own number plus its node's `offset`."""

    nodes: int
    first_edge: Ints
    offset: Ints
    targets: Ints
    weights: Floats


class _Cycles(Record):
    """Tarjan's algorithm. It fills `order` with the nodes so that each group that can reach one another is together,
    and no edge leads to an earlier group. A node's `group` is where its group ends in `order`."""

    graph: Graph
    order: Ints
    group: Ints
    met: Ints
    lowest: Ints
    next_edge: Ints
    path: Ints
    waiting: Ints

    def find(self) -> None:
        graph, met, lowest, group = self.graph, self.met, self.lowest, self.group
        depth, count, waits, place = 1, 0, 0, graph.nodes
        while depth:
            node = self.path[depth - 1]
            if not met[node]:
                count += 1
                met[node] = lowest[node] = count
                self.next_edge[node], self.waiting[waits] = graph.first_edge[node], node
                waits += 1
            edge, last = self.next_edge[node], graph.first_edge[node + 1]
            while edge < last and met[graph.targets[edge]]:
                if not group[graph.targets[edge]]:
                    lowest[node] = min(lowest[node], lowest[graph.targets[edge]])
                edge += 1
            if edge < last:
                self.next_edge[node], self.path[depth] = edge, graph.targets[edge]
                depth += 1
                continue
            depth, end = depth - 1, place
            while lowest[node] == met[node] and not group[node]:
                waits, place = waits - 1, place - 1
                self.order[place], group[self.waiting[waits]] = self.waiting[waits], end


class _Flow(Record):
    """`passed` is all the mass that has been through a node. `inner` lists the edges within one group, and
    `inner_end` where each of its nodes' edges end in that list."""

    graph: Graph
    cycles: _Cycles
    mass: Floats
    passed: Floats
    inner: Ints
    inner_end: Ints
    steps: int = 0

    def settle(self) -> int:
        """Move the mass on until it is all in groups with no way out, and say whether that was within the limit."""
        self.cycles.find()
        start = 0
        while start < self.graph.nodes:
            end = self.cycles.group[self.cycles.order[start]]
            if self._has_an_exit(start, end):
                self._circulate(start, end)
                self._drain(start, end)
            start = end
        return self.steps < MOST_STEPS

    def _has_an_exit(self, start: int, end: int) -> bool:
        graph, inners, edges = self.graph, 0, 0
        for place in range(start, end):
            node = self.cycles.order[place]
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                self.inner[inners] = edge
                inners += self.cycles.group[graph.targets[edge]] == end
                edges += 1
            self.inner_end[place] = inners
        return inners < edges

    def _circulate(self, start: int, end: int) -> None:
        mass, most, moving = self.mass, 0.0, 1.0
        while moving > NEGLIGIBLE * most and self.steps < MOST_STEPS:
            at, moving = 0, 0.0
            for place in range(start, end):
                node = self.cycles.order[place]
                chance, rounds, posts = mass[WIDTH * node], mass[WIDTH * node + 1], mass[WIDTH * node + 2]
                for part in range(WIDTH * node, WIDTH * node + WIDTH):
                    self.passed[part] += mass[part]
                    mass[part] = 0.0
                while at < self.inner_end[place]:
                    moving += self._carry(node, self.inner[at], chance, rounds, posts)
                    at += 1
            most = max(most, moving)
            self.steps += at

    def _drain(self, start: int, end: int) -> None:
        graph, passed = self.graph, self.passed
        for place in range(start, end):
            node = self.cycles.order[place]
            chance, rounds, posts = passed[WIDTH * node], passed[WIDTH * node + 1], passed[WIDTH * node + 2]
            for edge in range(graph.first_edge[node], graph.first_edge[node + 1]):
                if self.cycles.group[graph.targets[edge]] != end:
                    self._carry(node, edge, chance, rounds, posts)

    def _carry(self, node: int, edge: int, chance: float, rounds: float, posts: float) -> float:
        graph = self.graph
        row, to = WIDTH * (edge + graph.offset[node]), WIDTH * graph.targets[edge]
        likely, more_rounds, more_posts = graph.weights[row], graph.weights[row + 1], graph.weights[row + 2]
        self.mass[to] += chance * likely
        self.mass[to + 1] += rounds * likely + chance * more_rounds
        self.mass[to + 2] += posts * likely + chance * more_posts
        return float(chance * likely)


def prepare() -> None:
    machine_code(_Flow.settle)


def tally_of(graph: Graph, endings: Mapping[int, Ending]) -> Tally:
    """The duel starts at node 0, from which every node can be reached. Whatever reaches no ending never ends."""
    mass, tally = _resting_mass(graph), Tally()
    for node, ending in endings.items():
        chance, rounds, posts = mass[node].tolist()
        tally = Tally.of([tally, Tally(0, {ending: chance}, rounds, posts)])
        mass[node] = 0
    if (endless := float(mass[:, 0].sum())) > NEVER:
        tally.endings[Ending(None, (Status.STANDING,) * 2)] += endless
    return tally


def _resting_mass(graph: Graph) -> Floats:
    nodes = graph.nodes
    order, group, met, lowest, next_edge, path, waiting, inner_end = ints(8 * nodes).reshape(8, nodes)
    cycles = _Cycles(
        graph=graph, order=order, group=group, met=met, lowest=lowest, next_edge=next_edge, path=path, waiting=waiting
    )
    mass, passed, inner = floats(WIDTH * nodes), floats(WIDTH * nodes), ints(graph.first_edge[nodes] + 1)
    mass[0] = 1
    flow = _Flow(graph=graph, cycles=cycles, mass=mass, passed=passed, inner=inner, inner_end=inner_end)
    if not machine_code(_Flow.settle)(flow):
        raise Unsolved("the duel goes round in circles for too long")
    return mass.reshape(nodes, WIDTH)
