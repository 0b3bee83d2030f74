"""A row for each board that `convert` handles, as a line of JSON and in a spreadsheet's file."""

import csv
import io

from flowvision.archive.report import Report
from solver.errors import InvalidInput, OutOfTime
from solver.puzzle import Puzzle
from solver.rating import rate
from solver.sameness import id_in_any_orientation
from solver.wording import printable

Row = dict[str, object]

COLUMNS = (
    *("input", "output", "status", "kind", "size", "pairs", "doubts", "duplicate_of"),
    *("board", "where", "message", "warnings"),
)
RATING = ("difficulty", "score")  # after the others, with --rate
FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet would run a cell that begins with one


def facts(puzzle: Puzzle) -> Row:
    """A worker finds these, so that the puzzle itself need not travel."""
    return {
        "kind": puzzle.grid.kind if puzzle.grid else "graph",
        "size": puzzle.size,
        "pairs": sum(len(nodes) == 2 for nodes in puzzle.dots.values()),
        "level": id_in_any_orientation(puzzle),
    }


def add_rating(report: Report, puzzle: Puzzle) -> None:
    """A board without exactly one solution gets none."""
    try:
        report.fields |= rate(puzzle)._asdict()
    except InvalidInput:
        pass
    except OutOfTime as error:
        report.warnings.append(str(error))


class Table:
    def __init__(self, rated: bool) -> None:
        self._rating = RATING if rated else ()
        self.rows: list[Row] = []
        self._firsts: dict[object, str] = {}  # each level's first output

    def add(self, report: Report) -> Row:
        row: Row = {
            **report.place(),
            "output": str(report.board_file) if report.board_file else None,
            "status": report.status,
            **dict.fromkeys(("kind", "size", "pairs", "duplicate_of", *self._rating)),
            "doubts": report.doubts,
            "warnings": report.warnings,
            **report.fields,
        }
        if (level := row.pop("level", None)) and report.status in ("done", "kept"):
            row["duplicate_of"] = self._firsts.get(level)
            self._firsts.setdefault(level, str(report.board_file or report.name))
        if report.message:
            row["message"] = report.message
        self.rows.append(row)
        return row

    def as_csv(self) -> bytes:
        """With a byte order mark, without which Excel takes UTF-8 for its local code page."""
        stream = io.StringIO()
        columns = (*COLUMNS, *self._rating)
        cells = ([_cell(row.get(column)) for column in columns] for row in self.rows)
        csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows([columns, *cells])
        return stream.getvalue().encode("utf-8-sig", "backslashreplace")


def _cell(value: object) -> float | str:
    if isinstance(value, int | float):
        return value
    text = printable("; ".join(value) if isinstance(value, list) else str(value or ""))
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
