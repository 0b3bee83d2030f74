"""The working copy: a part of the picture, at a size that suits detection, and its grey."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.pixels.raster import as_pixels, square, strongest_channel

Box = tuple[int, int, int, int]  # x, y, width, height

# A picture's span is the root of its area, in pixels.
LARGEST_SPAN = 1500  # halving more than this still leaves the game's lines a pixel wide
SMALLEST_SPAN = 600  # under this, a dot is too few pixels from its cell's lines
LONGEST_SIDE = 8000  # px; OpenCV cannot sample from much longer strips
LIGHT_GREY = 128  # a middle brighter than this is a light theme


@dataclass(frozen=True, eq=False)
class View:
    colour: Pixels  # (height, width, 3)
    grey: Pixels  # (height, width), with the board's lines brighter than its background
    light: bool  # a light theme, so `grey` is inverted
    box: Box  # in the picture
    scale: float  # picture pixels to one of ours

    @property
    def span(self) -> float:
        return math.sqrt(self.grey.size)

    def to_picture(self, points: Floats) -> Floats:
        """(..., 2) points as (x, y), from view pixels to the picture's."""
        return np.asarray(points * self.scale + self._origin)

    def from_picture(self, points: Floats) -> Floats:
        return np.asarray((points - self._origin) / self.scale)

    @cached_property
    def _origin(self) -> Floats:
        """Where the middle of our first pixel lies in the picture."""
        return np.asarray(np.array(self.box[:2]) + (self.scale - 1) / 2)

    def margin(self, points: Floats) -> Floats:
        """How far inside the view each (x, y) lies, in pixels; negative outside."""
        height, width = self.grey.shape
        across, down = points[..., 0] + 0.5, points[..., 1] + 0.5
        return np.asarray(np.min([across, width - across, down, height - down], 0))


def make_view(picture: Pixels, box: Box) -> View:
    """That part of a (height, width, 3) RGB picture, in the theme of its middle."""
    left, top, width, height = box
    span = math.sqrt(width * height)
    # Whole factors only: OpenCV averages them several times faster.
    shrink = math.ceil(max(span / LARGEST_SPAN, max(width, height) / LONGEST_SIDE))
    grow = min(math.ceil(SMALLEST_SPAN / span), LONGEST_SIDE // max(width, height))
    part = picture[top : top + height, left : left + width]
    scale = 1.0
    if shrink > 1:
        size = max(1, width // shrink), max(1, height // shrink)
        part = part[: size[1] * shrink, : size[0] * shrink]
        part, scale = as_pixels(cv2.resize(part, size, interpolation=cv2.INTER_AREA)), shrink
    elif grow > 1:
        size = width * grow, height * grow
        part, scale = as_pixels(cv2.resize(part, size, interpolation=cv2.INTER_LINEAR)), 1 / grow
    grey = as_pixels(cv2.cvtColor(part, cv2.COLOR_RGB2GRAY))
    view = View(np.ascontiguousarray(part), grey, False, box, scale)
    rows, cols = grey.shape
    middle = grey[rows // 4 : rows - rows // 4 : 8, cols // 4 : cols - cols // 4 : 8]
    return themed(view, light=bool(np.median(middle) > LIGHT_GREY))


def themed(view: View, light: bool) -> View:
    """The same view, taken for a light or a dark theme."""
    return view if light == view.light else replace(view, grey=255 - view.grey, light=light)


def outlined(view: View) -> View:
    """The same view, with a line wherever two colours meet, as a chequered board's cells do."""
    smooth = cv2.GaussianBlur(view.colour, (3, 3), 0)
    steps = strongest_channel(as_pixels(cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, square(3))))
    # By its root, so that a faint step counts beside a dot's rim.
    return replace(view, grey=as_pixels(cv2.LUT(steps, as_pixels(np.sqrt(255 * np.arange(256))))))
