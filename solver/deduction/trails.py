"""The pipes that grow out of the dots as edges are joined. They carry the colours."""

from solver.deduction.bitboards import Bitboards
from solver.puzzle import Paths, Puzzle

Trail = list[int]  # a dot twice, then the nodes from it to its head


class Trails:
    """Edges may only be added, so another case starts with new trails."""

    def __init__(self, puzzle: Puzzle, lattice: Bitboards, dots: int) -> None:
        self.lattice = lattice
        self.joined = 0
        self.heads = dots  # the plane of those that are not joined up yet
        # By node: the sum of the steps to its neighbours along joined edges. Added to the step
        # that came in, it gives the step that goes on, or 0 at a head.
        self.turns = [0] * len(lattice.slots)
        self.by_label = {label: [one, one] for label, (one, _) in puzzle.dots.items()}
        self.open = [
            (self.by_label[label], [other, other]) for label, (_, other) in puzzle.dots.items()
        ]

    def grow(self, joined: int, dots: set[int]) -> bool:
        """False if that joins two colours."""
        turns, slots = self.turns, self.lattice.slots
        for start, end in self.lattice.listed(joined ^ self.joined):
            turns[start] += end - start
            turns[end] += start - end
        self.joined = joined
        still_open = []
        for pair in self.open:
            for trail in pair:
                here = trail[-1]
                if not (step := here - trail[-2] + turns[here]):
                    continue
                self.heads ^= 1 << slots[here]
                while step:
                    here += step
                    trail.append(here)
                    step += turns[here]
                if here == pair[1][0]:
                    self.heads ^= 1 << slots[pair[1][-1]]
                    break
                if here in dots:
                    return False
                self.heads ^= 1 << slots[here]
            else:
                still_open.append(pair)
        self.open = still_open
        return True

    def close_pairs(self) -> list[tuple[int, int]]:
        """Where a pair's heads may be within two steps of each other: a plane for each head."""
        slots, reach = self.lattice.slots, self.lattice.two_steps
        return [
            (1 << slots[one[-1]], 1 << slots[other[-1]])
            for one, other in self.open
            if slots[one[-1]] - slots[other[-1]] in reach
        ]

    def goals(self) -> dict[int, int]:
        """By head: its pair's other head."""
        goals = {}
        for one, other in self.open:
            goals[one[-1]], goals[other[-1]] = other[-1], one[-1]
        return goals

    def paths(self) -> Paths:
        return {label: tuple(trail[1:]) for label, trail in self.by_label.items()}
