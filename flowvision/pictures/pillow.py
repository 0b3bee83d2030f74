"""Any picture that Pillow opens, turned upright and made RGB, in bounded memory."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from flowvision.layout import Pixels
from flowvision.pictures import heic
from flowvision.pictures.plain import only_rgb
from solver.errors import InvalidInput

MAX_PIXELS = 110_000_000  # a 108-megapixel phone camera still fits
STRIP_PIXELS = 100_000  # converted at a time: stays in the cache, and needs no second full copy
LARGE_WEBP_PIXELS = 20_000_000  # Pillow's WebP decoder holds 16 bytes a pixel, OpenCV's 4
DECODER_BYTES = 900_000_000  # of memory; Python and the libraries need the rest of 1 GB
LOSSY_QUALITY = 92  # of 100: no visible ringing round the pipes
ORIENTATION_TAG = 0x0112

# Asked for by name: Image.open imports five plug-ins, and has its own, lower limit on pixels.
_PLUGINS = {
    "PNG": "Png",
    "JPEG": "Jpeg",
    "WEBP": "WebP",
    "GIF": "Gif",
    "BMP": "Bmp",
    "TIFF": "Tiff",
    "AVIF": "Avif",
}
# EXIF orientation -> its remedy, and whether the top of the picture is stored last.
_TURNS = {
    2: (Image.Transpose.FLIP_LEFT_RIGHT, False),
    3: (Image.Transpose.ROTATE_180, True),
    4: (Image.Transpose.FLIP_TOP_BOTTOM, True),
    5: (Image.Transpose.TRANSPOSE, False),
    6: (Image.Transpose.ROTATE_270, False),
    7: (Image.Transpose.TRANSVERSE, True),
    8: (Image.Transpose.ROTATE_90, True),
}
_SIDEWAYS = range(5, 9)

Box = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True)
class _Stored:
    """A decoded picture as its file lays it out."""

    size: tuple[int, int]  # width, height
    crop: Callable[[Box], Image.Image]
    orientation: int
    translucent: bool


def stored_size(data: bytes, name: str) -> tuple[int, int]:
    with decoding(name):
        width, height = _open(data, name).size
    _check_size(width, height)
    return width, height


def colour_profile(data: bytes, name: str) -> bytes | None:
    """The ICC profile of a picture that loads, where it describes the RGB that we keep."""
    with warnings.catch_warnings(action="ignore"):
        image = _open(data, name)
        return (heic.converted_profile(image) if name == "HEIC" else None) or rgb_profile(image)


def rgb_profile(image: Any) -> bytes | None:
    return only_rgb(image.info.get("icc_profile"))


def encode_lossy(pixels: Pixels, name: str, profile: bytes | None) -> bytes:
    stream = io.BytesIO()
    try:
        Image.fromarray(pixels).save(
            stream, name, quality=LOSSY_QUALITY, subsampling=0, icc_profile=profile or b""
        )
    except (OSError, ValueError) as error:
        raise InvalidInput(f"cannot write this picture as {name} ({error}); use .png") from None
    return stream.getvalue()


def _open(data: bytes, name: str) -> Any:
    """Reads the header alone."""
    if name == "HEIC":
        return heic.open_heic(data)
    plugin = _PLUGINS[name]
    try:
        module = import_module(f"PIL.{plugin}ImagePlugin")
    except ImportError:
        module = None
    if not getattr(module, "SUPPORTED", module):
        raise InvalidInput(f"this Pillow cannot read {name}; save the picture as PNG or JPEG")
    return getattr(module, f"{plugin}ImageFile")(io.BytesIO(data))


def decode(data: bytes, name: str) -> Pixels:
    with decoding(name):
        image = _open(data, name)
        _check_size(*image.size)
        if name == "HEIC":
            return from_array(heic.heic_pixels(image))
        if name == "WEBP" and image.width * image.height > LARGE_WEBP_PIXELS:
            return _upright(_large_webp(data, _orientation(image)))
        if name == "JPEG" and (reduction := _jpeg_reduction(image, len(data))) > 1:
            return _upright(_reduced_jpeg(image, reduction))
        return upright_pixels(image)


def upright_pixels(image: Image.Image) -> Pixels:
    _check_size(*image.size)
    image.load()
    return _upright(_Stored(image.size, image.crop, _orientation(image), _has_alpha(image)))


@contextmanager
def decoding(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of Pillow's limit
            yield
    except InvalidInput:
        raise
    except MemoryError:
        raise InvalidInput("there is not enough memory for it; try a smaller copy") from None
    except Image.DecompressionBombError:
        raise InvalidInput(f"it is over the limit of {MAX_PIXELS // 10**6} megapixels") from None
    except Exception as error:  # decoders raise a dozen unrelated types for broken files
        raise InvalidInput(
            f"this {name} file is damaged or cut short; copy or save it again"
        ) from error


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InvalidInput(
            f"at {width} x {height} pixels it is over the limit of {MAX_PIXELS // 10**6} "
            "megapixels; save a smaller copy and try that"
        )
    if width * height == 0:
        raise InvalidInput("the picture has no pixels")


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ORIENTATION_TAG, 1))
    except Exception:  # broken metadata is no reason to refuse good pixels
        return 1


def _has_alpha(image: Image.Image) -> bool:
    if image.mode in ("RGBA", "LA"):
        return _alpha_counts(*cast(tuple[int, int], image.getchannel("A").getextrema()))
    return image.has_transparency_data


def _alpha_counts(lowest: int, highest: int) -> bool:
    # Some screen grabbers leave the channel at zero throughout, and mean nothing by it.
    return lowest < 255 and highest > 0


def _jpeg_reduction(image: Any, file_bytes: int) -> int:
    """A progressive JPEG is decoded with all its samples in memory, beside the pixels."""
    if not image.info.get("progressive"):
        return 1
    pixels = image.width * image.height
    samples = [across * down for _, across, down, _ in image.layer]  # each channel's, in a block
    room = DECODER_BYTES - file_bytes - 2 * pixels * sum(samples) / max(samples)
    return next((reduction for reduction in (1, 2) if 4 * pixels / reduction**2 <= room), 4)


def _reduced_jpeg(image: Image.Image, reduction: int) -> _Stored:
    """Decoded small and enlarged again, so that crops and the overlay keep the picture's size."""
    width, height = image.size
    image.draft(None, (max(1, width // reduction), max(1, height // reduction)))
    image.load()
    scale = round(width / image.width)

    def crop(box: Box) -> Image.Image:
        left, top, right, bottom = box
        source = left / scale, top / scale, right / scale, bottom / scale
        return image.resize((right - left, bottom - top), Image.Resampling.BICUBIC, source)

    return _Stored((width, height), crop, _orientation(image), translucent=False)


def _large_webp(data: bytes, orientation: int) -> _Stored:
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise ValueError("OpenCV cannot decode it")
    cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB, pixels)
    return _stored_array(pixels, orientation)


def from_array(array: NDArray[Any]) -> Pixels:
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
    return _upright(_stored_array(array, 1))


def _stored_array(array: NDArray[Any], orientation: int) -> _Stored:
    def crop(box: Box) -> Image.Image:
        left, top, right, bottom = box
        return Image.fromarray(np.ascontiguousarray(array[top:bottom, left:right]))

    alpha = array[..., -1] if array.shape[2:] in ((2,), (4,)) else None
    translucent = alpha is not None and _alpha_counts(int(alpha.min()), int(alpha.max()))
    return _Stored((array.shape[1], array.shape[0]), crop, orientation, translucent)


def _upright(stored: _Stored) -> Pixels:
    turn, backwards = _TURNS.get(stored.orientation, (None, False))
    sideways = stored.orientation in _SIDEWAYS
    width, height = stored.size[::-1] if sideways else stored.size
    pixels = np.empty((height, width, 3), np.uint8)
    step = max(1, STRIP_PIXELS // width)
    for top in range(0, height, step):
        bottom = min(top + step, height)
        start, end = (height - bottom, height - top) if backwards else (top, bottom)
        strip = stored.crop((start, 0, end, width) if sideways else (0, start, width, end))
        if turn is not None:
            strip = strip.transpose(turn)
        _copy_as_rgb(strip, stored.translucent, pixels[top:bottom])
    return pixels


def _copy_as_rgb(strip: Image.Image, translucent: bool, target: Pixels) -> None:
    if strip.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        target[:] = np.clip(np.asarray(strip) >> 8, 0, 255)[..., None]
        return
    if translucent:  # over black, the game's own background
        strip = strip.convert("RGBA").convert("RGBa")
    elif strip.mode not in ("RGB", "RGBA"):
        strip = strip.convert("RGB")
    # Pillow keeps four bytes a pixel, and OpenCV drops the fourth far faster than it does.
    raw = strip.tobytes("raw", "RGBX" if strip.mode == "RGB" else strip.mode)
    padded = np.frombuffer(raw, np.uint8).reshape(*target.shape[:2], 4)
    cv2.cvtColor(padded, cv2.COLOR_RGBA2RGB, target)
