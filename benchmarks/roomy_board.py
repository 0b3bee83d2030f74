"""Boards as people draw them in an editor: a few pairs, much room, and many solutions."""

from itertools import pairwise
from random import Random

from solver.geometry import from_grid
from solver.puzzle import EMPTY, LETTERS, Grid, GridKind, Puzzle

MOVES_A_CELL = 10  # after so many, nothing shows of the first path's straight rows
SHORTEST = 3  # cells in a pair's path


def roomy_board(kind: GridKind, side: int, pairs: int, seed: int) -> Puzzle:
    """A path that fills the board, shuffled by moving its ends about, and cut into pieces."""
    random, blank = Random(seed), from_grid(Grid(kind, (EMPTY * side,) * side))
    path = [row * side + col for row in range(side) for col in range(side)[:: (-1) ** row]]
    for _ in range(MOVES_A_CELL * len(path)):
        path = path[:: random.choice([1, -1])]
        beside = path.index(random.choice(blank.graph.neighbours[path[-1]]))
        path[beside + 1 :] = path[:beside:-1]
    cuts = sorted(random.sample(range(SHORTEST, len(path) - SHORTEST + 1, SHORTEST), pairs - 1))
    marks = [EMPTY] * len(path)
    for label, (start, stop) in zip(LETTERS, pairwise([0, *cuts, len(path)]), strict=False):
        marks[path[start]] = marks[path[stop - 1]] = label
    rows = ("".join(marks[start : start + side]) for start in range(0, len(marks), side))
    return from_grid(Grid(kind, tuple(rows)))
