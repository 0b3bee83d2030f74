"""The second form of graph JSON: a square grid of marks, whose labels may be any strings."""

from solver.formats.json_document import Document
from solver.formats.json_parts import Members, Space, kind_of
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.regrid import Shape
from solver.formats.rows import EMPTIES
from solver.geometry import SQUARES, from_grid
from solver.puzzle import BRIDGE, EMPTY, HOLE, LETTERS, Cell, Grid
from solver.wording import counted

GRID = ("space", "grid")


def read_grid(document: Document, root: Members, given: Members) -> Space | None:
    rows = _rows(document, given)
    if rows is None:
        return None
    marks = {
        (row, col): mark
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if (mark := _mark(document, (row, col), cell))
    }
    _check_empties(document, marks)
    empty_rows = (
        "".join(str(cell) if cell in (HOLE, BRIDGE) else EMPTY for cell in cells) for cells in rows
    )
    graph = from_grid(Grid(SQUARES.name, tuple(empty_rows))).graph
    space = Space({name: node for node, name in enumerate(graph.names)}, list(graph.positions))
    space.edges, space.tiles = set(graph.edges), list(graph.tiles)
    space.shape, space.board_path = Shape(SQUARES, len(rows), len(rows[0])), GRID
    labels = {cell: mark for cell, mark in marks.items() if mark not in (*EMPTIES, HOLE, BRIDGE)}
    dots: dict[str, list[int]] = {}
    for (row, col), label in _in_one_case(document, space, labels).items():
        dots.setdefault(label, []).append(space.nodes[f"{col},{row}"])
        if len(dots[label]) in (1, 3):  # the only dot, or the first too many
            space.dot_paths[label] = (*GRID, row, col)
    space.dots = {label: tuple(nodes) for label, nodes in dots.items()}
    return space


def _rows(document: Document, given: Members) -> list[list[object]] | None:
    grid = given.get("grid")
    if (
        not isinstance(grid, list)
        or not grid
        or not all(isinstance(row, list | str) and row for row in grid)
    ):
        path = GRID if "grid" in given else ("space",)
        document.error(path, '"grid" must list rows of cells, such as [["A", ".", "A"]]')
        return None
    if sum(map(len, grid)) > MAX_CELLS:
        document.error(GRID, TOO_MANY_CELLS)
        return None
    width = len(grid[0])
    ragged = [index for index, row in enumerate(grid) if len(row) != width]
    for index in ragged:
        lengths = f"{counted(len(grid[index]), 'cell')}, not {width}"
        document.error((*GRID, index), f"row {index + 1} has {lengths}; rows must be equally long")
    return None if ragged else [list(row) for row in grid]


def _mark(document: Document, cell: Cell, value: object) -> str | None:
    if isinstance(value, str) and value.strip():
        return value
    message = f'a cell must be ".", "#", "+" or a label, not {kind_of(value)}'
    document.error((*GRID, *cell), message)
    return None


def _check_empties(document: Document, marks: dict[Cell, str]) -> None:
    empties = [(cell, mark) for cell, mark in marks.items() if len(mark) == 1 and mark in EMPTIES]
    for cell, mark in empties:
        if mark != empties[0][1]:
            advice = "use '.' for every empty cell and '#' for a hole"
            document.error((*GRID, *cell), f"'{mark}' and '{empties[0][1]}' are mixed; {advice}")
            return


def _in_one_case(document: Document, space: Space, labels: dict[Cell, str]) -> dict[Cell, str]:
    """Letters mean what they mean in .flow rows. Among longer labels, each is taken as it is."""
    used = set(labels.values())
    if used <= set(LETTERS.lower()):
        return {cell: label.upper() for cell, label in labels.items()}
    if used <= set(LETTERS + LETTERS.lower()) and len(used) <= len(LETTERS):
        for cell, label in labels.items():
            if label.islower():
                advice = "write every dot as a capital, and '.' for an empty cell"
                document.error(
                    (*GRID, *cell), f"upper and lower case are mixed at '{label}'; {advice}"
                )
                space.dots_in_doubt = True
                break
    return labels
