"""The first release wrote the files in frozen/. People keep such files, so never edit them."""

from pathlib import Path

import pytest

from solver.formats import load
from solver.geometry import from_grid
from solver.puzzle import Graph, Grid, Puzzle

FROZEN = Path(__file__).parent / "frozen"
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
def test_a_file_of_an_earlier_release_still_opens(name):
    path = FROZEN / name
    loaded = load(path.read_bytes())
    assert loaded.puzzle == PUZZLES[path.stem]
    assert bool(loaded.problems) == (path.stem == "draft")
