"""What the dots look like, whatever their shape: their size, their colours and their signs."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from flowvision.layout import DOT_SPAN, Floats, Pixels
from flowvision.reading.cells.lattice import LatticeMesh, is_square
from flowvision.reading.evidence.choices import Content
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.evidence.signs import FARTHEST, UNREAD, measure_signs
from flowvision.reading.evidence.text import CERTAIN, Word
from flowvision.reading.pixels.raster import (
    CIRCLE,
    LOW_RANK,
    Ints,
    as_points,
    as_spots,
    clearance,
    sample,
)
from flowvision.reading.pixels.ridges import FAINTEST_LINE

RADII = np.linspace(0.02, 0.46, 23)  # cell widths: rings from a cell's middle to near its lines
TELLING = 0.8  # of the ring that tells the dots apart best: others as good count too
DISTINCT = 15  # CIELAB between two colours that are surely meant to differ


@dataclass(frozen=True, eq=False)
class Dots:
    """By dot, in the order of `cells`."""

    cells: Ints
    spots: Floats  # (dots, 2): their middles, in view pixels
    radius: float  # of them all, in cell widths; 0 if they are bare signs or whole cells
    colours: Floats  # (dots, 3): RGB
    lab: Floats  # (dots, 3): CIELAB, in which about 2 is just visible
    gaps: Floats  # (dots, dots): how unlike each two are in colour and sign, on CIELAB's scale
    signed: bool  # they bear digits or letters
    signs: tuple[Word, ...]  # what those say, with look-alikes folded


def measure_dots(evidence: Evidence, cells: Ints) -> Dots:
    """`cells` are those that may hold a dot; the ones that likely do set the board's look."""
    view, mesh, contents = evidence.view, evidence.mesh, evidence.contents[cells]
    likely = evidence.dot[cells] < evidence.empty[cells]
    signed = bool(contents[:, Content.SIGN].sum() > contents[:, Content.DOT].sum())
    spots, frames = mesh.centres[cells], mesh.frames[cells]
    if not isinstance(mesh, LatticeMesh):
        spots = np.array([_spot(evidence, cell) for cell in cells])
    circles = as_spots(CIRCLE @ frames)[:, None] * RADII[:, None]
    rings = sample(view.colour, as_points(as_spots(spots)[:, None, None] + circles))
    # Past the middle a pipe covers under half of a ring, so the median is blind to it.
    profiles = np.median(rings, 2)
    if signed:
        radius = _radius(_steps_all_round(rings[likely]), least=DOT_SPAN / 3)
        # Rings of equal area, over all of it: a sign's ink is the lesser part.
        band = RADII.searchsorted((radius or RADII[-1]) * np.sqrt(RADII / RADII[-1])) - 1
    else:
        radius = _radius(_steps(profiles[likely]), least=DOT_SPAN / 6)
        # Not a hollow middle, nor a rim that they all share.
        spread = profiles[likely].std(0).sum(1)
        band = spread >= TELLING * spread.max()
    colours = np.median(rings[:, band].reshape(len(cells), -1, 3), 1)
    lab = to_lab(colours)
    gaps = np.sqrt(sum((axis[:, None] - axis) ** 2 for axis in lab.T))
    signs = [UNREAD] * len(cells)
    if signed:
        # Signs are the weaker evidence, so they speak only where the colours do not.
        crowded = (gaps[:, likely] < DISTINCT).sum(1) > 2
        if crowded[likely].mean() > 1 / 2:  # then an odd colour is only a highlight or a halo
            crowded[:], gaps = True, gaps.clip(0, DISTINCT)
        # On a large board, most cells that only may hold a dot are blank.
        departures = np.abs(rings[:, RADII < DOT_SPAN / 2] - colours[:, None, None])
        marked = likely | (departures.max((1, 2, 3)) > FAINTEST_LINE)
        shapes = np.full_like(gaps, FARTHEST)
        if not is_square(mesh):  # other cells' frames turn with them, and print stays upright
            frames = mesh.widths[cells, None, None] * np.eye(2)
        own = spots[marked], frames[marked], colours[marked]
        read, shapes[np.ix_(marked, marked)] = measure_signs(view.colour, *own)
        for dot, sign in zip(np.flatnonzero(marked), read, strict=True):
            signs[dot] = sign
        if not radius:  # with no discs, a cell with no ink holds nothing, whatever its paint
            crowded |= ~marked
        gaps = _with_signs(gaps, shapes * (crowded[:, None] | crowded), signs)
    return Dots(cells, spots, radius, colours, lab, gaps, signed, tuple(signs))


def _with_signs(colour_gaps: Floats, shape_gaps: Floats, signs: list[Word]) -> Floats:
    """Shapes count for as much as the reading leaves open. Unlike signs are never a pair."""
    texts, chances = map(np.array, zip(*signs, strict=True))
    same, certain = texts[:, None] == texts, chances > CERTAIN
    gaps = np.hypot(colour_gaps, shape_gaps * (1 - same * np.outer(chances, chances)))
    return np.where(np.outer(certain, certain) & ~same, 2 * FARTHEST, gaps)


def _steps(colours: ArrayLike) -> Floats:
    """From (dots, rings, ..., 3): how far the colour changes across each ring but the outer two."""
    levels = np.asarray(colours, float)
    return np.asarray(np.abs(levels[:, 2:] - levels[:, :-2]).max(-1))


def _steps_all_round(rings: Pixels) -> Floats:
    """As at a disc's rim, with one colour inside it. A bold digit's edge gives none."""
    low, high = np.percentile(rings[:, :-2], (LOW_RANK, 100 - LOW_RANK), axis=2)
    return np.asarray(np.percentile(_steps(rings), LOW_RANK, axis=2) - (high - low).max(-1))


def _radius(by_dot: Floats, least: float) -> float:
    """Where the colour changes most on the way out, from (dots, rings) steps."""
    steps = np.median(by_dot, 0).clip(0) * (RADII[1:-1] > least)
    if steps.max() < FAINTEST_LINE:
        return 0.0
    near = (np.abs(np.arange(len(steps)) - steps.argmax()) < 2) * steps
    return float(near @ RADII[1:-1] / near.sum())


def _spot(evidence: Evidence, cell: int) -> Floats:
    """The middle of the largest disc of paint: an odd cell's own middle is a poor guide."""
    mesh, ticks = evidence.mesh, np.linspace(-0.6, 0.6, 31)
    offsets = np.stack(np.meshgrid(ticks, ticks), -1)
    reach = np.linalg.norm(offsets, axis=-1)
    patch = sample(evidence.view.colour, mesh.centres[cell] + offsets @ mesh.frames[cell])
    ground = np.median(patch[reach > 0.5], 0)
    paint = np.abs(patch - ground).max(-1)
    painted = (paint > np.median(paint[reach < DOT_SPAN / 3]) / 2).astype(np.uint8)
    outlines, _ = cv2.findContours(painted, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(painted, outlines, -1, 1, cv2.FILLED)  # a letter is no hole
    depth = clearance(painted) * (reach < DOT_SPAN / 3)
    middle = offsets[(depth >= depth.max() - 0.5) & (reach < DOT_SPAN / 3)].mean(0)
    return np.asarray(mesh.centres[cell] + middle @ mesh.frames[cell])


def to_lab(colours: Floats) -> Floats:
    """(colours, 3): from RGB levels to CIELAB."""
    return np.asarray(
        cv2.cvtColor(colours[None].astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[0], float
    )
