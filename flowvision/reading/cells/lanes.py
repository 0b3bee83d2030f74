"""Finds the lanes of windmills and overpasses among a board's regions.

A lane runs straight from one thin line, its mouth, to another, between two walls. A lower lane's
walls are solid at both mouths and fade between them, where something else bars its way.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import STATIONS, Mesh
from flowvision.reading.pixels.limits import MOST_MARKS
from flowvision.reading.pixels.raster import Flags, Ints, as_pixels, sample, square
from flowvision.reading.pixels.ridges import Ridges
from flowvision.reading.pixels.view import View

SOLID = 0.7  # of a wall's height; an ordinary line has half, and a wall beneath a lane a sixth
SHOWING = 0.6  # share of a lower lane's walls that shows at all; beneath two lanes they vanish
LEEWAY = 0.25  # mouths: how far a wall is surely solid, and how much a lane may widen
ALONG = np.linspace(0, 1, 64)  # where a lane is sampled


@dataclass(frozen=True, eq=False)
class Lane:
    mouths: tuple[int, int]  # sides of the mesh
    walls: Floats  # (2 walls, 2 ends, 2), in view pixels, from the first mouth to the second
    shown: float  # its walls' mean height over a solid wall's: the less, the deeper it lies
    lower: bool

    @property
    def outline(self) -> Floats:
        return np.concatenate([self.walls[0], self.walls[1, ::-1]])

    @property
    def length(self) -> float:
        return float(np.linalg.norm(np.diff(self.walls.mean(0), axis=0)))

    @property
    def width(self) -> float:
        return cv2.contourArea(self.outline.astype(np.float32)) / self.length

    def holds(self, points: Floats, slack: float = 0) -> Flags:
        """Which of (points, 2) lie in it, or within `slack` pixels of it."""
        outline = self.outline.astype(np.float32)
        return np.array([cv2.pointPolygonTest(outline, at, True) > -slack for at in points], bool)


def find_lanes(view: View, ridges: Ridges, mesh: Mesh, thick: Flags) -> list[Lane]:
    """The lower lanes and the single lanes over them, the deepest first."""
    if not thick.any():
        return []
    # Two walls that meet at a sharp angle are too wide for a ridge, so they get a wider top-hat.
    # Both are spread, as a corner's place is known only to about a wall's width.
    broad = cv2.morphologyEx(view.grey, cv2.MORPH_TOPHAT, square(2 * ridges.widest + 1))
    heights, bars = (
        as_pixels(cv2.dilate(each, square(ridges.widest // 2 | 1)))
        for each in (broad, ridges.height)
    )
    wall = float(np.median(sample(heights, mesh.courses[thick])))
    ends = _ends(mesh)
    # Where two walls run together, a side between them has no ridge of its own.
    thin = ~thick & (sample(heights, mesh.courses) < SOLID * wall).any(1)
    mouths = np.flatnonzero(thin & (sample(heights, ends) > SOLID * wall).all(1))
    if len(mouths) > MOST_MARKS:
        return []
    found = _between(mouths, ends, heights, bars, wall, ridges.threshold)
    # A bridge's rails are no longer than its cell.
    found = [lane for lane in found if lane.length > mesh.widths[0] + lane.width]
    lower = _plainest([lane for lane in found if lane.lower])
    if not lower:
        return []
    # A faded wall may pass for a mouth of the lane above it.
    beneath = np.any([lane.holds(mesh.gates, ridges.widest) for lane in lower], 0)
    upper = [
        lane
        for lane in found
        if not lane.lower
        and not beneath[list(lane.mouths)].any()
        and any(other.holds(_along(lane.walls.mean(0))).any() for other in lower)
    ]
    return sorted(lower, key=lambda lane: lane.shown) + _plainest(upper)


def _ends(mesh: Mesh) -> Floats:
    """(sides, 2, 2): each side's corners, which its course stops short of."""
    stops = mesh.courses[:, [0, -1]]
    return np.asarray(stops + (stops - stops[:, ::-1]) * STATIONS[0] / np.ptp(STATIONS))


def _along(segments: Floats) -> Floats:
    """(..., 2 ends, 2) to (..., samples, 2)."""
    return np.asarray(np.c_[1 - ALONG, ALONG] @ segments)


def _between(
    mouths: Ints, ends: Floats, heights: Pixels, bars: Pixels, wall: float, faintest: int
) -> list[Lane]:
    """Every two mouths that a lane could join. `bars` holds walls alone, and no pipes."""
    pairs = mouths[np.stack(np.triu_indices(len(mouths), 1), 1)]
    near, far = ends[pairs[:, 0]], ends[pairs[:, 1]]
    ahead = far.mean(1) - near.mean(1)
    lengths = np.linalg.norm(ahead, axis=1)
    across = ahead[:, ::-1] * (-1, 1) / lengths[:, None].clip(1)
    # Signed, so that a mouth whose ends come in the other order can be turned round.
    first, second = (((mouth[:, 1] - mouth[:, 0]) * across).sum(1) for mouth in (near, far))
    far = np.where((first * second < 0)[:, None, None], far[:, ::-1], far)
    spans = np.linalg.norm(near[:, 1] - near[:, 0], axis=1)
    straight = np.abs(np.abs(first) - np.abs(second)) < LEEWAY * spans
    kept = straight & (np.abs(first) > spans / 2)
    walls = np.stack([near, far], 2)[kept]

    profiles = sample(heights, _along(walls))  # (pairs, 2 walls, samples)
    solid = profiles > SOLID * wall
    from_mouth = np.minimum(ALONG, 1 - ALONG) * (lengths / spans)[kept, None]
    at_mouths = (solid.all(1) | (from_mouth > LEEWAY)).all(1)
    barred = (sample(bars, _along(walls.mean(1))) > SOLID * wall).any(1)
    unbroken = solid.all((1, 2))
    lower = barred & np.all((~solid).any(2), 1) & ((profiles > faintest).mean(2).min(1) > SHOWING)
    return [
        Lane(tuple(pairs[kept][rank]), walls[rank], profiles[rank].mean() / wall, bool(lower[rank]))
        for rank in np.flatnonzero(at_mouths & (lower | (unbroken & ~barred)))
    ]


def _plainest(lanes: list[Lane]) -> list[Lane]:
    """One to a mouth: that whose walls show best, of those that run through no other mouth."""

    def overruns(lane: Lane, other: Lane) -> bool:
        shared = set(lane.mouths) & set(other.mouths)
        return len(shared) == 1 and bool(lane.holds(other.walls.mean(0), LEEWAY * lane.width).all())

    chosen: list[Lane] = []
    for lane in sorted(lanes, key=lambda lane: -lane.shown):
        taken = any(set(lane.mouths) & set(other.mouths) for other in chosen)
        if not taken and not any(overruns(lane, other) for other in lanes):
            chosen.append(lane)
    return chosen
