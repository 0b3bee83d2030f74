"""What may be wrong with a board that was read from a picture, and how a board file keeps that.

    # doubts: wall: a line may or may not be a wall (r2c3 r2c4); cut-off: the board is cut off ...

Each entry is a cause's code, its words for whoever opens the file, and the cells concerned. An
entry without a code that we know keeps its own words.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from solver.look import with_metadata
from solver.puzzle import Puzzle
from solver.wording import printable

KEY, SEPARATOR = "doubts", "; "
NAMED_CELLS = 12  # in one message: more than this no longer helps to find them

_RETAKE = "take the picture again with the whole board in view and nothing over it"
_CORRECT = "compare the board with the game, and correct it"
_OPTIONS = "correct --size or --type, or leave it out"


class Cause(Enum):
    """Files store these names, so they must not change."""

    CUT_OFF = "the board is cut off by the picture's edge", _RETAKE
    HIDDEN_EDGE = "something hides the board's edge, and may hide more of the board", _RETAKE
    UNCLEAR_EDGE = "it is unclear where the board ends", "crop to the board, or give its size"
    TITLE_SIZE = "the level's title gives a larger size than the board that was found", _RETAKE
    SEVERAL = "the same dots come again, as if these were several boards", "crop to one of them"
    OTHER_GAME = (
        "this does not look like a Flow or Numberlink level",
        "in those, each colour, number or letter stands in exactly two cells",
    )
    UNEXPLAINED = (
        "the board is covered, or has marks that are no dot, pipe, wall or bridge",
        _RETAKE,
    )
    MERGED = "a line ends inside a cell, so that it may be two", "use a larger picture"
    STRAY = "not every dot has a partner", _CORRECT
    PARTNER = "the missing dot is likely here, as only this makes a real level", _CORRECT
    PAIR_COUNT = "the game counts more or fewer flows than the pairs that were found", _CORRECT
    TOO_ALIKE = "some dots are too close in colour, or too alike, to pair", _CORRECT
    DOT = "a cell may or may not hold a dot", _CORRECT
    BRIDGE = "a cell may or may not hold a bridge", _CORRECT
    WALL = "a line may or may not be a wall", _CORRECT
    WARP = "a gap in the border may or may not be a warp", _CORRECT
    NO_LEVEL = "the board as read has no solution like a real level's", _CORRECT
    NOT_RINGS = "the cells do not form rings and sectors", _OPTIONS
    OTHER_SIZE = "the board is not the size given", _OPTIONS
    UNVERIFIED = "the solver has not checked this reading", "convert it without --no-verify"
    OTHER = "the board may be misread", _CORRECT

    def __init__(self, message: str, remedy: str) -> None:
        self.message, self.remedy = message, remedy

    @property
    def code(self) -> str:
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Doubt:
    cause: Cause
    nodes: tuple[int, ...] = ()  # none for a doubt about the whole board
    words: str = ""  # a file's own, where the cause is OTHER

    @property
    def message(self) -> str:
        return self.words or self.cause.message

    def sentence(self, puzzle: Puzzle) -> str:
        """The message, with the cells that it concerns."""
        cells = f" ({name_cells(puzzle, self.nodes)})" if self.nodes else ""
        return printable(self.message) + cells


def name_cells(puzzle: Puzzle, nodes: Iterable[int]) -> str:
    cells = _cell_names(puzzle, nodes)
    more = f" and {len(cells) - NAMED_CELLS} more" if len(cells) > NAMED_CELLS else ""
    return printable(" ".join(cells[:NAMED_CELLS])) + more


def with_doubts(puzzle: Puzzle, doubts: Iterable[Doubt]) -> Puzzle:
    """With these in its metadata, in place of any that it had."""

    def entry(doubt: Doubt) -> str:
        cells = f" ({' '.join(_cell_names(puzzle, doubt.nodes))})" if doubt.nodes else ""
        return (doubt.words or f"{doubt.cause.code}: {doubt.message}") + cells

    return with_metadata(puzzle, KEY, SEPARATOR.join(map(entry, doubts)) or None)


def doubts_of(puzzle: Puzzle) -> tuple[Doubt, ...]:
    """Those in its metadata."""
    entries = [entry for entry in (puzzle.metadata(KEY) or "").split(SEPARATOR) if entry]
    nodes = _nodes_by_name(puzzle) if entries else {}
    return tuple(_read_entry(entry, nodes) for entry in entries)


def _read_entry(entry: str, nodes_by_name: dict[str, list[int]]) -> Doubt:
    words, nodes = entry, list[int]()
    listed = re.fullmatch(r"(.*) \(([^()]+)\)", entry)
    if listed and all(name in nodes_by_name for name in listed[2].split()):
        words = listed[1]
        nodes = [node for name in listed[2].split() for node in nodes_by_name[name]]
    cause = next((cause for cause in Cause if words.startswith(f"{cause.code}: ")), None)
    return Doubt(cause, tuple(nodes)) if cause else Doubt(Cause.OTHER, tuple(nodes), words)


def _cell_names(puzzle: Puzzle, nodes: Iterable[int]) -> list[str]:
    return list(dict.fromkeys(map(puzzle.describe, nodes)))


def _nodes_by_name(puzzle: Puzzle) -> dict[str, list[int]]:
    """A grid that was saved as JSON answers to its rows and columns as well as to its ids."""
    nodes: dict[str, list[int]] = {}
    as_grid = replace(puzzle, by_id=False)
    for node in range(len(puzzle.graph.names)):
        for name in {puzzle.describe(node), as_grid.describe(node)}:
            nodes.setdefault(name, []).append(node)
    return nodes
