"""Positions that cannot be finished. The tests are stated on the graph, so hold for any board."""

from collections.abc import Iterator

from solver.search.game import FREE, Game

UNSEEN = -1


class FreeRegions:
    """The free cells in depth-first order, in which a region, or a pocket of one, is a range.

    A pocket is a part of a region that is cut off from the rest by one cell, its chokepoint.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.order = [UNSEEN] * len(game.owner)  # by node
        self.region: list[int] = []  # by place in the order: where its region starts
        self.pockets: list[tuple[int, int, int]] = []  # in the order: chokepoint, start and stop
        for node, owner in enumerate(game.owner):
            if owner == FREE and self.order[node] == UNSEEN:
                self._explore(node)

    def _explore(self, root: int) -> None:
        """Tarjan's search for cut vertices, without recursion."""
        neighbours, owner, order = self.game.neighbours, self.game.owner, self.order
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


def hopeless(game: Game) -> bool:
    """A dead end, a stranded pair, a region that no pair can fill or a jammed chokepoint."""
    if game.fill and any(
        room < 2 and owner == FREE for room, owner in zip(game.room, game.owner, strict=True)
    ):
        return True
    regions = FreeRegions(game)
    fillable: set[int] = set()
    crossings = []  # for each pair that has to cross free cells: where its two heads can step
    for end in game.live:
        if end & 1:
            continue
        game.deadline.check()
        near, far = ([regions.order[node] for node in game.moves(e)] for e in (end, end + 1))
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
    if game.fill and not fillable.issuperset(regions.region):
        return True
    return _jammed(game, regions, crossings)


def _jammed(game: Game, regions: FreeRegions, crossings: list[tuple[list[int], list[int]]]) -> bool:
    """Whether two pairs both have to pass through one chokepoint."""
    for chokepoint, start, stop in regions.pockets:
        game.deadline.check()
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
