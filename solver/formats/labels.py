"""Makes a square board of cells whose labels may be numbers, words or any other marks."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from solver.formats.problems import Problem, Report
from solver.geometry import SQUARES, from_grid
from solver.look import signs_item, signs_of
from solver.puzzle import EMPTY, LETTERS, Cell, Grid, Meta, Puzzle, cell_name
from solver.validation import NO_DOTS, PLACES_NAMED, wrong_count

CAPITALS = frozenset(LETTERS)
BY_NUMBER = {str(number): letter for number, letter in enumerate(LETTERS, 1)}
BY_SMALL_LETTER = {letter.lower(): letter for letter in LETTERS}


def square_board(
    cells: Sequence[str], cols: int, unlabelled: Mapping[str, str], fill: bool, meta: Meta = ()
) -> Puzzle:
    """`cells` run row by row. `unlabelled` gives the .flow mark of each one that is no dot.

    Labels become letters, and the input's own are recorded as signs. Past 26 pairs they stay as
    they are, on a board with no `grid`.
    """
    signs = sorted(set(cells).difference(unlabelled), key=lambda sign: (len(sign), sign))
    has_letters = len(signs) <= len(LETTERS)
    labels = _letters(signs) if has_letters else {sign: sign for sign in signs}
    if not CAPITALS.issuperset(signs):
        meta += (signs_item({label: sign for sign, label in labels.items()}),)
    mark_of = {**(labels if has_letters else dict.fromkeys(signs, EMPTY)), **unlabelled}
    marks = "".join(map(mark_of.__getitem__, cells))
    rows = tuple([marks[start : start + cols] for start in range(0, len(marks), cols)])
    puzzle = from_grid(Grid(SQUARES.name, rows), fill, meta)
    if has_letters:
        return puzzle
    dots: dict[str, list[int]] = {sign: [] for sign in signs}
    for node, (row, col) in enumerate(filter(None, puzzle.cells)):
        if (sign := cells[row * cols + col]) in dots:
            dots[sign].append(node)
    return replace(puzzle, grid=None, dots={sign: tuple(nodes) for sign, nodes in dots.items()})


def report_dots(puzzle: Puzzle, report: Report, place: Callable[[Cell], tuple[int, int]]) -> None:
    """Each wrong count at the first dot too many, or the only one. `place` finds it in the text."""
    if not puzzle.dots:
        report.add(Problem(NO_DOTS, *place((0, 0)), of_dots=True))
    wrong = {label: nodes for label, nodes in puzzle.dots.items() if len(nodes) != 2}
    signs = signs_of(puzzle) if wrong else {}
    for label, nodes in wrong.items():
        cells = list(filter(None, (puzzle.cells[node] for node in nodes[:PLACES_NAMED])))
        message = wrong_count(signs.get(label, label), len(nodes), list(map(cell_name, cells)))
        report.add(Problem(message, *place(cells[:3][-1]), of_dots=True))


def _letters(signs: Collection[str]) -> dict[str, str]:
    """A capital stays itself, and `a` or `1` is A, unless signs of several sorts are mixed."""
    for plain in BY_NUMBER, BY_SMALL_LETTER:
        if plain.keys() >= set(signs):
            return {sign: plain[sign] for sign in signs}
    spare = (letter for letter in LETTERS if letter not in signs)
    return {sign: sign if sign in CAPITALS else next(spare) for sign in signs}
