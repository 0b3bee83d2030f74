"""Gives a transparent picture a ground on which all that is drawn in it shows."""

import math

import cv2
import numpy as np
from PIL import Image

from flowvision.layout import Pixels

BLACK, GREY, WHITE = 0, 96, 255  # that grey is far from black ink and from the game's grey dots
DARK, LIGHT = 80, 215  # of 255: ink that is lost on black, and on white
SHAPE = np.ones((5, 5), np.uint8)  # pixels: thicker than the fringe that smoothing leaves
SAMPLE_SIDE = 2_000  # pixels: enough to judge by


def flattened(image: Image.Image) -> Pixels:
    """As RGB."""
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    rgba = np.asarray(image)
    # Some screen grabbers leave the channel at zero throughout, and mean nothing by it.
    if cv2.minMaxLoc(cv2.extractChannel(rgba, 3))[:2] in ((0, 0), (255, 255)):
        return np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB), np.uint8)
    step = math.ceil(max(image.size) / SAMPLE_SIDE)
    flat = Image.new("RGB", image.size, (_ground(rgba[::step, ::step]),) * 3)
    flat.paste(image, mask=image)
    return np.array(flat)


def _ground(rgba: Pixels) -> int:
    """Black, as in the game, unless the picture is light itself or is drawn in dark ink."""
    alpha, grey = rgba[..., 3], cv2.cvtColor(rgba, cv2.COLOR_RGBA2GRAY)
    is_clear = alpha < 128
    if is_clear.mean() < 1 / 2:  # it has a ground of its own, as a window within its shadow does
        return WHITE if np.median(grey[~is_clear]) > 128 else BLACK
    # Only what borders on the ground can be lost in it: not a white digit on a red dot.
    borders = cv2.dilate(is_clear.view(np.uint8), SHAPE) > 0
    ink = alpha * borders
    if 2 * ink[grey < DARK].sum() <= ink.sum():
        return BLACK
    is_white = (rgba.min(axis=2) > LIGHT).view(np.uint8)
    white_shapes = cv2.morphologyEx(is_white, cv2.MORPH_OPEN, SHAPE)
    return GREY if white_shapes[borders].any() else WHITE
