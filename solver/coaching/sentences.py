"""A step's reason in words, with pairs and cells named as the caller's player knows them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from solver.coaching.objections import Objection
from solver.puzzle import Puzzle
from solver.wording import shortened

TIDY = "No pipe runs beside itself on this board."


class Narrator:
    """An `end` stands for its pair, as in the search. Keeps note of the cells that it names."""

    def __init__(
        self, puzzle: Puzzle, names: Mapping[str, str] | None, describe: Callable[[int], str] | None
    ) -> None:
        self.labels = list(puzzle.dots)
        self.names = names or {}
        self.describe = describe or puzzle.describe
        self.lanes = {lane for _, lanes in puzzle.graph.tiles if len(lanes) > 1 for lane in lanes}
        self.named: list[int] = []

    def take_named(self) -> tuple[int, ...]:
        named, self.named = self.named, []
        return tuple(dict.fromkeys(named))

    def one_way(self, end: int, stretch: Sequence[int], joins: bool) -> str:
        start = f"{self._subject(end)} has only one way out of {self._cell(stretch[0])}"
        if len(stretch) > 2:
            return f"{start}, and no choice {self._as_far_as(stretch[-1], joins)}."
        return f"{start}: to {'its other end at ' * joins}{self._cell(stretch[-1])}."

    def onward(self, end: int, stretch: Sequence[int], joins: bool) -> str:
        rest = self._as_far_as(stretch[-1], joins)
        return f"After {self._cell(stretch[1])}, {self._pair(end)} has no choice {rest}."

    def meets(self, other_head: int) -> str:
        return f"Its other end, at {self._cell(other_head)}, then has no way but to join it."

    def corner(self, end: int, head: int, cell: int, beyond: int) -> str:
        return (
            f"The corner at {self._cell(cell)} is open only to {self._cells([head, beyond])}, "
            f"so {self._pair(end)} must bend through it."
        )

    def strand(self, end: int, head: int, cell: int, beyond: int) -> str:
        return (
            f"{self._subject(end)} must go to {self._cell(cell)}, which is open only to "
            f"{self._cells([head, beyond])}: any other way would strand it."
        )

    def join(self, end: int, head: int, goal: int) -> str:
        return (
            f"{self._subject(end)} must join its ends at {self._cells([head, goal])}: "
            "by any other way it would run beside itself."
        )

    def only_way(self, end: int, head: int, node: int, others: Mapping[int, Objection]) -> str:
        start = f"{self._subject(end)} must go from {self._cell(head)} to {self._cell(node)}."
        ways: dict[str, list[int]] = {}
        for way, objection in others.items():
            ways.setdefault(self._outcome(end, objection), []).append(way)
        whys = (f"Going to {self._cells(ways[outcome], 'or')} would {outcome}." for outcome in ways)
        return " ".join([start, *whys])

    def trial(self, end: int, head: int, node: int) -> str:
        return (
            f"{self._subject(end)} must go from {self._cell(head)} to {self._cell(node)}. "
            "No short reason shows it, but a search finds that every other way fails."
        )

    def choice(self, end: int, head: int, node: int, has_rival: bool) -> str:
        rival = "Another goes a different way." if has_rival else "There may be others."
        way = f"from {self._cell(head)} to {self._cell(node)}"
        return f"One solution takes {self._pair(end)} {way}. {rival}"

    def mistake(self, end: int, node: int, back_to: int, objection: Objection | None) -> str:
        start = f"{self._subject(end)} goes wrong at {self._cell(node)}"
        why = f": that would {self._outcome(end, objection)}" if objection else ""
        return f"{start}{why}. Take it back to {self._cell(back_to)}."

    def clash(self, end: int, back_to: int) -> str:
        return (
            f"{self._subject(end)} is possible, but no solution has it together with your other "
            f"pipes. Take it back to {self._cell(back_to)}."
        )

    def _outcome(self, end: int, objection: Objection) -> str:
        """What a way would do, to follow "would"."""
        if not objection.forced:
            return self._harm(end, objection)
        runs = [
            f"{'it on' if pair == end // 2 else self._pair(2 * pair)} to "
            + ", then ".join(self._cell(node) for _, node in moves)
            for pair, moves in groupby(objection.forced, lambda move: move[0] // 2)
        ]
        harm = self._harm(objection.forced[-1][0], objection)
        return f"force {' and '.join(runs)}, which would {harm}"

    def _harm(self, mover: int, objection: Objection) -> str:
        kind, nodes, ends, _ = objection
        if kind == "dead_end":
            return f"strand {self._cell(nodes[0])}"
        if kind == "cut_off":
            whose = "its own ends" if ends[0] // 2 == mover // 2 else self._pair(ends[0])
            return f"cut off {whose}, with no way left between {self._cells(nodes)}"
        if kind == "sealed":
            self.named += nodes
            area, it = self._cell(nodes[0]), "it"
            if len(nodes) > 1:
                area, it = f"the {len(nodes)} cells around {area}", "them"
            return f"strand {area}, as no pair would have both ends next to {it}"
        if kind == "chokepoint":
            both = " and ".join(map(self._pair, ends))
            return f"leave {both} both needing to pass through {self._cell(nodes[0])}"
        if kind == "beside_itself":
            return f"make {self._pair(mover)} run beside itself at {self._cell(nodes[0])}"
        return self._jam(kind, nodes)

    def _jam(self, kind: str, nodes: Sequence[int]) -> str:
        bend, *crooks = nodes
        stuck = f"only a pipe running beside itself could fill {self._cell(nodes[-1])}"
        if not crooks:
            return f"mean that {stuck}"
        start = f"make a {'bend at' if kind == 'turn' else 'corner of'} {self._cell(bend)}"
        if len(crooks) == 1:
            return f"{start}, and {stuck} inside it"
        return f"{start}; {self._cells(crooks[:-1])} would have to bend inside it, and then {stuck}"

    def _as_far_as(self, last: int, joins: bool) -> str:
        return ("until it joins up at " if joins else "as far as ") + self._cell(last)

    def _pair(self, end: int) -> str:
        label = self.labels[end // 2]
        return shortened(self.names.get(label, label))

    def _subject(self, end: int) -> str:
        """A colour that starts a sentence takes a capital. A label does not: `a` is not `A`."""
        name = self._pair(end)
        return name[:1].upper() + name[1:] if self.labels[end // 2] in self.names else name

    def _cell(self, node: int) -> str:
        self.named.append(node)
        return "the bridge lane at " * (node in self.lanes) + shortened(self.describe(node))

    def _cells(self, nodes: Sequence[int], word: str = "and") -> str:
        *first, last = map(self._cell, nodes)
        return f"{', '.join(first)} {word} {last}" if first else last
