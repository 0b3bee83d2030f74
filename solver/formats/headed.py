"""Grids that each stand under a heading such as `Level 3`, which no row can be."""

import re
from dataclasses import replace

from solver.formats.directives import has_board_directive
from solver.formats.grids import sized
from solver.formats.pieces import Piece, cut_before
from solver.formats.problems import Report
from solver.puzzle import Puzzle

# Any other title might name a rule, as `Hexes 3` does, and so is refused.
NOUNS = "level|puzzle|grid|board|case|test|problem"
HEADING = rf"(?im)^[^\S\n]*+((?:{NOUNS}) #?[0-9]++):?[^\S\n]*+$"


def split(text: str) -> list[Piece] | None:
    if not re.match(HEADING, text.lstrip()) or has_board_directive(text):
        return None
    return cut_before(HEADING, text, read)


def read(text: str, report: Report) -> Puzzle | None:
    title, rest = re.findall(HEADING, text)[0], re.sub(HEADING, "", text)
    first, *others = sized.split(rest) or [Piece(sized.read_bare, rest)]
    if others:
        report.error("a second board starts here; give it a heading too", others[0].line)
        return None
    loaded = first.load()
    report.problems += loaded.problems
    if loaded.puzzle is None or loaded.puzzle.metadata("title") is not None:
        return loaded.puzzle
    return replace(loaded.puzzle, meta=(("title", title), *loaded.puzzle.meta))
