"""The drawn pipes, and on top of them moves in pencil, each of which knows what it rests on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from solver.coaching.rules import Objection, Rule
from solver.deadline import Deadline
from solver.puzzle import Puzzle
from solver.search.game import FREE, Game


class Move(NamedTuple):
    end: int
    origin: int
    node: int
    objections: tuple[Objection, ...]  # to the head's other ways
    bit: int  # 1 << its place among the pencilled moves
    needs: int  # its own bit, and those of all the moves that it rests on
    touches: int | None  # a cell of its own pipe that it runs beside, where that is forbidden
    argued: bool  # whether it takes more than a glance


class Position(Game):
    """If `tidy`, no pipe may run beside itself."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        super().__init__(puzzle, deadline, puzzle.fill, touching=True)
        self.tidy = False
        self.pencilled: list[Move] = []
        # By node: the `needs` of the pencilled move that entered it, and of the one that left it.
        self.entered = [0] * len(self.owner)
        self.left = [0] * len(self.owner)
        # An inner cell's neighbours. At least a fifth of any board's cells are inner ones.
        self.sides = sorted(self.room)[len(self.room) * 4 // 5]

    def pencil(
        self,
        end: int,
        node: int,
        objections: Sequence[Objection] = (),
        needs: int = 0,
        argued: bool = False,
    ) -> None:
        origin, bit = self.heads[end], 1 << len(self.pencilled)
        needs |= self.entered[origin] | self.entered[node] | bit
        for objection in objections:
            needs |= objection.needs
        touches = self.touched(end, node) if self.tidy and self.owner[node] == FREE else None
        self.pencilled.append(
            Move(end, origin, node, tuple(objections), bit, needs, touches, argued)
        )
        self.left[origin] = needs
        (self.entered if self.owner[node] == FREE else self.left)[node] = needs
        self.play(end, node)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Rubs out whatever is pencilled within it."""
        count, length = len(self.pencilled), len(self.history)
        try:
            yield
        finally:
            self.rewind(length)
            for move in self.pencilled[count:]:
                self.left[move.origin] = self.left[move.node] = 0
                if self.owner[move.node] == FREE:
                    self.entered[move.node] = 0
            del self.pencilled[count:]

    def plain_moves(self) -> Iterator[Move]:
        """Pencils each move that is seen at a glance, one at a time, begun pipes first."""
        count = -1
        while count < len(self.pencilled):
            self.deadline.check()
            count = len(self.pencilled)
            for end in sorted(self.live, key=lambda end: (len(self.trails[end]) == 1, end)):
                while end in self.live and self.plain_move(end):
                    yield self.pencilled[-1]

    def plain_move(self, end: int) -> bool:
        """Pencils the head's next move, if one is seen at a glance."""
        ways, goal = self.ways(end), self.heads[end ^ 1]
        if len(ways) == 1:
            self.pencil(end, ways[0], needs=self.walls_of(end))
            return True
        for node in ways if self.fill else ():
            if self.room[node] == 2 and node != goal:
                rule = self._pocket_rule(node)
                self.pencil(end, node, [Objection(rule, (node,), (), self.closing([node]))])
                return True
        if not self.tidy or not ways:
            return False
        if goal in ways:
            self.pencil(end, goal, [Objection("beside_itself", ends=(end,))])
            return True
        touching = {way: found for way in ways if (found := self.beside_itself(end, way))}
        if len(touching) < len(ways) - 1:
            return False
        node = min(ways, key=touching.__contains__)
        objections = [touching[way] for way in touching if way != node]
        self.pencil(end, node, objections, self.walls_of(end))
        return True

    def beside_itself(self, end: int, way: int) -> Objection | None:
        touched = self.touched(end, way)
        if touched is None:
            return None
        return Objection("beside_itself", (), (end,), self.left[touched])

    def walls_of(self, end: int) -> int:
        """The moves that keep a head from its other neighbours."""
        needs = 0
        for near in self.neighbours[self.heads[end]]:
            needs |= (self.left if self.owner[near] == end ^ 1 else self.entered)[near]
        return needs

    def closing(self, cells: Iterable[int]) -> int:
        """The moves that have closed sides of these cells, by passing on from their neighbours."""
        return self._around(cells, self.left)

    def fencing(self, cells: Iterable[int]) -> int:
        """The moves that have taken neighbours of these cells."""
        return self._around(cells, self.entered)

    def _around(self, cells: Iterable[int], masks: list[int]) -> int:
        needs = 0
        for cell in cells:
            for near in self.neighbours[cell]:
                needs |= masks[near]
        return needs

    def _pocket_rule(self, cell: int) -> Rule:
        """A cell with two open sides is a corner if a pipe has to bend in it."""
        first, second = (set(self.neighbours[side]) for side in self.open_sides(cell))
        return "corner" if len(first & second) > 1 else "strand"
