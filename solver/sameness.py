"""Whether two puzzles are the same level, whatever their labels, metadata and format."""

from collections import Counter
from hashlib import blake2b

from solver.puzzle import LETTERS, Grid, Puzzle

View = tuple[
    int, tuple[int, ...], tuple[int, ...]
]  # classes: a node's, its neighbours', its pair's

ID_BYTES = 8  # among a million levels, two share an id once in 30 million such archives
LARGEST_TURNED = 1_000  # cells; a larger grid with few dots would take from seconds to minutes


def level_id(puzzle: Puzzle) -> str:
    """Equal for the same level, and the same in every process and release.

    A grid counts as it lies: turned or mirrored, it is another level. A free-form board has no
    rows to go by, so only its connections count.
    """
    return _digest(puzzle, _relettered(puzzle.grid) if puzzle.grid else _connections(puzzle)[0])


def id_in_any_orientation(puzzle: Puzzle) -> str:
    """Equal for a grid that is turned or mirrored, too. No file stores it."""
    if puzzle.grid is None or len(puzzle.graph.names) > LARGEST_TURNED:
        return level_id(puzzle)
    form, classes = _connections(puzzle)
    dots = sorted((classes[node], node) for nodes in puzzle.dots.values() for node in nodes)
    # Dots that lie symmetrically share a class, which hides who is paired with whom. Marking one
    # of them breaks the symmetry.
    for shared, count in Counter(group for group, _ in dots).most_common(1):
        if count > 1:
            form = min(_connections(puzzle, node)[0] for group, node in dots if group == shared)
    return _digest(puzzle, form)


def resembles(one: Puzzle, other: Puzzle) -> bool:
    """Whether one may be a misreading of the other.

    A misreading loses a dot or swaps two, while two levels hardly ever share a pair.
    """
    ours, theirs = (
        {frozenset(puzzle.graph.names[node] for node in ends) for ends in puzzle.dots.values()}
        for puzzle in (one, other)
    )
    same_dots = frozenset().union(*ours) == frozenset().union(*theirs)
    return same_dots or 2 * len(ours & theirs) >= max(len(ours), len(theirs))


def _digest(puzzle: Puzzle, form: object) -> str:
    return blake2b(repr((puzzle.fill, form)).encode(), digest_size=ID_BYTES).hexdigest()


def _relettered(grid: Grid) -> object:
    cells = "/".join(grid.rows)
    in_order = "".join(mark for mark in dict.fromkeys(cells) if mark in LETTERS)
    cells = cells.translate(str.maketrans(in_order, LETTERS[: len(in_order)]))
    return grid.kind, grid.core, cells, sorted(grid.walls), sorted(grid.warps)


def _connections(puzzle: Puzzle, marked: int | None = None) -> tuple[list[View], list[int]]:
    """Colour refinement: nodes are sorted into classes by their neighbours' and partner's.

    Gives a form that does not depend on how the nodes are numbered, and each node's class.
    """
    neighbours = puzzle.graph.neighbours
    partners = {node: nodes for nodes in puzzle.dots.values() for node in nodes}
    classes, count = [int(node == marked) for node in range(len(neighbours))], 0
    while True:
        views = [
            (
                classes[node],
                tuple(sorted(classes[other] for other in around)),
                tuple(sorted(classes[other] for other in partners.get(node, ()))),
            )
            for node, around in enumerate(neighbours)
        ]
        ranks = {view: rank for rank, view in enumerate(sorted(set(views)))}
        if len(ranks) == count:
            return sorted(views), classes
        classes, count = [ranks[view] for view in views], len(ranks)
