"""A file of pages, and TIFF as one. PDF has a module of its own, as PDFium is slow to import."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, BinaryIO, NamedTuple

from PIL import Image

from flowvision.pictures import Picture, decoding, from_image
from solver.errors import InvalidInput

MAX_PAGES = 2_000  # several puzzle books
REDUCED_COPY_TAG = 254  # NewSubfileType; its lowest bit marks a thumbnail of another page


class Pages(NamedTuple):
    length: int
    load: Callable[[int], Picture]  # a page, counted from 0


def check_page_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InvalidInput(f"it is over the limit of {MAX_PAGES:,} pages; split it into parts")


@contextmanager
def tiff_pages(stream: BinaryIO) -> Iterator[Pages]:
    with decoding("TIFF"):
        image = Image.open(stream, formats=["TIFF"])
        frames = _full_frames(image)

    def load(page: int) -> Picture:
        with decoding("TIFF"):
            image.seek(frames[page])
            return from_image(image)

    yield Pages(len(frames), load)


def _full_frames(image: Any) -> list[int]:
    frames = [0]
    for frame in count(1):
        try:
            image.seek(frame)
        except EOFError:
            break
        except Exception:  # cut short here: the page is reported when it is loaded
            return [*frames, frame]
        check_page_count(frame + 1)
        if not image.tag_v2.get(REDUCED_COPY_TAG, 0) & 1:
            frames.append(frame)
    return frames
