"""One pass through the four stages, and what to say when it found no board."""

from dataclasses import dataclass
from functools import cached_property

from flowvision.doubts import Cause
from flowvision.reading.cells.candidates import Candidate
from flowvision.reading.decision.board import MOST_MISMATCH
from flowvision.reading.decision.extent import find_pieces
from flowvision.reading.decision.judge import Decision
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.limits import FEWEST_CELLS
from flowvision.reading.pixels.raster import Flags


@dataclass(frozen=True, eq=False)
class Attempt:
    """What each stage returned for one candidate."""

    candidate: Candidate
    evidence: Evidence | None  # None if it found no cells
    decision: Decision | None  # None if they hold no board
    seconds: float

    @cached_property
    def pieces(self) -> list[Flags]:
        return find_pieces(self.evidence) if self.evidence else []

    @property
    def grid_cells(self) -> int:
        cells = max((int(piece.sum()) for piece in self.pieces), default=0)
        return cells * (cells >= FEWEST_CELLS)

    @property
    def promise(self) -> tuple[float, ...]:
        """Greater for the attempt that explains more of the picture."""
        if self.decision is None:
            return 0, self.grid_cells, self.candidate.discs is not None
        decision = self.decision
        if not decision.doubts:
            return (2,)
        # Another game's marks need no partners to be explained.
        is_other = decision.doubts[0].cause is Cause.OTHER_GAME
        dots = int(decision.board.dots.sum()) if is_other else decision.paired_dots
        explained = round(dots - decision.mismatch / MOST_MISMATCH)
        return 1, explained, decision.board.cells.sum()


def what_was_seen(attempt: Attempt, options: ReadOptions) -> str:
    if options.size or options.kind:
        size = "x".join(map(str, options.size or ()))
        wanted = " ".join(filter(None, (size, options.kind)))
        return f"found no {wanted} board; check the size and type given, or leave them out"
    discs = attempt.candidate.discs
    if attempt.grid_cells:
        return (
            f"found a grid of {attempt.grid_cells} cells but no level's dots on it, "
            "as in a menu, an empty grid or a part of a board"
        )
    if discs is not None and len(discs.radii) > 2:
        return f"found no board: {len(discs.radii)} round spots, but no cells around them"
    return "found no board: no whole grid of cells with dots on it"
