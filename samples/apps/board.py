"""The cells of another app's board, and the lines or gaps between them."""

from collections.abc import Mapping

import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.sides import dashes, sort_sides
from flowvision.layout import Colour, Floats, Layout, Pixels
from flowvision.palette import mix
from samples.apps.look import AppLook
from solver.puzzle import Puzzle

DASHES = {"dashed": (0.2, 0.6), "dotted": (0.1, 0.45)}  # the period in cells, and the inked share
WALL = 0.11  # cells wide


def draw_cells(
    canvas: Pixels, puzzle: Puzzle, layout: Layout, look: AppLook, fills: Mapping[int, Colour]
) -> None:
    """`look.cell` is in the canvas's pixels. `fills` are the floors that differ, by node."""
    width = look.line_width * look.cell
    for node, (centre, outline) in enumerate(zip(layout.centres, layout.outlines, strict=True)):
        odd = sum(puzzle.cells[node] or ()) % 2
        floor = fills.get(node, mix(look.floor, look.ink, look.chequer * odd))
        if look.lines not in ("gaps", "outlined"):
            brush.fill(canvas, outline, floor)
            continue
        gap = look.line_width + (0.06 if look.lines == "outlined" else 0)
        tile = rounded(centre + (outline - centre) * (1 - gap), look.rounding)
        brush.fill(canvas, tile, floor)
        if look.lines == "outlined":
            brush.line(canvas, np.concatenate([tile, tile[:1]]), width, look.line)


def draw_lines(canvas: Pixels, puzzle: Puzzle, layout: Layout, look: AppLook) -> None:
    sides, width = sort_sides(puzzle, layout), look.line_width * look.cell
    if look.lines == "solid":
        _rule(canvas, np.concatenate([sides.open, sides.border]), width, look.line, width / 2)
    elif look.lines in DASHES:
        period, share = DASHES[look.lines]
        pieces = dashes(np.concatenate([sides.open, sides.border]), period * look.cell, share)
        _rule(canvas, pieces, width, look.line, 0)
    for segments, thickness in ((sides.border, look.border), (sides.walls, WALL)):
        if thickness:
            _rule(canvas, segments, thickness * look.cell, look.ink, thickness * look.cell / 2)


def rounded(outline: Floats, rounding: float) -> Floats:
    """Each corner becomes a curve that takes up this share of both its sides."""
    if not rounding:
        return outline
    angles = np.linspace(0, np.pi / 2, 7)[:, None, None]
    before, after = (rounding * (np.roll(outline, way, axis=0) - outline) for way in (1, -1))
    curves = outline + before * (1 - np.sin(angles)) + after * (1 - np.cos(angles))
    return np.asarray(curves.swapaxes(0, 1).reshape(-1, 2))


def _rule(canvas: Pixels, segments: Floats, width: float, colour: Colour, overshoot: float) -> None:
    """Square-ended lines, which meet in a sharp corner if they overshoot by half their width."""
    for start, end in segments:
        past = (end - start) * overshoot / np.linalg.norm(end - start)
        beads = [(x, y, width / 2) for x, y in (start - past, end + past)]
        brush.stroke(canvas, beads, colour, round_ends=False)
