"""Deduction with colours, and a few guesses where it stalls. Nearly every real level ends here."""

from collections import deque
from collections.abc import Iterator
from math import dist
from weakref import finalize

from solver.deadline import Deadline
from solver.deduction.bitboards import lay_out
from solver.deduction.hexagons import HexRules
from solver.deduction.squares import Options, SquareRules
from solver.puzzle import Edge, Paths, Puzzle

Rules = SquareRules | HexRules
# The options; the edges joined so far; and by node, the far end of the pipe that ends there.
State = tuple[Options, int, list[int]]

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
        slots = self.lattice.slots
        self.colours = colours = [0] * len(slots)  # by node; 0 where there is no dot
        dots = 0
        for colour, (first, second) in enumerate(puzzle.dots.values(), 1):
            colours[first] = colours[second] = colour
            dots |= 1 << slots[first] | 1 << slots[second]
        self.dots = dots
        self.pending = deque([self._start()])  # empty once every case has been tried

    def solutions(self, effort: int) -> Iterator[Paths]:
        """Those found with that much effort, counted in the undecided edges of each case."""
        pending = self.pending
        while pending and effort > 0:
            self.deadline.check()
            effort -= CASE_EFFORT
            state = self._settle(pending.pop(), join_early=len(self.colours) <= MOST_TO_JOIN_EARLY)
            if state is None:
                continue
            (usable, skippable, bends), joined, far = state
            if usable == joined:
                yield self._trace(joined)
            else:
                effort -= (usable ^ joined).bit_count()
                guess = 1 << self._best_guess(usable ^ joined, far)
                pending.append(((usable ^ guess, skippable, bends), joined, far[:]))
                pending.append(((usable, skippable ^ guess, bends), joined, far))

    def certainties(self) -> tuple[list[Edge], list[Edge]] | None:
        """With no guess: the edges that are used, and those still open. None if nothing fits."""
        state = self._settle(self._start(), join_early=False)
        if state is None:
            return None
        (usable, _, _), joined, _ = state
        listed = self.lattice.listed
        return [step[:2] for step in listed(joined)], [step[:2] for step in listed(usable ^ joined)]

    def _start(self) -> State:
        colours, lattice = self.colours, self.lattice
        usable, skippable, bends = self.rules.start(self.dots)
        for start, end, bit in lattice.listed(usable & lattice.between_ends(self.dots, 0)):
            if colours[start] != colours[end]:
                usable ^= 1 << bit
        return (usable, skippable, bends), 0, list(range(len(colours)))

    def _settle(self, state: State, join_early: bool) -> State | None:
        """Takes turns between the cells' rules and the colours. None at a contradiction.

        If `join_early`, two ends of one colour join as soon as they meet, as on a real level.
        The case that they do not is left to the very last.
        """
        options, joined, far = state
        colours, listed, between_ends = self.colours, self.lattice.listed, self.lattice.between_ends
        while narrowed := self.rules.narrow(options, self.dots, self.deadline):
            usable, skippable, bends = narrowed
            undecided = usable & skippable
            for start, end, _ in listed(usable ^ undecided ^ joined):
                head, tail = far[start], far[end]
                if head == end or 0 != colours[head] != colours[tail] != 0:
                    return None
                far[head], far[tail] = tail, head
            joined = usable ^ undecided
            if not undecided:
                return narrowed, joined, far
            meetings = []
            for start, end, bit in listed(undecided & between_ends(self.dots, joined)):
                head, tail = far[start], far[end]
                if head == end:
                    usable ^= 1 << bit
                elif colours[head] and colours[tail]:
                    if colours[head] != colours[tail]:
                        usable ^= 1 << bit
                    elif join_early:
                        meetings.append(1 << bit)
            for meeting in meetings:
                self.pending.appendleft(((usable ^ meeting, skippable, bends), joined, far[:]))
                skippable ^= meeting
            options = usable, skippable, bends
            if options == narrowed:
                return options, joined, far
        return None

    def _best_guess(self, undecided: int, far: list[int]) -> int:
        """At a coloured end with the fewest ways to go, the edge that comes nearest its goal."""
        places = self.lattice.places
        goals = {}
        for first, second in self.puzzle.dots.values():
            goals[far[first]], goals[far[second]] = far[second], far[first]
        ways: dict[int, list[tuple[int, int]]] = {}
        for start, end, bit in self.lattice.listed(undecided):
            if start in goals:
                ways.setdefault(start, []).append((end, bit))
            if end in goals:
                ways.setdefault(end, []).append((start, bit))
        if not ways:
            return undecided.bit_length() - 1
        return min(
            (len(steps), dist(places[node], places[goals[head]]), bit)
            for head, steps in ways.items()
            for node, bit in steps
        )[2]

    def _trace(self, joined: int) -> Paths:
        links = [0] * len(self.colours)  # by node: the sum of its neighbours on its path
        for start, end, _ in self.lattice.listed(joined):
            links[start] += end
            links[end] += start
        paths = {}
        for label, (here, goal) in self.puzzle.dots.items():
            path, before = [here], 0
            while here != goal:
                before, here = here, links[here] - before
                path.append(here)
            paths[label] = tuple(path)
        return paths
