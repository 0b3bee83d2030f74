"""From chosen edges to paths, and what to do about loops that belong to no pair."""

from collections import deque
from collections.abc import Iterable

from solver.deadline import Deadline
from solver.puzzle import Edge, Paths, Puzzle


class Pipes:
    """The chosen edges, as each node's neighbours along its pipe."""

    def __init__(self, puzzle: Puzzle, edges: Iterable[Edge]) -> None:
        self.puzzle = puzzle
        self.links: list[list[int]] = [[] for _ in puzzle.graph.names]
        for first, second in edges:
            self.links[first].append(second)
            self.links[second].append(first)

    def paths(self) -> Paths:
        return {label: tuple(self._follow(pair[0])) for label, pair in self.puzzle.dots.items()}

    def loops(self, paths: Paths) -> list[set[int]]:
        """On a filled board, the nodes that no path covers, loop by loop."""
        stray = set(range(len(self.links))).difference(*paths.values())
        loops = []
        for node in sorted(stray):
            if node in stray:
                loops.append(set(self._follow(node)))
                stray -= loops[-1]
        return loops

    def splice(self, loops: list[set[int]], deadline: Deadline) -> bool:
        """Makes each loop a detour of a pipe that runs beside it. False if some loop is left."""
        loop_at = {node: loop for loop in loops for node in loop}
        neighbours = self.puzzle.graph.neighbours
        waiting = deque(node for node in range(len(neighbours)) if node not in loop_at)
        while waiting and loop_at:
            deadline.check()
            node = waiting.popleft()
            for beside in neighbours[node]:
                if beside in loop_at and self._merge(node, beside):
                    waiting += sorted(loop := loop_at[beside])
                    for member in loop:
                        del loop_at[member]
        return not loop_at

    def _merge(self, node: int, beside: int) -> bool:
        """Where two pipes run side by side from these nodes, reconnects them across the gap."""
        links, neighbours = self.links, self.puzzle.graph.neighbours
        for onward in links[node]:
            for alongside in links[beside]:
                if alongside in neighbours[onward]:
                    for end, old, new in (
                        (node, onward, beside),
                        (onward, node, alongside),
                        (beside, alongside, node),
                        (alongside, beside, onward),
                    ):
                        links[end][links[end].index(old)] = new
                    return True
        return False

    def _follow(self, start: int) -> list[int]:
        """To the pipe's other end, or once round a loop."""
        links = self.links
        pipe = [start]
        before, here = start, links[start][0]
        while here != start:
            pipe.append(here)
            if len(links[here]) == 1:
                break
            before, here = here, sum(links[here]) - before
        return pipe
