"""Board links: a small square board in a URL, its rows joined by hyphens."""

import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from solver.deadline import Deadline
from solver.errors import InvalidInput, OutOfTime
from solver.formats.limits import BROWSER_SIDES, BROWSER_SIZE, MAX_LINK_CHARACTERS
from solver.formats.pieces import Piece
from solver.formats.problems import Report, refusal
from solver.formats.regrid import grid_of
from solver.formats.rows import ELLIPSIS, Row, clean_rows, report_pairs, trim
from solver.formats.text import content_lines, line_and_column
from solver.formats.writing import special_features
from solver.geometry import SQUARES, from_grid
from solver.puzzle import BRIDGE, HOLE, Grid, Puzzle
from solver.solving import can_be_filled
from solver.wording import counted

SOLVER_PAGE = "https://flowpuzzlesolver.net/solve/"
BOARD_PARAMETER = r"(?:^|[?&]|&amp;)board=([^&]*+)"
BARE_ROW = rf"(?:[A-Za-z.#{ELLIPSIS}]|%[0-9A-Fa-f]{{2}})++"
SECONDS_TO_FILL = 2  # a board that fits in a link takes milliseconds, as a rule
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

    # Each row stands on a line of its own for the checks. Their problems are put at the value.
    rows = [Row.typed(number, row) for number, row in enumerate(unquote(value).split("-"), 1)]
    if len(rows) not in BROWSER_SIDES or any(len(row.marks) not in BROWSER_SIDES for row in rows):
        odd = next((row for row in rows if len(row.marks) not in BROWSER_SIDES), rows[0])
        size = f"{counted(len(rows), 'row')}, one of {counted(len(odd.marks), 'cell')}"
        raise refusal(f"a link holds {BROWSER_SIZE}, and this has {size}", line, column)
    if any(BRIDGE in row.marks for row in rows):
        raise refusal("a link cannot hold a bridge; use a .flow file", line, column)
    found = Report()
    rows, countable = clean_rows(rows, found)
    if countable:
        report_pairs(rows, found)
    for problem in found.problems:
        where = "" if problem.of_dots else f"row {problem.line}: "
        report.add(replace(problem, message=where + problem.message, line=line, column=column))
    return None if found.broken else from_grid(Grid(SQUARES.name, tuple(row.marks for row in rows)))


def write(puzzle: Puzzle) -> str:
    return f"{SOLVER_PAGE}?board={board_value(puzzle)}\n"


def board_value(puzzle: Puzzle) -> str:
    """What follows `board=`, escaped. It holds the board alone, with no metadata."""
    try:
        grid = grid_of(puzzle)
    except InvalidInput as error:
        raise InvalidInput(f"a link cannot hold this board: {error}; use JSON") from None
    height, width = len(grid.rows), len(grid.rows[0])
    value = "-".join(grid.rows).replace(HOLE, "%23")
    length = len(f"{SOLVER_PAGE}?board={value}")
    fits = height in BROWSER_SIDES and width in BROWSER_SIDES
    obstacles = special_features(grid) | {
        "its cells may stay empty": not puzzle.fill,
        f"it is {width} × {height}, and a link holds {BROWSER_SIZE}": not fits,
        f"it takes {length:,} characters, and the limit is {MAX_LINK_CHARACTERS:,}": (
            fits and length > MAX_LINK_CHARACTERS
        ),
    }
    reasons = [reason for reason, applies in obstacles.items() if applies]
    if puzzle.fill_optional and not reasons and not _fills(puzzle):
        reasons = ["it may need cells left empty, and a link's board must be filled"]
    if reasons:
        raise InvalidInput(f"a link cannot hold this board: {'; '.join(reasons)}; use .flow")
    return value


def _fills(puzzle: Puzzle) -> bool:
    """A board that is filled where possible is the same in a link only if that is possible."""
    with suppress(OutOfTime):
        return can_be_filled(puzzle, Deadline(SECONDS_TO_FILL))
    return False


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
