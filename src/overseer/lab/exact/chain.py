"""Where a Markov chain ends. Chance flows from node to node, and round each cycle until none is left in it."""

from collections.abc import Mapping

from overseer.engine import Status
from overseer.lab.exact.closure import MOST_NODES, WIDTH, Closure
from overseer.lab.loops import Floats, Ints, Record, floats, ints
from overseer.lab.loops.machine import machine_code
from overseer.lab.trial import Ending, Tally, Unsolved

NEGLIGIBLE = 1e-17
NEVER = 1e-15
MOST_STEPS = 10**9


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
    and no edge leads to an earlier group. A node's `place` is where it is in that order, and its `group` where its
    group ends."""

    graph: Graph
    order: Ints
    place: Ints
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
                member = self.waiting[waits]
                self.order[place], self.place[member], group[member] = member, place, end


class _Flow(Record):
    """`passed` is all the mass that has been through a node. `inner` lists the edges within one group, and
    `inner_end` where each of its nodes' edges end in that list."""

    graph: Graph
    cycles: _Cycles
    closure: Closure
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
                if end - start > MOST_NODES or not self._is_solved(start, end):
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

    def _is_solved(self, start: int, end: int) -> bool:
        graph, closure, at = self.graph, self.closure, 0
        closure.begin(end - start)
        for place in range(start, end):
            node = self.cycles.order[place]
            for part in range(WIDTH):
                closure.weights[closure.row(end - start, place - start) + part] = self.mass[WIDTH * node + part]
            while at < self.inner_end[place]:
                edge, at = self.inner[at], at + 1
                row = closure.row(place - start, self.cycles.place[graph.targets[edge]] - start)
                for part in range(WIDTH):
                    closure.weights[row + part] += graph.weights[WIDTH * (edge + graph.offset[node]) + part]
        if at and not closure.close():
            return False
        for place in range(start, end):
            node, row = self.cycles.order[place], closure.row(end - start, place - start)
            for part in range(WIDTH):
                self.passed[WIDTH * node + part], self.mass[WIDTH * node + part] = closure.weights[row + part], 0.0
        return True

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
    nodes, tables = graph.nodes, ("order", "place", "group", "met", "lowest", "next_edge", "path", "waiting")
    *rows, inner_end = ints((len(tables) + 1) * nodes, busy=True).reshape(-1, nodes)
    mass, passed = floats(2 * WIDTH * nodes, busy=True).reshape(2, -1)
    mass[0] = 1
    flow = _Flow(
        graph=graph,
        cycles=_Cycles(graph=graph, **dict(zip(tables, rows, strict=True))),
        closure=Closure.empty(),
        mass=mass,
        passed=passed,
        inner=ints(graph.first_edge[nodes] + 1),
        inner_end=inner_end,
    )
    if not machine_code(_Flow.settle)(flow):
        raise Unsolved("the duel goes round in circles for too long")
    return mass.reshape(nodes, WIDTH)
