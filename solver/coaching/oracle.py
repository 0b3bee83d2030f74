"""Questions about all of a board's solutions, answered by the engine and remembered."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise

from solver import schedule
from solver.deadline import Deadline
from solver.errors import OutOfTime
from solver.level import MOST_SOLUTIONS, touches_itself
from solver.puzzle import Edge, Paths, Puzzle
from solver.solving import verified

Pipe = tuple[int, ...]  # nodes, from a dot on

PROOF_SLICES = 150  # of SAT work, on a proof that only makes a reason better: a few seconds


class Oracle:
    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.labels = {dot: label for label, pair in puzzle.dots.items() for dot in pair}
        self.known: list[Paths] = []
        self.knows_all = False

    def route(self, paths: Paths, dot: int) -> Pipe:
        """A solution's path, from that dot on."""
        path = paths[self.labels[dot]]
        return path if path[0] == dot else path[::-1]

    def holds(self, paths: Paths, pipes: Iterable[Pipe]) -> bool:
        return all(self.route(paths, pipe[0])[: len(pipe)] == pipe for pipe in pipes)

    def solution_with(self, pipes: Sequence[Pipe]) -> Paths | None:
        """None only if there is none. Raises OutOfTime."""
        for paths in self.known:
            if self.holds(paths, pipes):
                return paths
        if self.knows_all:
            return None
        held = _held_to(self.puzzle, pipes)
        with closing(verified(held, schedule.solutions(held, self.deadline))) as answers:
            found = next(answers, None)
        # Each pipe is now a corridor, so a solution leaves it only if it runs on past a dot.
        if found is None or not self.holds(found, pipes):
            return None
        self.known.append(found)
        return found

    def is_forced(self, pipes: Sequence[Pipe], longer: Pipe) -> bool | None:
        """Whether each solution with `pipes` takes the last step of `longer`. None if not known."""
        if any(
            self.holds(paths, pipes) and not self.holds(paths, [longer]) for paths in self.known
        ):
            return False
        if self.knows_all:
            return True
        with suppress(OutOfTime):
            other = next(self._within_reason(_held_to(self.puzzle, pipes, longer[-2:])), None)
            self.known += [other] if other else []
            return other is None
        return None

    @cached_property
    def is_tidy(self) -> bool:
        """True only with a proof."""
        every = []
        with suppress(OutOfTime):
            for paths in self._within_reason(self.puzzle):
                every.append(paths)
                if len(every) > MOST_SOLUTIONS or touches_itself(self.puzzle, paths):
                    return False
            self.known, self.knows_all = every, True
        return self.knows_all

    def _within_reason(self, puzzle: Puzzle) -> Iterator[Paths]:
        """Its solutions. Gives up with OutOfTime while there is still time to do without them."""

        def slices() -> schedule.Slices:
            with closing(schedule.solutions(puzzle, Deadline(self.deadline.left() / 3))) as work:
                yield from islice(work, PROOF_SLICES)
                for _ in work:
                    raise OutOfTime

        return verified(puzzle, slices())


def _held_to(puzzle: Puzzle, pipes: Sequence[Pipe], barred: Sequence[int] = ()) -> Puzzle:
    """The board with walls along both sides of each pipe, and between the two `barred` nodes."""
    neighbours = puzzle.graph.neighbours
    closed = {_edge(*barred)} if barred else set()
    for pipe in pipes:
        beside = {_edge(node, near) for node in pipe[:-1] for near in neighbours[node]}
        closed |= beside - {_edge(*step) for step in pairwise(pipe)}
    if not closed:
        return puzzle
    edges = tuple(edge for edge in puzzle.graph.edges if edge not in closed)
    return replace(puzzle, graph=replace(puzzle.graph, edges=edges))


def _edge(one: int, other: int) -> Edge:
    return (one, other) if one < other else (other, one)
