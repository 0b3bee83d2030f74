import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms
from PIL.PngImagePlugin import PngInfo

from flowvision.pictures import decode_picture, load_picture

COLOURS = np.array([(255, 255, 255), (234, 51, 35), (0, 128, 0), (40, 40, 255), (0, 0, 0)])
# From linear sRGB, as ITU-R BT.2087 and the Display P3 primaries give them.
BT2020 = 9, [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
P3 = 12, [[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]]


def pq(light):
    power = (light * 203 / 10_000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def hlg(light):
    scene = light * 0.265
    upper = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), upper)


def srgb(light):
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def heic(signals, **options):
    stripes = np.kron(signals[None], np.ones((64, 32, 1)))
    pixels = (stripes * 65535).round().astype(np.uint16)
    image = pillow_heif.from_bytes("RGB;16", pixels.shape[1::-1], pixels.tobytes())
    image.info.update(options.pop("info", {}))
    image.save(stream := io.BytesIO(), quality=-1, chroma=444, matrix_coefficients=0, **options)
    return stream.getvalue()


def light_in(matrix):
    return ((COLOURS / 255 + 0.055) / 1.055) ** 2.4 * (COLOURS > 0) @ np.transpose(matrix)


def assert_true_colours(data, within=6):
    assert np.abs(load_picture(data)[32, 16::32] - COLOURS).max() <= within
    assert "sRGB" in ImageCms.getProfileDescription(io.BytesIO(decode_picture(data).profile))


@pytest.mark.parametrize(
    ("gamut", "curve", "code"), [(BT2020, pq, 16), (P3, pq, 16), (BT2020, hlg, 18), (P3, srgb, 13)]
)
def test_hdr_and_wide_colours_come_out_as_on_the_screen_and_tagged(gamut, curve, code):
    primaries, matrix = gamut
    codes = {"color_primaries": primaries, "transfer_characteristics": code}
    assert_true_colours(heic(curve(light_in(matrix)), save_nclx_profile=True, **codes))


def test_hdr_that_is_named_in_an_icc_profile():
    profile = bytes(16) + b"RGB " + bytes(108) + b"cicp\0\0\0\0\x0c\x10\0\1"
    assert_true_colours(heic(pq(light_in(P3[1])), info={"icc_profile": profile}))


def test_an_ordinary_picture_keeps_its_values_and_its_profile():
    profile = bytes(16) + b"RGB " + bytes(108)
    data = heic(COLOURS / 255, info={"icc_profile": profile})
    assert np.abs(load_picture(data)[32, 16::32] - COLOURS).max() <= 1
    assert decode_picture(data).profile == profile


def png(signals, primaries, curve, **options):
    chunks = PngInfo()
    chunks.add(b"cICP", bytes([primaries, curve, 0, 1]))
    stripes = np.kron(signals[None] * 255, np.ones((64, 32, 1))).round().astype(np.uint8)
    Image.fromarray(stripes).save(stream := io.BytesIO(), "PNG", pnginfo=chunks, **options)
    return stream.getvalue()


@pytest.mark.parametrize(("gamut", "curve", "code"), [(BT2020, pq, 16), (P3, srgb, 13)])
def test_a_png_is_converted_by_its_cicp_chunk(gamut, curve, code):
    primaries, matrix = gamut
    assert_true_colours(png(curve(light_in(matrix)), primaries, code), within=12)  # of 8 bits


def test_a_wide_png_that_also_has_a_profile_stays_as_it_is():
    profile = bytes(16) + b"RGB " + bytes(108)
    pixels, kept = decode_picture(png(COLOURS / 255, 12, 13, icc_profile=profile))
    assert np.array_equal(pixels[32, 16::32], COLOURS) and kept == profile
