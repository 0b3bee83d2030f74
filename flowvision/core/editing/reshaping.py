"""A new size or shape for a grid, and a word on all that it costs."""

from collections.abc import Iterable
from dataclasses import replace

from solver.errors import InvalidInput
from solver.formats.limits import MAX_CELLS
from solver.geometry import GEOMETRIES, from_grid
from solver.look import with_transposed
from solver.puzzle import BRIDGE, EMPTY, CellPair, Grid, Puzzle
from solver.wording import counted, one_of


def reshaped(puzzle: Puzzle, shape: str, cols: int, rows: int, core: bool) -> Puzzle:
    """Keeps all that still fits. Rows and columns are counted as the player sees them."""
    grid = puzzle.grid
    if grid is None:
        raise InvalidInput("a free-form board has no rows and columns to change")
    geometry = GEOMETRIES.get(shape)
    if geometry is None:
        raise InvalidInput(f"the shape must be {one_of(GEOMETRIES)}")
    if cols < 1 or rows < 1 or cols * rows > MAX_CELLS:
        raise InvalidInput(
            f"a board has at least 1 row and column, and at most {MAX_CELLS:,} cells"
        )
    if puzzle.transposed and geometry.transposed_in_game:
        cols, rows = rows, cols
    elif puzzle.transposed:
        grid, puzzle = turned_over(grid), with_transposed(puzzle, False)

    marks = [text[:cols].ljust(cols, EMPTY) for text in grid.rows[:rows]]
    marks += [EMPTY * cols] * (rows - len(marks))
    if not geometry.takes_bridges:
        marks = [text.replace(BRIDGE, EMPTY) for text in marks]

    def kept(pairs: frozenset[CellPair], touching: bool) -> frozenset[CellPair]:
        inside = (pair for pair in pairs if all(row < rows and col < cols for row, col in pair))
        return frozenset(
            pair for pair in inside if geometry.are_neighbours(*pair, cols) == touching
        )

    core = geometry.takes_core and core
    new = Grid(geometry.name, tuple(marks), kept(grid.walls, True), kept(grid.warps, False), core)
    return from_grid(new, puzzle.fill, puzzle.meta)


def turned_over(grid: Grid) -> Grid:
    """With its rows as columns."""

    def turned(pairs: Iterable[CellPair]) -> frozenset[CellPair]:
        ends = ((first[::-1], second[::-1]) for first, second in pairs)
        return frozenset((min(pair), max(pair)) for pair in ends)

    rows = tuple(map("".join, zip(*grid.rows, strict=True)))
    return replace(grid, rows=rows, walls=turned(grid.walls), warps=turned(grid.warps))


def losses(before: Puzzle, after: Puzzle) -> tuple[str, ...]:
    """The warning, if any, for what a new size or shape had no place for."""
    had, has = stock(before), stock(after)
    lost = [counted(had[noun] - has[noun], noun) for noun in had if had[noun] > has[noun]]
    return (f"removed what no longer fits: {', '.join(lost)}. Undo restores it",) if lost else ()


def stock(puzzle: Puzzle) -> dict[str, int]:
    graph = puzzle.graph
    dots, bridges = sum(map(len, puzzle.dots.values())), len(graph.tiles)
    return {"dot": dots, "bridge": bridges, "wall": len(graph.walls), "warp": len(graph.warps)}
