"""Boards under titles as people type them: `Level 3`, or `Monday puzzle,,` in a spreadsheet.

A row that is taken for a title would be lost, so a line that could be either stays a row.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import groupby, takewhile

from solver.formats import plain
from solver.formats.directives import intended_key, is_flow
from solver.formats.grids.cells import PACKED, cells_of, separator_of
from solver.formats.grids.marks import BLANKS, ZERO
from solver.formats.grids.sizes import numbers_on
from solver.formats.limits import MAX_BOARDS, TOO_MANY_BOARDS
from solver.formats.pieces import PIECES_TRIED, Piece, refused
from solver.formats.rows import ELLIPSIS, WORDS
from solver.formats.text import Line, content_lines
from solver.puzzle import FILL_OPTIONAL, HOLE
from solver.wording import quoted

LETTER_RUN = r"[A-Za-z]{3}|[^\W\dA-Za-z_]"  # every title has one; in another script, one letter
HEADING = r"(?i)(?:level|puzzle|grid|board|case|test|problem) #?[0-9]++:?"  # as in lists of grids
BOARD_KIND = r"(?i)\b(?:hex(?:es|agons?|agonal)?|circles?|rings?|warps?)\b"
MAX_TITLE_LINES = 5  # with more, the text is prose
LINES_SAMPLED = 30  # to learn how the boards' rows look


def split(text: str) -> list[Piece] | None:
    lines = content_lines(text)
    if not lines or not re.search(LETTER_RUN, lines[0][1]):
        return None
    is_title = _title_test([line for _, line in lines[:LINES_SAMPLED]])
    top = list(takewhile(lambda line: is_title(line[1]), lines[: MAX_TITLE_LINES + 1]))
    if not 0 < len(top) <= min(MAX_TITLE_LINES, len(lines) - 1):
        return None
    if plain.split(text)[0].parse().is_valid:
        return None  # its first row only looks like a word
    runs = [list(run) for _, run in groupby(lines, lambda line: is_title(line[1]))]
    titles = runs[:-1:2]  # each with rows below it
    if len(titles) > MAX_BOARDS:
        return [refused(TOO_MANY_BOARDS)]
    # A directive may be meant for all that follows it, and prose may have a stray line of rows.
    if titles[1:] and not is_flow(text):
        pieces = _under(titles, text)
        if any(piece.parse().is_valid for piece in pieces[:PIECES_TRIED]):
            return pieces
    return _under(titles[:1], text)


def _under(titles: list[list[Line]], text: str) -> list[Piece]:
    """The boards from each title, which may take several lines, down to the next."""
    lines, pieces = text.split("\n"), []
    starts = [0, *(title[0][0] - 1 for title in titles[1:])]
    for title, start, end in zip(titles, starts, [*starts[1:], len(lines)], strict=True):
        name = "; ".join(_bare(lines[number - 1]) for number, _ in title)
        for number, _ in title:
            lines[number - 1] = ""
        block = "\n".join(lines[start:end])
        is_grid = (len(titles) > 1 or re.fullmatch(HEADING, name)) and not is_flow(block)
        meta = (("title", name), FILL_OPTIONAL) if is_grid else (("title", name),)
        pieces += [
            piece._replace(line=piece.line + start, meta=tuple(dict(meta + piece.meta).items()))
            for piece in _boards(name, block)
        ]
    return pieces


def _boards(title: str, text: str) -> list[Piece]:
    pieces = plain.split(text)
    kind = re.search(BOARD_KIND, title)
    if kind and not is_flow(text) and pieces[0].parse().is_valid:
        advice = "add the '# type:' or '# warps:' line that it needs, or write '# title: ' first"
        return [refused(f"the title says {quoted(kind[0])}, but the board is plain; {advice}")]
    return pieces


def _bare(line: str) -> str:
    """Without a spreadsheet's empty fields and quotes, and without `Title:`."""
    text = line.strip(",;|\t ").removesuffix(":")
    if field := re.fullmatch(r'"((?:[^"]|"")*+)"(?:[,;\t]"")*+', text):
        text = field[1].replace('""', '"')
    return re.sub(r"(?i)^title\s*+:\s*+", "", text.strip())


def _title_test(lines: list[str]) -> Callable[[str], bool]:
    """Tells a title from a row such as these lines have."""
    rows = [line for line in lines if not re.search(LETTER_RUN, line) and not numbers_on(line)]
    rows = rows or lines[1:] or lines
    separator = separator_of(rows)
    marks = Counter(cell for row in rows for cell in cells_of(row, separator))
    empty = max(marks, key=lambda mark: (mark in (*BLANKS, ZERO), marks[mark]), default="")
    width = len(cells_of(rows[0], separator))

    def is_title(line: str) -> bool:
        if not re.search(LETTER_RUN, line) or ".." in line or ELLIPSIS in line:
            return False
        text = _bare(line)
        if text.startswith(HOLE) or numbers_on(line) or intended_key(text) or "\x1b" in text:
            return False
        if re.fullmatch(HEADING, text):
            return True
        cells = cells_of(text, separator)
        if all(count == 2 for cell, count in Counter(cells).items() if cell.isalnum()):
            return not any(map(str.isalnum, cells))  # the board would be valid without this row
        if separator == PACKED:
            return bool(re.search(WORDS, text)) or (empty not in cells and len(cells) != width)
        return empty not in cells

    return is_title
