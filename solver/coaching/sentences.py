"""A step's reason in words, with pairs and cells named as the caller's player knows them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from solver.coaching.choosing import Idea
from solver.coaching.position import Position
from solver.coaching.rules import Objection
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

    def forced(self, idea: Idea, nodes: Sequence[int], objections: Sequence[Objection]) -> str:
        """Why the idea's pipe has to take these nodes, before they are drawn."""
        name, going = self._pair(idea.end), self._going(idea, nodes)
        if objections:
            is_vague = idea.joins and not self._landmark(nodes)
            others = " this way: any other" if is_vague else ": any other way"
            claim = (
                f"{name} must {going}{others} (dashed) would {self._harms(idea.end, objections)}"
            )
        elif idea.joins:
            claim = f"{name} has only one way to {going}"
        else:
            claim = f"{name} has only one way: {going.removeprefix('go ')}"
        return capital(f"{self._premise(idea)}{claim}.")

    def trial(self, idea: Idea, nodes: Sequence[int]) -> str:
        return capital(f"{self._pair(idea.end)} must {self._going(idea, nodes)}. {TRIAL}")

    def choice(self, idea: Idea, nodes: Sequence[int], has_another: bool) -> str:
        another = "Another goes a different way." if has_another else "There may be others."
        return f"One solution has {self._pair(idea.end)} {self._going(idea, nodes)}. {another}"

    def mistake(self, end: int, node: int, back_to: int, objection: Objection | None) -> str:
        start = f"{capital(self._pair(end))} goes wrong at {self._cell(node)}"
        why = f", and would {self._harms(end, [objection])}" if objection else ""
        return f"{start}{why}. Take it back to {self._cell(back_to)}."

    def clash(self, end: int, back_to: int) -> str:
        return (
            f"{capital(self._pair(end))} is possible, but no solution has it together with your "
            f"other pipes. Take it back to {self._cell(back_to)}."
        )

    def _premise(self, idea: Idea) -> str:
        if argued := [move for move in idea.context if move.argued]:
            return f"{self._pair(argued[-1].end)} needs {self._cell(argued[-1].node)}, so "
        if idea.context:
            return "faint stubs are forced, so "
        return "seen from its far end, " if idea.drawn[0].end != idea.end else ""

    def _going(self, idea: Idea, nodes: Sequence[int]) -> str:
        """To follow "must"."""
        if not idea.joins:
            return f"go {self._route(idea.end, nodes)}"
        begun = [len(self.position.trails[end]) > 1 for end in (idea.end, idea.end ^ 1)]
        verb = "join up" if begun[1] else "reach its dot" if begun[0] else "join its dots"
        return f"{verb} {self._landmark(nodes)}".strip()

    def _route(self, end: int, nodes: Sequence[int]) -> str:
        """The start is named unless it is the pipe's only loose end."""
        trails = self.position.trails
        is_clear = len(trails[end]) > 1 and len(trails[end ^ 1]) == 1
        start = "" if is_clear else f"from {self._cell(nodes[0])}"
        return " ".join(filter(None, [start, self._landmark(nodes), f"to {self._cell(nodes[-1])}"]))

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

    def _harms(self, end: int, objections: Sequence[Objection]) -> str:
        """What the wrong ways would do, to follow "would"."""
        harms = list(self._each_harm(end, [each for each in objections if not each.forced]))
        if later := list(self._each_harm(None, [each for each in objections if each.forced])):
            harms.append(f"force moves that {one_of(later)}")
        return one_of(harms)

    def _each_harm(self, mover: int | None, objections: Sequence[Objection]) -> Iterator[str]:
        def harming(*harms: str) -> list[Objection]:
            return [each for each in objections if each.harm in harms]

        def pairs(found: list[Objection]) -> str:
            return one_of(dict.fromkeys(self._pair(each.ends[0]) for each in found))

        def is_own(found: list[Objection]) -> bool:
            return mover is not None and all(each.ends[0] // 2 == mover // 2 for each in found)

        empty, nested = harming("corner", "strand"), harming("edge", "nested_bends")
        if empty:
            yield f"strand {self._stranded(empty + nested)}"
        elif nested:
            bends = "nested bends" if any(each.ghosts for each in nested) else "the bend"
            yield f"strand {self._stranded(nested)} inside {bends}"
        if found := harming("cut_off"):
            yield "cut itself off" if is_own(found) else f"cut off {pairs(found)}"
        if found := harming("beside_itself"):
            yield "run beside itself" if is_own(found) else f"run {pairs(found)} beside itself"
        for each in harming("chokepoint"):
            both = " and ".join(map(self._pair, each.ends))
            yield f"leave {both} both needing {self._cell(each.stranded[0])}"

    def _stranded(self, objections: Sequence[Objection]) -> str:
        areas = list(dict.fromkeys(each.stranded for each in objections if each.stranded))
        if sum(each.harm == "edge" for each in objections) > 1:
            return f"cells like {self._cell(areas[0][0])}"
        if len(areas) > 1:
            return "a marked cell"
        (area,) = areas
        if len(area) > 1:
            return f"the {len(area)} cells around {self._cell(area[0])}"
        return "the corner " * (objections[0].harm == "corner") + self._cell(area[0])

    def _pair(self, end: int) -> str:
        return self.names[end // 2]

    def _cell(self, node: int) -> str:
        self.named.append(node)
        return "the bridge at " * (node in self.lanes) + shortened(self.describe(node))
