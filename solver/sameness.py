"""Whether two puzzles are the same level, whatever their labels, metadata and format."""

from hashlib import blake2b

from solver.puzzle import LETTERS, Grid, Puzzle

ID_BYTES = 8  # among a million levels, two share an id once in 30 million such archives


def level_id(puzzle: Puzzle) -> str:
    """Equal for the same level, and the same in every process and release.

    A grid counts as it lies: turned or mirrored, it is another level. A free-form board has no
    rows to go by, so only its connections count.
    """
    form = _relettered(puzzle.grid) if puzzle.grid else _connections(puzzle)
    return blake2b(repr((puzzle.fill, form)).encode(), digest_size=ID_BYTES).hexdigest()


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


def _relettered(grid: Grid) -> object:
    cells = "/".join(grid.rows)
    in_order = "".join(mark for mark in dict.fromkeys(cells) if mark in LETTERS)
    cells = cells.translate(str.maketrans(in_order, LETTERS[: len(in_order)]))
    return grid.kind, grid.core, cells, sorted(grid.walls), sorted(grid.warps)


def _connections(puzzle: Puzzle) -> object:
    """Colour refinement: nodes are sorted into classes by their neighbours' and partner's."""
    neighbours = puzzle.graph.neighbours
    partners = {node: nodes for nodes in puzzle.dots.values() for node in nodes}
    classes, count = [0] * len(neighbours), 0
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
            return sorted(views)
        classes, count = [ranks[view] for view in views], len(ranks)
