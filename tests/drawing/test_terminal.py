import re
import subprocess
import sys
from dataclasses import replace

import pytest

from flowvision.drawing.terminal import render
from tests.drawing.boards import CROSSING, KINDS, WRAPPING, chain, solved, solved_text


def shapes(puzzle, paths):
    """The coloured board without its colours and padding."""
    text = re.sub("\x1b\\[[0-9;]*m", "", render(puzzle, paths, None, colour=True))
    return [line[1:].rstrip() for line in text.splitlines()]


def letters(puzzle, paths):
    return render(puzzle, paths, None, colour=False).splitlines()


@pytest.mark.parametrize(
    ("text", "in_colour", "in_letters"),
    [
        ("..A\n.BB\n..A", ["╭───A", "│ B─B", "╰───A"], ["a a A", "a B B", "a a A"]),
        ("A.\nA.", ["A─╮", "A─╯"], ["A---a", "    |", "A---a"]),
        (CROSSING, ["  B", "A───A", "  B"], ["  B", "A + A", "  B"]),
        (WRAPPING, ["←───A A───←", "  B─B C─C"], ["<-a---A   A---a-<", "", "  B---B   C---C"]),
        (
            "# walls: r1c1-r2c1\nA.\nA.",
            [" A───╮", "━━━  │", " A───╯"],
            [" A---a", "===  |", " A---a"],
        ),
        ("# type: hex\nA#\n.A", ["A", " \u2572", "  •───A"], ["A", " \\", "  a---A"]),
    ],
)
def test_boards_as_text(text, in_colour, in_letters):
    assert shapes(*solved_text(text)) == in_colour
    assert letters(*solved_text(text)) == in_letters


@pytest.mark.parametrize("kind", KINDS)
def test_letters_are_plain_ascii_and_show_every_cell(kind):
    puzzle, paths = solved(kind)
    text = render(puzzle, paths, None, colour=False)
    lanes = {lane for _, nodes in puzzle.graph.tiles for lane in nodes}
    assert re.fullmatch("[ -~\n]+", text)
    for label, path in paths.items():
        assert text.count(label) == 2
        assert text.count(label.lower()) == len(set(path[1:-1]) - lanes)


def test_a_ring_is_round():
    lines = letters(*solved_text("# type: circle\nA......A"))
    widths = [len(line.strip()) for line in lines]
    assert max(widths) == pytest.approx(2 * len(lines), abs=4)
    assert widths[-1] < max(widths) * 0.7


def test_a_hint_leaves_the_other_cells_empty():
    puzzle, paths = solved_text("A.A\nB.B")
    assert letters(puzzle, {"B": paths["B"]}) == ["A . A", "B b B"]


def test_the_pictures_colours_are_used_and_each_line_resets_them():
    puzzle, paths = solved_text("A.A\nB.B")
    top, bottom = render(puzzle, paths, {"A": (255, 0, 0), "B": (0, 255, 0)}, True).splitlines()
    assert "38;5;196" in top
    assert "38;5;46" in bottom
    assert top.endswith("\x1b[0m")


def test_a_warp_that_no_arrow_can_show_is_named():
    puzzle, paths = solved_text("# warps: r1c1-r2c3\nA##\n##A")
    assert letters(puzzle, paths)[-1] == "A warps from r1c1 to r2c3"


def test_a_graph_without_positions_is_listed():
    assert letters(*chain([(0, 0)] * 3)) == ["A: n0 - n1 - n2"]


@pytest.mark.parametrize("positions", [[(0, 0), (1, 0)], [(0, 0), (0, 0)]])
def test_control_characters_in_labels_and_ids_never_reach_the_terminal(positions):
    puzzle, _ = chain(positions)
    label = "red\x1b[2J\n\x9b"
    puzzle = replace(
        puzzle, dots={label: (0, 1)}, graph=replace(puzzle.graph, names=("\x07", "\r"))
    )
    lines = render(puzzle, {label: (0, 1)}, None, colour=False).split("\n")
    assert len(lines) == 2
    assert all(line.isprintable() for line in lines)
    assert any(line.startswith("1 = red") for line in lines)


def test_no_picture_library_is_imported():
    code = (
        "import sys, flowvision.drawing.terminal; print({'cv2', 'numpy', 'PIL'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
