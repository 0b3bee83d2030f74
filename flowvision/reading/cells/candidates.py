"""The ways to find a board's cells in a picture, from the cheapest and commonest on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from flowvision.layout import DOT_SPAN, Floats, Pixels
from flowvision.reading.cells.cell_shapes import CELL_SHAPES, SQUARE
from flowvision.reading.cells.combs import fit_lattices
from flowvision.reading.cells.crossings import join_lanes
from flowvision.reading.cells.fitting import refine
from flowvision.reading.cells.growing import grow_lattice
from flowvision.reading.cells.holes import without_holes
from flowvision.reading.cells.hough import Family, find_family
from flowvision.reading.cells.lattice import ON_LATTICE, Lattice, LatticeMesh, lattice_over, tile
from flowvision.reading.cells.mending import mend
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.cells.regions import find_regions, line_mask
from flowvision.reading.cells.tiles import lattice_through
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.discs import Discs, find_coloured_discs, find_discs
from flowvision.reading.pixels.limits import FEWEST_DOTS, MOST_GUESSES, SMALLEST_PITCH
from flowvision.reading.pixels.ridges import Ridges, find_ridges
from flowvision.reading.pixels.uniform import find_uniform_regions
from flowvision.reading.pixels.view import Box, View, make_view, outlined, themed

GROUPS_TRIED = 2  # of uniform regions: the largest may be a keyboard or a menu
ZOOM_MARGIN = 3  # cells around those seen, for the rows that a streak or pipes hide
WORTH_A_ZOOM = 0.5  # the most of a view's area that a closer look may cover


@dataclass(frozen=True, eq=False)
class Candidate:
    """One way of finding cells: the mesh that it gave, and all that it saw on the way."""

    way: str
    view: View
    ridges: Ridges
    mesh: Mesh | None = None  # None if this way found no cells
    size: tuple[int, int] | None = None  # the board's columns and rows, if they are known
    families: tuple[Family, ...] = ()
    regions: RegionMesh | None = None
    lattices: tuple[Lattice, ...] = ()  # that the regions lie on; each was a candidate before
    discs: Discs | None = None


def candidates(picture: Pixels, whole: View, options: ReadOptions) -> Iterator[Candidate]:
    """Each is worked out only when it is asked for, so a clear screenshot pays for one."""
    tried: list[Candidate] = []
    for candidate in _every_way(picture, whole, options):
        # Several ways often find one lattice, and a second look is only a second chance to err.
        if not any(_repeats(candidate, earlier) for earlier in tried):
            if isinstance(candidate.mesh, LatticeMesh):
                tried.append(replace(candidate, regions=None))
            yield candidate


def _every_way(picture: Pixels, whole: View, options: ReadOptions) -> Iterator[Candidate]:
    for view in _views(picture, whole):
        yield from _in_view(view, options)
    if options.kind in (None, SQUARE.kind):
        view = outlined(whole)
        yield from _by_lines(Candidate("", view, find_ridges(view)), options, tilted=False)


def _views(picture: Pixels, whole: View) -> Iterator[View]:
    yield whole
    # A board in a window or a collage: small among the rest, and perhaps of another theme.
    groups = find_uniform_regions(whole).groups()[:GROUPS_TRIED]
    boxes = [box_around(whole, uniform.corners, uniform.width) for uniform in groups]
    for box in _worth_a_zoom(whole, boxes) or _worth_a_zoom(whole, _around_dots(whole)):
        yield make_view(picture, box)
    yield themed(whole, not whole.light)


def box_around(view: View, corners: Floats, margin: float) -> Box:
    """In the picture, for (2, 2) corners and a cell's width in the view."""
    wider = corners + np.array([[-1], [1]]) * ZOOM_MARGIN * margin
    inside = wider.clip(0, np.array(view.grey.shape[::-1]) - 1)
    (left, top), (right, bottom) = view.to_picture(inside).round().clip(0).astype(int).tolist()
    return left, top, right - left + 1, bottom - top + 1


def _repeats(candidate: Candidate, earlier: Candidate) -> bool:
    mesh, before = candidate.mesh, earlier.mesh
    if not (isinstance(mesh, LatticeMesh) and isinstance(before, LatticeMesh)):
        return False
    same_terms = (candidate.size, candidate.view.box) == (earlier.size, earlier.view.box)
    return same_terms and before.repeated_by(mesh)


def _in_view(view: View, options: ReadOptions) -> Iterator[Candidate]:
    start = Candidate("", view, find_ridges(view))
    square = options.kind in (None, SQUARE.kind)
    if square:
        yield from _by_lines(start, options, tilted=False)
        yield from _by_lines(start, options, tilted=True)
        yield from _by_tiles(start, options)
    lines = line_mask(view, start.ridges)
    yield from _by_regions(replace(start, way="regions", regions=find_regions(lines)), options)

    discs = find_discs(view).commonest()
    start = replace(start, discs=discs)
    for way, broken in (
        ("mended regions", lines),
        ("mended regions of faint lines", line_mask(view, start.ridges, faint=True)),
    ):
        if not np.array_equal(mended := mend(broken), lines):
            yield from _by_regions(replace(start, way=way, regions=find_regions(mended)), options)
    size = options.size or _size_from_dots(view, discs)
    if square and size and min(np.divide(view.grey.shape[::-1], size)) >= SMALLEST_PITCH:
        mesh = tile(view, lattice_over(view, *size), beyond=0)
        yield replace(start, way="a grid over the whole picture", mesh=mesh, size=size)


def _by_lines(start: Candidate, options: ReadOptions, tilted: bool) -> Iterator[Candidate]:
    upright, level = (find_family(start.ridges, way, tilted) for way in (True, False))
    way = "tilted lines" if tilted else "straight lines"
    start = replace(start, way=way, families=(upright, level))
    if tilted and not (upright.leans or level.leans):
        return  # these are the straight lines again
    lattices = islice(fit_lattices(start.view, upright, level), MOST_GUESSES)
    on_each = (_on_lattice(start, lattice, options) for lattice in lattices)
    yield next(on_each, start)
    yield from on_each


def _by_tiles(start: Candidate, options: ReadOptions) -> Iterator[Candidate]:
    for uniform in find_uniform_regions(start.view).groups()[:GROUPS_TRIED]:
        if lattice := lattice_through(uniform):
            yield replace(start, way="tiles", mesh=tile(start.view, lattice), size=options.size)


def _on_lattice(start: Candidate, lattice: Lattice, options: ReadOptions) -> Candidate:
    # A perspective is fitted to the lines found before it is trusted past them.
    for beyond in (2,) if lattice.square_on else (0, 2):
        lattice = refine(start.view, lattice, start.ridges.threshold, beyond)
    return replace(start, mesh=tile(start.view, lattice), size=options.size)


def _by_regions(start: Candidate, options: ReadOptions) -> Iterator[Candidate]:
    """On each lattice that the regions fit, and then as they are."""
    regions = start.regions
    if regions is None:
        yield start
        return
    if crossings := join_lanes(start.view, start.ridges, regions):
        # Nothing else is tried on these, as no other reading of a crossing can be right.
        wanted = crossings if options.kind in (None, "graph") else None
        yield replace(start, way=f"{start.way}, with lanes", mesh=wanted, regions=crossings)
        return
    lattices = tuple(filter(None, (grow_lattice(regions, shape) for shape in CELL_SHAPES)))
    for lattice in lattices:
        if options.kind in (None, lattice.shape.kind):
            way = f"{start.way}, on a {lattice.shape.kind} lattice"
            yield _on_lattice(replace(start, way=way), lattice, options)
    mesh = without_holes(start.view, regions)
    if any(shape.kind == options.kind for shape in CELL_SHAPES) or mesh.widths[0] < SMALLEST_PITCH:
        yield start
    else:
        yield replace(start, mesh=mesh, lattices=() if options.kind else lattices)


def _size_from_dots(view: View, discs: Discs) -> tuple[int, int] | None:
    """For a board cropped to its border whose lines are too faint to see."""
    if len(discs.radii) < FEWEST_DOTS:
        return None
    pitch = 2 * np.median(discs.radii) / DOT_SPAN
    height, width = view.grey.shape
    guess = round(width / pitch)
    for cols in (guess, guess - 1, guess + 1):
        rows = round(cols * height / width)
        if (
            min(cols, rows) > 1
            and lattice_over(view, cols, rows).misses(discs.centres).max() < 2 * ON_LATTICE
        ):
            return cols, rows
    return None


def _around_dots(view: View) -> list[Box]:
    discs = find_coloured_discs(view).commonest()
    if len(discs.radii) < FEWEST_DOTS:
        return []
    # Icons of the dots' size may lie anywhere; the board is where most of them are.
    gaps = np.linalg.norm(discs.centres - np.median(discs.centres, 0), axis=1)
    centres = discs.centres[gaps <= 2.5 * np.median(gaps)]
    corners = np.array([centres.min(0), centres.max(0)])
    return [box_around(view, corners, 2 * float(np.median(discs.radii)) / DOT_SPAN)]


def _worth_a_zoom(view: View, boxes: list[Box]) -> list[Box]:
    return [box for box in boxes if box[2] * box[3] < WORTH_A_ZOOM * view.box[2] * view.box[3]]
