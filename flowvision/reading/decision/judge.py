"""The one decision: the cheapest whole board, and whether we can accept it.

A board's cost is what the pixels say against it, plus what the solver does. We accept it if
it leaves nothing unexplained, and its nearest alternative is clearly worse.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from flowvision.doubts import Cause
from flowvision.reading.cells.growing import is_regular
from flowvision.reading.cells.lattice import Lattice
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.decision.alternatives import (
    Flip,
    cheapest_board,
    combinations,
    flipped,
    flips,
)
from flowvision.reading.decision.assembly import Assembly, assemble, unlike_options
from flowvision.reading.decision.board import CLEARLY_WORSE, MOST_MISMATCH, Board
from flowvision.reading.decision.census import count_doubts
from flowvision.reading.decision.doubts import CellDoubt, doubts_where
from flowvision.reading.decision.extent import find_pieces, rectangle_around
from flowvision.reading.decision.leftovers import leftover_doubts
from flowvision.reading.decision.pairing import Matcher
from flowvision.reading.decision.prior import UNFILLED, SolverPrior
from flowvision.reading.decision.unexplained import (
    EVEN_ODDS,
    border_doubts,
    mismatch_costs,
    mismatch_doubts,
)
from flowvision.reading.evidence.dots import Dots, measure_dots
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.limits import FEWEST_CELLS, FEWEST_DOTS, MOST_MARKS
from flowvision.reading.pixels.raster import Flags

FULLEST = 0.8  # share of cells with dots; a menu's tiles fill them all
MOST_MISMATCHED = 0.4  # share of its cells that may go against the picture in even a doubtful board
MOST_COVERED = 2  # cells, as under a button or a finger; more are a feature that we do not know
PLAINLY_SEEN = 2.5  # the most that the pixels may cost, for a board that is no real level
MOST_ALTERNATIVES = 200  # boards weighed; if more are as likely, the picture is too unclear
DEAREST = MOST_MISMATCH + CLEARLY_WORSE  # a dearer board cannot compete with one that we accept


@dataclass(frozen=True, eq=False)
class Decision:
    evidence: Evidence
    dots: Dots
    board: Board
    assembly: Assembly
    doubts: tuple[CellDoubt, ...] = ()  # the likeliest cause first; none: we accept it
    repairs: tuple[CellDoubt, ...] = ()  # where the solver overruled the pixels
    flips: tuple[Flip, ...] = ()  # from the pixels' own choice
    cost: float = math.inf  # in all, with the solver's cost
    plain: bool = True  # a real level, or else seen so plainly that it need not be one
    note: str | None = None  # the solver's

    @property
    def paired_dots(self) -> int:
        strays = (doubt.cells for doubt in self.doubts if doubt.cause is Cause.STRAY)
        return int(self.board.dots.sum()) - sum(map(len, strays))

    @property
    def holds(self) -> bool:
        """Whether it could be accepted, if it had no close alternative."""
        overruled = sum(flip.cost for flip in self.flips)
        hidden = (self.board.dots & self.evidence.covered_cells).any()
        return self.plain and self.cost <= MOST_MISMATCH and overruled <= UNFILLED and not hidden

    @cached_property
    def mismatch(self) -> float:
        """The cost of the parts that go against the picture."""
        return sum(float(each.sum()) for each in mismatch_costs(self.evidence, self.board))


class FirstGuess(NamedTuple):
    first: Decision  # the pixels' own choice
    open_points: list[Flip]
    matcher: Matcher


def decide(
    evidence: Evidence,
    options: ReadOptions,
    prior: SolverPrior | None,
    lattices: tuple[Lattice, ...] = (),
) -> Decision | None:
    """None if there is nothing like a board. Without a prior, the pixels alone decide.

    `lattices` were tried before: regions that are only a worse view of one give None too.
    """
    # Ignore keypads and legends beside the board: they are all dots.
    dotted = evidence.dot < evidence.empty
    pieces = [piece for piece in find_pieces(evidence) if dotted[piece].mean() <= FULLEST]
    seen = _first_guess(evidence, np.any(pieces, 0), options) if pieces else None
    if seen and len(pieces) > 1 and count_doubts(seen.first.dots, seen.first.board):
        seen = _first_guess(evidence, pieces[0], options)
    if seen is None:
        return None
    first, open_points, matcher = seen
    board = first.board
    if any(is_regular(lattice, evidence.mesh.centres[board.cells]) for lattice in lattices):
        return None

    doubts = count_doubts(first.dots, board) + border_doubts(evidence, board)
    doubts += leftover_doubts(evidence, board, first.dots)
    doubts += unlike_options(first.assembly.puzzle, options)
    covered = (board.cells & evidence.covered_cells).sum()
    if first.mismatch > MOST_MISMATCH or covered > MOST_COVERED:
        doubts += mismatch_doubts(evidence, board)
    if doubts:
        return replace(first, doubts=doubts + _strays(first, matcher))

    weighed, complete = _weigh(first, open_points, matcher, options, prior)
    best = min(weighed, key=lambda each: each.cost, default=first)
    hidden = doubts_where(Cause.UNEXPLAINED, board.dots & evidence.covered_cells)
    if not best.holds:
        return replace(first, doubts=hidden or _why_none_holds(first, matcher))
    close = [each for each in weighed if each.cost < best.cost + CLEARLY_WORSE]
    if len(close) > 1 or not complete:
        doubts = _differences(best, close if complete else weighed)
        return replace(best, doubts=doubts or (CellDoubt(Cause.UNEXPLAINED),))
    return replace(best, repairs=_differences(best, [first]))


def _first_guess(evidence: Evidence, extent: Flags, options: ReadOptions) -> FirstGuess | None:
    board = cheapest_board(evidence, extent)
    if not _is_like_a_board(evidence, board):
        return None
    open_points = _within_reach(flips(evidence, board, UNFILLED + CLEARLY_WORSE), board)
    maybe_dots = board.dots.copy()
    maybe_dots[[flip.cells[0] for flip in open_points if flip.part is Cause.DOT]] = True
    dots = measure_dots(evidence, np.flatnonzero(maybe_dots))
    matcher = Matcher(dots, evidence.covered_cells)
    board = replace(board, pairs=matcher.cheapest(board.dots))
    first = Decision(evidence, dots, board, assemble(evidence.mesh, board, options.kind))
    return FirstGuess(first, open_points, matcher)


def _within_reach(singles: list[Flip], board: Board) -> list[Flip]:
    """Where the dots are even, one comes or goes only with another, so most need no measuring."""
    if board.dots.sum() % 2:
        return singles
    other = min(
        (flip.cost for flip in singles if flip.part in (Cause.DOT, Cause.BRIDGE)), default=0
    )
    return [flip for flip in singles if flip.part is not Cause.DOT or flip.cost + other < DEAREST]


def _is_like_a_board(evidence: Evidence, board: Board) -> bool:
    room, dots = int(board.cells.sum()), int(board.dots.sum())
    if room < FEWEST_CELLS or not FEWEST_DOTS <= dots <= min(MOST_MARKS, FULLEST * room):
        return False
    return bool((mismatch_costs(evidence, board)[0] > 0).sum() <= MOST_MISMATCHED * room)


def _weigh(
    first: Decision,
    open_points: list[Flip],
    matcher: Matcher,
    options: ReadOptions,
    prior: SolverPrior | None,
) -> tuple[list[Decision], bool]:
    """The boards that are cheap enough to matter, and whether that is all of them."""
    evidence, mismatch = first.evidence, first.mismatch
    weighed: list[Decision] = []
    limit, all_checked = DEAREST, True
    for tried, (extra, chosen) in enumerate(combinations(open_points)):
        if mismatch + extra >= limit:
            break
        board = flipped(evidence, first.board, chosen)
        if tried > MOST_ALTERNATIVES:
            return weighed, False
        if board.dots.sum() % 2 or not board.dots.any():
            continue
        cheapest = matcher.cheapest(board.dots) if chosen else board.pairs
        least = mismatch + extra + sum(matcher.mismatch_costs(cheapest))
        for dearer, pairs in matcher.alternatives(cheapest, limit - least):
            if (cost := least + dearer) >= limit:
                break
            if len(weighed) == MOST_ALTERNATIVES or (prior and prior.is_spent):
                return weighed, False
            paired = replace(board, pairs=pairs)
            own = not chosen and pairs == cheapest
            assembly = first.assembly if own else assemble(evidence.mesh, paired, options.kind)
            alternative = replace(first, board=paired, assembly=assembly, flips=chosen, cost=cost)
            if prior:
                alternative = _with_prior(alternative, prior, limit, overruled=mismatch + extra)
                all_checked &= not prior.gave_up
            if _strays(alternative, matcher):  # no solution makes a pair of red and blue
                alternative = replace(alternative, plain=False)
            weighed.append(alternative)
            limit = min(limit, alternative.cost + CLEARLY_WORSE)
    return weighed, all_checked or len(weighed) == 1


def _with_prior(decision: Decision, prior: SolverPrior, limit: float, overruled: float) -> Decision:
    """With the solver's cost added. `overruled` is the share of its cost from cells and sides."""
    mesh, cells, assembly = decision.evidence.mesh, decision.board.cells, decision.assembly
    # With a cell lost, or split by a pen, a free-form board looks like any other.
    free_form = isinstance(mesh, RegionMesh) and not assembly.puzzle.grid
    against, puzzle, note = prior.cost(assembly.puzzle, limit - decision.cost, strict=free_form)
    if free_form:
        # A side between two dots costs nothing, until a flip takes one of them away.
        _, of_sides = mismatch_costs(decision.evidence, decision.board)
        plain = overruled <= EVEN_ODDS and not of_sides[decision.evidence.covered_sides].any()
    else:
        # A part of a board, on a lattice that drifts off it, is seldom a rectangle.
        ragged = (rectangle_around(mesh, cells) & ~cells).any()
        plain = not against or decision.cost <= (0 if ragged else PLAINLY_SEEN)
    cost, assembly = decision.cost + against, replace(assembly, puzzle=puzzle)
    return replace(decision, assembly=assembly, cost=cost, plain=plain, note=note)


def _differences(best: Decision, others: list[Decision]) -> tuple[CellDoubt, ...]:
    """One for each kind of part in which any of the others differs."""
    unlike = {flip for other in others for flip in set(other.flips) ^ set(best.flips)}
    doubts = []
    for part in Cause:
        if own := [flip for flip in unlike if flip.part is part]:
            cells = sorted(cell for flip in own for cell in flip.cells)
            sides = sorted(side for flip in own for side in flip.sides)
            doubts.append(CellDoubt(part, tuple(cells), tuple(sides)))
    same_dots = [other for other in others if (other.board.dots == best.board.dots).all()]
    moved = {pair for other in same_dots for pair in set(best.board.pairs) - set(other.board.pairs)}
    if moved:
        doubts.append(CellDoubt(Cause.TOO_ALIKE, tuple(sorted(sum(moved, ())))))
    return tuple(doubts)


def _strays(decision: Decision, matcher: Matcher) -> tuple[CellDoubt, ...]:
    pairs = decision.board.pairs
    costs = zip(pairs, matcher.mismatch_costs(pairs), strict=True)
    cells = tuple(cell for pair, cost in costs if cost > CLEARLY_WORSE for cell in pair)
    return (CellDoubt(Cause.STRAY, cells),) if cells else ()


def _why_none_holds(first: Decision, matcher: Matcher) -> tuple[CellDoubt, ...]:
    evidence, board = first.evidence, first.board
    doubts = _strays(first, matcher)
    if first.mismatch > CLEARLY_WORSE:
        doubts += mismatch_doubts(evidence, board)
    suspects = (cell for doubt in mismatch_doubts(evidence, board) for cell in doubt.cells)
    return doubts or (CellDoubt(Cause.NO_LEVEL, tuple(suspects)),)
