"""Paints what comes to lie over a board and hides part of it."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from training.canvas import Canvas, rounded
from training.clutter import rectangle
from training.grounds import random_run
from training.looks import BLACK, WHITE, PracticeLook, any_colour, away_from, between
from training.pieces import CIRCLE
from training.plans import Plan

PENS = WHITE, WHITE, WHITE, np.array([255.0, 40, 40]), np.array([255.0, 220, 0])
PANELS = WHITE * 0.94, WHITE * 0.14, BLACK
SOLID, STROKE, ANY_LINE = 0.45, 0.2, 0.04  # the `hiding` of each kind of cover


@dataclass(frozen=True, eq=False)
class Cover:
    mask: Pixels  # 255 where it lies
    hiding: float  # the share of a cell's middle that it must take, to hide that cell


def paint_cover(
    canvas: Canvas, plan: Plan, look: PracticeLook, bounds: Floats, bent: bool, rng: Random
) -> Cover:
    """`bounds` are the board's corners in pixels."""
    painter = _Painter(canvas, plan, look, bounds, rng)
    straight = plan.ground.shape == "square" and not bent
    odds = {
        painter.scribble: 1 + look.game,
        painter.tracing: 0.5 + 7 * look.game,
        painter.rules: 0.5,
        painter.splits: 1.5 * look.game * straight,
        painter.banner: 3 + straight,
        painter.preview: 1 + straight * look.game,
        painter.blot: 1,
        painter.eraser: 3,
        painter.button: 7 - 6.5 * look.game,
    }
    hiding = rng.choices(list(odds), list(odds.values()))[0]()
    return Cover(painter.mask, hiding)


class _Painter:
    """Each kind of cover is a method, which returns its `hiding`."""

    def __init__(
        self, canvas: Canvas, plan: Plan, look: PracticeLook, bounds: Floats, rng: Random
    ) -> None:
        self.canvas, self.plan, self.look, self.bounds, self.rng = canvas, plan, look, bounds, rng
        self.pitch, self.mask = canvas.pitch, np.zeros(canvas.pixels.shape[:2], np.uint8)
        self.spot = np.array([rng.uniform(*bounds[:, axis]) for axis in (0, 1)])

    def scribble(self) -> float:
        rng = self.rng
        angles = rng.uniform(0, math.tau) + np.cumsum([rng.gauss(0, 0.4) for _ in range(40)])
        steps = np.c_[np.cos(angles), np.sin(angles)] * rng.uniform(0.08, 0.25) * self.pitch
        stroke = (self.spot + steps.cumsum(0)).clip(*self.bounds)
        self._stroke([stroke], rng.uniform(0.05, 0.17), self._pen())
        return STROKE

    def tracing(self) -> float:
        """A pen along a few sides. One in the walls' own hue is a wall, to look at."""
        rng, wall, inner = self.rng, self.look.wall, np.asarray(self.plan.flanks.all(1))
        for _ in range(rng.randint(1, 3) * inner.any()):
            _, points = random_run(rng, self.plan.ground, inner, rng.choice([1, 1, 2, 4]))
            colour, width = self._pen(), between(rng, 0.03, 0.16)
            likeness = colour @ wall / (np.linalg.norm(colour) * np.linalg.norm(wall) + 1)
            if self.look.game and likeness > math.cos(math.radians(9)):
                continue
            points.append(points[-1] + np.array([rng.gauss(0, 0.15) for _ in "xy"]))
            points[0] = points[0] + (points[0] - points[1]) * rng.uniform(-0.3, 0.3)
            wobble = rng.choice([0, 0.015, 0.03])
            stroke = [each + np.array([rng.gauss(0, wobble) for _ in "xy"]) for each in points]
            self._stroke([self.canvas.place(stroke)], width, colour)
        return STROKE

    def rules(self) -> float:
        look, count = self.look, self.rng.randint(1, 4)
        ends = np.reshape([self._pair(-1.5, 1.5) for _ in range(2 * count)], (-1, 2, 2))
        colour = look.wall if look.game else away_from(look.cell)
        self._stroke(list(self.spot + ends), max(0.04, look.wall_width), colour)
        return STROKE

    def splits(self) -> float:
        """As on a free-form board that looks like a grid."""
        rng, colour = self.rng, self.rng.choice([self.look.line, self.look.wall])
        for _ in range(rng.randint(1, 4)):
            cell = self.bounds[0] + np.array([rng.randrange(4) + 0.5 for _ in "xy"]) * self.pitch
            step = np.array([rng.choice([0.5, 0.5, rng.uniform(0, 0.5)]), rng.choice([-0.5, 0.5])])
            ends = cell + np.outer((-1, 1), step[:: rng.choice([1, -1])] * self.pitch)
            self._stroke([ends], 0.06, colour)
        return ANY_LINE

    def banner(self) -> float:
        """It often ends near a line, which leaves what looks like a smaller board."""
        rng, end = self.rng, self.rng.randrange(2)
        box = self.bounds + np.array([[-1], [1]]) * rng.choice([2, 200])
        depth = rng.choice([rng.uniform(0.15, 2.3), rng.randint(1, 2) + rng.uniform(-0.25, 0.15)])
        box[end, 1] += (2 * end - 1) * rng.uniform(0.5, 3) * self.pitch
        box[1 - end, 1] = self.bounds[end, 1] - (2 * end - 1) * depth * self.pitch
        self._panel(rectangle(*box), rng.choice(["A new message", "Play now", "Install"]))
        return SOLID

    def preview(self) -> float:
        """A phone's framed thumbnail of its last screenshot, over a corner."""
        rng, picture = self.rng, self.canvas.pixels.copy()
        ends = np.array([rng.randrange(2) for _ in "xy"])
        inwards = 1 - 2 * ends
        depths = [
            rng.randint(1, 2) + rng.choice([0.08, 0.15, 0.5]) * rng.uniform(-1, 1) for _ in "xy"
        ]
        inner = self.bounds[ends, (0, 1)] + inwards * depths * self.pitch
        box = np.sort([inner, inner - inwards * self._pair(2, 4)], 0)
        self._fill(rectangle(*box), self.look.cell)
        scales = np.ptp(box, axis=0) / picture.shape[1::-1]
        placing = np.c_[np.diag(scales), box[0]]
        small = cv2.warpAffine(cv2.blur(picture, (3, 3)), placing, picture.shape[1::-1])
        cv2.copyTo(small, self.mask, self.canvas.pixels)
        frame = box.mean(0) + rounded(rng.choice([12, 40, 200])) * np.ptp(box, axis=0) / 2
        self._stroke([frame], between(rng, 0.035, 0.2), away_from(self.look.cell))
        return SOLID

    def blot(self) -> float:
        half = self._pair(0.3, 2)
        self._panel(rectangle(self.spot - half, self.spot + half), self.rng.choice("C+?"))
        return SOLID

    def eraser(self) -> float:
        """The cells' own colour, over a wall if there is one."""
        rng, plan = self.rng, self.plan
        sides = plan.walls if plan.walls.any() and rng.random() < 0.5 else plan.flanks.any(1)
        for _ in range(rng.randint(1, 3)):
            gate = self.canvas.place(rng.choice(plan.ground.ends[sides]).mean(0))
            spot, half = gate + self._pair(-0.1, 0.1), self._pair(0.15, 0.7)
            outlines = rectangle(spot - half, spot + half), spot + CIRCLE * half
            self._fill(rng.choice(outlines), self.look.cell)
        return SOLID

    def button(self) -> float:
        rng, spot = self.rng, self.bounds[1] - self._pair(-0.1, 0.55)
        spot[0] = rng.choice([spot[0], spot[0], self.bounds[:, 0].sum() - spot[0]])
        outline = spot + CIRCLE * rng.choice([0.3, rng.uniform(0.25, 1)]) * self.pitch
        self._panel(outline, rng.choice("C+?"), any_colour(rng))
        return SOLID

    def _pen(self) -> Floats:
        colour: Floats = self.rng.choice([*PENS, any_colour(self.rng)])
        shows = np.abs(colour - self.look.cell).max() > 80
        return np.asarray(colour if shows else away_from(self.look.cell))

    def _pair(self, least: float, most: float) -> Floats:
        """Two random lengths in cell widths, as pixels."""
        return np.array([self.rng.uniform(least, most) * self.pitch for _ in "xy"])

    def _panel(self, outline: Floats, words: str, colour: Floats | None = None) -> None:
        rng = self.rng
        if colour is None:
            colour = rng.choice([self.look.cell, any_colour(rng), *PANELS])
        self._fill(outline, colour)
        if rng.random() < 0.6:
            middle, height = (outline.min(0) + outline.max(0)) / 2, rng.uniform(0.2, 0.45)
            self.canvas.write(words, middle, height, away_from(colour), rng.randrange(5))

    def _fill(self, outline: Floats, colour: Floats) -> None:
        self.canvas.fill(outline, colour)
        with self.canvas.onto(self.mask):
            self.canvas.fill(outline, WHITE)

    def _stroke(self, lines: list[Floats], width: float, colour: Floats) -> None:
        self.canvas.stroke(lines, width, colour)
        with self.canvas.onto(self.mask):
            self.canvas.stroke(lines, max(width, 0.06), WHITE)
        self.mask[self.mask > 0] = 255  # a thin stroke is drawn fainter
