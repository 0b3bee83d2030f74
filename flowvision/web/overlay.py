"""`/api/overlay`: an input in, and as much of its solution out as was asked for."""

import json
import re
from dataclasses import replace
from http import HTTPStatus
from importlib import import_module
from itertools import groupby

from flowvision.board import Board, Failure, accepted
from flowvision.core import pictures
from flowvision.core.answer import DEFAULT_TIMEOUT, Answer
from flowvision.core.showing import Showing
from flowvision.doubts import doubts_of
from flowvision.errors import Unreadable
from flowvision.inputs.text import open_text
from flowvision.pictures import load_picture
from flowvision.web.boards import all_boards
from flowvision.web.jobs import ORDINARY_TEXT_BYTES, Reply, Upload, as_json, give_way, is_large
from flowvision.web.parameters import Wish, wish_in
from flowvision.web.pictures import as_picture, board_alone, over_upload
from flowvision.web.solving import answer_in_turn
from flowvision.web.view import area_drawn
from solver.errors import InvalidInput
from solver.formats import printable

REMARKS = "Flowvision-Remarks"
DOUBTFUL = "Doubtful reading: this may be wrong."
LONGEST_MESSAGE = 2_000  # characters; clients refuse headers of much more


def warm_up() -> None:
    """Loads ahead of the first request what is imported on first use."""
    for module in "inputs.media", "reading.reader", "drawing.animation":
        import_module(f"flowvision.{module}")
    load_picture(overlay(b"A.A", None, wish_in({"step": ""}), DEFAULT_TIMEOUT, True).body)


def overlay(body: bytes, upload: Upload | None, wish: Wish, timeout: float, patient: bool) -> Reply:
    give_way(wish.animate, patient)
    if upload:
        give_way(len(body) > ORDINARY_TEXT_BYTES, patient)
        board = over_upload(open_text(body).puzzle, upload, patient)
        boards = [board_alone(board, upload.shot) if wish.animate else board]
    else:
        boards = list(map(accepted, chosen(body, wish, patient)))

    answers = []
    for board in boards:
        give_way(is_large(board.puzzle), patient)
        try:
            answer = answer_in_turn(board, wish.showing, timeout, patient)
        except Unreadable as error:
            return unsolved("unsolvable", str(error))
        if why := answer.why_unsolved:
            return unsolved(answer.result.status, why)
        answers.append(answer)

    first = answers[0]
    if wish.animate:
        picture = Reply(first.animation("gif"), "image/gif")
    else:
        picture = as_picture(pictures.overlay(answers), first.canvas.profile)
    words = " ".join(message(answer, wish.showing) for answer in answers)
    remarks = {
        "message": words[:LONGEST_MESSAGE],
        "doubtful": any(map(is_doubtful, answers)),
        "view": for_the_page(first, wish, upload, picture.media_type),
    }
    return replace(picture, headers={REMARKS: json.dumps(remarks)})  # in ASCII, on one line


def chosen(data: bytes, wish: Wish, patient: bool) -> list[Board | Failure]:
    """The board asked for, or else all the boards of one picture."""
    boards = all_boards(data, wish.options, patient, for_repair=False)
    if wish.board is not None:
        for found in boards:
            if (number := found.origin.number) == wish.board:
                return [found]
        raise InvalidInput(f"it has no board {wish.board}; they count from 1 to {number}")
    by_picture = groupby(boards, lambda found: found.origin.first_in_picture)
    first = list(next(by_picture)[1])
    if not first[0].origin.alone and (wish.animate or next(by_picture, None)):
        raise InvalidInput("it holds several boards; choose one with board=N, from 1")
    return first


def unsolved(status: str, why: str) -> Reply:
    code = HTTPStatus.GATEWAY_TIMEOUT if status == "timeout" else HTTPStatus.UNPROCESSABLE_ENTITY
    return as_json({"message": why, "status": status}, code)


def is_doubtful(answer: Answer) -> bool:
    return bool(doubts_of(answer.board.puzzle))


def message(answer: Answer, showing: Showing) -> str:
    """The advice, after what the picture shows where that is not said already."""
    warning = DOUBTFUL if is_doubtful(answer) else ""
    if not showing.ways:
        lead = "" if warning else "Solved."
    elif showing.hint and answer.result.paths:
        newest = answer.review.lacking[: showing.hint][-1]
        lead = f"The newest pipe is {answer.names[newest]}."
    elif showing.pipes:
        lead = "".join(f"This is the {answer.names[label]} pipe." for label in answer.result.paths)
    else:
        lead = ""
    note = f"It is {answer.result.note}." if answer.result.note else ""
    return printable(" ".join(filter(None, [warning, lead, answer.advice, note])))


def for_the_page(answer: Answer, wish: Wish, upload: Upload | None, media_type: str) -> object:
    review, showing = answer.review, wish.showing
    astray = len(review.staying) < len(review.pipes)
    tone = "good" if not showing.ways else "doubt" if astray else "plain"
    return {
        "tone": "doubt" if is_doubtful(answer) else tone,
        "more": answer.shown.more,
        "lacking": len(review.lacking),
        "ending": f".{file_word(answer, showing)}.{media_type.removeprefix('image/')}",
        "area": upload.shot.box() if upload and wish.animate else area_of(answer),
    }


def area_of(answer: Answer) -> object:
    """Where its picture lies, in the units of the board's view."""
    if answer.reading is None:
        return area_drawn(answer.canvas)
    return 0, 0, *answer.reading.picture.shape[1::-1]


def file_word(answer: Answer, showing: Showing) -> str:
    """So that a hint is not saved under the name of the whole answer."""
    if showing.pipes:
        return re.sub(r"\W+", "-", f"pipe {answer.names[next(iter(answer.result.paths))]}")
    if showing.hint is not None:
        return f"hint-{showing.hint}"
    return (
        f"step-{showing.step:d}" if showing.step else "mistakes" if showing.mistakes else "solved"
    )
