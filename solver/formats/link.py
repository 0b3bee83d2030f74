"""Board links: a small square board in a URL, its rows joined by hyphens."""

import re
from dataclasses import replace

from solver.errors import InvalidInput
from solver.formats.limits import BROWSER_SIDES, BROWSER_SIZE, MAX_LINK_CHARACTERS
from solver.formats.pieces import Piece
from solver.formats.problems import Report, refusal
from solver.formats.rows import ELLIPSIS, Row, clean_rows, report_pairs, trim
from solver.formats.text import content_lines, line_and_column
from solver.geometry import SQUARES, from_grid
from solver.puzzle import BRIDGE, HOLE, Grid, Puzzle
from solver.wording import counted

SOLVER_PAGE = "https://flowpuzzlesolver.net/solve/"
BOARD_PARAMETER = r"(?:^|[?&]|&amp;)board=([^&]*+)"
BARE_ROW = rf"(?:[A-Za-z.#{ELLIPSIS}]|%[0-9A-Fa-f]{{2}})++"
FILE_SUFFIX = r"(?i)\.(flow|json|txt|png|jpe?g|webp|heic)$"


def is_link(text: str) -> bool:
    """Whether this is meant as a link, good or bad, rather than as .flow text or a file's name."""
    text = trim(text)
    if "\n" in text or not text:
        return False
    if re.match(r"(?i)<?https?://", text) or (
        "board=" in text and re.search(BOARD_PARAMETER, text)
    ):
        return not text.startswith((HOLE, "{"))
    if not re.fullmatch(rf"{BARE_ROW}(?:-{BARE_ROW})++", text):
        return False
    widths = set(map(len, re.sub("%..", HOLE, text).replace(ELLIPSIS, "...").split("-")))
    if re.search(FILE_SUFFIX, text) and (len(widths) > 1 or not text.isupper()):
        return False
    if "." in text or ELLIPSIS in text or "%" in text:
        return len(widths) == 1 or text == text.upper() or text.count("-") > 1
    # Otherwise it may be a folder's name, or one row with `-` for its empty cells.
    return len(widths) == 1 and widths != {1} and (text.isupper() or _pairs_up(text))


def split(text: str) -> list[Piece] | None:
    """One link in any form, or whole addresses, one a line."""
    if is_link(text):
        return [Piece(read, text)]
    lines = content_lines(text) if "board=" in text else []
    if lines and all("://" in line and is_link(line) for _, line in lines):
        return [Piece(read, line, number) for number, line in lines]
    return None


def read(text: str, report: Report) -> Puzzle | None:
    link = trim(text)
    line, column = line_and_column(text, text.index(link))
    start, value = _board_part(link, line, column)
    column += start
    if len(value) > MAX_LINK_CHARACTERS:
        message = f"the link is over the limit of {MAX_LINK_CHARACTERS:,} characters"
        raise refusal(f"{message}; use a .flow file", line, column)

    # Each row stands on a line of its own for the checks, which are then moved back.
    rows, columns = _rows(value, column)
    found = Report()
    if len(rows) not in BROWSER_SIDES or any(len(row.marks) not in BROWSER_SIDES for row in rows):
        odd = next((row for row in rows if len(row.marks) not in BROWSER_SIDES), rows[0])
        size = f"{counted(len(rows), 'row')}, one of {counted(len(odd.marks), 'cell')}"
        found.error(f"a link holds {BROWSER_SIZE}, and this has {size}", odd.line)
    else:
        rows, countable = clean_rows(rows, found)
        if countable:
            report_pairs(rows, found)
        for row in rows:
            if BRIDGE in row.marks:
                message = "a link cannot hold a bridge; use a .flow file"
                found.error(message, row.line, row.text.index(BRIDGE) + 1)
    for problem in found.problems:
        report.add(replace(problem, line=line, column=columns[problem.line][problem.column - 1]))
    return None if found.broken else from_grid(Grid(SQUARES.name, tuple(row.marks for row in rows)))


def write(puzzle: Puzzle) -> str:
    return f"{SOLVER_PAGE}?board={board_value(puzzle)}\n"


def board_value(puzzle: Puzzle) -> str:
    """What follows `board=`, escaped. It holds the board alone, with no metadata."""
    from solver.formats.regrid import grid_of

    try:
        grid = grid_of(puzzle)
    except InvalidInput as error:
        raise InvalidInput(f"a link cannot hold this board: {error}; use JSON") from None
    height, width = len(grid.rows), len(grid.rows[0])
    value = "-".join(grid.rows).replace(HOLE, "%23")
    length = len(f"{SOLVER_PAGE}?board={value}")
    fits = height in BROWSER_SIDES and width in BROWSER_SIDES
    obstacles = {
        f"its type is {grid.kind}, not square": grid.kind != SQUARES.name,
        "it has bridges": BRIDGE in value,
        "it has walls": grid.walls,
        "it has warps": grid.warps,
        "it has fill: false": not puzzle.fill,
        f"it is {width} × {height}, and a link holds {BROWSER_SIZE}": not fits,
        f"it takes {length:,} characters, and the limit is {MAX_LINK_CHARACTERS:,}": (
            fits and length > MAX_LINK_CHARACTERS
        ),
    }
    if reasons := [reason for reason, applies in obstacles.items() if applies]:
        raise InvalidInput(f"a link cannot hold this board: {'; '.join(reasons)}; use .flow")
    return value


def _pairs_up(text: str) -> bool:
    return all(text.count(char) == 2 for char in set(text) if char.isalpha())


def _board_part(link: str, line: int, column: int) -> tuple[int, str]:
    """The `board=` value, still escaped, and where it starts in the link."""
    if link.startswith("<"):  # as mail and Markdown mark a link
        link = link.removesuffix(">")
    boards = list(re.finditer(BOARD_PARAMETER, link))
    if not boards:
        if "://" in link:
            advice = "copy the board's own link, as the page clears it from the address bar"
            raise refusal(f"this address has no board= part; {advice}", line, column)
        return 0, link
    first = boards[0]
    for other in boards:
        if other[1] != first[1]:
            message = "board= is given twice, with different values; keep one"
            raise refusal(message, line, column + other.start(1))
    value = first[1]
    # A bare `#` starts a URL's fragment, but one typed by hand is a hole: the rows tell which.
    before, _, after = value.partition(HOLE)
    widths = {len(row) for row in re.sub("%..", HOLE, before).split("-")}
    is_fragment = len(widths) == 1 and "-" in before and re.fullmatch(r"[a-z][\w=/-]*+|", after)
    return first.start(1), before if is_fragment else value


def _rows(value: str, column: int) -> tuple[list[Row], list[list[int]]]:
    """The rows, unescaped and numbered from 0, and the link's column for each character and end."""
    from urllib.parse import unquote

    texts = [""]
    columns: list[list[int]] = [[]]
    for piece in re.finditer(r"(?s)%[C-Fc-f]\w(?:%[89ABab]\w)++|%\w\w|.", value):
        for char in unquote(piece[0]):
            columns[-1].append(column + piece.start())
            if char == "-":
                texts.append("")
                columns.append([])
            else:
                texts[-1] += char
    columns[-1].append(column + len(value))
    return [Row.typed(at, text) for at, text in enumerate(texts)], columns
