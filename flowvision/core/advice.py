"""Each way of showing, as what it reveals, what it draws and what it says."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from flowvision.core.names import pair_called, pair_names
from flowvision.core.review import JudgedPipe, Review, capital, listed, steps_of
from flowvision.core.showing import Showing
from flowvision.drawing.scene import PLAIN, LabelledPipe, Scene
from solver.coaching import Step, steps_after
from solver.puzzle import Paths

Names = Mapping[str, str]  # by label


class Advice(NamedTuple):
    paths: Paths  # what it reveals: whole pipes, or the stretch of a step
    scene: Scene = PLAIN
    text: str = ""
    step: Step | None = None
    more: bool = False  # whether the next step or a larger hint would show more


def advise(review: Review, showing: Showing) -> Advice:
    if not (showing.ways or showing.letters or review.pipes or review.unclear):
        return Advice(review.solution)  # a file of thousands of boards has no use for names
    names = pair_names(review.board, showing.letters)
    if showing.mistakes:
        advice = _mistakes(review, names)
    elif showing.step:
        advice = _step(review, names, showing.step)
    elif showing.hint is not None:
        advice = _hint(review, names, showing.hint)
    elif showing.pipes:
        labels = dict.fromkeys(pair_called(review.board, words) for words in showing.pipes)
        advice = _pipes(review, names, list(labels))
    else:
        verdict = review.verdict(names) if review.pipes or review.unclear else ""
        advice = Advice(review.solution, text=verdict)
    scene, board = advice.scene._replace(letters=showing.letters), review.board
    if board.pipes != (board.reading.pipes if board.reading else ()):  # no picture shows them
        scene = scene._replace(redrawn=None)
    return advice._replace(scene=scene)


def _mistakes(review: Review, names: Names) -> Advice:
    standing = tuple((pipe.label, pipe.nodes) for pipe in review.pipes)
    crosses = tuple(pipe.wrong_at for pipe in review.pipes if pipe.wrong_at is not None)
    tags = {node: review.board.puzzle.describe(node) for node in crosses}
    return Advice({}, Scene(standing, frozenset(), crosses, tags), review.verdict(names))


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
    """A number past the last step gives the last."""
    steps = _first_steps(review, names, number)
    if not steps:
        return _mistakes(review, names)
    *earlier, step = steps
    drawn = standing = tuple((pipe.label, pipe.nodes) for pipe in review.pipes)
    for each in earlier:
        standing = _after(standing, each)
    # The pipe that grows is drawn afresh, as another app's may be wider than ours.
    changed = [pipe[1] for pipe in {*drawn} ^ {*standing}]
    if step.edges:
        changed += [step.nodes, *(nodes for _, nodes in standing if nodes[-1] == step.nodes[0])]
    wrong = (pipe.wrong_at for pipe in review.pipes if pipe.label == step.label)
    crosses = () if step.edges else tuple(node for node in wrong if node in step.nodes[1:])
    scene = Scene(standing, _redrawn(review, changed), crosses, _tags(review, step), arrow=True)
    paths = {step.label: step.nodes} if step.edges else {}
    notes = review.on_unclear(names, drawing_on=True)
    more = steps_of(review.solution.values()) != steps_of(at for _, at in _after(standing, step))
    return Advice(paths, scene, " ".join([step.reason, *notes]), step, more)


def _first_steps(review: Review, names: Names, count: int) -> list[Step]:
    """A step that an unclear pipe seems to have taken already does not count."""
    guessed, steps = steps_of(nodes for _, nodes in review.unclear), []
    for step in steps_after(review.judgement, names=names) if review.judgement else ():
        steps.append(step)
        count -= not steps_of([step.nodes]) <= guessed
        if not count:
            break
    return steps


def _after(pipes: tuple[LabelledPipe, ...], step: Step) -> tuple[LabelledPipe, ...]:
    """The pipes once a step has been drawn, or taken back."""
    for pipe in pipes:
        label, nodes = pipe
        others = tuple(other for other in pipes if other != pipe)
        if step.edges and (label, nodes[-1]) == (step.label, step.nodes[0]):
            return (*others, (label, nodes + step.nodes[1:]))
        if not step.edges and nodes[-len(step.nodes) :] == step.nodes:
            return (*others, (label, nodes[: 1 - len(step.nodes)]))
    return (*pipes, (step.label, step.nodes))


def _tags(review: Review, step: Step) -> dict[int, str]:
    """The cells that a reason speaks of, with the names of those that it names."""
    named = {node: review.board.puzzle.describe(node) for node in (*step.named, *step.stranded)}
    return {
        node: name if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", step.reason) else ""
        for node, name in named.items()
    }


def _redrawn(review: Review, pipes: Iterable[tuple[int, ...]]) -> frozenset[int] | None:
    """The cells of these pipes, and of any unclear pipe that they run into."""
    if not review.pipes and not review.unclear:
        return None
    nodes = frozenset(node for pipe in pipes for node in pipe)
    return nodes.union(*(guess for _, guess in review.unclear if nodes.intersection(guess)))
