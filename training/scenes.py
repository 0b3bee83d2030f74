"""One practice picture, with the mesh that a cell finder would give and the truth of each part."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import NO_CELL, STATIONS, Mesh
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.pixels.raster import Flags, Ints, sample
from training import clutter, covers, lines, pieces
from training.camera import degrade
from training.canvas import Canvas, random_bend
from training.looks import PracticeLook, app_look, game_look, numbers_look
from training.plans import Plan, random_plan

CUT_SLACK = 0.2  # cell widths that a crop may take off a border which still counts as seen


@dataclass(frozen=True, eq=False)
class PracticeMesh(Mesh):
    found: Flags  # the cells that a finder would have seen for itself

    @property
    def likely(self) -> Flags:
        return self.found


@dataclass(frozen=True, eq=False)
class PracticeScene:
    picture: Pixels
    mesh: Mesh
    contents: Ints  # by cell
    lines: Ints  # by side


def random_scene(seed: int) -> PracticeScene:
    rng = Random(seed)
    look = rng.choice([game_look] * 11 + [app_look] * 5 + [numbers_look] * 4)(rng)
    shape, bent = "square", False
    if look.game:
        shape = rng.choice(["square"] * 15 + ["hex"] * 3 + ["crossing"] * 2 + ["triangle"])
        bent = shape in ("triangle", "crossing") or rng.random() < 0.2
    elif not look.tile and look.dot_squareness == 2 and rng.random() < 0.1:
        shape, look = "hex", replace(look, chequer=0, dot_radius=min(look.dot_radius, 0.42))
    if bent:
        look = replace(look, border="wall", dot_radius=look.dot_radius * rng.uniform(0.7, 1))
        look = replace(look, spikes=rng.uniform(0.03, 0.15) * (rng.random() < 0.3))
    features = look.game and rng.random() < 0.78
    # With no lines to be seen, a board is read only if it fills the picture.
    lineless = not (features or bent or look.tile) and shape == "square" and rng.random() < 0.05
    if lineless:
        look = replace(look, line=look.cell, border="none")
    elif look.game and not (features or bent) and shape == "square" and rng.random() < 0.35:
        look = replace(look, line=look.line * rng.uniform(0.12, 0.7), tint=rng.uniform(0.2, 0.55))
        look = replace(look, aliased=rng.random() < 0.4)
    tiled = look.tile and look.page is not look.cell
    holes = rng.random() < (0.4 if features else 0.15 if tiled and not lineless else 0)
    plan = random_plan(rng, shape, holes, features, straight=not bent)
    bend = random_bend(rng, plan.ground) if bent else None
    canvas = Canvas(
        plan.ground, rng.uniform(32, 54), bend, margin=0.8 if bent else rng.choice([1.5, 2.6, 3.4])
    )
    corners = canvas.place(plan.ground.corners[plan.inside].reshape(-1, 2))
    bounds = np.array([corners.min(0), corners.max(0)])

    contents = _paint(canvas, plan, look, bounds, rng, slanted=bent and rng.random() < 0.3)
    if not bent and not plan.warps and rng.random() < 0.06:
        clutter.paint_neighbour(canvas, bounds, rng)
    truth = _lines(plan)
    mesh = _mesh(canvas, plan, rng, bent)
    if rng.random() < 0.37 and not lineless:
        cover = covers.paint_cover(canvas, plan, look, bounds, bent, rng)
        _mark_covered(cover, mesh, contents, truth)
    near = _random_window(rng, plan, bent)
    if not bent and not lineless and rng.random() < 0.05:
        mesh = _moved(mesh, *_wrong_lattice(rng, canvas.pitch, bounds))
        contents[:], truth[:] = Content.OUTSIDE, Line.NONE
    elif rng.random() < 0.02:
        clutter.paint_texture(canvas, 1, rng)
        contents[:], truth[:] = Content.OUTSIDE, Line.NONE

    (left, top), (right, bottom) = _random_crop(rng, canvas, bounds, bool(plan.warps), lineless)
    strength = np.abs(look.line - look.cell).mean() * (0.1 if look.tile else look.line_width)
    picture, scale = canvas.pixels[top:bottom, left:right], 1.0
    if rng.random() < 0.85:
        harsh = strength > (0.4 if look.game else 0.7)
        picture, scale = degrade(picture, canvas.pitch, rng, harsh)
    mesh = _moved(mesh, scale, (0.5 - np.array([left, top])) * scale - 0.5)
    return _in_picture(PracticeScene(picture, mesh, contents, truth), near, rng)


def _paint(
    canvas: Canvas, plan: Plan, look: PracticeLook, bounds: Floats, rng: Random, slanted: bool
) -> Ints:
    pairs = pieces.random_pairs(plan, look, rng)
    canvas.fill(clutter.rectangle(np.zeros(2), np.array(canvas.pixels.shape[1::-1])), look.page)
    clutter.paint_furniture(canvas, bounds, look, rng)
    lines.paint_cells(canvas, plan, look, rng)
    if look.wallpaper:
        clutter.paint_texture(canvas, look.wallpaper, rng)
    # Old versions of the game tint over the lines, and all but hide them.
    tints_first = rng.choice([True, True, False])
    if tints_first:
        pieces.paint_tints(canvas, plan, pairs, look, rng)
    lines.paint_lines(canvas, plan, look, rng)
    if not tints_first:
        pieces.paint_tints(canvas, plan, pairs, look, rng)
    across_signs = not look.dot_radius and look.pipe_width < 0.12 and rng.random() < 0.5
    if not across_signs:
        pieces.paint_pipes(canvas, plan, pairs, look, rng)
    pieces.paint_bridges(canvas, plan, pairs, look, rng)
    pieces.paint_dots(canvas, plan, pairs, look, rng, slanted)
    if across_signs:
        pieces.paint_pipes(canvas, plan, pairs, look, rng)
    for pair in rng.sample(pairs, min(len(pairs), rng.choice([0, 0, 0, 1, 2]))):
        cell = pair.drawn[-1][2] if pair.drawn else pair.ends[0]
        clutter.paint_touch(canvas, canvas.place(plan.ground.centres[cell]), pair.colour, rng)
    for spot in rng.choices(plan.ground.centres[plan.inside], k=rng.choice([0, 0, 0, 1, 2])):
        clutter.paint_pointer(canvas, canvas.place(spot), rng)
    return pieces.contents(plan, pairs, look)


def _lines(plan: Plan) -> Ints:
    truth = np.array([Line.NONE, Line.BORDER, Line.OPEN])[plan.flanks.sum(1)]
    truth[plan.walls] = Line.WALL
    truth[list(plan.warps)] = Line.WARP
    return np.asarray(truth, np.int64)


def _mesh(canvas: Canvas, plan: Plan, rng: Random, bent: bool) -> Mesh:
    """As a finder gives it: a little off, and for regions with one width and upright frames."""
    ground, noise = plan.ground, np.random.default_rng(rng.getrandbits(32))
    pitch = canvas.pitch * (rng.uniform(0.8, 1.35) if bent else 1)
    error = rng.choice([0.005, 0.015, 0.03]) * pitch
    centres = canvas.place(ground.centres)
    courses = canvas.place(lines.along(ground.ends, STATIONS))
    tangents = np.gradient(courses, axis=1)
    normals = (
        pitch
        * tangents[..., ::-1]
        * (-1, 1)
        / np.linalg.norm(tangents, axis=-1)[..., None].clip(1e-6)
    )
    if bent:
        centres = centres + noise.normal(0, 2.5 * error, centres.shape)
        courses = courses + noise.normal(0, error / 2, (len(courses), 1, 2))
        wobble = noise.normal(0, 0.12, (len(courses), 1, 1))
        normals = normals + wobble * normals[..., ::-1] * (-1, 1)
    frames = np.tile(np.eye(2) * pitch, (len(centres), 1, 1))
    mesh = Mesh(centres, frames, (), ground.sides, courses, normals)
    stretch = 1 + noise.normal(0, error / pitch / 4)
    return _moved(mesh, stretch, noise.normal(0, error, 2) + centres.mean(0) * (1 - stretch))


def _moved(mesh: Mesh, scale: float, shift: Floats) -> Mesh:
    return replace(
        mesh,
        centres=mesh.centres * scale + shift,
        frames=mesh.frames * scale,
        courses=mesh.courses * scale + shift,
        normals=mesh.normals * scale,
    )


def _random_window(rng: Random, plan: Plan, bent: bool) -> Flags:
    """The cells to learn from. Where a lattice's mesh ends must tell nothing of the board."""
    centres = plan.ground.centres
    if bent or rng.random() < 0.1:
        gaps = np.linalg.norm(centres[:, None] - centres[plan.inside], axis=-1).min(1)
        return np.asarray(gaps < rng.choice([0.5, 0.5, 1.1]))
    middle = rng.choice(centres[plan.inside]) + np.array([rng.uniform(-1, 1) for _ in "xy"])
    return np.asarray((np.abs(centres - middle) < rng.uniform(3, 5)).all(1))


def _wrong_lattice(rng: Random, pitch: float, bounds: Floats) -> tuple[float, Floats]:
    scale = rng.choice([0.5, 2, 1, rng.uniform(0.4, 0.7), rng.uniform(1.4, 2.5)])
    slip = np.array(rng.choice([(0.5, 0), (0, 0.5), (0.5, 0.5)])) * pitch * (scale == 1)
    return scale, bounds[0] * (1 - scale) + slip


def _mark_covered(cover: covers.Cover, mesh: Mesh, contents: Ints, truth: Ints) -> None:
    """A stroke hides a side only by running along it, and a cell by scrawling over its middle."""
    ticks = np.linspace(-0.3, 0.3, 13)
    middles = (
        mesh.centres[:, None] + np.stack(np.meshgrid(ticks, ticks), -1).reshape(-1, 2) @ mesh.frames
    )
    hidden = sample(cover.mask, middles).mean(1) / 255 > cover.hiding
    contents[hidden & (contents != Content.OUTSIDE)] = Content.COVERED
    near = mesh.courses + np.multiply.outer((-0.04, 0, 0.04), mesh.normals)
    hidden = sample(cover.mask, near).max(0).mean(1) / 255 > 0.7
    truth[hidden & (truth != Line.NONE)] = Line.COVERED


def _random_crop(rng: Random, canvas: Canvas, bounds: Floats, warps: bool, lineless: bool) -> Ints:
    """Screens and crops often end at the border, and now and then inside it."""
    margins = np.full((2, 2), 4.0)
    for axis in rng.choice([(), (), (0,), (0,), (0, 1)]):
        tight = rng.choice([0, 0, 0.03, rng.uniform(0, 0.6)]) if not warps else rng.uniform(0, 0.9)
        margins[:, axis] = [tight + rng.choice([0, rng.uniform(-0.16, 0.08)]) for _ in range(2)]
    if warps and rng.random() < 0.35:  # only their dashes are left to show them
        margins[:] = rng.uniform(0, 0.08)
    if rng.random() < 0.14:
        near_a_line = 1 - rng.uniform(0, 0.15)
        depth = rng.randrange(2) + rng.choice([near_a_line, *[rng.uniform(0.25, 0.85)] * 2])
        margins[rng.randrange(2), rng.randrange(2)] = -depth
    box = (
        bounds
        + (not lineless) * margins * np.array([[-1], [1]]) * canvas.pitch
        + np.array([[0], [1]])
    )
    return np.asarray(box.round().clip(0, canvas.pixels.shape[1::-1]), np.int64)


def _in_picture(scene: PracticeScene, near: Flags, rng: Random) -> PracticeScene:
    """Without the cells that a finder would not offer, and with those cut off marked as covered."""
    mesh, contents, truth = scene.mesh, scene.contents, scene.lines

    def margin(points: Floats) -> Floats:
        size = np.array(scene.picture.shape[1::-1])
        return np.asarray(np.minimum(points + 0.5, size - points - 0.5).min(-1) / mesh.widths[0])

    contents[(margin(mesh.centres) < 0.2) & (contents != Content.OUTSIDE)] = Content.COVERED
    truth[(margin(mesh.gates) < -CUT_SLACK) & (truth != Line.NONE)] = Line.COVERED
    shown = margin(mesh.centres) > -0.5
    kept = near & shown if (near & shown).any() else shown if shown.any() else near
    sides = mesh.flanking(kept).any(1)
    renumbered = np.append(np.where(kept, np.cumsum(kept) - 1, NO_CELL), NO_CELL)
    pairs = -np.sort(-renumbered[mesh.sides[sides]], axis=1)
    found = contents[kept] != Content.OUTSIDE
    found |= not found.any() or rng.random() < 0.05
    mesh = PracticeMesh(
        mesh.centres[kept],
        mesh.frames[kept],
        (),
        pairs,
        mesh.courses[sides],
        mesh.normals[sides],
        found,
    )
    return PracticeScene(scene.picture, mesh, contents[kept], truth[sides])
