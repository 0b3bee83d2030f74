"""Pictures as people have them, to upright RGB arrays and back to files.

A plain screenshot is read by `plain` and written by `png`. Everything else goes to `pillow`, which
is imported only then: it would be a tenth of a cold start.
"""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Pixels
from flowvision.pictures.plain import plain_picture
from flowvision.pictures.png import encode_png
from flowvision.sources import PNG_SIGNATURE, check_length, picture_format, read_file
from solver.errors import InvalidInput

_WRITERS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def load_picture(source: str | os.PathLike[str] | bytes | NDArray[Any]) -> Pixels:
    """Upright RGB, (height, width, 3). An array may be grey, RGB or RGBA, of 8 or 16 bits."""
    if isinstance(source, np.ndarray):
        from flowvision.pictures import pillow

        return pillow.from_array(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return decode_picture(bytes(source))[0]
    if not isinstance(source, str | os.PathLike):
        raise InvalidInput(
            "a picture must be a path, bytes or an array; "
            "pass `file.read()` for an open file, or `numpy.asarray(image)` for a Pillow image"
        )
    try:
        return decode_picture(read_file(source))[0]
    except InvalidInput as error:
        raise InvalidInput(f"{os.fspath(source)}: {error}") from None


def decode_picture(data: bytes) -> tuple[Pixels, bytes | None]:
    """Upright RGB, and the ICC profile if there is one that describes it."""
    data, name = _unwrap(data)
    if plain := plain_picture(data, name):
        return plain
    from flowvision.pictures import pillow

    return pillow.decode(data, name), pillow.colour_profile(data, name)


def picture_size(data: bytes) -> tuple[int, int]:
    """Width and height as stored, from the header alone."""
    from flowvision.pictures import pillow

    return pillow.stored_size(*_unwrap(data))


def colour_profile(data: bytes) -> bytes | None:
    """As `decode_picture` gives it, from the header alone."""
    from flowvision.pictures import pillow

    return pillow.colour_profile(*_unwrap(data))


def encode_picture(pixels: Pixels, suffix: str, profile: bytes | None = None) -> bytes:
    """The bytes of a .png, .jpg or .webp file. `profile` is an ICC profile to carry along."""
    name = _WRITERS.get(suffix.lower())
    if name is None:
        raise InvalidInput(f"cannot write a {suffix!r} picture; use .png, .jpg or .webp")
    if name == "PNG":
        return encode_png(pixels, profile)
    from flowvision.pictures import pillow

    return pillow.encode_lossy(pixels, name, profile)


def _unwrap(data: bytes) -> tuple[bytes, str]:
    """The picture's own bytes and its format, without what adb adds to them."""
    check_length(len(data))
    name = picture_format(data)
    if name is None:
        cause = "it is not a picture" if data else "it is empty"
        raise InvalidInput(f"{cause}; give a PNG, JPEG or WebP screenshot")
    if name == "PNG":
        data = data[data.index(PNG_SIGNATURE) :]
        if data.startswith(PNG_SIGNATURE + b"\r\r\n"):  # `adb shell` turns LF into CR LF
            data = data.replace(b"\r\n", b"\n")
    return data, name
