"""Pictures as people have them, to upright RGB arrays and back to files."""

import io
import os
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, features

from flowvision.layout import Pixels
from flowvision.pictures import hdr
from flowvision.pictures.transparency import flattened
from flowvision.sources import PNG_SIGNATURE, check_length, picture_format, read_file
from solver.errors import InvalidInput

MAX_PIXELS = 110_000_000  # a 108-megapixel phone camera still fits

_LOSSY = {"quality": 92, "subsampling": 0}  # no visible ringing round the pipes
_WRITERS: dict[str, dict[str, Any]] = {
    # A screenshot is mostly runs of one colour, which this finds far more quickly.
    ".png": {"format": "PNG", "compress_type": zlib.Z_RLE},
    ".jpg": {"format": "JPEG", **_LOSSY},
    ".jpeg": {"format": "JPEG", **_LOSSY},
    ".webp": {"format": "WEBP", **_LOSSY},
}


class Picture(NamedTuple):
    pixels: Pixels  # upright RGB, (height, width, 3)
    profile: bytes | None = None  # the ICC profile that describes them


def load_picture(source: str | os.PathLike[str] | bytes | NDArray[Any]) -> Pixels:
    """Upright RGB, (height, width, 3). An array may be grey, RGB or RGBA, of 8 or 16 bits."""
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if isinstance(source, bytes):
        return decode_picture(source).pixels
    try:
        return decode_picture(read_file(source)).pixels
    except InvalidInput as error:
        raise InvalidInput(f"{os.fspath(source)}: {error}") from None


def decode_picture(data: bytes) -> Picture:
    """A file's picture. One in HDR, or in a wide gamut with no profile, is brought to sRGB."""
    with _opened(data) as image:
        if isinstance(image, Image.Image):
            pixels, profile = from_image(image)
        else:  # HEIC, which may have more bits than Pillow can hold
            pixels, profile = np.array(image), _rgb_profile(image)
        if coding := hdr.coding_of(data, image.info):
            pixels, profile = hdr.to_srgb(pixels, coding), hdr.srgb_profile()
        return Picture(_from_array(pixels), profile)


def encode_picture(pixels: Pixels, suffix: str, profile: bytes | None = None) -> bytes:
    """The bytes of a .png, .jpg or .webp file. `profile` is an ICC profile to carry along."""
    options = _WRITERS.get(suffix.lower())
    if options is None:
        raise InvalidInput(f"cannot write a {suffix!r} picture; use .png, .jpg or .webp")
    stream = io.BytesIO()
    try:
        Image.fromarray(pixels).save(stream, icc_profile=profile or b"", **options)
    except (OSError, ValueError) as error:
        name = options["format"]
        raise InvalidInput(f"cannot write this picture as {name} ({error}); use .png") from None
    return stream.getvalue()


def from_image(image: Image.Image) -> Picture:
    """The current frame of a Pillow image, which is turned upright in place."""
    _check_size(*image.size)
    image.load()
    profile = _rgb_profile(image)
    with suppress(Exception):  # broken metadata is no reason to refuse good pixels
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = Image.fromarray(np.clip(np.asarray(image) >> 8, 0, 255).astype(np.uint8))
    if image.has_transparency_data:
        return Picture(flattened(image), profile)
    return Picture(np.array(image if image.mode == "RGB" else image.convert("RGB")), profile)


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    """A Pillow or pillow-heif image, of which only the header has been read."""
    check_length(len(data))
    kind = picture_format(data)
    if kind is None:
        cause = "it is not a picture" if data else "it is empty"
        raise InvalidInput(f"{cause}; give a PNG, JPEG or WebP screenshot")
    with decoding(kind):
        if kind in ("WEBP", "AVIF") and not features.check(kind.lower()):
            raise InvalidInput(f"this Pillow cannot read {kind}; save the picture as PNG or JPEG")
        stream = io.BytesIO(_without_adb_damage(data) if kind == "PNG" else data)
        image = _open_heic(stream) if kind == "HEIC" else Image.open(stream, formats=[kind])
        _check_size(*image.size)
        yield image


@contextmanager
def decoding(kind: str) -> Iterator[None]:
    """Turns whatever a decoder raises into `InvalidInput`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of Pillow's limit
            yield
    except InvalidInput:
        raise
    except MemoryError:
        raise InvalidInput("there is not enough memory for it; try a smaller copy") from None
    except Image.DecompressionBombError:
        raise _too_large("it") from None
    except Exception as error:  # decoders raise a dozen unrelated types for broken files
        raise InvalidInput(
            f"this {kind} file is damaged or cut short; copy or save it again"
        ) from error


def _without_adb_damage(png: bytes) -> bytes:
    """adb may print a warning first, and `adb shell` turns LF into CR LF."""
    png = png[png.index(PNG_SIGNATURE) :]
    return png.replace(b"\r\n", b"\n") if png.startswith(PNG_SIGNATURE + b"\r\r\n") else png


def _open_heic(stream: io.BytesIO) -> Any:
    try:
        import pillow_heif
    except ImportError:
        raise InvalidInput(
            "HEIC pictures need pillow-heif: install flowvision with its `heic` extra, "
            "or save the picture as JPEG"
        ) from None
    return pillow_heif.open_heif(stream, convert_hdr_to_8bit=False)


def _from_array(array: NDArray[Any]) -> Pixels:
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    shaped = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (2, 3, 4))
    if not shaped or array.dtype not in (np.uint8, np.uint16):
        raise InvalidInput(
            f"an array of {array.dtype} with shape {array.shape} is not a picture; give uint8 or "
            "uint16, as (height, width), (height, width, 3) RGB or (height, width, 4) RGBA"
        )
    _check_size(array.shape[1], array.shape[0])
    if array.dtype == np.uint16:
        array = (array >> 8).astype(np.uint8)
    if array.shape[2:] == (3,):
        return np.ascontiguousarray(array)
    return from_image(Image.fromarray(array)).pixels


def _rgb_profile(image: Any) -> bytes | None:
    """Its ICC profile, unless that is for grey or CMYK, which we do not keep."""
    profile = image.info.get("icc_profile")
    return profile if isinstance(profile, bytes) and profile[16:20] == b"RGB " else None


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise _too_large(f"at {width} x {height} pixels it")
    if width * height == 0:
        raise InvalidInput("the picture has no pixels")


def _too_large(subject: str) -> InvalidInput:
    return InvalidInput(
        f"{subject} is over the limit of {MAX_PIXELS // 10**6} megapixels; "
        "save a smaller copy and try that"
    )
