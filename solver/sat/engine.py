"""A variable an edge, degree 1 at dots and 2 elsewhere, colours equal across a chosen edge."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import combinations, pairwise

from solver.deadline import Deadline
from solver.puzzle import Paths, Puzzle
from solver.sat.backend import Clause, Glucose


def _clauses(puzzle: Puzzle, at: list[dict[int, int]], fill: bool, taut: bool) -> Iterator[Clause]:
    edges = puzzle.graph.edges
    colour = {node: index for index, pair in enumerate(puzzle.dots.values()) for node in pair}
    bits = (len(puzzle.dots) - 1).bit_length()
    base = len(edges) + 1
    for node, around in enumerate(at):
        own = list(around.values())
        yield from combinations([-edge for edge in own], 2 if node in colour else 3)
        if node in colour:
            yield own
            for bit in range(bits):
                yield [(base + node * bits + bit) * (1 if colour[node] >> bit & 1 else -1)]
        else:
            if fill:
                yield own
            for edge in own:
                yield [other for other in own if other != edge] + ([] if fill else [-edge])
        if taut:
            for left, right in combinations(around, 2):
                if right in at[left]:
                    yield -around[left], -around[right]
                for far in at[left]:
                    if far != node and far in at[right]:
                        yield -around[left], -around[right], -at[left][far]
    for edge, (first, second) in enumerate(edges, 1):
        for bit in range(bits):
            one, two = base + first * bits + bit, base + second * bits + bit
            yield -edge, one, -two
            yield -edge, -one, two


def one_pass(
    puzzle: Puzzle, deadline: Deadline, fill: bool, taut: bool
) -> Generator[Paths, None, None]:
    at: list[dict[int, int]] = [{} for _ in puzzle.graph.names]
    for edge, (first, second) in enumerate(puzzle.graph.edges, 1):
        at[first][second] = at[second][first] = edge
    with closing(Glucose(deadline)) as glucose:
        for batch in deadline.batches(_clauses(puzzle, at, fill, taut)):
            glucose.add(batch)
        while (verdict := glucose.run_slice()) is not False:
            if verdict is None:
                continue
            model = glucose.model()
            links = [[n for n, edge in around.items() if model[edge - 1] > 0] for around in at]

            def walk(start: int, links: list[list[int]] = links) -> tuple[int, ...]:
                path = [start, links[start][0]]
                while len(links[path[-1]]) == 2 and path[-1] != start:
                    path.append(sum(links[path[-1]]) - path[-2])
                return tuple(path)

            paths = {label: walk(pair[0]) for label, pair in puzzle.dots.items()}
            stray = set(range(len(at))).difference(*paths.values()) if fill else set()
            if not stray:
                yield paths
                glucose.add([[-at[a][b] for path in paths.values() for a, b in pairwise(path)]])
            while stray:
                loop = set(walk(min(stray)))
                stray -= loop
                glucose.add([[e for node in loop for n, e in at[node].items() if n not in loop]])


def solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Paths, None, None]:
    seen = []
    for paths in one_pass(puzzle, deadline, True, True):
        seen.append(paths)
        yield paths
    for paths in one_pass(puzzle, deadline, puzzle.fill, False):
        if paths not in seen:
            yield paths
