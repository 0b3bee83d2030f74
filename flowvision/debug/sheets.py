"""A picture for each stage of one reading attempt, drawn from the stages' own results."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.debug.pen import (
    AMBER,
    BLUE,
    GREEN,
    GREY,
    RED,
    WHITE,
    backdrop,
    coloured,
    stroke,
    write,
)
from flowvision.doubts import Cause
from flowvision.layout import Pixels
from flowvision.reading.attempt import Attempt
from flowvision.reading.cells.candidates import Candidate
from flowvision.reading.cells.hough import Family
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.decision.extent import find_pieces
from flowvision.reading.decision.judge import Decision
from flowvision.reading.decision.unexplained import mismatch_costs
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.gather import SURE, Evidence
from flowvision.reading.pixels.raster import Flags, as_pixels
from flowvision.reading.pixels.view import View

PLOT_SIZE, PLOT_RANGE = 720, 115  # px; CIELAB units from grey to the plot's edge
WRITTEN_BELOW = 0.95  # a likelier choice gets no number, which keeps a clear board legible
LINE_INKS = {
    Line.OPEN: GREEN,
    Line.WALL: RED,
    Line.BORDER: WHITE,
    Line.WARP: BLUE,
    Line.COVERED: AMBER,
}
CONTENT_INKS = {
    Content.DOT: WHITE,
    Content.SIGN: WHITE,
    Content.PIPE: GREY,
    Content.BRIDGE: BLUE,
    Content.COVERED: AMBER,
}
# The doubts that are about what the board does not account for, and not about a choice within it.
UNEXPLAINED = (
    Cause.CUT_OFF,
    Cause.HIDDEN_EDGE,
    Cause.UNCLEAR_EDGE,
    Cause.UNEXPLAINED,
    Cause.MERGED,
)


@dataclass(frozen=True, eq=False)
class Sheet:
    stage: str
    caption: str
    pixels: Pixels
    is_view: bool = True  # drawn over the view, and not a plot


def sheets(attempt: Attempt) -> Iterator[Sheet]:
    """One for every stage that the attempt reached."""
    evidence, decision = attempt.evidence, attempt.decision
    yield from _finding(attempt.candidate)
    if evidence:
        cells = (
            decision.board.cells
            if decision
            else np.any([np.zeros(len(evidence.dot), bool), *find_pieces(evidence)], 0)
        )
        yield _cells(evidence, cells)
        yield _sides(evidence, cells)
        yield _contents(evidence, decision)
    if decision:
        yield _signs(decision) if decision.dots.signed else _clusters(decision)
        yield _board(decision)
        yield _unexplained(decision)


def _finding(candidate: Candidate) -> Iterator[Sheet]:
    view, ridges = candidate.view, candidate.ridges
    theme = "inverted, for a light theme" if view.light else "as it is, for a dark theme"
    yield Sheet("grey", f"The working copy in grey, {theme}.", coloured(view.grey))
    yield Sheet(
        "threshold",
        f"White: thinner than {ridges.widest} px, and {ridges.threshold} grey levels or more over "
        "its background. The board's lines should be unbroken.",
        coloured(ridges.mask),
    )
    if candidate.families:
        caption = "Straight lines. Green: kept. Red: dropped, as it does not run with the others."
        yield Sheet("hough", caption, _hough(view, candidate.families))
    if regions := candidate.regions:
        tints = np.random.default_rng(0).integers(50, 200, (len(regions.centres) + 1, 3), np.uint8)
        tints[-1] = 0
        pixels = as_pixels(np.maximum(tints[regions.labels], regions.lines[..., None]))
        caption = (
            "The regions between the lines. Each cell should be one, and each lane one colour."
        )
        yield Sheet("regions", caption, pixels)


def _hough(view: View, families: tuple[Family, ...]) -> Pixels:
    pixels = backdrop(view)
    middle = (np.array(view.grey.shape[::-1]) - 1) / 2
    along = np.array([-1, 1]) * middle.max()
    for family in families:
        for offset, slope, kept in zip(family.offsets, family.slopes, family.kept, strict=True):
            ends = np.c_[offset + slope * along, along]
            stroke(
                pixels, (ends if family.upright else ends[:, ::-1]) + middle, GREEN if kept else RED
            )
    return pixels


def _cells(evidence: Evidence, cells: Flags) -> Sheet:
    mesh, pixels = evidence.mesh, backdrop(evidence.view)
    for cell in np.argsort(cells, kind="stable"):
        stroke(pixels, mesh.outlines[cell], GREEN if cells[cell] else GREY, closed=True)
    caption = "The cells that were tried, in grey, and those taken for the board, in green."
    return Sheet("lattice" if isinstance(mesh, LatticeMesh) else "cells", caption, pixels)


def _sides(evidence: Evidence, cells: Flags) -> Sheet:
    mesh, pixels = evidence.mesh, backdrop(evidence.view)
    likeliest, chances = evidence.lines.argmax(1), evidence.lines.max(1)
    for side in np.flatnonzero(mesh.flanking(cells).any(1) | (likeliest != Line.NONE)):
        ink = LINE_INKS.get(likeliest[side], GREY)
        stroke(pixels, mesh.courses[side], ink, thickness=3)
        if chances[side] < WRITTEN_BELOW:
            height = mesh.widths[mesh.sides[side, 0]] / 6
            write(pixels, f"{chances[side]:.0%}", mesh.gates[side], height, ink)
    caption = (
        "What each side most likely is, with its chance where that is unsure. Green: open. "
        "Red: a wall. White: the border. Blue: a warp. Amber: covered. Grey: no line."
    )
    return Sheet("sides", caption, pixels)


def _contents(evidence: Evidence, decision: Decision | None) -> Sheet:
    mesh, pixels = evidence.mesh, backdrop(evidence.view)
    colours = dict(zip(decision.dots.cells, decision.dots.colours, strict=True)) if decision else {}
    for cell, chances in enumerate(evidence.contents):
        centre, width = mesh.centres[cell], mesh.widths[cell]
        first, last = (centre + np.array([[-0.3], [0.3]]) * width).round().astype(int).tolist()
        if cell in colours and not (decision and decision.dots.signed):
            cv2.rectangle(pixels, first, last, colours[cell].tolist(), cv2.FILLED)
        if ink := CONTENT_INKS.get(Content(int(chances.argmax()))):
            cv2.rectangle(pixels, first, last, ink, 2)
        if chances.max() < WRITTEN_BELOW:
            write(pixels, f"{chances.max():.0%}", centre, width / 6, WHITE)
    caption = (
        "What each cell most likely holds, with its chance where that is unsure. White frame: "
        "a dot, in the colour sampled. Grey: a pipe. Blue: a bridge. Amber: covered."
    )
    return Sheet("colours", caption, pixels)


def _clusters(decision: Decision) -> Sheet:
    dots, pixels = decision.dots, np.full((PLOT_SIZE, PLOT_SIZE, 3), 28, np.uint8)
    spots = PLOT_SIZE / 2 * (1 + dots.lab[:, 1:] * (1, -1) / PLOT_RANGE)
    rings = {Cause.STRAY: RED, Cause.TOO_ALIKE: AMBER}
    for label, ends in decision.assembly.puzzle.dots.items():
        ranks = np.searchsorted(dots.cells, [decision.assembly.cells[end] for end in ends])
        stroke(pixels, spots[ranks], WHITE)
        write(pixels, label, spots[ranks[0]] + np.array([30, 0]), 14, WHITE)
        for rank, spot in zip(ranks, spots[ranks].round().astype(int).tolist(), strict=True):
            cv2.circle(pixels, spot, 11, dots.colours[rank].tolist(), cv2.FILLED, cv2.LINE_AA)
            for doubt in decision.doubts:
                if doubt.cause in rings and dots.cells[rank] in doubt.cells:
                    cv2.circle(pixels, spot, 17, rings[doubt.cause], 2, cv2.LINE_AA)
    caption = (
        "The dots by hue (CIELAB a and b), each joined to its cluster's other dot. "
        "Red ring: no partner. Amber: too close to tell."
    )
    return Sheet("clusters", caption, pixels, is_view=False)


def _signs(decision: Decision) -> Sheet:
    pixels, doubted = backdrop(decision.evidence.view), _doubted(decision)
    for pair in decision.board.pairs:
        ink = GREEN if doubted.isdisjoint(pair) else RED
        stroke(pixels, decision.evidence.mesh.centres[list(pair)], ink)
    caption = "Each dot joined to the one whose digits or letters look most like its own."
    return Sheet("clusters", caption + " Red: in doubt.", pixels)


def _board(decision: Decision) -> Sheet:
    mesh, board, pixels = decision.evidence.mesh, decision.board, backdrop(decision.evidence.view)
    puzzle, cells = decision.assembly.puzzle, decision.assembly.cells
    for cell in cells:
        stroke(pixels, mesh.outlines[cell], GREEN, closed=True)
    for side in np.flatnonzero(board.walls & mesh.flanking(board.cells).all(1)).tolist():
        stroke(pixels, mesh.courses[side], WHITE, thickness=5)
    for side in (side for warp in board.warps for side in warp.sides):
        stroke(pixels, mesh.courses[side], BLUE, thickness=5)
    marks = dict.fromkeys(np.flatnonzero(board.bridges).tolist(), "+")
    marks |= {cells[end]: label for label, ends in puzzle.dots.items() for end in ends}
    for cell, text in marks.items():
        write(pixels, text, mesh.centres[cell], mesh.widths[cell] / 3, WHITE)
    for cell in _doubted(decision).intersection(cells):
        stroke(pixels, mesh.outlines[cell], RED, thickness=4, closed=True)
        below = mesh.centres[cell] + np.array([0, 0.33 * mesh.widths[cell]])
        write(pixels, puzzle.describe(cells.index(cell)), below, mesh.widths[cell] / 7, WHITE)
    caption = "The board as read: its cells, its pairs' letters, and doubtful cells in red."
    return Sheet("board", caption, pixels)


def _unexplained(decision: Decision) -> Sheet:
    view, mesh = decision.evidence.view, decision.evidence.mesh
    cells, sides = (cost > 0 for cost in mismatch_costs(decision.evidence, decision.board))
    # Any choice is cheap for a covered part, so it costs little, yet it was only inferred.
    cells |= decision.board.cells & (decision.evidence.contents[:, Content.COVERED] > 1 - SURE)
    sides |= mesh.flanking(decision.board.cells).any(1) & decision.evidence.covered_sides
    for doubt in decision.doubts:
        if doubt.cause in UNEXPLAINED:
            sides[list(doubt.sides)] = True
            cells[list(doubt.cells if not doubt.sides else ())] = True
    lit = np.zeros(view.grey.shape, np.uint8)
    for cell in np.flatnonzero(cells | (mesh.count(sides) > 0)).tolist():
        cv2.fillPoly(lit, [mesh.outlines[cell].round().astype(np.int32)], 1)
    pixels = as_pixels(np.where(lit[..., None], view.colour, backdrop(view) // 2))
    for cell in np.flatnonzero(cells).tolist():
        stroke(pixels, mesh.outlines[cell], AMBER, thickness=3, closed=True)
    for side in np.flatnonzero(sides).tolist():
        stroke(pixels, mesh.courses[side], RED, thickness=5)
    caption = (
        "Lit: what is covered, or does not fit the board as read. Amber: a cell. Red: a side."
        if lit.any()
        else "Nothing is lit: the board as read accounts for every cell and side."
    )
    return Sheet("unexplained", caption, pixels)


def _doubted(decision: Decision) -> set[int]:
    return {cell for doubt in decision.doubts for cell in doubt.cells}
