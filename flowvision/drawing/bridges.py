"""Bridges: a deck between two humped rails, which carries one lane over the other."""

from typing import NamedTuple

import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.routes import cell_span
from flowvision.drawing.sides import shared_cells
from flowvision.layout import Colour, Floats, Layout, Pixels
from solver.puzzle import Puzzle

# In cells, as the game draws them.
RAIL_OFFSET = 0.19
RAIL_WIDTH = 0.045
HUMP_REACH = 0.18
HUMP_HEIGHT = 0.125
STRAIGHT_LANE = -0.8  # the cosine between a lane's two gates, below which it runs straight


class Bridge(NamedTuple):
    lanes: tuple[int, ...]  # the one on the deck first
    rails: tuple[Floats, Floats]  # the upper one first
    span: float  # the cell's width in pixels

    @property
    def deck(self) -> Floats:
        return np.concatenate([self.rails[0], self.rails[1][::-1]])

    @property
    def arch(self) -> Floats:
        """The opening under the nearer hump, through which the lower lane shows."""
        return self.rails[1][1:-1]

    def draw_rails(self, canvas: Pixels, colour: Colour) -> None:
        for rail in self.rails:
            beads = [(x, y, RAIL_WIDTH * self.span / 2) for x, y in rail.tolist()]
            brush.stroke(canvas, beads, colour, round_ends=False)


def find_bridges(puzzle: Puzzle, layout: Layout) -> list[Bridge]:
    """Each lies along its lanes' own gates, so that it follows a photo's perspective."""
    bend = np.linspace(-1, 1, 13) * np.radians(70)
    hump = (np.cos(bend) - np.cos(bend[0])) / (1 - np.cos(bend[0]))
    lengthways = np.concatenate([[-0.5], HUMP_REACH * np.sin(bend) / np.sin(bend[-1]), [0.5]])
    lift = np.pad(HUMP_HEIGHT * hump, 1)
    bridges = []
    for lanes in dict.fromkeys(shared_cells(puzzle, layout).values()):
        span = cell_span(layout, lanes[0])
        along, across = (_lane(puzzle, layout, lane) for lane in lanes[:2])
        if along is None:
            along = np.array([span, 0.0]) if across is None else across[::-1] * (1, -1)
        if across is None:
            across = along[::-1] * (1, -1)
        along, across = (way * min(1, 1.2 * span / np.hypot(*way)) for way in (along, across))
        upward = -across if across[1] > 0 else across
        middle = layout.centres[lanes[0]] + np.outer(lengthways, along) + np.outer(lift, upward)
        rails = middle + RAIL_OFFSET * upward, middle - RAIL_OFFSET * upward
        bridges.append(Bridge(lanes, rails, span))
    return bridges


def _lane(puzzle: Puzzle, layout: Layout, lane: int) -> Floats | None:
    """From one side of the cell to the other, if the lane runs straight."""
    ways = [layout.gates[lane, to] - layout.centres[lane] for to in puzzle.graph.neighbours[lane]]
    ways = [way for way in ways if way.any()]
    if len(ways) == 1:
        return np.asarray(2 * ways[0])
    if len(ways) == 2 and ways[0] @ ways[1] < STRAIGHT_LANE * np.prod(np.linalg.norm(ways, axis=1)):
        return np.asarray(ways[1] - ways[0])
    return None
