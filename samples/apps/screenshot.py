"""Draws a level in another app's look, with the truth about it."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.plan import moved, plan_layout
from flowvision.layout import Colour, Floats, Layout, Pixels
from flowvision.palette import mix
from flowvision.reading.result import Reading
from samples.apps.board import draw_cells, draw_lines
from samples.apps.fonts import FACES
from samples.apps.furniture import MARGINS, Screen, draw_furniture
from samples.apps.look import AppLook, random_look
from samples.apps.marks import draw_mark, pair_texts
from samples.apps.palettes import pair_colours
from samples.effects import add_noise, photograph_reading, recompress
from samples.screenshot import OVERSAMPLING, shrunk
from samples.touch import draw_halo, draw_pointer
from solver import solve
from solver.generator import random_level
from solver.puzzle import Paths, Puzzle

PEN: Colour = (30, 90, 220)  # for the lines between marks that have no colour
SIZES = ((5, 5), (5, 5), (6, 6), (7, 7), (7, 7), (8, 8), (9, 9), (10, 10), (12, 12), (6, 9), (9, 6))
LEVELS_PER_SIZE = 4
POINTER = 20  # pixels high


def random_screenshot(seed: int, faces: Sequence[str] = FACES) -> tuple[AppLook, Reading]:
    """A rectangular level in `random_look(seed)`. One in four has some pipes drawn."""
    random, look = Random(f"level {seed}"), random_look(seed, faces)
    puzzle = random_level("square", *random.choice(SIZES), random.randrange(LEVELS_PER_SIZE))
    played = {}
    if random.random() < 0.25:
        for label, path in solve(puzzle).paths.items():
            if length := random.choice((0, len(path), len(path), random.randint(2, len(path)))):
                played[label] = path[:length]
    return look, stage_app(puzzle, look, played)


def stage_app(puzzle: Puzzle, look: AppLook, played: Paths | None = None) -> Reading:
    """The reading that a perfect reader gives. `played` holds the pipes already drawn."""
    if puzzle.grid is None or puzzle.graph.warps or puzzle.graph.tiles:
        raise ValueError("other apps' looks take a grid without bridges or warps")
    random, played, pairs = Random(look.seed), played or {}, len(puzzle.dots)
    plain = mix(look.floor, look.ink, 0.25) if look.dot == "cell" else look.ink
    shades = (
        pair_colours(look.palette, pairs, look.floor, random) if look.palette else [plain] * pairs
    )
    colours = dict(zip(puzzle.dots, shades, strict=True))
    texts = dict(zip(puzzle.dots, pair_texts(look.text, pairs, random), strict=True))

    large = replace(
        look, cell=look.cell * OVERSAMPLING, line_width=max(look.line_width, 1 / look.cell)
    )
    screen, layout = _lay_out(puzzle, large, random)
    draw_furniture(screen)
    _draw_board(screen.canvas, puzzle, layout, large, colours, played)
    for label, ends in puzzle.dots.items():
        for node in ends:
            draw_mark(screen.canvas, layout.centres[node], large, colours[label], texts[label])
    if look.halo and played:
        label, path = list(played.items())[-1]
        draw_halo(screen.canvas, layout.centres[path[-1]], large.cell, colours[label])
    if look.pointer:
        tip = np.array([random.uniform(*ends) for ends in screen.board.T])
        draw_pointer(screen.canvas, tip, min(POINTER * OVERSAMPLING, large.cell / 2))

    picture, layout = shrunk(screen.canvas, layout)
    if look.shade or look.mottle:
        picture = _unevenly_lit(picture, look)
    covered = frozenset(node for path in played.values() for node in path)
    return _worn(Reading(puzzle, picture, layout, colours, covered), look, random)


def _lay_out(puzzle: Puzzle, look: AppLook, random: Random) -> tuple[Screen, Layout]:
    plan, stretch = plan_layout(puzzle, look.cell, margin=0), np.array([look.aspect, 1])
    layout = Layout(
        plan.centres * stretch,
        tuple(outline * stretch for outline in plan.outlines),
        plan.dot_radii * min(1, look.aspect),
        {step: (x * look.aspect, y) for step, (x, y) in plan.gates.items()},
    )
    extent = np.concatenate(layout.outlines).max(axis=0)
    unit = float(np.sqrt(extent.prod())) / random.uniform(9, 14)
    edge = look.cell * (max(look.border, look.line_width) / 2 + random.choice((0, 0.1, 0.4)))
    before, after = np.reshape(MARGINS[look.furniture], (2, 2)) * unit + edge
    width, height = np.ceil((before + extent + after) / OVERSAMPLING).astype(int) * OVERSAMPLING
    canvas = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(canvas, (0, 0), (width, height), look.paper, cv2.FILLED)
    board = np.array([before, before + extent])
    return Screen(canvas, board, unit, look, random), moved(layout, 1, before)


def _draw_board(
    canvas: Pixels,
    puzzle: Puzzle,
    layout: Layout,
    look: AppLook,
    colours: dict[str, Colour],
    played: Paths,
) -> None:
    """All that lies under the marks."""
    fills = {
        node: mix(look.floor, colours[label], look.tint)
        for label, path in played.items()
        for node in path
        if look.tint
    }
    if look.dot == "cell":
        fills |= {node: colours[label] for label, ends in puzzle.dots.items() for node in ends}
    draw_cells(canvas, puzzle, layout, look, fills)
    draw_lines(canvas, puzzle, layout, look)
    width = look.pipe_width * look.cell * min(1, look.aspect)
    for label, path in played.items():
        course: Floats = layout.centres[list(path)]
        for end, inner in ((0, 1), (-1, -2)):
            if (
                look.dot in ("none", "cell")
                and look.text != "none"
                and path[end] in puzzle.dots[label]
            ):
                course[end] += 0.42 * (layout.centres[path[inner]] - course[end])  # spares the text
        brush.line(canvas, course, width, colours[label] if look.palette else PEN)
    if played and look.lines_on_top:
        draw_lines(canvas, puzzle, layout, look)


def _unevenly_lit(picture: Pixels, look: AppLook) -> Pixels:
    height, width = picture.shape[:2]
    knots = np.random.default_rng(look.seed).uniform(-1, 1, (24, 8)).astype(np.float32)
    blotches = cv2.resize(knots, (width, height), interpolation=cv2.INTER_CUBIC)
    light = np.linspace(1, 1 - look.shade, height, dtype=np.float32)[:, None, None]
    lit = picture * light + 255 * look.mottle * blotches[..., None]
    return np.asarray(lit.clip(0, 255), np.uint8)


def _worn(reading: Reading, look: AppLook, random: Random) -> Reading:
    match look.wear:
        case "jpeg":
            return replace(reading, picture=recompress(reading.picture, random.randint(45, 90)))
        case "noise":
            return replace(
                reading, picture=add_noise(reading.picture, look.seed, random.uniform(2, 7))
            )
        case "blur":
            blurred = cv2.GaussianBlur(
                reading.picture, (0, 0), look.cell * random.uniform(0.01, 0.02)
            )
            return replace(reading, picture=recompress(np.asarray(blurred, np.uint8), 85))
        case "photo":
            return photograph_reading(reading, look.seed)
    return reading
