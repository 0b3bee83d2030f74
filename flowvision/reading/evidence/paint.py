"""What fills each cell: nothing, a pipe or a dot, told apart by the largest disc that fits."""

from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.pixels.raster import Flags, Ints, as_pixels, sample
from flowvision.reading.pixels.view import View

PATCH = 25  # samples across a cell: a dot's radius is 9 of them, a pipe's 4
PATCH_SPAN = 0.96  # cell widths, so that the patch stops short of the cell's lines
CORE_RADIUS = 0.25  # cell widths; a dot covers this disc, a pipe most of it
COLLAR_RADIUS = 0.31  # cell widths; from the core out to here, a pipe covers under half
RIM_RADIUS = 0.40  # cell widths; past this is background, but for pipes and lines
GROUND_RANK = 0.25  # share of the rim that is surely background, even between three walls
FAINTEST_PAINT = 0.24  # of the boldest paint: dark purple on its own tint has more, a streak less
FAINTEST_CONTRAST = 24  # levels of one channel
SMALLEST_DOT = 0.21  # cell widths of radius; the game's dots have 0.35 and its pipes 0.17
DOT_SIZE = 0.8  # of the board's usual dot: dots have 0.92 or more, a pipe's bend 0.69 or less
CLEAR_SIZE = 0.05  # a size this near DOT_SIZE could be either
MOST_SPILL = 0.62  # share of the ring outside a dot that may be painted, by pipes and chains
DARKEST_DOT = 0.5  # of the faintest paint; a camera's contrast leaves dark purple no more
DARK_PAINT = 0.4  # of the boldest paint; the brightest streaks stay under it
MOST_DARK_SPILL = 0.22  # share of a dark dot's halo; a streak's round end covers 0.3
HAZE = (0.28, 1.4)  # of a dark dot's contrast: a streak's soft edge; a wall is brighter
HALO = (1.1, 1.32)  # radii: just outside a dark dot, short of the lines that are as bright
DARK_DOT_SLACK = 0.1  # how far from 1 the size of a dot may be that is too faint for paint
OFF_CENTRE = 0.2  # cell widths between a dot's middle and its cell's
PIPE_PROBE = 0.1  # cell widths to either side of a side: past its line, short of a dot
SAME_PAINT = 0.3  # of its contrast: how much a pipe's colour may change across a side

_TICKS = np.linspace(-PATCH_SPAN / 2, PATCH_SPAN / 2, PATCH, dtype=np.float32)
_TICK = PATCH_SPAN / (PATCH - 1)
_OFFSETS = np.stack(np.meshgrid(_TICKS, _TICKS), -1)
_RADII = np.linalg.norm(_OFFSETS, axis=-1)
_CORE = np.flatnonzero(_RADII < CORE_RADIUS)[::2]
_COLLAR = np.flatnonzero((_RADII >= CORE_RADIUS) & (_RADII < COLLAR_RADIUS))
_RIM = np.flatnonzero(_RADII > RIM_RADIUS)[::2]


@dataclass(frozen=True, eq=False)
class Paint:
    """By cell of the mesh. Cells that were not looked at are black and unpainted."""

    colours: Floats  # (cells, 3): of the dot or pipe, else of the cell's middle
    sizes: Floats  # radius of the largest painted disc, over that of the board's usual dot
    spots: Floats  # (cells, 2): that disc's middle, in view pixels
    radii: Floats  # px: the radius that a dot has, or would have, in the cell
    painted: Flags
    faint: Flags  # nearly painted
    dots: Flags
    unclear: Flags  # neither plainly a dot nor plainly not
    crossed: Flags  # by side: a pipe runs over it


def find_paint(view: View, mesh: Mesh, wanted: Flags) -> Paint:
    count = len(wanted)
    colours, grounds = np.zeros((2, count, 3))
    rank = 1 - GROUND_RANK if view.light else GROUND_RANK
    grounds[wanted] = ground = _ranked(_patches(view, mesh, wanted, _RIM), rank)
    core, collar = (_ranked(_patches(view, mesh, wanted, zone)) for zone in (_CORE, _COLLAR))
    core_contrast, collar_contrast = (np.abs(zone - ground).max(1) for zone in (core, collar))
    boldest = np.maximum(core_contrast, collar_contrast).max(initial=0)
    faintest = max(FAINTEST_CONTRAST, FAINTEST_PAINT * boldest)
    # A letter may hide a dot's core, and only a dot covers the collar.
    colours[wanted] = np.where((collar_contrast > faintest)[:, None], collar, core)
    contrasts = np.abs(colours - grounds).max(1)
    bold, looked_at = contrasts > faintest, contrasts > DARKEST_DOT * faintest
    crossed = _crossed(view, mesh, grounds, faintest) & mesh.flanking(bold).any(1)
    # A streak of the background can be as strong as a dark dot, but it is neither round nor crisp.
    # Nor does it hide a line, as a dot's own pipe does.
    dark = (contrasts < DARK_PAINT * boldest) & (mesh.count(crossed) == 0)
    most_spill = np.where(dark, MOST_DARK_SPILL, MOST_SPILL)

    radii, offsets, compact = np.zeros(count), np.zeros((count, 2)), np.zeros(count, bool)
    patches = _patches(view, mesh, looked_at, np.arange(PATCH**2)).reshape(-1, PATCH, PATCH, 3)
    for cell, patch in zip(np.flatnonzero(looked_at), patches, strict=True):
        towards = colours[cell] - grounds[cell]
        shares = (patch - grounds[cell]) @ towards / (towards @ towards)  # 0 ground, 1 paint
        mask = _filled(shares > 0.5)
        radii[cell], offsets[cell] = _largest_disc(mask)
        if radii[cell] > SMALLEST_DOT:
            spread = np.linalg.norm(_OFFSETS - offsets[cell], axis=-1) / radii[cell]
            # The band between a letter's edge and the dot's own blurred one.
            colours[cell] = _ranked(patch[(spread > 0.6) & (spread < 0.85)][None])[0]
            ring = mask[(spread > 1.1) & (spread < 1.7)]
            if dark[cell]:
                halo = shares[(spread > HALO[0]) & (spread < HALO[1])]
                ring = as_pixels((halo > HAZE[0]) & (halo < HAZE[1]))
            compact[cell] = ring.sum() < most_spill[cell] * ring.size

    # Pipes on a bridge can be as wide as a dot, but a pipe never runs through a dot.
    through = mesh.count(crossed) > 1
    compact &= ~through
    usual = _usual_radius(radii[compact & bold])
    sizes = radii / (usual or np.inf)
    dots = compact & (sizes > DOT_SIZE) & (bold | (np.abs(sizes - 1) < DARK_DOT_SLACK))
    for cell in np.flatnonzero(dots & ~bold):  # so faint a dot needs a partner to be believed
        dots[cell] = (np.abs(colours[dots] - colours[cell]).max(1) < faintest / 2).sum() > 1
    unclear = (np.abs(sizes - DOT_SIZE) < CLEAR_SIZE) | ((sizes > DOT_SIZE) & ~dots)
    unclear &= ~through & (~dark | dots)
    painted = bold | dots
    faint = looked_at & ~painted
    spots = mesh.centres + (offsets[:, None] @ mesh.frames)[:, 0]
    return Paint(colours, sizes, spots, usual * mesh.widths, painted, faint, dots, unclear, crossed)


def _patches(view: View, mesh: Mesh, cells: Flags, samples: Ints) -> Pixels:
    """(cells, samples, 3)"""
    points = _OFFSETS.reshape(-1, 2)[samples] @ mesh.frames[cells].astype(np.float32)
    return sample(view.colour, points + mesh.centres[cells, None].astype(np.float32))


def _ranked(colours: Pixels, rank: float = 0.5) -> Floats:
    """(cells, samples, 3) to (cells, 3). Sorting bytes is several times faster than `median`."""
    ordered = np.sort(colours.transpose(0, 2, 1), axis=-1, kind="stable")
    return ordered[:, :, int(rank * colours.shape[1])].astype(float)


def _filled(painted: Flags) -> Pixels:
    """1 where the patch is painted, with letters filled in."""
    mask = as_pixels(painted)
    count, labels = cv2.connectedComponents(1 - mask, connectivity=4)
    parts = np.asarray(labels, np.int32)
    outside = np.zeros(count, bool)
    outside[parts[(_RADII > RIM_RADIUS - _TICK) & (mask == 0)]] = True
    return as_pixels(~outside[parts])


def _largest_disc(mask: Pixels) -> tuple[float, Floats]:
    """Its radius and its middle, in cell widths."""
    framed = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(0,))
    depth = cv2.distanceTransform(framed, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)[1:-1, 1:-1]
    depth = depth * (_RADII < OFF_CENTRE)
    deepest = float(depth.max())
    return deepest * _TICK, _OFFSETS[depth >= deepest - 0.5].mean(0)


def _usual_radius(radii: Floats) -> float:
    """Dots are the widest things of which a board has several."""
    if not len(radii):
        return 0.0
    among_the_widest = np.sort(radii)[-3:][0]
    return float(np.median(radii[radii > DOT_SIZE * among_the_widest]))


def _crossed(view: View, mesh: Mesh, grounds: Floats, faintest: float) -> Flags:
    across = mesh.normals[:, mesh.normals.shape[1] // 2] * PIPE_PROBE
    probes = sample(view.colour, mesh.gates + np.multiply.outer((-1, 0, 1), across)).astype(float)
    contrast = np.abs(probes[1, :, None] - grounds[mesh.sides]).max(-1).min(1)
    even = np.ptp(probes, axis=0).max(1) < SAME_PAINT * contrast
    return np.asarray(even & (contrast > faintest))
