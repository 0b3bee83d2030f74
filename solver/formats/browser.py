"""The nine rules by which the browser solver accepts a .flow file, in its order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solver.formats.directives import DIRECTIVE
from solver.formats.limits import BROWSER_FILE_BYTES, BROWSER_SIDES, BROWSER_SIZE
from solver.formats.problems import FormatError, Report
from solver.formats.rows import Row, report_pairs
from solver.formats.text import decode
from solver.validation import NO_DOTS
from solver.wording import counted, one_of, quoted

REFUSED_KEYS = ("walls", "warps", "edge_overrides", "core")
STRANGERS = {
    "+": "a bridge, '+'",
    "{": "JSON's '{'",
    " ": "a space, as in a comment or a spaced row",
}


@dataclass(frozen=True)
class BrokenRule:
    number: int
    message: str
    line: int = 1
    column: int = 1


def first_broken_rule(text: str | bytes) -> BrokenRule | None:
    """Bytes are a file. A `str` is typed text, to which the size limit of rule 1 does not apply."""
    return next(_broken_rules(text), None)


def _broken_rules(text: str | bytes) -> Iterator[BrokenRule]:
    if not isinstance(text, str) and len(text) >= BROWSER_FILE_BYTES:
        yield BrokenRule(
            1, f"the file has {len(text):,} bytes; it must be under {BROWSER_FILE_BYTES >> 10} KB"
        )
    try:
        lines = decode(text).split("\n")
    except FormatError as error:
        yield BrokenRule(5, error.problems[0].message)
        return
    directives, rows = [], []
    for number, line in enumerate(lines, 1):
        if given := DIRECTIVE.match(line.rstrip(), len(line) - len(line.lstrip())):
            directives.append((number, given[1].lower(), given))
        elif line.strip():
            rows.append(Row(number, line, line.strip()))
    for rule, wanted, allowed in (2, "type", ("square",)), (3, "fill", ("true", "false")):
        for number, key, given in directives:
            if key == wanted and given[2].lower() not in allowed:
                message = f"{key} is {quoted(given[2])}; it must be {one_of(allowed)}"
                yield BrokenRule(rule, message, number, given.start(2) + 1)
    for number, key, given in directives:
        if key in REFUSED_KEYS:
            yield BrokenRule(4, f"the {key} directive is not allowed", number, given.start(1) + 1)
    yield from _row_rules(rows)


def _row_rules(rows: list[Row]) -> Iterator[BrokenRule]:
    """Only the first is asked for, so each rule may rely on those before it."""
    for row in rows:
        if stranger := re.search(r"[^A-Z.#]", row.marks):
            found = STRANGERS.get(stranger[0], quoted(stranger[0]))
            message = f"line {row.line} has {found}; a row holds only A to Z, '.' and '#'"
            yield BrokenRule(5, message, row.line, row.indent + stranger.start() + 1)
    width, top = (len(rows[0].marks), rows[0].line) if rows else (0, 1)
    if len(rows) not in BROWSER_SIDES or width not in BROWSER_SIDES:
        size = f"{counted(len(rows), 'row')} and {counted(width, 'column')}"
        yield BrokenRule(6, f"the board has {size}; it must have {BROWSER_SIZE}", top)
    for number, row in enumerate(rows, 1):
        if len(row.marks) != width:
            message = f"row {number} has {counted(len(row.marks), 'cell')}, but row 1 has {width}"
            yield BrokenRule(7, message, row.line, row.indent + min(width, len(row.marks)) + 1)
    report_pairs(rows, report := Report())
    for problem in report.problems:
        rule = 8 if problem.message == NO_DOTS else 9
        yield BrokenRule(rule, problem.message, problem.line, problem.column)
