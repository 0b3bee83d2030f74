""".flow text, read in the browser solver's dialect and the toolkit's."""

import re

from solver.errors import InvalidInput
from solver.formats.directives import (
    BOARD_KEYS,
    DIRECTIVE,
    KEY,
    Directives,
    intended_key,
    pair_name,
)
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.problems import Report, refusal
from solver.formats.regrid import grid_of
from solver.formats.rows import (
    ELLIPSIS,
    MARKS,
    Row,
    clean_rows,
    report_marks,
    report_pairs,
    trim,
    usual_width,
)
from solver.formats.text import Line
from solver.formats.writing import check_grid, merged, within_limit
from solver.geometry import GEOMETRIES, Geometry, from_grid
from solver.puzzle import BRIDGE, EMPTY, FILL_OPTIONAL, HOLE, Grid, Meta, Puzzle
from solver.wording import counted, printable, quoted

NO_ROWS = "there is no board here; write one row a line, such as A..A"
CELL_TOKENS = MARKS | {ELLIPSIS}


def read(text: str, report: Report) -> Puzzle | None:
    directives = Directives(report)
    rows = _sort_lines(text, directives, report)
    if not rows:
        report.error(NO_ROWS)
    rows, countable = clean_rows(rows, report)
    geometry = directives.geometry()
    fill, core = directives.switch("fill", True), directives.core(geometry)
    directives.switch(FILL_OPTIONAL[0], True)  # it stays in the metadata, but must be sound
    marks = tuple(row.marks for row in rows)
    if countable:
        report_pairs(rows, report)
    if geometry is None or not rows:
        return None
    walls, warps = (directives.pairs(noun, geometry, marks) for noun in ("wall", "warp"))
    if not geometry.takes_bridges:
        message = f"a bridge needs a square board, not {geometry.name}; remove it, or use JSON"
        report_marks(rows, {BRIDGE: message}, report)
    if len(rows) > 2 and rows[0].indent != rows[1].indent:
        _check_stagger(geometry, rows, directives, report)
    if report.broken:
        return None
    return from_grid(Grid(geometry.name, marks, walls, warps, core), fill, directives.meta())


def _sort_lines(text: str, directives: Directives, report: Report) -> list[Row]:
    """Hands the directives over, drops the comments and returns the rows."""
    rows, comments, cells = [], [], 0
    for number, line in enumerate(text.split("\n"), 1):
        bare = trim(line)
        if directive := DIRECTIVE.match(bare):
            directives.add(directive, number, line.index(HOLE))
        if bare[:1] == HOLE and (directive or not bare[1:2].strip() or intended_key(bare)):
            comments.append((number, line))
        elif bare:
            rows.append(Row.typed(number, line))
            if (cells := cells + len(rows[-1].marks)) > MAX_CELLS:
                raise refusal(TOO_MANY_CELLS, number)
    directives.check_spelling(comments)
    rows = sorted(rows + _rows_among(comments, rows, report))
    if sum(len(row.marks) for row in rows) > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS)
    return rows


def _rows_among(comments: list[Line], rows: list[Row], report: Report) -> list[Row]:
    """A line such as `# . A` is a spaced row that starts with a hole, if it is as long as one."""
    spaced = [Row.typed(*line) for line in comments if CELL_TOKENS.issuperset(line[1].split())]
    if not spaced:
        return []
    # A lone `#` is the likeliest comment, so it does not set the width.
    width = usual_width(rows or [row for row in spaced if row.marks != HOLE] or spaced)
    are_spaced = any(len(row.text.split()) > 1 for row in rows)
    for row in spaced:
        if len(row.marks) not in (1, width) and (are_spaced or EMPTY in row.marks):
            lengths = f"{counted(len(row.marks), 'cell')}, not {width}"
            report.error(f"this row has {lengths}; if it is a comment, add a word", row.line)
    return [row for row in spaced if len(row.marks) == width]


def _check_stagger(
    geometry: Geometry, rows: list[Row], directives: Directives, report: Report
) -> None:
    """Indents that alternate can show that the writer meant another board."""
    first, second = rows[0].indent, rows[1].indent
    if any(row.indent != (first, second)[at % 2] for at, row in enumerate(rows)):
        return
    if geometry.staggered and first > second:
        message = "rows 1, 3, 5... are indented, but a hex board shifts rows 2, 4, 6... right"
        report.error(f"{message}; indent those, or add a row of holes above", rows[0].line)
    elif "type" not in directives:
        message = "these indents look like hexagons; add '# type: hex' or '# type: square'"
        report.error(message, rows[1].line)


def flow_grid(puzzle: Puzzle) -> Grid:
    """The puzzle's grid, if .flow can hold all of the puzzle."""
    try:
        grid = grid_of(puzzle)
        if not GEOMETRIES[grid.kind].takes_bridges and any(BRIDGE in row for row in grid.rows):
            raise InvalidInput(f"it has a bridge, and its type is {grid.kind}")
        _check_keys(puzzle.meta)
    except InvalidInput as error:
        raise InvalidInput(f".flow cannot hold this board: {error}; use JSON") from None
    return grid


def write(puzzle: Puzzle) -> str:
    grid = flow_grid(puzzle)
    check_grid(grid)
    directives = {"type": grid.kind, "fill": str(puzzle.fill).lower()}
    if grid.core:
        directives["core"] = "true"
    directives |= {key: _one_line(value) for key, value in merged(puzzle.meta).items()}
    for key, pairs in (("walls", grid.walls), ("warps", grid.warps)):
        if pairs:
            directives[key] = " ".join(map(pair_name, sorted(pairs)))
    lines = [f"# {key}: {value}".rstrip() for key, value in directives.items()]
    return within_limit("\n".join([*lines, *grid.rows, ""]))


def _check_keys(meta: Meta) -> None:
    spellings: dict[str, str] = {}
    for key, _ in meta:
        if not re.fullmatch(KEY, key):
            raise InvalidInput(
                f"the metadata key {quoted(key)} is more than letters, digits, _ and -"
            )
        if key.lower() in BOARD_KEYS:
            raise InvalidInput(f"the metadata key {quoted(key)} would be read as a directive")
        if spellings.setdefault(key.lower(), key) != key:
            raise InvalidInput(f"the metadata key {quoted(key)} is there in two cases")


def _one_line(value: str) -> str:
    """A line break would start a row, and the text may go straight to a terminal."""
    return printable(" ".join(value.replace("\t", " ").splitlines())).strip()
