"""The rules of `squares`, on hexagons.

Sides are numbered clockwise from the east. A *wheel* is six planes in one int, a plane a side, and
a piece lies in the plane of its first side. So each rule is written once, for all six turns.

A pipe runs straight, bends gently past one side, or bends sharply, which is a U-turn unless a
wall or a hole is in the way. Gentle bends nest as a square's bends do.
"""

from solver.deadline import Deadline
from solver.deduction.bitboards import Bitboards
from solver.deduction.squares import Options, Pieces


class HexRules:
    def __init__(self, lattice: Bitboards) -> None:
        self.lattice = lattice
        size = lattice.size
        self.spread = sum(1 << side * size for side in range(6))  # times a plane: a wheel of it
        self.cells = lattice.cells * self.spread
        steps = [step for step in lattice.axes if isinstance(step, int)]
        # By axis: its edges, and the shift to the same edges as seen from their other cells.
        self.axes = [
            (lattice.all_edges & lattice.cells << axis * size, 3 * size + step)
            for axis, step in enumerate(steps)
        ]
        open_sides = self._from_both_cells(lattice.all_edges)
        self.closed_sides = self.cells ^ open_sides

        # The crook of a gentle bend lies beyond its second side.
        self.to_crook = [
            (lattice.cells << first * size, step)
            for first, step in enumerate([*steps[1:], *(-step for step in steps), steps[0]])
        ]
        turned = self._turns(open_sides)
        crook_to_first, crook_to_third = self._at_crook(turned[5]), self._at_crook(turned[3])
        self.may_be_sharp = open_sides & turned[1] & ~crook_to_first
        self.no_crook = self.cells & ~(turned[1] | crook_to_first & crook_to_third)

    def start(self, dots: int) -> Options:
        edges = self.lattice.all_edges
        return edges, edges, ((self.lattice.cells ^ dots) * self.spread,)

    def not_joining(self, pieces: Pieces, heads: int, but_at: int) -> Pieces:
        """Hexagons do without this rule, which only saves guesses."""
        return pieces

    def narrow(self, options: Options, dots: int, deadline: Deadline) -> Options | None:
        """Applies the rules until no edge changes. None if some cell has no piece left."""
        usable, skippable, (gentle,) = options
        size = self.lattice.size
        dots *= self.spread
        pipes = self.cells ^ dots
        before = None
        while before != (usable, skippable):
            before = usable, skippable
            deadline.check()
            use = self._from_both_cells(usable)
            skip = self._turns(self._from_both_cells(skippable) | self.closed_sides)
            use_twice = use | use << 6 * size

            start = use & skip[4] & skip[5]
            straight = start & skip[1] & skip[2] & use_twice >> 3 * size & pipes
            start &= skip[3]
            gentle &= start & skip[1] & use_twice >> 2 * size
            start &= skip[2]
            sharp = start & use_twice >> size & pipes & self.may_be_sharp
            stub = start & skip[1] & dots
            short = sharp | stub
            inside = gentle | short | self._turned(short | self._turned(stub, 1), 1)
            gentle &= self._at_crook(inside) | self.no_crook

            bent = short | gentle
            use = bent | straight | self._turned(sharp, 5) | self._turned(gentle, 4)
            # The pieces that leave a side clear, by how far on they start: from 5 sides to 1.
            clear = stub | gentle
            for pieces in short, bent, bent | straight, bent | straight:
                clear = self._turned(clear, 1) | pieces
            clear = self._turned(clear, 1)
            if use | clear != self.cells:
                return None
            usable, skippable = self._agreed(use), self._agreed(clear)
        return usable, skippable, (gentle,)

    def _turned(self, wheel: int, sides: int) -> int:
        """Brings each side the plane that lies so many sides further clockwise."""
        size = self.lattice.size
        return (wheel >> sides * size | wheel << (6 - sides) * size) & self.cells

    def _turns(self, wheel: int) -> list[int]:
        """Every turn of a wheel, with spare bits above it."""
        size = self.lattice.size
        twice = wheel | wheel << 6 * size
        return [twice >> shift for shift in range(0, 6 * size, size)]

    def _at_crook(self, wheel: int) -> int:
        moved = 0
        for plane, step in self.to_crook:
            moved |= (
                (wheel & plane) >> step & plane if step > 0 else (wheel & plane) << -step & plane
            )
        return moved

    def _from_both_cells(self, edge_bits: int) -> int:
        wheel = edge_bits
        for edges, shift in self.axes:
            wheel |= (edge_bits & edges) << shift
        return wheel

    def _agreed(self, wheel: int) -> int:
        """The edges for which the wheel holds on both sides."""
        opposite = 0
        for edges, shift in self.axes:
            opposite |= wheel >> shift & edges
        return wheel & opposite
