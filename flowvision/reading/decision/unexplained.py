"""What a board leaves unexplained in and beside it. The solver is poor evidence against these."""

import math

import numpy as np

from flowvision.doubts import Cause
from flowvision.layout import Floats
from flowvision.reading.cells.lattice import is_square
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.decision.banners import edge_at_a_banner
from flowvision.reading.decision.board import CLEARLY_WORSE, Board
from flowvision.reading.decision.doubts import CellDoubt, doubts_where
from flowvision.reading.decision.extent import IRREGULAR, flip_costs, rectangle_around, total_cost
from flowvision.reading.evidence.choices import Content
from flowvision.reading.evidence.gather import FAINTEST_WEIGHT, Evidence
from flowvision.reading.evidence.stripes import FLANKS, LEG_STATIONS
from flowvision.reading.pixels.limits import EDGE_SLACK, SMALLEST_LEVEL
from flowvision.reading.pixels.raster import Flags, Ints, sample
from flowvision.reading.pixels.ridges import FAINTEST_LINE, NOISE_FACTOR

EVEN_ODDS = math.log(2)  # a choice that costs more is not what the picture shows


def mismatch_costs(evidence: Evidence, board: Board) -> tuple[Floats, Floats]:
    """By cell and by side: its cost on this board, where that goes against the picture."""
    mesh = evidence.mesh
    flanks = mesh.flanking(board.cells).sum(1)
    warps = np.isin(np.arange(len(flanks)), [side for warp in board.warps for side in warp.sides])
    sides = np.select(
        [flanks == 0, warps, flanks == 1, mesh.flanking(board.dots).all(1), board.walls],
        [0, evidence.warp, evidence.border, 0, evidence.wall],
        evidence.open,
    )
    beside = (mesh.count(flanks == 1) > 0) & ~board.cells
    cells = np.select(
        [board.dots, board.bridges, board.cells, beside & (evidence.dot < evidence.outside)],
        [evidence.dot, evidence.bridge, evidence.empty, evidence.outside],
    )
    return np.where(cells > EVEN_ODDS, cells, 0), np.where(sides > EVEN_ODDS, sides, 0)


def mismatch_doubts(evidence: Evidence, board: Board) -> tuple[CellDoubt, ...]:
    cells, sides = (cost > 0 for cost in mismatch_costs(evidence, board))
    return doubts_where(Cause.UNEXPLAINED, cells | (evidence.mesh.count(sides) > 0), sides)


def border_doubts(evidence: Evidence, board: Board) -> tuple[CellDoubt, ...]:
    """The likeliest reason, if there is any, to think that the board does not end where it does."""
    view, mesh = evidence.view, evidence.mesh
    flanks = mesh.flanking(board.cells)
    border = flanks.sum(1) == 1
    inner = np.where(flanks[:, 0], mesh.sides[:, 0], mesh.sides[:, 1])
    margins = view.margin(mesh.gates) / mesh.widths[inner]
    steps = mesh.gates - mesh.centres[inner]
    quarter = np.round(np.arctan2(*steps.T) / (np.pi / 2)) % 4
    edges = [border & (quarter == way) for way in sorted(set(quarter[border].tolist()))]

    # So few cells, cut from any board on its lines, make a level too often.
    tiny = board.cells.sum() < SMALLEST_LEVEL**2
    cut = border & (margins < (EDGE_SLACK if tiny else -EDGE_SLACK))
    covered = border & evidence.covered_sides
    if rectangle := (rectangle_around(mesh, board.cells) == board.cells).all():
        # A hidden stretch of its border, as at a tilted photo's corner, follows from the rest.
        unseen = cut | covered
        lost = np.any([edge for edge in edges if 2 * unseen[edge].sum() >= edge.sum()], 0)
        cut &= lost
        covered &= lost
        covered |= edge_at_a_banner(evidence, board.cells, edges, margins < EDGE_SLACK)
    unsure = border & _unsure_sides(evidence, board.cells, bool(rectangle))
    if is_square(mesh) and not rectangle:
        in_view = border & (margins > EDGE_SLACK)
        unsure |= _unlined(evidence, in_view)
    unsure |= _pipes_leaving(evidence, border, inner)
    for edge in edges:
        unsure |= edge & _is_unsure(evidence, board.cells, edge)
    at_frame = (unsure | covered) & (margins < 1 / 2)
    cut |= at_frame & (2 * at_frame.sum() >= (unsure | covered).sum())
    causes = (Cause.CUT_OFF, cut), (Cause.HIDDEN_EDGE, covered), (Cause.UNCLEAR_EDGE, unsure)
    cause, sides = max(causes, key=lambda each: each[1].any())
    return doubts_where(cause, mesh.count(sides) > 0, sides)


def _unlined(evidence: Evidence, border: Flags) -> Flags:
    """Stretches with no line in an outline that has one, as when a lattice drifts off the board."""
    border = border & (evidence.border < evidence.warp)
    bare = border & (evidence.weights < FAINTEST_WEIGHT / 2)
    lined = border & (evidence.weights > 2 * FAINTEST_WEIGHT)
    return np.asarray(bare & (1 < bare.sum() < lined.sum()))


def _pipes_leaving(evidence: Evidence, border: Flags, inner: Ints) -> Flags:
    """The sides that a pipe runs into, though they are no warp. `inner` is each one's cell."""
    mesh, piped = evidence.mesh, evidence.contents[inner].argmax(1) == Content.PIPE
    leaving = border & piped & (evidence.warp > evidence.border)
    centres = mesh.centres[inner[leaving]]
    legs = mesh.gates[leaving] - centres
    ends, sideways = centres + LEG_STATIONS[-1] * legs, 2 * FLANKS[-1] * legs[:, ::-1] * (1, -1)
    points = np.array([centres, ends - sideways, ends + sideways, ends])
    *others, at_end = sample(evidence.view.colour, points).astype(float)
    along, *across = np.linalg.norm(others - at_end, axis=-1)
    leaving[leaving] = NOISE_FACTOR * (along + FAINTEST_LINE) < np.min(across, 0)
    return np.asarray(leaving)


def _unsure_sides(evidence: Evidence, cells: Flags, rectangle: bool) -> Flags:
    """Those by which one cell more or less would be nearly as cheap."""
    mesh = evidence.mesh
    alone = np.append(flip_costs(evidence, cells), np.inf)[mesh.sides] + IRREGULAR * rectangle
    # A cell beyond matters only if a pipe could reach it.
    alone += (evidence.open - evidence.wall).clip(0)[:, None] * ~mesh.flanking(cells)
    at_the_end = (mesh.sides[:, 1] == NO_CELL) & ~evidence.covered_sides
    return np.asarray((alone.min(1) < CLEARLY_WORSE) | (at_the_end & (_opening(evidence) < 0)))


def _is_unsure(evidence: Evidence, cells: Flags, edge: Flags) -> bool:
    """Whether a whole row more or less along this edge would be nearly as cheap."""
    mesh, opening = evidence.mesh, _opening(evidence)[edge]
    if (mesh.sides[edge, 1] == NO_CELL).all() and opening.sum() < CLEARLY_WORSE:
        return True  # the mesh ends here, so the sides alone must say that the board does
    touched = mesh.count(edge) > 0
    other = total_cost(evidence, cells & ~touched)
    if (touched & ~cells).any():
        other = min(other, total_cost(evidence, cells | touched) + max(0, opening.min()))
    return other < total_cost(evidence, cells) + CLEARLY_WORSE


def _opening(evidence: Evidence) -> Floats:
    """By side: what it costs more as an open one than as a border or a warp."""
    return np.asarray(evidence.open - np.minimum(evidence.border, evidence.warp))
