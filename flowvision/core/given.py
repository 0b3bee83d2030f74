"""An answer from paths that a client gives back, as `solve --json` wrote them."""

import json
from collections.abc import Mapping
from dataclasses import replace

from flowvision.board import Board
from flowvision.core.advice import Advice
from flowvision.core.answer import Answer
from flowvision.core.review import Review
from solver.errors import InvalidInput
from solver.puzzle import Paths, Puzzle
from solver.result import Result
from solver.verifier import why_wrong
from solver.wording import printable


def given_answer(board: Board, places: Mapping[str, object], hint: int | None) -> Answer:
    """The paths are verified again. With `hint`, only that many are shown."""
    if hint is not None and hint < 0:
        raise InvalidInput('"hint" is a number of pipes, 0 or more')
    review = Review(board, _solution(board.puzzle, places))
    wanted = review.lacking[:hint]
    shown = {label: path for label, path in review.solution.items() if label in wanted}
    return Answer(Result("solved", shown, 0), review, Advice(shown))


def _solution(puzzle: Puzzle, places: Mapping[str, object]) -> Paths:
    nodes = {json.dumps(puzzle.place(node)): node for node in range(len(puzzle.graph.names))}
    try:
        paths = {
            label: _lanes_chosen(puzzle, [nodes[json.dumps(place)] for place in path])
            for label, path in places.items()
            if isinstance(path, list)
        }
    except KeyError:
        raise InvalidInput('"paths" names a cell that the board lacks') from None
    rules = replace(puzzle, fill=False) if puzzle.fill_optional else puzzle
    if problem := why_wrong(rules, paths):
        raise InvalidInput(f'"paths" is no solution of this board: {printable(problem)}')
    return paths


def _lanes_chosen(puzzle: Puzzle, path: list[int]) -> tuple[int, ...]:
    """A bridge's (row, col) stands for both its lanes; the step onto it tells which is meant."""
    chosen = path[:1]
    for node in path[1:]:
        around = puzzle.graph.neighbours[chosen[-1]]
        chosen.append(next((at for at in around if puzzle.place(at) == puzzle.place(node)), node))
    return tuple(chosen)
