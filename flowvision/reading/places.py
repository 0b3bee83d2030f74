"""Where in a picture something like a board lies, whether or not it could be read."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from flowvision.errors import Unreadable
from flowvision.layout import DOT_SPAN, Floats
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.decision.extent import find_pieces
from flowvision.reading.decision.judge import Decision
from flowvision.reading.decision.pairing import ALIKE_GAP, NOISE_GAP
from flowvision.reading.evidence.choices import Content
from flowvision.reading.evidence.dots import DISTINCT, to_lab
from flowvision.reading.evidence.gather import SURE, Evidence
from flowvision.reading.pixels.discs import Discs
from flowvision.reading.pixels.limits import FEWEST_CELLS, SAME_PITCH
from flowvision.reading.pixels.raster import Ints, sample
from flowvision.reading.pixels.view import View
from flowvision.reading.touching import parts_of

PANEL_SLACK = 0.12  # of a board's width: how far it may miss its screenshot's; a page leaves more
FEWEST_IN_VIEW = 2  # dots that make a grid a board, though the rest of it is hidden
FEWEST_PAIRS = 3  # of colours, that make a board of dots with no grid; icons may match by chance


@dataclass(frozen=True, eq=False)
class Place:
    """In the picture's pixels."""

    corners: Floats  # (2, 2): the least and greatest (x, y)
    cell_width: float

    def __str__(self) -> str:
        """As `--crop` takes it: x, y, width and height."""
        first, last = self.corners.round().clip(0).astype(int)
        return ",".join(map(str, (*first, *(last - first))))

    @property
    def size(self) -> Floats:
        return np.asarray(self.corners[1] - self.corners[0])

    @property
    def area(self) -> float:
        return float(self.size.prod())

    def widened(self, cells: float) -> Floats:
        return np.asarray(self.corners + np.array([[-cells], [cells]]) * self.cell_width)

    def coincides_with(self, other: "Place") -> bool:
        """Whether most of the smaller lies within the larger."""
        first = np.maximum(self.corners[0], other.corners[0])
        last = np.minimum(self.corners[1], other.corners[1])
        return bool(2 * (last - first).clip(0).prod() > min(self.area, other.area))

    def has_cells_like(self, other: "Place") -> bool:
        return math.isclose(self.cell_width, other.cell_width, rel_tol=SAME_PITCH)

    def may_continue(self, other: "Place", gap: float) -> bool:
        """Whether they may be parts of one board, with up to `gap` cells hidden between them."""
        first, last = self.widened(gap)
        is_near = (first < other.corners[1]).all() and (other.corners[0] < last).all()
        return bool(is_near) and self.has_cells_like(other)


@dataclass(frozen=True, eq=False)
class Found(Place):
    """A place that was read, with or without doubts."""

    decision: Decision

    @classmethod
    def of(cls, decision: Decision) -> Self:
        place = place_of(decision.evidence, decision.assembly.cells)
        return cls(place.corners, place.cell_width, decision)

    @cached_property
    def parts(self) -> list[Place]:
        """Each board, if this is several that passed for one."""
        return [place_of(self.decision.evidence, cells) for cells in parts_of(self.decision)]

    @property
    def is_doubtful(self) -> bool:
        return bool(self.decision.doubts or self.parts)

    @cached_property
    def is_needlessly_traced(self) -> bool:
        """Traced cell by cell though all are alike, as when a neighbour's lattice misled."""
        mesh, assembly = self.decision.evidence.mesh, self.decision.assembly
        if assembly.puzzle.grid or not isinstance(mesh, RegionMesh):
            return False
        sizes = np.array([np.ptp(mesh.outlines[cell], axis=0) for cell in assembly.cells])
        return np.allclose(sizes, np.median(sizes, 0), rtol=SAME_PITCH)

    @property
    def is_unsettled(self) -> bool:
        """Whether a closer look may do better."""
        return self.is_doubtful or self.is_needlessly_traced


@dataclass(frozen=True, eq=False)
class DottedGrid(Place):
    """Cells with dots on them, as what shows of a covered board is."""

    dots: Floats  # (dots, 2): their centres


class Hidden(Unreadable):
    """A board of which too little shows for a draft."""

    def __init__(self, message: str, grid: DottedGrid | None = None) -> None:
        super().__init__(message)
        self.grid = grid


def place_of(evidence: Evidence, cells: Ints | list[int]) -> Place:
    view, mesh = evidence.view, evidence.mesh
    points = np.concatenate([mesh.outlines[cell] for cell in cells])
    corners = view.to_picture(np.array([points.min(0), points.max(0)]))
    return Place(corners, view.scale * float(np.median(mesh.widths)))


def dotted_grid(evidence: Evidence) -> DottedGrid | None:
    """The pieces of grid that surely hold dots, unless they are too few to be a board."""
    is_dot = evidence.contents[:, Content.DOT] > SURE
    may_be_dot = evidence.dot < evidence.empty
    pieces = [
        piece
        for piece in find_pieces(evidence)
        if is_dot[piece].any() and may_be_dot[piece].mean() <= 1 / 2  # or else it is a keypad
    ]
    cells = np.flatnonzero(np.any(pieces, 0))
    if len(cells) < FEWEST_CELLS or is_dot[cells].sum() < FEWEST_IN_VIEW:
        return None
    place, dots = place_of(evidence, cells), evidence.mesh.centres[cells[is_dot[cells]]]
    return DottedGrid(place.corners, place.cell_width, evidence.view.to_picture(dots))


def paired_dots(view: View, discs: Discs) -> DottedGrid | None:
    """The discs, if most come in pairs of a colour, as on a board whose lines are blurred away."""
    if len(discs.radii) < 2 * FEWEST_PAIRS:
        return None
    lab = to_lab(sample(view.colour, discs.centres[None])[0].astype(float))
    is_paired = (np.linalg.norm(lab[:, None] - lab, axis=2) < ALIKE_GAP).sum(1) == 2
    if is_paired.sum() < 2 * FEWEST_PAIRS or is_paired.mean() <= 1 / 2:
        return None
    dots = view.to_picture(discs.centres[is_paired])
    width = 2 * view.scale * float(np.median(discs.radii)) / DOT_SPAN
    return DottedGrid(np.array([dots.min(0) - width / 2, dots.max(0) + width / 2]), width, dots)


def painted_like(board: Found, figure: Place, view: View) -> DottedGrid | None:
    """The figure, if it shows several of this board's pairs' colours, as another level would."""
    dots = board.decision.dots.lab
    paints = dots[(np.linalg.norm(dots[:, None] - dots, axis=2) < DISTINCT).sum(1) == 2]
    ticks = (np.arange(first, last, board.cell_width / 2) for first, last in figure.corners.T)
    points = np.stack(np.meshgrid(*ticks), -1).reshape(-1, 2)
    lab = to_lab(sample(view.colour, view.from_picture(points)).astype(float))
    is_paint = np.linalg.norm(lab[:, None] - paints, axis=2) < NOISE_GAP
    if is_paint.any(0).sum() < 2 * FEWEST_PAIRS:
        return None
    return DottedGrid(figure.corners, figure.cell_width, points[is_paint.any(1)])
