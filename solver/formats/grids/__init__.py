"""Other tools' grids of numbers or letters, each under a size line. `plain` has those without."""

from solver.formats.directives import has_board_directive
from solver.formats.grids import regular, sized
from solver.formats.pieces import Piece


def split(text: str) -> list[Piece] | None:
    return None if has_board_directive(text) else regular.split(text) or sized.split(text)
