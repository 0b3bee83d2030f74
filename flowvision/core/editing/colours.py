"""The colours on offer: the board's own, and those of the letters that it could take."""

from collections.abc import Mapping

from flowvision.board import Board
from flowvision.core.names import known_colours
from flowvision.palette import colours_for, with_spare_colours
from solver.look import RGB, colours_of, with_colours
from solver.puzzle import LETTERS, Puzzle


def offered_colours(board: Board) -> dict[str, RGB]:
    dots = board.puzzle.dots
    spare = [letter for letter in LETTERS if letter not in dots]
    if known := known_colours(board):
        colours = with_spare_colours(known, [*dots, *spare])
    else:
        colours = colours_for(spare) | colours_for(dots)
    labels = LETTERS if set(dots) <= set(LETTERS) else [*dots, *spare]
    return {label: colours[label] for label in labels}


def with_new_colours(puzzle: Puzzle, offered: Mapping[str, RGB]) -> Puzzle:
    """On a board that records its colours, a new dot keeps the one that it was offered in."""
    if not (recorded := colours_of(puzzle)):
        return puzzle
    new = {label: offered[label] for label in puzzle.dots if label in offered}
    return with_colours(puzzle, new | recorded)
