"""The nine rules by which the browser solver accepts a .flow file, in its order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from solver.formats.directives import DIRECTIVE
from solver.formats.limits import BROWSER_FILE_BYTES, BROWSER_SIDES, BROWSER_SIZE
from solver.formats.problems import FormatError, Report
from solver.formats.rows import Row, report_pairs
from solver.formats.text import decode
from solver.puzzle import BRIDGE, HOLE, LETTERS
from solver.wording import counted, quoted

REFUSED_KEYS = ("walls", "warps", "edge_overrides", "core")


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
    directives: list[tuple[int, re.Match[str]]] = []
    rows = []
    for number, line in enumerate(lines, 1):
        if marks := line.strip():
            if directive := DIRECTIVE.match(line.rstrip(), line.index(marks)):
                directives.append((number, directive))
            else:
                rows.append(Row(number, line, marks))
    yield from _directive_rules(directives)
    yield from _row_rules(rows)


def _directive_rules(directives: list[tuple[int, re.Match[str]]]) -> Iterator[BrokenRule]:
    for number, key, allowed in ((2, "type", ("square",)), (3, "fill", ("true", "false"))):
        for line, given in directives:
            if given[1].lower() == key and given[2].lower() not in allowed:
                message = f"{key} is {quoted(given[2])}; it must be {' or '.join(allowed)}"
                yield BrokenRule(number, message, line, given.start(2) + 1)
    for line, given in directives:
        if given[1].lower() in REFUSED_KEYS:
            message = f"the {given[1].lower()} directive is not allowed"
            yield BrokenRule(4, message, line, given.start(1) + 1)


def _row_rules(rows: list[Row]) -> Iterator[BrokenRule]:
    unreadable = False
    for row in rows:
        if stranger := re.search(r"[^A-Z.#]", row.marks):
            unreadable = True
            found = _describe(stranger[0], row.marks)
            message = f"line {row.line} has {found}; a row holds only A to Z, '.' and '#'"
            yield BrokenRule(5, message, row.line, row.indent + stranger.start() + 1)
    if unreadable:
        return
    width, top = (len(rows[0].marks), rows[0].line) if rows else (0, 1)
    if len(rows) not in BROWSER_SIDES or width not in BROWSER_SIDES:
        size = f"{counted(len(rows), 'row')} and {counted(width, 'column')}"
        yield BrokenRule(6, f"the board has {size}; it must have {BROWSER_SIZE}", top)
    for number, row in enumerate(rows, 1):
        if len(row.marks) != width:
            message = f"row {number} has {counted(len(row.marks), 'cell')}, but row 1 has {width}"
            yield BrokenRule(7, message, row.line, row.indent + min(width, len(row.marks)) + 1)
    if rows:
        has_letter = any(not set(row.marks).isdisjoint(LETTERS) for row in rows)
        report = Report()
        report_pairs(rows, report)
        for problem in report.problems:
            yield BrokenRule(9 if has_letter else 8, problem.message, problem.line, problem.column)


def _describe(char: str, marks: str) -> str:
    if char == BRIDGE:
        return f"a bridge, {quoted(char)}"
    if char == "{":
        return f"JSON's {quoted(char)}"
    if char.isspace():
        place = "in a comment or a row" if marks.startswith(HOLE + char) else "inside a row"
        return f"a space, {quoted(char)}, {place}"
    return quoted(char)
