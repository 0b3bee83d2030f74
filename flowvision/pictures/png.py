"""Writes a PNG in bands, which are compressed on several cores and joined into one stream."""

import struct
import zlib
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from flowvision.background import in_background
from flowvision.layout import Pixels

SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, RGBA = 0, 2, 6  # the colour types of a header
BAND_BYTES = 400_000  # stays in the cache, and is long beside deflate's window of 32 kB
MOST_THREADS = 4  # more gain under 2 ms on a screenshot
# One fixed row filter at the lowest level is several times as quick as Pillow's default.
UP_FILTER, LEVEL = 2, 1
ZLIB_HEADER = b"\x78\x01"
LAST_BLOCK = b"\x03\x00"  # of a deflate stream; it is empty
ADLER_MODULUS = 65_521


class _Band(NamedTuple):
    chunk: bytes
    length: int  # of its bytes before compression
    checksum: int  # their Adler-32


def encode_png(pixels: Pixels, profile: bytes | None) -> bytes:
    """The same bytes on any number of cores."""
    height, width = pixels.shape[:2]
    header = struct.pack(">IIBB3x", width, height, 8, RGB if pixels.ndim == 3 else GREY)
    bands = _bands(pixels)
    return b"".join(
        [
            SIGNATURE,
            _chunk(b"IHDR", header),
            _chunk(b"iCCP", b"ICC profile\0\0" + zlib.compress(profile)) if profile else b"",
            *(band.chunk for band in bands),
            _chunk(b"IDAT", LAST_BLOCK + struct.pack(">I", _joint_checksum(bands))),
            _chunk(b"IEND", b""),
        ]
    )


def _bands(pixels: Pixels) -> list[_Band]:
    rows = max(1, BAND_BYTES // pixels[0].size)
    tops = range(0, len(pixels), rows)
    # OpenCV's count knows the cores that we may use, and is 1 in a batch's workers.
    threads = max(1, min(cv2.getNumThreads(), MOST_THREADS, len(tops)))

    def share(first: int) -> dict[int, _Band]:
        return {top: _band(pixels, top, rows) for top in tops[first::threads]}

    others = [in_background(partial(share, first)) for first in range(1, threads)]
    done = share(0)
    for wait in others:
        done |= wait()
    return [done[top] for top in tops]


def _band(pixels: Pixels, top: int, rows: int) -> _Band:
    own = pixels[top : top + rows]
    lines = np.empty((len(own), 1 + own[0].size), np.uint8)
    lines[:, 0] = UP_FILTER
    changes = lines[:, 1:].reshape(own.shape)
    changes[0] = own[0] - pixels[top - 1] if top else own[0]
    np.subtract(own[1:], own[:-1], out=changes[1:])
    # A flush ends on a whole byte and leaves the stream open, so that the next band can follow.
    packer = zlib.compressobj(LEVEL, wbits=-zlib.MAX_WBITS)
    packed = packer.compress(lines.data) + packer.flush(zlib.Z_SYNC_FLUSH)
    chunk = _chunk(b"IDAT", packed if top else ZLIB_HEADER + packed)
    return _Band(chunk, lines.size, zlib.adler32(lines.data))


def _joint_checksum(bands: list[_Band]) -> int:
    """Adler-32 is two sums: of 1 and the bytes, and of that sum after each byte."""
    low, high = 1, 0
    for band in bands:
        high += (band.checksum >> 16) + (low - 1) * band.length
        low += (band.checksum & 0xFFFF) - 1
    return (high % ADLER_MODULUS) << 16 | low % ADLER_MODULUS


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
