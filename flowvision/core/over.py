"""A board that its player has corrected, laid over the screenshot that it was read from."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from flowvision.drawing.shot import Shot, labels_by_node
from flowvision.errors import Unreadable
from flowvision.inputs import Opened, Source, open_sheets
from flowvision.inputs.reading import naming
from flowvision.layout import Colour, Pixels
from flowvision.reading.decision.pipes import drawn_pipes
from flowvision.reading.options import ReadOptions
from flowvision.reading.result import Reading
from solver.errors import InvalidInput
from solver.puzzle import Puzzle


def carried_over(shot: Shot, puzzle: Puzzle, picture: Pixels) -> Reading:
    """Paints added dots on `picture`, and follows the drawn pipes again on the corrected board."""
    reading = shot.reading_of(puzzle, picture)
    if (puzzle.graph, puzzle.dots) == (shot.puzzle.graph, shot.puzzle.dots):
        return replace(reading, pipes=shot.reading.pipes)
    return replace(reading, pipes=drawn_pipes(puzzle, picture, reading.layout, reading.colours))


def over_picture(board: Opened, source: Source, options: ReadOptions) -> Opened:
    """Over the board of that picture which is the same level, however doubtfully it reads."""
    if board.reading:
        raise InvalidInput("it is a picture itself; only a board file is drawn over another")
    trouble = "no board"
    with naming(source):
        content = source.read() if isinstance(source, io.IOBase) else source  # it is read twice
        for reading, profile in _pictured(content, options, board.puzzle):
            if laid := laid_over(board, reading, profile):
                return laid
            trouble = "another board"
        raise InvalidInput(f"it shows {trouble}; give the screenshot that this board is from")


def laid_over(board: Opened, reading: Reading, profile: bytes | None) -> Opened | None:
    """None if the reading is of another level."""
    puzzle, shot = board.puzzle, Shot.of(reading)
    if not _is_same_level(shot, puzzle):
        return None
    reading = carried_over(_relabelled(shot, puzzle), puzzle, reading.picture.copy())
    return replace(board, reading=reading, profile=profile)


def _pictured(
    source: Source, options: ReadOptions, puzzle: Puzzle
) -> Iterator[tuple[Reading, bytes | None]]:
    """Its boards and drafts, with its colour profile; then again, told the puzzle's size."""
    grid, ways = puzzle.grid, [options]
    if grid and not options.size:
        ways.append(replace(options, size=(len(grid.rows[0]), len(grid.rows))))
    for way in ways:
        for found in chain.from_iterable(open_sheets(source, way, takes_text=False)):
            if not isinstance(found.board, Unreadable):
                yield found.opened().canvas(), found.profile
            elif found.board.draft:
                yield found.board.draft, found.profile


def _is_same_level(shot: Shot, puzzle: Puzzle) -> bool:
    """A misreading loses a dot or swaps two, while two levels hardly ever share a pair."""
    if not shot.fits(puzzle):
        return False
    known = shot.known_nodes(puzzle)
    ours = {frozenset(known[node] for node in ends) for ends in puzzle.dots.values()}
    read = {frozenset(ends) for ends in shot.puzzle.dots.values()}
    same_dots = frozenset().union(*ours) == frozenset().union(*read)
    return same_dots or 2 * len(ours.intersection(read)) >= max(len(ours), len(read))


def _relabelled(shot: Shot, puzzle: Puzzle) -> Shot:
    """The shot with the board's own labels, so that each pair keeps the colour of its dots."""
    was, known = labels_by_node(shot.puzzle), shot.known_nodes(puzzle)
    now = {known[node]: label for node, label in labels_by_node(puzzle).items()}
    dots: dict[str, tuple[int, ...]] = {}
    colours: dict[str, Colour] = {}
    for node, old in was.items():
        label = now.get(node, "")  # a dot that was erased belongs to no pair
        dots[label] = (*dots.get(label, ()), node)
        colours.setdefault(label, shot.reading.colours[old])
    reading = replace(shot.reading, puzzle=replace(shot.puzzle, dots=dots), colours=colours)
    return replace(shot, reading=reading)
