"""An upload's pixels, and pictures as replies."""

import math
from dataclasses import replace

import cv2
import numpy as np

from flowvision.board import Board
from flowvision.core.over import carried_over
from flowvision.doubts import doubts_of
from flowvision.drawing.plan import moved
from flowvision.drawing.shot import Box, Shot
from flowvision.layout import Pixels
from flowvision.pictures import decode_picture, encode_picture, load_picture
from flowvision.web.jobs import ORDINARY_PIXELS, Reply, Upload, give_way
from solver.errors import InvalidInput
from solver.puzzle import Puzzle

BACKDROP_PIXELS = 3_000_000  # more than a screen gives the editor
LARGEST_PNG_PIXELS = 12_000_000  # past any screenshot: a photo, which PNG would make huge


def pixels_of(upload: Upload, patient: bool) -> Pixels:
    give_way(math.prod(upload.shot.size) > ORDINARY_PIXELS, patient)
    return load_picture(upload.data)


def over_upload(puzzle: Puzzle, upload: Upload, patient: bool) -> Board:
    """The board as the user has corrected it, where it lies in its screenshot."""
    if not upload.shot.fits(puzzle):
        raise InvalidInput("this board is not the one in the picture; draw it without that")
    reading = carried_over(upload.shot, puzzle, pixels_of(upload, patient))
    return Board(puzzle, reading, doubts_of(puzzle), reading.pipes)


def board_alone(board: Board, shot: Shot) -> Board:
    """Without the rest of its screenshot: an animation has few pixels to spend."""
    assert board.reading
    box = shot.box()
    layout = moved(board.reading.layout, 1, (-box[0], -box[1]))
    picture = cropped(board.reading.picture, box)
    return replace(board, reading=replace(board.reading, picture=picture, layout=layout))


def backdrop(upload: Upload, patient: bool) -> Reply:
    """The board's part of the picture, upright and in a format that every browser shows."""
    pixels = cropped(pixels_of(upload, patient), upload.shot.box())
    scale = math.sqrt(BACKDROP_PIXELS / math.prod(pixels.shape[:2]))
    if scale < 1:
        smaller = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        pixels = np.asarray(smaller, np.uint8)
    return as_picture(pixels, decode_picture(upload.data).profile, lossy=True)


def cropped(picture: Pixels, box: Box) -> Pixels:
    left, top, width, height = box
    return np.ascontiguousarray(picture[top : top + height, left : left + width])


def as_picture(pixels: Pixels, profile: bytes | None, lossy: bool = False) -> Reply:
    kind = "jpeg" if lossy or math.prod(pixels.shape[:2]) > LARGEST_PNG_PIXELS else "png"
    return Reply(encode_picture(pixels, f".{kind}", profile), f"image/{kind}")
