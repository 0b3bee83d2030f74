"""Paints out what would show through a solution: a player's own pipes, and bridges' rails."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from flowvision.drawing import brush
from flowvision.drawing.routes import cell_span, is_jump
from flowvision.drawing.sides import sort_sides
from flowvision.layout import Colour, Floats, Layout, Pixels
from flowvision.reading.result import Reading
from solver.geometry.base import polygon

FLOOR_RING = 0.8  # of the way from a cell's centre to its outline: past the dot, short of a wall
DOT_RING = np.array(polygon(12, 0.75))  # in dot radii: past most of a letter, short of the rim
DOT_SHADES = 45  # levels of 255 by which JPEG and glare vary the colour of one dot
# Unplayed cells whose floor stands in for a played cell's: enough to outvote a streak of the
# game's background, and few enough to follow the light across a photo.
NEAREST_CELLS = 25
FEWEST_UNPLAYED = 5  # cells; fewer say too little about the floor
INSIDE_LINES = 0.95  # of a cell: all of a bridge's rails that can go without harming its lines
WALL_REACH = 0.075  # of a cell, either side of an outline: as thick as the game's walls get
BESIDE_WALL = 0.11  # of a cell from its outline: past a wall, short of a dot
CONTRAST = (22, 45)  # levels of 255 from the floor, over which a pixel turns from noise to line
GHOST_CELL = 0.9  # cells that an old pipe runs on past a warp's gate
GHOST_HALF_WIDTH = 0.475  # of a cell, which spares the ghost cell's own lines


def floor_colour(picture: Pixels, layout: Layout, node: int) -> Floats:
    """The colour of a cell where it has no dot, pipe or line."""
    outline, centre = layout.outlines[node], layout.centres[node]
    following = np.concatenate([outline[1:], outline[:1]])
    rim = np.concatenate([outline, outline * 0.85 + following * 0.15])
    return _median(_sample(picture, centre + (rim - centre) * FLOOR_RING))


def dot_colour(picture: Pixels, layout: Layout, node: int) -> Floats:
    """The colour round a dot's sign."""
    return _median(_sample(picture, layout.centres[node] + DOT_RING * layout.dot_radii[node]))


def as_colour(levels: Floats) -> Colour:
    red, green, blue = (round(level) for level in levels.tolist())
    return red, green, blue


def cleared(reading: Reading, bridge_nodes: Sequence[int], wiped: Set[int]) -> Pixels:
    """A copy of the picture with the `wiped` cells as they were before play, and bridges bare."""
    canvas, layout = reading.picture.copy(), reading.layout
    for node in bridge_nodes:
        if node not in wiped:
            centre = layout.centres[node]
            inside = centre + (layout.outlines[node] - centre) * INSIDE_LINES
            brush.fill(canvas, inside, as_colour(floor_colour(reading.picture, layout, node)))
    if wiped:
        _cover_played(canvas, reading, sorted(wiped))
    return canvas


def _cover_played(canvas: Pixels, reading: Reading, played: list[int]) -> None:
    """Repaints the played cells and their thin lines, then puts back their walls and dots."""
    picture, layout = reading.picture, reading.layout
    floors = np.array([floor_colour(picture, layout, at) for at in range(len(layout.centres))])
    span = float(np.median([cell_span(layout, node) for node in played]))
    for node, bare in zip(played, _bare_floors(reading, floors, played), strict=True):
        brush.fill(canvas, layout.outlines[node], bare)
        _cover_ghost_cells(canvas, reading, node, floors[node], bare)
    sides = sort_sides(reading.puzzle, layout, played)
    if len(sides.open):
        width, colour = _grid_line(picture, sides.open, span)
        brush.lines(canvas, np.concatenate([sides.open, sides.warps]), width, colour)
    for segment in np.concatenate([sides.walls, sides.border]):
        _restore_wall(canvas, picture, segment, span)
    for label, nodes in reading.puzzle.dots.items():
        for node in set(played).intersection(nodes):
            brush.disc(canvas, layout.centres[node], layout.dot_radii[node], reading.colours[label])


def _bare_floors(reading: Reading, floors: Floats, played: list[int]) -> list[Colour]:
    """What each played cell looked like before its tint."""
    layout = reading.layout
    unplayed = np.setdiff1d(np.arange(len(floors)), [*played, *reading.played])
    if len(unplayed) < FEWEST_UNPLAYED:
        if np.ptp(floors, axis=0).max() < CONTRAST[0]:  # an app that does not tint
            return [as_colour(_median(floors))] * len(played)
        # Tints only lighten a dark board, and only darken a light one.
        extreme = floors.min() if floors.mean() < 128 else floors.max()
        return [as_colour(np.full(3, extreme))] * len(played)
    distances = np.linalg.norm(layout.centres[played, None] - layout.centres[unplayed], axis=2)
    nearest = unplayed[np.argsort(distances, axis=1)[:, :NEAREST_CELLS]]
    return [as_colour(levels) for levels in np.median(floors[nearest], axis=1)]


def _cover_ghost_cells(
    canvas: Pixels, reading: Reading, node: int, floor: Floats, bare: Colour
) -> None:
    """The game carries a pipe on past a warp, into a cell outside the border."""
    layout = reading.layout
    for other in reading.puzzle.graph.neighbours[node]:
        if not is_jump(layout, node, other):
            continue
        gate = np.array(layout.gates[node, other])
        outward = 2 * (gate - layout.centres[node])
        beyond = _sample(reading.picture, (gate + 0.1 * outward)[None])[0]
        if np.abs(beyond - floor).max() > CONTRAST[1] + CONTRAST[0] and other in reading.played:
            aside, end = GHOST_HALF_WIDTH * outward[::-1] * (1, -1), gate + GHOST_CELL * outward
            ghost = np.array([gate + aside, end + aside, end - aside, gate - aside])
            brush.fill(canvas, ghost, bare)


def _grid_line(picture: Pixels, segments: Floats, span: float) -> tuple[float, Colour]:
    """The width and colour of the ordinary lines, from cuts across them clear of the pipes."""
    along = segments[:, 1] - segments[:, 0]
    normals = along[:, ::-1] * (1, -1) / np.linalg.norm(along, axis=1, keepdims=True).clip(1e-6)
    reach = max(3, round(WALL_REACH * span))
    offsets = np.arange(-reach, reach + 1)[:, None]
    cuts = _sample(picture, (segments[:, 0] + 0.18 * along)[:, None] + offsets * normals[:, None])
    contrast = np.abs(cuts - (cuts[:, :1] + cuts[:, -1:]) / 2).sum(axis=2)
    peaks = cuts[np.arange(len(cuts)), contrast.argmax(axis=1)]
    widths = (contrast > contrast.max(axis=1, keepdims=True) / 2).sum(axis=1)
    return float(np.median(widths)), as_colour(_median(peaks))


def _restore_wall(canvas: Pixels, picture: Pixels, segment: Floats, span: float) -> None:
    """Along a closed side, whatever stood out from the floors on both sides of it is a wall."""
    box, corner = brush.box_around(canvas, segment, WALL_REACH * span)
    before = picture[box]
    if not before.size:
        return
    along = segment[1] - segment[0]
    aside = along[::-1] * (1, -1) / (np.hypot(*along) or 1) * BESIDE_WALL * span
    floors = _sample(picture, segment.mean(axis=0) + np.array([aside, -aside]))
    contrast = np.minimum(*(_difference(before, floor) for floor in floors))
    band = np.zeros(before.shape[:2], np.uint8)
    beads = [(x, y, WALL_REACH * span) for x, y in (segment - corner).tolist()]
    brush.stroke(band, beads, (255, 255, 255))
    opacity = ((contrast - CONTRAST[0]) / (CONTRAST[1] - CONTRAST[0])).clip(0, 1)
    brush.blend(canvas[box], before, opacity * (band > 0))


def _difference(pixels: Pixels, colour: Floats) -> NDArray[np.float32]:
    """In the channel that differs most."""
    channels = np.abs(pixels - colour.astype(np.float32)).transpose(2, 0, 1)
    return np.asarray(np.maximum(np.maximum(channels[0], channels[1]), channels[2]))


def _sample(picture: Pixels, points: Floats) -> Floats:
    cols = np.rint(points[..., 0]).astype(int).clip(0, picture.shape[1] - 1)
    rows = np.rint(points[..., 1]).astype(int).clip(0, picture.shape[0] - 1)
    return np.asarray(picture[rows, cols], float)


def _median(colours: Floats) -> Floats:
    return np.asarray(np.median(colours, axis=0))
