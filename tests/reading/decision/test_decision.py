"""The decision, on chances that the test writes down itself."""

import math
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np
import pytest

import solver
from flowvision.doubts import Cause
from flowvision.palette import LETTER_COLOURS
from flowvision.reading.cells.cell_shapes import SQUARE
from flowvision.reading.cells.lattice import Lattice, tile
from flowvision.reading.decision import prior
from flowvision.reading.decision.alternatives import Flip, combinations
from flowvision.reading.decision.judge import decide
from flowvision.reading.decision.partner import with_lone_dots
from flowvision.reading.decision.prior import SolverPrior
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.gather import weigh
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.ridges import find_ridges
from flowvision.reading.pixels.view import make_view
from solver.level import Assessment, assess
from solver.puzzle import Graph, Puzzle
from tests.reading.levels import essence

PITCH, SIZE = 80, 720
# One solution, in which no pipe runs beside itself.
LEVEL = "A.B.C\n..D.E\n.....\n.B.C.\n.ADE."
# Without its wall, the same dots have no such solution.
WALLED = "# walls: r1c2-r2c2 r1c3-r2c3 r1c1-r2c1\nA...\nA...\nB..B\nC..C"


@dataclass
class Seen:
    """A board seen for certain, until a test says otherwise."""

    text: str

    def __post_init__(self):
        self.puzzle = solver.parse(self.text)
        picture = np.zeros((SIZE, SIZE, 3), np.uint8)
        for label, ends in self.puzzle.dots.items():
            for row, col in map(self.puzzle.place, ends):
                middle = (col + 2) * PITCH, (row + 2) * PITCH
                cv2.circle(picture, middle, 28, LETTER_COLOURS[label], cv2.FILLED)
        self.view = make_view(picture, (0, 0, SIZE, SIZE))
        matrix = np.array([[PITCH, 0, 2 * PITCH], [0, PITCH, 2 * PITCH], [0, 0, 1.0]])
        self.mesh = tile(self.view, Lattice(SQUARE, matrix, np.array([[0, 0], [4, 4]])), beyond=2)
        inside = np.isin(range(len(self.mesh.places)), list(map(self.cell, self.puzzle.cells)))
        self.contents = np.eye(len(Content))[np.where(inside, Content.EMPTY, Content.OUTSIDE)]
        kinds = np.array([Line.NONE, Line.BORDER, Line.OPEN])
        self.lines = np.eye(len(Line))[kinds[self.mesh.flanking(inside).sum(1)]]
        self.weights = np.ones(len(self.lines))
        for ends in self.puzzle.dots.values():
            for node in ends:
                self.holds(self.puzzle.place(node), DOT=1)
        for wall in self.puzzle.grid.walls:
            self.between(*wall, WALL=1)

    def cell(self, place):
        return self.mesh.places.tolist().index(list(place))

    def holds(self, place, **chances):
        self.contents[self.cell(place)] = [chances.get(each.name, 0) for each in Content]

    def side(self, *places):
        return (np.sort(self.mesh.sides) == sorted(map(self.cell, places))).all(1)

    def between(self, first, second, **chances):
        self.lines[self.side(first, second)] = [chances.get(each.name, 0) for each in Line]

    def decide(self, verify=True):
        chances = self.contents, self.lines
        evidence = weigh(self.view, find_ridges(self.view), self.mesh, *chances, self.weights)
        return decide(evidence, ReadOptions(), SolverPrior() if verify else None)

    def doubts(self, doubts):
        places = self.mesh.places.tolist()
        return {doubt.cause: {tuple(places[cell]) for cell in doubt.cells} for doubt in doubts}


@pytest.mark.parametrize("text", [LEVEL, WALLED, "A..A\nB#.B\n...#\nC..C"])
def test_certain_evidence_gives_its_board(text):
    decision = Seen(text).decide(verify=False)
    assert essence(decision.assembly.puzzle) == essence(solver.parse(text))
    assert (decision.doubts, decision.repairs) == ((), ())


def test_a_side_outvotes_one_cell_that_looks_outside():
    seen = Seen(LEVEL)
    seen.holds((2, 2), OUTSIDE=0.7, EMPTY=0.3)
    decision = seen.decide()
    assert (decision.board.cells.sum(), decision.doubts) == (25, ())


def test_the_solver_overrules_a_faint_wall_and_says_so():
    seen = Seen(LEVEL)
    seen.between((1, 0), (2, 0), WALL=0.85, OPEN=0.15)
    decision = seen.decide()
    assert not decision.assembly.puzzle.grid.walls
    assert (decision.doubts, seen.doubts(decision.repairs)) == ((), {Cause.WALL: {(1, 0), (2, 0)}})
    assert seen.doubts(seen.decide(verify=False).doubts) == {Cause.WALL: {(1, 0), (2, 0)}}


def test_the_solver_cannot_overrule_a_sure_wall():
    seen = Seen(LEVEL)
    seen.between((1, 0), (2, 0), WALL=1)
    assert seen.decide().doubts[0].cause is Cause.NO_LEVEL


def test_the_solver_cannot_overrule_a_wall_that_is_all_but_sure():
    """Taking it away would cost less than a board may in all, and would make a real level."""
    seen = Seen(LEVEL)
    seen.between((1, 0), (2, 0), WALL=0.999, OPEN=0.001)
    decision = seen.decide()
    assert decision.doubts[0].cause is Cause.NO_LEVEL and decision.assembly.puzzle.grid.walls


def test_two_solutions_are_no_real_level_though_no_path_touches_itself():
    # Each pair may go by either of the last two nodes.
    edges = tuple((dot, middle) for dot in range(4) for middle in (4, 5))
    graph = Graph(tuple("abcdef"), tuple((node, node % 2) for node in range(6)), edges)
    loose = Puzzle(graph, {"A": (0, 1), "B": (2, 3)})
    tight = replace(loose, graph=replace(graph, edges=edges[1:]))
    assert SolverPrior().cost(tight, math.inf, strict=False)[0] == 0
    assert SolverPrior().cost(loose, math.inf, strict=False)[0] == prior.LOOSE
    assert SolverPrior().cost(loose, math.inf, strict=True)[0] == math.inf


def test_an_unclear_wall_that_no_pipe_meets_stays_a_doubt():
    seen = Seen(LEVEL)
    seen.between((2, 0), (2, 1), WALL=0.2, OPEN=0.8)
    assert seen.doubts(seen.decide().doubts) == {Cause.WALL: {(2, 0), (2, 1)}}


def test_a_covered_side_may_hide_a_wall_only_on_a_board_that_has_some():
    seen = Seen(LEVEL)
    seen.between((2, 0), (2, 1), COVERED=1)
    assert seen.decide().doubts == ()
    for row in (1, 2, 3):
        seen.between((row, 3), (row, 4), WALL=1)
    assert seen.doubts(seen.decide().doubts) == {Cause.WALL: {(2, 0), (2, 1)}}


def test_a_side_with_no_line_may_have_been_a_wall():
    seen = Seen(LEVEL)
    for row in (1, 2, 3):
        seen.between((row, 3), (row, 4), WALL=1)
    assert seen.decide().doubts == ()
    seen.weights[seen.side((2, 0), (2, 1))] = 0
    assert seen.doubts(seen.decide().doubts) == {Cause.WALL: {(2, 0), (2, 1)}}


def test_an_alternative_that_runs_out_of_time_is_not_dismissed(monkeypatch):
    monkeypatch.setattr(prior, "assess", timing_out_with_walls)
    seen = Seen(LEVEL)
    seen.between((1, 0), (2, 0), WALL=0.85, OPEN=0.15)
    assert seen.decide().doubts


def timing_out_with_walls(puzzle, timeout):
    return Assessment(None, None, True, True) if puzzle.grid.walls else assess(puzzle, timeout)


def test_a_covered_dot_is_blamed_on_its_cover():
    seen = Seen(LEVEL)
    seen.holds((3, 3), COVERED=0.8, DOT=0.2)
    assert seen.doubts(seen.decide().doubts[:1]) == {Cause.UNEXPLAINED: {(3, 3)}}


def test_a_warp_needs_both_of_its_ends():
    seen = Seen(LEVEL)
    seen.between((2, -1), (2, 0), WARP=1)
    assert seen.decide().doubts
    seen.between((2, 4), (2, 5), WARP=1)
    assert seen.decide(verify=False).assembly.puzzle.grid.warps == {((2, 0), (2, 4))}


def test_a_covered_edge_is_a_doubt_but_a_covered_corner_is_not():
    seen = Seen(LEVEL)
    seen.holds((4, 4), COVERED=1)
    seen.between((4, 4), (5, 4), COVERED=1)
    assert seen.decide().doubts == ()
    for col in range(4):
        seen.between((4, col), (5, col), COVERED=1)
    assert seen.decide().doubts[0].cause is Cause.HIDDEN_EDGE


def test_an_odd_outline_must_have_its_line():
    seen = Seen("#A..A\nB...B\nC...C\nD...D")
    assert seen.decide().doubts == ()
    for row in (1, 2, 3):
        seen.weights[seen.side((row, -1), (row, 0))] = 0
    assert seen.doubts(seen.decide().doubts).keys() == {Cause.UNCLEAR_EDGE}


def test_a_hidden_dot_is_named_and_never_accepted():
    seen = Seen(LEVEL)
    seen.holds((3, 3), COVERED=1)
    doubts = with_lone_dots(seen.decide(), ReadOptions()).doubts
    assert seen.doubts(doubts) == {Cause.STRAY: {(0, 4)}, Cause.PARTNER: {(3, 3)}}


def test_two_lone_dots_are_no_pair_even_if_that_would_make_a_real_level():
    seen = Seen(LEVEL)
    cv2.circle(seen.view.colour, (2 * PITCH, 2 * PITCH), 30, (0, 255, 255), cv2.FILLED)
    draft = with_lone_dots(seen.decide(), ReadOptions())
    assert seen.doubts(draft.doubts) == {Cause.STRAY: {(0, 0), (4, 1)}}
    assert sorted(map(len, draft.assembly.puzzle.dots.values())) == [1, 1, 2, 2, 2, 2]


def test_a_plain_board_may_be_loose_or_leave_cells_empty():
    loose = Seen("A...A\n.....\n.....\nB...B").decide()
    assert (loose.doubts, loose.assembly.puzzle.fill) == ((), True)
    unfilled = Seen(".A.\nA.B\n.B.").decide()
    assert (unfilled.doubts, unfilled.assembly.puzzle.fill) == ((), False)


def test_flips_are_combined_in_order_of_cost():
    singles = [Flip(cost, Cause.DOT, (0,)) for cost in (1, 2, 2.5, 7)]
    costs = [cost for cost, _ in islice(combinations(singles), 99)]
    assert costs == sorted(costs) and len(costs) == 16
    assert costs[:6] == [0, 1, 2, 2.5, 3, 3.5]
