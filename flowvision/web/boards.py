"""The routes that give a board: from a file, from the generator, or after an edit."""

from dataclasses import replace
from typing import cast

from flowvision.board import Board, Failure
from flowvision.core.editing import Edit, edited, retyped
from flowvision.core.screenshot import with_screenshots
from flowvision.core.view import description, listing
from flowvision.inputs import open_boards
from flowvision.inputs.text import open_text
from flowvision.pipes import pipes_along
from flowvision.web.replies import Reply, as_json
from flowvision.web.request import Fields, Request
from solver.generator import REACH, generate
from solver.rating import Difficulty

LISTED_BOARDS, LISTED_CELLS = 500, 200_000  # more than anyone scrolls through to pick one
UNLISTED = "more boards follow; `flowvision convert` gives each a file of its own"
NO_FIT = "the screenshot no longer fits, and is left out"
EDIT_FIELDS: dict[type, tuple[str, ...]] = {
    str: ("label", "earlier", "doubt", "shape"),
    int: ("cols", "rows"),
    bool: ("fill", "core"),
}


def open_file(request: Request) -> Reply:
    """The first board that opens, with a list of all if there are several."""
    boards = open_boards(request.body, request.options, for_repair=True)
    first, failure, cells = None, None, 0
    entries: list[object] = []
    for board, screenshot in with_screenshots(boards, request.body):
        where = board.origin.where
        if board.origin.number > LISTED_BOARDS or cells > LISTED_CELLS:
            entries.append({"where": where, "message": UNLISTED})
            break
        if isinstance(board, Failure):
            failure = failure or board.error
            entries.append({"where": where, "message": str(board.error)})
            continue
        cells += len(board.puzzle.graph.names)
        key = request.pictures.add(screenshot) if screenshot else None
        first = first or {"picture": key, **description(board, screenshot)}
        if not board.origin.alone:
            entries.append({"where": where, "picture": key, **listing(board, screenshot)})
    if first is None:
        assert failure
        raise failure
    return as_json({**first, "boards": entries} if entries else first)


def new_level(request: Request) -> Reply:
    fields = request.fields
    size = fields.required("cols", int), fields.required("rows", int)
    difficulty = cast(Difficulty | None, fields.optional("difficulty", str) or None)
    level = generate(size, fields.required("shape", str), difficulty)  # which checks them all
    return as_json({"picture": None, **description(Board(level), None)})


def reach(request: Request) -> Reply:
    """The least and the most cells of a new level, for each difficulty."""
    return as_json({str(difficulty): cells for difficulty, cells in REACH.items()})


def change(request: Request) -> Reply:
    board, screenshot = board_of(request, for_repair=True), request.screenshot
    if screenshot and screenshot.shot.fits(board.puzzle):
        board = screenshot.placed(board)
    if (edit := request.fields.optional("edit", dict)) is not None:
        changed = _edited(board, Fields(edit))
        if changed is None:
            return as_json({"another": True})
        board = changed
    if screenshot and not screenshot.shot.fits(board.puzzle):
        board, screenshot = replace(board, warnings=(*board.warnings, NO_FIT)), None
    if screenshot and request.fields.optional("pipes", list) is None:
        board = replace(board, pipes=screenshot.pipes_on(board.puzzle))
    key = request.parameters["picture"] if screenshot else None
    return as_json({"picture": key, **description(board, screenshot)})


def board_of(request: Request, for_repair: bool = False) -> Board:
    """That of `text`, with the `pipes` that the player has drawn on it since."""
    board = open_text(request.fields.required("text", str), for_repair)
    if (pipes := request.fields.optional("pipes", list)) is None:
        return board
    each = [Fields(pipe if isinstance(pipe, dict) else {}) for pipe in pipes]
    ids = [(pipe.required("nodes", list), pipe.required("clear", bool)) for pipe in each]
    return replace(board, pipes=pipes_along(board.puzzle, ids))


def _edited(board: Board, fields: Fields) -> Board | None:
    tool = fields.required("tool", str)
    if tool == "text":
        return retyped(board, fields.required("text", str))
    edit = Edit(tool, tuple(map(str, fields.optional("cells", list) or ())))
    for kind, names in EDIT_FIELDS.items():
        given = (name for name in names if name in fields.values)
        edit = replace(edit, **{name: fields.required(name, kind) for name in given})
    return edited(board, edit)
