"""Every name in the first release's docs/python.md."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import flowvision
import solver

FROZEN = Path(__file__).parents[1] / "solver" / "formats" / "frozen" / "version-1"
ROOMY = "# fill: false\nA..\n..A\n"


def test_the_opening_example(screenshot):
    reading = flowvision.read(str(screenshot))
    assert solver.parse(solver.write(reading.puzzle)).dots == reading.puzzle.dots
    result = solver.solve(reading.puzzle)
    assert set(result.paths) == set(reading.colours) == set(reading.puzzle.dots)
    places = [reading.puzzle.place(node) for path in result.paths.values() for node in path]
    assert sorted(places) == sorted(map(reading.puzzle.place, range(len(places))))


def test_the_fields_of_a_reading(reading):
    assert isinstance(reading, flowvision.Reading)
    assert isinstance(reading.puzzle, solver.Puzzle)
    assert (reading.picture.dtype, reading.picture.shape[2]) == (np.uint8, 3)
    assert reading.layout.centres.shape == (len(reading.puzzle.graph.names), 2)
    for label, (red, green, blue) in reading.colours.items():
        x, y = reading.layout.centres[reading.puzzle.dots[label][0]].round().astype(int)
        assert np.abs(reading.picture[y, x].astype(int) - (red, green, blue)).max() < 20
    assert [*reading.played, *reading.repairs, *reading.doubts] == []


def test_played_holds_nodes(screenshot):
    reading = flowvision.read(screenshot.with_name("played.png"))
    assert set() < set(reading.played) <= set(range(len(reading.puzzle.graph.names)))


def test_the_sources_and_arguments_of_read(screenshot, reading):
    height, width, _ = reading.picture.shape
    rows, columns = (at + 1 for at in reading.puzzle.place(len(reading.puzzle.graph.names) - 1))
    options = {"crop": (0, 0, width, height), "size": (columns, rows), "kind": "square"}
    rgba = np.dstack([reading.picture, np.full((height, width), 255, np.uint8)])
    for again in (
        flowvision.read(source=screenshot.read_bytes(), **options),
        flowvision.read(reading.picture, verify=False),
        flowvision.read(rgba),
    ):
        assert again.puzzle.dots == reading.puzzle.dots


def test_an_unreadable_picture_with_and_without_a_draft(doubtful):
    with pytest.raises(flowvision.Unreadable) as blank:
        flowvision.read(np.zeros((200, 200), np.uint8))
    assert blank.value.draft is None
    with pytest.raises(solver.FlowError) as caught:
        flowvision.read(doubtful)
    assert (caught.value.exit_code, caught.value.status) == (3, "unreadable")
    doubts = caught.value.draft.doubts
    assert all(isinstance(doubt.message, str) for doubt in doubts)
    assert {type(node) for doubt in doubts for node in doubt.nodes} == {int}


def test_the_fields_of_a_puzzle():
    puzzle = solver.parse(text=b"# title: Two\nA.A\nB.B\n")
    assert {label: list(nodes) for label, nodes in puzzle.dots.items()} == {
        "A": [0, 2],
        "B": [3, 5],
    }
    assert (puzzle.fill, list(puzzle.meta)) == (True, [("title", "Two")])
    assert len(set(puzzle.graph.names)) == 6
    assert sorted(puzzle.graph.edges) == [(0, 1), (0, 3), (1, 2), (1, 4), (2, 5), (3, 4), (4, 5)]
    assert (puzzle.place(5), puzzle.describe(5)) == ((1, 2), "r2c3")
    by_id = solver.parse((FROZEN / "free.json").read_text(encoding="utf-8"))
    assert (by_id.place(0), by_id.describe(0), by_id.graph.names[0]) == ("top",) * 3
    circle = solver.parse((FROZEN / "circle.flow").read_bytes())
    assert "core" in map(circle.place, range(len(circle.graph.names)))


@pytest.mark.parametrize("to", [None, "flow", "json", "link"])
def test_what_is_written_is_read_back(to):
    puzzle = solver.parse("A.A\nB.B")
    again = solver.parse(solver.write(puzzle=puzzle, to=to))
    assert (again.dots, len(again.graph.edges)) == (puzzle.dots, len(puzzle.graph.edges))


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_solving(engine):
    result = solver.solve(puzzle=solver.parse("A.A"), engine=engine, timeout=30.0, unique=True)
    assert isinstance(result, solver.Result)
    assert (result.status, dict(result.paths)) == ("solved", {"A": (0, 1, 2)})
    assert (result.unique, result.second, result.reason) == (True, None, None)
    assert result.seconds >= 0
    several = solver.solve(solver.parse(ROOMY), engine, 30.0, True)
    every = list(solver.solutions(puzzle=solver.parse(ROOMY), engine=engine, timeout=30.0))
    assert (several.unique, len(every)) == (False, 4)
    assert several.second != several.paths and several.second in every
    crossed = solver.solve(solver.parse("AB\nBA"), engine)
    assert (crossed.status, dict(crossed.paths), type(crossed.reason)) == ("unsolvable", {}, str)


def test_running_out_of_time():
    puzzle = solver.parse("A" + "." * 11 + "\n" + ("." * 12 + "\n") * 10 + "A" + "." * 11)
    assert solver.solve(puzzle, timeout=0).status == "timeout"
    with pytest.raises(solver.OutOfTime) as caught:
        list(solver.solutions(puzzle, timeout=0))
    assert isinstance(caught.value, solver.FlowError)
    assert (caught.value.exit_code, caught.value.status) == (4, "timeout")


def test_invalid_input(tmp_path):
    for call in (lambda: solver.parse("A.."), lambda: flowvision.read(tmp_path / "absent.png")):
        with pytest.raises(solver.InvalidInput) as caught:
            call()
        assert isinstance(caught.value, solver.FlowError)
        assert (caught.value.exit_code, caught.value.status) == (2, "invalid")


def test_the_solver_imports_no_picture_library(folder):
    program = "import solver, sys; solver.solve(solver.parse('A.A')); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "solver" in modules and not {"cv2", "PIL"} & set(modules)
