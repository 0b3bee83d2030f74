"""Brings pictures in HDR or a wide gamut to sRGB. Phones save such screenshots as HEIC and PNG."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Floats, Pixels

# The code points of ITU-T H.273, by which a file names its curve and its primaries.
SRGB, PQ, HLG = 13, 16, 18
TO_SRGB = {  # from linear light
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}  # BT.2020 and Display P3
# Where HDR puts the white of graphics (ITU-R BT.2408). A screenshot has little that is brighter.
PQ_WHITE_NITS, HLG_WHITE_SIGNAL = 203, 0.75
LEVELS = 2**16  # of linear light, in the table that takes it back to sRGB
STRIP_ROWS = 64  # converted at a time, so that no copy in floats is large


class Coding(NamedTuple):
    primaries: int
    curve: int


def coding_of(data: bytes, info: Mapping[str, Any]) -> Coding | None:
    """None if the pixels can stay as they are: sRGB, or under a profile that any viewer follows.

    The codes stand in a PNG's cICP chunk, which Pillow skips, in an ICC profile's cicp tag, or in
    a HEIC file's nclx box.
    """
    profile, nclx = info.get("icc_profile") or b"", info.get("nclx_profile") or {}
    png_header = data[: max(data.find(b"IDAT"), 0)]
    named = re.search(rb"(?s)(?:\0\0\0\x04cICP|cicp\0\0\0\0)(.)(.)", png_header + profile)
    if named:
        coding = Coding(ord(named[1]), ord(named[2]))
    else:
        coding = Coding(nclx.get("color_primaries", 0), nclx.get("transfer_characteristics", 0))
    is_wide = coding.primaries in TO_SRGB and not profile
    return coding if is_wide or coding.curve in (PQ, HLG) else None


def to_srgb(pixels: NDArray[Any], coding: Coding) -> Pixels:
    """RGB or RGBA of 8 or 16 bits, to the same channels in 8 bits."""
    converted: Pixels = (pixels >> 8 * (pixels.itemsize - 1)).astype(np.uint8)
    if pixels.shape[2:] not in ((3,), (4,)):  # grey
        return converted
    signals = np.linspace(0, 1, np.iinfo(pixels.dtype).max + 1)
    light_of = _light(signals, coding.curve).astype(np.float32)
    signal_of = np.interp(np.linspace(0, 1, LEVELS), _light(signals, SRGB), signals * 255).round()
    matrix = np.array(TO_SRGB.get(coding.primaries, np.eye(3)), np.float32).T
    for top in range(0, len(pixels), STRIP_ROWS):
        strip = np.s_[top : top + STRIP_ROWS, :, :3]
        light = np.maximum(light_of[pixels[strip]] @ matrix, 0)
        light /= np.maximum(light.max(axis=2, keepdims=True), 1)  # clipping would shift its hue
        converted[strip] = signal_of[(light * (LEVELS - 1)).round().astype(np.intp)]
    return converted


def srgb_profile() -> bytes | None:
    """None where Pillow lacks LittleCMS, as in a browser. Viewers then assume sRGB."""
    try:
        from PIL import ImageCms

        return bytes(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    except ImportError:
        return None


def _light(signal: Floats, curve: int) -> Floats:
    """Linear, with white at 1: by ITU-R BT.2100 for PQ and HLG, and otherwise as sRGB."""
    if curve == PQ:
        root = signal ** (32 / 2523)
        share = np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)
        return share ** (8192 / 1305) * 10_000 / PQ_WHITE_NITS
    if curve == HLG:
        upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        scene = np.where(signal <= 0.5, signal**2 / 3, upper)
        return np.asarray(scene / np.interp(HLG_WHITE_SIGNAL, signal, scene))
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
