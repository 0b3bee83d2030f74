"""Picture in, `Reading` out: tries each way of seeing the board until one holds up.

    picture -> pixels/ -> cells/ -> evidence/ -> decision/ -> Reading

view       the working copy: a part of the picture, scaled, with its lines bright in grey
ridge      a pixel that is brighter than both sides of it, as a line's are
disc       a round spot, found before there are any cells
cell       a place that one pipe can fill; it becomes a node of the puzzle, or two on a bridge
side       the line between two cells, or a cell and the outside: open, a wall or a warp
mesh       cells and their sides, in view pixels; it may hold far more than the board
lattice    squares or hexagons laid over the view, in perspective if need be
region     the ground between lines: a cell of a board that no lattice fits
candidate  one way of finding a mesh, with what it saw
evidence   what the pixels say of each cell (dot, pipe, bridge) and side (open, wall, warp)
decision   the puzzle that the evidence supports best, with its doubts
doubt      something seen that no sound board has; we vouch only for a board with none
attempt    a candidate, its evidence and its decision
"""

import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from flowvision.errors import Unreadable
from flowvision.layout import Pixels
from flowvision.pictures import load_picture
from flowvision.reading.attempt import Attempt, what_was_seen
from flowvision.reading.cells.candidates import candidates
from flowvision.reading.decision.assembly import to_reading
from flowvision.reading.decision.judge import Budget, decide
from flowvision.reading.evidence.gather import BoardEvidence, gather, repeats_a_lattice
from flowvision.reading.evidence.outline import CellDoubt
from flowvision.reading.options import BoardKind, ReadOptions
from flowvision.reading.result import Reading
from solver.puzzle import Puzzle

AGREEING_ATTEMPTS = 4  # in a row with one doubtful board; looking again will not change it
SOLVER_BUDGET = 2.0  # seconds on one picture


def read(
    source: str | os.PathLike[str] | bytes | np.ndarray,
    *,
    crop: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
    kind: BoardKind | None = None,
    verify: bool = True,
) -> Reading:
    """Read the board in a picture: a path, a file's bytes or an RGB array.

    `crop` is (x, y, width, height) in pixels and `size` is (columns, rows). With `verify` off,
    the pixels' best reading comes back with its doubts, and the solver is not asked.

    Raises `Unreadable` if there is no board that we can vouch for, and `solver.InvalidInput` if
    the source is no picture or an option does not fit it.
    """
    picture = load_picture(source)
    options = ReadOptions(crop, size, kind, verify)
    return conclude(picture, best_of(attempts(picture, options)), options)


def attempts(picture: Pixels, options: ReadOptions) -> Iterator[Attempt]:
    """Each candidate through the stages, up to the first that leaves no doubt."""
    options = options.fitted_to(picture.shape[1], picture.shape[0])
    budget = Budget(SOLVER_BUDGET) if options.verify else None
    latest: deque[Puzzle | None] = deque(maxlen=AGREEING_ATTEMPTS)
    most_dots = 0  # a later attempt must not win by seeing less
    start = time.perf_counter()
    for candidate in candidates(picture, options):
        evidence, decision = gather(candidate), None
        if repeats_a_lattice(candidate, evidence):
            continue
        if isinstance(evidence, BoardEvidence):
            decision = decide(evidence, options, budget)
            if not decision.doubts and len(evidence.dots) < most_dots:
                doubt = CellDoubt(f"another way of looking found {most_dots} dots, all in pairs")
                decision = replace(decision, doubts=(doubt,))
            if not evidence.pairing.strays and not evidence.pairing.close:
                most_dots = max(most_dots, len(evidence.dots))
        yield Attempt(candidate, evidence, decision, time.perf_counter() - start)
        latest.append(decision.puzzle if decision else None)
        if decision and (not decision.doubts or latest.count(latest[-1]) == AGREEING_ATTEMPTS):
            return
        start = time.perf_counter()


def best_of(tried: Iterable[Attempt]) -> Attempt:
    return max(tried, key=lambda attempt: attempt.promise)


def conclude(picture: Pixels, attempt: Attempt, options: ReadOptions) -> Reading:
    """The attempt's reading, or `Unreadable` with that reading as its draft."""
    decision = attempt.decision
    if decision is None:
        raise Unreadable(what_was_seen(attempt, options))
    reading = to_reading(picture, decision)
    cells, dots = int(decision.board.outline.cells.sum()), len(decision.board.dots)
    if decision.doubts and (options.verify or dots % 2):
        message = f"found {cells} cells and {dots} dots, but cannot vouch for the board"
        raise Unreadable(message, reading)
    return reading
