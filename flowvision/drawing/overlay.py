"""Draws a solution over a picture of its board, as the game shows a finished level."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import cv2
import numpy as np

from flowvision.drawing import brush, lanes, signs
from flowvision.drawing.bridges import Bridge, find_bridges
from flowvision.drawing.cover import DOT_SHADES, as_colour, cleared, floor_colour
from flowvision.drawing.marks import draw_marks
from flowvision.drawing.routes import PIPE_SPAN, cell_span, route
from flowvision.drawing.scene import PLAIN, LabelledPipe, Scene
from flowvision.drawing.words import with_caption
from flowvision.layout import Colour, Pixels
from flowvision.palette import ink_on, mix
from flowvision.reading.result import Reading
from solver.puzzle import Paths

TINT = 0.2  # how much of its pipe's colour a cell takes
STRIP = 256  # rows tinted at a time, which bounds the memory that a huge picture takes
DOT_FACE = (0.74, 0.84)  # dot radii over which the picture's own dot, and letter, give way to ours
WARP_FADE = (0.25, 0.75)  # cells past a warp's gate over which a pipe fades out
RAIL_STRENGTH = 0.92  # of the way from the floor's colour to white, or to black on a light board


def draw_overlay(reading: Reading, paths: Paths, scene: Scene = PLAIN) -> Pixels:
    """A copy of the picture with the given pipes, which may be only some, or unfinished.

    Nothing changes outside the board's cells but the half cell past a warp that a pipe takes,
    and the scene's tags and caption.
    """
    overlay = Overlay(reading, scene)
    return overlay.paint(overlay.bare, paths)  # in place: a second copy of a huge picture won't fit


class Overlay:
    """Clears a board once, for any number of drawings."""

    def __init__(self, reading: Reading, scene: Scene = PLAIN) -> None:
        self._reading, self._scene = reading, scene
        self._bare_signs = signs.has_bare_signs(reading)
        everything = range(len(reading.layout.centres))
        redrawn = set(everything if scene.redrawn is None else scene.redrawn)
        bridges = find_bridges(reading.puzzle, reading.layout)
        self._bridges = [bridge for bridge in bridges if redrawn.intersection(bridge.lanes)]
        self._redrawn = redrawn.union(*(bridge.lanes for bridge in self._bridges))
        self._wiped = self._redrawn & reading.played.union(*(pipe.nodes for pipe in reading.pipes))
        decks = [bridge.lanes[0] for bridge in self._bridges]
        self.bare = cleared(reading, decks, self._wiped)
        self._floors = {at: as_colour(floor_colour(self.bare, reading.layout, at)) for at in decks}

    def draw(self, paths: Paths) -> Pixels:
        return self.paint(self.bare.copy(), paths)

    def paint(self, canvas: Pixels, paths: Paths) -> Pixels:
        reading = self._reading
        pipes = [*self._redrawn_parts(), *paths.items()]
        colour_at = {
            node: reading.colours[label]
            for label, path in pipes
            for node in self._redrawn.intersection(path)
        }
        on_top = dict(colour_at)
        for lane, (label, path) in lanes.by_lane(pipes, reading.layout):
            with lanes.beneath(canvas, reading, lane):
                self._tint(canvas, {lane: on_top.pop(lane)} if lane in on_top else {})
                self._draw_pipe(canvas, label, path)
        self._tint(canvas, on_top)
        for label, path in lanes.on_top(pipes, reading.layout):
            self._draw_pipe(canvas, label, path)
        for bridge in self._bridges:
            self._draw_bridge(canvas, bridge, colour_at)
        covered = self._wiped.union(*(path for _, path in pipes))
        for label, nodes in reading.puzzle.dots.items():
            colour = reading.colours[label]
            for node in nodes:
                if self._bare_signs:
                    signs.frame_sign(canvas, reading, node, colour)
                elif node in covered:
                    self._restore_dot(canvas, node, colour)
                if self._scene.letters and (
                    self._bare_signs or signs.is_on_tile(reading, node, colour)
                ):
                    signs.cover_sign(canvas, reading.layout, node, colour)
        draw_marks(canvas, reading, paths, self._scene)
        return with_caption(canvas, [reading.layout], self._scene.caption)

    def _redrawn_parts(self) -> Iterator[LabelledPipe]:
        """The stretches of the standing pipes that run through redrawn cells."""
        for label, nodes in self._scene.standing:
            for kept, run in groupby(pairwise(nodes), self._redrawn.isdisjoint):
                if not kept:
                    steps = list(run)
                    yield label, (steps[0][0], *(node for _, node in steps))

    def _tint(self, canvas: Pixels, colour_at: dict[int, Colour]) -> None:
        """Towards the pipe's own colour, which leaves a dot of any shape as it is."""
        if not colour_at:
            return
        outlines = self._reading.layout.outlines
        nodes = np.array(sorted(colour_at, reverse=True))  # a bridge's upper lane last
        corners = np.concatenate([outlines[node] for node in nodes])
        box, corner = brush.box_around(canvas, corners, 0)
        starts = np.cumsum([0, *(len(outlines[node]) for node in nodes[:-1])])
        heights = corners[:, 1] - corner[1]
        tops, bottoms = np.minimum.reduceat(heights, starts), np.maximum.reduceat(heights, starts)
        board = canvas[box]
        for top in range(0, len(board) if board.size else 0, STRIP):
            strip = board[top : top + STRIP]
            layer, origin = strip.copy(), corner + np.array([0, top])
            for node in nodes[(tops < top + STRIP) & (bottoms > top - 1)].tolist():
                brush.fill(layer, outlines[node] - origin, colour_at[node])
            strip[:] = cv2.addWeighted(strip, 1 - TINT, layer, TINT, 0)

    def _draw_pipe(self, canvas: Pixels, label: str, path: tuple[int, ...]) -> None:
        pipe = route(self._reading.puzzle, self._reading.layout, path)
        for node, other in pipe.exits:
            self._draw_warp_tail(canvas, node, other, self._reading.colours[label])
        draw_run = signs.draw_edged if self._bare_signs else brush.stroke
        for run in pipe.runs:
            draw_run(canvas, run, self._reading.colours[label])

    def _draw_warp_tail(self, canvas: Pixels, node: int, other: int, colour: Colour) -> None:
        layout = self._reading.layout
        gate, span = np.array(layout.gates[node, other]), cell_span(layout, node)
        outward = gate - layout.centres[node]
        outward /= np.hypot(*outward) or 1
        ends = np.array([gate, gate + outward * WARP_FADE[1] * span])
        if np.linalg.norm(layout.centres - ends[1], axis=1).min() < span / 2:
            return  # it would run into another cell
        box, corner = brush.box_around(canvas, ends, PIPE_SPAN * span)
        layer = canvas[box].copy()
        if layer.size:
            brush.line(layer, ends - corner, PIPE_SPAN * span, colour)
            x, y = brush.coordinates(box)
            past = ((x - gate[0]) * outward[0] + (y - gate[1]) * outward[1]) / span
            brush.blend(canvas[box], layer, np.interp(past, WARP_FADE, (1, 0)))

    def _draw_bridge(self, canvas: Pixels, bridge: Bridge, colour_at: dict[int, Colour]) -> None:
        floor = self._floors[bridge.lanes[0]]
        under = next((colour_at[lane] for lane in bridge.lanes[1:] if lane in colour_at), None)
        if over := colour_at.get(bridge.lanes[0]):
            brush.fill(canvas, bridge.deck, over)
            brush.fill(canvas, bridge.arch, under or mix(floor, over, TINT))
        elif under:
            brush.fill(canvas, bridge.deck, mix(floor, under, TINT))
        bridge.draw_rails(canvas, mix(floor, ink_on(floor), RAIL_STRENGTH))

    def _restore_dot(self, canvas: Pixels, node: int, colour: Colour) -> None:
        layout = self._reading.layout
        centre, radius = layout.centres[node], float(layout.dot_radii[node])
        box, _ = brush.box_around(canvas, centre[None], radius * DOT_FACE[1])
        x, y = brush.coordinates(box)
        distance = np.sqrt((x - float(centre[0])) ** 2 + (y - float(centre[1])) ** 2) / radius
        opacity = ((DOT_FACE[1] - distance) / (DOT_FACE[1] - DOT_FACE[0])).clip(0, 1)
        face = self._reading.picture[box]
        if face.size:
            brush.blend(canvas[box], face, opacity * _within_dot(face, colour))


def _within_dot(face: Pixels, colour: Colour) -> Pixels:
    """1 on a dot and its letter, 0 on the floor beside a dot that is oval or off its centre."""
    levels = np.array(colour, dtype=float)
    alike = cv2.inRange(face, levels - DOT_SHADES, levels + DOT_SHADES)
    rims, _ = cv2.findContours(alike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not rims:
        return np.ones(face.shape[:2], np.uint8)
    mask = np.zeros(face.shape[:2], np.uint8)
    cv2.fillConvexPoly(mask, cv2.convexHull(np.concatenate(rims)), (1,))
    return mask
