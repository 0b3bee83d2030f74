"""How each side is drawn: not at all, as an ordinary line, or as a wall."""

from dataclasses import dataclass

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import is_square
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.pixels.raster import Flags
from flowvision.reading.pixels.strokes import STRETCH_SAMPLES, Strokes, measure_strokes
from flowvision.reading.pixels.view import View

# Weights are strengths over that of the board's ordinary line.
WALL = 2.3  # open sides weigh up to 1.9, and a board's dim outline about 3.3
INNER_WALL = 3.0  # between two cells there is no outline, and a wall weighs 4.5 or more
CLEAR_OF_WALL = 1.2  # a weight within this factor of the limit could be either
FAINTEST_WALL = 2  # times the threshold; beside lines that barely show, a streak's edge is no wall
FAINTEST = 0.2  # a line under a pipe's tint still has this
FADED = 0.3  # a side's weaker end over its stronger; lines beyond a warp fade to less
ORDINARY_RANK = 25  # percentile of the drawn sides that is surely no wall
ABOVE_GRAIN = 2  # times its usual strength, which grain seldom reaches at both ends of a side
THICKER = 1.2  # a wall's width over an ordinary line's, at least, however blurred both are
FEWEST_BLANK = 8  # sides with no line, to measure the grain on
LINED = 0.1  # share of sides drawn thin; with fewer, the game's own line stands in for theirs
GAME_LINE_WIDTH, GAME_LINE_CONTRAST = 1 / 450, 80.0  # of the view's span; grey levels
BLACK_RANK = 2  # percentile of the backgrounds that no pipe has tinted
MOST_RESTORED = 1.8  # times; glare lifts the background without taking from the line
EDGE_SLACK = 0.15  # cell widths by which a tight crop may cut into a cell, short of its dot
AT_EDGE = 0.05  # cell widths; nearer the picture's edge, a line may be cut or lost


@dataclass(frozen=True, eq=False)
class Sides:
    """By side of the mesh."""

    weights: Floats
    walls: Flags
    unclear: Flags  # it could be a wall or not
    stretches: Floats  # (sides, stretches): the weight of each; NaN outside the picture
    dashes: Floats  # ripple over contrast
    whole: Flags  # drawn at both ends
    middles: Flags  # and between them
    at_edge: Flags
    shown: Flags  # in the picture, or nearly
    strength: float  # of the ordinary line, in pixels times grey levels
    contrast: float  # of the ordinary line, in grey levels


def measure_sides(view: View, mesh: Mesh, likely: Flags, threshold: float) -> Sides:
    """The `likely` cells set the ordinary line."""
    strokes = measure_strokes(view.grey, mesh.courses, mesh.normals)
    inside = view.margin(mesh.courses[:, 1::STRETCH_SAMPLES]) > 0
    # A photo's grain gives some strength to every side, drawn or not.
    blank = (
        inside.all(1) & ~mesh.flanking(likely).any(1) & (np.median(strokes.contrast, 1) < threshold)
    )
    grain = float(np.median(strokes.strength[blank])) if blank.sum() >= FEWEST_BLANK else 0.0
    square = is_square(mesh)

    def typical(stretches: Floats) -> Floats:
        # Squares' ends are clear of pipes and dots. Other cells' corners are blurred together.
        return _ends(stretches).min(0) if square else np.median(stretches, 1)

    strengths, contrasts = typical(strokes.strength), typical(strokes.contrast)
    bare = contrasts if square else strokes.contrast[:, 2:-2].min(1)  # 0 where a pipe crosses
    drawn = mesh.flanking(likely).all(1) & (bare > threshold)
    thin = drawn & (
        strengths < WALL * np.percentile(strengths[drawn] if drawn.any() else 0, ORDINARY_RANK)
    )
    if thin.sum() > LINED * mesh.flanking(likely).all(1).sum():
        strength, contrast = float(np.median(strengths[thin])), float(np.median(contrasts[thin]))
        restored = typical(_on_black(strokes, thin, contrast))
        weights = restored / np.median(restored[thin])
    else:
        strength, contrast = GAME_LINE_WIDTH * view.span * GAME_LINE_CONTRAST, GAME_LINE_CONTRAST
        weights = strengths / strength
    faintest = max(FAINTEST * strength, ABOVE_GRAIN * grain)
    ends = _ends(strokes.strength if square else strokes.strength[:, [0, 0, -1, -1]])
    whole = (ends.min(0) > faintest) & (ends.min(0) > FADED * ends.max(0))
    if not square:
        whole |= strokes.strength[:, 1:-1].min(1) > faintest

    margins = view.margin(mesh.gates) / mesh.widths[mesh.sides[:, 0]]
    weights = np.where(contrasts > FAINTEST_WALL * threshold, weights, np.minimum(weights, 1))
    limits = np.where(mesh.flanking(mesh.count(~whole) == 0).all(1), INNER_WALL, WALL)
    unclear = (weights > limits / CLEAR_OF_WALL) & (weights < limits * CLEAR_OF_WALL)
    # Among tinted lines a bare one can weigh as much as a wall, but it is no thicker.
    unclear |= (weights > limits) & (strengths * contrast < THICKER * strength * contrasts)
    return Sides(
        weights=weights,
        walls=weights > limits,
        unclear=unclear,
        stretches=np.where(inside, (strokes.strength - grain) / strength, np.nan),
        dashes=strokes.ripple / np.maximum(np.median(strokes.contrast, 1), threshold),
        whole=whole,
        middles=np.median(strokes.strength[:, 2:-2], 1) > faintest,
        at_edge=margins < AT_EDGE,
        shown=margins > -EDGE_SLACK,
        strength=strength,
        contrast=contrast,
    )


def _ends(stretches: Floats) -> Floats:
    return np.stack([stretches[:, :2].mean(1), stretches[:, -2:].mean(1)])


def _on_black(strokes: Strokes, thin: Flags, contrast: float) -> Floats:
    """The strengths that the lines would have with no streak or pipe's tint behind them.

    Otherwise a dim outline over a streak would pass for an ordinary line, and the few untinted
    lines of a nearly finished board for walls.
    """
    black = np.percentile(strokes.ground[thin], BLACK_RANK)
    lost = (strokes.ground - black) / np.maximum(strokes.contrast, contrast)
    return np.asarray(strokes.strength * np.clip(1 + lost, 1, MOST_RESTORED))
