"""HEIC pictures, as iPhones save them. Those in HDR or a wide gamut are brought to sRGB."""

import io
import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Floats
from solver.errors import InvalidInput

# The code points of ITU-T H.273, by which a file names its curve and its primaries.
PQ, HLG = 16, 18
TO_SRGB = {  # from linear light
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}  # BT.2020 and Display P3
# Where HDR puts the white of graphics (ITU-R BT.2408). A screenshot has little that is brighter.
PQ_WHITE_NITS, HLG_WHITE_SIGNAL = 203, 0.75
LEVELS = 2**16
STRIP_ROWS = 64  # converted at a time, so that no copy in floats is large


class Coding(NamedTuple):
    primaries: int
    curve: int


def open_heic(data: bytes) -> Any:
    """Reads the header alone."""
    try:
        import pillow_heif
    except ImportError:
        raise InvalidInput(
            "HEIC pictures need an extra: run `python -m pip install pillow-heif`, "
            "or save the picture as JPEG"
        ) from None
    image = pillow_heif.open_heif(io.BytesIO(data))
    if _coding(image):  # eight bits of an HDR curve would show as bands
        return pillow_heif.open_heif(io.BytesIO(data), convert_hdr_to_8bit=False)
    return image


def heic_pixels(image: Any) -> NDArray[Any]:
    """Of 8 or 16 bits, and upright."""
    pixels = np.array(image)  # a copy: older releases free a view's memory with the image
    coding = _coding(image)
    if coding is None or pixels.ndim < 3 or pixels.shape[2] < 3:
        return pixels
    signals = np.linspace(0, 1, np.iinfo(pixels.dtype).max + 1)
    light_of = _light(signals, coding.curve).astype(np.float32)
    signal_of = np.interp(np.linspace(0, 1, LEVELS), _light(signals, 0), signals * 255).round()
    matrix = np.array(TO_SRGB.get(coding.primaries, np.eye(3)), np.float32).T
    high_bytes = pixels >> 8 * (pixels.itemsize - 1)
    converted: NDArray[Any] = high_bytes.astype(np.uint8)  # of which only the alpha stays
    for top in range(0, len(pixels), STRIP_ROWS):
        strip = np.s_[top : top + STRIP_ROWS, :, :3]
        light = np.maximum(light_of[pixels[strip]] @ matrix, 0)
        light /= np.maximum(light.max(axis=2, keepdims=True), 1)  # clipping would shift its hue
        converted[strip] = signal_of[(light * (LEVELS - 1)).round().astype(np.intp)]
    return converted


def converted_profile(image: Any) -> bytes | None:
    """The ICC profile of what `heic_pixels` gives, if that is not the file's own."""
    if _coding(image) is None:
        return None
    from PIL import ImageCms

    return bytes(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())


def _coding(image: Any) -> Coding | None:
    """None if the pixels can stay as they are: sRGB, or under a profile that any viewer follows."""
    if profile := image.info.get("icc_profile"):
        tag = re.search(rb"(?s)cicp\0\0\0\0(.)(.)", profile)
        return Coding(*tag[1], *tag[2]) if tag and ord(tag[2]) in (PQ, HLG) else None
    codes = image.info.get("nclx_profile") or {}
    coding = Coding(codes.get("color_primaries", 0), codes.get("transfer_characteristics", 0))
    return coding if coding.curve in (PQ, HLG) or coding.primaries in TO_SRGB else None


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
