"""Positions that cannot be finished. The tests are stated on the graph, so hold for any board."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from solver.search.game import FREE, Game

UNSEEN = -1


class Obstacle(NamedTuple):
    """Why a position cannot be finished."""

    kind: Literal["dead_end", "cut_off", "sealed", "chokepoint"]
    nodes: tuple[int, ...]  # the dead end; the pair's two heads; the region; the chokepoint
    ends: tuple[int, ...] = ()  # one of each pair that is cut off, or needs the chokepoint


class OpenPair(NamedTuple):
    """A pair that has to cross free cells, and the places in the order where its heads can step."""

    end: int
    near: list[int]
    far: list[int]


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

    def nodes_of(self, region: int) -> tuple[int, ...]:
        places = enumerate(self.order)
        return tuple(n for n, place in places if place != UNSEEN and self.region[place] == region)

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


def obstacle(game: Game, moves: Callable[[int], list[int]]) -> Obstacle | None:
    """The plainest one, if any is seen. `moves` says where each head may step."""
    if game.fill:
        for node, room in enumerate(game.room):
            if room < 2 and game.owner[node] == FREE:
                return Obstacle("dead_end", (node,))
    regions = FreeRegions(game)
    fillable: set[int] = set()
    open_pairs = []
    for end in game.live:
        if end & 1:
            continue
        game.deadline.check()
        near, far = ([regions.order[node] for node in moves(e)] for e in (end, end + 1))
        meets = UNSEEN in near
        shared = {regions.region[place] for place in near if place != UNSEEN}
        shared &= {regions.region[place] for place in far if place != UNSEEN}
        fillable |= shared
        if meets:
            continue
        if not shared:
            return Obstacle("cut_off", (game.heads[end], game.heads[end + 1]), (end,))
        near, far = (
            [p for p in side if p != UNSEEN and regions.region[p] in shared] for side in (near, far)
        )
        open_pairs.append(OpenPair(end, near, far))
    if game.fill and (sealed := set(regions.region) - fillable):
        return Obstacle("sealed", regions.nodes_of(min(sealed)))
    return _chokepoint(game, regions, open_pairs)


def _chokepoint(game: Game, regions: FreeRegions, open_pairs: list[OpenPair]) -> Obstacle | None:
    """A cell that two pairs both have to pass through."""
    for chokepoint, start, stop in regions.pockets:
        game.deadline.check()
        through = []
        for end, near, far in open_pairs:
            # Without the chokepoint, the heads have to be on the same side.
            sides = {start <= place < stop for place in near if place != chokepoint}
            if sides.isdisjoint(start <= place < stop for place in far if place != chokepoint):
                through.append(end)
        if len(through) > 1:
            return Obstacle("chokepoint", (regions.order.index(chokepoint),), tuple(through[:2]))
    return None
