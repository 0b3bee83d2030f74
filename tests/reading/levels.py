"""Levels to draw, and what it means to have read one right."""

from collections import Counter
from functools import cache
from pathlib import Path

import cv2

import solver
from samples import freeform
from samples.screenshot import stage
from solver.generator import random_level

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
# The reader enlarges anything smaller than these, which costs more than it saves.
SMALL_PHONE = (450, 800)
ROOM_TO_CROP = (620, 1000)


@cache
def level(shape, cols=7, rows=7, seed=1):
    if shape in ("cube", "star"):
        return freeform.level(shape, 3, seed)
    return random_level(shape, cols, rows, seed)


def small(puzzle, size=SMALL_PHONE, **look):
    """A staged screenshot that is quick to draw, and to refuse."""
    return stage(puzzle, size=size, **look)


def sample(name):
    (board,) = (path for path in SAMPLES.glob(f"{name}.*") if path.suffix in (".flow", ".json"))
    return solver.parse(board.read_bytes())


def usable_edges(puzzle):
    """No path steps from a dot to one of another colour, so a wall there changes nothing."""
    label = {node: name for name, ends in puzzle.dots.items() for node in ends}
    return [edge for edge in puzzle.graph.edges if len({label[n] for n in edge if n in label}) < 2]


def without_corridors(puzzle):
    """A run of blank nodes with no branch becomes one edge, as a lane may have any number."""
    edges = usable_edges(puzzle)
    for node in set(range(len(puzzle.graph.names))) - set(sum(puzzle.dots.values(), ())):
        if len(own := [edge for edge in edges if node in edge]) == 2:
            edges = [edge for edge in edges if node not in edge]
            edges.append(tuple(end for edge in own for end in edge if end != node))
    return edges


def essence(puzzle, lanes=False):
    """Equal for the same board: a square one as it lies, any other however it is turned."""
    edges = without_corridors(puzzle) if lanes else usable_edges(puzzle)
    if puzzle.grid and puzzle.grid.kind == "square":
        top, left = (min(cell[axis] for cell in puzzle.cells) for axis in (0, 1))
        place = [
            (row - top, col - left, name.partition(":")[2])
            for (row, col), name in zip(puzzle.cells, puzzle.graph.names, strict=True)
        ]
        return [
            {frozenset(place[node] for node in group) for group in groups}
            for groups in (edges, puzzle.dots.values())
        ]
    links = [(edge, "edge") for edge in edges] + [(ends, "pair") for ends in puzzle.dots.values()]
    marks = [0] * len(puzzle.graph.names)
    for _ in links if lanes else marks:
        heard = [[] for _ in marks]
        for (first, second), kind in links:
            heard[first].append((kind, marks[second]))
            heard[second].append((kind, marks[first]))
        marks = [hash(tuple(sorted(news))) for news in heard]
    return Counter(mark for mark, news in zip(marks, heard, strict=True) if news or not lanes)


def paint_dot(truth, node, colour):
    """Repaints one dot of a staged screenshot, in place."""
    centre = truth.layout.centres[node].round().astype(int).tolist()
    radius = int(truth.layout.dot_radii[node]) + 2
    cv2.circle(truth.picture, centre, radius, colour, cv2.FILLED)
