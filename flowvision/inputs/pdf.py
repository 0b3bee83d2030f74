"""The pages of a PDF file, drawn by PDFium."""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import pypdfium2
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

from flowvision.inputs.pages import Pages, check_page_count
from flowvision.pictures import Picture, decoding, load_picture
from solver.errors import InvalidInput

# A page is drawn as finely as its sharpest picture, within these bounds on its longer side.
DRAWN_SIDE, LONGEST_SIDE = 2_400, 4_800  # pixels: A4 at 200 and at 400 dots an inch
WHOLE_PAGE = 0.9  # of its area: a picture that covers this much is a screenshot or a scan


@contextmanager
def pdf_pages(stream: BinaryIO) -> Iterator[Pages]:
    with decoding("PDF"):
        try:
            document = pypdfium2.PdfDocument(stream)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error):
                raise InvalidInput("this PDF needs a password; save a copy without one") from None
            raise
        document.init_forms()  # or else what is typed into its fields is not drawn

    def load(page: int) -> Picture:
        with decoding("PDF"), closing(document[page]) as opened:
            drawn = opened.render(_scale(opened), rev_byteorder=True)
            return Picture(load_picture(drawn.to_numpy()[..., :3].copy()))

    with closing(document):
        check_page_count(len(document))
        yield Pages(len(document), load)


def _scale(page: pypdfium2.PdfPage) -> float:
    """Pixels for each point. A page that is one screenshot comes back at that one's own size."""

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
