"""Puts dots on an empty board, so that it has one solution, in which no path touches itself."""

from contextlib import closing
from dataclasses import replace
from math import isqrt
from random import Random

from solver.deadline import Deadline
from solver.errors import InvalidInput
from solver.generator.cover import SHORTEST, Cover
from solver.geometry import from_grid
from solver.puzzle import LETTERS, Graph, Grid, Paths, Puzzle
from solver.sat.passes import sat_pass

ROUNDS = 1500  # of stirring, before a board is given up
PATIENCE = 60  # rounds without a level, after which one more pair is allowed
MENDING_MOVES = 8  # tries a round to grow each faulty path


def level_on(board: Grid | Graph, seed: int, pairs: int | None = None) -> tuple[Puzzle, Paths]:
    """A level and its solution. It has more than `pairs` pairs only if so few are hard to find."""
    blank = from_grid(board) if isinstance(board, Grid) else Puzzle(board, {})
    graph = blank.graph
    if not graph.names or not all(graph.neighbours):
        raise InvalidInput("no level fits this board: every cell needs a neighbour")
    # .flow text has no place for a dot on a bridge or on a circle's core.
    no_dots = {lane for _, lanes in graph.tiles if len(lanes) > 1 for lane in lanes}
    no_dots |= {node for node, cell in enumerate(blank.cells) if cell is None}
    size = len(graph.names)
    random = Random(seed)
    cover = Cover(graph, no_dots, random)
    for round_number in range(ROUNDS):
        allowed = min((pairs or isqrt(size)) + round_number // PATIENCE, len(LETTERS))
        # Some small boards have no level without a pair side by side.
        shortest = SHORTEST if round_number < ROUNDS // 2 else 2
        cover.stir(size, allowed)
        for _ in range(MENDING_MOVES * len(cover.paths)):
            if not (faulty := cover.faulty(shortest)):
                break
            cover.extend(random.choice(faulty), len(cover.paths) > allowed)
        if not faulty and len(cover.paths) <= allowed:
            level = _with_dots(blank, cover.paths, random)
            if paths := _only_solution(level):
                return level, paths
        if len(cover.paths) <= allowed + 1:
            cover.split()
    raise InvalidInput("found no level with one solution on this board; try another shape or size")


def _only_solution(level: Puzzle) -> Paths | None:
    """None if the pairs can be joined in a second way, even one that leaves cells empty.

    Any solution can be pulled tight, so those without U-turns are enough to look at. The proof has
    no limit: one that a slower machine gave up would change the level that a seed stands for.
    """
    only = None
    with closing(sat_pass(level, Deadline(None), fill=False, u_turns=False)) as answers:
        for paths in filter(None, answers):
            if only or sum(map(len, paths.values())) < len(level.graph.names):
                return None
            only = paths
    return only


def _with_dots(blank: Puzzle, paths: list[list[int]], random: Random) -> Puzzle:
    ends = [(min(path[0], path[-1]), max(path[0], path[-1])) for path in paths]
    random.shuffle(ends)
    dots = dict(zip(LETTERS, ends, strict=False))
    if blank.grid is None:
        return Puzzle(blank.graph, dots)
    letters = {blank.cells[node]: label for label, pair in dots.items() for node in pair}
    rows = tuple(
        "".join(letters.get((row, col), mark) for col, mark in enumerate(text))
        for row, text in enumerate(blank.grid.rows)
    )
    return from_grid(replace(blank.grid, rows=rows))
