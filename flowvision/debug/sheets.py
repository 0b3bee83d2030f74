"""A picture for each stage of one reading attempt, drawn from the stages' own results."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Colour, Floats, Pixels
from flowvision.reading.attempt import Attempt
from flowvision.reading.cells.hough import Family
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.decision.assembly import Decision
from flowvision.reading.evidence.gather import BoardEvidence, Evidence
from flowvision.reading.evidence.marks import RAIL
from flowvision.reading.evidence.sides import INNER_WALL, WALL
from flowvision.reading.pixels.raster import as_pixels
from flowvision.reading.pixels.view import View

GREEN, RED, AMBER = (70, 230, 110), (255, 70, 70), (255, 190, 40)
BLUE, GREY, WHITE = (80, 190, 255), (130, 130, 130), (255, 255, 255)
BACKDROP = 0.45  # the picture's brightness under the marks
PLOT_SIZE, PLOT_RANGE = 720, 115  # px; CIELAB units from grey to the plot's edge
FONT = cv2.FONT_HERSHEY_SIMPLEX


@dataclass(frozen=True, eq=False)
class Sheet:
    stage: str
    caption: str
    pixels: Pixels
    is_view: bool = True  # drawn over the view, and not a plot


def sheets(attempt: Attempt) -> Iterator[Sheet]:
    """One for every stage that the attempt reached."""
    candidate, decision = attempt.candidate, attempt.decision
    view, ridges = candidate.view, candidate.ridges
    theme = "inverted, for a light theme" if view.light else "as it is, for a dark theme"
    yield Sheet("grey", f"The working copy in grey, {theme}.", _coloured(view.grey))
    yield Sheet(
        "threshold",
        f"White: thinner than {ridges.widest} px, and {ridges.threshold} grey levels or more over "
        "its background. The board's lines should be unbroken.",
        _coloured(ridges.mask),
    )
    if candidate.families:
        caption = "Straight lines. Green: kept. Red: dropped, as it does not run with the others."
        yield Sheet("hough", caption, _hough(view, candidate.families))
    if candidate.regions:
        labels = candidate.regions.labels
        tints = np.random.default_rng(0).integers(50, 200, (labels.max() + 2, 3), np.uint8)
        tints[-1] = 0
        pixels = as_pixels(np.maximum(tints[labels], candidate.regions.lines[..., None]))
        yield Sheet("regions", "The regions between the lines. Each cell should be one.", pixels)
    if attempt.evidence:
        yield from _evidence(view, attempt.evidence)
    if decision:
        caption = "The dots by hue (CIELAB a and b), each joined to its cluster's other dot. "
        caption += "Red ring: no partner. Amber: too close to tell."
        yield Sheet("clusters", caption, _clusters(decision), is_view=False)
        caption = "The board as read: its cells, its pairs' letters, and doubtful cells in red."
        yield Sheet("board", caption, _final(decision))


def _evidence(view: View, evidence: Evidence) -> Iterator[Sheet]:
    mesh, board = evidence.mesh, evidence if isinstance(evidence, BoardEvidence) else None
    pixels = _backdrop(view)
    for cell in sorted(
        range(len(mesh.centres)), key=lambda cell: bool(board and board.outline.cells[cell])
    ):
        _stroke(
            pixels,
            mesh.outlines[cell],
            GREEN if board and board.outline.cells[cell] else GREY,
            closed=True,
        )
    caption = "The cells that were tried, in grey, and those taken for the board, in green."
    yield Sheet("lattice" if isinstance(mesh, LatticeMesh) else "cells", caption, pixels)
    yield Sheet(
        "sides",
        f"Each side's weight, where an ordinary line is 1. Green: open. "
        f"Red: a wall (over {WALL} at the border, {INNER_WALL} inside). "
        f"Amber: unclear. Blue: a warp. A white number is a bridge's rails (over {RAIL}).",
        _sides(view, evidence),
    )
    paint = evidence.paint
    pixels = _backdrop(view)
    for cell in np.flatnonzero(paint.colours.any(1)).tolist():
        centre, width = mesh.centres[cell], mesh.widths[cell]
        corners = (centre + np.array([[-0.3], [0.3]]) * width).round().astype(int).tolist()
        cv2.rectangle(pixels, corners[0], corners[1], paint.colours[cell].tolist(), cv2.FILLED)
        if paint.painted[cell]:
            ink = AMBER if paint.unclear[cell] else WHITE if paint.dots[cell] else GREY
            cv2.rectangle(pixels, corners[0], corners[1], ink, 2)
            _write(pixels, f"{paint.sizes[cell]:.2f}", centre, width / 6, WHITE)
    yield Sheet(
        "colours",
        "The colour sampled in each cell, and its paint's size, where a dot is 1. "
        "White frame: a dot. Grey: a pipe. Amber: unclear.",
        pixels,
    )


def _hough(view: View, families: tuple[Family, ...]) -> Pixels:
    pixels = _backdrop(view)
    middle = (np.array(view.grey.shape[::-1]) - 1) / 2
    along = np.array([-1, 1]) * middle.max()
    for family in families:
        for offset, slope, kept in zip(family.offsets, family.slopes, family.kept, strict=True):
            ends = np.c_[offset + slope * along, along]
            _stroke(
                pixels, (ends if family.upright else ends[:, ::-1]) + middle, GREEN if kept else RED
            )
    return pixels


def _sides(view: View, evidence: Evidence) -> Pixels:
    mesh, sides = evidence.mesh, evidence.sides
    board = evidence if isinstance(evidence, BoardEvidence) else None
    pixels = _backdrop(view)
    warps = {side for warp in board.outline.warps for side in warp.sides} if board else set()
    shown = mesh.flanking(board.outline.cells).any(1) if board else sides.whole
    inks = np.select(
        [sides.unclear[:, None], sides.walls[:, None], sides.whole[:, None]],
        np.array([AMBER, RED, GREEN]),
        GREY,
    )
    for side in np.flatnonzero(shown):
        ink = BLUE if side in warps else tuple(inks[side].tolist())
        _stroke(pixels, mesh.courses[side], ink, thickness=3)
        _write(
            pixels,
            f"{sides.weights[side]:.1f}",
            mesh.gates[side],
            mesh.widths[mesh.sides[side, 0]] / 6,
            ink,
        )
    if board:
        for cell in np.flatnonzero(board.bridges):
            _write(
                pixels, f"{board.rails[cell]:.1f}", mesh.centres[cell], mesh.widths[cell] / 4, WHITE
            )
    return pixels


def _clusters(decision: Decision) -> Pixels:
    board = decision.board
    pixels = np.full((PLOT_SIZE, PLOT_SIZE, 3), 28, np.uint8)
    pairing = board.pairing
    spots = PLOT_SIZE / 2 * (1 + pairing.lab[:, 1:] * (1, -1) / PLOT_RANGE)
    for pair in decision.pairs:
        _stroke(pixels, spots[list(pair)], WHITE)
    for dot, spot in enumerate(spots.round().astype(int).tolist()):
        cv2.circle(
            pixels, spot, 11, board.paint.colours[board.dots[dot]].tolist(), cv2.FILLED, cv2.LINE_AA
        )
        if dot in pairing.strays or dot in pairing.close:
            cv2.circle(pixels, spot, 17, RED if dot in pairing.strays else AMBER, 2, cv2.LINE_AA)
    puzzle, cells = decision.puzzle, decision.cells
    for label, ends in puzzle.dots.items():
        spot = spots[board.dots.tolist().index(cells[ends[0]])]
        _write(pixels, label, spot + np.array([30, 0]), 14, WHITE)
    return pixels


def _final(decision: Decision) -> Pixels:
    board = decision.board
    mesh, puzzle, cells = board.mesh, decision.puzzle, decision.cells
    pixels = _backdrop(board.view)
    for cell in cells:
        _stroke(pixels, mesh.outlines[cell], GREEN, closed=True)
    for side in np.flatnonzero(decision.walls & mesh.flanking(board.outline.cells).all(1)).tolist():
        _stroke(pixels, mesh.courses[side], WHITE, thickness=5)
    for side in (side for warp in board.outline.warps for side in warp.sides):
        _stroke(pixels, mesh.courses[side], BLUE, thickness=5)
    letters = {cells[end]: label for label, ends in puzzle.dots.items() for end in ends}
    for cell, text in (
        dict.fromkeys(np.flatnonzero(board.bridges).tolist(), "+") | letters
    ).items():
        _write(pixels, text, mesh.centres[cell], mesh.widths[cell] / 3, WHITE)
    for cell in {cell for doubt in decision.doubts for cell in doubt.cells} & set(cells):
        _stroke(pixels, mesh.outlines[cell], RED, thickness=4, closed=True)
        below = mesh.centres[cell] + np.array([0, 0.33 * mesh.widths[cell]])
        _write(pixels, puzzle.describe(cells.index(cell)), below, mesh.widths[cell] / 7, WHITE)
    return pixels


def _coloured(grey: Pixels) -> Pixels:
    return as_pixels(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB))


def _backdrop(view: View) -> Pixels:
    return as_pixels(cv2.convertScaleAbs(view.colour, alpha=BACKDROP))


def _stroke(
    pixels: Pixels, points: Floats, ink: Colour, thickness: int = 2, closed: bool = False
) -> None:
    cv2.polylines(pixels, [points.round().astype(np.int32)], closed, ink, thickness, cv2.LINE_AA)


def _write(pixels: Pixels, text: str, centre: Floats, height: float, ink: Colour) -> None:
    """Centred, on a dark plate so that it shows on anything."""
    scale = cv2.getFontScaleFromHeight(FONT, max(8, round(height)))
    (width, rise), _ = cv2.getTextSize(text, FONT, scale, 1)
    left, base = round(centre[0] - width / 2), round(centre[1] + rise / 2)
    cv2.rectangle(
        pixels, (left - 1, base - rise - 1), (left + width + 1, base + 2), (0, 0, 0), cv2.FILLED
    )
    cv2.putText(pixels, text, (left, base), FONT, scale, ink, 1, cv2.LINE_AA)
