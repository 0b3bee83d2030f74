"""The inks and strokes of the stage pictures."""

import cv2
import numpy as np

from flowvision.layout import Colour, Floats, Pixels
from flowvision.reading.pixels.raster import as_pixels
from flowvision.reading.pixels.view import View

GREEN, RED, AMBER = (70, 230, 110), (255, 70, 70), (255, 190, 40)
BLUE, GREY, WHITE = (80, 190, 255), (130, 130, 130), (255, 255, 255)
BACKDROP = 0.45  # the picture's brightness under the marks
FONT = cv2.FONT_HERSHEY_SIMPLEX


def coloured(grey: Pixels) -> Pixels:
    return as_pixels(cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB))


def backdrop(view: View) -> Pixels:
    return as_pixels(cv2.convertScaleAbs(view.colour, alpha=BACKDROP))


def stroke(
    pixels: Pixels, points: Floats, ink: Colour, thickness: int = 2, closed: bool = False
) -> None:
    cv2.polylines(pixels, [points.round().astype(np.int32)], closed, ink, thickness, cv2.LINE_AA)


def write(pixels: Pixels, text: str, centre: Floats, height: float, ink: Colour) -> None:
    """Centred, on a dark plate so that it shows on anything."""
    scale = cv2.getFontScaleFromHeight(FONT, max(8, round(height)))
    (width, rise), _ = cv2.getTextSize(text, FONT, scale, 1)
    left, base = round(centre[0] - width / 2), round(centre[1] + rise / 2)
    cv2.rectangle(
        pixels, (left - 1, base - rise - 1), (left + width + 1, base + 2), (0, 0, 0), cv2.FILLED
    )
    cv2.putText(pixels, text, (left, base), FONT, scale, ink, 1, cv2.LINE_AA)
