"""A board that its player has corrected, laid over the screenshot that it was read from."""

import io
from collections.abc import Iterator
from dataclasses import replace

from flowvision.board import Board, Failure
from flowvision.drawing.shot import Shot, labels_by_node
from flowvision.errors import Unreadable
from flowvision.inputs import Source, open_boards
from flowvision.layout import Colour, Pixels
from flowvision.reading.decision.pipes import drawn_pipes
from flowvision.reading.options import ReadOptions
from flowvision.reading.result import Reading
from solver.errors import InvalidInput
from solver.puzzle import Puzzle
from solver.sameness import resembles


def carried_over(shot: Shot, puzzle: Puzzle, picture: Pixels) -> Reading:
    """Paints added dots on `picture`, and follows the drawn pipes again on the corrected board."""
    reading = replace(shot.reading_of(puzzle, picture), profile=shot.reading.profile)
    if (puzzle.graph, puzzle.dots) == (shot.puzzle.graph, shot.puzzle.dots):
        note = shot.reading.note if puzzle.fill == shot.puzzle.fill else None
        return replace(reading, pipes=shot.reading.pipes, note=note)
    return replace(reading, pipes=drawn_pipes(puzzle, picture, reading.layout, reading.colours))


def over_picture(board: Board, source: Source, options: ReadOptions) -> Board:
    """Over the board of that picture which is the same level, however doubtfully it reads."""
    if board.reading:
        raise InvalidInput(
            "only a board file can be drawn over it, and the input is a picture itself"
        )
    trouble = "no board"
    content = source.read() if isinstance(source, io.IOBase) else source  # it is read twice
    for reading in _readings(content, options, board.puzzle):
        if laid := laid_over(board, reading):
            return laid
        trouble = "another board"
    raise InvalidInput(f"it shows {trouble}; give the screenshot that this board is from")


def laid_over(board: Board, reading: Reading) -> Board | None:
    """None if the reading is of another level. The board takes the pipes of the picture."""
    puzzle, shot = board.puzzle, Shot.of(reading)
    if not (shot.fits(puzzle) and resembles(puzzle, reading.puzzle)):
        return None
    reading = carried_over(_relabelled(shot, puzzle), puzzle, reading.picture.copy())
    return replace(board, reading=reading, pipes=reading.pipes)


def _readings(source: Source, options: ReadOptions, puzzle: Puzzle) -> Iterator[Reading]:
    """Those of its boards and drafts; then again, told the puzzle's size."""
    grid, ways = puzzle.grid, [options]
    if grid and not options.size:
        ways.append(replace(options, size=(len(grid.rows[0]), len(grid.rows))))
    for way in ways:
        for found in open_boards(source, way, takes_text=False):
            board = found if isinstance(found, Board) else found.draft
            if board and board.reading:
                yield board.reading
            elif isinstance(found, Failure) and not isinstance(found.error, Unreadable):
                raise found.error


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
