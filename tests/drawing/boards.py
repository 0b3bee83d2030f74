"""Small boards, and ways to look at a picture of one."""

from functools import cache

import cv2
import numpy as np

from samples import freeform
from solver import parse, solve
from solver.generator import random_level
from solver.puzzle import Graph, Puzzle

KINDS = ["square", "shaped", "bridges", "warps", "hex", "circle", "star", "cube"]
CROSSING = "#B#\nA+A\n#B#"
WRAPPING = "# warps: r1c1-r1c4\n.AA.\nBBCC"


@cache
def solved(kind):
    if kind in ("star", "cube"):
        puzzle = freeform.level(kind, 2, seed=1)
    else:
        puzzle = random_level(kind, *((10, 3) if kind == "circle" else (6, 5)), seed=1)
    return puzzle, solve(puzzle).paths


def solved_text(text):
    puzzle = parse(text)
    return puzzle, solve(puzzle).paths


def chain(positions, **features):
    """A free graph whose nodes follow each other, with the path along it."""
    nodes = range(len(positions))
    edges = tuple((node, node + 1) for node in nodes[:-1])
    graph = Graph(tuple(f"n{node}" for node in nodes), tuple(positions), edges, **features)
    return Puzzle(graph, {"A": (0, nodes[-1])}), {"A": tuple(nodes)}


def pixel(picture, point):
    return tuple(picture[round(point[1]), round(point[0])].tolist())


def gap(first, second):
    """The largest difference in any channel."""
    return np.abs(np.asarray(first, int) - np.asarray(second, int)).max(axis=-1)


def board_mask(reading, grown=0):
    mask = np.zeros(reading.picture.shape[:2], np.uint8)
    for outline in reading.layout.outlines:
        cv2.fillPoly(mask, [outline.round().astype(np.int32)], 1)
    return cv2.dilate(mask, np.ones((2 * grown + 1, 2 * grown + 1), np.uint8)).astype(bool)
