"""Paints what lies on a practice board: pipes, dots, signs and bridges."""

from dataclasses import dataclass
from random import Random

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.evidence.choices import Content
from flowvision.reading.pixels.raster import Ints
from training.canvas import Canvas, rounded
from training.lines import cell_outline, outward
from training.looks import BLACK, WHITE, PracticeLook, away_from, pair_colour
from training.plans import Plan

CIRCLE, SQUARE = rounded(2), rounded(40)
GLOW = (0.3, 0.45, 0.6, 0.7, 1)


@dataclass(frozen=True, eq=False)
class Pair:
    colour: Floats
    ends: tuple[int, int]
    drawn: list[tuple[int, int, int]]  # the steps of its way that the player has made


def random_pairs(plan: Plan, look: PracticeLook, rng: Random) -> list[Pair]:
    played = rng.choice([0, 0, 0, 0.3, 0.7, 0.7, 1] + [0.5, 0.7, 1, 1] * (look.tint > 0.3))
    kept = 1 if played == 1 else rng.choice([0.4, 0.7, 1])
    pairs: list[Pair] = []
    for way in plan.ways:
        if rng.random() < kept or len(pairs) < 2:
            steps = len(way) if played == 1 or rng.random() < 0.6 else rng.randint(1, len(way))
            drawn = way[:steps] if rng.random() < played else []
            pairs.append(Pair(pair_colour(rng, look), (way[0][0], way[-1][2]), drawn))
    return pairs


def contents(plan: Plan, pairs: list[Pair], look: PracticeLook) -> Ints:
    """By cell: what the classifier should say."""
    held = np.where(plan.inside, Content.EMPTY, Content.OUTSIDE)
    held[[cell for pair in pairs for _, _, cell in pair.drawn]] = Content.PIPE
    held[list(plan.bridges)] = Content.BRIDGE
    ends = [end for pair in pairs for end in pair.ends]
    held[ends] = Content.SIGN if look.sign_height else Content.DOT
    return np.asarray(held, np.int64)


def paint_tints(
    canvas: Canvas, plan: Plan, pairs: list[Pair], look: PracticeLook, rng: Random
) -> None:
    paleness = rng.choice([0, rng.uniform(0, 0.5)]) * (look.tint < 1)
    with canvas.translucent(look.tint):
        for pair in pairs if look.tint else ():
            colour = pair.colour + (WHITE - pair.colour) * paleness
            cells = {cell for step in pair.drawn for cell in step[::2]}
            dragged = look.tint < 1 and rng.random() >= 0.9  # such a pipe has no tint yet
            for cell in () if dragged else cells:
                canvas.fill(cell_outline(canvas, plan, cell), colour)


def paint_pipes(
    canvas: Canvas, plan: Plan, pairs: list[Pair], look: PracticeLook, rng: Random
) -> None:
    centres, gates = plan.ground.centres, plan.ground.ends.mean(1)
    one_colour = pair_colour(rng, look) if look.sign_height and rng.random() < 0.5 else None
    short = rng.choice([0, 0.3, 0.38, 0.45]) * (look.dot_radius == 0)  # of a bare sign
    askew = (
        np.array([rng.uniform(-0.08, 0.08) for _ in "xy"]) * (rng.random() < 0.1) * (not look.game)
    )
    for pair in (pair for pair in pairs if pair.drawn):
        colour = (pair.colour if one_colour is None else one_colour) * look.pipe_shade
        runs = [[centres[pair.ends[0]]]]
        for start, side, end in pair.drawn:
            if side in plan.warps:
                runs[-1].append(centres[start] + outward(plan, side) * rng.uniform(0.8, 1.2))
                runs.append([centres[end] - outward(plan, side) * rng.uniform(0.8, 1.2)])
            else:
                runs[-1].append(gates[side])
            runs[-1].append(centres[end])
        runs[0][0] = runs[0][0] + 2 * short * (runs[0][1] - runs[0][0])
        finished = pair.drawn[-1][2] == pair.ends[1]
        last = runs[-1]
        slip = -2 * short if finished else rng.choice([0, 0, 0, rng.uniform(-0.3, 0.6)])
        last[-1] = last[-1] + slip * (last[-1] - last[-2])
        lines = [np.array(run) + askew for run in runs]
        if look.pipe_style == "arc":
            lines = [_eased(line) for line in lines]
        canvas.stroke(map(canvas.place, lines), look.pipe_width, colour)
        for corner in np.concatenate(lines)[1:-1] if look.pipe_style == "square" else ():
            canvas.fill(canvas.place(corner + SQUARE * look.pipe_width / 2), colour)
        if look.pipe_style == "broken":
            ends = plan.ground.ends[[side for _, side, _ in pair.drawn]]
            canvas.stroke(canvas.place(ends), look.line_width, look.line)
        if not finished and look.dot_radius and rng.random() < 0.2:
            knob = look.dot_radius * rng.uniform(0.5, 0.72) * canvas.pitch
            canvas.fill(canvas.place(last[-1]) + CIRCLE * knob, colour)


def _eased(line: Floats) -> Floats:
    """With its corners cut, twice."""
    for _ in range(2):
        cuts = np.stack([3 * line[:-1] + line[1:], line[:-1] + 3 * line[1:]], 1) / 4
        line = np.concatenate([line[:1], cuts.reshape(-1, 2), line[-1:]])
    return line


def paint_bridges(
    canvas: Canvas, plan: Plan, pairs: list[Pair], look: PracticeLook, rng: Random
) -> None:
    across = np.linspace(-0.5, 0.5, 21)
    hump = rng.uniform(0.08, 0.14) * np.sqrt(np.clip(1 - (across / 0.19) ** 2, 0, 1))
    apart, width = rng.uniform(0.16, 0.21), look.line_width * rng.uniform(1, 3.5)
    rails = np.array([np.c_[across, offset - hump] for offset in (-apart, apart)])
    axis = 0 if rng.random() < 0.85 else 1
    rails, centres = rails[..., :: 1 - 2 * axis], plan.ground.centres
    over = {
        end: pair.colour
        for pair in pairs
        for start, _, end in pair.drawn
        if centres[start, 1 - axis] == centres[end, 1 - axis]
    }
    for cell in plan.bridges:
        deck = canvas.place(centres[cell] + np.concatenate([rails[0], rails[1, ::-1]]))
        canvas.fill(deck, over.get(cell, look.cell))
    lines = [line for cell in plan.bridges for line in canvas.place(centres[cell] + rails)]
    canvas.stroke(lines, min(width, 0.08), away_from(look.cell) * rng.uniform(0.75, 1))


def paint_dots(
    canvas: Canvas, plan: Plan, pairs: list[Pair], look: PracticeLook, rng: Random, slanted: bool
) -> None:
    """A `slanted` dot bends with its cell, as on the faces of a cube."""
    centres = plan.ground.centres
    colours = {end: pair.colour for pair in pairs for end in pair.ends}
    if look.game:
        _paint_ornaments(canvas, plan, colours, look, rng)
    stretch = np.array([1, 1 if look.game or rng.random() < 0.85 else rng.uniform(0.6, 1)])
    shape = rounded(look.dot_squareness) * stretch[:: rng.choice([1, -1])] * look.dot_radius
    rim = rng.choice([WHITE, BLACK, None])
    font, lettered, most = rng.randrange(5), rng.random() < 0.3 or look.game, rng.choice([9, 30])
    shift = np.array([rng.uniform(-0.1, 0.1), rng.uniform(-0.22, 0.1)]) * (rng.random() < 0.3)
    white_ink, outlined = rng.choice([True, False, None]), rng.random() < 0.12
    ticks, thickness = look.game and rng.random() < 0.1, rng.uniform(0.55, 0.88)
    for cell, colour in colours.items():
        middle = canvas.place(centres[cell])
        outline = canvas.place(centres[cell] + shape) - middle if slanted else shape * canvas.pitch
        body = colour if look.dot_colour is None else look.dot_colour
        if look.game and rng.random() < 0.015:  # repainted, so that its pipe no longer matches
            body = look.cell + rng.uniform(18, 40)
            canvas.fill(middle + outline * 1.25, look.cell)
        layers = {
            "hollow": [(1, body), (thickness, look.cell)],
            "rimmed": [(1, body * 0.6 if rim is None else rim), (max(thickness, 0.8), body)],
            "glossy": [(1, body * 0.7), (0.85, body), (0.55, body + 30), (0.25, body + 80)],
            "shadowed": [(1.2, (body + 3 * look.cell) / 4), (1, body)],
            "glowing": [(1.4 - 0.4 * lit, look.cell + (body - look.cell) * lit**2) for lit in GLOW],
            "ringed": [
                (1, body),
                (0.8, look.cell if rim is None else rim),
                (thickness - 0.2, body),
            ],
        }.get(look.dot_finish, [(1, body)])
        for scale, shade in layers if look.dot_radius else ():
            aside = (1 - scale) * 0.12 * canvas.pitch * (look.dot_finish == "glossy")
            canvas.fill(middle - aside + outline * scale, shade)
        if ticks and rng.random() < 0.5:
            tick = np.array([(-0.17, 0.02), (-0.05, 0.15), (0.18, -0.15)]) * canvas.pitch
            canvas.stroke([middle + tick], 0.06, BLACK)
        if not look.sign_height:
            continue
        ink = colour if look.ink is None else look.ink
        if look.dot_radius:
            under = layers[-1][1]
            ink = away_from(under) if white_ink is None else WHITE if white_ink else BLACK
            ink = ink if np.abs(ink - under).max() > 60 else away_from(under)
        sign = chr(ord("A") + rng.randrange(26)) if lettered else str(rng.randint(0, most))
        height = min(look.sign_height, 0.55 if len(sign) > 1 else 1)
        spot = middle + shift * canvas.pitch * (not look.game)
        if outlined and look.dot_radius:
            canvas.write(sign, spot, height, 255 - ink, font, bold=2)
        canvas.write(sign, spot, height, ink, font)


def _paint_ornaments(
    canvas: Canvas, plan: Plan, colours: dict[int, Floats], look: PracticeLook, rng: Random
) -> None:
    """The game's chains between dots, rings around them, and their ghosts beyond a warp."""
    centres, sides = plan.ground.centres, plan.ground.sides
    for first, second in sides.tolist() if rng.random() < 0.15 else ():
        if first in colours and second in colours:
            step = centres[second] - centres[first]
            links = (
                centres[[first, second]]
                + np.multiply.outer((-0.1, 0.1), step[::-1] * (-1, 1))[:, None]
            )
            canvas.stroke(canvas.place(centres[[first, second]])[None], 0.25, look.cell)
            canvas.stroke(canvas.place(links), 0.04, (colours[first] + colours[second]) / 3)
    for cell, colour in colours.items() if rng.random() < 0.08 else ():
        canvas.stroke(
            [canvas.place(centres[cell]) + CIRCLE * 0.42 * canvas.pitch], 0.04, colour / 2
        )
    for side, far in plan.warps.items():
        cell = int(sides[far][plan.flanks[far]][0])
        if cell in colours:
            step = outward(plan, side)
            middle = plan.ground.ends[side].mean(0) + step / 2
            canvas.fill(canvas.place(middle + CIRCLE * 0.35), colours[cell] * rng.uniform(0.3, 0.8))
            canvas.fill(
                canvas.place(middle + step * rng.uniform(0.05, 0.15) + CIRCLE * 0.36), look.cell
            )
