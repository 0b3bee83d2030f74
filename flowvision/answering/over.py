"""A board that its player has corrected, laid over the screenshot that it was read from."""

from collections.abc import Iterable
from dataclasses import replace

from flowvision.drawing.shot import Shot, labels_by_node
from flowvision.layout import Colour, Pixels
from flowvision.pipeline import Opened
from flowvision.reading.decision.pipes import drawn_pipes
from flowvision.reading.result import Reading
from solver.errors import InvalidInput
from solver.puzzle import Puzzle


def carried_over(shot: Shot, puzzle: Puzzle, picture: Pixels) -> Reading:
    """Paints added dots on `picture`, and follows the drawn pipes again on the corrected board."""
    reading = shot.reading_of(puzzle, picture)
    if (puzzle.graph, puzzle.dots) == (shot.puzzle.graph, shot.puzzle.dots):
        return replace(reading, pipes=shot.reading.pipes)
    return replace(reading, pipes=drawn_pipes(puzzle, picture, reading.layout, reading.colours))


def laid_over(board: Opened, pictured: Iterable[Opened]) -> Opened:
    """Over the first of a picture's boards, or of its drafts, that is the same level."""
    puzzle = board.puzzle
    for candidate in pictured:
        if candidate.reading and _is_same_level(shot := Shot.of(candidate.reading), puzzle):
            picture = candidate.reading.picture.copy()
            reading = carried_over(_relabelled(shot, puzzle), puzzle, picture)
            return replace(board, reading=reading, profile=candidate.profile)
    raise InvalidInput(
        "the picture to draw over shows another board; give the screenshot that this one is from"
    )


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
