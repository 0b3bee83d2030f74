"""The boards of a picture, of a file of pages and of a recording."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image

from flowvision.board import Board, Failure, Origin
from flowvision.errors import Unreadable
from flowvision.inputs.animation import animation_frames, is_animated
from flowvision.inputs.frames import Frame
from flowvision.inputs.pages import Pages, tiff_pages
from flowvision.inputs.progress import OnProgress, Progress
from flowvision.pictures import Picture, decode_picture, decoding, from_image, load_picture
from flowvision.reading import reader
from flowvision.reading.adverts import Advert
from flowvision.reading.options import ReadOptions
from flowvision.sources import VIDEO_FORMATS, Content, content_of, stream_of
from solver.errors import InvalidInput


def boards_by_picture(
    content: Content, kind: str | None, options: ReadOptions, on_progress: OnProgress
) -> Iterator[list[Board | Failure]]:
    """The boards of each page or frame in turn. What only some kinds need loads only for them."""
    read = partial(read_picture, options=options)
    if kind == "TIFF":
        with stream_of(content) as stream, tiff_pages(stream) as pages:
            yield from _read_pages(pages, options, on_progress)
    elif kind == "PDF":
        from flowvision.inputs.pdf import pdf_pages

        with stream_of(content) as stream, pdf_pages(stream) as pages:
            yield from _read_pages(pages, options, on_progress)
    elif kind and (kind in VIDEO_FORMATS or is_animated(content, kind)):
        from flowvision.inputs.recording import boards_of_recording

        yield from boards_of_recording(_frames(content, kind, on_progress), read)
    else:
        yield read(decode_picture(content_of(content)), "")


def _frames(content: Content, kind: str, on_progress: OnProgress) -> Iterator[Frame]:
    if kind not in VIDEO_FORMATS:
        return animation_frames(content, kind, on_progress)
    from flowvision.inputs.video import video_frames

    return video_frames(content, kind, on_progress)


def boards_of_image(image: object, options: ReadOptions) -> list[Board | Failure]:
    """Of an array or a Pillow image."""
    if isinstance(image, Image.Image):
        with decoding(image.format or "picture"):
            picture = from_image(image.copy())
    elif isinstance(image, np.ndarray):
        picture = Picture(load_picture(image))
    else:
        raise InvalidInput("give a path, an open file, its bytes, an array or a Pillow image")
    return read_picture(picture, "", options)


def read_picture(picture: Picture, where: str, options: ReadOptions) -> list[Board | Failure]:
    """`where` is its page or time. The adverts that are left out are the first board's warnings."""
    origin = Origin(where=where)
    boards: list[Board | Failure] = []
    for outcome in reader.read_boards(picture.pixels, options):
        if isinstance(outcome, Advert):
            boards[0] = replace(boards[0], warnings=(*boards[0].warnings, str(outcome)))
        elif isinstance(outcome, Unreadable):
            outcome.draft = outcome.draft and replace(outcome.draft, profile=picture.profile)
            boards.append(Failure(outcome, origin))
        else:
            board = Board.from_reading(replace(outcome, profile=picture.profile))
            boards.append(replace(board, origin=origin))
    return boards


def _read_pages(
    pages: Pages, options: ReadOptions, on_progress: OnProgress
) -> Iterator[list[Board | Failure]]:
    if pages.length == 1:
        yield read_picture(pages.load(0), "", options)
        return
    for page in range(pages.length):
        on_progress(Progress(page, pages.length, "page"))
        where = f"page {page + 1}"
        try:
            boards = read_picture(pages.load(page), where, options)
        except InvalidInput as error:  # a damaged page costs no other
            boards = [Failure(error, Origin(where=where))]
        yield boards
