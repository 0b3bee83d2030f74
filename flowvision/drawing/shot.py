"""A screenshot's reading, carried over to the board as the user has corrected it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.places import bare, ids_by_node
from flowvision.drawing.plan import WARP_MARGIN, moved, plan_layout
from flowvision.layout import DOT_SPAN, Colour, Floats, Layout, Pixels
from flowvision.palette import LETTER_COLOURS, with_spare_colours
from flowvision.reading.result import Reading
from solver.geometry import geometry_of
from solver.puzzle import Point, Puzzle

Box = tuple[int, int, int, int]  # x, y, width, height

NO_PIXELS = np.empty((0, 0, 3), np.uint8)
BORDER_MARGIN = 0.05  # cells: the board's own border, without the game's text above it
# In rings: how much larger a picture's innermost radius may be than that of our own plan.
RING_OFFSETS = np.linspace(-1, 3, 41)


@dataclass(frozen=True, eq=False)
class Shot:
    """A reading without its pixels, small enough to travel with every edit."""

    reading: Reading
    size: tuple[int, int]  # width, height

    @classmethod
    def of(cls, reading: Reading) -> "Shot":
        height, width = reading.picture.shape[:2]
        return cls(replace(reading, picture=NO_PIXELS), (width, height))

    @property
    def puzzle(self) -> Puzzle:
        return self.reading.puzzle

    @property
    def layout(self) -> Layout:
        return self.reading.layout

    def fits(self, puzzle: Puzzle) -> bool:
        """Whether the board is still the one in the picture, whatever its cells now hold."""
        if puzzle.grid or self.puzzle.grid:
            return bare(puzzle).grid == bare(self.puzzle).grid
        return set(puzzle.graph.names) <= set(self.puzzle.graph.names)

    def box(self) -> Box:
        """The part of the picture that the page shows."""
        margin = WARP_MARGIN if self.puzzle.graph.warps else BORDER_MARGIN
        left, top, width, height = box_around(self.layout_of(bare(self.puzzle)), margin)
        right, bottom = min(left + width, self.size[0]), min(top + height, self.size[1])
        return max(left, 0), max(top, 0), right - max(left, 0), bottom - max(top, 0)

    def colours_of(self, labels: Iterable[str]) -> dict[str, Colour]:
        """Letters that the picture lacks take the colours least like those that it has."""
        return with_spare_colours(self.reading.colours, [*LETTER_COLOURS, *labels])

    def layout_of(self, puzzle: Puzzle) -> Layout:
        """Cells and gates that were read stay as they are. New ones follow the perspective."""
        if puzzle.graph == self.puzzle.graph:
            return self.layout
        read, known = self.layout, self.known_nodes(puzzle)
        plan = self.projected_plan(puzzle) if puzzle.grid else None
        centres, outlines, radii = [], [], []
        for node, old in enumerate(known):
            source, at = (plan, node) if old is None and plan else (read, old or 0)
            centres.append(source.centres[at])
            outlines.append(source.outlines[at])
            radii.append(source.dot_radii[at])

        def new_gate(node: int, other: int, warp: bool) -> Floats:
            if plan:
                aim = plan.gates[node, other] - plan.centres[node] + centres[node]
            else:
                way = (centres[other] - centres[node]) * (-1 if warp else 1)
                aim = centres[node] + way / (np.hypot(*way) or 1) * radii[node] / DOT_SPAN
            return nearest_on(outlines[node], aim)

        gates: dict[tuple[int, int], Point] = {}
        for edge in puzzle.graph.edges:
            steps = edge, edge[::-1]
            before = [(known[node], known[other]) for node, other in steps]
            if before[0] in read.gates:
                ends = np.array([read.gates[step] for step in before])  # type: ignore[index]
            else:
                warp = edge in puzzle.graph.warps
                ends = np.array([new_gate(*step, warp) for step in steps])
                ends[:] = ends if warp else ends.mean(axis=0)
            gates.update(zip(steps, ((x, y) for x, y in ends.tolist()), strict=True))
        lower = tuple(known.index(lane) for lane in read.lower_lanes if lane in known)
        return Layout(np.reshape(centres, (-1, 2)), tuple(outlines), np.array(radii), gates, lower)

    def known_nodes(self, puzzle: Puzzle) -> list[int | None]:
        """For each node, one in the same cell as read; None where a hole was read."""
        names = {name: node for node, name in enumerate(self.puzzle.graph.names)}
        cells = {name: node for node, name in enumerate(ids_by_node(self.puzzle))}
        both = zip(puzzle.graph.names, ids_by_node(puzzle), strict=True)
        return [names.get(name, cells.get(cell)) for name, cell in both]

    def projected_plan(self, puzzle: Puzzle) -> Layout:
        plan, project = plan_in_cells(puzzle), self.projection()
        gates = project(np.array(list(plan.gates.values()))).tolist()
        return Layout(
            project(plan.centres),
            tuple(map(project, plan.outlines)),
            np.full(len(plan.centres), np.median(self.layout.dot_radii)),
            {step: (x, y) for step, (x, y) in zip(plan.gates, gates, strict=True)},
        )

    def projection(self) -> Callable[[Floats], Floats]:
        """From a grid's own coordinates to the picture's, as fits the cells that were read."""
        positions, centres = np.array(self.puzzle.graph.positions), self.layout.centres
        rings = (geometry := geometry_of(self.puzzle)) and geometry.curved
        fits = [fitted(positions, centres, offset) for offset in (RING_OFFSETS if rings else [0])]
        return min(fits, key=lambda project: float(np.abs(project(positions) - centres).sum()))

    def reading_of(self, puzzle: Puzzle, picture: Pixels) -> Reading:
        """Paints the dots that the user added on `picture`. Those erased go as old pipes do."""
        layout, colours = self.layout_of(puzzle), self.colours_of(puzzle.dots)
        was, now = labels_by_node(self.puzzle), labels_by_node(puzzle)
        played = set()
        for node, old in enumerate(self.known_nodes(puzzle)):
            changed = now.get(node) != (None if old is None else was.get(old))
            if changed and node in now:
                brush.disc(
                    picture, layout.centres[node], layout.dot_radii[node], colours[now[node]]
                )
            if changed or old in self.reading.played:
                played.add(node)
        return Reading(
            puzzle, picture, layout, colours, frozenset(played), lettered=self.reading.lettered
        )


def labels_by_node(puzzle: Puzzle) -> dict[int, str]:
    return {node: label for label, nodes in puzzle.dots.items() for node in nodes}


def plan_in_cells(puzzle: Puzzle) -> Layout:
    """A grid's plan in the grid's own coordinates, which do not shift as holes come and go."""
    plan = plan_layout(puzzle, cell=1)
    if not puzzle.graph.names:
        return plan
    return moved(plan, 1, puzzle.graph.positions[0] - plan.centres[0])


def cell_width(layout: Layout) -> float:
    return 2 * float(np.median(layout.dot_radii)) / DOT_SPAN


def box_around(layout: Layout, margin: float) -> Box:
    """`margin` is in cells."""
    corners, room = np.concatenate(layout.outlines), margin * cell_width(layout)
    left, top = (math.floor(side) for side in corners.min(axis=0) - room)
    right, bottom = (math.ceil(side) for side in corners.max(axis=0) + room)
    return left, top, right - left, bottom - top


def fitted(positions: Floats, centres: Floats, offset: float) -> Callable[[Floats], Floats]:
    """A perspective map, after moving every point `offset` further from the origin."""

    def spread(points: Floats) -> Floats:
        radii = np.linalg.norm(points, axis=1, keepdims=True)
        return np.asarray(points * (1 + offset / np.where(radii > 0, radii, 1)))

    matrix = cv2.findHomography(spread(positions), centres)[0] if len(centres) > 3 else None
    if matrix is None:  # too few cells, or all in a line: turn and scale only
        source = np.column_stack([spread(positions) @ (1, 1j), np.ones(len(positions))])
        turn, shift = np.linalg.lstsq(source, centres @ (1, 1j), rcond=None)[0]
        rows = (turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)
        matrix = np.array(rows)

    def project(points: Floats) -> Floats:
        mapped = spread(points.reshape(-1, 2)) @ matrix[:, :2].T + matrix[:, 2]
        return np.asarray(mapped[:, :2] / mapped[:, 2:])

    return project


def nearest_on(outline: Floats, points: Floats) -> Floats:
    """For one point or many, the nearest point of a closed outline."""
    sides = np.roll(outline, -1, axis=0) - outline
    offsets = points.reshape(-1, 1, 2) - outline
    shares = ((offsets * sides).sum(axis=2) / (sides**2).sum(axis=1).clip(1e-9)).clip(0, 1)
    misses = offsets - shares[..., None] * sides
    least = misses[np.arange(len(misses)), (misses**2).sum(axis=2).argmin(axis=1)]
    return np.asarray(points - least.reshape(points.shape))
