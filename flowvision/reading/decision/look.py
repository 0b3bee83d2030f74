"""Records in a puzzle how its board looked, so that a file of it is drawn the same way."""

from collections.abc import Mapping

import numpy as np

from flowvision.layout import Colour, Layout
from flowvision.outlines import with_outlines
from solver.geometry import geometry_of
from solver.geometry.recognition import square_cells
from solver.look import with_colours, with_transposed
from solver.puzzle import Puzzle


def as_pictured(puzzle: Puzzle, layout: Layout, colours: Mapping[str, Colour]) -> Puzzle:
    """With the dots' colours, a free-form board's outlines, and which way a grid's rows run."""
    geometry = geometry_of(puzzle)
    if geometry and geometry.transposed_in_game:
        planned = np.array(puzzle.graph.positions)
        turn = np.abs(np.linalg.lstsq(planned - planned.mean(0), layout.centres, rcond=None)[0])
        puzzle = with_transposed(puzzle, bool(turn[0, 1] + turn[1, 0] > turn.trace()))
    puzzle = with_colours(puzzle, colours)
    return puzzle if geometry or square_cells(puzzle) else with_outlines(puzzle, layout)
