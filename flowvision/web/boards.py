"""`/api/open` and `/api/board`: a file or an edit, to a board as the page knows it."""

import math
from collections.abc import Iterator
from dataclasses import replace

from flowvision.board import Board, Failure, Origin
from flowvision.doubts import doubts_of, with_doubts
from flowvision.drawing.places import bare, ids_by_node
from flowvision.drawing.shot import Shot
from flowvision.inputs import open_boards
from flowvision.inputs.text import open_text
from flowvision.pictures import encode_picture, picture_size
from flowvision.reading.options import ReadOptions
from flowvision.sources import head_of, media_format, picture_format
from flowvision.web.colours import offered_colours
from flowvision.web.editing import edited
from flowvision.web.fields import Fields
from flowvision.web.jobs import (
    ORDINARY_PIXELS,
    ORDINARY_TEXT_BYTES,
    Reply,
    Upload,
    as_json,
    fields_of,
    give_way,
    is_large,
)
from flowvision.web.view import thumbnail, view
from solver import formats
from solver.errors import FlowError, InvalidInput
from solver.look import colours_of, with_colours
from solver.puzzle import Puzzle
from solver.validation import problems

ORDINARY_BOARDS = 20  # in one file; the thumbnails of more take over a tenth of a second
LISTED_BOARDS, LISTED_CELLS = 500, 200_000  # more than anyone scrolls through to pick one
# Of one file. A level pack has 150; later boards open without their pictures.
KEPT_PICTURES, KEPT_FRAME_BYTES = 150, 30_000_000
UNLISTED = "more boards follow; `flowvision convert` gives each a file of its own"


def all_boards(
    data: bytes, options: ReadOptions, patient: bool, for_repair: bool
) -> Iterator[Board | Failure]:
    if picture_format(data):
        give_way(math.prod(picture_size(data)) > ORDINARY_PIXELS, patient)
    elif not media_format(head_of(data)):
        give_way(len(data) > ORDINARY_TEXT_BYTES, patient)
    # Only pages and recordings report progress.
    return open_boards(data, options, lambda _: give_way(True, patient), for_repair=for_repair)


def open_file(
    data: bytes, options: ReadOptions, key: str, patient: bool
) -> tuple[Reply, list[Upload]]:
    """The first board that opens, with a list of all if there are several."""
    first, failure, cells = None, None, 0
    entries: list[object] = []
    uploads: list[Upload] = []
    for found, board, upload in boards_of(data, options, key, patient):
        give_way(found.number > ORDINARY_BOARDS, patient)
        if found.number > LISTED_BOARDS or cells > LISTED_CELLS:
            entries.append({"where": found.where, "message": UNLISTED})
            break
        if isinstance(board, FlowError):
            failure = failure or board
            entries.append({"where": found.where, "message": str(board)})
            continue
        give_way(is_large(board.puzzle), patient)
        cells += len(bare(board.puzzle).graph.names)
        uploads += [upload] if upload else []
        first = first or described(board, upload)
        if not found.alone:
            entries.append({"where": found.where, **entry(board, upload)})
    if first is None:
        assert failure
        raise failure
    return as_json({**first, "boards": entries} if entries else first), uploads


def boards_of(
    data: bytes, options: ReadOptions, key: str, patient: bool
) -> Iterator[tuple[Origin, Board | FlowError, Upload | None]]:
    """Each board with a copy of its page or frame; with no data, where that is the file itself."""
    frame_bytes, picture = 0, None
    for found in all_boards(data, options, patient, for_repair=True):
        origin, board = found.origin, for_the_editor(found)
        if origin.number == origin.first_in_picture:
            picture = b"" if picture_format(data) and not origin.where else None
        reading = None if isinstance(board, FlowError) else board.reading
        if not reading or origin.number > KEPT_PICTURES or frame_bytes > KEPT_FRAME_BYTES:
            yield origin, board, None
            continue
        if picture is None:
            picture = encode_picture(reading.picture, ".jpg", reading.profile)
            frame_bytes += len(picture)
        yield origin, board, Upload(f"{key}-{origin.number}", Shot.of(reading), picture)


def for_the_editor(found: Board | Failure) -> Board | FlowError:
    """A doubtful reading opens too, for the user to correct."""
    if isinstance(found, Board):
        return found
    draft = found.draft
    return replace(draft, puzzle=with_doubts(draft.puzzle, draft.doubts)) if draft else found.error


def change_board(body: bytes, upload: Upload | None, patient: bool) -> Reply:
    request = fields_of(body, patient)
    board = open_text(request.required("text", str), for_repair=True)
    if (edit := request.optional("edit", dict)) is not None:
        # A new dot keeps the colour of the swatch that was tapped.
        offered = offered_colours(board.puzzle, upload.shot if upload else None)
        board = edited(board.puzzle, Fields(edit))
        if known := colours_of(board.puzzle):
            colours = {label: offered[label] for label in board.puzzle.dots if label in offered}
            board = replace(board, puzzle=with_colours(board.puzzle, colours | known))
    give_way(is_large(board.puzzle), patient)
    return as_json(described(board, upload))


def as_text(puzzle: Puzzle) -> tuple[str, Puzzle]:
    """Read back, so that the page holds no text that its next request would be refused for."""
    text = formats.write(puzzle)
    loaded = formats.load(text)
    if loaded.puzzle is None:
        raise InvalidInput(next(each.message for each in loaded.problems if not each.warning))
    return text, loaded.puzzle


def described(board: Board, upload: Upload | None) -> dict[str, object]:
    text, puzzle = as_text(board.puzzle)
    warnings = board.warnings
    if upload and not upload.shot.fits(puzzle):
        upload, warnings = None, (*warnings, "the screenshot no longer fits, and is left out")
    ids = ids_by_node(puzzle)
    return {
        "text": text,
        "picture": upload.key if upload else None,
        "problems": problems(puzzle),
        "warnings": warnings,
        "doubts": [
            {
                "message": doubt.sentence(puzzle),
                "cells": list(dict.fromkeys(ids[node] for node in doubt.nodes)),
            }
            for doubt in doubts_of(puzzle)
        ],
        "view": view(puzzle, upload.shot if upload else None),
    }


def entry(board: Board, upload: Upload | None) -> dict[str, object]:
    """One of several boards: enough to choose it by, and to ask for the rest."""
    return {
        "text": formats.write(board.puzzle),
        "picture": upload.key if upload else None,
        "warnings": board.warnings,
        "view": thumbnail(board.puzzle, upload.shot if upload else None),
    }
