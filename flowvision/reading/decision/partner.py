"""Where a lone dot's partner would have to be, for the board to be a real level."""

from dataclasses import replace

import numpy as np

from flowvision.reading.decision.assembly import assemble
from flowvision.reading.decision.board import MOST_STRAIN, Board
from flowvision.reading.decision.doubts import Cause, CellDoubt
from flowvision.reading.decision.witness import Witness
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.options import ReadOptions


def partner_doubt(
    evidence: Evidence, board: Board, options: ReadOptions, witness: Witness
) -> tuple[CellDoubt, ...]:
    """Tries the covered and faint cells, and the others if none of those will do."""
    *pairs, (lone,) = board.pairs
    free = board.cells & ~board.dots & ~board.bridges
    suspect = evidence.dot < MOST_STRAIN / 2

    def makes_a_level(cell: int) -> bool:
        dots = board.dots | (np.arange(len(free)) == cell)
        guess = replace(board, dots=dots, pairs=(*pairs, (lone, cell)))
        puzzle = assemble(evidence.mesh, guess, options.kind).puzzle
        return not witness.is_spent and witness.hear(puzzle, 0, strict=True)[0] == 0

    for cells in (free & suspect, free & ~suspect):
        places = [cell for cell in np.flatnonzero(cells).tolist() if makes_a_level(cell)]
        if len(places) == 1 and not witness.is_spent:
            return (CellDoubt(Cause.PARTNER, (*places,)),)
        if places:
            break
    return ()
