"""The digits or letters on the dots: what they say, and how unlike each two look."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.evidence.text import CERTAIN, FOLDED, Word, read_words
from flowvision.reading.pixels.raster import as_pixels, label_parts, sample, square

SAMPLES = 56  # across a cell: a small digit is about 14 of them tall
SIGN_REACH = 0.45  # cell widths from the middle, short of the lines
INKED = 0.3  # of a cell's strongest ink
SAME_HUE = 0.97  # cosine between two departures from the paper's colour
SOFTNESS = 0.12  # of the signs' usual radius: blurs away where a stroke falls on the pixels
FARTHEST = 85  # between signs that share no ink, on CIELAB's scale: as far as red from blue
CROSSED_TRUST = 0.4  # of a gap, where a pipe runs over either sign
UNREAD = Word("", 0)


def measure_signs(
    picture: Pixels, spots: Floats, frames: Floats, papers: Floats
) -> tuple[list[Word], Floats]:
    """Each dot's sign, and (dots, dots) gaps between their shapes, which need not be legible.

    From each dot's middle, its cell's frame and the colour under its sign.
    """
    ticks = np.linspace(-SIGN_REACH, SIGN_REACH, SAMPLES)
    offsets = np.stack(np.meshgrid(ticks, ticks), -1)
    patches = sample(picture, spots[:, None, None] + offsets @ frames[:, None])
    departures = _without_circles(patches - papers[:, None, None], np.hypot(*offsets.T))
    inks, crossed = zip(*map(_ink, departures), strict=True)
    return list(map(_read, inks)), _shape_gaps(inks, crossed)


def spelled(signs: Sequence[Word]) -> list[str]:
    """Each certain sign as it is printed, or else "".

    The others tell a 0 from an O, or a C from a c. Where they do not, it is left unread.
    """
    texts = [text if chance > CERTAIN else "" for text, chance in signs]
    kinds = digits, ascii_uppercase, ascii_lowercase
    readings = [
        {kind: each for kind in kinds for each in kind if each.translate(FOLDED) == text}
        if len(text) < 2
        else {digits: text}
        for text in texts
    ]
    seen = Counter(kind for each in readings if len(each) == 1 for kind in each)
    # One digit among several letters is likelier a misreading, as of a g for a 9.
    used = {kind for kind in seen if seen[kind] > 1 or max(seen.values()) == 1} or {digits}
    fitting = ([text for kind, text in each.items() if kind in used] for each in readings)
    return [each[0] if len(each) == 1 else "" for each in fitting]


def _read(ink: Floats) -> Word:
    words = read_words(ink)
    is_sign = len(words) == 1 and re.fullmatch(r"[A-Za-z0]|[1-9]\d{0,2}", words[0].text)
    return words[0] if is_sign else UNREAD


def _shape_gaps(inks: Sequence[Floats], crossed: Sequence[bool]) -> Floats:
    moments = [cv2.moments(ink) for ink in inks]
    radius = np.median([np.sqrt((m["mu20"] + m["mu02"]) / (m["m00"] or 1)) for m in moments])
    shapes = []
    for ink, moment in zip(inks, moments, strict=True):
        middle = [moment[name] / (moment["m00"] or 1) for name in ("m10", "m01")]
        soft = cv2.GaussianBlur(ink, (0, 0), max(SOFTNESS * float(radius), 0.5))
        shape = cv2.getRectSubPix(soft, (SAMPLES, SAMPLES), middle).ravel()
        shapes.append(shape / (np.linalg.norm(shape) or 1))
    likeness = np.array(shapes) @ np.array(shapes).T
    trust = np.where(np.logical_or.outer(crossed, crossed), CROSSED_TRUST, 1)
    return np.asarray(FARTHEST * trust * np.sqrt(np.clip(1 - likeness, 0, None)), float)


def _without_circles(departures: Floats, radii: Floats) -> Floats:
    """The same circle around every sign would make them all alike. `radii` is by sample."""
    usual = np.median(departures, 0)
    ink = np.linalg.norm(usual, axis=-1)
    inked = cv2.dilate(as_pixels(ink > INKED * ink.max()), square(2)) > 0
    rings = (radii * SAMPLES / (2 * SIGN_REACH)).astype(int)
    shares = np.bincount(rings.ravel(), inked.ravel()) / np.bincount(rings.ravel())
    whole = [ring for ring in range(SAMPLES // 4, SAMPLES // 2) if shares[ring] > 1 - INKED]
    # A disc's surround is inked to the corners, and goes with all else that reaches in.
    # Bold digits that are much alike fill a ring too, but also the rings inside it.
    if not whole or inked[0, 0] or shares[whole[0] - 3] > 1 / 2:
        return departures
    hue = usual[inked & (rings == whole[0])].mean(0)
    lengths = np.linalg.norm(departures, axis=-1) * np.linalg.norm(hue)
    on_circle = (rings >= whole[0] - 2) & (departures @ hue > SAME_HUE * lengths)
    return np.asarray(departures * ~on_circle[..., None])


def _ink(departures: Floats) -> tuple[Floats, bool]:
    """The sign alone, without the pipe, the line or the ground that reaches in from outside.

    And whether one of those reaches the middle, where it may hide part of the sign.
    """
    ink = np.linalg.norm(departures, axis=-1).astype(np.float32)
    hues = departures / ink.clip(1)[..., None]
    middle = np.s_[SAMPLES // 4 : -SAMPLES // 4]
    inked = ink > INKED * ink[middle, middle].max()
    before = inked.copy()
    edge = np.ones(ink.shape, bool)
    edge[1:-1, 1:-1] = False
    while (inked & edge).any():
        start = np.unravel_index(np.argmax(ink * (inked & edge)), ink.shape)
        alike = hues @ hues[start] > SAME_HUE
        labels = label_parts(inked & alike)
        intruder = as_pixels(labels == labels[start])
        inked &= cv2.dilate(intruder, square(3)) == 0
        # Where it runs through a sign of another hue, it is taken out by linear unmixing.
        if intruder[middle, middle].any() and (inked & ~alike).sum() > (inked & alike).sum():
            own = departures[inked & ~alike].sum(0)
            shares = hues @ np.linalg.pinv([own / np.linalg.norm(own), hues[start]])
            ink *= shares[..., 0].clip(0, 1)
    crossed = bool((before & ~inked)[SAMPLES // 2, SAMPLES // 2])
    # A pipe's end leaves specks of its outline, which would pull the sign's middle aside.
    labels = label_parts(inked)
    if (central := labels[middle, middle]).any():
        inked &= np.isin(labels, central)
    return ink * as_pixels(cv2.dilate(as_pixels(inked), square(3))), crossed
