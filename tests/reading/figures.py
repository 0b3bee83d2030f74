"""Boards of any polygons, lanes among them, drawn small with the game's lines and fades."""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import cv2
import numpy as np

from flowvision.reading.cells.regions import find_regions, line_mask
from flowvision.reading.pixels.ridges import find_ridges
from flowvision.reading.pixels.view import make_view
from samples.look import DOT_COLOURS
from solver.generator import level_on
from solver.puzzle import Graph

SIZE, FINE = 720, 2  # px; drawn this much larger, for soft edges
LINE, WALL = (110, 110, 60), (230, 230, 150)


@dataclass
class Figure:
    cells: list  # (corners, 2) each
    lanes: tuple = ()  # four corners each, the deepest first; the first and third sides are mouths

    def turned(self, degrees):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        turn = np.array([[cos, sin], [-sin, cos]])
        return Figure([cell @ turn for cell in self.cells], [lane @ turn for lane in self.lanes])

    @cached_property
    def outlines(self):
        """By node, in pixels."""
        corners = np.concatenate(self.cells)
        middle, reach = (corners.min(0) + corners.max(0)) / 2, np.ptp(corners, axis=0).max()
        return [
            (each - middle) / reach * 0.94 * SIZE + SIZE / 2 for each in [*self.cells, *self.lanes]
        ]

    @cached_property
    def sides(self):
        """Each side's two ends, with the nodes that have it."""
        found = defaultdict(list)
        for node, outline in enumerate(self.outlines):
            for ends in zip(outline, np.roll(outline, -1, 0), strict=True):
                found[tuple(sorted(tuple(np.round(end + 0.00137, 2)) for end in ends))].append(node)
        lanes = len(self.cells)
        return [
            (ends, nodes[:1] if min(nodes) >= lanes else nodes) for ends, nodes in found.items()
        ]

    @property
    def centres(self):
        return np.array([outline.mean(0) for outline in self.outlines])

    @property
    def edges(self):
        return sorted(tuple(nodes) for _, nodes in self.sides if len(nodes) == 2)

    def level(self, seed=1):
        """With no dot in a lane, as in the game."""
        names = tuple(f"n{node}" for node in range(len(self.outlines)))
        graph = Graph(names, tuple(map(tuple, (self.centres / 50).tolist())), tuple(self.edges))
        levels = (level_on(graph, seed)[0] for seed in range(100 * seed, 100 * seed + 100))
        return next(each for each in levels if max(map(max, each.dots.values())) < len(self.cells))

    def draw(self, dots=None, pipes=None):
        canvas = np.zeros((SIZE * FINE, SIZE * FINE, 3), np.uint8)
        for lane in self.outlines[len(self.cells) :]:
            self._fade(canvas, [lane])
            for wall in lane[[1, 2]], lane[[3, 0]]:
                _line(canvas, wall, WALL, 6.5)
        if self.lanes:
            over = np.array(self.outlines[len(self.cells) :], np.float32)
            band = [
                cell
                for cell in self.outlines[: len(self.cells)]
                if any(cv2.pointPolygonTest(lane, cell.mean(0), False) > 0 for lane in over)
            ]
            self._fade(canvas, band)
        for ends, nodes in sorted(self.sides, key=lambda side: -len(side[1])):
            if nodes[0] < len(self.cells):
                _line(canvas, ends, *((LINE, 2) if len(nodes) == 2 else (WALL, 6.5)))
        radius = 0.7 * min(
            cv2.pointPolygonTest(cell.astype(np.float32), cell.mean(0), True)
            for cell in self.outlines[: len(self.cells)]
        )
        gates = {frozenset(nodes): np.mean(ends, 0) for ends, nodes in self.sides}
        for (label, ends), colour in zip((dots or {}).items(), DOT_COLOURS, strict=False):
            path = (pipes or {}).get(label, ())
            for step in pairwise(path):
                near, far = self.centres[list(step)]
                _line(canvas, [near, gates[frozenset(step)], far], colour, radius)
            for end in ends:
                _line(canvas, self.centres[[end, end]], colour, 2 * radius)
        return cv2.resize(canvas, (SIZE, SIZE), interpolation=cv2.INTER_AREA)

    @staticmethod
    def _fade(canvas, outlines):
        """What lies beneath these keeps a sixth of its light, and dims as it comes near."""
        shade = np.zeros((SIZE // 4, SIZE // 4), np.float32)
        for outline in outlines:
            cv2.fillPoly(shade, [(outline / 4).round().astype(np.int32)], 1)
        shade = np.minimum(1, 1.5 * cv2.GaussianBlur(shade, (0, 0), 2.5))
        canvas[:] = canvas * cv2.resize(1 - 0.85 * shade, canvas.shape[:2])[..., None]


def _line(canvas, points, colour, width):
    fine = (np.array(points) * FINE).round().astype(np.int32)
    cv2.polylines(canvas, [fine], False, colour, round(width * FINE) - 1)


def _box(left, top, width=1, height=1):
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], float) + np.array(
        [left, top]
    )


def squares(cols, rows):
    return Figure([_box(col, row) for row, col in product(range(rows), range(cols))])


def hexagons(side):
    """Flat side up."""
    corners = np.array([(math.cos(at), math.sin(at)) for at in np.arange(6) * math.tau / 6])
    places = product(range(1 - side, side), repeat=2)
    return Figure(
        [
            corners + np.array([1.5 * col, math.sqrt(3) * (row + col / 2)])
            for row, col in places
            if abs(row + col) < side
        ]
    )


def triangles(side):
    """They fill a hexagon."""
    axes = np.array([(1, 0), (0.5, math.sqrt(3) / 2)])
    cells = (
        np.array(place) + np.array(shape)
        for place in product(range(-side, side), repeat=2)
        for shape in ([(0, 0), (1, 0), (0, 1)], [(1, 0), (1, 1), (0, 1)])
    )
    return Figure([c @ axes for c in cells if np.abs(np.c_[c, c.sum(1)]).max() <= side])


def rings(sectors, count=2):
    def corner(ring, sector):
        angle = math.tau * sector / sectors
        return (sectors / 5.5 + ring) * np.array([math.sin(angle), -math.cos(angle)])

    around = ((0, 0), (0, 1), (1, 1), (1, 0))
    return Figure(
        [
            np.array([corner(ring + out, sector + on) for out, on in around])
            for ring, sector in product(range(count), range(sectors))
        ]
    )


def windmill(lanes, sectors):
    """Two rings, with lanes across the hole in their middle."""
    cells = rings(sectors).cells
    starts = range(0, sectors // 2, sectors // 2 // lanes)
    return Figure(cells, [np.r_[cells[at][:2], cells[at + sectors // 2][:2]] for at in starts])


def overpass(lanes, band):
    """Squares, of which `band` rows run over so many lanes."""
    places = product(range(band + 6), range(lanes + 4))
    return Figure(
        [
            _box(col, row)
            for row, col in places
            if not (2 <= col < 2 + lanes and row in (2, band + 3))
        ],
        [_box(2 + lane, 2, 1, band + 2) for lane in range(lanes)],
    )


def view_of(picture):
    return make_view(picture, (0, 0, picture.shape[1], picture.shape[0]))


def regions_of(picture):
    view = view_of(picture)
    return find_regions(line_mask(view, find_ridges(view)))


def joins(figure, mesh):
    """The mesh's sides between the figure's cells, as pairs of the figure's nodes."""
    node_of = {
        int(np.linalg.norm(mesh.centres - centre, axis=1).argmin()): node
        for node, centre in enumerate(figure.centres[: len(figure.cells)])
    }
    assert len(node_of) == len(figure.cells), "two cells were merged"
    pairs = [pair for pair in mesh.sides.tolist() if set(pair) <= node_of.keys()]
    return sorted(tuple(sorted(map(node_of.get, pair))) for pair in pairs)
