from itertools import pairwise

from solver.deadline import Deadline
from solver.loops import Pipes
from solver.verifier import why_wrong
from tests.solver.boards import board


def pipes(puzzle, *lines):
    return Pipes(puzzle, [edge for line in lines for edge in pairwise(line)])


def test_loops_are_spliced_into_a_path_one_through_another():
    puzzle = board("AA/../../../..")
    drawn = pipes(puzzle, (0, 1), (2, 3, 5, 4, 2), (6, 7, 9, 8, 6))
    loops = drawn.loops(drawn.paths())
    assert loops == [{2, 3, 4, 5}, {6, 7, 8, 9}]
    assert drawn.splice(loops, Deadline(None))
    assert why_wrong(puzzle, drawn.paths()) is None


def test_a_loop_with_no_pipe_alongside_is_left():
    drawn = pipes(board("AA/../..", walls="r1c1-r2c1"), (0, 1), (2, 3, 5, 4, 2))
    assert not drawn.splice(drawn.loops(drawn.paths()), Deadline(None))
