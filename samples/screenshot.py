"""Draws a level as a screenshot of the game would show it."""

import math
from dataclasses import replace
from random import Random
from typing import Any

import cv2
import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.bridges import find_bridges
from flowvision.drawing.plan import has_disc_cells, moved, plan_layout
from flowvision.drawing.routes import cell_span, route
from flowvision.drawing.sides import dashes, sort_sides
from flowvision.layout import Colour, Floats, Layout, Pixels
from flowvision.palette import ink_on, marks_for
from flowvision.reading.result import Reading
from samples import backdrop, freeform
from samples.ghosts import DASH_PERIOD, draw_ghosts
from samples.look import THICK_LINE, THIN_LINE, GameLook, Theme, choose_look, dot_colours
from samples.touch import draw_halo, draw_knob, draw_tick
from solver.geometry import RINGS, SQUARES, geometry_of
from solver.puzzle import Paths, Puzzle

PHONE = (900, 1600)
OVERSAMPLING = 2  # gives lines of fractional width the soft edges that a phone's have
SIDE_MARGIN = 0.008  # of the screen's width: the game's border all but touches the edge


def render(puzzle: Puzzle, **options: Any) -> Pixels:
    """The picture alone; the options are those of `stage`."""
    return stage(puzzle, **options).picture


def stage(
    puzzle: Puzzle,
    *,
    size: tuple[int, int] = PHONE,
    seed: int = 0,
    theme: Theme = "dark",
    letters: bool = False,
    played: Paths | None = None,
    bright_tints: bool = False,
    touches: bool = False,
    brightness: float = 1.0,
) -> Reading:
    """A screenshot with the truth about it: the reading that a perfect reader gives.

    `size` is (width, height); `seed` picks the pack's colour and the streaks; `played` holds the
    pipes already drawn. With `touches`, the last of them is being dragged, the first came from a
    hint, and loose ends have knobs. A free graph must come from `freeform.level`.
    """
    random, played = Random(seed), played or {}
    look, colours = choose_look(theme, random), dot_colours(puzzle.dots, theme)
    look = replace(look, bright_tints=bright_tints)
    large = size[0] * OVERSAMPLING, size[1] * OVERSAMPLING
    layout, top = _fit(puzzle, large)
    canvas = backdrop.streaks(large, layout, look, random)
    filled = {node: colours[label] for label in played for node in played[label]}
    cells = len(puzzle.graph.names)
    backdrop.draw_controls(canvas, look, f"board {random.randint(1, 150)}", _size_text(puzzle))
    status = f"pairs {len(played)} of {len(colours)}", f"{100 * len(filled) // cells}% filled"
    backdrop.draw_status(canvas, look, top, *status)

    dragged = list(played.values())[-1] if touches and played else ()
    for node in sorted(filled.keys() - dragged, reverse=True):
        brush.fill(canvas, layout.outlines[node], look.tint(filled[node]))
    dots = {node: colours[label] for label, nodes in puzzle.dots.items() for node in nodes}
    routes = {label: route(puzzle, layout, path) for label, path in played.items()}
    through = {end: colours[label] for label in routes for end in routes[label].exits}
    draw_ghosts(canvas, puzzle, layout, look, dots, through)
    _draw_lines(canvas, puzzle, layout, look)
    for label, pipe in routes.items():
        for run in pipe.runs:
            brush.stroke(canvas, run, colours[label])
    for bridge in find_bridges(puzzle, layout):
        if any(lane in filled for lane in bridge.lanes):
            brush.fill(canvas, bridge.deck, filled.get(bridge.lanes[0], look.paper))
            brush.fill(canvas, bridge.arch, filled.get(bridge.lanes[1], look.paper))
        bridge.draw_rails(canvas, look.ink)
    for label, mark in marks_for(puzzle).items():
        for node in puzzle.dots[label]:
            _draw_dot(canvas, puzzle, layout, node, colours[label], mark if letters else "")
    if dragged:
        _draw_touches(canvas, puzzle, layout, colours, played)

    picture, layout = shrunk(canvas, layout)
    return Reading(
        puzzle,
        np.asarray(cv2.convertScaleAbs(picture, alpha=brightness), np.uint8),
        layout,
        {label: _dimmed(colour, brightness) for label, colour in colours.items()},
        frozenset(filled),
    )


def shrunk(canvas: Pixels, layout: Layout) -> tuple[Pixels, Layout]:
    """An oversampled canvas and its layout, at the screen's size."""
    scale = 1 / OVERSAMPLING
    picture = cv2.resize(canvas, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.asarray(picture, np.uint8), moved(layout, scale, ((scale - 1) / 2, (scale - 1) / 2))


def _fit(puzzle: Puzzle, size: tuple[int, int]) -> tuple[Layout, float]:
    """The board as large as the screen allows, and the top of it, ghost cells included."""
    layout = freeform.layout_of(puzzle)
    if layout is None:
        if has_disc_cells(puzzle):
            raise ValueError("this graph has no cells to draw; use samples.freeform.level")
        layout = plan_layout(puzzle, cell=1)
    if (geometry := geometry_of(puzzle)) and geometry.transposed_in_game:
        layout = _transposed(layout)
    corners = np.concatenate(layout.outlines)
    ghost = 1 if puzzle.graph.warps else 0
    low, high = corners.min(axis=0) - ghost, corners.max(axis=0) + ghost
    header, footer = backdrop.HEADER * min(size), backdrop.FOOTER * min(size)
    room = np.array([size[0] * (1 - 2 * SIDE_MARGIN), size[1] - header - footer])
    scale = float((room / (high - low)).min())
    shift = np.array([size[0] - 1, size[1] + header - footer]) / 2 - (low + high) / 2 * scale
    return moved(layout, scale, shift), float(low[1] * scale + shift[1])


def _transposed(layout: Layout) -> Layout:
    """The game's hexagons stand flat side up, so a row of the text is a column on screen."""
    return Layout(
        layout.centres[:, ::-1],
        tuple(outline[:, ::-1] for outline in layout.outlines),
        layout.dot_radii,
        {step: (y, x) for step, (x, y) in layout.gates.items()},
    )


def _draw_lines(canvas: Pixels, puzzle: Puzzle, layout: Layout, look: GameLook) -> None:
    """A plain rectangle's border is dim and may be thin; any other is thick, and often pale."""
    sides, unit, grid = sort_sides(puzzle, layout), min(canvas.shape[:2]), puzzle.grid
    thin, thick = THIN_LINE * unit, THICK_LINE * unit
    holes = bool(grid and any("#" in row for row in grid.rows))
    pale = not grid or geometry_of(puzzle) is RINGS or bool(grid.warps or (holes and grid.walls))
    plain = bool(
        grid and geometry_of(puzzle) is SQUARES and not (holes or grid.walls or grid.warps)
    )

    def draw(segments: Floats, width: float, colour: Colour, round_ends: bool = True) -> None:
        for segment in segments.tolist():
            brush.stroke(canvas, [(x, y, width / 2) for x, y in segment], colour, round_ends)

    draw(sides.open, thin, look.line)
    draw(dashes(sides.warps, DASH_PERIOD * cell_span(layout, 0), 0.6), thin, look.line, False)
    draw(
        sides.border, look.plain_border * unit if plain else thick, look.wall if pale else look.line
    )
    draw(sides.walls, thick, look.wall)
    if len(sides.warps):
        _draw_open_corners(canvas, sides.warps, thick, look.wall)


def _draw_open_corners(canvas: Pixels, warps: Floats, width: float, colour: Colour) -> None:
    """Where two warps meet at a right angle, their ghost cells' walls join in a corner."""
    ends = warps.reshape(-1, 2)
    upright = np.repeat(np.abs(warps[:, 0, 0] - warps[:, 1, 0]) < 1, 2)
    for end in ends[upright]:
        if (np.linalg.norm(ends[~upright] - end, axis=1) < 1).any():
            brush.disc(canvas, end, width / 2, colour)


def _draw_dot(
    canvas: Pixels, puzzle: Puzzle, layout: Layout, node: int, colour: Colour, mark: str
) -> None:
    centre, radius = layout.centres[node], float(layout.dot_radii[node])
    if dict(puzzle.meta).get(freeform.META_KEY, "").startswith("cube"):
        # A dot lies flat on a cube's face, so it shows as an ellipse.
        outline, angles = layout.outlines[node], np.linspace(0, math.tau, 48, endpoint=False)
        axes = np.array([outline[1] - outline[0], outline[3] - outline[0]]) * 0.35
        rim = centre + np.column_stack([np.cos(angles), np.sin(angles)]) @ axes
        brush.fill(canvas, rim, colour, smooth=True)
    else:
        brush.disc(canvas, centre, radius, colour)
    if mark:
        at = float(centre[0]), float(centre[1])
        backdrop.write(canvas, at, mark, 1.35 * radius / len(mark), ink_on(colour), "mm")


def _draw_touches(
    canvas: Pixels, puzzle: Puzzle, layout: Layout, colours: dict[str, Colour], played: Paths
) -> None:
    for rank, (label, path) in enumerate(played.items(), 1):
        end, span = layout.centres[path[-1]], cell_span(layout, path[-1])
        if rank == len(played):
            draw_halo(canvas, end, span, colours[label])
        elif path[-1] not in puzzle.dots[label]:
            draw_knob(canvas, end, span, colours[label])
        elif rank == 1:
            for node in puzzle.dots[label]:
                draw_tick(canvas, layout.centres[node], span)


def _size_text(puzzle: Puzzle) -> str:
    if puzzle.grid is None:
        return f"{len(puzzle.graph.names)} cells"
    return f"{len(puzzle.grid.rows[0])} by {len(puzzle.grid.rows)}"


def _dimmed(colour: Colour, brightness: float) -> Colour:
    red, green, blue = (min(255, round(level * brightness)) for level in colour)
    return red, green, blue
