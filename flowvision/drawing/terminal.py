"""A solved board as text. Imports neither NumPy nor any picture library."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from flowvision.drawing.scene import PLAIN, LabelledPipe, Scene
from flowvision.drawing.sketch import SLANTS, Sketch, Spot, Style
from flowvision.palette import board_colours, marks_for
from solver.formats import printable
from solver.geometry import geometry_of
from solver.geometry.recognition import square_cells, usual_step
from solver.geometry.squares import heading
from solver.look import signs_of
from solver.puzzle import Cell, Paths, Point, Puzzle

if TYPE_CHECKING:
    from flowvision.layout import Colour

WALL = Style((255, 255, 255))
WRONG = "!"
STRANDED, FAINT, DASHED = "?", ":", "~"
LEGEND = {DASHED: "dashed way", FAINT: "faint stub", STRANDED: "ringed cell"}
ARROWS = {(-1, 0): "↑", (0, 1): "→", (1, 0): "↓", (0, -1): "←"}
LINES_A_STEP = (3, 4, 6)  # on rings and free graphs, tried in turn until the nodes lie apart
WIDEST = 240  # columns; a free graph that needs more is listed instead


class _Plan(NamedTuple):
    spots: Sequence[Spot]  # by node
    between: Callable[[int, int], list[Spot]] = lambda _node, _other: []  # a step's corners
    cells: Sequence[Cell] | None = None  # on a square board
    slanted: bool = False  # steps between lines are single strokes, as among hexagons
    joined: bool = True  # whether letters alone would leave the way open


def render(
    puzzle: Puzzle,
    paths: Paths,
    colours: Mapping[str, Colour] | None,
    colour: bool,
    scene: Scene = PLAIN,
) -> str:
    """The board as its player saw it, with the given pipes, and with no final newline.

    In colour, pipes are box drawing. Without, the text is ASCII: a dot is its letter, and its
    pipe the same in lower case.
    """
    marks, pipes = marks_for(puzzle), [*scene.standing, *paths.items()]
    names = {label: label for label in marks} | signs_of(puzzle)
    numbered = (label for label, mark in marks.items() if mark not in (names[label], "?"))
    notes = [f"{marks[label]} = {printable(names[label])}" for label in numbered]
    width = max(map(len, marks.values()), default=1)
    plan = _plan(puzzle, width, spaced=not colour and _runs_beside_itself(puzzle, pipes))
    if plan is None:
        for label, path in pipes:
            notes.append(f"{marks[label]}: {printable(' - '.join(map(puzzle.describe, path)))}")
        return "\n".join(notes)
    colours = {**board_colours(puzzle), **(colours or {})}
    sketch = Sketch()
    _draw_empty(sketch, puzzle, plan)
    for label, path in pipes:
        jumps = _draw_pipe(sketch, puzzle, plan, path, Style(colours[label]), colour)
        notes += [f"{marks[label]} warps from {printable(jump)}" for jump in jumps]
    label_at = {node: label for label, path in pipes for node in path}
    if colour and scene.letters:
        for node, label in label_at.items():
            sketch.write(plan.spots[node], marks[label].lower(), Style(colours[label]))
    _draw_cells(sketch, puzzle, plan, label_at, marks, colours if colour else None)
    notes += _draw_argument(sketch, puzzle, plan, scene, label_at, colours, width)
    for node in scene.crosses:
        sketch.write(plan.spots[node], WRONG.ljust(width), Style(WALL.colour, filled=True))
    return "\n".join([sketch.text(colour), *notes])


def _draw_argument(
    sketch: Sketch,
    puzzle: Puzzle,
    plan: _Plan,
    scene: Scene,
    label_at: Mapping[int, str],
    colours: Mapping[str, Colour],
    width: int,
) -> list[str]:
    """Marks the empty cells of a step's reason, and those to take back. Returns any legend."""
    runs = {DASHED: scene.ghosts, FAINT: scene.context, STRANDED: [("", scene.stranded)]}
    going = [
        nodes[1:]
        for _, nodes in scene.ghosts
        if any(pipe[-len(nodes) :] == nodes for _, pipe in scene.standing)
    ]
    taken = set(label_at).difference(*going).union(*puzzle.dots.values())
    signs = {
        node: (sign, Style(colours.get(label, WALL.colour)))
        for sign in runs
        for label, nodes in runs[sign]
        for node in nodes
        if node not in taken
    }
    for node, (sign, style) in signs.items():
        sketch.write(plan.spots[node], sign.ljust(width), style)
    used = {sign for node, (sign, _) in signs.items() if node not in scene.crosses}
    legend = LEGEND | {DASHED: "take back"} if going else LEGEND
    return ["   ".join(f"{sign} {legend[sign]}" for sign in legend if sign in used)] if used else []


def _runs_beside_itself(puzzle: Puzzle, pipes: Sequence[LabelledPipe]) -> bool:
    """Letters alone do not show which way such a pipe goes."""
    label_at = {node: label for label, path in pipes for node in path}
    drawn = {(min(step), max(step)) for _, path in pipes for step in pairwise(path)}
    unused = (edge for edge in puzzle.graph.edges if edge not in drawn)
    return any(one in label_at and label_at[one] == label_at.get(other) for one, other in unused)


def _plan(puzzle: Puzzle, width: int, spaced: bool) -> _Plan | None:
    """`width` is that of the longest mark. `spaced` leaves room for strokes between the cells."""
    graph = puzzle.graph
    if (cells := square_cells(puzzle)) is not None:
        cells = [(col, row) for row, col in cells] if puzzle.transposed else cells
        roomy = spaced or bool(graph.walls) or not all(_clear_ahead(puzzle, cells))
        lines, columns = (2, width + 3) if roomy else (1, width + 1)
        spots = [(row * lines, col * columns) for row, col in cells]
        return _Plan(spots, cells=cells, joined=roomy)
    if (geometry := geometry_of(puzzle)) and geometry.staggered:
        places = filter(None, puzzle.cells)
        if puzzle.transposed:
            return _Plan([(4 * col + row % 2 * 2, 6 * row) for row, col in places], slanted=True)
        return _Plan([(2 * row, 4 * col + row % 2 * 2) for row, col in places], slanted=True)
    step = 1.0 if puzzle.grid else usual_step(graph)
    if not step:
        return None
    extent = max((max(at) - min(at) for at in zip(*graph.positions, strict=True)), default=0) / step
    for lines in LINES_A_STEP:
        if 2 * lines * extent > WIDEST:
            break
        plan = _scaled(puzzle, lines / step)
        if _apart(puzzle, plan.spots, width):
            return plan
    return None


def _scaled(puzzle: Puzzle, scale: float) -> _Plan:
    positions = puzzle.graph.positions
    left, top = (0, 0) if puzzle.grid else positions[0]

    def spot(point: Point) -> Spot:  # a character is about twice as tall as it is wide
        return round((point[1] - top) * scale), round((point[0] - left) * 2 * scale)

    def along_ring(node: int, other: int) -> list[Spot]:
        first, second = (puzzle.cells[node], puzzle.cells[other]) if puzzle.grid else (None, None)
        if not first or not second or first[0] != second[0]:
            return []
        start, end = (math.atan2(positions[at][1], positions[at][0]) for at in (node, other))
        radius, sweep = math.hypot(*positions[node]), math.remainder(end - start, math.tau)
        pieces = math.ceil(abs(sweep) * radius)
        angles = (start + sweep * piece / pieces for piece in range(1, pieces))
        return [spot((radius * math.cos(angle), radius * math.sin(angle))) for angle in angles]

    return _Plan([spot(point) for point in positions], along_ring)


def _apart(puzzle: Puzzle, spots: Sequence[Spot], width: int) -> bool:
    """Whether each node has room for a mark and a space."""
    lanes = {lane for _, nodes in puzzle.graph.tiles for lane in nodes[1:]}
    ordered = sorted(spot for node, spot in enumerate(spots) if node not in lanes)
    return all(one[0] != two[0] or two[1] - one[1] > width for one, two in pairwise(ordered))


def _clear_ahead(puzzle: Puzzle, cells: Sequence[Cell]) -> list[bool]:
    """For each end of a straight warp, whether the next place is free to hold its arrow."""
    taken = set(cells)
    return [
        (cells[node][0] + way[0], cells[node][1] + way[1]) not in taken
        for warp in puzzle.graph.warps
        for node, other in (warp, warp[::-1])
        if (way := heading(cells[node], cells[other], True))
    ]


def _half_way(start: Spot, end: Spot) -> Spot:
    return (start[0] + end[0]) // 2, (start[1] + end[1]) // 2


def _draw_empty(sketch: Sketch, puzzle: Puzzle, plan: _Plan) -> None:
    for spot in plan.spots:
        sketch.write(spot, "·")
    for first, second in puzzle.graph.walls:
        start, end = plan.spots[first], plan.spots[second]
        middle = _half_way(start, end)
        if abs(end[1] - start[1]) > 2 * abs(end[0] - start[0]):
            sketch.write(middle, "┃", WALL)
        elif plan.slanted:
            sketch.write(middle, "━", WALL)
        else:
            sketch.write((middle[0], middle[1] - 1), "━━━", WALL)


def _draw_pipe(
    sketch: Sketch, puzzle: Puzzle, plan: _Plan, path: Sequence[int], style: Style, colour: bool
) -> list[str]:
    """Returns the warps that no arrow can show."""
    runs, arrows, unshown = [[plan.spots[node]] for node in path[:1]], [], []
    for node, other in pairwise(path):
        start, end = plan.spots[node], plan.spots[other]
        warp = (min(node, other), max(node, other)) in puzzle.graph.warps
        way = None
        if plan.cells:
            warp = warp or math.dist(plan.cells[node], plan.cells[other]) > 1
            way = heading(plan.cells[node], plan.cells[other], warp)
        if warp and way:
            leaving = start[0] + way[0], start[1] + 2 * way[1]
            entering = end[0] - way[0], end[1] - 2 * way[1]
            runs[-1].append(leaving)
            runs.append([entering])
            arrows += [(leaving, ARROWS[way]), (entering, ARROWS[way])]
        elif warp:
            unshown.append(f"{puzzle.describe(node)} to {puzzle.describe(other)}")
            runs.append([])
        elif plan.slanted and start[0] != end[0] and start[1] != end[1]:
            falling = (end[0] - start[0]) * (end[1] - start[1]) > 0
            arrows.append((_half_way(start, end), SLANTS[falling]))
            runs.append([])
        else:
            runs[-1] += plan.between(node, other)
        runs[-1].append(end)
    for run in runs:
        if colour or plan.joined:
            sketch.trace(run, style)
    if plan.cells is None:
        for node in path:
            sketch.write(plan.spots[node], "•", style)
    elif lone := [run[0] for run in runs if len(run) == 1]:
        arrows += [(spot, "•") for spot in lone]
    for spot, glyph in arrows:
        sketch.write(spot, glyph, style)
    return unshown


def _draw_cells(
    sketch: Sketch,
    puzzle: Puzzle,
    plan: _Plan,
    label_at: Mapping[int, str],
    marks: Mapping[str, str],
    colours: Mapping[str, Colour] | None,
) -> None:
    """Letters where there is no colour, then bridges and dots."""
    if colours is None:
        distinct = len({mark.lower() for mark in marks.values()}) == len(marks)
        marks = {label: mark.upper() for label, mark in marks.items()} if distinct else marks
        for node, label in label_at.items():
            sketch.write(plan.spots[node], marks[label].lower() if distinct else marks[label])
    for _, lanes in puzzle.graph.tiles:
        if len(lanes) < 2 or plan.spots[lanes[0]] != plan.spots[lanes[1]]:
            continue
        if colours is None or not any(lane in label_at for lane in lanes):
            sketch.write(plan.spots[lanes[0]], "┼")
        elif plan.cells:  # the upper lane runs on unbroken
            over = Style(colours[label_at[lanes[0]]]) if lanes[0] in label_at else None
            sketch.write(plan.spots[lanes[0]], "─", over)
    for label, nodes in puzzle.dots.items():
        style = Style(colours[label], filled=True) if colours else None
        for node in nodes:
            sketch.write(plan.spots[node], marks[label], style)
