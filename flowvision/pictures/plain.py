"""Decodes a plain screenshot with OpenCV: a whole, upright, opaque PNG or JPEG in colour.

It gives the pixels that Pillow would, in half the time. Whatever is unusual or damaged is declined,
so that Pillow alone words the errors.
"""

import re
import struct
import zlib
from typing import NamedTuple

import cv2
import numpy as np

from flowvision.layout import Pixels
from flowvision.pictures import png

MOST_PIXELS = 20_000_000  # twice the largest screen; beyond it, `pillow` watches the memory
LONGEST_SIDE = 65_500  # pixels: the most that both of OpenCV's decoders take
MOST_PROFILE_BYTES = 1_000_000  # a screen's has a few thousand
PNG_LAYOUTS = {(8, png.RGB), (16, png.RGB), (8, png.RGBA)}  # bits and colour type
PNG_EXTRAS = {b"tRNS", b"acTL", b"zTXt"}  # transparency, frames, and text that we cannot search
BASELINE, PROGRESSIVE, SCAN, PROFILE = 0xC0, 0xC2, 0xDA, 0xE2  # JPEG's markers
JPEG_END = b"\xff\xd9"
JPEG_PROFILE = b"ICC_PROFILE\0"  # then the part's number, and the count of parts
EVERY_COEFFICIENT = b"\0\x3f\0"  # ends a baseline scan's header, or else libjpeg prints a warning

_MAY_TURN = re.compile(
    rb"\x01\x12\0.\0\0\0\x01\0+[\x02-\x08]"  # EXIF's orientation, in either order of bytes
    rb"|\x12\x01.\0\x01\0\0\0[\x02-\x08]"
    rb"|tiff:Orientation\W+[2-8]"
    rb"|xmp\0\x01|Raw profile",  # either of them, compressed or in hexadecimal
    re.S,
)


class _Parts(NamedTuple):
    size: tuple[int, int]
    picture: bytes  # the file that OpenCV is given
    metadata: bytes
    profile: bytes
    has_alpha: bool = False


def plain_picture(data: bytes, name: str) -> tuple[Pixels, bytes | None] | None:
    """RGB and its ICC profile, or None if this is no plain screenshot."""
    try:
        parts = _png_parts(data) if name == "PNG" else _jpeg_parts(data) if name == "JPEG" else None
        pixels = _decoded(parts) if parts and _is_plain(parts) else None
    except (struct.error, zlib.error, cv2.error, MemoryError):
        return None
    return None if parts is None or pixels is None else (pixels, only_rgb(parts.profile))


def only_rgb(profile: object) -> bytes | None:
    """An ICC profile, if it describes the RGB that we keep."""
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " else None


def _is_plain(parts: _Parts) -> bool:
    width, height = parts.size
    fits = 0 < width * height <= MOST_PIXELS and max(width, height) <= LONGEST_SIDE
    return fits and not _MAY_TURN.search(parts.metadata)


def _decoded(parts: _Parts) -> Pixels | None:
    way = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
    encoded = np.frombuffer(parts.picture, np.uint8)
    pixels = cv2.imdecode(encoded, cv2.IMREAD_UNCHANGED if parts.has_alpha else way)
    if pixels is None or (parts.has_alpha and cv2.extractChannel(pixels, 3).min() < 255):
        return None
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, pixels), np.uint8)


def _png_parts(data: bytes) -> _Parts | None:
    """Only the pixels' own chunks go to libpng, which prints warnings about the others."""
    width, height, bits, colours = struct.unpack_from(">IIBB", data, 16)
    if (bits, colours) not in PNG_LAYOUTS or not data.startswith(png.SIGNATURE + b"\0\0\0\rIHDR"):
        return None
    kept, metadata, profile = [png.SIGNATURE], list[bytes](), b""
    at, kind = len(png.SIGNATURE), b""
    while kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", data, at)
        (checksum,) = struct.unpack_from(">I", data, at + 8 + length)
        chunk, at = data[at : at + length + 12], at + length + 12
        if kind in PNG_EXTRAS or zlib.crc32(chunk[4:-4]) != checksum:
            return None
        if kind == b"iCCP":
            unpacker, packed = zlib.decompressobj(), chunk[8:-4].partition(b"\0\0")[2]
            profile = unpacker.decompress(packed, MOST_PROFILE_BYTES)
            if not unpacker.eof:
                return None
        else:
            (kept if kind in (b"IHDR", b"IDAT", b"IEND") else metadata).append(chunk)
    return _Parts((width, height), b"".join(kept), b"".join(metadata), profile, colours == png.RGBA)


def _jpeg_parts(data: bytes) -> _Parts | None:
    segments: dict[int, bytes] = {}
    at, profile = 2, b""
    while SCAN not in segments:
        mark, kind, length = struct.unpack_from(">BBH", data, at)
        body, at = data[at + 4 : at + 2 + length], at + 2 + length
        if mark != 0xFF or (kind in segments and kind in (BASELINE, PROGRESSIVE)):
            return None
        if kind == PROFILE and body.startswith(JPEG_PROFILE):
            if profile or not body.startswith(JPEG_PROFILE + b"\1\1"):
                return None
            profile = body[len(JPEG_PROFILE) + 2 :]
        segments[kind] = body
    frame = BASELINE if segments[SCAN].endswith(EVERY_COEFFICIENT) else PROGRESSIVE
    bits, height, width, channels = struct.unpack_from(">BHHB", segments.get(frame, b""))
    # OpenCV would fill in the rest of a file that is cut short.
    if (bits, channels) != (8, 3) or data.find(JPEG_END, at) < 0:
        return None
    return _Parts((width, height), data, data[:at], profile)
