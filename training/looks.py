"""How a practice board is drawn: as the game does, as a look-alike app, or as Numberlink."""

import colorsys
import math
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from flowvision.layout import Floats

WHITE, BLACK = np.full(3, 255.0), np.zeros(3)


@dataclass(frozen=True, eq=False)
class PracticeLook:
    page: Floats  # the colour around the board
    cell: Floats
    line: Floats
    line_width: float
    wall: Floats
    wall_width: float
    border: str  # drawn as a "line", as a "wall", a wider line ("outline"), "half" or "none"
    spikes: float = 0.0  # how far a wall swells to either flank, as where a hole ends in a point
    streaks: int = 0
    dashed: bool = False
    uneven: float = 1.0  # how much wider the lines one way are than the others
    aliased: bool = False  # scaled down crudely, so that some whole lines are lost
    tile: tuple[float, float] | None = None  # radius and squareness, where cells are tiles
    hollow_tiles: bool = False
    chequer: float = 0.0  # grey levels between every other cell
    mottle: float = 0.0  # grey levels by which each cell departs from the rest
    relief: float = 0.0  # how far a tile's shadow falls
    wallpaper: float = 0.0  # opacity of a texture over the page and the cells
    dot_radius: float = 0.35  # 0 where a pair is marked by its sign alone
    dot_squareness: float = 2.0
    dot_finish: str = "flat"  # or "hollow", "rimmed", "glossy", "shadowed", "glowing", "ringed"
    dot_colour: Floats | None = None  # where all pairs share one
    sign_height: float = 0.0  # of the digit or letter on each dot
    ink: Floats | None = None  # of the signs; None gives each its pair's colour, or a contrast
    pipe_width: float = 0.33
    pipe_style: str = "round"  # or "square", "arc", "broken"
    pipe_shade: float = 1.0  # against its dots' colour
    tint: float = 0.0  # opacity of a pipe's colour over its cells
    game: bool = False


def between(rng: Random, least: float, most: float) -> float:
    """Evenly by ratio."""
    return least * math.exp(rng.random() * math.log(most / least))


def hue(rng: Random, saturation: float, value: float) -> Floats:
    return np.array([255 * each for each in colorsys.hsv_to_rgb(rng.random(), saturation, value)])


def any_colour(rng: Random) -> Floats:
    return hue(
        rng, rng.choice([0, rng.random(), 1]), rng.choice([0, 1, rng.random(), rng.random()])
    )


def away_from(colour: Floats) -> Floats:
    return WHITE if colour.mean() < 128 else BLACK


def pair_colour(rng: Random, look: PracticeLook) -> Floats:
    if rng.random() < 0.04:  # nearly the cell's own colour
        return look.cell + np.sign(away_from(look.cell) - 1) * rng.uniform(16, 45)
    while True:
        saturation = rng.choice([1, 1, 1, rng.uniform(0.3, 1), 0])
        colour = hue(rng, saturation, rng.choice([1, 1, rng.uniform(0.4, 1)]))
        if np.abs(colour - look.cell).max() > 45:
            return colour


def game_look(rng: Random) -> PracticeLook:
    ground = hue(rng, rng.random(), rng.choice([0, 0, 0, 0.03, 0.1]))
    wall = hue(rng, rng.uniform(0.25, 0.6), rng.uniform(0.85, 1))
    line_width = between(rng, 0.009, 0.05)
    line = wall - rng.choice([0, rng.uniform(0, 0.2)]) * (wall.max() - wall.min())  # less pale
    line *= rng.uniform(0.35, 0.6) if rng.random() < 0.9 else rng.uniform(0.15, 0.7)
    return PracticeLook(
        page=ground,
        cell=ground,
        line=line,
        line_width=line_width,
        wall=wall,
        wall_width=min(0.15, line_width * rng.uniform(1.9, 4.2)),
        border=rng.choice(["line", "line", "outline", "wall"]),
        streaks=rng.choice([0, 3, 6, 10]),
        dot_radius=rng.uniform(0.31, 0.38),
        sign_height=rng.uniform(0.3, 0.45) * (rng.random() < 0.12),
        pipe_width=rng.uniform(0.26, 0.38),
        pipe_style=rng.choice(["round", "round", "round", "arc"]),
        tint=rng.choice([0, *(rng.uniform(0.1, most) for most in (0.3, 0.3, 0.6, 0.6))]),
        game=True,
    )


def app_look(rng: Random) -> PracticeLook:
    cell = rng.choice(
        [BLACK, WHITE, hue(rng, rng.random() / 2, rng.uniform(0.05, 0.3))] * 2
        + [hue(rng, rng.random() / 8, rng.uniform(0.75, 1))] * 2
        + [any_colour(rng)]
    )
    towards = away_from(cell) if rng.random() < 0.7 else any_colour(rng)
    if np.abs(towards - cell).mean() < 25:
        towards = away_from(cell)
    line_width = between(rng, 0.012, 0.1)
    share = max(between(rng, 0.08, 1), min(1, 0.2 / line_width / np.abs(towards - cell).mean()))
    line = cell + (towards - cell) * rng.choice([share, share, 1])
    tiled = rng.random() < 0.3
    tile = rng.choice([rng.uniform(0.42, 0.49)] * 3 + [rng.uniform(0.22, 0.42)] * 2)
    squareness = rng.choice([40, 40, 8, 5, 3, 2])
    look = PracticeLook(
        page=line
        if tiled and rng.random() < 0.7
        else rng.choice([cell, cell, line, any_colour(rng)]),
        cell=cell,
        line=line,
        line_width=line_width,
        wall=rng.choice([line, away_from(cell), any_colour(rng)]),
        wall_width=min(0.2, line_width * rng.uniform(1.5, 6)),
        border=rng.choice(["line"] * 4 + ["wall", "wall", "none", "none", "half"]),
        dashed=rng.random() < 0.1,
        uneven=rng.uniform(1.3, 3) if rng.random() < 0.25 and line_width < 0.04 else 1,
        tile=(tile, squareness) if tiled else None,
        hollow_tiles=tiled and tile > 0.42 and rng.random() < 0.25,
        chequer=rng.uniform(5, 35) * (rng.random() < 0.1),
        mottle=rng.uniform(1, 5) * (rng.random() < 0.08),
        relief=rng.uniform(0.01, 0.04) * (rng.random() < 0.3),
        wallpaper=rng.uniform(0.04, 0.25) * (rng.random() < 0.12),
        dot_radius=rng.choice([rng.uniform(0.27, 0.46)] * 3 + [rng.uniform(0.14, 0.27)]),
        dot_squareness=rng.choice([2] * 8 + [1.2, 4, 40]),
        dot_finish=rng.choice(
            ["flat"] * 6 + ["hollow", "rimmed", "rimmed", "glossy", "shadowed", "glowing", "ringed"]
        ),
        pipe_style=rng.choice(["round", "round", "square", "square", "arc", "broken"]),
        pipe_shade=rng.choice([1, 1, 1, rng.uniform(0.5, 1.6)]),
        tint=rng.choice([0, 0, rng.uniform(0.1, 0.6)]),
    )
    if tiled:
        look = replace(look, dot_radius=min(tile, look.dot_radius))
    if rng.random() < (0.45 if tiled else 0.18):  # whole coloured cells
        whole = look.tile or (0.5 - line_width / 2, 40)
        look = replace(look, dot_radius=whole[0], dot_squareness=whole[1], tint=0)
    width = min(
        0.5, 2 * look.dot_radius * rng.choice([rng.uniform(0.3, 0.72), between(rng, 0.1, 0.5)])
    )
    return replace(look, pipe_width=width)


def numbers_look(rng: Random) -> PracticeLook:
    look = app_look(rng)
    if rng.random() < 0.45:  # as in print
        line = WHITE * rng.uniform(0, 0.8)
        look = replace(look, page=WHITE, cell=WHITE, line=line, wall=BLACK, tile=None, chequer=0)
    marking = rng.choice(["bare", "bare", "bare", "plain", "coloured", "coloured"])
    if marking == "bare":
        ink = rng.choice([away_from(look.cell)] * 3 + [None])
        look = replace(look, dot_radius=0, ink=ink, sign_height=rng.uniform(0.22, 0.68))
    else:
        radius = max(0.3, look.dot_radius)
        look = replace(look, dot_radius=radius, sign_height=radius * rng.uniform(0.45, 1.35))
    if marking == "bare" and look.ink is not None and rng.random() < 0.3:  # painted cells
        return replace(look, tint=1, pipe_width=0.01, pipe_shade=1)
    if marking == "plain":
        shade = look.cell + (away_from(look.cell) - look.cell) * rng.choice([0.1, 0.2, 0.3, 1])
        look = replace(look, dot_colour=shade)
    return replace(look, pipe_width=between(rng, 0.04, 0.3), tint=look.tint * (rng.random() < 0.3))
