"""Lettering from the fonts that Pillow and OpenCV bring along, in several cuts."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flowvision.drawing import brush
from flowvision.layout import Colour, Pixels
from solver.puzzle import Point

OPENCV_FACES = {
    "simplex": cv2.FONT_HERSHEY_SIMPLEX,
    "duplex": cv2.FONT_HERSHEY_DUPLEX,
    "script": cv2.FONT_HERSHEY_SCRIPT_SIMPLEX,
}
FACES = ("pillow", *OPENCV_FACES)
SHEET = 96  # pixels to a line of text, before it is scaled
COARSE = 13  # rows of pixels in a capital of the "pixel" cut


@dataclass(frozen=True)
class Font:
    CUTS: ClassVar = ("", "bold", "italic", "narrow", "pixel")

    face: str = "pillow"  # one of FACES, or a font file
    cut: str = ""

    def __str__(self) -> str:
        return f"{self.face.rpartition('/')[2]} {self.cut}".strip()


def letter(
    canvas: Pixels, at: Point, text: str, font: Font, height: float, room: float, colour: Colour
) -> None:
    """Centred, with capitals `height` pixels high, or less if the text is wider than `room`."""
    capital, ink = _inked("H", font), _inked(text, font)
    _, top, _, rows = cv2.boundingRect(capital)
    left, _, cols, _ = cv2.boundingRect(ink)
    scale = min(height / rows, room / cols)
    small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    corner = np.array(at) - (np.array([left + cols / 2, top + rows / 2]) * scale - 0.5)
    box, origin = brush.box_around(canvas, np.array([corner, corner + small.shape[::-1]]), 0)
    patch = canvas[box]
    if patch.size:
        shift = np.column_stack([np.eye(2), corner - origin])
        opacity = cv2.warpAffine(small, shift, patch.shape[1::-1]) / 255
        brush.blend(patch, np.full_like(patch, colour), opacity)


@lru_cache(maxsize=256)
def _inked(text: str, font: Font) -> Pixels:
    """White on black, with the baseline at the same height whatever the text."""
    sheet = np.zeros((SHEET * 3 // 2, SHEET * (len(text) + 1)), np.uint8)
    start, bold = (SHEET // 4, SHEET), font.cut == "bold"
    if font.face in OPENCV_FACES:
        face = OPENCV_FACES[font.face]
        cv2.putText(sheet, text, start, face, 2.8, (255,), 1, cv2.LINE_AA)
        if cv2.__version__.startswith("4."):  # it draws hairlines, where later ones fill outlines
            sheet = np.asarray(cv2.dilate(sheet, np.ones((5, 5), np.uint8)), np.uint8)
    else:
        own = font.face == "pillow"
        drawn = ImageFont.load_default(SHEET) if own else ImageFont.truetype(font.face, SHEET)
        image = Image.fromarray(sheet)
        ImageDraw.Draw(image).text(start, text, 255, drawn, "ls")
        sheet = np.array(image)
    ink = cv2.dilate(sheet, np.ones((3, 5), np.uint8)) if bold else sheet
    size = sheet.shape[1], sheet.shape[0]
    if font.cut == "italic":
        ink = cv2.warpAffine(ink, np.array([(1, -0.2, 0.2 * SHEET), (0, 1, 0)]), size)
    elif font.cut == "narrow":
        ink = cv2.resize(ink, None, fx=0.75, fy=1, interpolation=cv2.INTER_AREA)
    elif font.cut == "pixel":
        step = COARSE / (0.7 * SHEET)
        blocks = cv2.resize(ink, None, fx=step, fy=step, interpolation=cv2.INTER_AREA) > 85
        ink = cv2.resize(blocks * np.uint8(255), size, interpolation=cv2.INTER_NEAREST)
    return np.asarray(ink, np.uint8)
