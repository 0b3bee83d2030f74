"""Seeded levels: dots on an empty board, with one solution, in which no path touches itself."""

from contextlib import closing
from dataclasses import replace
from math import isqrt
from random import Random

from solver.deadline import Deadline
from solver.errors import InvalidInput
from solver.generator.boards import SHAPES, empty_board
from solver.generator.cover import SHORTEST, Cover
from solver.geometry import from_grid
from solver.puzzle import LETTERS, Graph, Grid, Puzzle
from solver.schedule import solutions

__all__ = ["SHAPES", "generate", "random_level"]

GAME_COLOURS = 16
GAME_CELLS = 15 * 18  # the game's largest board
CELLS_PER_PAIR = 10  # past the game's sizes; with fewer pairs, uniqueness takes long to prove
ROUNDS = 1500  # of stirring, before a board is given up
PATIENCE = 60  # rounds without a level, after which one more pair is allowed
PROOF_SLICES = 8  # of SAT work, to prove that a level has one solution
LAST_COLOUR_SLICES = 80  # the same, when one more pair would be more than the game has
PATIENCE_LOST = 20  # rounds that a proof counts as if it takes longer: more pairs make it easier
MENDING_MOVES = 8  # tries a round to grow each faulty path


def random_level(shape: str, cols: int, rows: int, seed: int) -> Puzzle:
    """A level on a random board of that shape. On a circle, `cols` counts sectors."""
    if shape not in SHAPES:
        raise InvalidInput(f"the shape must be one of {', '.join(SHAPES)}")
    if min(cols, rows) < 1 or cols * rows < 2:
        raise InvalidInput(f"a {cols} × {rows} board cannot hold a pair; give a larger size")
    return generate(empty_board(shape, cols, rows, Random(seed)), seed)


def generate(board: Grid | Graph, seed: int) -> Puzzle:
    """Past 26 pairs, which letters cannot name, a grid comes back as a free graph."""
    blank = from_grid(board) if isinstance(board, Grid) else Puzzle(board, {})
    graph = blank.graph
    if not graph.names or not all(graph.neighbours):
        raise InvalidInput("no level fits this board: every cell needs a neighbour")
    # .flow text has no place for a dot on a bridge or on a circle's core.
    no_dots = {lane for _, lanes in graph.tiles if len(lanes) > 1 for lane in lanes}
    no_dots |= {node for node, cell in enumerate(blank.cells) if cell is None}
    size = len(graph.names)
    pairs = min(isqrt(size), GAME_COLOURS) if size <= GAME_CELLS else size // CELLS_PER_PAIR
    random = Random(seed)
    cover = Cover(graph, no_dots, random)
    round_number = 0
    while round_number < ROUNDS:
        allowed = pairs + round_number // PATIENCE * max(1, pairs // GAME_COLOURS)
        if size <= GAME_CELLS and round_number < ROUNDS // 3:
            allowed = min(allowed, GAME_COLOURS)
        # Some small boards have no level without a pair side by side.
        shortest = SHORTEST if round_number < ROUNDS // 2 else 2
        cover.stir(size, allowed)
        for _ in range(MENDING_MOVES * len(cover.paths)):
            if not (faulty := cover.faulty(shortest)):
                break
            cover.extend(random.choice(faulty), len(cover.paths) > allowed)
        if not faulty and len(cover.paths) <= allowed:
            level = _with_dots(blank, cover.paths, random)
            at_limit = allowed == GAME_COLOURS
            unique = _is_unique(level, LAST_COLOUR_SLICES if at_limit else PROOF_SLICES)
            if unique:
                return level
            if unique is None:
                round_number += PATIENCE_LOST
        round_number += 1
        if len(cover.paths) <= allowed + 1:
            cover.split()
    raise InvalidInput("found no level with one solution on this board; try another shape or size")


def _is_unique(level: Puzzle, most_slices: int) -> bool | None:
    """None if that is not found out in so many slices of work."""
    first, slices = None, 0
    with closing(solutions(level, Deadline(None))) as answers:
        for paths in answers:
            first = first or paths
            slices += paths is None
            if paths and paths != first:
                return False
            if slices > most_slices:
                return None
    return True


def _with_dots(blank: Puzzle, paths: list[list[int]], random: Random) -> Puzzle:
    ends = [(min(path[0], path[-1]), max(path[0], path[-1])) for path in paths]
    random.shuffle(ends)
    if len(ends) > len(LETTERS):
        return Puzzle(blank.graph, {str(number): pair for number, pair in enumerate(ends, 1)})
    dots = dict(zip(LETTERS, ends, strict=False))
    if blank.grid is None:
        return Puzzle(blank.graph, dots)
    letters = {blank.cells[node]: label for label, pair in dots.items() for node in pair}
    rows = tuple(
        "".join(letters.get((row, col), mark) for col, mark in enumerate(text))
        for row, text in enumerate(blank.grid.rows)
    )
    return from_grid(replace(blank.grid, rows=rows))
