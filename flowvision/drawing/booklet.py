"""Levels on the pages of a PDF: numbered, each under its caption, and the answers at the back."""

import io
import unicodedata
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from font_source_sans_pro import font_files_ttf
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from flowvision.drawing.paper import Box, draw_on_paper
from flowvision.sources import OUR_MARK
from solver.puzzle import Paths, Puzzle
from solver.wording import printable

REGULAR, BOLD = "SourceSansPro", "SourceSansProBold"  # Latin, Greek and Cyrillic
FONTS = {name: TTFont(name, font_files_ttf[name]) for name in (REGULAR, BOLD)}
for font in FONTS.values():
    registerFont(font)

PAPERS = {"a4": A4, "letter": LETTER}
MOST_PER_PAGE = 20  # then a 9 × 9 board's cells are 4 mm wide
LONGEST_HEADING = 200  # characters: more than any page is wide
# In points.
MARGIN = 40
GAP = 24  # between levels
TEXT_SIZE = 11
LINE_HEIGHT = 13
CAPTION_HEIGHT = 32


class Entry(NamedTuple):
    puzzle: Puzzle
    paths: Paths
    title: str
    notes: str  # such as "9x9, hard"


def in_font(text: str) -> str:
    """With accents joined to their letters, and `?` for each character that the font lacks."""
    glyphs, text = FONTS[BOLD].face.charToGlyph, unicodedata.normalize("NFC", text)
    return "".join(char if char.isprintable() and glyphs.get(ord(char)) else "?" for char in text)


def booklet(
    entries: Sequence[Entry], title: str, paper: str, per_page: int, solutions: bool
) -> bytes:
    """The PDF file. The same entries give the same bytes."""
    stream, (width, height) = io.BytesIO(), PAPERS[paper]
    pdf = Canvas(stream, (width, height), invariant=True, initialFontName=REGULAR)  # type: ignore[arg-type]
    pdf.setTitle(printable(title))
    pdf.setCreator(OUR_MARK.decode())
    slots = _slots(width, height, per_page)
    for solved in (False, True) if solutions else (False,):
        for first in range(0, len(entries), per_page):
            on_page = zip(entries[first : first + per_page], slots, strict=False)
            for number, (entry, slot) in enumerate(on_page, first + 1):
                _draw_entry(pdf, entry, number, slot, solved)
            pdf.setFont(REGULAR, TEXT_SIZE)
            pdf.drawCentredString(width / 2, MARGIN * 0.6, str(pdf.getPageNumber()))
            pdf.showPage()
    pdf.save()
    return stream.getvalue()


def _slots(width: float, height: float, count: int) -> list[Box]:
    """In reading order, in as many columns as leave most room for a square board."""

    def size(cols: int) -> tuple[float, float]:
        across, down = (side - 2 * MARGIN + GAP for side in (width, height))
        return across / cols - GAP, down / ceil(count / cols) - GAP

    cols = max(range(1, count + 1), key=lambda n: min(size(n)[0], size(n)[1] - CAPTION_HEIGHT))
    wide, high = size(cols)
    places = (divmod(number, cols) for number in range(count))
    return [
        Box(MARGIN + col * (wide + GAP), height - MARGIN - row * (high + GAP), wide, high)
        for row, col in places
    ]


def _draw_entry(pdf: Canvas, entry: Entry, number: int, slot: Box, solved: bool) -> None:
    heading = f"Solution {number}" if solved else f"{number}. {entry.title}"
    while pdf.stringWidth(heading, BOLD, TEXT_SIZE) > slot.width:
        heading = heading[: min(len(heading) - 2, LONGEST_HEADING)] + "…"
    pdf.setFont(BOLD, TEXT_SIZE)
    pdf.drawString(slot.left, slot.top - TEXT_SIZE, heading)
    # The notes are short and may be a warning, so they shrink instead.
    pdf.setFont(REGULAR, min(TEXT_SIZE, slot.width / pdf.stringWidth(entry.notes, REGULAR, 1)))
    pdf.drawString(slot.left, slot.top - TEXT_SIZE - LINE_HEIGHT, entry.notes)
    room = slot._replace(top=slot.top - CAPTION_HEIGHT, height=slot.height - CAPTION_HEIGHT)
    draw_on_paper(pdf, entry.puzzle, entry.paths if solved else {}, room)
