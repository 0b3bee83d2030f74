"""The DA Symposium contest's format: `SIZE 3X2`, `LINE_NUM 2`, then `LINE#1 (0,0)-(2,0)`..."""

import re

from solver.formats.labels import report_dots, square_board
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.pieces import Piece, cut_before
from solver.formats.problems import Report, refusal
from solver.formats.text import content_lines
from solver.puzzle import EMPTY, Puzzle
from solver.wording import counted, quoted

# These match a line without its spaces, in capitals.
NUMBER = "([0-9]{1,9})"
SIZE = rf"SIZE{NUMBER}[X×]{NUMBER}(?:[X×]{NUMBER})?"
COUNT = rf"LINE_NUM{NUMBER}"
PLACE = rf"\({NUMBER},{NUMBER}(?:,1)?\)"  # x and y from 0, and perhaps the only layer
PAIR = rf"LINE#{NUMBER}(?:-?{PLACE})+"


def split(text: str) -> list[Piece] | None:
    if not re.search(r"(?im)^[^\S\n]*+LINE(?:_NUM[^\S\n]++|[^\S\n]*+#)[0-9]", text):
        return None
    return cut_before(r"(?i)\s*+SIZE", text, read)


def read(text: str, report: Report) -> Puzzle | None:
    (top, first), *lines = content_lines(text)
    cols, rows = _size(first, top)
    cells = [EMPTY] * (cols * rows)
    line_of: dict[str, int] = {}  # by label
    counts = []
    for number, line in lines:
        bare = _bare(line)
        if count := re.fullmatch(COUNT, bare):
            counts.append((number, int(count[1])))
        elif pair := re.fullmatch(PAIR, bare):
            label = str(int(pair[1]))
            if label in line_of:
                report.error(f"LINE#{label} is given twice; keep one", number)
            line_of[label] = number
            _place_dots(cells, cols, label, bare, number, report)
        else:
            report.error(f"{quoted(line.strip())} is not like 'LINE#1 (0,0)-(2,0)'", number)
    for number, wanted in counts:
        if wanted != len(line_of) and not report.broken:
            given = f"the file gives {counted(len(line_of), 'line')}"
            report.error(f"LINE_NUM is {wanted}, but {given}; it may be cut short", number)
    if report.broken:
        return None
    puzzle = square_board(cells, cols, {EMPTY: EMPTY}, fill=False)
    report_dots(puzzle, report, lambda cell: (line_of.get(cells[cell[0] * cols + cell[1]], top), 1))
    return puzzle


def _bare(line: str) -> str:
    return "".join(line.split()).upper()


def _size(line: str, number: int) -> tuple[int, int]:
    size = re.fullmatch(SIZE, _bare(line))
    if size is None or not int(size[1]) * int(size[2]):
        raise refusal(f"{quoted(line.strip())} is not a size; start with 'SIZE 4X3'", number)
    if (layers := int(size[3] or 1)) != 1:
        raise refusal(f"this board has {layers} layers; only flat boards are read", number)
    if int(size[1]) * int(size[2]) > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS, number)
    return int(size[1]), int(size[2])


def _place_dots(
    cells: list[str], cols: int, label: str, line: str, number: int, report: Report
) -> None:
    for x, y in (map(int, place) for place in re.findall(PLACE, line)):
        if x >= cols or y * cols >= len(cells):
            size = f"{cols}X{len(cells) // cols}"
            report.error(f"({x},{y}) is off a board of {size}; count x and y from 0", number)
        elif cells[y * cols + x] != EMPTY:
            report.error(f"({x},{y}) holds two dots; move one", number)
        else:
            cells[y * cols + x] = label
