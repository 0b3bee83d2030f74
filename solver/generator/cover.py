"""Cover a graph with a few long paths, none of which touches itself."""

from collections.abc import Collection
from random import Random

from solver.puzzle import Graph

SHORTEST = 3  # cells in a path: the game never puts a pair's dots side by side
NIBBLE_SHARE = 0.5  # of the moves onto another path's end, those that take that one cell


class Cover:
    """Starts as single cells. Paths then merge, and take over parts of each other, at random."""

    def __init__(self, graph: Graph, no_dots: Collection[int], random: Random) -> None:
        self.neighbours = graph.neighbours
        self.no_dots = no_dots
        self.random = random
        self.paths = [[node] for node in range(len(graph.names))]
        self.home = list(self.paths)  # by node: the path that it lies on

    def faulty(self, shortest: int) -> list[list[int]]:
        """The paths that a level could not have."""
        return [
            path
            for path in self.paths
            if len(path) < shortest or path[0] in self.no_dots or path[-1] in self.no_dots
        ]

    def stir(self, moves: int, pairs: int) -> None:
        """Moves path ends about, merging paths until `pairs` are left."""
        for _ in range(moves):
            self.extend(self.random.choice(self.paths), len(self.paths) > pairs)

    def extend(self, path: list[int], may_merge: bool) -> None:
        """Tries to grow `path` from one end, along a neighbouring path to that path's end."""
        if not path:
            return
        if self.random.getrandbits(1):
            path.reverse()
        step = self.random.choice(self.neighbours[path[-1]])
        other = self.home[step]
        if other is path:
            return
        if self.random.getrandbits(1):
            other.reverse()
        if step == other[0] and (not may_merge or self.random.random() < NIBBLE_SHARE):
            other.reverse()
        cut = other.index(step)
        taken = other[cut:]
        if (cut == 0 and not may_merge) or self._contacts(taken, path) > 1:
            return
        path += taken
        del other[cut:]
        for node in taken:
            self.home[node] = path
        if not other:
            self.paths.remove(other)

    def split(self) -> None:
        """Cuts a path in two, which frees a cover that has no good move left."""
        path = max(self.random.choices(self.paths, k=2), key=len)
        if len(path) > 1:
            cut = self.random.randrange(1, len(path))
            self.paths.append(path[cut:])
            del path[cut:]
            for node in self.paths[-1]:
                self.home[node] = self.paths[-1]

    def _contacts(self, nodes: list[int], path: list[int]) -> int:
        return sum(self.home[near] is path for node in nodes for near in self.neighbours[node])
