"""New levels: one solution, in which no path touches itself, at the difficulty asked for.

A seed must give the same levels everywhere, so nothing here may depend on the clock or on the
order of a set.
"""

from collections.abc import Iterator
from math import isqrt, sqrt
from random import Random

from solver.errors import InvalidInput
from solver.generator.boards import SHAPES, empty_board
from solver.generator.dots import level_on
from solver.puzzle import Paths, Puzzle
from solver.rating import SCORES, Difficulty, rate_solved
from solver.sameness import id_in_any_orientation
from solver.wording import counted, one_of

__all__ = ["SHAPES", "generate", "level_on", "levels", "random_level"]

SIDES = range(3, 31)  # in cells
MOST_CELLS = 15 * 18  # the game's largest board
# The boards that reach each difficulty within seconds, in every shape: (least, most) cells.
REACH: dict[Difficulty, tuple[int, int]] = {
    "easy": (9, 121),
    "medium": (36, 169),
    "hard": (49, 196),
    "expert": (81, MOST_CELLS),
}
MARGIN = 1.1  # the factor by which a first try aims inside its difficulty's scores
# With fewer pairs than this gives, a large board's proof can take minutes. The other shapes have
# more ways for a pipe to go than plain squares have.
CELLS_PER_PAIR, CELLS_PER_PAIR_ON_SQUARES = 10, 12
WORK_PER_CELL = 1.2  # in a rating, usually
PATIENCE = 15_000  # cells, in levels in a row that are repeats or of another difficulty


def generate(
    size: tuple[int, int] = (7, 7),
    shape: str = "square",
    difficulty: Difficulty | None = None,
    seed: int | None = None,
) -> Puzzle:
    """A level with exactly one solution. `size` is (columns, rows); on a circle, (sectors, rings).

    Raises InvalidInput for a size past the limits, or a difficulty that the size cannot reach.
    """
    return next(levels(size, shape, difficulty, seed))


def levels(
    size: tuple[int, int], shape: str, difficulty: Difficulty | None, seed: int | None
) -> Iterator[Puzzle]:
    """Level after level, no two alike even if turned. Raises InvalidInput when they run out."""
    _check(size, shape, difficulty)
    return _levels(*size, shape, difficulty, Random(seed))


def _levels(
    cols: int, rows: int, shape: str, difficulty: Difficulty | None, random: Random
) -> Iterator[Puzzle]:
    seen, misses = set[str](), 0
    pairs = _pairs_for(cols * rows, shape, difficulty)
    while misses * cols * rows < PATIENCE:
        misses += 1
        board = empty_board(shape, cols, rows, random)
        level, paths = level_on(board, random.getrandbits(64), pairs)
        if not _is_like_the_games(level, paths):
            continue
        if difficulty and (rating := rate_solved(level, paths)).difficulty != difficulty:
            too_hard = rating.score > SCORES[difficulty].start
            pairs = len(level.dots) + (1 if too_hard else -1)
        elif (identity := id_in_any_orientation(level)) not in seen:
            seen.add(identity)
            misses = 0
            yield level
    found = f"only {counted(len(seen), 'such level')}" if seen else "no such level"
    raise InvalidInput(f"found {found} at {cols}x{rows}; give another size or difficulty")


def random_level(shape: str, cols: int, rows: int, seed: int) -> Puzzle:
    """For samples and tests: a level that stays the same when the rating changes."""
    return level_on(empty_board(shape, cols, rows, Random(seed)), seed)[0]


def _is_like_the_games(level: Puzzle, paths: Paths) -> bool:
    """There no pipe crosses itself on a bridge, and one at least takes a warp, if there is any."""
    graph = level.graph
    owners = {node: label for label, path in paths.items() for node in path}
    crosses = any(owners[across] == owners[down] for _, (across, down) in graph.tiles)
    takes_warp = any(owners[one] == owners[other] for one, other in graph.warps)
    return not crosses and (takes_warp or not graph.warps)


def _pairs_for(cells: int, shape: str, difficulty: Difficulty | None) -> int:
    """One for each row, as in the game, or as near that as the score's formula lets it be."""
    per_pair = CELLS_PER_PAIR_ON_SQUARES if shape in ("square", "shaped") else CELLS_PER_PAIR
    usual = max(isqrt(cells), cells // per_pair)
    if difficulty is None:
        return usual
    scores, with_one_pair = SCORES[difficulty], WORK_PER_CELL * cells * sqrt(cells)
    aim = min(max(with_one_pair / usual, scores.start * MARGIN), scores.stop / MARGIN)
    return round(with_one_pair / aim)


def _check(size: tuple[int, int], shape: str, difficulty: Difficulty | None) -> None:
    match size:
        case (int(cols), int(rows)):
            pass
        case _:
            raise InvalidInput("the size must be columns and rows, as in (7, 7)")
    if shape not in SHAPES:
        raise InvalidInput(f"the shape must be {one_of(SHAPES)}")
    if difficulty is not None and difficulty not in REACH:
        raise InvalidInput(f"the difficulty must be {one_of(REACH)}")
    if cols not in SIDES or rows not in SIDES or cols * rows > MOST_CELLS:
        raise InvalidInput(
            f"cannot make a {cols}x{rows} level; give {SIDES[0]} to {SIDES[-1]} cells a side "
            f"and at most {MOST_CELLS} in all, as in 15x18"
        )
    reached = [word for word, (least, most) in REACH.items() if least <= cols * rows <= most]
    if difficulty is not None and difficulty not in reached:
        least, most = REACH[difficulty]
        side = isqrt(least if cols * rows < least else most)
        raise InvalidInput(
            f"a {cols}x{rows} level can be {one_of(reached)}; for {difficulty}, "
            f"give a size of {least} to {most} cells, such as {side}x{side}"
        )
