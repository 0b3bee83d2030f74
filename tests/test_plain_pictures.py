import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngInfo

from flowvision.background import in_background
from flowvision.pictures import decode_picture, encode_picture, load_picture, pillow, png
from flowvision.pictures.plain import plain_picture
from flowvision.sources import picture_format
from solver.errors import InvalidInput
from tests.test_pictures import NOISE, saved

IMAGE = Image.fromarray(NOISE)
PROFILE = bytes(16) + b"RGB " + bytes(108)
TURNED = '<x tiff:Orientation="6"/>'


def exif(orientation, endian):
    tags = Image.Exif()
    tags.endian, tags[pillow.ORIENTATION_TAG] = endian, orientation
    return tags


def text(key, value, compressed):
    chunks = PngInfo()
    chunks.add_itxt(key, value, zip=compressed)
    return chunks


PLAIN = {
    "PNG": saved(IMAGE),
    "opaque alpha": saved(IMAGE.convert("RGBA")),
    "16 bits": cv2.imencode(".png", NOISE.astype(np.uint16) * 256 + NOISE[::-1])[1].tobytes(),
    "PNG, tagged": saved(IMAGE, icc_profile=PROFILE, exif=exif(1, ">")),
    "a grey profile": saved(IMAGE, icc_profile=PROFILE.replace(b"RGB ", b"GRAY")),
    "JPEG": saved(IMAGE, "JPEG"),
    "progressive": saved(IMAGE, "JPEG", progressive=True, subsampling=0),
    "JPEG, tagged": saved(IMAGE, "JPEG", icc_profile=PROFILE, exif=exif(1, "<")),
    "a phone's trailer": saved(IMAGE, "JPEG") + b"SEFT",
}
UNUSUAL = {
    "big-endian EXIF": saved(IMAGE, "JPEG", exif=exif(6, ">")),
    "little-endian EXIF": saved(IMAGE, "JPEG", exif=exif(8, "<")),
    "XMP": saved(IMAGE, pnginfo=text("XML:com.adobe.xmp", TURNED, False)),
    "compressed XMP": saved(IMAGE, pnginfo=text("XML:com.adobe.xmp", TURNED, True)),
    "a profile in parts": saved(IMAGE, "JPEG", icc_profile=PROFILE + bytes(70_000)),
    "a transparent colour": saved(IMAGE, transparency=(1, 2, 3)),
    "frames": saved(IMAGE, save_all=True, append_images=[IMAGE.rotate(180)]),
    "CMYK": saved(IMAGE.convert("CMYK"), "JPEG"),
    "grey": saved(IMAGE.convert("L")),
}


@pytest.mark.parametrize("case", [*PLAIN, *UNUSUAL])
def test_only_a_plain_picture_is_taken_and_it_comes_out_as_pillow_has_it(case, capfd):
    data = {**PLAIN, **UNUSUAL}[case]
    name = picture_format(data)
    assert (plain_picture(data, name) is not None) == (case in PLAIN)
    pixels, profile = decode_picture(data)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB")
    assert np.array_equal(pixels, expected)
    assert profile == pillow.colour_profile(data, name)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("case", ["PNG, tagged", "JPEG, tagged", "progressive"])
def test_a_file_cut_anywhere_is_declined_in_silence(case, capfd):
    data = PLAIN[case]
    name = picture_format(data)
    assert not any(plain_picture(data[:end], name) for end in range(0, len(data), 3))
    assert capfd.readouterr().err == ""


def test_a_png_with_a_changed_byte_is_refused_in_our_words_alone(capfd):
    data = bytearray(PLAIN["PNG"])
    data[42] ^= 0xFF
    with pytest.raises(InvalidInput, match="damaged"):
        load_picture(data)
    assert capfd.readouterr().err == ""


def inflated(data):
    """zlib checks the stream's end and its checksum, which Pillow may never reach."""
    at, stream = len(png.SIGNATURE), b""
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        stream += data[at + 8 : at + 8 + length] * (kind == b"IDAT")
        at += length + 12
    return zlib.decompress(stream)


@pytest.mark.parametrize("band_bytes", [1, 500, 10**6])
@pytest.mark.parametrize("pixels", [NOISE, NOISE[..., 0], NOISE[::-2, ::3], NOISE[:1, :1]])
def test_bands_join_into_one_png_whatever_the_cores(pixels, band_bytes, monkeypatch):
    monkeypatch.setattr(png, "BAND_BYTES", band_bytes)
    files = set()
    for cores in (1, 2, 3):
        monkeypatch.setattr(cv2, "getNumThreads", lambda cores=cores: cores)
        files.add(encode_picture(pixels, ".png", PROFILE))
    (data,) = files
    assert len(inflated(data)) == pixels.size + len(pixels)
    Image.open(io.BytesIO(data)).verify()
    image = Image.open(io.BytesIO(data))
    assert np.array_equal(image, pixels) and image.info["icc_profile"] == PROFILE


def test_work_in_the_background_gives_its_value_or_its_error():
    assert in_background(lambda: 7)() == 7
    with pytest.raises(ZeroDivisionError):
        in_background(lambda: 1 / 0)()
