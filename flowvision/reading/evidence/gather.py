"""Runs the shared stages on one mesh, whichever way it was found, and keeps what each saw."""

from dataclasses import dataclass, replace

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.candidates import Candidate
from flowvision.reading.cells.growing import is_regular
from flowvision.reading.cells.lattice import LatticeMesh, is_square
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.cells.regions import loose_lines
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.evidence.colours import Pairing, pair_dots
from flowvision.reading.evidence.marks import RAIL, marked_cells, no_thin_line, rail_weights
from flowvision.reading.evidence.outline import CellDoubt, Outline, doubts_where, enclosed_cells
from flowvision.reading.evidence.paint import Paint, find_paint
from flowvision.reading.evidence.shapes import outline_shape
from flowvision.reading.evidence.sides import Sides, measure_sides
from flowvision.reading.evidence.squares import outline_squares
from flowvision.reading.pixels.discs import find_discs
from flowvision.reading.pixels.raster import Flags, Ints
from flowvision.reading.pixels.ridges import Ridges
from flowvision.reading.pixels.view import View

FEWEST_CELLS = 9  # 3 x 3
FEWEST_DOTS = 3  # two pairs, with one missed
SMALL_BOARD = 25  # cells; the game's smallest rectangle
TINY_BOARD = 16  # cells; so few, cut from any board, make a level too often
ROUND_ICONS = 2  # buttons that may be the size of a dot
FULLEST = 0.8  # share of cells with dots; a menu's tiles fill them all
MOST_DOTS = 400  # more is a pattern, not a level


@dataclass(frozen=True, eq=False)
class Evidence:
    """What the pixels say of each cell and side of a mesh."""

    view: View
    mesh: Mesh
    sides: Sides
    paint: Paint

    @property
    def grid_cells(self) -> int:
        """How many cells of a lattice have lines all round; 0 if too few for a board."""
        if not isinstance(self.mesh, LatticeMesh):
            return 0
        count = int(enclosed_cells(self.mesh, self.sides, missing=0).sum())
        return count if count >= FEWEST_CELLS else 0


@dataclass(frozen=True, eq=False)
class BoardEvidence(Evidence):
    """The same, where some of the cells hold a level's dots."""

    outline: Outline
    rails: Floats  # by cell
    marked: Flags  # by cell: blank, but for marks that we cannot name
    dots: Ints  # their cells
    pairing: Pairing  # of `dots`, by their order there
    doubts: tuple[CellDoubt, ...]

    @property
    def bridges(self) -> Flags:
        return self.rails > RAIL


def gather(candidate: Candidate) -> Evidence | None:
    """None if the candidate has no cells."""
    view, ridges, mesh, size = candidate.view, candidate.ridges, candidate.mesh, candidate.size
    if mesh is None or not len(mesh.sides):
        return None
    sides = measure_sides(view, mesh, mesh.likely, ridges.threshold)
    square = mesh if isinstance(mesh, LatticeMesh) and is_square(mesh) else None
    wanted = enclosed_cells(mesh, sides, missing=2) | (mesh.likely & bool(size))
    paint = find_paint(view, mesh, wanted)
    if square:
        # Two rows of text can pass for a line's ends. Only a pipe or chain may hide its middle.
        covered = paint.crossed | mesh.flanking(paint.dots).all(1)
        sides = replace(sides, whole=sides.whole & (sides.middles | covered))
    outline = (
        outline_squares(square, sides, paint, size) if square else outline_shape(mesh, sides, paint)
    )
    if outline is None:
        return Evidence(view, mesh, sides, paint)
    if (outline.cells & ~wanted).any():
        paint = find_paint(view, mesh, wanted | outline.cells)
    dots = np.flatnonzero(paint.dots & outline.cells)
    room = int(outline.cells.sum())
    if room < FEWEST_CELLS or not FEWEST_DOTS <= len(dots) <= min(MOST_DOTS, FULLEST * room):
        return Evidence(view, mesh, sides, paint)

    cells = outline.cells
    rails = rail_weights(view, square, sides, paint, cells) if square else np.zeros(len(cells))
    marked = marked_cells(ridges, mesh, sides, cells & ~paint.painted & (rails <= RAIL))
    pairing = pair_dots(paint.colours[dots])
    doubts = outline.doubts
    if pairing.strays:
        message = f"{len(dots)} dots were found, and not all have a partner of their colour"
        doubts += (CellDoubt(message, tuple(dots[list(pairing.strays)].tolist())),)
    doubts += doubts_where(
        "these cells may or may not hold a dot", cells & paint.unclear & (rails <= RAIL)
    )
    if room < SMALL_BOARD:
        doubts += _dots_left_out(view, mesh, paint, cells)
    if room < TINY_BOARD:
        doubts += _maybe_a_corner(view, mesh, sides, cells)
    board = BoardEvidence(view, mesh, sides, paint, outline, rails, marked, dots, pairing, doubts)
    return _with_region_doubts(board, mesh, ridges) if isinstance(mesh, RegionMesh) else board


def repeats_a_lattice(candidate: Candidate, evidence: Evidence | None) -> bool:
    """Whether these regions are only a worse view of a lattice that was tried before them."""
    return isinstance(evidence, BoardEvidence) and any(
        is_regular(lattice, evidence.mesh.centres[evidence.outline.cells])
        for lattice in candidate.lattices
    )


def _with_region_doubts(board: BoardEvidence, mesh: RegionMesh, ridges: Ridges) -> BoardEvidence:
    """Regions have faults of their own, which a lattice cannot have."""
    sides, outline = board.sides, board.outline
    loose = loose_lines(mesh, ridges.widest, no_thin_line(ridges, mesh, sides, board.paint))
    message = "a line ends inside these cells, as at a gap or an overpass"
    return replace(
        board,
        sides=replace(sides, unclear=sides.unclear | (mesh.maybe_corners & ~sides.walls)),
        outline=replace(outline, walls=outline.walls | (mesh.lengths < 1)),
        doubts=board.doubts + doubts_where(message, outline.cells & loose),
    )


def _dots_left_out(view: View, mesh: Mesh, paint: Paint, cells: Flags) -> tuple[CellDoubt, ...]:
    """A few cells of a larger board can make a level by chance."""
    discs = find_discs(view).sized(float(np.median(paint.radii[cells])))
    gaps = np.linalg.norm(discs.centres[:, None] - mesh.centres[cells], axis=-1).min(1)
    strays = int((gaps > mesh.widths[cells].mean() / 2).sum())
    return (CellDoubt(f"{strays} more dots lie outside the board"),) if strays > ROUND_ICONS else ()


def _maybe_a_corner(view: View, mesh: Mesh, sides: Sides, cells: Flags) -> tuple[CellDoubt, ...]:
    border = (mesh.flanking(cells).sum(1) == 1) & ~sides.walls
    near_edge = view.margin(mesh.gates) < mesh.widths[cells].mean()
    message = "so small a board at the picture's edge may be cut off from a larger one"
    return doubts_where(message, cells & (mesh.count(border & near_edge) > 0))
