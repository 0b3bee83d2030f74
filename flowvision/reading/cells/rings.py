"""Recognises rings and sectors among free-form cells, round or oval."""

import math
from dataclasses import dataclass

import numpy as np

from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.pixels.limits import SMALLEST_LEVEL
from flowvision.reading.pixels.raster import Flags

Place = tuple[int, int]  # ring from the middle, and sector clockwise from the top


@dataclass(frozen=True)
class RingPlaces:
    places: dict[int, Place]  # by cell of the mesh
    core: int | None  # the cell in the middle, if the board has one


def find_rings(mesh: Mesh, cells: Flags) -> RingPlaces | None:
    """None unless the flagged cells join exactly as whole rings of equally many sectors do."""
    around: dict[int, set[int]] = {cell: set() for cell in np.flatnonzero(cells).tolist()}
    for first, second in mesh.sides[mesh.flanking(cells).all(1)].tolist():
        around[first].add(second)
        around[second].add(first)
    offsets = mesh.centres - mesh.centres[cells].mean(0)
    nearest = min(around, key=lambda cell: math.hypot(*offsets[cell]))
    core = nearest if math.hypot(*offsets[nearest]) < mesh.widths[nearest] / 2 else None
    if core is not None:
        first_ring = around.pop(core)
        around = {cell: near - {core} for cell, near in around.items()}
    else:
        # The first ring is the rim that the innermost cell is on.
        rim = {cell for cell, near in around.items() if len(near) < 4}
        inward = _facing_the_middle(mesh, cells, offsets)
        first_ring = rim & inward
    if len(first_ring) < SMALLEST_LEVEL:
        return None

    ring = sorted(first_ring, key=lambda c: math.atan2(offsets[c, 0], -offsets[c, 1]) % math.tau)
    places: dict[int, Place] = {}
    while True:
        places |= {cell: (len(places) // len(ring), sector) for sector, cell in enumerate(ring)}
        outward = [around[cell] - places.keys() for cell in ring]
        if any(len(step) != 1 for step in outward):
            break
        ring = [step.pop() for step in outward]
    return RingPlaces(places, core) if _joins_as_rings(places, around, len(ring)) else None


def _facing_the_middle(mesh: Mesh, cells: Flags, offsets: np.ndarray) -> set[int]:
    """Cells with a stretch of border on their inner side."""
    flanking = mesh.flanking(cells)
    side, flank = np.nonzero(flanking & ~flanking[:, ::-1])
    owners = mesh.sides[side, flank]
    inward = ((mesh.gates[side] - mesh.centres[owners]) * offsets[owners]).sum(1) < 0
    return set(owners[inward].tolist())


def _joins_as_rings(places: dict[int, Place], around: dict[int, set[int]], sectors: int) -> bool:
    taken = set(places.values())
    if places.keys() != around.keys() or len(taken) != len(places) or len(places) % sectors:
        return False
    expected = {
        frozenset(((ring, sector), other))
        for ring, sector in taken
        for other in ((ring, (sector + 1) % sectors), (ring + 1, sector))
        if other in taken
    }
    return expected == {
        frozenset((places[cell], places[other])) for cell in around for other in around[cell]
    }
