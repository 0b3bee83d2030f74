"""Two families of lines to the square lattices that best explain them."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.cell_shapes import SQUARE
from flowvision.reading.cells.hough import Family
from flowvision.reading.cells.lattice import Lattice
from flowvision.reading.pixels.limits import MOST_GUESSES, SAME_PITCH, SMALLEST_PITCH
from flowvision.reading.pixels.view import View

NEXT_LINES = 4  # how many lines on a line's neighbour may be; stray ones lie between
MOST_STRETCH = 1.9  # a cell's long side over its short one, in a photo taken askew


@dataclass(frozen=True)
class Comb:
    """Evenly spaced lines of one family."""

    teeth: tuple[tuple[int, int], ...]  # (place in the comb from 0, line of the family)
    pitch: float  # view pixels
    score: float


def fit_lattices(view: View, upright: Family, level: Family) -> Iterator[Lattice]:
    """A lattice through each two combs of about one pitch, the likeliest first."""
    scored = []
    for across, down in product(_combs(upright, level), _combs(level, upright)):
        stretch = max(across.pitch / down.pitch, down.pitch / across.pitch)
        if stretch < MOST_STRETCH:  # true cells are square, so any stretch costs
            scored.append((across.score * down.score / stretch, across, down))
    scored.sort(key=lambda entry: -entry[0])
    fitted = (_through_crossings(view, upright, level, *entry[1:]) for entry in scored)
    return filter(None, fitted)


def _combs(family: Family, other: Family) -> list[Comb]:
    lines = np.flatnonzero(family.kept)
    # The other family's vanishing point is what crowds these lines together.
    places = (family.offsets[lines] / (1 + other.fan * family.offsets[lines])).tolist()
    weights = np.sqrt(family.votes[lines]).tolist()
    found: dict[tuple[int, ...], Comb] = {}
    walked: set[tuple[int, int]] = set()
    for first in range(len(lines)):
        for second in range(first + 1, min(first + 1 + NEXT_LINES, len(lines))):
            if places[second] - places[first] < SMALLEST_PITCH or (first, second) in walked:
                continue
            teeth = _walk(places, first, second)
            members = tuple(line for _, line in teeth)
            walked.update(
                (near[1], far[1]) for near, far in pairwise(teeth) if far[0] == near[0] + 1
            )
            if len(teeth) > 2:
                own = sorted(weights[line] for line in members)
                missing = teeth[-1][0] + 1 - len(teeth)
                found[members] = Comb(
                    tuple((place, int(lines[line])) for place, line in teeth),
                    (places[members[-1]] - places[first]) / teeth[-1][0],
                    # A missing tooth costs a usual one, so that half the true pitch scores less.
                    sum(own) - missing * own[len(own) // 2],
                )
    kept: list[Comb] = []
    for comb in sorted(found.values(), key=lambda comb: -comb.score):
        if len(kept) < MOST_GUESSES and not any(_repeats(comb, better) for better in kept):
            kept.append(comb)
    return kept


def _walk(places: list[float], first: int, second: int) -> list[tuple[int, int]]:
    """Follow the spacing of two lines onwards, over one missing line at a time."""
    teeth = [(0, first), (1, second)]
    while teeth[-1][1] + 1 < len(places):
        place, last = teeth[-1]
        pitch = (places[last] - places[first]) / place
        for step in (1, 2):
            expected = places[last] + step * pitch
            after = bisect(places, expected, last + 1, len(places) - 1)
            miss, line = min((abs(places[line] - expected), line) for line in (after - 1, after))
            if miss < SAME_PITCH * pitch:
                teeth.append((place + step, line))
                break
        else:
            break
    return teeth


def _repeats(comb: Comb, better: Comb) -> bool:
    shared = {line for _, line in comb.teeth} & {line for _, line in better.teeth}
    return len(shared) > 1 and abs(comb.pitch / better.pitch - 1) < SAME_PITCH


def _through_crossings(
    view: View, upright: Family, level: Family, across: Comb, down: Comb
) -> Lattice | None:
    cols, col_lines = np.array(across.teeth).T
    rows, row_lines = np.array(down.teeth).T[:, :, None]
    col_offsets, row_offsets = upright.offsets[col_lines], level.offsets[row_lines]
    col_slopes = upright.tilt + upright.fan * col_offsets
    row_slopes = level.tilt + level.fan * row_offsets
    xs = (col_offsets + col_slopes * row_offsets) / (1 - col_slopes * row_slopes)
    ys = row_offsets + row_slopes * xs
    crossings = np.stack([xs, ys], -1).reshape(-1, 2) + (np.array(view.grey.shape[::-1]) - 1) / 2
    corners = np.stack(np.broadcast_arrays(cols, rows), -1).reshape(-1, 2) - 0.5
    seen = np.array([corners.min(0), corners.max(0)])
    if upright.tilt == upright.fan == level.tilt == level.fan == 0:
        # Medians, since a border may be cut and a tooth may be a row of text.
        pitches = np.array([_median_pitch(cols, col_offsets), _median_pitch(rows, row_offsets)])
        origin = np.median(crossings - corners * pitches, 0)
        return Lattice(SQUARE, np.vstack([np.c_[np.diag(pitches), origin], (0, 0, 1)]), seen)
    matrix, _ = cv2.findHomography(corners, crossings)
    return None if matrix is None else Lattice(SQUARE, np.asarray(matrix, np.float64), seen)


def _median_pitch(places: Floats, offsets: Floats) -> float:
    gaps, steps = (np.subtract.outer(each.ravel(), each.ravel()) for each in (offsets, places))
    return float(np.median(gaps[steps > 0] / steps[steps > 0]))
