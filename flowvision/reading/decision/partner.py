"""A draft's lone dots: each under its own label, and where one's partner would have to be."""

from dataclasses import replace

import numpy as np

from flowvision.doubts import Cause
from flowvision.reading.decision.assembly import assemble
from flowvision.reading.decision.board import MOST_MISMATCH, Board
from flowvision.reading.decision.doubts import CellDoubt
from flowvision.reading.decision.judge import Decision
from flowvision.reading.decision.prior import SolverPrior
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.options import ReadOptions


def with_lone_dots(decision: Decision, options: ReadOptions) -> Decision:
    """It asks the solver about many cells, so it is for the draft alone, and not each attempt."""
    doubts, board = decision.doubts, decision.board
    strays = [cell for doubt in doubts if doubt.cause is Cause.STRAY for cell in doubt.cells]
    if len(strays) > 1:  # the pairing had to join them, however unlike they are
        pairs = (pair for pair in board.pairs if pair[0] not in strays)
        board = replace(board, pairs=(*pairs, *((cell,) for cell in strays)))
        assembly = assemble(decision.evidence.mesh, board, options.kind)
        return replace(decision, board=board, assembly=assembly)
    if not (options.verify and strays and doubts[0].cause is Cause.STRAY):
        return decision
    partner = _partner_doubt(decision.evidence, board, options)
    return replace(decision, doubts=(doubts[0], *partner, *doubts[1:]))


def _partner_doubt(evidence: Evidence, board: Board, options: ReadOptions) -> tuple[CellDoubt, ...]:
    """Tries the covered and faint cells, and the others if none of those will do."""
    prior = SolverPrior()
    *pairs, (lone,) = board.pairs
    free = board.cells & ~board.dots & ~board.bridges
    suspect = evidence.dot < MOST_MISMATCH / 2

    def makes_a_level(cell: int) -> bool:
        dots = board.dots | (np.arange(len(free)) == cell)
        guess = replace(board, dots=dots, pairs=(*pairs, (lone, cell)))
        puzzle = assemble(evidence.mesh, guess, options.kind).puzzle
        return not prior.is_spent and prior.cost(puzzle, 0, strict=True)[0] == 0

    for cells in (free & suspect, free & ~suspect):
        places = [cell for cell in np.flatnonzero(cells).tolist() if makes_a_level(cell)]
        if len(places) == 1 and not prior.is_spent:
            return (CellDoubt(Cause.PARTNER, (*places,)),)
        if places:
            break
    return ()
