"""How much mass passes through each node of a small cycle, however many times it goes round."""

from overseer.lab.loops import Floats, Record, floats

WIDTH = 3
"""A mass or a weight is a chance, and that chance times the rounds and times the posts."""

MOST_NODES = 8
ALMOST_SURE = 0.9999


class Closure(Record):
    """A weight from each node to each, and from one more, which is the source of their mass. Kleene's algorithm makes
    each of them the weight of all the paths between the two."""

    weights: Floats
    nodes: int = 0

    @staticmethod
    def empty() -> "Closure":
        return Closure(weights=floats(WIDTH * (MOST_NODES + 1) * MOST_NODES))

    def begin(self, nodes: int) -> None:
        self.nodes = nodes
        for part in range(WIDTH * (nodes + 1) * nodes):
            self.weights[part] = 0.0

    def row(self, source: int, target: int) -> int:
        return WIDTH * (source * self.nodes + target)

    def close(self) -> bool:
        """It gives up on a cycle that is left so seldom that rounding would show."""
        for node in range(self.nodes):
            if self.weights[self.row(node, node)] > ALMOST_SURE:
                return False
            self._go_through(node)
        return True

    def _go_through(self, node: int) -> None:
        weights, loop = self.weights, self.row(node, node)
        times = 1.0 / (1.0 - weights[loop])
        rounds, posts = weights[loop + 1] * times * times, weights[loop + 2] * times * times
        for source in range(self.nodes + 1):
            inward = self.row(source, node)
            self._scale(inward, times, rounds, posts)
            for target in range(self.nodes if source != node and weights[inward] else 0):
                if target != node:
                    self._add_path(self.row(source, target), inward, self.row(node, target))
        for target in range(self.nodes):
            if target != node:
                self._scale(self.row(node, target), times, rounds, posts)

    def _scale(self, row: int, chance: float, rounds: float, posts: float) -> None:
        weights = self.weights
        weights[row + 1] = weights[row + 1] * chance + weights[row] * rounds
        weights[row + 2] = weights[row + 2] * chance + weights[row] * posts
        weights[row] *= chance

    def _add_path(self, row: int, first: int, second: int) -> None:
        weights = self.weights
        weights[row] += weights[first] * weights[second]
        weights[row + 1] += weights[first + 1] * weights[second] + weights[first] * weights[second + 1]
        weights[row + 2] += weights[first + 2] * weights[second] + weights[first] * weights[second + 2]
