"""Which edits end which doubts."""

import json

import pytest

from flowvision.web import boards

BOARD = "A..A\nB...\n....\n"
CELLS, LONE, WHOLE = "unclear (r1c2 r3c3)", "no partner (r2c1 r2c4)", "dots lie outside"


def ask(text, /, **edit):
    body = json.dumps({"text": text, "edit": edit or None}).encode()
    return json.loads(boards.change_board(body, None, patient=True).body)


def left_after(doubts, *edits):
    board = ask(f"# doubts: {doubts}\n{BOARD}")
    for edit in edits:
        board = ask(board["text"], **edit)
    return "; ".join(doubt["message"] for doubt in board["doubts"])


def on(tool, cells, label="B"):
    return {"tool": tool, "cells": cells.split(), "label": label}


def sized(cols, rows):
    return {"tool": "shape", "shape": "square", "cols": cols, "rows": rows}


def as_text(rows):
    return {"tool": "text", "text": f"# doubts: {CELLS}\n{rows}"}


@pytest.mark.parametrize(
    ("doubts", "edits", "left"),
    [
        (CELLS, [on("hole", "r3c1"), {"tool": "fill", "fill": False}, sized(5, 5)], CELLS),
        (CELLS, [on("erase", "r1c2")], CELLS),  # which changes nothing
        (CELLS, [on("hole", "r1c2")], "unclear (r3c3)"),
        (CELLS, [on("wall", "r3c3 r3c4"), on("move", "r1c1 r1c2")], ""),
        (CELLS, [sized(4, 2)], "unclear (r1c2)"),
        (CELLS, [as_text(BOARD)], CELLS),
        (CELLS, [as_text("A..A\nB...\n..B.")], "unclear (r1c2)"),
        (LONE, [on("dot", "r2c4")], ""),
        (LONE, [on("dot", "r3c4")], "no partner (r2c4)"),
        ("no partner (r2c1)", [on("erase", "r2c1")], "no partner (r2c1)"),
        ("no partner (r2c1)", [on("dot", "r2c1", "C")], "no partner (r2c1)"),
        ("no partner (r2c1)", [sized(4, 1)], "no partner"),
        ("unclear (r1c2 and 3 more)", [on("dot", "r1c2")], "unclear (r1c2 and 3 more)"),
        (f"{WHOLE}; {LONE}", [on("dot", "r2c4")], WHOLE),
        (f"{WHOLE}; {CELLS}", [{"tool": "confirm", "doubt": WHOLE}] * 2, CELLS),
    ],
)
def test_a_doubt_ends_only_when_its_part_is_changed_or_confirmed(doubts, edits, left):
    assert left_after(doubts, *edits) == left


def test_cells_are_named_as_the_player_sees_them_and_given_as_the_text_has_them():
    board = ask("# type: hex\n# shown: transposed\n# doubts: unclear (r3c1)\nA..\n..A")
    assert board["doubts"] == [{"message": "unclear (r3c1)", "cells": ["r1c3"]}]
    squares = ask(board["text"], **sized(2, 3))
    assert squares["text"].endswith("A.\n..\n.A\n")
    assert squares["doubts"][0]["cells"] == ["r3c1"]


def test_a_doubtful_board_gets_no_link_which_would_drop_the_doubt():
    exports = ask(f"# doubts: {CELLS}\n{BOARD}")["view"]["exports"]
    assert exports["link"]["text"] is None
    assert all(ask(exports[form]["text"])["doubts"] for form in ("flow", "json"))
