"""The rules of `squares`, on hexagons. Sides are numbered clockwise, from 0 in the east.

A pipe runs straight, bends gently past one side, or bends sharply, which is a U-turn unless a
wall or a hole is in the way. Gentle bends nest as a square's bends do.
"""

from solver.deadline import Deadline
from solver.deduction.lattice import Lattice
from solver.deduction.squares import Options

SIDES = range(6)
# Each side, followed by the other five in clockwise order.
FROM_EACH_SIDE = [tuple((side + turn) % 6 for turn in SIDES) for side in SIDES]


class HexRules:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        cells = lattice.cells
        sides = self._by_side(lattice.all_edges)
        self.closed_sides = [cells ^ side for side in sides]
        self.sharp = []
        self.no_crook = []
        for first, second, _, fourth, _, last in FROM_EACH_SIDE:
            # Which edges the cell beyond `second` has to the cells beyond `first` and `third`.
            to_first = self._beyond(sides[last], second)
            to_third = self._beyond(sides[fourth], second)
            self.sharp.append(sides[first] & sides[second] & ~to_first)
            self.no_crook.append(cells & ~(sides[second] | to_first & to_third))

    def start(self, dots: int) -> Options:
        edges = self.lattice.all_edges
        return edges, edges, (self.lattice.cells ^ dots,) * 6

    def narrow(self, options: Options, dots: int, deadline: Deadline) -> Options | None:
        """Applies the rules until nothing changes. None if some cell has no piece left."""
        before = None
        narrowed: Options | None = options
        while narrowed and narrowed != before:
            deadline.check()
            before, narrowed = narrowed, self._round(narrowed, dots)
        return narrowed

    def _round(self, options: Options, dots: int) -> Options | None:
        lattice = self.lattice
        pipes = lattice.cells ^ dots
        use = self._by_side(options[0])
        skip = list(map(int.__or__, self._by_side(options[1]), self.closed_sides))
        stubs, sharp, gentle, straight = [], [], [], []
        for first, second, third, fourth, fifth, last in FROM_EACH_SIDE:
            start = use[first] & skip[fifth] & skip[last]
            straight.append(start & skip[second] & skip[third] & use[fourth] & pipes)
            start &= skip[fourth]
            gentle.append(start & skip[second] & use[third] & options[2][first])
            start &= skip[third]
            sharp.append(start & use[second] & pipes & self.sharp[first])
            stubs.append(start & skip[second] & dots)
        short = list(map(int.__or__, stubs, sharp))  # no side but the first and the next
        for first, second, third, *_ in FROM_EACH_SIDE:
            inside = gentle[first] | short[first] | short[second] | stubs[third]
            gentle[first] &= self._beyond(inside, second) | self.no_crook[first]
        starting = list(map(int.__or__, short, gentle))
        for first, second, third, fourth, fifth, last in FROM_EACH_SIDE:
            use[first] = starting[first] | sharp[last] | gentle[fifth] | straight[first]
            skip[first] = (
                starting[second] | starting[third] | starting[fourth] | short[fifth] | stubs[last]
            ) | (gentle[last] | straight[second] | straight[third])
        if use[0] | skip[0] != lattice.cells:
            return None
        return self._by_edge(use), self._by_edge(skip), tuple(gentle)

    def _beyond(self, plane: int, side: int) -> int:
        """Brings each cell the bit of its neighbour on that side."""
        step = self.lattice.axes[side % 3]
        return plane >> step if side < 3 else plane << step

    def _by_side(self, edge_bits: int) -> list[int]:
        planes = self.lattice.planes(edge_bits)
        return planes + [
            plane << step for plane, step in zip(planes, self.lattice.axes, strict=True)
        ]

    def _by_edge(self, sides: list[int]) -> int:
        """The edges on which both cells agree."""
        edge_bits = 0
        for axis, step in enumerate(self.lattice.axes):
            edge_bits |= (sides[axis] & sides[axis + 3] >> step) << axis * self.lattice.size
        return edge_bits & self.lattice.all_edges
