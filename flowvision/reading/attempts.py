"""The ways to find a board's cells in a picture, from the cheapest and commonest on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from flowvision.layout import DOT_SPAN, Pixels
from flowvision.reading.board import flaws_where
from flowvision.reading.discs import Discs, find_coloured_discs, find_discs
from flowvision.reading.fitting import refine
from flowvision.reading.hough import Family, find_family
from flowvision.reading.lattice import SMALLEST_PITCH, Lattice, fit_lattices, lattice_over
from flowvision.reading.marks import no_thin_line
from flowvision.reading.mesh import tile
from flowvision.reading.options import ReadOptions
from flowvision.reading.raster import sample
from flowvision.reading.regions import HAIRLINE, Regions, find_regions, line_mask, loose_lines
from flowvision.reading.survey import Board, Survey, survey
from flowvision.reading.threshold import Ridges, find_ridges
from flowvision.reading.tilings import KINDS, ON_LATTICE, fit_tiling, is_regular, misses
from flowvision.reading.view import LIGHT_GREY, Box, View, make_view, themed

LATTICES_TRIED = 3  # for each set of Hough lines
GAPS = (0.45, 0.85)  # dot radii of line that are lost beside a dot, and under a chain
PIPE_GAPS = (1.3, 1.55, 1.9)  # and under pipes, at growing slants
FEWEST_DISCS = 4  # two pairs
ZOOM_MARGINS = (8, 24)  # dot radii around the dots: 3 empty rows, then 8
WORTH_A_ZOOM = 0.5  # the most of a view's area that a closer look may cover


@dataclass(frozen=True, eq=False)
class Attempt:
    """One way of finding cells, with all that it saw on the way."""

    way: str
    view: View
    ridges: Ridges
    families: tuple[Family, ...] = ()
    regions: Regions | None = None
    discs: Discs | None = None
    survey: Survey | None = None


def attempts(picture: Pixels, options: ReadOptions) -> Iterator[Attempt]:
    whole = make_view(picture, options.crop or (0, 0, picture.shape[1], picture.shape[0]))
    yield from _in_view(whole, options)
    # A board in a window: small among the rest, and perhaps not of the desktop's theme.
    discs = find_coloured_discs(whole).commonest()
    if len(discs.radii) < FEWEST_DISCS:
        yield from _in_view(themed(whole, not whole.light), options)
        return
    around_dots = np.median(sample(whole.colour, discs.rings).max(-1))
    light = bool(around_dots > LIGHT_GREY)
    for box in _zooms(whole, discs):
        yield from _in_view(themed(make_view(picture, box), light), options)
    if light != whole.light:
        yield from _in_view(themed(whole, light), options)


def _in_view(view: View, options: ReadOptions) -> Iterator[Attempt]:
    start = Attempt("", view, find_ridges(view))
    square = options.kind in (None, "square")
    if square:
        yield from _by_lines(start, options, tilted=False)
        yield from _by_lines(start, options, tilted=True)
    lines = line_mask(view, start.ridges, tinted=False)
    yield from _by_regions(replace(start, way="regions", regions=find_regions(lines)), options)

    discs = find_discs(view).commonest()
    start = replace(start, discs=discs)
    for gap in GAPS + PIPE_GAPS if len(discs.radii) >= FEWEST_DISCS else ():
        if gap == PIPE_GAPS[0]:
            lines = line_mask(view, start.ridges, tinted=True)
        closing = max(HAIRLINE, round(gap * float(np.median(discs.radii))))
        way = f"regions with gaps of {closing} px closed"
        yield from _by_regions(
            replace(start, way=way, regions=find_regions(lines, closing)), options
        )
    size = options.size or _size_from_dots(view, discs)
    if square and size and min(np.divide(view.grey.shape[::-1], size)) >= SMALLEST_PITCH:
        lattice = lattice_over(view, *size)
        found = survey(view, start.ridges, tile(view, lattice, beyond=0), size)
        yield replace(start, way="a grid over the whole picture", survey=found)


def _by_lines(start: Attempt, options: ReadOptions, tilted: bool) -> Iterator[Attempt]:
    upright, level = (find_family(start.ridges, way, tilted) for way in (True, False))
    way = "tilted lines" if tilted else "straight lines"
    attempt = replace(start, way=way, families=(upright, level))
    lattices = fit_lattices(start.view, upright, level)[:LATTICES_TRIED]
    if not lattices:
        yield attempt
    for lattice in lattices:
        yield _on_lattice(attempt, lattice, options)


def _on_lattice(attempt: Attempt, lattice: Lattice, options: ReadOptions) -> Attempt:
    view, ridges = attempt.view, attempt.ridges
    for beyond in (0, 2):
        lattice = refine(view, lattice, ridges.threshold, beyond)
    return replace(attempt, survey=survey(view, ridges, tile(view, lattice), options.size))


def _by_regions(attempt: Attempt, options: ReadOptions) -> Iterator[Attempt]:
    regions = attempt.regions
    if regions is None:
        yield attempt
        return
    lattices = [lattice for kind in KINDS if (lattice := fit_tiling(regions.mesh, kind))]
    for lattice in lattices:
        if options.kind in (None, lattice.kind):
            way = f"{attempt.way}, on a {lattice.kind} lattice"
            yield _on_lattice(replace(attempt, way=way), lattice, options)
    if options.kind in KINDS:
        yield attempt
        return

    found = survey(attempt.view, attempt.ridges, regions.mesh)
    if board := found.board:
        cells = board.outline.cells
        centres = regions.mesh.centres[cells]
        if options.kind is None and any(is_regular(lattice, centres) for lattice in lattices):
            return
        found = replace(found, board=_with_region_doubts(board, regions, attempt.ridges))
    yield replace(attempt, survey=found)


def _with_region_doubts(board: Board, regions: Regions, ridges: Ridges) -> Board:
    """Regions have faults of their own, which a lattice cannot have."""
    sides, outline = board.sides, board.outline
    loose = loose_lines(
        regions, ridges.widest, no_thin_line(ridges, board.mesh, sides, board.paint)
    )
    message = "a line ends inside these cells, as at a gap or an overpass"
    return replace(
        board,
        sides=replace(sides, unclear=sides.unclear | (regions.unclear & ~sides.walls)),
        outline=replace(outline, walls=outline.walls | (regions.lengths < 1)),
        flaws=board.flaws + flaws_where(message, outline.cells & loose),
    )


def _size_from_dots(view: View, discs: Discs) -> tuple[int, int] | None:
    """For a board cropped to its border whose lines are too faint to see."""
    if len(discs.radii) < FEWEST_DISCS:
        return None
    pitch = 2 * np.median(discs.radii) / DOT_SPAN
    height, width = view.grey.shape
    guess = round(width / pitch)
    for cols in (guess, guess - 1, guess + 1):
        rows = round(cols * height / width)
        if (
            min(cols, rows) > 1
            and misses(lattice_over(view, cols, rows), discs.centres).max() < 2 * ON_LATTICE
        ):
            return cols, rows
    return None


def _zooms(view: View, discs: Discs) -> Iterator[Box]:
    # Icons of the dots' size may lie anywhere; the board is where most of them are.
    gaps = np.linalg.norm(discs.centres - np.median(discs.centres, 0), axis=1)
    centres = discs.centres[gaps <= 2.5 * np.median(gaps)]
    size = np.array(view.grey.shape[::-1])
    for margin in np.multiply(ZOOM_MARGINS, np.median(discs.radii)):
        corners = np.clip([centres.min(0) - margin, centres.max(0) + margin], 0, size - 1)
        if np.ptp(corners, axis=0).prod() < WORTH_A_ZOOM * size.prod():
            (left, top), (right, bottom) = view.to_picture(corners).clip(0).astype(int).tolist()
            yield left, top, right - left + 1, bottom - top + 1
