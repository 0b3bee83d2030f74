"""Which edits end which doubts."""

import pytest

from tests.web.serving import direct_client

BOARD = "A..A\nB...\n....\n"
DOTS, WALL = "dot: ? (r1c2 r3c3)", "wall: ? (r3c2 r3c3)"
LONE, WHOLE = "stray: ? (r2c1 r2c4)", "dots lie outside"


def ask(text, /, **edit):
    response = direct_client().post("/api/board", json={"text": text, "edit": edit or None})
    return response.raise_for_status().json()


def on(tool, cells, label="C"):
    return {"tool": tool, "cells": cells.split(), "label": label}


def sized(cols, rows):
    return {"tool": "shape", "shape": "square", "cols": cols, "rows": rows}


def as_text(rows):
    return {"tool": "text", "text": f"# doubts: {DOTS}\n{rows}"}


@pytest.mark.parametrize(
    ("doubts", "edits", "left"),
    [
        (DOTS, [on("hole", "r3c1"), {"tool": "fill", "fill": False}, sized(5, 5)], ["r1c2 r3c3"]),
        (DOTS, [on("erase", "r1c2")], ["r1c2 r3c3"]),  # which changes nothing
        (DOTS, [on("wall", "r3c3 r3c4"), on("move", "r1c1 r1c2")], ["r3c3"]),
        (DOTS, [on("dot", "r1c2"), on("dot", "r3c3")], []),
        (DOTS, [on("hole", "r1c2"), on("hole", "r3c3")], [""]),
        (DOTS, [sized(4, 2)], ["r1c2"]),
        (DOTS, [as_text(BOARD)], ["r1c2 r3c3"]),
        (DOTS, [as_text("A..A\nB...\n..B.")], ["r1c2"]),
        (WALL, [on("dot", "r3c2"), on("dot", "r3c3"), on("erase", "r3c2")], ["r3c2 r3c3"]),
        (WALL, [on("wall", "r3c1 r3c2"), on("wall", "r3c3 r3c4")], ["r3c2 r3c3"]),
        (WALL, [on("dot", "r3c2"), on("wall", "r3c2 r3c3")], []),
        ("warp: ? (r3c1 r3c4)", [on("warp", "r3c1 r3c4")], []),
        ("bridge: ? (r2c2)", [on("dot", "r2c2"), on("erase", "r2c2")], ["r2c2"]),
        ("bridge: ? (r2c2)", [on("bridge", "r2c2")], []),
        ("unexplained: ? (r2c2)", [on("dot", "r2c2")], ["r2c2"]),
        (LONE, [on("dot", "r2c4", "B")], []),
        (LONE, [on("dot", "r3c4", "B")], ["r2c4"]),
        ("no partner (r2c1)", [on("dot", "r3c4", "B")], []),
        ("stray: ? (r2c1)", [on("erase", "r2c1")], ["r2c1"]),
        ("stray: ? (r2c1)", [on("dot", "r2c1")], ["r2c1"]),
        ("stray: ? (r2c1)", [sized(4, 1)], [""]),
        (f"{WHOLE}; {LONE}", [on("dot", "r2c4", "B")], [""]),
        (f"{WHOLE}; {DOTS}", [{"tool": "confirm", "doubt": WHOLE}] * 2, ["r1c2 r3c3"]),
    ],
)
def test_a_doubt_ends_only_when_its_part_is_changed_or_confirmed(doubts, edits, left):
    board = ask(f"# doubts: {doubts}\n{BOARD}")
    for edit in edits:
        board = ask(board["text"], **edit)
    assert [" ".join(doubt["cells"]) for doubt in board["doubts"]] == left


def test_cells_are_named_as_the_player_sees_them_and_given_as_the_text_has_them():
    board = ask("# type: hex\n# shown: transposed\n# doubts: unclear (r3c1)\nA..\n..A")
    assert board["doubts"] == [{"message": "unclear (r3c1)", "cells": ["r1c3"], "tool": None}]
    squares = ask(board["text"], **sized(2, 3))
    assert squares["text"].endswith("A.\n..\n.A\n")
    assert squares["doubts"][0]["cells"] == ["r3c1"]


def test_a_doubtful_board_gets_no_link_which_would_drop_the_doubt():
    exports = ask(f"# doubts: {DOTS}\n{BOARD}")["view"]["exports"]
    assert exports["link"]["text"] is None
    assert all(ask(exports[form]["text"])["doubts"] for form in ("flow", "json"))
