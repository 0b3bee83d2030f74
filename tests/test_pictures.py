import io

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageColor, ImageDraw, ImageOps

import flowvision
import solver
from flowvision.pictures import decode_picture, encode_picture, hdr, load_picture
from flowvision.sources import picture_format
from solver.errors import InvalidInput
from solver.sameness import level_id

NOISE = np.random.default_rng(0).integers(0, 256, (23, 37, 3), np.uint8)
LEVEL = ["A.B.C", "..D.E", ".....", ".B.C.", ".ADE."]
COLOURS = ["red", "green", "yellow", "blue"]


def saved(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_comes_out_upright(kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(Image.fromarray(NOISE), kind, exif=exif, lossless=True)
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
    image.putpalette([255, 0, 255, 90, 120, 30])
    image.putpixel((1, 0), 1)
    assert load_picture(saved(image, transparency=0)).tolist() == [[[0, 0, 0], [90, 120, 30]]]


def test_16_bit_grey_is_scaled_not_clipped():
    grey = np.array([[0, 0x4000, 0xFFFF]], np.uint16)
    for source in (grey, saved(Image.fromarray(grey))):
        assert load_picture(source).tolist() == [[[0] * 3, [64] * 3, [255] * 3]]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_each_format_loads_and_is_refused_when_cut_short(kind):
    data = saved(Image.fromarray(NOISE), kind)
    assert load_picture(data).shape == NOISE.shape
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


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
def test_a_colour_profile_is_kept_if_it_is_for_rgb(suffix):
    profile = bytes(16) + b"RGB " + bytes(108)
    assert decode_picture(encode_picture(NOISE, suffix, profile)).profile == profile
    for other in (None, profile.replace(b"RGB ", b"GRAY")):
        assert decode_picture(encode_picture(NOISE, suffix, other)).profile is None


def test_broken_exif_costs_no_picture():
    data = saved(Image.fromarray(NOISE), exif=b"Exif\0\0broken")
    assert np.array_equal(load_picture(data), NOISE)


def test_a_png_with_a_changed_byte_is_refused_in_our_words_alone(capfd):
    data = bytearray(saved(Image.fromarray(NOISE)))
    data[42] ^= 0xFF
    with pytest.raises(InvalidInput, match="damaged"):
        load_picture(bytes(data))
    assert capfd.readouterr().err == ""


def drawing(ink, dots, ground=(0, 0, 0, 0)):
    """A board of LEVEL, with a colour for each pair or else with digits in the lines' ink."""
    image = Image.new("RGBA", (340, 340), ground)
    draw = ImageDraw.Draw(image)
    for at in range(20, 321, 60):
        draw.line([(at, 20), (at, 320)], ink, 2)
        draw.line([(20, at), (320, at)], ink, 2)
    for row, column in np.ndindex(5, 5):
        pair, x, y = "ABCDE".find(LEVEL[row][column]), 50 + 60 * column, 50 + 60 * row
        if pair >= 0 and dots:
            draw.ellipse([x - 21, y - 21, x + 21, y + 21], dots[pair])
        elif pair >= 0:
            draw.text((x, y), str(pair + 1), ink, anchor="mm", font_size=40)
    return image


@pytest.mark.parametrize(
    ("ink", "dots", "ground"),
    [
        ("black", None, 255),
        ("#333", [*COLOURS, "cyan"], 255),
        ("white", None, 0),
        ("#7b7b3f", [*COLOURS, "white"], 0),
        ("black", [*COLOURS, "white"], 96),
    ],
)
def test_a_drawing_on_a_transparent_ground_shows_and_reads(ink, dots, ground):
    reading = flowvision.read(saved(drawing(ink, dots)))
    assert level_id(reading.puzzle) == level_id(solver.parse("\n".join(LEVEL)))
    assert reading.picture[0, 0].tolist() == [ground] * 3


@pytest.mark.parametrize(("ink", "ground"), [("black", "white"), ("grey", "black")])
def test_a_transparent_margin_takes_the_pictures_own_ground(ink, ground):
    window = ImageOps.expand(drawing(ink, None, ground), 20, (0, 0, 0, 0))
    assert tuple(load_picture(saved(window))[0, 0]) == ImageColor.getrgb(ground)


def test_a_png_is_compressed_alike_with_a_profile_and_without():
    plain, profiled = (encode_picture(NOISE, ".png", each) for each in (None, hdr.srgb_profile()))
    assert plain.partition(b"IDAT")[2] == profiled.partition(b"IDAT")[2]
