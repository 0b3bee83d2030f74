""".flow text, read in the browser solver's dialect and the toolkit's."""

import re
from collections import Counter

from solver.errors import InvalidInput
from solver.formats.directives import BOARD_KEYS, DIRECTIVE, KEY, Directives, pair_name
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.problems import Report, refusal
from solver.formats.rows import (
    CLEAN_MARKS,
    ELLIPSIS,
    MARKS,
    Row,
    clean_rows,
    report_pairs,
    trim,
    usual_width,
)
from solver.formats.writing import check_grid, merged, within_limit
from solver.geometry import GEOMETRIES, Geometry, from_grid
from solver.puzzle import BRIDGE, HOLE, Grid, Meta, Puzzle
from solver.wording import counted, printable, quoted

NO_ROWS = "there is no board here; write one row a line, such as A..A"
CELL_TOKENS = MARKS | {ELLIPSIS}
MISSPELT_DIRECTIVE = r"(?i)#\s*+(type|fill|core|walls|warps)(\s*+=|\s++:|\s++(hex|circle|false)$)"


def read(text: str, report: Report) -> Puzzle | None:
    directives = Directives(report)
    rows = _sort_lines(text.split("\n"), directives, report)
    if not rows:
        report.error(NO_ROWS)
    rows, countable = clean_rows(rows, report)
    geometry = directives.geometry()
    fill, core = directives.switch("fill", True), directives.core(geometry)
    marks = tuple(row.marks for row in rows)
    if countable:
        report_pairs(rows, report)
    if geometry is None or not rows:
        return None
    walls, warps = directives.walls_and_warps(geometry, marks)
    if not geometry.takes_bridges:
        _check_bridges(geometry, rows, report)
    if len(rows) > 1 and rows[0].indent != rows[1].indent:
        _check_stagger(geometry, rows, directives, report)
    if report.broken:
        return None
    return from_grid(Grid(geometry.name, marks, walls, warps, core), fill, directives.meta())


def _sort_lines(lines: list[str], directives: Directives, report: Report) -> list[Row]:
    """Hands the directives over, drops the comments and returns the rows."""
    rows = []
    cells = 0
    open_widths: Counter[int] = Counter()  # of lines that may be comments or spaced rows
    for number, line in enumerate(lines, 1):
        text = trim(line)
        if not text:
            continue
        if text[0] == HOLE:
            if directive := DIRECTIVE.match(text):
                directives.add(directive, number, line.index(HOLE))
                continue
            if text == HOLE:
                open_widths[1] += 1
                continue
            if text[1].isspace():
                if marks := _spaced_marks(text):
                    open_widths[len(marks)] += 1
                elif slip := re.match(MISSPELT_DIRECTIVE, text):
                    advice = f"for a directive, write '# {slip[1].lower()}: ...'"
                    report.warn(f"read as a comment; {advice}", number, line.index(HOLE) + 1)
                continue
        rows.append(
            Row(number, line, line) if CLEAN_MARKS.issuperset(line) else Row.typed(number, line)
        )
        cells += len(rows[-1].marks)
        if cells > MAX_CELLS:
            raise refusal(TOO_MANY_CELLS, number)
    if not open_widths:
        return rows
    if rows:
        width = usual_width(rows)
    else:  # a lone `#` is the likeliest comment
        width = max(open_widths, key=lambda width: (width > 1, open_widths[width]))
    if cells + width * open_widths[width] > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS)
    if width > 1 and max(open_widths) == 1:
        return rows
    return sorted(rows + _rows_that_start_with_a_hole(lines, width, report))


def _spaced_marks(text: str) -> str:
    """The cells of a line such as `# . A`, or nothing if any word of it is not a cell."""
    tokens = text.split()
    if tokens[:1] != [HOLE] or not CELL_TOKENS.issuperset(tokens):
        return ""
    return "".join(tokens).replace(ELLIPSIS, "...")


def _rows_that_start_with_a_hole(lines: list[str], width: int, report: Report) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, 1):
        marks = _spaced_marks(trim(line))
        if len(marks) == width:
            rows.append(Row(number, line, marks))
        elif len(marks) > 1:
            lengths = f"{counted(len(marks), 'cell')} where the others have {width}"
            message = f"read as a comment: as a row it would have {lengths}"
            report.warn(message, number, line.index(HOLE) + 1)
    return rows


def _check_bridges(geometry: Geometry, rows: list[Row], report: Report) -> None:
    for row in rows:
        if BRIDGE in row.marks:
            message = f"a bridge needs a square board, not {geometry.name}"
            report.error(
                f"{message}; remove it, or use graph JSON", row.line, row.text.index(BRIDGE) + 1
            )


def _check_stagger(
    geometry: Geometry, rows: list[Row], directives: Directives, report: Report
) -> None:
    """Indentation means nothing, but it can show that the writer meant another board."""
    first, second = rows[0].indent, rows[1].indent
    if len(rows) < 3 or any(row.indent != (first, second)[at % 2] for at, row in enumerate(rows)):
        return
    if geometry.staggered and first > second:
        message = "rows 1, 3, 5... are indented, but a hex board shifts rows 2, 4, 6... right"
        report.warn(message, rows[0].line)
    elif "type" not in directives:
        message = "read as a square board; if the indents mean hexagons, add '# type: hex'"
        report.warn(message, rows[1].line)


def flow_grid(puzzle: Puzzle) -> Grid:
    """The puzzle's grid, if .flow can hold all of the puzzle."""
    from solver.formats.regrid import grid_of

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
