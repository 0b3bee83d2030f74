"""A board's doubts and pipes travel in its text, and every front reports the doubts."""

import json

import pytest

import flowvision
import solver
from flowvision.board import Board
from flowvision.doubts import Cause, Doubt
from flowvision.pipes import DrawnPipe
from tests.cli.running import records, run, write

BRIDGE = "#B#\nA+A\n#B#\n"
RELEASED = "# doubts: a line may or may not be a wall (r1c1 r1c2); it is dim (r1c1 and 3 more)\nA.A"


@pytest.mark.parametrize("to", ["flow", "json"])
def test_doubts_and_pipes_come_back_whole(to):
    puzzle = solver.parse(BRIDGE)
    lanes = puzzle.graph.tiles[0][1]
    doubts = Doubt(Cause.BRIDGE, lanes), Doubt(Cause.CUT_OFF), Doubt(Cause.OTHER, (0,), "smudged")
    across = solver.solve(puzzle).paths["A"]
    pipes = DrawnPipe("A", across[:2]), DrawnPipe("B", puzzle.dots["B"][:1], clear=False)
    text = solver.write(Board(puzzle, None, doubts, pipes).to_puzzle(), to)
    again = Board.from_puzzle(solver.parse(text))
    assert (again.doubts, again.pipes) == (doubts, pipes)


@pytest.mark.parametrize(
    ("stored", "kept"),
    [
        ([["0,0", "1,0", "2,0", "2,1"]], [(0, 1, 2)]),  # past its partner
        ([["0,0", "0,1"], ["1,0", "2,0"], [], "A"], []),  # onto another dot; from no dot
        ([["0,0", "1,0", "1,1"], ["0,1", "1,1"]], [(0, 1, 4)]),  # across another pipe
        ([["0,0", "1,0", "9,9", "2,0"]], [(0, 1)]),  # through a cell that has gone
    ],
)
def test_pipes_are_kept_as_far_as_they_fit(stored, kept):
    puzzle = solver.parse(f"# drawn_pipes: {json.dumps(stored)}\nA.A\nB.B\n")
    assert [pipe.nodes for pipe in Board.from_puzzle(puzzle).pipes] == kept


def test_a_released_drafts_doubts_are_reported_by_every_front(tmp_path):
    sentences = ["a line may or may not be a wall (r1c1 r1c2)", "it is dim (r1c1 and 3 more)"]
    assert flowvision.solve(RELEASED).doubts == sentences
    path = write(tmp_path / "a.draft.flow", RELEASED)
    done = run("solve", path, "--json", "--no-image")
    assert records(done)[0]["doubts"] == sentences and all(each in done.err for each in sentences)
    assert records(run("convert", path, "--json", "-o", "-"))[0]["doubts"] == sentences
    assert run("convert", path, "--to", "link").returncode == 2


def test_the_codes_that_files_store_do_not_change():
    codes = "cut-off hidden-edge unclear-edge several unexplained dot bridge wall warp no-level"
    assert set(codes.split()) <= {cause.code for cause in Cause}
