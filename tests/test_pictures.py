import io

import numpy as np
import pytest
from PIL import Image, ImageOps

from flowvision.pictures import encode_picture, load_picture, picture_size, pillow, plain
from flowvision.sources import picture_format
from solver.errors import InvalidInput

NOISE = np.random.default_rng(0).integers(0, 256, (23, 37, 3), np.uint8)


def saved(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


@pytest.fixture(autouse=True)
def _many_strips(monkeypatch):
    monkeypatch.setattr(pillow, "STRIP_PIXELS", 200)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "large WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_comes_out_upright(kind, orientation, monkeypatch):
    if kind == "large WEBP":
        monkeypatch.setattr(pillow, "LARGE_WEBP_PIXELS", 0)
    exif = Image.Exif()
    exif[pillow.ORIENTATION_TAG] = orientation
    data = saved(Image.fromarray(NOISE), kind.split()[-1], exif=exif, lossless=True)
    loaded = load_picture(data)
    assert np.array_equal(loaded, ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    assert loaded.flags.c_contiguous


def test_alpha_is_composited_over_black_unless_it_hides_everything():
    pixels = np.array([[[200, 100, 50, 255], [200, 100, 50, 128], [200, 100, 50, 0]]], np.uint8)
    expected = [[[200, 100, 50], [100, 50, 25], [0, 0, 0]]]
    assert load_picture(saved(Image.fromarray(pixels))).tolist() == expected
    assert load_picture(pixels).tolist() == expected
    pixels[..., 3] = 0
    assert load_picture(saved(Image.fromarray(pixels))).tolist() == [[[200, 100, 50]] * 3]


def test_a_transparent_palette_entry_is_black():
    image = Image.new("P", (2, 1))
    image.putpalette([255, 0, 255, 10, 20, 30])
    image.putpixel((1, 0), 1)
    assert load_picture(saved(image, transparency=0)).tolist() == [[[0, 0, 0], [10, 20, 30]]]


def test_16_bit_grey_is_scaled_not_clipped():
    grey = np.array([[0, 0x4000, 0xFFFF]], np.uint16)
    for source in (grey, saved(Image.fromarray(grey))):
        assert load_picture(source).tolist() == [[[0] * 3, [64] * 3, [255] * 3]]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_each_format_loads_and_is_refused_when_cut_short(kind):
    data = saved(Image.fromarray(NOISE), kind)
    assert load_picture(data).shape == NOISE.shape and picture_size(data) == (37, 23)
    with pytest.raises(InvalidInput, match="damaged or cut short"):
        load_picture(data[: len(data) // 2])


def test_what_adb_shell_does_to_a_png_is_undone():
    data = b"WARNING: linker\n" + saved(Image.fromarray(NOISE))
    assert np.array_equal(load_picture(data.replace(b"\n", b"\r\n")), NOISE)


@pytest.mark.parametrize("text", [b"BM..MB\n......\n", b"GIF.FIG\n", b"II..\nMM..\n", b"PNG.GNP"])
def test_no_board_passes_for_a_picture(text):
    assert picture_format(text) is None


@pytest.mark.parametrize("array", [np.zeros((4, 4), float), np.zeros(4, np.uint8), NOISE[:0]])
def test_an_array_that_is_no_picture(array):
    with pytest.raises(InvalidInput, match="picture"):
        load_picture(array)


def test_an_error_names_the_file(tmp_path):
    with pytest.raises(InvalidInput, match=r"gone\.png: no such file"):
        load_picture(tmp_path / "gone.png")


def test_png_is_lossless_and_other_suffixes_are_what_they_say():
    assert np.array_equal(Image.open(io.BytesIO(encode_picture(NOISE, ".PNG"))), NOISE)
    assert picture_format(encode_picture(NOISE, ".jpg")) == "JPEG"
    assert picture_format(encode_picture(NOISE, ".webp")) == "WEBP"
    with pytest.raises(InvalidInput, match=r"use \.png"):
        encode_picture(NOISE, ".svg")


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_a_progressive_jpeg_too_large_to_decode_whole_keeps_its_size(
    mode, orientation, monkeypatch
):
    smooth = Image.fromarray(NOISE[:4, :6]).resize((301, 203), Image.Resampling.BICUBIC)
    exif = Image.Exif()
    exif[pillow.ORIENTATION_TAG] = orientation
    data = saved(smooth.convert(mode), "JPEG", exif=exif, progressive=True, subsampling=0)
    whole = load_picture(data)
    assert np.array_equal(
        whole, ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB")
    )
    monkeypatch.setattr(plain, "MOST_PIXELS", 0)
    monkeypatch.setattr(pillow, "DECODER_BYTES", 9 * 301 * 203)
    reduced = load_picture(data)
    assert reduced.shape == whole.shape
    assert 0 < np.abs(reduced.astype(int) - whole).mean() < 2
