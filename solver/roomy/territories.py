"""From short routes to paths that fill the board.

Each cell joins the *territory* of the pair with the nearest route. Within a territory, edges are
matched up until a dot has one and any other cell two. Whatever the matching, that is one path
between the right dots and some loops, which are then spliced in. A territory that has no such
matching trades cells with its neighbours until it has.
"""

from random import Random

from solver.deadline import Deadline
from solver.loops import Pipes
from solver.puzzle import Paths, Puzzle

TRADES = 400  # most attempts take under 200; one that takes more is going round in circles
# A traded cell touches so many cells of its new territory, at least. Borders that stay smooth
# are easy to match, but the odd rough trade gets out of a rut.
CONTACTS = [1] + [2] * 10 + [3] * 20


class Territories:
    def __init__(self, puzzle: Puzzle, routes: Paths, random: Random, deadline: Deadline) -> None:
        self.puzzle, self.random, self.deadline = puzzle, random, deadline
        self.neighbours = neighbours = puzzle.graph.neighbours
        self.dots = {dot for pair in puzzle.dots.values() for dot in pair}
        self.owner = owner = {node: label for label, route in routes.items() for node in route}
        self.waiting = list(owner)  # each node that lacks an edge, and some that no longer do
        for node in self.waiting:
            for near in neighbours[node]:
                if near not in owner:
                    owner[near] = owner[node]
                    self.waiting.append(near)
        self.links: list[set[int]] = [set() for _ in neighbours]
        self.lack = [1 if node in self.dots else 2 for node in range(len(neighbours))]  # in edges

    def filled(self) -> Paths | None:
        if len(self.owner) < len(self.neighbours) or not self._match():
            return None
        edges = ((node, near) for node, links in enumerate(self.links) for near in links)
        pipes = Pipes(self.puzzle, (edge for edge in edges if edge[0] < edge[1]))
        return pipes.paths() if pipes.splice(pipes.loops(pipes.paths()), self.deadline) else None

    def _match(self) -> bool:
        trades = 0
        while self.waiting and trades < TRADES:
            self.deadline.check()
            if not self.lack[self.waiting[-1]]:
                self.waiting.pop()
            elif competing := self._add_edge(self.waiting[-1]):
                self._trade(competing)
                trades += 1
        return not self.waiting

    def _add_edge(self, start: int) -> list[int]:
        """Takes a neighbour from its partner, who takes another, until one has an edge to spare.

        If none has, gives the nodes that compete for too few neighbours. Otherwise nothing.
        """
        owner, links = self.owner, self.links
        came_from = {start: start}
        competing = [start]
        for node in competing:
            for near in self.neighbours[node]:
                if owner[near] != owner[start] or near in links[node]:
                    continue
                if self.lack[near] > (near == start):
                    self._toggle(near, node)
                    while node != start:
                        self._toggle(node, came_from[node])
                        node = came_from[node]
                    return []
                if near in came_from:
                    continue
                came_from[near] = node
                for partner in links[near]:
                    if partner not in came_from:
                        came_from[partner] = near
                        competing.append(partner)
        return competing

    def _trade(self, competing: list[int]) -> None:
        """Gives one of them away to the territory beside it, or takes a neighbour for them."""
        owner, neighbours = self.owner, self.neighbours
        border = [(own, far) for own in competing for far in neighbours[own]]
        border = [(own, far) for own, far in border if owner[own] != owner[far]]
        trades = [*border, *((far, own) for own, far in border)]
        self.random.shuffle(trades)
        for node, taker in trades:
            contacts = sum(owner[near] == owner[taker] for near in neighbours[node])
            if contacts >= self.random.choice(CONTACTS) and self._is_spare(node):
                self.waiting += node, *self.links[node]
                for partner in list(self.links[node]):
                    self._toggle(node, partner)
                owner[node] = owner[taker]
                return

    def _is_spare(self, node: int) -> bool:
        """Whether its territory still joins its dots without it."""
        label = self.owner[node]
        start, goal = self.puzzle.dots[label]
        seen = {node, start}
        reached = [] if node in self.dots else [start]
        for here in reached:
            for near in self.neighbours[here]:
                if near == goal:
                    return True
                if near not in seen and self.owner[near] == label:
                    seen.add(near)
                    reached.append(near)
        return False

    def _toggle(self, one: int, other: int) -> None:
        for node, partner in (one, other), (other, one):
            self.lack[node] += 1 if partner in self.links[node] else -1
            self.links[node] ^= {partner}
