"""`/api/solve` and `/api/draw`: a board's paths, and a picture of paths that the client has."""

import json
from dataclasses import replace

from flowvision.board import Board
from flowvision.core.advice import Advice
from flowvision.core.answer import Answer, solve_board
from flowvision.core.record import record
from flowvision.core.review import Review, clear_pipes
from flowvision.core.showing import Showing
from flowvision.web.jobs import (
    BRIEF_TIMEOUT,
    Hard,
    Reply,
    Upload,
    as_json,
    fields_of,
    give_way,
    is_large,
)
from flowvision.web.pictures import as_picture, backdrop, board_alone, over_upload
from solver import formats
from solver.errors import InvalidInput
from solver.puzzle import Paths, Puzzle
from solver.result import Result
from solver.verifier import why_wrong


def answer_in_turn(board: Board, showing: Showing, timeout: float, patient: bool) -> Answer:
    answer = solve_board(
        board, showing, timeout=timeout if patient else min(timeout, BRIEF_TIMEOUT)
    )
    status = answer.result.status
    unjudged = status == "solved" and clear_pipes(board) and not answer.review.judgement
    if (status == "timeout" or unjudged) and not patient:
        raise Hard
    return answer


def solve(body: bytes, timeout: float, patient: bool) -> Reply:
    puzzle = formats.parse(fields_of(body, patient).required("text", str))
    answer = answer_in_turn(Board.from_puzzle(puzzle), Showing(), timeout, patient)
    return as_json(record(answer))


def draw(body: bytes, upload: Upload | None, patient: bool) -> Reply:
    request = fields_of(body, patient)
    animate = bool(request.optional("animate", bool))
    give_way(animate, patient)
    if upload and request.optional("paths", dict) is None:
        return backdrop(upload, patient)
    puzzle = formats.parse(request.required("text", str))
    give_way(is_large(puzzle), patient)
    paths = solution(puzzle, request.required("paths", dict))
    if (hint := request.optional("hint", int)) is not None and hint < 0:
        raise InvalidInput('"hint" is a number of pipes, 0 or more')
    board = over_upload(puzzle, upload, patient) if upload else Board(puzzle)
    if upload and animate:
        board = board_alone(board, upload.shot)
    review = Review(board, paths)
    shown = {label: paths[label] for label in paths if label in review.lacking[:hint]}
    answer = Answer(Result("solved", shown, 0), review, Advice(shown))
    if animate:
        return Reply(answer.animation("gif"), "image/gif")
    return as_picture(answer.picture, answer.canvas.profile)


def solution(puzzle: Puzzle, places: dict[str, object]) -> Paths:
    """The paths come back from the client, so they are verified again before they are drawn."""
    nodes = {json.dumps(puzzle.place(node)): node for node in range(len(puzzle.graph.names))}
    try:
        paths = {
            label: lanes_chosen(puzzle, [nodes[json.dumps(place)] for place in path])
            for label, path in places.items()
            if isinstance(path, list)
        }
    except KeyError:
        raise InvalidInput('"paths" names a cell that the board lacks') from None
    rules = replace(puzzle, fill=False) if puzzle.fill_optional else puzzle
    if problem := why_wrong(rules, paths):
        raise InvalidInput(f'"paths" is no solution of this board: {formats.printable(problem)}')
    return paths


def lanes_chosen(puzzle: Puzzle, path: list[int]) -> tuple[int, ...]:
    """A bridge's (row, col) stands for both its lanes; the step onto it tells which is meant."""
    lanes = {lane: tile for _, tile in puzzle.graph.tiles for lane in tile}
    chosen = path[:1]
    for node in path[1:]:
        same = (lane for lane in lanes.get(node, ()) if puzzle.place(lane) == puzzle.place(node))
        chosen.append(next((at for at in same if at in puzzle.graph.neighbours[chosen[-1]]), node))
    return tuple(chosen)
