"""Runs the shared stages on one mesh, whichever way it was found, and keeps what each saw."""

from dataclasses import dataclass, replace

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.board import Flaw, Outline, enclosed_cells, flaws_where
from flowvision.reading.colours import Pairing, pair_dots
from flowvision.reading.discs import find_discs
from flowvision.reading.dots import Paint, find_paint
from flowvision.reading.marks import RAIL, marked_cells, rail_weights
from flowvision.reading.mesh import BASES, Mesh
from flowvision.reading.raster import Flags, Ints
from flowvision.reading.shapes import outline_shape
from flowvision.reading.sides import Sides, measure_sides
from flowvision.reading.squares import outline_squares
from flowvision.reading.threshold import Ridges
from flowvision.reading.view import View

FEWEST_CELLS = 9  # 3 x 3
FEWEST_DOTS = 3  # two pairs, with one missed
SMALL_BOARD = 25  # cells; the game's smallest rectangle
TINY_BOARD = 16  # cells; so few, cut from any board, make a level too often
ROUND_ICONS = 2  # buttons that may be the size of a dot
FULLEST = 0.8  # share of cells with dots; a menu's tiles fill them all
MOST_DOTS = 400  # more is a pattern, not a level


@dataclass(frozen=True, eq=False)
class Board:
    """Everything that the pixels say of a board."""

    view: View
    mesh: Mesh
    sides: Sides
    paint: Paint
    outline: Outline
    rails: Floats  # by cell
    marked: Flags  # by cell: blank, but for marks that we cannot name
    dots: Ints  # their cells
    pairing: Pairing  # of `dots`, by their order there
    flaws: tuple[Flaw, ...]

    @property
    def bridges(self) -> Flags:
        return self.rails > RAIL


@dataclass(frozen=True, eq=False)
class Survey:
    """As far as the stages got."""

    mesh: Mesh
    sides: Sides | None = None
    paint: Paint | None = None
    board: Board | None = None


def survey(view: View, ridges: Ridges, mesh: Mesh, size: tuple[int, int] | None = None) -> Survey:
    if not len(mesh.sides):
        return Survey(mesh)
    likely = _likely_cells(mesh)
    sides = measure_sides(view, mesh, likely, ridges.threshold)
    square = mesh.lattice is not None and mesh.lattice.kind == "square"
    wanted = enclosed_cells(mesh, sides, missing=2) | (likely & bool(size))
    paint = find_paint(view, mesh, wanted)
    if square:
        # Two rows of text can pass for a line's ends. Only a pipe or chain may hide its middle.
        covered = paint.crossed | mesh.hands(paint.dots).all(1)
        sides = replace(sides, whole=sides.whole & (sides.middles | covered))
    outline = (
        outline_squares(mesh, sides, paint, size) if square else outline_shape(mesh, sides, paint)
    )
    if outline is None:
        return Survey(mesh, sides, paint)
    if (outline.cells & ~wanted).any():
        paint = find_paint(view, mesh, wanted | outline.cells)
    dots = np.flatnonzero(paint.dots & outline.cells)
    room = int(outline.cells.sum())
    if room < FEWEST_CELLS or not FEWEST_DOTS <= len(dots) <= min(MOST_DOTS, FULLEST * room):
        return Survey(mesh, sides, paint)

    cells = outline.cells
    rails = rail_weights(view, mesh, sides, paint, cells) if square else np.zeros(len(cells))
    marked = marked_cells(ridges, mesh, sides, cells & ~paint.painted & (rails <= RAIL))
    pairing = pair_dots(paint.colours[dots])
    flaws = outline.flaws
    if pairing.strays:
        message = f"{len(dots)} dots were found, and not all have a partner of their colour"
        flaws += (Flaw(message, tuple(dots[list(pairing.strays)].tolist())),)
    flaws += flaws_where(
        "these cells may or may not hold a dot", cells & paint.unclear & (rails <= RAIL)
    )
    if room < SMALL_BOARD:
        flaws += _dots_left_out(view, mesh, paint, cells)
    if room < TINY_BOARD:
        flaws += _maybe_a_corner(view, mesh, sides, cells)
    board = Board(view, mesh, sides, paint, outline, rails, marked, dots, pairing, flaws)
    return Survey(mesh, sides, paint, board)


def _dots_left_out(view: View, mesh: Mesh, paint: Paint, cells: Flags) -> tuple[Flaw, ...]:
    """A few cells of a larger board can make a level by chance."""
    discs = find_discs(view).sized(float(np.median(paint.radii[cells])))
    gaps = np.linalg.norm(discs.centres[:, None] - mesh.centres[cells], axis=-1).min(1)
    strays = int((gaps > mesh.widths[cells].mean() / 2).sum())
    return (Flaw(f"{strays} more dots lie outside the board"),) if strays > ROUND_ICONS else ()


def _maybe_a_corner(view: View, mesh: Mesh, sides: Sides, cells: Flags) -> tuple[Flaw, ...]:
    border = (mesh.hands(cells).sum(1) == 1) & ~sides.walls
    near_edge = view.margin(mesh.gates) < mesh.widths[cells].mean()
    message = "so small a board at the picture's edge may be cut off from a larger one"
    return flaws_where(message, cells & (mesh.count(border & near_edge) > 0))


def _likely_cells(mesh: Mesh) -> Flags:
    if mesh.lattice is None or mesh.places is None:
        return np.ones(len(mesh.centres), bool)
    middles = mesh.places @ BASES[mesh.lattice.kind]
    return np.asarray(((middles > mesh.lattice.seen[0]) & (middles < mesh.lattice.seen[1])).all(1))
