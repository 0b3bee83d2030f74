"""Tells a grid's empty cells from its pairs, and a grid from a solution or from coordinates."""

import re
from collections import Counter
from collections.abc import Sequence

from solver.formats.grids.cells import PACKED, Table
from solver.formats.problems import refusal
from solver.puzzle import BRIDGE, EMPTY, HOLE, LETTERS
from solver.wording import quoted

BLANKS = (".", "", "-1", "-", "_", "*", "\u00b7")  # never a pair's label, on a board of few pairs
ZERO = "0"  # empty, unless pairs count from it
LISTED = re.compile(r"[(\[]?[0-9][0-9,]*[)\]]?")  # a field in a list of coordinates
WIDEST_LIST = 6  # fields on a line of coordinates: a label, two places and a colour
SOLUTION = (
    "this looks like a printed solution, which does not show where each pipe ends; "
    "keep two dots of each pair, and write '.' in the other cells"
)
COORDINATES = (
    "a list of coordinates is not read, as it does not say whether they count from 0 or 1, "
    "nor whether the row comes first"
)


def unlabelled_marks(table: Table, counts: Counter[str]) -> dict[str, str]:
    """The .flow mark for each mark that is no pair's label. Refuses where that is open."""
    empty = _empty_mark(table.cells, table.cols, counts)
    marks = {} if empty is None else {empty: EMPTY}
    many_pairs = len(counts) - 1 > len(LETTERS)  # their labels run on into punctuation
    for mark, count in counts.items():
        if mark.isalnum() or mark == empty or (many_pairs and count == 2 and len(mark) == 1):
            continue
        if mark in (HOLE, BRIDGE) and count != 2:
            marks[mark] = mark
        elif mark in (HOLE, BRIDGE):
            other = "holes" if mark == HOLE else "bridges"
            advice = f"use a letter for a pair, or .flow for {other}"
            raise refusal(
                f"the two '{mark}' may be a pair or {other}; {advice}", *table.place_of(mark)
            )
        elif len(mark) > 1 and mark not in BLANKS and empty is not None:
            advice = "a label is letters or digits, and a title or comment starts with '# '"
            raise refusal(f"{quoted(mark)} is not a cell; {advice}", *table.place_of(mark))
        elif empty is not None and (mark in BLANKS or count != 2):
            both = f"{_named(mark)} and {_named(empty)}"
            advice = "use one mark for every empty cell, and letters or numbers for pairs"
            raise refusal(f"{both} may each be an empty cell; {advice}", *table.place_of(mark))
    return marks


def is_printed_solution(cells: Sequence[str], cols: int) -> bool:
    """Whether every cell has a label, in either case, and each label's cells are one pipe."""
    if not all(cell.isalnum() for cell in cells):
        return False
    pipes = [cell.lower() for cell in cells]
    counts = Counter(pipes)
    if min(counts.values()) < 2 or max(counts.values()) == 2 or len(counts) < 2:
        return False
    return _patches(pipes, cols) == len(counts)


def may_be_coordinates(table: Table) -> bool:
    """Whether its lines are a few numbers each, perhaps after a label, and not mostly 0."""
    if table.separator == PACKED or max(map(len, table.rows)) > WIDEST_LIST:
        return False
    numbers = [cell for row in table.rows for cell in row[1:]]
    is_dense = 2 * numbers.count(ZERO) < len(numbers)
    return (is_dense and all(map(LISTED.fullmatch, numbers))) or has_label_column(table)


def has_label_column(table: Table) -> bool:
    """Whether each line is a letter or a word and then one or two places, as in `A 0 4`."""
    if table.separator == PACKED or {len(row) for row in table.rows} not in ({3}, {5}):
        return False
    numbers = {cell for row in table.rows for cell in row[1:]}
    is_labelled = all(row[0].isalpha() for row in table.rows)
    return is_labelled and numbers != {ZERO} and all(map(str.isdigit, numbers))


def _empty_mark(cells: Sequence[str], cols: int, counts: Counter[str]) -> str | None:
    """The one that does not stand twice. Where it happens to, the most usual one."""
    if blanks := [mark for mark in BLANKS if mark in counts]:
        blank = max(blanks, key=counts.__getitem__)
        return ZERO if counts[ZERO] > max(2, counts[blank]) else blank
    odd = [mark for mark, count in counts.items() if count != 2]
    if ZERO in counts and (ZERO in odd or not odd):
        # In a solution whose pairs count from 0, other labels stand more than twice as well.
        return None if odd[1:] and is_printed_solution(cells, cols) else ZERO
    commonest = max(odd, key=counts.__getitem__, default=None)
    if commonest is None or counts[commonest] < 2:
        return None
    if not commonest.isalnum():  # even `#`: as holes, they would leave no room for any pipe
        return commonest
    alone = len(odd) == 1 and commonest.swapcase() not in counts.keys() - {commonest}
    return commonest if alone and not is_printed_solution(cells, cols) else None


def _patches(cells: Sequence[str], cols: int) -> int:
    """How many connected patches of equal cells there are."""
    unseen, patches = set(range(len(cells))), 0
    while unseen:
        patches += 1
        patch = [unseen.pop()]
        for at in patch:
            beside = [near for near in (at - 1, at + 1) if near // cols == at // cols]
            for near in (*beside, at - cols, at + cols):
                if near in unseen and cells[near] == cells[at]:
                    unseen.remove(near)
                    patch.append(near)
    return patches


def _named(mark: str) -> str:
    return quoted(mark) if mark else "an empty field"
