"""An input's bytes, and whether they are a picture. Light to import: text never needs Pillow."""

import os
import re
import stat
from pathlib import Path
from typing import BinaryIO

from solver.errors import InvalidInput

MAX_BYTES = 100_000_000  # several times any phone's photo
PNG_SIGNATURE = b"\x89PNG"
HEAD_BYTES = 4096  # room for the warnings that adb prints before a PNG

# Each is long enough that no row of dots can pass for it: "BM" alone is two dots.
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "AVIF": rb"\0...ftypavi[fs]",
    "HEIC": rb"\0...ftyp(hei[cxms]|hev[cxms]|mif1|msf1)",
    "PNG": rb"[^\0]*?\x89PNG\r",
}


def picture_format(data: bytes) -> str | None:
    """The kind of picture that these bytes begin, if any."""
    head = data[:HEAD_BYTES]
    return next((name for name, mark in _SIGNATURES.items() if re.match(mark, head, re.S)), None)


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
    """The message gives the cause alone; the caller knows how to name the file."""
    try:
        with Path(path).open("rb") as stream:
            facts = os.fstat(stream.fileno())
            check_length(facts.st_size)
            return stream.read() if stat.S_ISREG(facts.st_mode) else read_stream(stream)
    except FileNotFoundError:
        raise InvalidInput("no such file; check its name and folder") from None
    except OSError as error:
        raise InvalidInput(f"cannot read it: {(error.strerror or str(error)).lower()}") from None
