"""A board's pairs as its player knows them: by colour."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from flowvision.board import Board
from flowvision.drawing.colour_names import colour_names, labels_called
from flowvision.palette import board_colours, marks_for
from solver.errors import InvalidInput
from solver.look import colours_of
from solver.wording import quoted, shortened

if TYPE_CHECKING:
    from flowvision.layout import Colour

MOST_LISTED = 26  # colours in one message


def shown_colours(board: Board) -> Mapping[str, Colour]:
    return board.reading.colours if board.reading else board_colours(board.puzzle)


def known_colours(board: Board) -> Mapping[str, Colour]:
    """Those that a picture or a file gave; none of our own choosing."""
    return board.reading.colours if board.reading else colours_of(board.puzzle)


def pair_names(board: Board, letters: bool = False) -> dict[str, str]:
    """With `letters`, as in "dark red (C)", for whoever cannot tell the colours apart."""
    colours, marks = shown_colours(board), marks_for(board.puzzle.dots)
    if list(marks) != list(marks.values()) and not known_colours(board):
        return {label: label for label in marks}  # words, perhaps for other colours than ours
    names = colour_names({label: colours[label] for label in board.puzzle.dots})
    if not letters:
        return names
    return {label: f"{names[label].removesuffix(f' {label}')} ({marks[label]})" for label in names}


def pair_called(board: Board, words: str) -> str:
    """The label that a player means by a colour, a label or the cell of a dot."""
    puzzle, names = board.puzzle, pair_names(board)
    labels = labels_called(words, names) or [
        label for label, dots in puzzle.dots.items() if words.lower() in map(puzzle.describe, dots)
    ]
    if len(labels) == 1:
        return labels[0]
    known = ", ".join(f"{shortened(names[at])} ({shortened(at)})" for at in [*names][:MOST_LISTED])
    if len(names) > MOST_LISTED:
        known += f" and {len(names) - MOST_LISTED} more"
    if board.reading and board.reading.lettered:
        cell = puzzle.describe(min(map(min, puzzle.dots.values())))
        known += f". What is printed on a dot is not read, but its cell will do, such as {cell}"
    trouble = f"could be any of {len(labels)} colours" if labels else "is no colour of this board"
    raise InvalidInput(f"{quoted(words)} {trouble}; it has {known}")
