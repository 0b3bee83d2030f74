"""One SAT formula, solved for its solutions one by one."""

from collections.abc import Generator, Sequence
from contextlib import closing

from solver.deadline import Deadline
from solver.loops import Pipes
from solver.puzzle import Edge, Paths, Puzzle
from solver.sat.backend import MiniSat
from solver.sat.encoding import Encoding


def sat_pass(
    puzzle: Puzzle,
    deadline: Deadline,
    *,
    fill: bool,
    u_turns: bool,
    known: tuple[Sequence[Edge], Sequence[Edge]] | None = None,
) -> Generator[Paths | None, None, None]:
    """Yields None after each slice of work that gave no solution.

    `known` holds the edges that are used for certain, and those that are undecided.
    """
    encoding = Encoding(puzzle, *(known or ((), puzzle.graph.edges)), deadline)
    with closing(MiniSat(deadline)) as minisat:
        minisat.add(encoding.clauses(fill, u_turns))
        while (satisfied := minisat.run_slice()) is not False:
            if not satisfied:
                yield None
                continue
            pipes = Pipes(puzzle, encoding.chosen(minisat.model()))
            paths = pipes.paths()
            if fill and (loops := pipes.loops(paths)):
                minisat.add(map(encoding.way_out_of, loops))
                # A splice makes U-turns.
                if not (u_turns and pipes.splice(loops, deadline)):
                    yield None
                    continue
                paths = pipes.paths()
            yield paths
            minisat.add([encoding.other_than(paths)])
