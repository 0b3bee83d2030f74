"""Boards in mid-game, as a perfect reader gives them, and what a drawing changes on them."""

from dataclasses import replace

import cv2
import numpy as np

import solver
from flowvision.pipes import DrawnPipe
from samples.screenshot import stage

SIZE = (450, 800)
LEVEL = "A....\nB..B.\nC..CA\nD...D\n"  # one solution, in which only A bends


def played(text, *pipes, unclear=()):
    """Each pipe is its label and its cells, such as "A 11 12": rows and columns from 1."""
    puzzle = solver.parse(text)
    drawn = []
    for label, *cells in map(str.split, pipes):
        drawn.append(DrawnPipe(label, nodes(puzzle, *cells), label not in unclear))
    shot = stage(puzzle, size=SIZE, played={pipe.label: pipe.nodes for pipe in drawn})
    return replace(shot, pipes=tuple(drawn))


def nodes(puzzle, *cells):
    names = [puzzle.describe(node) for node in range(len(puzzle.graph.names))]
    return tuple(names.index(f"r{row}c{col}") for row, col in cells)


def changed(reading, picture):
    """The nodes whose cells' middles look different in `picture`."""
    difference = np.abs(picture.astype(int) - reading.picture).max(axis=2).astype(np.uint8)
    found = set()
    for node, outline in enumerate(reading.layout.outlines):
        centre, inside = reading.layout.centres[node], np.zeros_like(difference)
        cv2.fillPoly(inside, [(centre + 0.7 * (outline - centre)).round().astype(np.int32)], 1)
        if (difference * inside).max() > 8:
            found.add(node)
    return found


def colour_at(reading, picture, node):
    x, y = reading.layout.centres[node].round().astype(int)
    return tuple(picture[y, x].tolist())
