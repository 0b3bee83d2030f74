"""The checks and habits that the writers share."""

from solver.errors import InvalidInput
from solver.formats.directives import pair_problem
from solver.formats.limits import MAX_CELLS, MAX_TEXT_BYTES, TOO_MANY_CELLS, TOO_MUCH_TEXT
from solver.formats.text import size_in_bytes
from solver.geometry import GEOMETRIES, SQUARES
from solver.puzzle import BRIDGE, Grid, Meta


def check_grid(grid: Grid) -> None:
    """A grid put together in Python may say what no file could be read back as."""
    if sum(map(len, grid.rows)) > MAX_CELLS:
        raise InvalidInput(TOO_MANY_CELLS)
    for noun, pairs in (("wall", grid.walls), ("warp", grid.warps)):
        for pair in sorted(pairs):
            if problem := pair_problem(noun, pair, GEOMETRIES[grid.kind], grid.rows):
                raise InvalidInput(problem)


def special_features(grid: Grid) -> dict[str, bool]:
    """What no link of either kind can hold, in words, and whether the grid has it."""
    return {
        f"its type is {grid.kind}, not square": grid.kind != SQUARES.name,
        "it has bridges": BRIDGE in "".join(grid.rows),
        "it has walls": bool(grid.walls),
        "it has warps": bool(grid.warps),
    }


def merged(meta: Meta) -> dict[str, str]:
    """A file gives a key once, so several notes become one."""
    values: dict[str, list[str]] = {}
    for key, value in meta:
        values.setdefault(key, []).append(value)
    return {key: "; ".join(parts) if parts[1:] else parts[0] for key, parts in values.items()}


def within_limit(text: str) -> str:
    if size_in_bytes(text) > MAX_TEXT_BYTES:
        raise InvalidInput(f"this board could not be read back: {TOO_MUCH_TEXT}")
    return text
