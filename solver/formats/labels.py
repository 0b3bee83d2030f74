"""Makes a square board of cells whose labels may be numbers, words or any other marks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from solver.formats.problems import Problem
from solver.geometry import SQUARES, from_grid
from solver.puzzle import EMPTY, LETTERS, Grid, Meta, Puzzle, cell_name
from solver.validation import PLACES_NAMED, wrong_count

CAPITALS = frozenset(LETTERS)
BY_NUMBER = {str(number): letter for number, letter in enumerate(LETTERS, 1)}
BY_SMALL_LETTER = {letter.lower(): letter for letter in LETTERS}
LABELS_KEY = "labels"  # metadata: what each letter stands for, where that is not plain


def square_board(
    cells: Sequence[str], cols: int, unlabelled: Mapping[str, str], fill: bool, meta: Meta = ()
) -> Puzzle:
    """`cells` run row by row. `unlabelled` gives the .flow mark of each one that is no dot.

    Labels become letters. Past 26 pairs they stay as they are, on a board with no `grid`.
    """
    labels = set(cells).difference(unlabelled)
    lettered = len(labels) <= len(LETTERS)
    letters, note = _letters(labels) if lettered else (dict.fromkeys(labels, EMPTY), ())
    renamed = {old: new for old, new in (*letters.items(), *unlabelled.items()) if old != new}
    is_ready = isinstance(cells, str) and not renamed
    marks = str(cells) if is_ready else "".join(map(renamed.get, cells, cells))
    rows = tuple([marks[start : start + cols] for start in range(0, len(marks), cols)])
    puzzle = from_grid(Grid(SQUARES.name, rows), fill, meta + note)
    if lettered:
        return puzzle
    dots: dict[str, list[int]] = {label: [] for label in sorted(labels, key=_in_order)}
    for node, (row, col) in enumerate(filter(None, puzzle.cells)):
        if (label := cells[row * cols + col]) in dots:
            dots[label].append(node)
    return replace(puzzle, grid=None, dots={label: tuple(nodes) for label, nodes in dots.items()})


def count_problem(label: str, indexes: Sequence[int], cols: int, line: int, column: int) -> Problem:
    """For a label that does not stand twice, but at these indexes of the cells."""
    places = [cell_name(divmod(index, cols)) for index in indexes[:PLACES_NAMED]]
    return Problem(wrong_count(label, len(indexes), places), line, column, of_dots=True)


def _letters(labels: Collection[str]) -> tuple[dict[str, str], Meta]:
    """A capital stays itself, and `a` or `1` is A, unless labels of several sorts are mixed."""
    if CAPITALS.issuperset(labels):
        return {}, ()
    for plain in BY_NUMBER, BY_SMALL_LETTER:
        if all(label in plain for label in labels):
            return {label: plain[label] for label in labels}, ()
    spare = (letter for letter in LETTERS if letter not in labels)
    others = sorted((label for label in labels if label not in CAPITALS), key=_in_order)
    renamed = dict(zip(others, spare, strict=False))
    note = " ".join(f"{letter}={label}" for label, letter in renamed.items())
    return renamed, ((LABELS_KEY, note),)


def _in_order(label: str) -> tuple[int, str]:
    """Sorts numbers by their value."""
    return len(label), label
