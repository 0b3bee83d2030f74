"""The steps that the command line and the web page share: open, solve, describe, draw.

Whatever needs pixels is imported where it is used, so that text boards never load OpenCV.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from flowvision.errors import Unreadable
from flowvision.reading.options import ReadOptions
from flowvision.sources import picture_format
from solver import formats
from solver.errors import InvalidInput
from solver.formats.problems import FormatError
from solver.formats.text import MANGLED_ADVICE, is_mangled_png
from solver.puzzle import Paths, Puzzle
from solver.result import Result

if TYPE_CHECKING:
    from flowvision.layout import Pixels
    from flowvision.reading.result import Reading
    from solver.solving import Engine

DEFAULT_TIMEOUT = 30.0  # seconds; a real level takes milliseconds
NAMED_CELLS = 12  # in one message: more than this no longer helps to find them
NO_OPTIONS = ReadOptions()

AnimationFormat = Literal["gif", "webp"]


@dataclass(frozen=True, eq=False)
class Opened:
    """An opened input."""

    puzzle: Puzzle
    reading: Reading | None = None  # None if it came as text
    warnings: tuple[str, ...] = ()  # the reader's repairs and doubts, or the format's warnings
    profile: bytes | None = None  # the picture's ICC profile, which its overlay keeps


def open_board(data: bytes, options: ReadOptions = NO_OPTIONS) -> Opened:
    """A picture or any text format, by content. Raises InvalidInput or Unreadable."""
    if picture_format(data):
        return _read_picture(data, options)
    check_text(data)
    board = open_text(data)
    if options.crop or options.size or options.kind:
        unused = "--crop, --size and --type are for pictures; this text is read as written"
        return replace(board, warnings=(*board.warnings, unused))
    return board


def open_text(text: str | bytes, for_repair: bool = False) -> Opened:
    """`for_repair` lets in a board that is not valid yet, such as one with a lone dot."""
    loaded = formats.load(text)
    warnings = tuple(str(problem) for problem in loaded.problems if problem.warning)
    if loaded.puzzle is None or (len(warnings) < len(loaded.problems) and not for_repair):
        raise FormatError(loaded.problems)
    return Opened(loaded.puzzle, warnings=warnings)


def check_text(data: bytes) -> None:
    """Names the ways in which a picture fails to arrive, before it is taken for a bad board."""
    if not data:
        raise InvalidInput("it is empty; give a screenshot, a .flow file or graph JSON")
    if is_mangled_png(data):
        raise InvalidInput(MANGLED_ADVICE)


def _read_picture(data: bytes, options: ReadOptions) -> Opened:
    from flowvision.pictures import colour_profile
    from flowvision.reading.reader import read

    reading = read(
        data, crop=options.crop, size=options.size, kind=options.kind, verify=options.verify
    )
    repairs = (f"repaired: {repair}" for repair in reading.repairs)
    return Opened(reading.puzzle, reading, (*repairs, *doubts(reading)), colour_profile(data))


def doubts(reading: Reading) -> list[str]:
    """Each doubt as a line that names its cells."""
    lines = []
    for doubt in reading.doubts:
        named = all(reading.puzzle.describe(node) in doubt.message for node in doubt.nodes)
        cells = "" if named else f" ({name_cells(reading.puzzle, doubt.nodes)})"
        lines.append(doubt.message + cells)
    return lines


def name_cells(puzzle: Puzzle, nodes: Iterable[int]) -> str:
    cells = list(dict.fromkeys(map(puzzle.describe, nodes)))
    more = f" and {len(cells) - NAMED_CELLS} more" if len(cells) > NAMED_CELLS else ""
    return formats.printable(" ".join(cells[:NAMED_CELLS])) + more


def solve_board(
    board: Opened,
    engine: Engine = "sat",
    timeout: float = DEFAULT_TIMEOUT,
    unique: bool = False,
    hint: int | None = None,
) -> Result:
    """With `hint`, the result holds only that many pipes, and no second solution."""
    from solver.solving import solve

    result = solve(board.puzzle, engine=engine, timeout=timeout, unique=unique)
    if result.status == "unsolvable" and board.reading:
        because = f" ({result.reason})" if result.reason else ""
        raise Unreadable(f"the board as read has no solution{because}", board.reading)
    if hint is None:
        return result
    return replace(result, paths=hinted(result.paths, hint), second=None)


def hinted(paths: Paths, count: int) -> Paths:
    """The longest pipes: a stuck player has already found the short ones."""
    shown = sorted(paths, key=lambda label: (-len(paths[label]), label))[:count]
    return {label: path for label, path in paths.items() if label in shown}


def verdict(result: Result, timeout: float) -> str | None:
    """Why there is no solution to show; None if there is one."""
    if result.status == "timeout":
        return f"no verdict within {timeout:g} s"
    if result.status == "unsolvable":
        return f"no solution: {result.reason}" if result.reason else "no solution"
    return None


def record(puzzle: Puzzle, result: Result, unique: bool = False) -> dict[str, object]:
    """The fields of `solve --json` that follow `input`."""

    def places(paths: Paths) -> dict[str, object]:
        return {label: [puzzle.place(node) for node in path] for label, path in paths.items()}

    fields: dict[str, object] = {
        "status": result.status,
        "paths": places(result.paths),
        "seconds": round(result.seconds, 6),
    }
    if unique:
        fields["unique"] = result.unique
    if result.second:
        fields["second"] = places(result.second)
    return fields


def canvas(board: Opened) -> Reading:
    """What pipes are drawn over: the user's picture, or else a drawn board."""
    if board.reading:
        return board.reading
    from flowvision.drawing.board import draw_board

    return draw_board(board.puzzle)


def overlay(board: Opened, paths: Paths) -> Pixels:
    from flowvision.drawing.overlay import draw_overlay

    return draw_overlay(canvas(board), paths)


def animation(
    board: Opened,
    paths: Paths,
    image_format: AnimationFormat,
    engine: Engine = "sat",
    timeout: float = DEFAULT_TIMEOUT,
) -> bytes:
    """The pipes of `paths` growing; with the search engine, its own steps for those pipes."""
    from flowvision.drawing.animation import animate, growing

    if engine != "search":
        return animate(canvas(board), growing(paths), image_format)
    from solver.search import steps

    shown: list[Paths] = []
    for step in [*steps(board.puzzle, timeout=timeout), paths]:
        visible = {label: path for label, path in step.items() if label in paths}
        if not shown or visible != shown[-1]:
            shown.append(visible)
    return animate(canvas(board), shown, image_format)
