"""What faulty text was meant to be, which decides the advice that it gets and nothing else."""

import re
from collections import Counter
from itertools import pairwise

NO_BOARD = (
    "there is no board here; give a screenshot, .flow text, graph JSON, "
    "a grid of letters or numbers, or a board's link"
)
LINES_TRIED = 200  # from the top: plenty to tell by, and the cost stays bounded
LONGEST_LINE = 2_000  # characters tried of each
WORD = r"[^\W\d_][a-z]{2}|[^\W\d_A-Za-z]{2}"  # small letters in a run, or another script's
PHRASE = r"[^\W\d_]{2},? [^\W\d_]{2}"
ROW_CHARACTER = r"[A-Za-z0-9.#+*_,;|\s\u2026\u2013\u2014-]"
ROW_SHARE = 0.5  # of a row's characters, at least, are such as rows are made of
EMPTY_SHARE = 0.25  # of a line with a word in it: with so many empty cells it is a row after all


def is_prose(lines: list[str]) -> bool:
    """Not if half of the lines look like rows, nor if two together do, with an empty cell."""
    lines = [line.strip()[:LONGEST_LINE] for line in lines[:LINES_TRIED]]
    rows = [line if _looks_like_a_row(line) else "" for line in lines]
    if any("\0" in line for line in lines) or not re.search("[A-Za-z0-9.]", "".join(rows)):
        return True
    if len(lines) == 1:
        return lines[0].isalnum()  # one word
    if any(len(row) == len(below) and "." in row + below for row, below in pairwise(rows)):
        return False
    return 2 * sum(map(bool, rows)) < len(lines)


def is_another_tools(lines: list[str]) -> bool:
    """Whether the rows have what .flow has not: separators, many digits or pairs in both cases."""
    lines = [line[:LONGEST_LINE] for line in lines[:LINES_TRIED] if _looks_like_a_row(line)]
    marks = Counter("".join(lines))
    if any(marks[separator] >= max(2, len(lines)) for separator in ",;|"):
        return True
    digits, letters = (
        sum(marks[m] for m in marks if test(m)) for test in (str.isdigit, str.isalpha)
    )
    pairs = [mark for mark, count in marks.items() if count == 2]
    return digits > letters or (any(map(str.islower, pairs)) and any(map(str.isupper, pairs)))


def _looks_like_a_row(line: str) -> bool:
    marks = "".join(line.split())
    if len(re.findall(ROW_CHARACTER, marks)) < ROW_SHARE * len(marks):
        return False
    if re.search(PHRASE, line):
        return False
    empties = sum(map(marks.count, "._-0"))
    return empties >= EMPTY_SHARE * len(marks) or not re.search(WORD, line)
