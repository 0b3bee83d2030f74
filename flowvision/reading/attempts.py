"""The ways to find a board's cells in a view, from the cheapest and commonest on."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from flowvision.reading.board import flaws_where
from flowvision.reading.fitting import refine
from flowvision.reading.hough import Family, find_family
from flowvision.reading.lattice import Lattice, box_corners, fit_lattices, lattice_in_box
from flowvision.reading.mesh import tile
from flowvision.reading.options import ReadOptions
from flowvision.reading.regions import HAIRLINE, Regions, find_regions, line_mask
from flowvision.reading.survey import Survey, survey
from flowvision.reading.threshold import Ridges, find_ridges
from flowvision.reading.tilings import Kind, fit_tiling, on_lattice
from flowvision.reading.view import View

LATTICES_TRIED = 3  # for each set of Hough lines
REGULAR = 0.9  # share of a board's cells on a lattice, past which it is read as one or not at all
PIPE_GAPS = (1 / 50, 1 / 28, 1 / 16)  # of the span: the widths of pipes on large to small boards


@dataclass(frozen=True, eq=False)
class Attempt:
    """One way of finding cells, with all that it saw on the way."""

    way: str
    view: View
    ridges: Ridges
    families: tuple[Family, ...] = ()
    regions: Regions | None = None
    survey: Survey | None = field(default=None)


def attempts(view: View, options: ReadOptions) -> Iterator[Attempt]:
    start = Attempt("", view, find_ridges(view))
    if options.kind in (None, "square"):
        yield from _by_lines(start, options, tilted=False)
        yield from _by_lines(start, options, tilted=True)
    lines = line_mask(view, start.ridges)
    for closing in (HAIRLINE, *(round(gap * view.span) for gap in PIPE_GAPS)):
        way = "regions" if closing == HAIRLINE else f"regions with gaps of {closing} px closed"
        yield from _by_regions(replace(start, way=way, regions=find_regions(lines, closing)), options)


def by_size(view: View, cols: int, rows: int) -> Attempt:
    """The user's word that the board fills the view, for when its lines cannot be seen."""
    corners = box_corners(np.array([(0, 0), view.grey.shape[::-1]]) - 0.5)
    start = Attempt("the given size over the whole view", view, find_ridges(view))
    return _on_lattice(start, lattice_in_box(corners, cols, rows), exact=True)


def _by_lines(start: Attempt, options: ReadOptions, tilted: bool) -> Iterator[Attempt]:
    upright, level = (find_family(start.ridges, way, tilted) for way in (True, False))
    attempt = replace(start, way="tilted lines" if tilted else "straight lines", families=(upright, level))
    lattices = fit_lattices(start.view, upright, level)[:LATTICES_TRIED]
    if not lattices:
        yield attempt
    for lattice in lattices:
        yield _on_lattice(attempt, lattice)


def _on_lattice(attempt: Attempt, lattice: Lattice, exact: bool = False) -> Attempt:
    view, ridges = attempt.view, attempt.ridges
    for beyond in (0, 2):
        lattice = refine(view, lattice, ridges.threshold, beyond)
    return replace(attempt, survey=survey(view, ridges, tile(view, lattice), exact))


def _by_regions(attempt: Attempt, options: ReadOptions) -> Iterator[Attempt]:
    regions = attempt.regions
    if regions is None:
        yield attempt
        return
    kinds: tuple[Kind, ...] = ("hex", "square")
    lattices = [lattice for kind in kinds if (lattice := fit_tiling(regions.mesh, kind))]
    for lattice in lattices:
        if options.kind in (None, lattice.kind):
            yield _on_lattice(replace(attempt, way=f"{attempt.way} on a {lattice.kind} lattice"), lattice)
    if options.kind in ("square", "hex"):
        return

    found = survey(attempt.view, attempt.ridges, regions.mesh)
    if board := found.board:
        cells = board.outline.cells
        # Regions would miss a grid's bridges, and merge the cells beside a broken line.
        regular = any(on_lattice(lattice, regions.mesh.centres[cells]).mean() > REGULAR for lattice in lattices)
        if regular and options.kind is None:
            return
        flaws = flaws_where("these cells may or may not be neighbours", cells & regions.unclear)
        flaws += flaws_where("the picture's edge cuts these cells", cells & regions.cut)
        found = replace(found, board=replace(board, flaws=board.flaws + flaws))
    yield replace(attempt, survey=found)
