"""The outline of a square board: its extent, its holes and its warps."""

import numpy as np

from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.evidence.outline import (
    CellDoubt,
    Outline,
    Warp,
    doubts_where,
    enclosed_cells,
    pieces_with_dots,
)
from flowvision.reading.evidence.paint import Paint
from flowvision.reading.evidence.sides import FAINTEST, WALL, Sides
from flowvision.reading.pixels.raster import Flags, Ints

RIGHT, DOWN, LEFT, UP = range(4)
RUN_STRETCHES = 4  # half a cell: further than text is tall, and a ghost's lines have yet to fade
RUNS_ON = 0.25  # weight of a line just past the border, where it runs on into a ghost cell
MOSTLY = 0.85  # share of a border's open sides that run on if it is cut; text reaches fewer
DOT_EVIDENCE = 4  # in lines: a dot says as much for a cell as its four sides do
DASHED = 0.22  # a side's ripple over its contrast; solid lines stay under 0.12
GAP_IN_WALL = 4  # how many times weaker than the rest of its border a warp is


def outline_squares(
    mesh: LatticeMesh, sides: Sides, paint: Paint, size: tuple[int, int] | None
) -> Outline | None:
    """`size` is the board's columns and rows, if they are known."""
    box = _window(mesh, sides, paint, size) if size else _extent(mesh, sides, paint)
    if not (box & paint.dots).any():
        return None
    ends = [_border(mesh, box, way) for way in range(4)]
    warps, doubts = _warps(mesh, sides, ends)
    links = mesh.sides[mesh.flanking(box).all(1) & ~sides.walls]
    jumps = np.array([warp.cells for warp in warps], np.int64).reshape(-1, 2)
    cells = mesh.flood(box & paint.dots, np.concatenate([links, jumps]))

    doubts = [
        CellDoubt(doubt.message, tuple(c for c in doubt.cells if cells[c])) for doubt in doubts
    ]
    doubts = [doubt for doubt in doubts if doubt.cells]
    if not size:
        lineless = mesh.count(sides.whole | sides.at_edge | paint.crossed) < 2
        doubts += doubts_where("some cells have no grid lines around them", cells & lineless)
    warps = [warp for warp in warps if cells[warp.cells[0]]]
    return Outline(cells, sides.walls, tuple(warps), tuple(doubts))


def _within(places: Ints, least: np.ndarray, most: np.ndarray) -> Flags:
    return np.asarray(((places >= least) & (places <= most)).all(1))


def _extent(mesh: LatticeMesh, sides: Sides, paint: Paint) -> Flags:
    """The rectangle around the board.

    Inside it only walls end the board, so a faint or lost line costs nothing.
    """
    # Between two whole lines is a cell too, though the border and the next line be lost.
    whole = sides.whole[mesh.around].T
    drawn = whole | sides.at_edge[mesh.around].T
    between = (whole[LEFT] & whole[RIGHT]) | (whole[UP] & whole[DOWN])
    enclosed = enclosed_cells(mesh, sides, missing=1) | (
        between & enclosed_cells(mesh, sides, missing=2)
    )
    sure = pieces_with_dots(mesh, paint, enclosed)
    while sure.any():
        box = _within(mesh.places, mesh.places[sure].min(0), mesh.places[sure].max(0))
        links = mesh.sides[mesh.flanking(box).all(1) & ~sides.walls]
        reached = mesh.flood(sure & paint.dots, links)
        # Text or a window's edge beside the board can enclose a few cells, but most of a true row
        # has lines running across it.
        for way in range(4):
            line = _border(mesh, box, way)
            flanked = drawn[way - 1] & drawn[way - 3]
            if 2 * (sure & flanked & reached)[line].sum() <= reached[line].sum():
                sure[line] = False
                break
        else:
            return box
    return sure


def _window(mesh: LatticeMesh, sides: Sides, paint: Paint, size: tuple[int, int]) -> Flags:
    """The rectangle of this size with most lines and dots in it."""
    places, last = mesh.places, np.array(size[::-1]) - 1
    evidence = mesh.count(sides.whole) + DOT_EVIDENCE * paint.dots
    boxes = (_within(places, corner, corner + last) for corner in places)
    return max(
        (box for box in boxes if box.sum() == size[0] * size[1]),
        key=lambda box: evidence[box].sum(),
        default=np.zeros(len(places), bool),
    )


def _border(mesh: LatticeMesh, box: Flags, way: int) -> Ints:
    """The box's outermost cells on that side, in order."""
    ranks = mesh.places[:, 1 if way in (RIGHT, LEFT) else 0] * (1 if way in (RIGHT, DOWN) else -1)
    return np.flatnonzero(box & (ranks == ranks[box].max()))


def _flanks(mesh: LatticeMesh, sides: Sides, line: Ints, way: int) -> np.ndarray:
    """(cells, 2 flanks, stretches): the lines that run on from a border, from the near end."""
    flanks = np.full((len(line), 2, sides.stretches.shape[1]), np.nan)
    for rank, cell in enumerate(line):
        ghost = mesh.beyond(cell, mesh.around[cell, way])
        if ghost == NO_CELL:
            continue
        for flank, side in enumerate(mesh.around[ghost, [way - 1, way - 3]]):
            gaps = np.linalg.norm(mesh.courses[side, [0, -1]] - mesh.centres[cell], axis=1)
            flanks[rank, flank] = sides.stretches[side, :: 1 if gaps[0] < gaps[1] else -1]
    return flanks


def _warps(mesh: LatticeMesh, sides: Sides, ends: list[Ints]) -> tuple[list[Warp], list[CellDoubt]]:
    borders = [mesh.around[line, way] for way, line in enumerate(ends)]
    runs_on, leaves, gaps, dashed = [], [], [], []
    for way, (line, border) in enumerate(zip(ends, borders, strict=True)):
        flanks = _flanks(mesh, sides, line, way)[:, :, :RUN_STRETCHES]
        near = np.fmin.reduce(flanks, axis=2)
        # Text could pass for the little that shows near the picture's edge.
        plain = ~np.isnan(flanks).any((1, 2))
        weights = sides.weights[border]
        runs_on.append((near > RUNS_ON).all(1) & (weights < WALL))
        # Each run of warps ends in a thick line that leaves the board.
        leaves.append(runs_on[way] & plain & (near > WALL / 2).any(1))
        gaps.append((weights > FAINTEST) & (weights * GAP_IN_WALL < weights.max()))
        dashed.append((weights > FAINTEST) & (sides.dashes[border] > DASHED))

    axes = [(LEFT, RIGHT), (UP, DOWN)]
    if any(len(ends[first]) != len(ends[second]) for first, second in axes):
        return [], [
            CellDoubt("the board is cut off by the picture's edge", tuple(ends[0].tolist()))
        ]
    has_warps = any(
        (sign[first] & sign[second]).any()
        for sign in (leaves, gaps, dashed)
        for first, second in axes
    )
    if not has_warps:
        message = "the grid runs on past these cells, so the board may be cut off"
        cut = [
            way
            for way in range(4)
            if runs_on[way].sum() > MOSTLY * (~sides.walls[borders[way]]).sum()
            or (leaves[way] & (gaps[way] | dashed[way])).any()
        ]
        return [], [CellDoubt(message, tuple(ends[way][runs_on[way]].tolist())) for way in cut]

    warps, doubts = [], []
    for first, second in axes:
        for rank, cells in enumerate(zip(ends[first].tolist(), ends[second].tolist(), strict=True)):
            pair = int(borders[first][rank]), int(borders[second][rank])
            signs = [
                runs_on[way][rank] or gaps[way][rank] or dashed[way][rank]
                for way in (first, second)
            ]
            thin = (sides.weights[list(pair)] > FAINTEST) & ~sides.walls[list(pair)]
            if any(signs) and (thin | signs).all() and not sides.walls[list(pair)].any():
                warps.append(Warp(cells, pair))
            elif not sides.walls[list(pair)].all():
                unsure = tuple(c for c, s in zip(cells, pair, strict=True) if not sides.walls[s])
                doubts.append(CellDoubt("a gap in the border may or may not be a warp", unsure))
    return warps, doubts
