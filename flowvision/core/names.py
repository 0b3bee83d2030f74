"""A board's pairs as its player knows them: by colour, or by the sign printed on them."""

from collections.abc import Mapping

from flowvision.board import Board
from flowvision.drawing.colour_names import colour_names, labels_called
from flowvision.palette import board_colours, marks_for
from solver.errors import InvalidInput
from solver.look import RGB, colours_of, signs_of
from solver.puzzle import LETTERS
from solver.wording import natural_order, quoted, shortened

MOST_LISTED = 26  # pairs in one message


def shown_colours(board: Board) -> Mapping[str, RGB]:
    return board.reading.colours if board.reading else board_colours(board.puzzle)


def known_colours(board: Board) -> Mapping[str, RGB]:
    """Those of a picture, or that a file records."""
    return board.reading.colours if board.reading else colours_of(board.puzzle)


def colour_words(board: Board) -> dict[str, str]:
    colours = shown_colours(board)
    return colour_names({label: colours[label] for label in board.puzzle.dots})


def pair_names(board: Board, letters: bool = False) -> dict[str, str]:
    """Such as "dark red", "7" or, with both, "dark red (7)". `letters` always adds a mark."""
    puzzle, signs = board.puzzle, signs_of(board.puzzle)
    if has_colours(board):
        marks = marks_for(puzzle) if letters else signs
        return {
            label: f"{name.removesuffix(f' {label}')} ({marks[label]})" if label in marks else name
            for label, name in colour_words(board).items()
        }
    if not _is_lettered(board):
        return {label: signs.get(label, label) for label in puzzle.dots}
    return {
        label: signs.get(label, f"pair {puzzle.describe(min(dots))}")
        for label, dots in puzzle.dots.items()
    }


def pair_called(board: Board, words: str) -> str:
    """The label that a player means by a sign, a colour, a label or the cell of a dot."""
    puzzle, signs = board.puzzle, signs_of(board.puzzle)
    colours = colour_words(board) if has_colours(board) or signs or board.reading else None
    # Where letters are or may be printed, a letter that we do not find there is no label of ours.
    has_letters = not all(map(str.isdigit, signs.values())) if signs else _is_lettered(board)
    is_unprinted = has_letters and words.upper() in puzzle.dots
    labels = (
        [label for label in signs if signs[label] == words]
        or [label for label in signs if signs[label].casefold() == words.casefold()]
        or ([] if is_unprinted else labels_called(words, colours or pair_names(board)))
        or [label for label in puzzle.dots if words.lower() in _cells(board, label)]
    )
    if len(labels) == 1:
        return labels[0]
    names = list(map(shortened, pair_names(board, letters=not _is_lettered(board)).values()))
    names.sort(key=natural_order)
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    trouble = f"could be any of {len(labels)} pairs" if labels else "is no pair of this board"
    raise InvalidInput(
        f"{quoted(words)} {trouble}; it has {', '.join(names[:MOST_LISTED])}{more}. "
        f"A dot's cell will do too, such as {_cells(board, min(puzzle.dots))[0]}"
    )


def has_colours(board: Board) -> bool:
    """Whether the input shows them. The bare letters of a .flow file stand for colours."""
    if colours_of(board.puzzle) or (board.reading and not board.reading.lettered):
        return True
    is_bare = not board.reading and not signs_of(board.puzzle)
    return is_bare and set(board.puzzle.dots) <= set(LETTERS)


def _is_lettered(board: Board) -> bool:
    return bool(board.reading and board.reading.lettered)


def _cells(board: Board, label: str) -> list[str]:
    return list(map(board.puzzle.describe, board.puzzle.dots[label]))
