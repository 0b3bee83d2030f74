"""A step's reason in words, with pairs and cells named as the caller's player knows them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from solver.coaching.choosing import Idea
from solver.coaching.position import Position
from solver.coaching.rules import Objection, Rule
from solver.puzzle import Puzzle
from solver.wording import one_of, shortened

FINISHED = "That finishes the level."
TRIAL = "No short reason shows it, but a search rules out every other way."
LONGEST_SIGN = 2  # characters: a name this short is a letter or a number, and no word


def pipe_name(name: str) -> str:
    """As a sentence has it: "red", but "pipe 7" and "pipe A", which would not read well bare."""
    is_word = len(name) > LONGEST_SIGN and name[0].islower()
    return shortened(name) if is_word else f"pipe {shortened(name)}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _side(idea: Idea) -> str:
    """Where the argument starts, if not only where the arrow does."""
    # The last move of all only closes the gap, from whichever side.
    ends = {move.end for move in sorted(idea.drawn, key=lambda move: move.bit)[:-1]}
    if idea.end ^ 1 not in ends:
        return ""
    return ", seen from both ends" if idea.end in ends else ", seen from its far end"


class Narrator:
    """An `end` stands for its pair, as in the search. Keeps note of the cells that it names."""

    def __init__(
        self,
        puzzle: Puzzle,
        position: Position,
        names: Mapping[str, str] | None,
        describe: Callable[[int], str] | None,
    ) -> None:
        self.graph, self.position = puzzle.graph, position
        self.names = [pipe_name((names or {}).get(label, label)) for label in puzzle.dots]
        self.describe = describe or puzzle.describe
        self.lanes = {lane for _, lanes in puzzle.graph.tiles if len(lanes) > 1 for lane in lanes}
        self.named: list[int] = []

    def take_named(self) -> tuple[int, ...]:
        named, self.named = self.named, []
        return tuple(dict.fromkeys(named))

    def forced(
        self, idea: Idea, nodes: Sequence[int], ways: int, objections: Sequence[Objection]
    ) -> str:
        """Why the idea's pipe has to take these nodes, and none of so many other `ways`."""
        name, side = self._pair(idea.end), _side(idea)
        if objections:
            way = "the dashed way" if ways == 1 else "dashed ways"
            going = self._going(idea, nodes)
            claim = f"{name} must {going}{side}: {way} would {self._harms(objections)}"
        elif idea.joins:
            landmark = self._landmark(nodes)
            claim = f"{name} has only one way to connect{landmark and ', '}{landmark}{side}"
        else:
            claim = f"{name} can only {self._going(idea, nodes)}"
        return capital(f"{self._premise(idea)}{claim}.")

    def trial(self, idea: Idea, nodes: Sequence[int]) -> str:
        return capital(f"{self._pair(idea.end)} must {self._going(idea, nodes)}. {TRIAL}")

    def choice(self, idea: Idea, nodes: Sequence[int], has_another: bool) -> str:
        another = "Another goes a different way." if has_another else "There may be others."
        return f"One solution has {self._pair(idea.end)} {self._going(idea, nodes)}. {another}"

    def mistake(self, end: int, node: int, back_to: int, objection: Objection | None) -> str:
        start = f"{capital(self._pair(end))} goes wrong at {self._cell(node)}."
        take = f"That route would {self._harms([objection])}, so take" if objection else "Take"
        return f"{start} {take} it back to {self._cell(back_to)}."

    def clash(self, end: int, back_to: int) -> str:
        return (
            f"{capital(self._pair(end))} is possible, but no solution has it together with your "
            f"other pipes. Take it back to {self._cell(back_to)}."
        )

    def _premise(self, idea: Idea) -> str:
        if argued := [move for move in idea.context if move.argued]:
            return f"{self._pair(argued[-1].end)} needs {self._cell(argued[-1].node)}, so "
        return "given the faint stubs, " if idea.context else ""

    def _going(self, idea: Idea, nodes: Sequence[int]) -> str:
        """To follow "must"."""
        landmark, trails = self._landmark(nodes), self.position.trails
        if idea.joins:
            return f"connect {landmark or 'this way'}"
        is_only_loose_end = len(trails[idea.end]) > 1 and len(trails[idea.end ^ 1]) == 1
        is_clear = is_only_loose_end or nodes[0] in self.named
        start = "" if is_clear else f"from {self._cell(nodes[0])}"
        return " ".join(filter(None, ["go", start, landmark, f"to {self._cell(nodes[-1])}"]))

    def _landmark(self, nodes: Sequence[int]) -> str:
        graph = self.graph
        if warps := sum((min(step), max(step)) in graph.warps for step in pairwise(nodes)):
            return "through the warps" if warps > 1 else "through the warp"
        if lanes := len(self.lanes.intersection(nodes[:-1])):
            return "across the bridges" if lanes > 1 else "across the bridge"
        inner = nodes[1:-1]
        if len(inner) > 1 and all(len(graph.neighbours[at]) < self.position.sides for at in inner):
            return "along the edge"
        return ""

    def _harms(self, objections: Sequence[Objection]) -> str:
        """What the wrong ways would do, to follow "would"."""
        harms = list(self._each_harm([each for each in objections if not each.forced]))
        forcing = [each for each in objections if each.forced]
        if later := [harm for harm in self._each_harm(forcing) if harm not in harms]:
            harms.append(f"force moves that {one_of(later)}")
        return one_of(harms)

    def _each_harm(self, objections: Sequence[Objection]) -> Iterator[str]:
        def harming(*harms: Rule) -> list[Objection]:
            return [each for each in objections if each.harm in harms]

        def pairs(found: list[Objection]) -> str:
            return one_of(dict.fromkeys(self._pair(each.ends[0]) for each in found))

        if found := harming("corner", "strand"):
            yield f"strand {self._stranded(found)}"
        if found := harming("edge", "nested_bends"):
            bends = [nodes[1] for each in found for end, nodes in each.ghosts if end is None]
            if found[0].stranded == tuple(bends[:1]):
                yield f"need a hairpin in {self._stranded(found)}"
            else:
                trap = "nested bends" if len(set(bends)) > 1 else "a bend"
                yield f"trap {self._stranded(found)} inside {trap}"
        if found := harming("cut_off"):
            yield f"cut {pairs(found)} off"
        if found := harming("beside_itself"):
            yield f"make {pairs(found)} touch itself"
        for each in harming("chokepoint"):
            both = " and ".join(map(self._pair, each.ends))
            yield f"leave {both} both needing {self._cell(each.stranded[0])}"

    def _stranded(self, objections: Sequence[Objection]) -> str:
        """An objection that is not drawn out is like the first."""
        first, *others = dict.fromkeys(each.stranded for each in objections)
        if others:
            return "a ringed cell" if any(others) else f"cells like {self._cell(first[0])}"
        if len(first) > 1:
            return f"the {len(first)} cells around {self._cell(first[0])}"
        return "corner " * (objections[0].harm == "corner") + self._cell(first[0])

    def _pair(self, end: int) -> str:
        """A pair that is called after one of its dots names that cell too."""
        name, dots = self.names[end // 2], (self.position.trails[at][0] for at in (end, end ^ 1))
        self.named += [dot for dot in dots if name.endswith(f" {self.describe(dot)}")]
        return name

    def _cell(self, node: int) -> str:
        self.named.append(node)
        return "the bridge at " * (node in self.lanes) + shortened(self.describe(node))
