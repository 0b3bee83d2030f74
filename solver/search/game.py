"""A game in progress: paths grow from both dots a cell at a time, and moves can be taken back."""

from collections.abc import Callable

from solver.deadline import Deadline
from solver.puzzle import Paths, Puzzle

Move = tuple[int, int]  # an end, and the node that it steps to. Pair n has ends 2n and 2n + 1
Watcher = Callable[["Game"], None]
FREE = -1


class Game:
    """Unless `touching`, no path may run beside itself, which rules out most wrong moves."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline, fill: bool, touching: bool) -> None:
        self.labels = list(puzzle.dots)
        self.neighbours = puzzle.graph.neighbours
        self.deadline, self.fill, self.touching = deadline, fill, touching
        self.heads = [dot for pair in puzzle.dots.values() for dot in pair]  # by end
        self.trails = [[dot] for dot in self.heads]
        self.live = set(range(len(self.heads)))  # the ends of the pairs that are not joined yet
        self.owner = [FREE] * len(self.neighbours)  # by node: the end that has taken it
        for end, dot in enumerate(self.heads):
            self.owner[dot] = end
        # By node: how many of its neighbours are free or heads.
        self.room = list(map(len, self.neighbours))
        self.free = len(self.neighbours) - len(self.heads)
        self.history: list[Move] = []

    def play(self, end: int, node: int) -> None:
        """A step onto the pair's other head joins the pair."""
        self.history.append((end, node))
        self._add_room(self.heads[end], -1)
        if self.owner[node] == FREE:
            self.owner[node], self.heads[end] = end, node
            self.trails[end].append(node)
            self.free -= 1
        else:
            self._add_room(node, -1)
            self.live -= {end, end ^ 1}

    def rewind(self, length: int) -> None:
        """Takes moves back until `length` are left."""
        while len(self.history) > length:
            end, node = self.history.pop()
            if end in self.live:
                self.trails[end].pop()
                self.owner[node], self.heads[end] = FREE, self.trails[end][-1]
                self.free += 1
            else:
                self._add_room(node, 1)
                self.live |= {end, end ^ 1}
            self._add_room(self.heads[end], 1)

    def ways(self, end: int) -> list[int]:
        """Where a head could step at all: to a free cell, or onto its pair's other head."""
        owner, goal = self.owner, self.heads[end ^ 1]
        around = self.neighbours[self.heads[end]]
        return [node for node in around if owner[node] == FREE or node == goal]

    def moves(self, end: int) -> list[int]:
        """The ways that no rule speaks against."""
        owner, head, goal = self.owner, self.heads[end], self.heads[end ^ 1]
        around = self.neighbours[head]
        meets = goal in around
        if meets and not self.touching:
            return [goal]
        steps = [node for node in around if owner[node] == FREE]
        # A cell with two ways in or out has to use both.
        cramped = [node for node in steps if self.room[node] <= 2] if self.fill else []
        if cramped:
            steps = cramped if len(cramped) == 1 else []
        elif meets:
            steps.append(goal)
        if self.touching:
            return steps
        steps = [node for node in steps if self.touched(end, node) is None]
        if self.fill and len(trail := self.trails[end]) > 1:
            return [node for node in steps if not self.jammed_crooks(trail[-2], head, node)]
        return steps

    def take_forced_moves(self, watch: Watcher | None) -> bool:
        """Plays on while some end has one move. False if one has none, or at a dead end."""
        neighbours, owner, room = self.neighbours, self.owner, self.room
        waiting = set(self.live)
        while waiting:
            self.deadline.check()
            end = waiting.pop()
            if end not in self.live:
                continue
            steps = self.moves(end)
            if not steps:
                return False
            if len(steps) == 1:
                left = self.heads[end]
                self.play(end, steps[0])
                if watch:
                    watch(self)
                waiting |= {end, end ^ 1}
                for node in neighbours[left] + neighbours[steps[0]]:
                    if owner[node] != FREE:
                        waiting.add(owner[node])
                    elif self.fill and room[node] < 2:
                        return False
                    elif room[node] == 2:
                        waiting.update(owner[near] for near in neighbours[node])
        return True

    def paths(self) -> Paths:
        """A pair that is not joined yet gives both its halves, with a gap between them."""
        halves = zip(self.labels, self.trails[::2], self.trails[1::2], strict=True)
        return {label: (*first, *reversed(second)) for label, first, second in halves}

    def begun_paths(self) -> Paths:
        pairs = enumerate(self.paths().items())
        return {
            label: path
            for pair, (label, path) in pairs
            if len(path) > 2 or 2 * pair not in self.live
        }

    def touched(self, end: int, node: int) -> int | None:
        """A cell of its own path, other than a head, that a step to `node` would run beside."""
        owner, heads = self.owner, self.heads
        for near in self.neighbours[node]:
            if owner[near] | 1 == end | 1 and near != heads[owner[near]]:
                return near
        return None

    def jammed_crooks(self, left: int, bend: int, right: int) -> list[int]:
        """The free cell in a bend's crook may join neither arm, which often makes it bend too.

        Gives those crooks, one inside the other, if the last cannot be filled. Otherwise none.
        """
        neighbours, owner = self.neighbours, self.owner
        crooks = []
        for _ in range(self.free):
            for crook in neighbours[left]:
                if crook != bend and owner[crook] == FREE and crook in neighbours[right]:
                    break
            else:
                break
            crooks.append(crook)
            sides = [near for near in self.open_sides(crook) if near not in (left, bend, right)]
            if len(sides) > 2:
                break
            if len(sides) < 2 or sides[0] in neighbours[sides[1]]:
                return crooks
            bend, (left, right) = crook, sides
        return []

    def open_sides(self, node: int) -> list[int]:
        """The neighbours that are free or heads: those that `room` counts."""
        owner = self.owner
        return [n for n in self.neighbours[node] if owner[n] == FREE or self._is_head(n)]

    def _is_head(self, node: int) -> bool:
        return self.owner[node] in self.live and self.heads[self.owner[node]] == node

    def _add_room(self, node: int, change: int) -> None:
        room = self.room
        for near in self.neighbours[node]:
            room[near] += change
