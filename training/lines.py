"""Paints an empty practice board: its cells, lines, walls and warps."""

from collections.abc import Iterable
from random import Random

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.pixels.raster import Flags, as_pixels
from training.canvas import Canvas, rounded
from training.grounds import Ground
from training.looks import PracticeLook, hue
from training.plans import Plan


def along(ends: Floats, shares: Floats) -> Floats:
    """(lines, 2, 2) ends to (lines, shares, 2) points."""
    return np.asarray(ends[:, :1] + shares[:, None] * (ends[:, 1:] - ends[:, :1]))


def cell_outline(canvas: Canvas, plan: Plan, cell: int) -> Floats:
    corners = plan.ground.corners[cell]
    ends = np.stack([corners, np.roll(corners, -1, 0)], 1)
    return canvas.place(along(ends, np.arange(3) / 3).reshape(-1, 2))


def paint_cells(canvas: Canvas, plan: Plan, look: PracticeLook, rng: Random) -> None:
    centres = plan.ground.centres
    for cell in np.flatnonzero(plan.inside).tolist() if not look.game else ():
        colour = look.cell + look.chequer * (centres[cell].sum() % 2) * np.sign(128 - look.cell)
        colour = colour + rng.gauss(0, look.mottle)
        gaps = look.tile and not look.hollow_tiles
        canvas.fill(cell_outline(canvas, plan, cell), look.line if gaps else colour)
        if look.tile and gaps:
            tile = centres[cell] + look.tile[0] * rounded(look.tile[1])
            if look.relief:
                canvas.fill(canvas.place(tile + look.relief), np.minimum(colour, look.line) * 0.85)
            canvas.fill(canvas.place(tile), colour)
    if look.streaks:
        _paint_streaks(canvas, canvas.place(centres), look.streaks, rng)


def _paint_streaks(canvas: Canvas, centres: Floats, count: int, rng: Random) -> None:
    """The game's backdrop: dim pipes, blurred in newer versions."""
    height, width = canvas.pixels.shape[:2]
    blur = rng.choice([0, 0, 0.1, 0.2, 0.3])
    shrink = 4 if blur else 1
    layer = np.zeros((height // shrink, width // shrink, 3), np.uint8)
    for _ in range(count):
        start = np.array([rng.uniform(0, width), rng.uniform(0, height)])
        thickness = rng.uniform(0.3, 1.4)
        if rng.random() < 0.4:  # its round end lies where a dot would
            start, thickness = rng.choice(centres), rng.uniform(0.5, 0.9)
        angle = rng.choice([0, 1, 2, 3] * 3 + [4 * rng.random()]) * np.pi / 2
        end = start + np.array([np.cos(angle), np.sin(angle)]) * rng.uniform(2, 9) * canvas.pitch
        colour = hue(rng, rng.choice([1, 1, 0]), rng.uniform(0.04, 0.3))
        ends = (np.array([start, end]) / shrink).astype(int).tolist()
        cv2.line(layer, ends[0], ends[1], colour.tolist(), round(thickness * canvas.pitch / shrink))
    if blur:
        blurred = cv2.GaussianBlur(layer, (0, 0), blur * canvas.pitch / shrink)
        layer = as_pixels(cv2.resize(blurred, (width, height)))
    cv2.add(canvas.pixels, layer, canvas.pixels)


def paint_lines(canvas: Canvas, plan: Plan, look: PracticeLook, rng: Random) -> None:
    ground, flanks = plan.ground, plan.flanks
    warps = np.isin(np.arange(len(flanks)), list(plan.warps))
    inner, border = flanks.all(1), (flanks.sum(1) == 1) & ~warps
    if look.aliased:
        starts, ends = ground.ends.transpose(1, 0, 2)
        # One rank for each grid line.
        ranks = np.where(starts == ends, starts + np.array([0, 100]), 0).sum(1)
        inner &= np.isin(ranks, [rank for rank in np.unique(ranks) if rng.random() < 0.65])
    dashes = rng.randint(4, 11)

    def draw(sides: Flags, width: float, colour: Floats, dashed: bool = False) -> None:
        shares = np.linspace(0, 1, 2 * dashes if dashed else 5)
        points = canvas.place(along(ground.ends[sides], shares))
        canvas.stroke(points.reshape(-1, 2, 2) if dashed else points, width, colour)

    if ground.lanes:
        _paint_lanes(canvas, ground, look, rng)
    shaped = plan.warps or (plan.inside != ground.box).any()
    style = look.border
    if look.game and (shaped or ground.shape != "square") and style == "line":
        style = rng.choice(["wall"] * 4 + ["outline"] * 4 + ["wall" if plan.warps else "line"])
    if look.tile and look.hollow_tiles:
        tile = look.tile[0] * rounded(look.tile[1])
        canvas.stroke(canvas.place(ground.centres[plan.inside, None] + tile), 0.04, look.line)
    elif not look.tile:
        far = np.isclose(ground.ends.mean(1), ground.corners[plan.inside].max((0, 1))).any(1)
        lined = {"none": False, "half": far ^ (rng.random() < 0.5)}.get(style, True)
        draw(inner | (border & lined), look.line_width, look.line, look.dashed)
        one_way = np.isclose(*ground.ends[..., rng.randrange(2)].T) & (look.uneven > 1)
        draw(np.asarray(inner & one_way), look.line_width * look.uneven, look.line, look.dashed)
    if style == "outline" and not plan.warps:
        draw(border, look.wall_width * rng.uniform(0.9, 1.2), look.line)
    elif style in ("wall", "outline"):
        draw(border, look.wall_width, look.wall)
    if plan.warps:
        # Short dashes overlap once their ends are rounded to pixels, which opacity makes up for.
        with canvas.translucent(rng.uniform(0.5, 1)):
            colour = look.line + (look.wall - look.line) * rng.choice([0, 0, rng.random()])
            draw(warps, look.line_width, colour, dashed=rng.random() < 0.95)
        _paint_run_ons(canvas, plan, look, rng)
    # A hole may have walls where the board has only an outline.
    holes = border & np.append(ground.box, False)[ground.sides].all(1)
    draw(plan.walls | holes & (look.game and rng.random() < 0.5), look.wall_width, look.wall)
    if look.spikes:
        starts, ends = ground.ends[plan.walls].transpose(1, 0, 2)
        aside = (ends - starts)[:, ::-1] * (-1, 1) * look.spikes
        spikes = np.stack([starts - aside, ends, starts + aside], 1)
        canvas.stroke(canvas.place(spikes), look.wall_width, look.wall)


def _paint_lanes(canvas: Canvas, ground: Ground, look: PracticeLook, rng: Random) -> None:
    """The deepest first. Their walls fade beneath each lane or cell that lies over them."""
    cells, lanes = np.split(ground.corners.astype(np.float32), [-ground.lanes])
    kept, softness = rng.uniform(0.08, 0.25), rng.uniform(0.03, 0.2) * canvas.pitch

    def fade(outlines: Iterable[Floats]) -> None:
        shade = np.zeros(canvas.pixels.shape[:2], np.float32)
        for outline in outlines:
            cv2.fillPoly(shade, [canvas.place(outline).round().astype(np.int32)], 1)
        shade = np.minimum(1, 1.5 * cv2.GaussianBlur(shade, (0, 0), softness))[..., None]
        canvas.pixels[:] = canvas.pixels + (1 - kept) * shade * (look.cell - canvas.pixels)

    for lane in lanes:
        fade([lane])
        canvas.stroke(canvas.place(lane[[[1, 2], [3, 0]]]), look.wall_width, look.wall)
    fade(
        cell
        for cell in cells
        if any(cv2.pointPolygonTest(lane, cell.mean(0), False) > 0 for lane in lanes)
    )


def outward(plan: Plan, side: int) -> Floats:
    """A step off the board, over one of its border's sides."""
    cell = plan.ground.sides[side][plan.flanks[side]][0]
    return np.asarray(2 * (plan.ground.ends[side].mean(0) - plan.ground.centres[cell]))


def _paint_run_ons(canvas: Canvas, plan: Plan, look: PracticeLook, rng: Random) -> None:
    """Beyond a warp the lines go on and fade, and those at the ends of a run of warps are walls."""
    starts: dict[tuple[float, ...], int] = {}
    for side in plan.warps:
        for end in plan.ground.ends[side]:
            key = (*end, *outward(plan, side))
            starts[key] = starts.get(key, 0) + 1
    rays, shared = np.array(list(starts)), np.array(list(starts.values())) > 1
    reach, steps, duty = rng.uniform(0.65, 1.05), 7, rng.uniform(0.3, 0.9)
    thick_ends, lasting = rng.random() < 0.9, rng.uniform(1, 2.4)
    for step in range(steps):
        shares = reach * np.array([step, step + duty]) / steps
        dashes = canvas.place(rays[:, None, :2] + shares[:, None] * rays[:, None, 2:])
        with canvas.translucent(min(1, lasting * (1 - step / steps))):
            canvas.stroke(dashes, look.line_width, look.line)
            if thick_ends:
                canvas.stroke(dashes[~shared], look.wall_width, look.wall)
