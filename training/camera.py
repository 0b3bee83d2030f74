"""What befalls a picture on its way: screens' tints, cameras, thumbnails and compression."""

import math
from random import Random

import cv2
import numpy as np

from flowvision.layout import Pixels
from flowvision.reading.pixels.raster import as_pixels


def degrade(pixels: Pixels, pitch: float, rng: Random, harsh: bool) -> tuple[Pixels, float]:
    """The picture, and the factor that scaled it. Faint lines are spared the `harsh` part."""
    if rng.random() < 0.15:
        gains = rng.choice(
            [[1, rng.uniform(0.55, 0.8), rng.uniform(0.15, 0.5)], [rng.uniform(0.25, 0.6)] * 3]
        )
        pixels = as_pixels(cv2.transform(pixels, np.diag(gains)))
    if rng.random() < 0.06:
        pixels = ~pixels
    if harsh and rng.random() < 0.2:
        pixels = _moire(pixels, pitch, rng)
    if rng.random() < 0.25:
        pixels = _glare(pixels, rng)
    if harsh and rng.random() < 0.2:
        spread = [pitch * rng.uniform(0.01, 0.045) for _ in "xy"]
        pixels = as_pixels(cv2.GaussianBlur(pixels, (0, 0), spread[0], sigmaY=spread[1]))
        pixels = as_pixels(
            cv2.convertScaleAbs(
                pixels, alpha=rng.uniform(1, 1.8) if pixels[::9, ::9].mean() < 70 else 1
            )
        )
    scale = 1.0
    if harsh and rng.random() < 0.4:
        scale = rng.choice([rng.uniform(13, 22), rng.uniform(22, 40)]) / pitch
        pixels = as_pixels(
            cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        )
        sharpness = rng.uniform(0, 0.8)  # as a Lanczos filter rings
        soft = cv2.GaussianBlur(pixels, (3, 3), 0)
        pixels = as_pixels(cv2.addWeighted(pixels, 1 + sharpness, soft, -sharpness, 0))
    if harsh and rng.random() < 0.12:
        grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(
            pixels.shape[:2], np.float32
        )
        pixels = as_pixels((pixels + grain[..., None] * rng.uniform(1, 6)).clip(0, 255))
    if rng.random() < 0.4:
        quality = rng.randint(35 if harsh and scale * pitch > 22 else 75, 95)
        _, file = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])
        pixels = np.asarray(cv2.imdecode(file, cv2.IMREAD_COLOR), np.uint8)
    return pixels, scale


def _moire(pixels: Pixels, pitch: float, rng: Random) -> Pixels:
    down, across = np.mgrid[: len(pixels), : pixels.shape[1]].astype(np.float32) / np.float32(pitch)
    angle, period = rng.uniform(0, math.pi), 0.05 * 18 ** rng.random()
    distance = across * math.cos(angle) + down * math.sin(angle)
    phase = (distance + rng.uniform(0, 0.03) * (across**2 + down**2)) * (math.tau / period)
    lags = np.arange(3, dtype=np.float32) * rng.uniform(0, 2)
    bands = 1 + rng.uniform(0.1, 0.35) * np.sin(phase[..., None] + lags)
    return as_pixels(((pixels + np.float32(rng.uniform(5, 35))) * bands).clip(0, 255))


def _glare(pixels: Pixels, rng: Random) -> Pixels:
    side = rng.choice([2, 3, 6])
    light = np.random.default_rng(rng.getrandbits(32)).integers(0, 200, (side, side, 1), np.uint8)
    light = light + np.array([rng.randrange(55) for _ in "rgb"], np.uint8)
    sheen = cv2.resize(light, pixels.shape[1::-1], interpolation=cv2.INTER_LINEAR)
    share = rng.uniform(0.04, 0.25)
    return as_pixels(cv2.addWeighted(pixels, 1 - share, sheen, share, 0))
