"""The tiles that a practice board is laid on."""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.pixels.raster import Flags, Ints

SURROUND = 3  # cells around the board, on which the classifier learns what is no board


@dataclass(frozen=True, eq=False)
class Ground:
    shape: str  # "square", "hex", "triangle", or "crossing", which has no surround
    corners: Floats  # (cells, corners, 2)
    centres: Floats
    sides: Ints  # (sides, 2): cells; the second may be NO_CELL
    ends: Floats  # (sides, 2, 2)
    box: Flags  # the cells that the board may have
    lanes: int  # how many of the last cells are lanes, whose first and third sides are mouths


def random_ground(rng: Random, shape: str) -> Ground:
    if shape != "crossing":
        return _lattice(shape, rng.randint(4, 7), rng.choice([4, 4, 5, 5, 6, 8]))
    if rng.random() < 0.3:
        return _overpass(rng.randint(1, 3), rng.randint(1, 3))
    return _rings(2 * rng.randint(4, 9), rng.randint(2, 3), rng.choice([0, 0, 2, 3, 4]))


def random_run(
    rng: Random, ground: Ground, allowed: Flags, length: int
) -> tuple[list[int], list[Floats]]:
    """Up to so many of the allowed sides, end to end and mostly straight on, and their corners."""
    sides = [rng.choice(np.flatnonzero(allowed).tolist())]
    corners = list(ground.ends[sides[0]])
    while len(sides) < length:
        meeting = np.isclose(ground.ends, corners[-1]).all(2) & allowed[:, None]
        meeting[sides] = False
        if not meeting.any():
            break
        odds = [
            math.dist(ground.ends[side, 1 - end], corners[-2]) ** 4
            for side, end in np.argwhere(meeting)
        ]
        side, end = rng.choices(np.argwhere(meeting).tolist(), odds)[0]
        sides.append(side)
        corners.append(ground.ends[side, 1 - end])
    return sides, corners


@cache
def _lattice(shape: str, cols: int, rows: int) -> Ground:
    places = np.argwhere(np.ones((rows + 2 * SURROUND, cols + 2 * SURROUND)))
    box = ((places >= SURROUND) & (places - SURROUND < (rows, cols))).all(1)
    return _ground(
        shape, [_corners(shape, *place) for place in places.tolist()], [], np.asarray(box)
    )


@cache
def _rings(sectors: int, rings: int, lanes: int) -> Ground:
    """With lanes across their middle, they are a windmill."""
    angles = np.arange(sectors + 1) * math.tau / sectors
    radii = sectors / 6.5 + np.arange(rings + 1)
    points = np.multiply.outer(radii, np.c_[np.cos(angles), np.sin(angles)])
    cells = [
        points[[ring, ring, ring + 1, ring + 1], [at, at + 1, at + 1, at]]
        for ring, at in product(range(rings), range(sectors))
    ]
    starts = [lane * sectors // 2 // lanes for lane in range(lanes)]
    across = [np.r_[cells[at][:2], cells[at + sectors // 2][:2]] for at in starts]
    return _ground("crossing", cells, across, np.ones(len(cells) + lanes, bool))


@cache
def _overpass(lanes: int, band: int) -> Ground:
    """Squares, of which `band` rows run over so many lanes."""
    cells = [
        _corners("square", row, col)
        for row, col in product(range(band + 4), range(lanes + 4))
        if row not in (1, band + 2) or not 2 <= col < 2 + lanes
    ]
    beneath = [_corners("square", 0, 2 + lane) * (1, band + 2) + (0, 1) for lane in range(lanes)]
    return _ground("crossing", cells, beneath, np.ones(len(cells) + lanes, bool))


def _ground(shape: str, cells: list[Floats], lanes: list[Floats], box: Flags) -> Ground:
    corners, found = np.array(cells + lanes), dict[object, tuple[list[int], Floats]]()
    for cell, ring in enumerate(corners):
        outline = np.stack([ring, np.roll(ring, -1, 0)], 1)
        for ends in outline[:: 1 if cell < len(cells) else 2]:
            key = frozenset(map(tuple, ends.round(3).tolist()))
            found.setdefault(key, ([], ends))[0].append(cell)
    sides = np.array([[*owners, NO_CELL][:2] for owners, _ in found.values()])
    centres = corners.mean(1)
    for cell, lane in enumerate(lanes, len(cells)):  # just inside its first mouth
        inwards = centres[cell] - lane[:2].mean(0)
        centres[cell] += inwards * (0.5 / np.linalg.norm(inwards) - 1)
    ends = np.array([ends for _, ends in found.values()])
    return Ground(shape, corners, centres, sides, ends, box, len(lanes))


def _corners(shape: str, row: int, col: int) -> Floats:
    if shape == "square":
        return np.array([(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)], float)
    if shape == "hex":
        angles = np.arange(6) * math.tau / 6
        centre = np.array((col * math.sqrt(3) / 2, row + col % 2 / 2))
        return np.asarray(centre + np.c_[np.cos(angles), np.sin(angles)] / math.sqrt(3))
    base, tip = (row + 1, row) if (row + col) % 2 else (row, row + 1)
    points = np.array([(col, base), (col + 2, base), (col + 1, tip)])
    return np.asarray(points * (math.sqrt(3) / 2, 1.5))
