"""Puzzles as text. Many forms are read; each that is written has one.

The formats themselves, which `registry` lists, load on first use: a screenshot needs none.
"""

from os import PathLike
from typing import Literal

from solver.errors import InvalidInput
from solver.formats.limits import (
    MAX_BOARDS,
    MAX_CELLS_IN_ALL,
    MAX_TEXT_BYTES,
    TOO_MANY_BOARDS,
    TOO_MANY_CELLS_IN_ALL,
)
from solver.formats.pieces import ParsedBoards, Piece, refused
from solver.formats.problems import FormatError, Parsed, Problem, refusal
from solver.formats.text import decode, unwrap
from solver.look import SIGNS_KEY, signs_of
from solver.puzzle import FILL_OPTIONAL, Puzzle
from solver.wording import one_of, printable, shortened

__all__ = [
    "LINKS",
    "MAX_TEXT_BYTES",
    "Format",
    "FormatError",
    "Parsed",
    "Problem",
    "best_format",
    "dropped",
    "is_link",
    "load",
    "parse",
    "parse_all",
    "printable",
    "split",
    "write",
]

Format = Literal["flow", "json", "link", "puzzlink"]

LINKS = ("link", "puzzlink")
KEYS_NAMED = 3  # metadata keys listed in a warning


def parse(text: str | bytes) -> Puzzle:
    """A valid puzzle from text in any format, or a `FormatError` with every problem."""
    return load(text).valid_puzzle()


def parse_all(text: str | bytes) -> list[Puzzle]:
    """Each puzzle of a file, in order. `FormatError` tells of the first that is not valid."""
    puzzles, cells = [], 0
    for board in split(text):
        puzzles.append(board.valid_puzzle())
        cells += len(puzzles[-1].graph.names)
        if cells > MAX_CELLS_IN_ALL:
            raise refusal(TOO_MANY_CELLS_IN_ALL, board.line)
    return puzzles


def load(text: str | bytes) -> Parsed:
    """As `parse`, but returns the problems, and the puzzle too if it is only not valid yet."""
    first, *others = _pieces(text)
    if others:
        message = f"this holds {1 + len(others):,} boards; give one, or use solver.parse_all"
        return refused(message, others[0].line).parse()
    return first.parse()


def split(text: str | bytes) -> ParsedBoards:
    """Each board with its line, puzzle and problems. There is always one, if only to fail."""
    return ParsedBoards(_pieces(text))


def _pieces(text: str | bytes) -> list[Piece]:
    from solver.formats.registry import SPLITTERS

    if not isinstance(text, str | bytes | bytearray | memoryview):
        is_path = isinstance(text, PathLike)
        advice = "path.read_bytes()" if is_path else "a str or bytes, such as file.read()"
        raise InvalidInput(f"this takes a file's text, not a {type(text).__name__}; pass {advice}")
    try:
        text = unwrap(decode(text))
    except FormatError as error:
        return [refused(error.problems[0].message)]
    pieces = next(filter(None, (splitter(text) for splitter in SPLITTERS)))
    return pieces if len(pieces) <= MAX_BOARDS else [refused(TOO_MANY_BOARDS)]


def write(puzzle: Puzzle, to: Format | None = None) -> str:
    """The puzzle, valid or not, as a file's text. `InvalidInput` says why `to` cannot hold it.

    A link has no room for metadata, which is then left out; `dropped` tells of that.
    """
    from solver.formats.registry import WRITERS

    if to is not None and to not in WRITERS:
        raise InvalidInput(f"unknown format {to!r}; use {one_of(WRITERS)}")
    return WRITERS[to or best_format(puzzle)](puzzle)


def dropped(puzzle: Puzzle, to: Format | None) -> str | None:
    """A warning, if writing the puzzle in that format leaves some of its metadata out."""
    held = [FILL_OPTIONAL[0]]  # neither writer changes the rule of filling
    if to == "puzzlink" and all(map(str.isdigit, signs_of(puzzle).values())):
        held.append(SIGNS_KEY)
    keys = list(dict.fromkeys(key for key, _ in puzzle.meta if key.lower() not in held))
    if to not in LINKS or not keys:
        return None
    named = ", ".join(map(shortened, keys[:KEYS_NAMED])) + ", ..." * (len(keys) > KEYS_NAMED)
    return f"a link cannot hold metadata, so it is left out ({named}); .flow keeps it"


def best_format(puzzle: Puzzle) -> Literal["flow", "json"]:
    from solver.formats import flow

    try:
        flow.flow_grid(puzzle)
    except InvalidInput:
        return "json"
    return "flow"


def is_link(text: str) -> bool:
    """Whether this is meant as one address of either kind, rather than as a file's name."""
    from solver.formats import link, puzzlink

    return link.is_link(text) or ("\n" not in text.strip() and puzzlink.is_address(text))
