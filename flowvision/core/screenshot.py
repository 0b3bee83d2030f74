"""A screenshot that is kept while its board is corrected and played."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from flowvision.board import Board, Failure
from flowvision.core.over import carried_over
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.plan import moved
from flowvision.drawing.shot import Shot
from flowvision.layout import Pixels
from flowvision.pictures import encode_picture, load_picture
from flowvision.pipes import DrawnPipe
from flowvision.sources import picture_format
from solver.errors import InvalidInput
from solver.puzzle import Puzzle

BACKDROP_PIXELS = 3_000_000  # more than a screen gives a board
# Of one file. A level pack has 150 boards; later ones go without their pictures.
KEPT_PICTURES, KEPT_FRAME_BYTES = 150, 30_000_000


@dataclass(frozen=True, eq=False)
class Screenshot:
    """Its pixels are decoded only when they are needed."""

    shot: Shot
    data: bytes  # the picture's file, which the boards of one picture share

    def placed(self, board: Board) -> Board:
        """The board, with the places and the colours that it has here, but no pixels."""
        shot, puzzle = self.shot, board.puzzle
        if not shot.fits(puzzle):
            raise InvalidInput("this board is not the one in the picture; draw it without that")
        layout, colours = shot.layout_of(puzzle), shot.colours_of(puzzle.dots)
        reading = replace(shot.reading, puzzle=puzzle, layout=layout, colours=colours)
        return replace(board, reading=reading)

    def painted(self, board: Board, board_alone: bool = False) -> Board:
        """The same, with the pixels. `board_alone` suits an animation, which has few to spend."""
        self.placed(board)
        reading = carried_over(self.shot, board.puzzle, load_picture(self.data))
        if board_alone:
            left, top, _, _ = self.shot.box()
            layout = moved(reading.layout, 1, (-left, -top))
            reading = replace(reading, picture=self._cropped(reading.picture), layout=layout)
        return replace(board, reading=reading)

    def is_as_read(self, puzzle: Puzzle) -> bool:
        return (puzzle.graph, puzzle.dots) == (self.shot.puzzle.graph, self.shot.puzzle.dots)

    def pipes_on(self, puzzle: Puzzle) -> tuple[DrawnPipe, ...]:
        """Those in the picture. On a board that has been corrected, they are followed again."""
        reading = self.shot.reading
        if self.is_as_read(puzzle) or not (reading.played or reading.pipes):
            return reading.pipes
        return carried_over(self.shot, puzzle, load_picture(self.data)).pipes

    def backdrop(self, wiped: bool) -> bytes:
        """The board's part as an upright JPEG, which every browser shows. `wiped`: of its pipes."""
        pixels = load_picture(self.data)
        if wiped:
            pixels = draw_overlay(replace(self.shot.reading, picture=pixels), {})
        pixels = self._cropped(pixels)
        scale = math.sqrt(BACKDROP_PIXELS / math.prod(pixels.shape[:2]))
        if scale < 1:
            smaller = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            pixels = np.asarray(smaller, np.uint8)
        return encode_picture(pixels, ".jpg", self.shot.reading.profile)

    def _cropped(self, picture: Pixels) -> Pixels:
        left, top, width, height = self.shot.box()
        return np.ascontiguousarray(picture[top : top + height, left : left + width])


def with_screenshots(
    boards: Iterable[Board | Failure], data: bytes
) -> Iterator[tuple[Board | Failure, Screenshot | None]]:
    """The boards of `data`, each with its picture, page or frame. A draft counts as a board."""
    frame_bytes, picture = 0, None
    for found in boards:
        board = (found.draft or found) if isinstance(found, Failure) else found
        origin = found.origin
        if origin.number == origin.first_in_picture:
            picture = data if picture_format(data) and not origin.where else None
        reading = board.reading if isinstance(board, Board) else None
        if not reading or origin.number > KEPT_PICTURES or frame_bytes > KEPT_FRAME_BYTES:
            yield board, None
            continue
        if picture is None:
            picture = encode_picture(reading.picture, ".jpg", reading.profile)
            frame_bytes += len(picture)
        yield board, Screenshot(Shot.of(reading), picture)
