"""A board in vector lines on white paper, such that a black-and-white print loses nothing."""

from collections import Counter
from collections.abc import Iterable, Set
from typing import NamedTuple

import numpy as np
from reportlab.lib.colors import Color
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from flowvision.drawing.bridges import RAIL_WIDTH, find_bridges
from flowvision.drawing.plan import as_seen, has_disc_cells, plan_layout
from flowvision.drawing.routes import is_jump
from flowvision.drawing.shapes import lines_between
from flowvision.drawing.sides import dashes, sort_sides, warp_links
from flowvision.layout import Colour, Floats, Layout
from flowvision.palette import BLACK, WHITE, board_colours, ink_on, is_light, marks_for, mix
from solver.puzzle import Paths, Point, Puzzle

MARK_FONT = "VeraBd"  # comes with ReportLab; its wide capitals are clear on a small dot
registerFont(TTFont(MARK_FONT, f"{MARK_FONT}.ttf"))

LINE: Colour = (130, 130, 130)
PALE = 200  # of 255, in every channel: such a dot would not show on paper, so it is printed black
DARKER = 0.2  # the black in a light pipe, so that it shows in a grey print
LARGEST_CELL = 56  # points: 2 cm
CELL = 100  # the units in which a board is drawn
LINE_WIDTH, WALL_WIDTH, PIPE_WIDTH, DASH_PERIOD = 2, 9, 24, 12  # in those
MARGIN = 0.1  # cells around a board, for the width of its border
RUN_ON = 0.8  # cells past a warp, over which the lines fade
MARK_SIZE, MARK_WIDTH = 1.15, 1.5  # of a dot's radius: the font's size, and the widest text
CAPITAL_HEIGHT = 0.73  # of the font's size


class Box(NamedTuple):
    """In points, from the page's bottom left."""

    left: float
    top: float
    width: float
    height: float


def draw_on_paper(pdf: Canvas, puzzle: Puzzle, paths: Paths, room: Box) -> None:
    """As large as fits, at the top left of the room."""
    margin = RUN_ON if puzzle.graph.warps else MARGIN
    layout = as_seen(puzzle, plan_layout(puzzle, CELL, margin))
    width, height = np.concatenate(layout.outlines).max(axis=0) + margin * CELL
    scale = min(room.width / width, room.height / height, LARGEST_CELL / CELL)
    pdf.saveState()
    pdf.transform(scale, 0, 0, -scale, room.left, room.top)
    pdf.setLineJoin(1)  # round
    _Sheet(pdf, puzzle, layout).draw(paths)
    pdf.restoreState()


class _Sheet:
    def __init__(self, pdf: Canvas, puzzle: Puzzle, layout: Layout) -> None:
        self.pdf, self.puzzle, self.layout = pdf, puzzle, layout
        colours = board_colours(puzzle).items()
        self.colours = {label: BLACK if min(each) > PALE else each for label, each in colours}
        jumps = {step for step in puzzle.graph.steps if is_jump(layout, *step)}
        self.steps = lines_between(puzzle, layout, jumps)

    def draw(self, paths: Paths) -> None:
        """From the bottom up, so that what lies higher hides what passes beneath it."""
        puzzle, layout = self.puzzle, self.layout
        for lane in layout.lower_lanes:
            self._cells([lane])
            self._pipes(paths, {lane})
        upper = set(range(len(layout.outlines))) - set(layout.lower_lanes)
        if has_disc_cells(puzzle):
            self._discs()
        else:
            self._cells(sorted(upper))
        self._warps()
        self._pipes(paths, upper)
        for bridge in find_bridges(puzzle, layout):
            self._fill(bridge.deck)
            self._pipes(paths, {bridge.lanes[0]})
            self._lines(bridge.rails, RAIL_WIDTH * CELL, BLACK)
        for label, mark in marks_for(puzzle).items():
            for node in puzzle.dots[label]:
                self._dot(node, self.colours[label], mark)

    def _cells(self, nodes: list[int]) -> None:
        for node in nodes if self.layout.lower_lanes else ():
            self._fill(self.layout.outlines[node])
        sides = sort_sides(self.puzzle, self.layout, nodes)
        self._lines(sides.open, LINE_WIDTH, LINE)
        self._lines(dashes(sides.warps, DASH_PERIOD), LINE_WIDTH, BLACK)
        self._lines([*sides.border, *sides.walls], WALL_WIDTH, BLACK, round_ends=True)

    def _discs(self) -> None:
        """The cells of a graph that has no outlines, and a line for each step between two."""
        layout = self.layout
        steps = [edge for edge in self.puzzle.graph.edges if not is_jump(layout, *edge)]
        self._lines([layout.centres[list(edge)] for edge in steps], WALL_WIDTH, LINE)
        for centre, radius in zip(layout.centres, layout.dot_radii, strict=True):
            self._disc(centre, radius + LINE_WIDTH, BLACK)
            self._disc(centre, radius, WHITE)

    def _warps(self) -> None:
        """As in the game, a row's lines run on past a warp, and the outermost are walls."""
        stubs = Counter[tuple[Point, ...]]()
        for edge in sorted(self.puzzle.graph.warps):
            for node, other in edge, edge[::-1]:
                gate = np.array(self.layout.gates[node, other])
                out = gate - self.layout.centres[node]
                for corner in gate + np.outer((1, -1), out[::-1] * (1, -1)):
                    stubs[tuple(corner.round()), tuple((corner + 2 * RUN_ON * out).round())] += 1
        for stub, count in stubs.items():
            pieces = dashes(np.array([stub]), DASH_PERIOD)
            for number, piece in enumerate(pieces):
                width, ink = (WALL_WIDTH, BLACK) if count == 1 else (LINE_WIDTH, LINE)
                self._lines([piece], width, mix(ink, WHITE, number / len(pieces)))
        for link in warp_links(self.puzzle, self.layout):
            self._lines(dashes(link[None], DASH_PERIOD), LINE_WIDTH, BLACK)

    def _pipes(self, paths: Paths, nodes: Set[int]) -> None:
        """Their stretches in these cells. A dark edge would look like a wall, so they have none."""
        for label, path in paths.items():
            lines = []
            for at, node in enumerate(path):
                if node in nodes:
                    beside = (*path[max(at - 1, 0) : at], *path[at + 1 : at + 2])
                    first, *second = (np.array(self.steps[node, other]) for other in beside)
                    lines.append(np.concatenate([first[::-1], *second]))
            colour = self.colours[label]
            self._lines(lines, PIPE_WIDTH, mix(colour, BLACK, DARKER * is_light(colour)))

    def _dot(self, node: int, colour: Colour, mark: str) -> None:
        pdf, centre, radius = self.pdf, self.layout.centres[node], self.layout.dot_radii[node]
        self._disc(centre, radius, colour)
        size = radius * min(MARK_SIZE, MARK_WIDTH / pdf.stringWidth(mark, MARK_FONT, 1))
        pdf.saveState()
        pdf.transform(1, 0, 0, -1, *centre)  # the board is drawn with y downwards
        pdf.setFillColor(_ink(ink_on(colour)))
        pdf.setFont(MARK_FONT, size)
        pdf.drawCentredString(0, -size * CAPITAL_HEIGHT / 2, mark)
        pdf.restoreState()

    def _disc(self, centre: Floats, radius: float, colour: Colour) -> None:
        self.pdf.setFillColor(_ink(colour))
        self.pdf.circle(centre[0], centre[1], radius, stroke=0, fill=1)

    def _fill(self, outline: Floats) -> None:
        self.pdf.setFillColor(_ink(WHITE))
        self.pdf.drawPath(self._path([outline]), stroke=0, fill=1)

    def _lines(
        self, lines: Iterable[Floats], width: float, colour: Colour, round_ends: bool = False
    ) -> None:
        if lines := list(lines):
            self.pdf.setStrokeColor(_ink(colour))
            self.pdf.setLineWidth(width)
            self.pdf.setLineCap(1 if round_ends else 0)
            self.pdf.drawPath(self._path(lines))

    def _path(self, lines: Iterable[Floats]) -> PDFPathObject:
        path = self.pdf.beginPath()
        for line in lines:
            start, *rest = line.round(1).tolist()
            path.moveTo(*start)
            for point in rest:
                path.lineTo(*point)
        return path


def _ink(colour: Colour) -> Color:
    return Color(*(level / 255 for level in colour))
