"""Small operations on pixels that several stages share."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from flowvision.layout import Floats, Pixels

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Labels = NDArray[np.int32]
Spots = NDArray[np.complex64]  # points as x + iy, since NumPy is slow along an axis of two

MOST_SHAPES = 2000  # discs or regions in one view; more is a texture, not a board
LOW_RANK = 25  # percentile that is an ordinary line or a narrow cell, and no wall, text or oddity
CIRCLE = np.exp(1j * (np.arange(24) + 0.5) * np.pi / 12)[:, None].view(float)  # (24, 2) points
SAMPLES_PER_ROW = 1024  # `cv2.remap` takes under 32,768 rows and columns


def as_pixels(image: ArrayLike) -> Pixels:
    return np.asarray(image, np.uint8)


def as_spots(points: Floats) -> Spots:
    return np.ascontiguousarray(points, np.float32).view(np.complex64)[..., 0]


def as_points(spots: ArrayLike) -> Floats:
    return np.asarray(spots, np.complex64)[..., None].view(np.float32)


def square(side: int) -> Pixels:
    """A window for morphology."""
    return np.ones((side, side), np.uint8)


def sample(image: Pixels, points: NDArray[np.floating]) -> Pixels:
    """The image at (..., 2) points, interpolated. Past its edge all is black."""
    flat = points.reshape(-1, 2)
    rows = len(flat) // SAMPLES_PER_ROW + 1
    padded = np.empty((rows * SAMPLES_PER_ROW, 2), np.float32)
    padded[: len(flat)], padded[len(flat) :] = flat, 0
    taken = cv2.remap(image, padded.reshape(rows, -1, 2), None, cv2.INTER_LINEAR)
    channels = image.shape[2:]
    values = as_pixels(taken).reshape(-1, *channels)[: len(flat)]
    return values.reshape(*points.shape[:-1], *channels)


def weakest_channel(colour: Pixels) -> Pixels:
    red, green, blue = cv2.split(colour)
    return as_pixels(cv2.min(cv2.min(red, green), blue))


def strongest_channel(colour: Pixels) -> Pixels:
    red, green, blue = cv2.split(colour)
    return as_pixels(cv2.max(cv2.max(red, green), blue))


def clearance(mask: ArrayLike) -> NDArray[np.float32]:
    """Each pixel's distance from the nearest one outside the mask."""
    return np.asarray(
        cv2.distanceTransform(as_pixels(mask), cv2.DIST_L2, cv2.DIST_MASK_5), np.float32
    )


def label_parts(mask: ArrayLike, connectivity: int = 8) -> Labels:
    """Each pixel's connected part, from 1."""
    return np.asarray(cv2.connectedComponents(as_pixels(mask), None, connectivity)[1], np.int32)


def parts(mask: ArrayLike) -> tuple[Labels, Labels]:
    """The labels, and by part its left, top, width, height and area, at four times the cost."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(as_pixels(mask), connectivity=8)
    return np.asarray(labels, np.int32), np.asarray(boxes, np.int32)


def part_boxes(mask: Pixels) -> Ints:
    """(parts, 2, 2): each connected part's corner and size, far quicker than `parts` gives them."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    # A hole's runs the other way round. OpenCV's own hierarchy takes quadratic time on noise.
    outer = (each for each in outlines if cv2.contourArea(each, oriented=True) <= 0)
    return np.array(list(map(cv2.boundingRect, outer)), np.int64).reshape(-1, 2, 2)


def longer_than(mask: ArrayLike, length: float) -> Flags:
    """The mask without its parts that fit in a square of this many pixels."""
    labels, boxes = parts(mask)
    kept = boxes[:, 2:4].max(1) > length
    kept[0] = False
    return np.asarray(np.take(kept, labels))


def connected_groups(linked: Flags) -> list[Flags]:
    """The items that hang together, in twos or more, by a symmetric (items, items) table."""
    groups, left = [], linked.sum(1) > 1
    while left.any():
        group = front = np.arange(len(left)) == left.argmax()
        while (front := linked[front].any(0) & ~group).any():
            group = group | front
        groups.append(group)
        left &= ~group
    return groups
