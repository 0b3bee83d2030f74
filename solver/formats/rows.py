"""The rows of a board as people type them, made clean or reported."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from solver.formats.problems import Problem, Report
from solver.puzzle import BRIDGE, EMPTY, HOLE, LETTERS, cell_name
from solver.validation import NO_DOTS, PLACES_NAMED, wrong_count
from solver.wording import counted, quoted

ELLIPSIS = "\u2026"  # what a phone makes of three dots
LONG_DASHES = "\u2013\u2014"  # and of two hyphens, or of one
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"  # come along when text is copied from a page or a chat
EMPTIES = EMPTY + "-_"
CLEAN_MARKS = frozenset(LETTERS + EMPTY + HOLE + BRIDGE)
MARKS = CLEAN_MARKS | frozenset(LETTERS.lower() + EMPTIES)
TO_CLEAN = str.maketrans(LETTERS.lower() + EMPTIES, LETTERS + EMPTY * len(EMPTIES))
# A word with a capital, or a word and then more. No row of one-letter labels is written so.
WORDS = r"[A-Z][a-z]{2}|[^\W\d_]{3}[,:]? ++[\w#]"
PROSE = rf"{WORDS}|[a-z]{{4}}|[^\W\dA-Za-z_]{{2}}"  # or small letters, or another script's
TITLE_ADVICE = "start a title with '# title: ' and a comment with '# '"


class Row(NamedTuple):
    line: int
    text: str  # the whole line, as typed
    marks: str  # one for each cell

    @staticmethod
    def typed(line: int, text: str) -> "Row":
        return Row(line, text, "".join(trim(text).split()).replace(ELLIPSIS, "..."))

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def columns(self) -> list[int]:
        """Where each cell stands in the line."""
        start = self.text.index(trim(self.text)) + 1
        return [
            column
            for column, char in enumerate(trim(self.text), start)
            if not char.isspace()
            for _ in range(3 if char == ELLIPSIS else 1)
        ]


def trim(line: str) -> str:
    return line.strip() if line.isascii() else line.strip().strip(INVISIBLE).strip()


def usual_width(rows: list[Row]) -> int:
    """The commonest width, so that the odd row is blamed. Lines that look like rows count more."""
    votes: Counter[int] = Counter()
    for row in rows:
        all_cells = MARKS.issuperset(row.marks) and not _runs_together(row)
        votes[len(row.marks)] += 1 + all_cells + (all_cells and EMPTY in row.marks)
    return max(votes, key=votes.__getitem__)


def is_prose(line: str) -> bool:
    """Whether a line is words rather than cells. It only chooses what an error says."""
    marks = "".join(line.split())
    return 3 * sum(map(marks.count, EMPTIES + "0")) < len(marks) and bool(re.search(PROSE, line))


def clean_rows(rows: list[Row], report: Report) -> tuple[list[Row], bool]:
    """The rows in the standard marks, and whether their letters are sure enough to count."""
    if len({len(row.text) for row in rows}) <= 1 and all(
        CLEAN_MARKS.issuperset(row.text) for row in rows
    ):
        return rows, bool(rows)
    rows = [_without_comment(row, report) for row in rows]
    width = usual_width(rows)
    rows = [row for row in rows if _check_is_row(row, width, report)]
    marks = "".join(row.marks for row in rows)
    shapes_known = [_check_shape(row, width, report) for row in rows]
    mixed, strangers = mixed_marks(marks), set(marks) - MARKS
    report_marks(rows, mixed | {mark: _stranger_message(mark) for mark in strangers}, report)
    has_letters = any(mark.isalpha() for mark in set(marks) & MARKS)
    one_case = not any(map(str.isalpha, mixed))
    countable = bool(rows) and one_case and all(shapes_known) and (has_letters or not strangers)
    return [row._replace(marks=row.marks.translate(TO_CLEAN)) for row in rows], countable


def mixed_marks(marks: Iterable[str]) -> dict[str, str]:
    """A message for each mark whose meaning is open beside the others.

    Of two kinds of empty cell, one may be meant as a hole. With both cases, `a` may be a dot of A,
    a pair of its own or a piece of A's path.
    """
    counts, messages = Counter(marks), {}
    empties = [mark for mark in EMPTIES if counts[mark]]
    for mark in empties[1:]:
        advice = "use '.' for every empty cell and '#' for a hole"
        messages[mark] = f"'{mark}' and '{empties[0]}' are mixed; {advice}"
    rarer_case = min(LETTERS.lower(), LETTERS, key=lambda case: sum(map(counts.__getitem__, case)))
    for mark in filter(counts.get, rarer_case):
        advice = "write every dot as a capital, and '.' for an empty cell"
        messages[mark] = f"upper and lower case are mixed at '{mark}'; {advice}"
    return messages


def report_pairs(rows: list[Row], report: Report) -> None:
    """Wrong dot counts, each at the first dot too many or at the only one."""
    marks = "".join(row.marks for row in rows)
    letters = sorted(set(marks).intersection(LETTERS))
    if not letters:
        report.add(Problem(NO_DOTS, rows[0].line, rows[0].indent + 1, of_dots=True))
    for letter in letters:
        if (count := marks.count(letter)) == 2:
            continue
        cells = [
            (at, found.start())
            for at, row in enumerate(rows)
            if letter in row.marks
            for found in re.finditer(letter, row.marks)
        ][:PLACES_NAMED]
        at, col = cells[min(count - 1, 2)]
        message = wrong_count(letter, count, [cell_name(cell) for cell in cells])
        report.add(Problem(message, rows[at].line, rows[at].columns()[col], of_dots=True))


def _runs_together(row: Row) -> bool:
    tokens = trim(row.text).split()
    return len(tokens) > 1 and any(len(token) > 1 for token in tokens)


def _check_is_row(row: Row, width: int, report: Report) -> bool:
    text = trim(row.text)
    fits = len(row.marks) == width and MARKS.issuperset(row.marks) and not text.istitle()
    if key := re.match(r"#?\s*+(\w[\w-]*+)\s*+[:=]", text):
        advice = f"a directive starts {quoted(f'# {key[1]}:')}"
    elif re.match(r"//|;|\d++[x×]\d++$", text) or (is_prose(text) and not fits):
        advice = TITLE_ADVICE
    else:
        return True
    report.error(f"{quoted(text)} is not a row; {advice}", row.line, row.indent + 1)
    return False


def _without_comment(row: Row, report: Report) -> Row:
    remark = re.search(r"(?<=\s)#\s*+[^\W\d_][a-z]", row.text)
    if remark is None:
        return row
    cells = Row.typed(row.line, row.text[: remark.start()])
    if not cells.marks or _runs_together(cells) or not MARKS.issuperset(cells.marks):
        return row
    report.error("a comment needs a line of its own", row.line, remark.start() + 1)
    return cells


def _check_shape(row: Row, width: int, report: Report) -> bool:
    """Reports a row of the wrong length or spacing. False if it may be no row at all."""
    if _runs_together(row):
        clump = next(word for word in re.finditer(r"\S+", row.text) if len(word[0]) > 1)
        advice = "put a space between all the cells of a row, or between none"
        report.error(f"{quoted(clump[0])} is not one cell; {advice}", row.line, clump.start() + 1)
        return len(row.marks) == width
    if len(row.marks) == width:
        return True
    may_be_title = row.marks.lstrip(HOLE).isalpha()
    advice = f"if it is no row, {TITLE_ADVICE}" if may_be_title else "rows must be equally long"
    columns = row.columns()
    report.error(
        f"this row has {counted(len(row.marks), 'cell')}, not {width}; {advice}",
        row.line,
        columns[width] if len(columns) > width else columns[-1] + 1,
    )
    return not may_be_title


def _stranger_message(mark: str) -> str:
    if mark.isdigit():
        return f"the digit {quoted(mark)} is not a cell; use A to Z for dots, '.' for empty cells"
    if mark in LONG_DASHES:
        return f"the long dash {quoted(mark)} may be one cell or several; use '.' for each"
    code = "" if mark.isascii() else f" (U+{ord(mark):04X})"
    return (
        f"{quoted(mark)}{code} is not a cell; use A to Z, '.' (empty), '#' (hole) or '+' (bridge)"
    )


def report_marks(rows: list[Row], messages: dict[str, str], report: Report) -> None:
    """Reports each of these marks where it first stands in a row."""
    for row in rows if messages else ():
        if waiting := messages.keys() & set(row.marks):
            for mark, column in zip(row.marks, row.columns(), strict=True):
                if mark in waiting:
                    waiting.remove(mark)
                    report.error(messages[mark], row.line, column)
