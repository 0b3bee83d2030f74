from dataclasses import replace
from xml.etree import ElementTree

import solver


def test_a_puzzles_repr_is_one_line():
    puzzle = solver.parse("A.A\nB.B")
    assert repr(puzzle) == "<Puzzle: square, 3x2, 2 pairs>"
    assert repr(replace(puzzle, grid=None)) == "<Puzzle: free-form, 6 cells, 2 pairs>"


def test_a_notebook_shows_the_cells_and_the_labels_as_text():
    puzzle = replace(solver.parse("A.A\n.#."), dots={"<b>&\0": (0, 2)})
    picture = ElementTree.fromstring(puzzle._repr_svg_())
    assert len(picture.findall("{*}rect[@rx]")) == 5
    assert [text.text for text in picture.findall("{*}text")] == ["<b>&\\x00"] * 2
