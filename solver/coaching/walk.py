"""From the player's pipes to a solution, one idea at a time.

A step draws on from a head, as that is all that the game lets a player do. It follows one
solution, and depends on nothing but what is drawn: asking afresh gives the same next step.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from solver.coaching.choosing import Chooser, Idea
from solver.coaching.judging import Drawn, Judgement, judge
from solver.coaching.objections import blocked, routes_of
from solver.coaching.oracle import Pipe
from solver.coaching.position import Position
from solver.coaching.rules import WEIGHTS, Objection, Route, Rule
from solver.coaching.sentences import FINISHED, Narrator
from solver.errors import InvalidInput
from solver.level import touches_itself
from solver.puzzle import Edge, Puzzle
from solver.search.game import FREE

LARGE = 400  # nodes: more than any level of the game has, and a proof may take seconds
BENDS = ("edge", "nested_bends")

Mark = tuple[str, Pipe]  # a pair's label, or "" for whichever pipe it may be; and a run of nodes


@dataclass(frozen=True)
class Step:
    """A stretch of one pipe to draw; or, with the rule "mistake" or "clash", to take back."""

    label: str
    nodes: Pipe  # from the cell that it grows out of
    rule: Rule
    reason: str
    named: tuple[int, ...] = ()  # the nodes that the reason calls by name
    ghosts: tuple[Mark, ...] = ()  # the ways that it rejects, and what they would force
    stranded: tuple[int, ...] = ()  # the cells that those would leave empty, or the ends cut off
    context: tuple[Mark, ...] = ()  # forced stubs that it rests on, and that are not to be drawn

    @property
    def edges(self) -> tuple[Edge, ...]:
        """What it adds to the board, each as in `graph.edges`: the smaller node first."""
        drawn = () if self.rule in ("mistake", "clash") else self.nodes
        return tuple((min(step), max(step)) for step in pairwise(drawn))


def explain(
    puzzle: Puzzle,
    drawn: Drawn = (),
    timeout: float | None = 30.0,
    *,
    names: Mapping[str, str] | None = None,
    describe: Callable[[int], str] | None = None,
) -> Iterator[Step]:
    """Each step from the `drawn` pipes to a solution, worked out when it is asked for.

    Reasons call a pair by its entry in `names`, and a node what `describe` does. Raises
    InvalidInput if the board has no solution, and OutOfTime if one step takes too long.
    """
    judgement = judge(puzzle, drawn, timeout)
    if judgement is None:
        raise InvalidInput("this board has no solution to explain; solver.solve says why")
    return steps_after(judgement, names=names, describe=describe)


def steps_after(
    judgement: Judgement,
    *,
    names: Mapping[str, str] | None = None,
    describe: Callable[[int], str] | None = None,
) -> Iterator[Step]:
    """As `explain`, for pipes that have been judged already."""
    deadline = judgement.oracle.deadline
    deadline.restart()
    for step in _Walk(judgement, names, describe).steps():
        yield step
        deadline.restart()


def corrections(judgement: Judgement, names: Mapping[str, str] | None = None) -> list[Step]:
    """Only the steps that take something back."""
    judgement.oracle.deadline.restart()
    return list(_Walk(judgement, names, None).corrections())


class _Walk:
    def __init__(
        self,
        judgement: Judgement,
        names: Mapping[str, str] | None,
        describe: Callable[[int], str] | None,
    ) -> None:
        self.judgement, self.oracle = judgement, judgement.oracle
        self.position = position = Position(self.oracle.puzzle, self.oracle.deadline)
        self.say = Narrator(self.oracle.puzzle, position, names, describe)
        self.ends = {dot: end for end, dot in enumerate(position.heads)}
        self.routes = [self.oracle.route(judgement.paths, dot) for dot in position.heads]
        for pipe in judgement.kept:
            end = self.ends[pipe[0]]
            while end in position.live and len(position.trails[end]) < len(pipe):
                position.play(end, pipe[len(position.trails[end])])

    def steps(self) -> Iterator[Step]:
        yield from self.corrections()
        position = self.position
        while position.live:
            chooser = Chooser(position, self.routes)
            # The proof of tidiness takes longer than all else, so these do without it if they can.
            skips_proof = not position.history or len(position.owner) > LARGE
            position.tidy = False
            if not (idea := chooser.plain_idea() if skips_proof else None):
                position.tidy = self.is_tidy
                idea = chooser.best_idea()
            step = self._explained(idea)
            for node in step.nodes[1:]:
                position.play(idea.end, node)
            yield step

    def corrections(self) -> Iterator[Step]:
        """The wrong pipes, and then the right ones that have to give way."""
        judgement = self.judgement
        verdicts = zip(judgement.pipes, judgement.kept, judgement.wrong_at, strict=True)
        for pipe, kept, node in sorted(verdicts, key=lambda verdict: verdict[2] is None):
            end, stretch = self.ends[pipe[0]], pipe[len(kept) - 1 :]
            if node is not None:
                objection = self._harm_of(end, stretch) if node == stretch[1] else None
                reason = self.say.mistake(end, node, kept[-1], objection)
                yield self._step(end, stretch, "mistake", reason, filter(None, [objection]))
            elif kept != pipe:
                yield self._step(end, stretch, "clash", self.say.clash(end, kept[-1]))

    @cached_property
    def is_tidy(self) -> bool:
        return not touches_itself(self.oracle.puzzle, self.judgement.paths) and self.oracle.is_tidy

    def _harm_of(self, end: int, stretch: Pipe) -> Objection | None:
        """The first harm that a wrong stretch does, if it is a simple one."""
        position = self.position
        with position.trying():
            for origin, node in pairwise(stretch):
                is_head = end in position.live and position.heads[end] == origin
                if not is_head or node not in position.ways(end):
                    return None
                is_free = position.owner[node] == FREE
                if is_free and position.touched(end, node) is not None and self.is_tidy:
                    return Objection("beside_itself", ends=(end,))
                position.pencil(end, node)
                objection = blocked(position)
                if objection and objection.harm != "chokepoint":
                    return objection
        return None

    def _explained(self, idea: Idea) -> Step:
        position, end = self.position, idea.end
        start = len(position.trails[end]) - 1
        nodes = self.routes[end][start : start + len(idea.drawn) + 1]
        ways, objections = self._rejected(idea)
        rules: list[Rule] = [each.rule for each in objections]
        rule = max(rules, key=WEIGHTS.__getitem__) if rules else "one_way"
        ending = f" {FINISHED}" if idea.joins and len(position.live) == 2 else ""
        if rule == "trial":
            rule, reason = self._searched(idea, nodes)
            return self._step(end, nodes, rule, reason + ending)
        reason = self.say.forced(idea, nodes, len(ways), objections)
        return replace(
            self._step(end, nodes, rule, reason + ending, objections),
            ghosts=self._marks([*ways, *(ghost for each in objections for ghost in each.ghosts)]),
            context=self._marks(routes_of(idea.context)),
        )

    def _rejected(self, idea: Idea) -> tuple[list[Route], list[Objection]]:
        """The other ways that are open in the step's picture, and the objections to them."""
        position = self.position
        ways: list[Route] = []
        objections: list[Objection] = []
        taken = {node for node, owner in enumerate(position.owner) if owner != FREE}
        heads = position.heads[:]
        for move in sorted(idea.drawn + idea.context, key=lambda move: move.needs):
            is_told = move.argued or move in idea.drawn
            around = position.neighbours[move.origin] if is_told and move.objections else ()
            others = [
                near
                for near in around
                if near != move.node and (near not in taken or near == heads[move.end ^ 1])
            ]
            taken.add(move.node)
            heads[move.end] = move.node
            ways += [(move.end, (move.origin, near)) for near in others]
            # Turn after turn fails in the same way, so only the first move's bends are drawn out.
            has_bends = any(each.rule in BENDS for each in objections)
            for each in move.objections if others else ():
                again = has_bends and each.rule in BENDS
                objections.append(each._replace(stranded=(), ghosts=()) if again else each)
        return ways, objections

    def _searched(self, idea: Idea, nodes: Pipe) -> tuple[Rule, str]:
        """Whether a move that no rule gives is forced all the same."""
        position = self.position
        pipes = [
            tuple(trail) if end in position.live else self.routes[end]
            for end, trail in enumerate(position.trails)
        ]
        forced = self.oracle.is_forced(pipes, (*position.trails[idea.end], nodes[1]))
        if forced:
            return "trial", self.say.trial(idea, nodes)
        return "choice", self.say.choice(idea, nodes, forced is False)

    def _step(
        self, end: int, nodes: Pipe, rule: Rule, reason: str, objections: Iterable[Objection] = ()
    ) -> Step:
        stranded = tuple(dict.fromkeys(node for each in objections for node in each.stranded))
        label = self.position.labels[end // 2]
        return Step(label, nodes, rule, reason, self.say.take_named(), stranded=stranded)

    def _marks(self, routes: Iterable[Route]) -> tuple[Mark, ...]:
        labels = self.position.labels
        marks = (("" if end is None else labels[end // 2], nodes) for end, nodes in routes)
        return tuple(dict.fromkeys(marks))
