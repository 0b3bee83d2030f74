"""The routes that solve a board, and give as much of its solution as was asked for."""

import json
import math
from dataclasses import replace
from http import HTTPStatus
from itertools import groupby

from flowvision.board import Board, Failure, accepted
from flowvision.core import pictures
from flowvision.core.answer import DEFAULT_TIMEOUT, Answer, solve_board
from flowvision.core.given import given_answer
from flowvision.core.record import record
from flowvision.core.showing import Showing
from flowvision.core.view import advice_view, file_word, remark
from flowvision.errors import Unreadable
from flowvision.inputs import open_boards
from flowvision.inputs.text import open_text
from flowvision.web.boards import board_of
from flowvision.web.replies import Refusal, Reply, as_json, as_picture
from flowvision.web.request import Request
from solver.errors import InvalidInput, OutOfTime

REMARKS = "Flowvision-Remarks"
LONGEST_MESSAGE = 2_000  # characters; clients refuse headers of much more
LARGEST_PNG_PIXELS = 12_000_000  # past any screenshot: a photo, which PNG would make huge


def solve(request: Request) -> Reply:
    return as_json(record(solve_board(board_of(request), timeout=DEFAULT_TIMEOUT)))


def draw(request: Request) -> Reply:
    fields, screenshot = request.fields, request.screenshot
    if screenshot and fields.optional("paths", dict) is None:
        return as_picture(screenshot.backdrop(bool(fields.optional("wiped", bool))), "jpeg")
    board, animate = board_of(request), bool(fields.optional("animate", bool))
    if screenshot:
        board = screenshot.painted(board, board_alone=animate)
    answer = given_answer(board, fields.required("paths", dict), fields.optional("hint", int))
    return _picture([answer], animate)


def overlay(request: Request) -> Reply:
    showing, animate = request.showing, request.switch("animate")
    if screenshot := request.screenshot:
        board = screenshot.painted(open_text(request.body), board_alone=animate)
        assert board.reading
        boards = [replace(board, pipes=board.reading.pipes)]
    else:
        boards = list(map(accepted, _chosen(request, animate)))
    answers = [_solved(board, showing) for board in boards]
    remarks = {
        "message": " ".join(remark(answer, showing) for answer in answers)[:LONGEST_MESSAGE],
        "doubtful": any(board.doubts for board in boards),
    }
    reply = _picture(answers, animate)
    reply.headers[REMARKS] = json.dumps(remarks)  # in ASCII, on one line
    return reply


def advice(request: Request) -> Reply:
    """What an overlay would show and say, as data: the page draws it over the pipes in play."""
    board, showing = board_of(request), request.showing
    if screenshot := request.screenshot:
        board = screenshot.placed(board)
    return as_json(advice_view(_solved(board, showing), showing))


def download(request: Request) -> Reply:
    """The same as a picture."""
    board, showing, animate = board_of(request), request.showing, request.switch("animate")
    if screenshot := request.screenshot:
        board = screenshot.painted(board, board_alone=animate)
    answer = _solved(board, showing)
    reply = _picture([answer], animate)
    kind = reply.headers["Content-Type"].removeprefix("image/")
    reply.headers[REMARKS] = json.dumps({"ending": f".{file_word(answer, showing)}.{kind}"})
    return reply


def _chosen(request: Request, animate: bool) -> list[Board | Failure]:
    """The board asked for, or else all the boards of one picture."""
    wanted, boards = request.number("board"), open_boards(request.body, request.options)
    if wanted is not None:
        for found in boards:
            if (number := found.origin.number) == wanted:
                return [found]
        raise InvalidInput(f"it has no board {wanted}; they count from 1 to {number}")
    by_picture = groupby(boards, lambda found: found.origin.first_in_picture)
    first = list(next(by_picture)[1])
    if not first[0].origin.alone and (animate or next(by_picture, None)):
        raise InvalidInput("it holds several boards; choose one with board=N, from 1")
    return first


def _solved(board: Board, showing: Showing) -> Answer:
    try:
        answer = solve_board(board, showing, timeout=DEFAULT_TIMEOUT)
    except Unreadable as error:
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, str(error), "unsolvable") from None
    if answer.result.status == "timeout":
        raise OutOfTime(answer.why_unsolved)
    if answer.why_unsolved:
        raise Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, answer.why_unsolved, "unsolvable")
    return answer


def _picture(answers: list[Answer], animate: bool) -> Reply:
    if animate:
        return as_picture(answers[0].animation("gif"), "gif")
    pixels = math.prod(answers[0].canvas.picture.shape[:2])
    kind = "jpeg" if pixels > LARGEST_PNG_PIXELS else "png"
    return as_picture(pictures.overlay_file(answers, f".{kind}"), kind)
