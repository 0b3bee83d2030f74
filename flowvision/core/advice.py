"""Each way of showing, as what it reveals, what it draws and what it says."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from flowvision.core.names import pair_called, pair_names
from flowvision.core.review import JudgedPipe, Review, edges_of, listed
from flowvision.core.showing import Showing
from flowvision.drawing.scene import PLAIN, LabelledPipe, Scene
from solver.coaching import Step, corrections, steps_after
from solver.coaching.sentences import capital, pipe_name
from solver.puzzle import Paths

Names = Mapping[str, str]  # by label


class Advice(NamedTuple):
    paths: Paths  # what it reveals: whole pipes, or the stretch of a step
    scene: Scene = PLAIN
    text: str = ""
    step: Step | None = None
    more: bool = False  # whether the next step or a larger hint would show more
    walk: tuple[Advice, ...] | None = None  # if asked for: every step, as it is shown alone


def advise(review: Review, showing: Showing) -> Advice:
    if not (showing.ways or showing.letters or review.pipes or review.unclear):
        return Advice(review.solution)  # a file of thousands of boards has no use for names
    called = pair_names(review.board, showing.letters)
    names = {label: pipe_name(name) for label, name in called.items()}
    if showing.mistakes:
        advice = _mistakes(review, names)
    elif showing.step:
        advice = _step(review, names, showing.step)
    elif showing.steps:
        advice = _steps(review, names)
    elif showing.hint is not None:
        advice = _hint(review, names, showing.hint)
    elif showing.pipes:
        labels = dict.fromkeys(pair_called(review.board, words) for words in showing.pipes)
        advice = _pipes(review, names, list(labels))
    else:
        verdict = _mistakes(review, names).text if review.pipes or review.unclear else ""
        advice = Advice(review.solution, text=verdict)
    return _as_asked(advice, review, showing)


def _as_asked(advice: Advice, review: Review, showing: Showing) -> Advice:
    scene, board = advice.scene._replace(letters=showing.letters), review.board
    if board.pipes != (board.reading.pipes if board.reading else ()):  # no picture shows them
        scene = scene._replace(redrawn=None)
    walk = advice.walk and tuple(_as_asked(each, review, showing) for each in advice.walk)
    return advice._replace(scene=scene, walk=walk)


def _mistakes(review: Review, names: Names) -> Advice:
    standing = tuple((pipe.label, pipe.nodes) for pipe in review.pipes)
    taken_back = corrections(review.judgement, names) if review.judgement else []
    mistakes = [step for step in taken_back if step.rule == "mistake"]
    scene = _argued(Scene(standing, frozenset()), review, mistakes)
    return Advice({}, scene, review.verdict(names, mistakes))


def _hint(review: Review, names: Names, count: int) -> Advice:
    lacking = review.lacking
    if not lacking:
        return _mistakes(review, names)
    return _adding(review, names, lacking[:count], review.going)._replace(more=count < len(lacking))


def _pipes(review: Review, names: Names, labels: list[str]) -> Advice:
    """Gives nothing away about the player's other pipes, unless they are in the way of these."""
    cells = {node for label in labels for node in review.solution[label]}
    advice = _adding(review, names, labels, [p for p in review.going if cells & set(p.nodes)])
    done = [names[label] for label in labels if label not in review.lacking]
    if not done:
        return advice
    return advice._replace(text=f"You have drawn {listed(done)} already. {advice.text}".strip())


def _adding(review: Review, names: Names, labels: list[str], going: list[JudgedPipe]) -> Advice:
    """These pairs' pipes, beside all of the player's but those `going`."""
    paths = {label: path for label, path in review.solution.items() if label in labels}
    others = (pipe for pipe in review.pipes if pipe.label not in paths)
    standing = tuple((pipe.label, pipe.nodes) for pipe in others if pipe not in going)
    redrawn = _redrawn(review, [*paths.values(), *(pipe.nodes for pipe in going)])
    sentences = review.on_unclear(names, drawing_on=True)
    if taken := list(dict.fromkeys(names[pipe.label] for pipe in going if pipe.label not in paths)):
        verb = "are" if taken[1:] else "is"
        sentences.insert(0, f"{capital(listed(taken))} cannot stay, and {verb} taken off.")
    return Advice(paths, Scene(standing, redrawn), " ".join(sentences))


def _step(review: Review, names: Names, number: int) -> Advice:
    """A number past the last gives the last. What an unclear pipe seems to have does not count."""
    guessed, advice = edges_of(nodes for _, nodes in review.unclear), None
    for advice in _walk(review, names):
        number -= not (advice.step and edges_of([advice.step.nodes]) <= guessed)
        if not number:
            break
    if advice is None:
        return _mistakes(review, names)
    return advice._replace(text=" ".join([advice.text, *review.on_unclear(names, drawing_on=True)]))


def _steps(review: Review, names: Names) -> Advice:
    if not (walk := tuple(_walk(review, names))):
        return _mistakes(review, names)._replace(paths=review.solution, walk=())
    return Advice(review.solution, text=" ".join(review.on_unclear(names, True)), walk=walk)


def _walk(review: Review, names: Names) -> Iterator[Advice]:
    """Each step, with the earlier ones drawn."""
    drawn = standing = tuple((pipe.label, pipe.nodes) for pipe in review.pipes)
    solution = edges_of(review.solution.values())
    for step in steps_after(review.judgement, names=names) if review.judgement else ():
        # The pipe that grows is drawn afresh, as another app's may be wider than ours.
        changed = [nodes for _, nodes in {*drawn} ^ {*standing}]
        if step.edges:
            changed += [step.nodes, *(nodes for _, nodes in standing if nodes[-1] == step.nodes[0])]
        scene = _argued(Scene(standing, _redrawn(review, changed), arrow=True), review, [step])
        standing = after_step(standing, step)
        more = solution != edges_of(nodes for _, nodes in standing)
        yield Advice({step.label: step.nodes} if step.edges else {}, scene, step.reason, step, more)


def _argued(scene: Scene, review: Review, steps: Sequence[Step]) -> Scene:
    """With the marks and the words of these steps. A stretch to take back is a ghost."""
    stretches = [step.nodes for step in steps if not step.edges]
    going = (p for p in review.pipes if any(p.nodes[-len(at) :] == at for at in stretches))
    return scene._replace(
        crosses=tuple(pipe.wrong_at for pipe in going if pipe.wrong_at is not None),
        tags={node: review.board.puzzle.describe(node) for step in steps for node in step.named},
        ghosts=(*(("", nodes) for nodes in stretches), *(g for step in steps for g in step.ghosts)),
        context=tuple(stub for step in steps for stub in step.context),
        stranded=tuple(node for step in steps for node in step.stranded),
        caption=" ".join(step.reason for step in steps),
    )


def after_step(pipes: tuple[LabelledPipe, ...], step: Step) -> tuple[LabelledPipe, ...]:
    """The pipes once a step has been drawn, or taken back."""
    for pipe in pipes:
        label, nodes = pipe
        others = tuple(other for other in pipes if other != pipe)
        if step.edges and (label, nodes[-1]) == (step.label, step.nodes[0]):
            return (*others, (label, nodes + step.nodes[1:]))
        if not step.edges and nodes[-len(step.nodes) :] == step.nodes:
            return (*others, (label, nodes[: 1 - len(step.nodes)]))
    return (*pipes, (step.label, step.nodes))


def _redrawn(review: Review, pipes: Iterable[tuple[int, ...]]) -> frozenset[int] | None:
    """The cells of these pipes, and of any unclear pipe that they run into."""
    if not review.pipes and not review.unclear:
        return None
    nodes = frozenset(node for pipe in pipes for node in pipe)
    return nodes.union(*(guess for _, guess in review.unclear if nodes.intersection(guess)))
