"""Positions that cannot be finished. The tests are stated on the graph, so hold for any board."""

from collections.abc import Iterator

from solver.search.board import FREE, Board

UNSEEN = -1


class Regions:
    """The free cells in depth-first order, in which a region, or a pocket of one, is a range.

    A pocket is a part of a region that is cut off from the rest by one cell, its chokepoint.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.order = [UNSEEN] * len(board.owner)  # by node
        self.region: list[int] = []  # by place in the order: where its region starts
        self.pockets: list[tuple[int, int, int]] = []  # in the order: chokepoint, start and stop
        for node, owner in enumerate(board.owner):
            if owner == FREE and self.order[node] == UNSEEN:
                self._explore(node)

    def _explore(self, root: int) -> None:
        """Tarjan's search for cut vertices, without recursion."""
        neighbours, owner, order = self.board.neighbours, self.board.owner, self.order
        first = order[root] = len(self.region)
        count = first + 1
        stack: list[tuple[int, int, Iterator[int]]] = []
        place, earliest, rest = first, first, iter(neighbours[root])
        while True:
            for near in rest:
                if owner[near] != FREE:
                    continue
                if order[near] == UNSEEN:
                    stack.append((place, earliest, rest))
                    place = earliest = order[near] = count
                    count += 1
                    rest = iter(neighbours[near])
                    break
                if order[near] < earliest:
                    earliest = order[near]
            else:
                if not stack:
                    break
                child, reach = place, earliest
                place, earliest, rest = stack.pop()
                if reach >= place:
                    self.pockets.append((place, child, count))
                elif reach < earliest:
                    earliest = reach
        self.region += [first] * (count - first)


def hopeless(board: Board) -> bool:
    """A dead end, a stranded pair, a region that no pair can fill or a jammed chokepoint."""
    if board.fill and any(
        room < 2 and owner == FREE for room, owner in zip(board.room, board.owner, strict=True)
    ):
        return True
    regions = Regions(board)
    fillable: set[int] = set()
    crossings = []  # for each pair that has to cross free cells: where its two heads can step
    for end in board.live:
        if end & 1:
            continue
        board.deadline.check()
        near, far = ([regions.order[node] for node in board.moves(e)] for e in (end, end + 1))
        meets = UNSEEN in near
        shared = {regions.region[place] for place in near if place != UNSEEN}
        shared &= {regions.region[place] for place in far if place != UNSEEN}
        fillable |= shared
        if meets:
            continue
        if not shared:
            return True
        near, far = (
            [p for p in side if p != UNSEEN and regions.region[p] in shared] for side in (near, far)
        )
        crossings.append((near, far))
    if board.fill and not fillable.issuperset(regions.region):
        return True
    return _jammed(board, regions, crossings)


def _jammed(board: Board, regions: Regions, crossings: list[tuple[list[int], list[int]]]) -> bool:
    """Whether two pairs both have to pass through one chokepoint."""
    for chokepoint, start, stop in regions.pockets:
        board.deadline.check()
        through = 0
        for near, far in crossings:
            # Without the chokepoint, the heads have to be on the same side.
            sides = {start <= place < stop for place in near if place != chokepoint}
            through += sides.isdisjoint(
                start <= place < stop for place in far if place != chokepoint
            )
        if through > 1:
            return True
    return False
