"""Each release wrote a folder of frozen/. People keep such files, so never edit them."""

import json
from pathlib import Path

import pytest

from solver import solve
from solver.formats import load, write
from solver.geometry import from_grid
from solver.look import colours_of, signs_of
from solver.puzzle import Graph, Grid, Puzzle

VERSION_1, VERSION_2 = (Path(__file__).parent / f"frozen/version-{number}" for number in (1, 2))
WALLS, WARPS = frozenset({((0, 2), (1, 2))}), frozenset({((1, 0), (1, 3))})
PLAIN = ("A.B#", "...B", "A...")
FREE = Graph(
    names=("top", "é", "over", "under"),
    positions=((0.0, -1.5), (12.25, 3.0), (5.0, 5.0), (5.0, 5.0)),
    edges=((0, 2), (0, 3), (1, 2)),
    warps=frozenset({(0, 3)}),
    walls=frozenset({(0, 1)}),
    tiles=(("crossing", (2, 3)),),
)
PUZZLES = {
    "plain": from_grid(Grid("square", PLAIN)),
    "square": from_grid(
        Grid("square", ("#A..", "B+B.", ".A..", "####"), WALLS, WARPS),
        fill=False,
        meta=(("title", "Café: no. 1"), ("source", "flowvision")),
    ),
    "hex": from_grid(Grid("hex", PLAIN, WALLS)),
    "circle": from_grid(Grid("circle", PLAIN, core=True)),
    "draft": from_grid(Grid("square", ("A.A", "AB.")), meta=(("note", "check r2c1"),)),
    "free": Puzzle(FREE, {"deep red": (1, 3)}),
}
FILES = [
    *(f"{stem}.flow" for stem in ("plain", "square", "hex", "circle", "draft")),
    *(f"{stem}.json" for stem in ("square", "hex", "circle", "free")),
    "plain.link",
]


@pytest.mark.parametrize("name", FILES)
def test_a_file_of_version_1_still_opens(name):
    path = VERSION_1 / name
    parsed = load(path.read_bytes())
    assert parsed.puzzle == PUZZLES[path.stem]
    assert bool(parsed.problems) == (path.stem == "draft")


def version_2(name):
    return load((VERSION_2 / name).read_bytes()).puzzle


@pytest.mark.parametrize("path", sorted(VERSION_2.iterdir()), ids=lambda path: path.name)
def test_a_file_of_version_2_opens_with_nothing_lost(path):
    parsed = load(path.read_bytes())
    content = json.loads if path.suffix == ".json" else str
    assert content(write(parsed.puzzle, path.suffix[1:])) == content(path.read_text("utf-8"))
    if "draft" in path.name:
        assert ["has 1 dot" in problem.message for problem in parsed.problems] == [True]
        assert parsed.puzzle.metadata("doubts").startswith("not every dot has a partner")
    else:
        assert parsed.problems == ()
        assert solve(parsed.puzzle).status == "solved"


@pytest.mark.parametrize("stem", ["bridges", "hex", "rings", "warps"])
def test_version_2_json_is_the_same_board_as_its_flow(stem):
    as_json, as_flow = version_2(f"{stem}.json"), version_2(f"{stem}.flow")
    assert (as_json.grid, colours_of(as_json)) == (as_flow.grid, colours_of(as_flow))


def test_what_version_2_recorded_still_has_its_meaning():
    assert colours_of(version_2("classic.flow"))["A"] == (0xA6, 0x2C, 0x2A)
    assert version_2("hex.flow").transposed
    numbers = version_2("numbers.flow")
    assert (numbers.fill_optional, signs_of(numbers)) == (True, {"A": "30", "B": "31", "C": "100"})
    assert version_2("freeform.json").graph.positions[1] == (3.51, 0.87), "the file's y is up"
    assert version_2("classic.link").grid == version_2("classic.puzzlink").grid
