"""Puzzles as text: .flow files, board links and graph JSON. Many forms are read; one is written.

The JSON modules and the writers are imported when first used, to keep a cold start short.
"""

import re
from typing import Literal

from solver.errors import InvalidInput
from solver.formats.flow import read_flow
from solver.formats.limits import MAX_TEXT_BYTES
from solver.formats.link import is_link, read_link
from solver.formats.problems import FormatError, Loaded, Problem, Report
from solver.formats.text import decode, unwrap
from solver.puzzle import Puzzle
from solver.wording import printable

__all__ = [
    "MAX_TEXT_BYTES",
    "Format",
    "FormatError",
    "Loaded",
    "Problem",
    "best_format",
    "is_link",
    "load",
    "parse",
    "printable",
    "write",
]

Format = Literal["flow", "json", "link"]


def parse(text: str | bytes) -> Puzzle:
    """A valid puzzle from text in any format, or a `FormatError` with every problem."""
    loaded = load(text)
    if loaded.puzzle is None or not all(problem.warning for problem in loaded.problems):
        raise FormatError(loaded.problems)
    return loaded.puzzle


def load(text: str | bytes) -> Loaded:
    """As `parse`, but returns the problems, and the puzzle too if it is only not valid yet."""
    report = Report()
    try:
        puzzle = _read(unwrap(decode(text)), report)
    except FormatError as error:
        return Loaded(None, error.problems)
    return Loaded(puzzle, report.in_order())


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
