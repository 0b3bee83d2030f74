"""Animations: pipes that grow over a picture, a search with its wrong turns, or a coach's steps."""

import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, TypeVar

import cv2
import numpy as np
from PIL import Image

from flowvision.drawing.overlay import Overlay, draw_overlay
from flowvision.drawing.plan import moved
from flowvision.drawing.scene import PLAIN, Scene
from flowvision.drawing.words import heightened
from flowvision.layout import Pixels
from flowvision.reading.result import Reading
from flowvision.sources import OUR_MARK
from solver.puzzle import Paths

Item = TypeVar("Item")

GROWING_STEPS = 100  # at most; on a larger board each adds several cells
MOST_FRAMES = 240
MOST_PIXELS = 450_000  # a frame: with MOST_FRAMES, this bounds the encoder's memory
FRAME_MS = (40, 120)  # browsers slow down anything much quicker; slower looks like a slide show
AIMED_MS = 5000  # for the whole, before the pause
GIF_FLAGS_AT, GIF_HEADER_BYTES = 10, 13
GIF_PROFILE = b"\x21\xff\x0bICCRGBG1012"  # opens the block that the ICC defines for GIF
FIRST_MS, LAST_MS = 700, 2500  # time to take in the empty board and the solved one
WORD_MS = 250  # to read a word of a caption


def growing(paths: Paths) -> list[Paths]:
    """From no pipes to all of `paths`, one pipe after another."""
    total = sum(max(len(path) - 1, 0) for path in paths.values())
    steps: list[Paths] = []
    for drawn in range(0, total, math.ceil(total / GROWING_STEPS) or 1):
        step, left = {}, drawn
        for label, path in paths.items():
            if left <= 0:
                break
            step[label] = path[: left + 1]
            left -= len(path) - 1
        steps.append(step)
    return [*steps, dict(paths)]


def animate(
    reading: Reading,
    steps: Sequence[Paths],
    image_format: Literal["gif", "webp"],
    scene: Scene = PLAIN,
    profile: bytes | None = None,
) -> bytes:
    """A looping file with a frame a step, thinned and scaled down to a bounded size.

    `profile` is the picture's ICC profile.
    """
    chosen = _thinned(steps or [{}])
    overlay = Overlay(_reduced(reading), scene)
    durations = [int(np.clip(round(AIMED_MS / len(chosen), -1), *FRAME_MS))] * len(chosen)
    durations[0], durations[-1] = FIRST_MS, LAST_MS
    sample = np.concatenate([overlay.bare, overlay.draw(chosen[-1])])
    return _encoded(map(overlay.draw, chosen), durations, sample, image_format, profile)


def slide_show(
    reading: Reading,
    slides: Sequence[tuple[Paths, Scene]],
    image_format: Literal["gif", "webp"],
    profile: bytes | None = None,
) -> bytes:
    """As `animate`, but each frame has a scene of its own, and stays while its caption is read."""
    reading, slides = _reduced(reading), _thinned(slides)
    frames = [draw_overlay(reading, paths, scene) for paths, scene in slides]
    height = max(map(len, frames))
    padded = (heightened(frame, height) for frame in frames)
    durations = [FIRST_MS + WORD_MS * len(scene.caption.split()) for _, scene in slides]
    sample = np.concatenate([frames[0], frames[len(frames) // 2], frames[-1]])
    return _encoded(padded, durations, sample, image_format, profile)


def _thinned(items: Sequence[Item]) -> list[Item]:
    chosen = np.linspace(0, len(items) - 1, min(len(items), MOST_FRAMES)).round().astype(int)
    return [items[at] for at in chosen]


def _encoded(
    pictures: Iterable[Pixels],
    durations: list[int],
    sample: Pixels,
    image_format: Literal["gif", "webp"],
    profile: bytes | None,
) -> bytes:
    """`sample` has the colours that a GIF needs."""
    frames = (Image.fromarray(picture) for picture in pictures)
    options: dict[str, object] = {"quality": 85, "method": 0, "icc_profile": profile or b""}
    options["xmp"] = OUR_MARK
    if image_format == "gif":
        # One palette and no dithering, so that only what changes between frames is stored.
        palette = _palette(sample)
        frames = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
        options = {"optimize": False, "comment": OUR_MARK}
    first, *rest = frames
    file = io.BytesIO()
    duration = durations if rest else LAST_MS
    first.save(
        file, image_format, save_all=True, append_images=rest, duration=duration, loop=0, **options
    )
    if image_format == "gif" and profile:
        return _with_profile(file.getvalue(), profile)
    return file.getvalue()


def _with_profile(gif: bytes, profile: bytes) -> bytes:
    """Pillow writes none. It goes in an extension block, after the header and the palette."""
    flags = gif[GIF_FLAGS_AT]
    start = GIF_HEADER_BYTES + (3 * 2 ** (1 + flags % 8) if flags >= 128 else 0)
    pieces = (profile[at : at + 255] for at in range(0, len(profile), 255))
    block = GIF_PROFILE + b"".join(bytes([len(piece)]) + piece for piece in pieces) + b"\0"
    return b"GIF89a" + gif[6:start] + block + gif[start:]


def _palette(picture: Pixels) -> Image.Image:
    """Half goes to the commonest colours, such as soft streaks, and half to rare, distinct ones."""
    image, levels = Image.fromarray(picture[::2, ::2]), []
    for method in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE):
        levels += (image.quantize(128, method).getpalette() or [])[: 3 * 128]
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette


def _reduced(reading: Reading) -> Reading:
    height, width = reading.picture.shape[:2]
    scale = math.sqrt(MOST_PIXELS / (width * height))
    if scale >= 1 or min(width, height) * scale < 1:
        return reading
    picture = cv2.resize(reading.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    shift = (scale - 1) / 2  # coordinates count from a pixel's centre
    layout = moved(reading.layout, scale, (shift, shift))
    return replace(reading, picture=np.asarray(picture, np.uint8), layout=layout)
