"""An input's bytes, and what kind of file they are. Light to import: text never needs Pillow."""

import io
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from solver.errors import InvalidInput

MAX_BYTES = 100_000_000  # several times any phone's photo
PNG_SIGNATURE = b"\x89PNG"
OUR_MARK = b"made by flowvision"  # in our animations and booklets, which a folder passes over
HEAD_BYTES = 4096  # room for the warnings that adb prints before a PNG

# Each is long enough that no row of dots can pass for it: "BM" alone is two dots.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",  # with a plus, BigTIFF
    "AVIF": rb"\0...ftypavi[fs]",
    "HEIC": rb"\0...ftyp(hei[cxms]|hev[cxms]|mif1|msf1)",
    "PNG": rb"[^\0]*?\x89PNG\r",
}
VIDEO_FORMATS = {
    "MOV": rb"\0...(ftypqt|moov|mdat|wide)",
    "MP4": rb"\0...ftyp(?!M4[ABP]|crx |heic|avif)",  # not sound, nor a camera's raw photo
    "WebM": rb"\x1a\x45\xdf\xa3",  # and Matroska
    "AVI": rb"RIFF....AVI ",
}
_MEDIA = {"PDF": rb"\s*%PDF-\d", **_SIGNATURES, **VIDEO_FORMATS}

Content = bytes | Path  # a recording or a PDF may be too large to hold, and is read bit by bit


def picture_format(data: bytes) -> str | None:
    """The kind of picture that these bytes begin, if any."""
    return kind if (kind := media_format(data)) in _SIGNATURES else None


def media_format(data: bytes) -> str | None:
    """As `picture_format`, with PDF and the kinds of recording."""
    head = data[:HEAD_BYTES]
    return next((name for name, mark in _MEDIA.items() if re.match(mark, head, re.S)), None)


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise InvalidInput(
            f"it is over the limit of {MAX_BYTES // 10**6} MB; save a smaller copy and try that"
        )


def read_stream(stream: BinaryIO) -> bytes:
    data = stream.read(MAX_BYTES + 1)
    check_length(len(data))
    return data


def read_file(path: str | os.PathLike[str]) -> bytes:
    with stream_of(Path(path)) as stream:
        facts = os.fstat(stream.fileno())
        check_length(facts.st_size)
        return stream.read() if stat.S_ISREG(facts.st_mode) else read_stream(stream)


def content_of(content: Content) -> bytes:
    return content if isinstance(content, bytes) else read_file(content)


def head_of(content: Content) -> bytes:
    with stream_of(content) as stream:
        return stream.read(HEAD_BYTES)


@contextmanager
def stream_of(content: Content) -> Iterator[BinaryIO]:
    """The message gives the cause alone; the caller knows how to name the file."""
    try:
        with io.BytesIO(content) if isinstance(content, bytes) else content.open("rb") as stream:
            yield stream
    except FileNotFoundError:
        raise InvalidInput("no such file; check its name and folder") from None
    except OSError as error:
        raise InvalidInput(f"cannot read it: {(error.strerror or str(error)).lower()}") from None
