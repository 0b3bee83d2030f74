"""The work behind each route. It runs in worker processes, from a request's bytes to a reply's."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module

import cv2
import numpy as np

from flowvision import pipeline
from flowvision.drawing.places import bare, ids_by_node
from flowvision.drawing.plan import moved
from flowvision.drawing.shot import Box, Shot
from flowvision.errors import Unreadable
from flowvision.layout import Pixels
from flowvision.pictures import colour_profile, encode_picture, load_picture, picture_size
from flowvision.reading.result import Reading
from flowvision.sources import picture_format
from flowvision.web.editing import edited
from flowvision.web.fields import Fields
from flowvision.web.view import view
from solver import formats
from solver.errors import InvalidInput
from solver.puzzle import Paths, Puzzle
from solver.validation import problems
from solver.verifier import why_wrong

BACKDROP_PIXELS = 3_000_000  # more than a screen gives the editor
LARGEST_PNG_PIXELS = 12_000_000  # past any screenshot: a photo, which PNG would make huge
# Past these, a job takes seconds. A 12-megapixel photo and a 50 × 50 board are still ordinary.
ORDINARY_PIXELS, ORDINARY_NODES, ORDINARY_TEXT_BYTES = 16_000_000, 3_000, 1_000_000
BRIEF_TIMEOUT = 0.5  # seconds before a board counts as hard; real levels take a fiftieth of this


class Slow(Exception):
    """Raised by a job that is not `patient`, once it knows that it would hold others up."""


def give_way(slow: bool, patient: bool) -> None:
    if slow and not patient:
        raise Slow


@dataclass(frozen=True, eq=False)
class Upload:
    key: str
    shot: Shot
    data: bytes = b""  # left out where only the geometry is needed


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str = "application/json"


def warm_up() -> None:
    """Loads ahead of the first request what the pipeline imports on first use."""
    for module in "reading.reader", "drawing.animation":
        import_module(f"flowvision.{module}")
    board = pipeline.open_board(b"A.A")
    load_picture(encode_picture(pipeline.overlay(board, pipeline.solve_board(board).paths), ".png"))
    described(board.puzzle, None)


def open_file(data: bytes, key: str, patient: bool) -> tuple[Reply, Shot | None]:
    """A doubtful reading opens too, for the user to correct."""
    if not picture_format(data):
        pipeline.check_text(data)
        give_way(len(data) > ORDINARY_TEXT_BYTES, patient)
        opened = pipeline.open_text(data, for_repair=True)
        give_way(is_large(opened.puzzle), patient)
        return described(opened.puzzle, None, opened.warnings), None
    give_way(math.prod(picture_size(data)) > ORDINARY_PIXELS, patient)
    try:
        opened = pipeline.open_board(data)
        reading, warnings, doubts = pipeline.canvas(opened), list(opened.warnings), []
    except Unreadable as error:
        if error.draft is None:
            raise
        reading, warnings = error.draft, list(error.draft.repairs)
        doubts = doubts_of(reading) or [{"message": str(error), "cells": []}]
    shot = Shot.of(reading)
    return described(reading.puzzle, Upload(key, shot), warnings, doubts), shot


def doubts_of(reading: Reading) -> list[object]:
    ids = ids_by_node(reading.puzzle)
    return [
        {"message": message, "cells": list(dict.fromkeys(ids[node] for node in doubt.nodes))}
        for message, doubt in zip(pipeline.doubts(reading), reading.doubts, strict=True)
    ]


def fields_of(body: bytes, patient: bool) -> Fields:
    give_way(len(body) > ORDINARY_TEXT_BYTES, patient)
    return Fields.parse(body)


def is_large(puzzle: Puzzle) -> bool:
    return len(bare(puzzle).graph.names) > ORDINARY_NODES


def board(body: bytes, upload: Upload | None, patient: bool) -> Reply:
    request = fields_of(body, patient)
    opened = pipeline.open_text(request.required("text", str), for_repair=True)
    puzzle = opened.puzzle
    if (edit := request.optional("edit", dict)) is not None:
        puzzle = edited(puzzle, Fields(edit))
    give_way(is_large(puzzle), patient)
    return described(puzzle, upload, opened.warnings)


def described(
    puzzle: Puzzle,
    upload: Upload | None,
    warnings: Sequence[str] = (),
    doubts: Sequence[object] = (),
) -> Reply:
    # Read back, so that the page holds no text that its next request would be refused for.
    text = formats.write(puzzle)
    loaded = formats.load(text)
    if loaded.puzzle is None:
        raise InvalidInput(next(each.message for each in loaded.problems if not each.warning))
    puzzle = loaded.puzzle
    if upload and not upload.shot.fits(puzzle):
        upload = None
    return as_json(
        {
            "text": text,
            "picture": upload.key if upload else None,
            "problems": problems(puzzle),
            "warnings": warnings,
            "doubts": doubts,
            "view": view(puzzle, upload.shot if upload else None),
        }
    )


def as_json(fields: dict[str, object]) -> Reply:
    return Reply(json.dumps(fields, separators=(",", ":")).encode())


def solve(body: bytes, timeout: float, patient: bool) -> Reply:
    puzzle = formats.parse(fields_of(body, patient).required("text", str))
    seconds = timeout if patient else min(timeout, BRIEF_TIMEOUT)
    result = pipeline.solve_board(pipeline.Opened(puzzle), timeout=seconds)
    give_way(result.status == "timeout", patient)
    fields = pipeline.record(puzzle, result)
    if message := pipeline.verdict(result, timeout):
        fields["message"] = message
    return as_json(fields)


def draw(body: bytes, upload: Upload | None, patient: bool) -> Reply:
    request = fields_of(body, patient)
    animate = bool(request.optional("animate", bool))
    give_way(animate or bool(upload and math.prod(upload.shot.size) > ORDINARY_PIXELS), patient)
    if upload and request.optional("paths", dict) is None:
        return backdrop(upload)
    puzzle = formats.parse(request.required("text", str))
    give_way(is_large(puzzle), patient)
    paths = solution(puzzle, request.required("paths", dict))
    if (hint := request.optional("hint", int)) is not None:
        if hint < 0:
            raise InvalidInput('"hint" is a number of pipes, 0 or more')
        paths = pipeline.hinted(paths, hint)
    reading = None
    if upload:
        if not upload.shot.fits(puzzle):
            raise InvalidInput("this board is not the one in the picture; draw it without that")
        reading = upload.shot.reading_of(puzzle, load_picture(upload.data))

    if animate:
        if upload and reading:  # an animation has few pixels: spend them on the board
            box = upload.shot.box()
            layout = moved(reading.layout, 1, (-box[0], -box[1]))
            reading = replace(reading, picture=cropped(reading.picture, box), layout=layout)
        return Reply(
            pipeline.animation(pipeline.Opened(puzzle, reading), paths, "gif"), "image/gif"
        )
    pixels = pipeline.overlay(pipeline.Opened(puzzle, reading), paths)
    kind = "png" if math.prod(pixels.shape[:2]) <= LARGEST_PNG_PIXELS else "jpeg"
    return as_picture(pixels, kind, upload)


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
    if problem := why_wrong(puzzle, paths):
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


def backdrop(upload: Upload) -> Reply:
    """The board's part of the picture, upright and in a format that every browser shows."""
    pixels = cropped(load_picture(upload.data), upload.shot.box())
    scale = math.sqrt(BACKDROP_PIXELS / math.prod(pixels.shape[:2]))
    if scale < 1:
        smaller = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        pixels = np.asarray(smaller, np.uint8)
    return as_picture(pixels, "jpeg", upload)


def cropped(picture: Pixels, box: Box) -> Pixels:
    left, top, width, height = box
    return np.ascontiguousarray(picture[top : top + height, left : left + width])


def as_picture(pixels: Pixels, kind: str, upload: Upload | None) -> Reply:
    profile = colour_profile(upload.data) if upload else None
    return Reply(encode_picture(pixels, f".{kind}", profile), f"image/{kind}")
