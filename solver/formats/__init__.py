"""Puzzles as text: .flow files, board links and graph JSON. Many forms are read; one is written.

The JSON modules and the writers are imported when first used, to keep a cold start short.
"""

import re
from os import PathLike
from typing import Literal

from solver.errors import InvalidInput
from solver.formats.flow import read_flow
from solver.formats.limits import MAX_CELLS_IN_ALL, MAX_TEXT_BYTES, TOO_MANY_CELLS_IN_ALL
from solver.formats.link import is_link, read_link
from solver.formats.pieces import Piece, refused
from solver.formats.problems import FormatError, Loaded, Problem, Report, refusal
from solver.formats.text import decode, unwrap
from solver.puzzle import Puzzle
from solver.wording import printable

__all__ = [
    "MAX_TEXT_BYTES",
    "Format",
    "FormatError",
    "Loaded",
    "Piece",
    "Problem",
    "best_format",
    "is_link",
    "load",
    "parse",
    "parse_all",
    "printable",
    "split",
    "write",
]

Format = Literal["flow", "json", "link"]


def parse(text: str | bytes) -> Puzzle:
    """A valid puzzle from text in any format, or a `FormatError` with every problem."""
    return load(text).valid_puzzle()


def parse_all(text: str | bytes) -> list[Puzzle]:
    """Each puzzle of a file, in order. `FormatError` tells of the first that is not valid."""
    puzzles, cells = [], 0
    for piece in split(text):
        puzzles.append(piece.load().valid_puzzle())
        cells += len(puzzles[-1].graph.names)
        if cells > MAX_CELLS_IN_ALL:
            raise refusal(TOO_MANY_CELLS_IN_ALL, piece.line)
    return puzzles


def load(text: str | bytes) -> Loaded:
    """As `parse`, but returns the problems, and the puzzle too if it is only not valid yet."""
    first, *others = split(text)
    if others:
        message = f"this holds {1 + len(others):,} boards; give one, or use solver.parse_all"
        return refused(message, others[0].line).load()
    return first.load()


def split(text: str | bytes) -> list[Piece]:
    """A piece for each board, quickly, and always one at least: its problems show on loading."""
    if not isinstance(text, str | bytes | bytearray | memoryview):
        is_path = isinstance(text, PathLike)
        advice = "path.read_bytes()" if is_path else "a str or bytes, such as file.read()"
        raise InvalidInput(f"this takes a file's text, not a {type(text).__name__}; pass {advice}")
    try:
        plain = unwrap(decode(text))
    except FormatError as error:
        return [refused(error.problems[0].message)]
    return [Piece(_read, plain)]


def write(puzzle: Puzzle, to: Format | None = None) -> str:
    """The puzzle, valid or not, as a file's text. `InvalidInput` says why `to` cannot hold it."""
    from solver.formats import writing

    writers = {"flow": writing.flow_text, "json": writing.json_text, "link": writing.link_text}
    if to is not None and to not in writers:
        raise InvalidInput(f"unknown format {to!r}; use flow, json or link")
    return writers[to or best_format(puzzle)](puzzle)


def best_format(puzzle: Puzzle) -> Literal["flow", "json"]:
    from solver.formats import writing

    try:
        writing.flow_grid(puzzle)
    except InvalidInput:
        return "json"
    return "flow"


def _read(text: str, report: Report) -> Puzzle | None:
    if _is_json(text):
        from solver.formats.graph_json import read_json

        return read_json(text, report)
    return read_link(text, report) if is_link(text) else read_flow(text, report)


def _is_json(text: str) -> bool:
    """Whether it is meant as JSON, so that its problems are told in JSON's terms."""
    opening = text.lstrip()[:2]
    if opening.startswith(("{", "[")):
        return not opening[1:].isalpha() or opening[0] == "{"  # `[Title]` is a slip in .flow
    return '"space"' in text and re.search(r"(?m)^[^\S\n]*+\{", text) is not None
