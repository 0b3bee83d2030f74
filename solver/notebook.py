"""A puzzle as a small SVG picture, which a notebook shows in place of its `repr`.

It is drawn from the graph alone: a cell for each node, with a link to each neighbour unless
the cells are squares.
"""

from collections.abc import Iterator
from html import escape
from math import dist
from typing import TYPE_CHECKING

from solver.wording import printable

if TYPE_CHECKING:
    from solver.puzzle import Point, Puzzle

CELL_PIXELS, MOST_PIXELS = 36, 640
GOLDEN_ANGLE = 137.5  # degrees: hues this far apart never bunch up
FLOOR = "#d9dce3"
LINK = f'stroke="{FLOOR}" stroke-width="0.2"'
WARP = 'stroke="#222" stroke-width="0.03" stroke-dasharray="0.1"'
WALL = 'stroke="#222" stroke-width="0.12"'


def board_svg(puzzle: "Puzzle") -> str:
    graph = puzzle.graph
    points = [(y, x) if puzzle.transposed else (x, y) for x, y in graph.positions] or [(0, 0)]
    lengths = [dist(points[one], points[other]) for one, other in {*graph.edges} - graph.warps]
    step = 1 if puzzle.grid or not lengths else sorted(lengths)[len(lengths) // 2] or 1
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
    squares = puzzle.grid is not None and puzzle.grid.kind == "square"
    for x, y in points:
        box = f'x="{x - 0.46:g}" y="{y - 0.46:g}" width="0.92" height="0.92"'
        yield f'<rect {box} rx="{0 if squares else 0.5}" fill="{FLOOR}"/>'
    links = set() if squares else {*graph.edges} - graph.warps
    for edges, style in (links, LINK), (graph.warps, WARP), (graph.walls, WALL):
        for edge in sorted(edges):
            start, end = (complex(*points[node]) for node in edge)
            if style == WALL:  # a bar across the way
                middle, aside = (start + end) / 2, (end - start) * 0.5j
                start, end = middle - aside, middle + aside
            yield f'<path d="M{start.real:g} {start.imag:g} {end.real:g} {end.imag:g}" {style}/>'
    for x, y in (points[lanes[0]] for _, lanes in graph.tiles if lanes[1:]):
        yield f'<text x="{x:g}" y="{y:g}" font-size="1">+</text>'
    for number, (label, nodes) in enumerate(puzzle.dots.items()):
        for x, y in map(points.__getitem__, nodes):
            colour = f"hsl({number * GOLDEN_ANGLE % 360:g}, 90%, 70%)"
            yield f'<circle cx="{x:g}" cy="{y:g}" r="0.38" fill="{colour}"/>'
            yield f'<text x="{x:g}" y="{y:g}">{escape(printable(label))}</text>'
