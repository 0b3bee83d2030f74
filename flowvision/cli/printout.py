"""An answer as `flowvision solve` prints it."""

from collections.abc import Iterator

from flowvision.core.answer import Answer
from flowvision.core.names import shown_colours
from flowvision.core.review import edges_of
from flowvision.core.showing import Showing
from flowvision.doubts import name_cells
from flowvision.drawing.scene import PLAIN, Scene
from flowvision.drawing.terminal import render
from flowvision.palette import marks_for
from solver.look import signs_of, with_transposed
from solver.puzzle import Paths
from solver.wording import counted, printable

UNIQUENESS = {
    True: "This is the only solution.",
    False: "This is not the only solution.",
    None: "Time ran out before it was known whether this is the only solution.",
}
UNSEEN_UNIQUENESS = {
    True: "The level has only one solution.",
    False: "The level has more than one solution.",
    None: "Time ran out before it was known whether the level has only one solution.",
}


def printout(answer: Answer, showing: Showing, colour: bool, unique: bool) -> str:
    return "\n\n".join(filter(None, _parts(answer, showing, colour, unique))) + "\n"


def _parts(answer: Answer, showing: Showing, colour: bool, unique: bool) -> Iterator[str]:
    result, shown = answer.result, answer.shown
    coaching = bool(showing.mistakes or showing.step or showing.steps)
    # Scripts read a solution's letters: those lie as the board's text does, with nothing added.
    for_people = colour or coaching
    puzzle = answer.puzzle if for_people else with_transposed(answer.puzzle, False)

    def board(paths: Paths, scene: Scene = shown.scene) -> str:
        scene = scene if for_people else PLAIN
        return render(puzzle, paths, shown_colours(answer.board), colour, scene).rstrip("\n")

    for number, each in enumerate(shown.walk or (), 1):
        yield printable(f"{number}. {each.text}") + f"\n{board(each.paths, each.scene)}"
    if not coaching or shown.walk or shown.step or shown.scene.crosses:
        yield board(shown.paths)
        if coaching and not (colour or showing.letters or signs_of(puzzle)):
            marks = marks_for(puzzle)
            yield printable(", ".join(f"{marks[label]} {answer.names[label]}" for label in marks))
    if showing.ways:
        yield printable(answer.advice)
    if showing.step and shown.more:
        yield "Another --step shows the one after."
    if showing.hint is not None and shown.more:
        lacking, count = len(answer.review.lacking), len(result.paths)
        pipes = counted(lacking, "pipe") + " that you lack" * (lacking < len(puzzle.dots))
        yield f"Hint: {count} of {pipes}. --hint {count + 1} adds one."
    if result.second:
        changed = edges_of(result.paths.values()) ^ edges_of(result.second.values())
        cells = name_cells(puzzle, sorted(set().union(*changed)))
        yield f"{UNIQUENESS[False]} Here is another, which differs at {cells}:"
        yield board(result.second)
    elif unique:
        yield (UNSEEN_UNIQUENESS if coaching else UNIQUENESS)[result.unique]
