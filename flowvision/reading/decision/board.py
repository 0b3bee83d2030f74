"""A whole board in the mesh's terms: what the decision chooses among."""

from dataclasses import dataclass

from flowvision.reading.pixels.raster import Flags

Pairs = tuple[
    tuple[int, ...], ...
]  # the cells of each pair's dots; with an odd count, one is alone

# Costs, as in the evidence.
CLEARLY_WORSE = 4.0  # a board this much dearer is 55 times less likely, and can be dismissed
MOST_MISMATCH = 9.0  # what a board that we accept may cost in all: about one sure part overruled


@dataclass(frozen=True)
class Warp:
    cells: tuple[int, int]
    sides: tuple[int, int]  # by which each is left


@dataclass(frozen=True, eq=False)
class Board:
    cells: Flags
    dots: Flags
    bridges: Flags
    walls: Flags  # by side
    warps: frozenset[Warp] = frozenset()
    pairs: Pairs = ()
