"""A board as clauses: a variable an edge, and each node's colour in binary.

Edges that are known to be used get no variable, and a pipe of them has one colour. The clauses
allow stray loops, which `solver.loops` deals with.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, pairwise

from solver.deadline import Deadline
from solver.puzzle import Edge, Paths, Puzzle
from solver.sat.backend import Clause

TRUE = 1  # a variable that stands for every edge known to be used
MOST_LISTED = 8  # edges at a node; past this, a counter takes fewer clauses than listing triples


class Encoding:
    def __init__(
        self, puzzle: Puzzle, used: Sequence[Edge], undecided: Sequence[Edge], deadline: Deadline
    ) -> None:
        self.puzzle, self.used, self.undecided = puzzle, used, undecided
        size = len(puzzle.graph.names)
        self.dots = set(chain.from_iterable(puzzle.dots.values()))
        self.exits: list[dict[int, int]] = [{} for _ in range(size)]  # neighbour -> variable
        self.far = far = list(range(size))  # the other end of the known pipe that ends here
        for first, second in used:
            self.exits[first][second] = self.exits[second][first] = TRUE
            head, tail = far[first], far[second]
            far[head], far[tail] = tail, head
        for batch in deadline.batches(enumerate(undecided, TRUE + 1)):
            for variable, (first, second) in batch:
                self.exits[first][second] = self.exits[second][first] = variable
        self.last_variable = TRUE + len(undecided)

    def clauses(self, fill: bool, u_turns: bool) -> Iterator[Clause]:
        """With neither `fill` nor `u_turns`, only the tightest of like solutions are allowed."""
        covered = [] if fill else self._fresh(len(self.exits))
        parts = [[(TRUE,)], self._degrees(covered), self._colours()]
        return chain.from_iterable(parts if u_turns else [*parts, self._no_u_turns(covered)])

    def chosen(self, model: list[int]) -> list[Edge]:
        values = model[TRUE:]
        return [
            *self.used,
            *(e for e, value in zip(self.undecided, values, strict=False) if value > 0),
        ]

    def other_than(self, paths: Paths) -> Clause:
        steps = chain.from_iterable(map(pairwise, paths.values()))
        # A step with no variable cannot be taken, so these paths are ruled out already.
        return [-self.exits[here].get(there, -TRUE) for here, there in steps]

    def way_out_of(self, nodes: set[int]) -> Clause:
        exits = chain.from_iterable(self.exits[node].items() for node in nodes)
        return [variable for near, variable in exits if near not in nodes]

    def _fresh(self, count: int) -> Sequence[int]:
        self.last_variable += count
        return range(self.last_variable - count + 1, self.last_variable + 1)

    def _degrees(self, covered: Sequence[int]) -> Iterator[Clause]:
        """One edge at a dot and two elsewhere; or none, where `covered` has variables for that."""
        for node, exits in enumerate(self.exits):
            edges = [variable for variable in exits.values() if variable != TRUE]
            wanted = (1 if node in self.dots else 2) - (len(exits) - len(edges))
            if not wanted:
                continue
            unless = []
            if covered and node in self.dots:
                yield (covered[node],)
            elif covered:
                unless = [-covered[node]]
                yield from ((-edge, covered[node]) for edge in edges)
            if len(edges) > MOST_LISTED:
                yield from self._counted(edges, wanted, unless)
            else:
                yield from combinations([-edge for edge in edges], wanted + 1)
                enough = combinations(edges, max(0, len(edges) - wanted + 1))
                yield from ([*some, *unless] for some in enough) if unless else enough

    def _counted(self, edges: list[int], wanted: int, unless: list[int]) -> Iterator[Clause]:
        """A running count: `one` and `two` say whether so many of the edges so far are used."""
        one = two = -TRUE
        for edge in edges:
            next_one, next_two = self._fresh(2)
            yield from ((-edge, next_one), (-one, next_one), (-next_one, one, edge))
            yield from ((-edge, -one, next_two), (-two, next_two))
            yield from ((-next_two, two, edge), (-next_two, one))
            yield -edge, -(one if wanted == 1 else two)
            one, two = next_one, next_two
        yield [one if wanted == 1 else two, *unless]

    def _colours(self) -> Iterator[Clause]:
        width = (len(self.puzzle.dots) - 1).bit_length()
        bits: dict[int, Sequence[int]] = {}
        for colour, pair in enumerate(self.puzzle.dots.values()):
            code = [TRUE if colour >> bit & 1 else -TRUE for bit in range(width)]
            bits[self.far[pair[0]]] = bits[self.far[pair[1]]] = code
        for edge, (first, second) in enumerate(self.undecided, TRUE + 1):
            for node in first, second:
                if node not in bits:
                    bits[node] = bits[self.far[node]] = self._fresh(width)
            for one, other in zip(bits[first], bits[second], strict=True):
                if one != TRUE and other != -TRUE:
                    yield -edge, one, -other
                if one != -TRUE and other != TRUE:
                    yield -edge, -one, other

    def _no_u_turns(self, covered: Sequence[int]) -> Iterator[Clause]:
        """No two edges of a triangle and no three of a four-cycle.

        Where cells may stay empty, a bend could as well go round the other side of an empty cell,
        so only the way through the later node is allowed.
        """
        neighbours, exits = self.puzzle.graph.neighbours, self.exits
        for node, around in enumerate(exits):
            if node in self.dots or not 2 <= len(around) <= MOST_LISTED:
                continue
            for (left, one), (right, other) in combinations(around.items(), 2):
                if max(len(neighbours[left]), len(neighbours[right])) > MOST_LISTED:
                    continue
                if right in neighbours[left]:
                    yield -one, -other
                    continue
                for crook in neighbours[left]:
                    if crook == node or crook not in neighbours[right]:
                        continue
                    # Each U has two bends; the earlier one speaks for it.
                    for side in left, right:
                        if node < side and crook in exits[side]:
                            yield -one, -other, -exits[side][crook]
                    if covered and crook > node:
                        yield -one, -other, covered[crook]
