"""Deduction with colours, and a few guesses where it stalls. Nearly every real level ends here."""

from collections import deque
from collections.abc import Iterator
from itertools import chain
from math import dist
from weakref import finalize

from solver.deadline import Deadline
from solver.deduction.bitboards import lay_out
from solver.deduction.hexagons import HexRules
from solver.deduction.squares import Options, SquareRules
from solver.deduction.trails import Trails
from solver.puzzle import Edge, Paths, Puzzle

Rules = SquareRules | HexRules

CASE_EFFORT = 100  # undecided edges that take as long as a case with none does
MOST_TO_JOIN_EARLY = 1000  # nodes: each early join keeps a copy of the board, in case it was wrong

_rules_by_graph: dict[int, Rules | None] = {}


def rules_for(puzzle: Puzzle) -> Rules | None:
    """Worked out once a graph, and kept as long as the graph is. None if it is no lattice."""
    key = id(puzzle.graph)  # hashing a graph would take as long as some levels do
    if key not in _rules_by_graph:
        lattice = lay_out(puzzle)
        finalize(puzzle.graph, _rules_by_graph.pop, key, None).atexit = False
        kind = SquareRules if lattice and len(lattice.axes) == 2 else HexRules
        _rules_by_graph[key] = kind(lattice) if lattice else None
    return _rules_by_graph[key]


class Prober:
    """Finds the filled solutions without U-turns, depth first."""

    def __init__(self, puzzle: Puzzle, rules: Rules, deadline: Deadline) -> None:
        self.puzzle, self.rules, self.deadline = puzzle, rules, deadline
        self.lattice = rules.lattice
        self.dot_nodes = set(chain.from_iterable(puzzle.dots.values()))
        self.dots = sum([1 << rules.lattice.slots[dot] for dot in self.dot_nodes])  # as a plane
        self.pending = deque([rules.start(self.dots)])  # empty once every case has been tried

    def solutions(self, effort: int) -> Iterator[Paths]:
        """Those found with that much effort, counted in the undecided edges of each case."""
        pending, size = self.pending, len(self.lattice.slots)
        trails = None  # kept only while a case goes on from the one before
        while pending and effort > 0:
            self.deadline.check()
            effort -= CASE_EFFORT
            trails = trails or Trails(self.puzzle, self.lattice, self.dots)
            options = self._settle(pending.pop(), trails, join_early=size <= MOST_TO_JOIN_EARLY)
            if options and (undecided := options[0] ^ trails.joined):
                usable, skippable, pieces = options
                effort -= undecided.bit_count()
                guess = 1 << self._best_guess(undecided, trails)
                pending += (usable ^ guess, skippable, pieces), (usable, skippable ^ guess, pieces)
                continue
            # The rules allow a loop round a hole, which no path covers.
            if options and sum(map(len, (paths := trails.paths()).values())) == size:
                yield paths
            trails = None

    def certainties(self) -> tuple[list[Edge], list[Edge]] | None:
        """With no guess: the edges that are used, and those still open. None if nothing fits."""
        trails = Trails(self.puzzle, self.lattice, self.dots)
        options = self._settle(self.rules.start(self.dots), trails, join_early=False)
        if options is None:
            return None
        listed = self.lattice.listed
        return list(listed(trails.joined)), list(listed(options[0] ^ trails.joined))

    def _settle(self, options: Options, trails: Trails, join_early: bool) -> Options | None:
        """Takes turns between the colours and the cells' rules. None at a contradiction."""
        narrowed = None
        while (options := self._meet(options, trails, join_early)) != narrowed:
            narrowed = self.rules.narrow(options, self.dots, self.deadline)
            if not narrowed or not trails.grow(narrowed[0] & ~narrowed[1], self.dot_nodes):
                return None
            options = narrowed
        return options

    def _meet(self, options: Options, trails: Trails, join_early: bool) -> Options:
        """Keeps the heads of two colours apart: no edge joins them, and no cell between them.

        If `join_early`, two of one colour join as soon as they meet, as on a real level. The case
        that they do not is left to the very last.
        """
        usable, skippable, pieces = options
        lattice, heads = self.lattice, trails.heads
        if not heads:
            return options
        meetings = usable & skippable & lattice.edges_within(heads)
        between_own, joins = 0, []
        for one, other in trails.close_pairs():
            between_own |= lattice.around(one) & lattice.around(other)
            if meetings and (edge := meetings & lattice.edges_within(one | other)):
                meetings ^= edge
                joins.append(edge)
        usable ^= meetings
        pieces = self.rules.not_joining(pieces, heads, between_own)
        for edge in joins if join_early else ():
            self.pending.appendleft((usable ^ edge, skippable, pieces))
            skippable ^= edge
        return usable, skippable, pieces

    def _best_guess(self, undecided: int, trails: Trails) -> int:
        """At a head with the fewest ways to go, the edge that comes nearest its goal."""
        lattice, goals = self.lattice, trails.goals()
        ways: dict[int, list[tuple[int, int]]] = {}
        for bit in lattice.bits(undecided & ~lattice.edges_within(lattice.cells ^ trails.heads)):
            start, end = lattice.edges[bit]
            if start in goals:
                ways.setdefault(start, []).append((end, bit))
            if end in goals:
                ways.setdefault(end, []).append((start, bit))
        if not ways:
            return undecided.bit_length() - 1
        fewest, places = min(map(len, ways.values())), lattice.places
        return min(
            (dist(places[node], places[goals[head]]), bit)
            for head, steps in ways.items()
            if len(steps) == fewest
            for node, bit in steps
        )[1]
