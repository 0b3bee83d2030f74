import struct
import zlib
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageCms

from tests.cli.running import (
    SAMPLES,
    after,
    key_file,
    listing,
    pixels,
    records,
    run,
    shape,
    shot,
    write,
)


def sample():
    return Image.fromarray(pixels(SAMPLES / "classic.png"))


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")


def test_pictures_as_people_have_them():
    import cv2

    Path("in").mkdir()
    picture = sample()
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.rotate(90, expand=True).save("in/turned.jpg", exif=exif, quality=92)
    hidden = np.array(picture.convert("RGBA"))
    hidden[::2, ::2][hidden[::2, ::2, :3].max(axis=2) < 8] = (255, 0, 255, 0)
    Image.fromarray(hidden).save("in/alpha.png")
    picture.quantize(256).save("in/palette.png")
    cv2.imwrite("in/deep.png", np.asarray(picture)[..., ::-1].astype(np.uint16) * 257)
    picture.convert("CMYK").save("in/cmyk.jpg", quality=92)
    picture.save("in/misnamed.png", "JPEG", quality=92)
    picture.save("in/messenger.webp", quality=90, method=0)
    pillow_heif.from_pillow(picture).save(
        "in/phone.heic", quality=80, enc_params={"preset": "ultrafast"}
    )
    done = run("convert", "in", "-o", "out")
    assert done.returncode == 0 and len(listing("out")) == 8
    for name in listing("out"):
        assert shape(f"out/{name}") == shape(key_file("classic")), name


def test_heic_without_the_extra_gives_the_install_command():
    write("a.heic", b"\0\0\0\x18ftypheic" + bytes(50))
    done = run("solve", "a.heic", command=after("import sys; sys.modules['pillow_heif'] = None"))
    assert done.returncode == 2 and "`heic` extra" in done.err


def test_each_bad_file_gets_one_line_with_its_name_and_cause():
    whole = (SAMPLES / "classic.png").read_bytes()
    sample().save("whole.jpg")
    write("empty.png", b""), write("cut.png", whole[: len(whole) // 2])
    write("cut.jpg", Path("whole.jpg").read_bytes()[:9000])
    write("page.png", "<!DOCTYPE html>\n<p>Not found</p>\n"), write("zip.png", b"PK\3\4\0\0\xff")
    write("shell.png", "\ufeffëPNG\r\n".encode("utf-16-le"))
    write("wide.png", png_header(11_000, 10_001))
    with Path("heavy.png").open("wb") as heavy:
        heavy.write(whole)
        heavy.truncate(100_000_001)
    causes = {
        "gone.png": "no such file",
        "empty.png": "empty",
        "cut.png": "cut short",
        "cut.jpg": "cut short",
        "page.png": "not a picture",
        "zip.png": "not a picture",
        "shell.png": "PowerShell",
        "wide.png": "110 megapixels",
        "heavy.png": "100 MB",
    }
    done = run("solve", *causes, "--json", "--jobs", "1")
    assert {record["status"] for record in records(done)} == {"invalid"}
    for line, (name, cause) in zip(done.err.splitlines()[:-1], causes.items(), strict=True):
        assert line.startswith(f"{name}: ") and cause in line
    alone = run("solve", "cut.png")
    assert (alone.returncode, alone.err.count("\n")) == (2, 1)


def test_a_large_picture_is_read_reduced_and_drawn_at_its_own_size():
    large = sample().resize((2880, 5120), Image.Resampling.BILINEAR)
    large.save("large.jpg", quality=90)
    assert run("solve", "large.jpg").returncode == 0
    with Image.open("large.solved.png") as solved:
        assert solved.size == large.size


def test_the_overlay_keeps_the_colour_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    sample().save(shot(), icc_profile=profile)
    assert run("solve", "shot.png").returncode == 0
    with Image.open("shot.solved.png") as solved:
        assert solved.info["icc_profile"] == profile
