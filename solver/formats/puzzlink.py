"""Numberlink and Arukone as puzz.link addresses: `https://puzz.link/p?numlin/COLS/ROWS/BODY`."""

import re
from dataclasses import replace

from solver.errors import InvalidInput
from solver.formats.labels import BY_NUMBER, count_problem, square_board
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.pieces import Piece
from solver.formats.problems import Problem, Report, refusal
from solver.formats.text import content_lines
from solver.geometry import SQUARES
from solver.puzzle import BRIDGE, EMPTY, HOLE, Puzzle
from solver.validation import NO_DOTS
from solver.wording import quoted

PAGE = "https://puzz.link/p"
KINDS = ("numlin", "numberlink", "arukone")
FILLED_KIND = "arukone"  # unless `e/` follows it
# Any kind of puzzle on the two known hosts, and our kinds on any host or none.
ADDRESS = (
    r"(?i)(?:(?:puzz\.link|pzv\.jp)/p(?:\.html)?\?"
    rf"|(?:^|\?)(?=(?:{'|'.join(KINDS)})(?:_edit|_play)?(?:/|%2F)(?:\d|e(?:/|%2F))))"
    r"([^\s&#<>()\"',;]*+)"
)
PARTS = r"(\w+?)(?:_edit|_play)?/(e/)?([0-9]{1,9})/([0-9]{1,9})(?:/([^/]*+)/*+)?"
ITEM = r"([0-9a-f])|-([0-9a-f]{2})|\+([0-9a-f]{3})|([g-z])|."
GAPS = "ghijklmnopqrstuvwxyz"  # 1 to 20 empty cells
LARGEST_NUMBER = 0xFFF


def is_address(line: str) -> bool:
    return ("/" in line or "%" in line) and re.search(ADDRESS, line.strip()) is not None


def split(text: str) -> list[Piece] | None:
    """One address a line."""
    lines = content_lines(text) if "/" in text or "%" in text else []
    if not any(is_address(line) for _, line in lines):
        return None
    return [Piece(read, line, number) for number, line in lines]


def read(line: str, report: Report) -> Puzzle:
    from urllib.parse import unquote

    found = list(re.finditer(ADDRESS, line.strip()))
    if len(found) != 1:
        advice = "give one a line, and start any other line with '# '"
        raise refusal(f"{quoted(line.strip())} is not one puzz.link address; {advice}")
    address = unquote(found[0][1])
    column = line.index(found[0][1]) + 1
    kind = re.split("[/_]", address)[0].lower()
    if kind not in KINDS:
        message = f"this address holds a {quoted(kind)} puzzle; only numlin and arukone are read"
        raise refusal(message, 1, column)
    parts = re.fullmatch(PARTS, address)
    if parts is None or not int(parts[3]) * int(parts[4]):
        raise refusal(f"this address must end like {kind}/3/2/1g12g2; copy it again", 1, column)
    cols, rows = int(parts[3]), int(parts[4])
    if cols * rows > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS, 1, column)
    column += max(0, parts.start(5))
    cells = [EMPTY] * (cols * rows)
    dots = _dots(parts[5] or "", len(cells), column)
    if not dots:
        report.add(Problem(NO_DOTS, 1, column, of_dots=True))
    for label, indexes in dots.items():
        if len(indexes) != 2:
            report.add(count_problem(label, indexes, cols, 1, column))
        for index in indexes:
            cells[index] = label
    return square_board(cells, cols, {EMPTY: EMPTY}, fill=kind == FILLED_KIND and not parts[2])


def _dots(body: str, size: int, column: int) -> dict[str, list[int]]:
    """Each number's cells, counted row by row."""
    dots: dict[str, list[int]] = {}
    index = 0
    for item in re.finditer(ITEM, body, re.S):
        if item[4]:
            index += GAPS.index(item[4]) + 1
            continue
        digits, place = item[1] or item[2] or item[3], (1, column + item.start())
        if item[0] == ".":
            raise refusal("a dot here has no number, so its pair is unknown; give it one", *place)
        if digits is None:
            raise refusal(f"{quoted(item[0])} has no place here; copy the address again", *place)
        if index >= size:
            raise refusal("this number lies past the board's last cell; check the size", *place)
        dots.setdefault(str(int(digits, 16)), []).append(index)
        index += 1
    return dots


def write(puzzle: Puzzle) -> str:
    from solver.formats.regrid import cell_of

    try:
        cols, rows = _plain_size(puzzle)
    except InvalidInput as error:
        advice = "use .flow or JSON"
        raise InvalidInput(f"puzz.link cannot hold this board: {error}; {advice}") from None
    numbers = _numbers(list(puzzle.dots))
    number_at = {
        cell_of(puzzle.graph.names[node]): numbers[label]
        for label, nodes in puzzle.dots.items()
        for node in nodes
    }
    items = (_item(number_at.get(divmod(index, cols))) for index in range(cols * rows))
    body = re.sub(rf"\.{{1,{len(GAPS)}}}", lambda gap: GAPS[len(gap[0]) - 1], "".join(items))
    kind = FILLED_KIND if puzzle.fill and not puzzle.fill_optional else KINDS[0]
    return f"{PAGE}?{kind}/{cols}/{rows}/{body}\n"


def _plain_size(puzzle: Puzzle) -> tuple[int, int]:
    """The columns and rows of a full rectangle of squares. `InvalidInput` says why it is none."""
    from solver.formats.regrid import grid_of

    grid = grid_of(replace(puzzle, dots={}))  # its labels need not be letters
    marks, dots = "".join(grid.rows), [node for nodes in puzzle.dots.values() for node in nodes]
    obstacles = {
        f"its type is {grid.kind}, not square": grid.kind != SQUARES.name,
        "it has holes": HOLE in marks,
        "it has bridges": BRIDGE in marks,
        "it has walls": grid.walls,
        "it has warps": grid.warps,
        "two dots share a cell": len(set(dots)) < len(dots),
        f"it has over {LARGEST_NUMBER:,} pairs": len(puzzle.dots) > LARGEST_NUMBER,
    }
    if reasons := [reason for reason, applies in obstacles.items() if applies]:
        raise InvalidInput("; ".join(reasons))
    return len(grid.rows[0]), len(grid.rows)


def _numbers(labels: list[str]) -> dict[str, int]:
    """A is 1, and a number stays itself. Other labels are counted off."""
    by_letter = {letter: int(number) for number, letter in BY_NUMBER.items()}
    if all(label in by_letter for label in labels):
        return by_letter
    if all(re.fullmatch("0|[1-9][0-9]{0,2}", label) for label in labels):
        return {label: int(label) for label in labels}
    return {label: number for number, label in enumerate(labels, 1)}


def _item(number: int | None) -> str:
    if number is None:
        return EMPTY
    digits = f"{number:x}"
    return ("", "-", "+")[len(digits) - 1] + digits
