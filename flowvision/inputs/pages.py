"""The pages of a TIFF or PDF file, as pictures."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any, BinaryIO, NamedTuple

from flowvision.layout import Pixels
from flowvision.pictures import load_picture
from flowvision.pictures.pillow import decoding, rgb_profile, upright_pixels
from solver.errors import InvalidInput

MAX_PAGES = 2_000  # several puzzle books
# A page is drawn as finely as its sharpest picture, within these bounds on its longer side.
DRAWN_SIDE, LONGEST_SIDE = 2_400, 4_800  # pixels: A4 at 200 and at 400 dots an inch
WHOLE_PAGE = 0.9  # of its area: a picture that covers this much is a screenshot or a scan
REDUCED_COPY_TAG = 254  # NewSubfileType; its lowest bit marks a thumbnail of another page


class Pages(NamedTuple):
    length: int
    load: Callable[[int], tuple[Pixels, bytes | None]]  # a page, from 0, and its colour profile


@contextmanager
def tiff_pages(stream: BinaryIO) -> Iterator[Pages]:
    from PIL import TiffImagePlugin

    with decoding("TIFF"):
        image = TiffImagePlugin.TiffImageFile(stream)
        frames = _full_frames(image)

    def load(page: int) -> tuple[Pixels, bytes | None]:
        with decoding("TIFF"):
            image.seek(frames[page])
            return upright_pixels(image), rgb_profile(image)

    yield Pages(len(frames), load)


def _full_frames(image: Any) -> list[int]:
    frames = [0]
    for frame in range(1, MAX_PAGES + 1):
        try:
            image.seek(frame)
        except EOFError:
            return frames
        except Exception:  # cut short here: the page is reported when it is loaded
            return [*frames, frame]
        if not image.tag_v2.get(REDUCED_COPY_TAG, 0) & 1:
            frames.append(frame)
    raise _too_many_pages()


@contextmanager
def pdf_pages(stream: BinaryIO) -> Iterator[Pages]:
    try:
        import pypdfium2
    except ImportError:
        raise InvalidInput(
            "PDF files need an extra: run `python -m pip install pypdfium2`, "
            "or save the pages as pictures"
        ) from None
    with decoding("PDF"):
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise InvalidInput("this PDF needs a password; save a copy without one") from None
            raise

    def load(page: int) -> tuple[Pixels, None]:
        with decoding("PDF"), closing(document[page]) as opened:
            drawn = opened.render(_scale(opened), rev_byteorder=True)
            return load_picture(drawn.to_numpy()[..., :3].copy()), None

    with closing(document):
        if len(document) > MAX_PAGES:
            raise _too_many_pages()
        yield Pages(len(document), load)


def _scale(page: Any) -> float:
    """Pixels for each point. A page that is one screenshot comes back at that one's own size."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    width, height = page.get_size()
    side = max(width, height)
    scales = [DRAWN_SIDE / side]
    parts = list(page.get_objects(max_depth=1))
    for picture in (part for part in parts if part.type == FPDF_PAGEOBJ_IMAGE):
        left, bottom, right, top = picture.get_bounds()
        if area := (right - left) * (top - bottom):
            scales.append(math.sqrt(math.prod(picture.get_px_size()) / area))
            if len(parts) == 1 and area >= WHOLE_PAGE * width * height:
                del scales[0]
    # PDFium rounds the size up, so a hair over a whole number would resample every pixel.
    return float(min(max(scales), LONGEST_SIDE / side)) * (1 - 1e-6)


def _too_many_pages() -> InvalidInput:
    return InvalidInput(f"it is over the limit of {MAX_PAGES:,} pages; split it into parts")
