"""Doubts and cells, as messages give them. Light to import."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from solver.puzzle import Puzzle
from solver.wording import printable

if TYPE_CHECKING:
    from flowvision.reading.result import Reading

NAMED_CELLS = 12  # in one message: more than this no longer helps to find them


def doubts(reading: Reading) -> list[str]:
    """Each doubt as a line that names its cells."""
    lines = []
    for doubt in reading.doubts:
        named = all(reading.puzzle.describe(node) in doubt.message for node in doubt.nodes)
        cells = "" if named else f" ({name_cells(reading.puzzle, doubt.nodes)})"
        lines.append(doubt.message + cells)
    return lines


def name_cells(puzzle: Puzzle, nodes: Iterable[int]) -> str:
    cells = list(dict.fromkeys(map(puzzle.describe, nodes)))
    more = f" and {len(cells) - NAMED_CELLS} more" if len(cells) > NAMED_CELLS else ""
    return printable(" ".join(cells[:NAMED_CELLS])) + more
