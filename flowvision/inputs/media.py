"""The boards of a picture, of a file of pages and of a recording."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image

from flowvision.board import Board, Failure, Origin
from flowvision.errors import Unreadable
from flowvision.inputs.pages import tiff_pages
from flowvision.inputs.progress import OnProgress, Progress
from flowvision.layout import Pixels
from flowvision.pictures import decode_picture, decoding, from_image, load_picture, opened
from flowvision.reading import reader
from flowvision.reading.options import ReadOptions
from flowvision.sources import VIDEO_FORMATS, Content, content_of, stream_of
from solver.errors import InvalidInput

WEBP_FLAGS, ANIMATION_FLAG = 20, 0x02  # the byte of an extended WebP's header, and its bit
ONLY_FIRST_FRAME = "only the first frame of this animation is read; save it as GIF or MP4 for all"


def boards_by_picture(
    content: Content, kind: str | None, options: ReadOptions, on_progress: OnProgress
) -> Iterator[list[Board | Failure]]:
    if kind in ("TIFF", "PDF"):
        yield from _read_pages(content, kind, options, on_progress)
    elif kind in VIDEO_FORMATS or (kind == "GIF" and _is_animated(content)):
        from flowvision.inputs.frames import frames_of
        from flowvision.inputs.recording import boards_of_recording

        frames = frames_of(content, kind, on_progress)
        yield from boards_of_recording(frames, partial(read_picture, options=options))
    else:
        data = content_of(content)
        picture, profile = decode_picture(data)
        first, *others = read_picture(picture, "", options, profile)
        notes = (ONLY_FIRST_FRAME,) if _has_unread_frames(data, kind) else ()
        yield [replace(first, warnings=(*first.warnings, *notes)), *others]


def boards_of_image(picture: object, options: ReadOptions) -> list[Board | Failure]:
    """Of an array or a Pillow image."""
    if isinstance(picture, Image.Image):
        with decoding(picture.format or "picture"):
            pixels, profile = from_image(picture.copy())
        return read_picture(pixels, "", options, profile)
    if not isinstance(picture, np.ndarray):
        raise InvalidInput("give a path, an open file, its bytes, an array or a Pillow image")
    return read_picture(load_picture(picture), "", options)


def _is_animated(gif: Content) -> bool:
    with opened(content_of(gif)) as image:
        return bool(image.is_animated)


def _has_unread_frames(data: bytes, kind: str | None) -> bool:
    """From the header alone, as a plain screenshot is read without Pillow."""
    if kind == "WEBP":
        return data[12:16] == b"VP8X" and bool(data[WEBP_FLAGS] & ANIMATION_FLAG)
    return kind == "PNG" and b"\0\0\0\x08acTL" in data[: data.find(b"IDAT")]


def read_picture(
    picture: Pixels, where: str, options: ReadOptions, profile: bytes | None = None
) -> list[Board | Failure]:
    origin, boards = Origin(where=where), list[Board | Failure]()
    for read in reader.read_boards(picture, options):
        if isinstance(read, Unreadable):
            read.draft = read.draft and replace(read.draft, profile=profile)
            boards.append(Failure(read, origin))
        else:
            board = Board.from_reading(replace(read, profile=profile))
            boards.append(replace(board, origin=origin))
    return boards


def _read_pages(
    content: Content, kind: str, options: ReadOptions, on_progress: OnProgress
) -> Iterator[list[Board | Failure]]:
    pages_in = tiff_pages
    if kind == "PDF":
        from flowvision.inputs.pdf import pdf_pages as pages_in
    with stream_of(content) as stream, pages_in(stream) as pages:
        for page in range(pages.length):
            where = f"page {page + 1}" if pages.length > 1 else ""
            if where:
                on_progress(Progress(page, pages.length, "page"))
            try:
                picture, profile = pages.load(page)
                boards = read_picture(picture, where, options, profile)
            except InvalidInput as error:
                if not where:
                    raise
                boards = [Failure(error, Origin(where=where))]
            yield boards
