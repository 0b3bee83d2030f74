"""Numberlink and Arukone as puzz.link keeps them: in an address, or in its saved file."""

import re
from dataclasses import replace
from itertools import count
from urllib.parse import unquote

from solver.errors import InvalidInput
from solver.formats.labels import BY_NUMBER, report_dots, square_board
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.pieces import Piece, cut_before
from solver.formats.problems import Report, refusal
from solver.formats.regrid import cell_of, grid_of
from solver.formats.text import content_lines
from solver.formats.writing import special_features
from solver.look import signs_of
from solver.puzzle import EMPTY, FILL_OPTIONAL, HOLE, Puzzle
from solver.wording import counted, quoted

PAGE = "https://puzz.link/p"
KINDS = ("numlin", "numberlink", "arukone")
FILLED_KIND = "arukone"  # unless it has the flag `e`
KIND = rf"(?:{'|'.join(KINDS)})(?:_edit|_play)?"
# Any kind of puzzle on the two known hosts, and our kinds on any host or none.
ADDRESS = (
    r"(?i)(?:(?:puzz\.link|pzv\.jp)/p(?:\.html)?\?(?:type=\w++&(?:amp;)?)?"
    rf"|(?:^|[?&])(?={KIND}(?:/|%2F)(?:\d|e(?:/|%2F)|v(?::|%3A))|pzprv3))"
    r"(pzprv3.*+|[^\s&#<>()\"',;]*+)"
)
PARTS = r"\w++/((?:[a-z][^/]*+/)*+)([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*+)/*+)?"  # flags, size, body
ITEM = r"([0-9a-f])|-([0-9a-f]{2})|\+([0-9a-f]{3})|([g-z])|."
GAPS = "ghijklmnopqrstuvwxyz"  # 1 to 20 empty cells
LARGEST_NUMBER = 0xFFF
SAVED_FILE = r"\s*+pzprv3[.\d]*+[^\S\n]*+(?:\n|$)"
CUT_SHORT = "this puzz.link file stops before its last row; save it again"
NO_NUMBER = "a dot here has no number, so its pair is unknown; give it one"


def is_address(line: str) -> bool:
    return ("/" in line or "%" in line) and re.search(ADDRESS, line.strip()) is not None


def split(text: str) -> list[Piece] | None:
    """Saved files, or one address a line."""
    if re.match(SAVED_FILE, text):
        return cut_before(SAVED_FILE, text, read_saved)
    lines = content_lines(text) if "/" in text or "%" in text else []
    if not any(is_address(line) for _, line in lines):
        return None
    return [Piece(read_address, line, number) for number, line in lines]


def read_address(line: str, report: Report) -> Puzzle:
    found = list(re.finditer(ADDRESS, line.strip()))
    if len(found) != 1:
        advice = "give one a line, and start any other line with '# '"
        raise refusal(f"{quoted(line.strip())} is not one puzz.link address; {advice}")
    address, column = unquote(found[0][1]), line.index(found[0][1]) + 1
    if address.startswith("pzprv3"):  # a "duplicate" link: the saved file, with `/` between lines
        return _saved([(1, re.sub("[_+]", " ", part)) for part in address.split("/")], report)
    kind, parts = _kind(re.split("[/_]", address)[0], 1, column), re.fullmatch(PARTS, address)
    if parts is None:
        raise refusal(f"this address must end like {kind}/3/2/1g12g2; copy it again", 1, column)
    cols, rows = _size(parts[2], parts[3], 1)
    column += max(0, parts.start(4))
    fill = kind == FILLED_KIND and "e" not in parts[1].split("/")
    puzzle = square_board(_cells(parts[4] or "", cols * rows, column), cols, {EMPTY: EMPTY}, fill)
    report_dots(puzzle, report, lambda cell: (1, column))
    return puzzle


def _cells(body: str, size: int, column: int) -> list[str]:
    cells, index = [EMPTY] * size, 0
    for item in re.finditer(ITEM, body, re.S):
        if item[4]:
            index += GAPS.index(item[4]) + 1
            continue
        digits, place = item[1] or item[2] or item[3], (1, column + item.start())
        if digits is None:
            stray = f"{quoted(item[0])} has no place here; copy the address again"
            raise refusal(NO_NUMBER if item[0] == "." else stray, *place)
        if index >= size:
            raise refusal("this number lies past the board's last cell; check the size", *place)
        cells[index] = str(int(digits, 16))
        index += 1
    return cells


def read_saved(text: str, report: Report) -> Puzzle:
    return _saved([line for line in enumerate(text.split("\n"), 1) if line[1].strip()], report)


def _saved(lines: list[tuple[int, str]], report: Report) -> Puzzle:
    """`pzprv3`, the kind, the rows, the columns and the cells. The lines drawn follow, unread."""
    if len(lines) < 4:
        raise refusal(CUT_SHORT, lines[-1][0])
    _, (kind_line, kind), (size_line, height), (_, width), *rest = lines
    is_arukone = _kind(kind.strip(), kind_line) == FILLED_KIND
    cols, rows = _size(width.strip(), height.strip(), size_line)
    if len(rest) < rows:
        raise refusal(CUT_SHORT, lines[-1][0])
    cells = []
    for number, line in rest[:rows]:
        cells += (row := line.split())
        if "-" in row:
            raise refusal(NO_NUMBER, number)
        if len(row) != cols or not all(re.fullmatch(r"\.|[0-9]{1,9}", cell) for cell in row):
            raise refusal(f"this row must be {counted(cols, 'cell')}, each a number or '.'", number)
    # An Arukone's rule of filling is a flag of its address, which this file is not known to keep.
    meta = (FILL_OPTIONAL,) if is_arukone else ()
    puzzle = square_board(cells, cols, {EMPTY: EMPTY}, is_arukone, meta)
    report_dots(puzzle, report, lambda cell: (rest[cell[0]][0], 1))
    return puzzle


def _kind(name: str, line: int, column: int = 1) -> str:
    if name.lower() not in KINDS:
        message = f"this holds a {quoted(name)} puzzle; only numlin and arukone are read"
        raise refusal(message, line, column)
    return name.lower()


def _size(cols: str, rows: str, line: int) -> tuple[int, int]:
    if not all(re.fullmatch("0?[1-9][0-9]{0,8}", side) for side in (cols, rows)):
        raise refusal(f"{quoted(f'{cols} × {rows}')} is not a board's size", line)
    if int(cols) * int(rows) > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS, line)
    return int(cols), int(rows)


def write(puzzle: Puzzle) -> str:
    try:
        cols, rows = _plain_size(puzzle)
    except InvalidInput as error:
        message = f"puzz.link cannot hold this board: {error}; use .flow or JSON"
        raise InvalidInput(message) from None
    number_at = {
        cell_of(puzzle.graph.names[node]): number
        for label, number in _numbers(puzzle).items()
        for node in puzzle.dots[label]
    }
    items = (_item(number_at.get(divmod(index, cols))) for index in range(cols * rows))
    body = re.sub(rf"\.{{1,{len(GAPS)}}}", lambda gap: GAPS[len(gap[0]) - 1], "".join(items))
    kind = FILLED_KIND if puzzle.fill and not puzzle.fill_optional else KINDS[0]
    return f"{PAGE}?{kind}/{cols}/{rows}/{body}\n"


def _numbers(puzzle: Puzzle) -> dict[str, int]:
    """A pair keeps the number that its input shows, and A is 1. Others get the first ones free."""
    signs = signs_of(puzzle)  # first, so that they win over a letter's place in the alphabet
    signs |= {label: label for label in puzzle.dots if label not in signs}
    by_letter = {letter: number for number, letter in BY_NUMBER.items()}
    labels: dict[int, str] = {}
    for label, sign in signs.items():
        digits = by_letter.get(sign.upper(), sign)
        if re.fullmatch("[0-9]{1,4}", digits) and int(digits) <= LARGEST_NUMBER:
            labels.setdefault(int(digits), label)
    numbers = {label: number for number, label in labels.items()}
    free = (number for number in count(1) if number not in labels)
    return {label: numbers[label] if label in numbers else next(free) for label in puzzle.dots}


def _plain_size(puzzle: Puzzle) -> tuple[int, int]:
    """The columns and rows of a full rectangle of squares. `InvalidInput` says why it is none."""
    grid = grid_of(replace(puzzle, dots={}))  # its labels need not be letters
    dots = [node for nodes in puzzle.dots.values() for node in nodes]
    obstacles = special_features(grid) | {
        "it has holes": HOLE in "".join(grid.rows),
        "two dots share a cell": len(set(dots)) < len(dots),
        f"it has over {LARGEST_NUMBER:,} pairs": len(puzzle.dots) > LARGEST_NUMBER,
    }
    if reasons := [reason for reason, applies in obstacles.items() if applies]:
        raise InvalidInput("; ".join(reasons))
    return len(grid.rows[0]), len(grid.rows)


def _item(number: int | None) -> str:
    if number is None:
        return EMPTY
    digits = f"{number:x}"
    return ("", "-", "+")[len(digits) - 1] + digits
