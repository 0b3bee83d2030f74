"""A puzzle as a small SVG picture, which a notebook shows in place of its `repr`.

It is drawn from the graph alone: a cell for each node, and a link for each step between two.
"""

from collections.abc import Iterator
from html import escape
from math import dist
from statistics import median
from typing import TYPE_CHECKING

from solver.wording import printable

if TYPE_CHECKING:
    from solver.puzzle import Point, Puzzle

CELL_PIXELS, MOST_PIXELS = 36, 640
GOLDEN_ANGLE = 137.5  # degrees: hues this far apart never bunch up
FLOOR, INK = "#d9dce3", "#222"


def board_svg(puzzle: "Puzzle") -> str:
    graph = puzzle.graph
    points = [(y, x) if puzzle.transposed else (x, y) for x, y in graph.positions] or [(0, 0)]
    lengths = [dist(points[one], points[other]) for one, other in {*graph.edges} - graph.warps]
    step = min(median(lengths or [1]), 1 if puzzle.grid else float("inf")) or 1
    left, top = map(min, zip(*points, strict=True))
    points = [((x - left) / step + 1, (y - top) / step + 1) for x, y in points]
    width, height = (max(values) + 1 for values in zip(*points, strict=True))
    pixels = min(CELL_PIXELS, MOST_PIXELS / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width * pixels:.0f}" height="{height * pixels:.0f}" font-family="sans-serif" '
        'font-size="0.45" text-anchor="middle" dominant-baseline="central">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(_shapes(puzzle, points))}</svg>'
    )


def _shapes(puzzle: "Puzzle", points: list["Point"]) -> Iterator[str]:
    graph = puzzle.graph
    rounding = 0.05 if puzzle.grid and puzzle.grid.kind == "square" else 0.5
    for x, y in points:
        box = f'x="{x - 0.45:g}" y="{y - 0.45:g}" width="0.9" height="0.9" rx="{rounding}"'
        yield f'<rect {box} fill="{FLOOR}"/>'
    for edge in (*graph.edges, *sorted(graph.walls)):
        (x, y), (to_x, to_y) = (points[node] for node in edge)
        if edge in graph.walls:  # a bar across the way
            right, down = (to_x - x) / 2, (to_y - y) / 2
            bar = f"M{x + right - down:g} {y + down + right:g}l{2 * down:g} {-2 * right:g}"
            yield f'<path d="{bar}" stroke="{INK}" stroke-width="0.12"/>'
        else:
            warp = f'stroke="{INK}" stroke-width="0.03" stroke-dasharray="0.1"'
            style = warp if edge in graph.warps else f'stroke="{FLOOR}" stroke-width="0.2"'
            yield f'<path d="M{x:g} {y:g}L{to_x:g} {to_y:g}" {style}/>'
    for x, y in (points[lanes[0]] for _, lanes in graph.tiles if lanes[1:]):
        yield f'<text x="{x:g}" y="{y:g}" font-size="1">+</text>'
    for number, (label, nodes) in enumerate(puzzle.dots.items()):
        for x, y in map(points.__getitem__, nodes):
            colour = f"hsl({number * GOLDEN_ANGLE % 360:g}, 90%, 70%)"
            yield f'<circle cx="{x:g}" cy="{y:g}" r="0.38" fill="{colour}"/>'
            yield f'<text x="{x:g}" y="{y:g}">{escape(printable(label))}</text>'
