"""Programs written against the first release, from its docs alone. They must keep passing.

Add to them, but change no expectation: a failure here is a broken promise. They import only the
documented names, so they also run unchanged in a checkout of that release.
"""

import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import flowvision

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def screenshot():
    return ROOT / "samples" / "classic.png"


@pytest.fixture(scope="session")
def reading(screenshot):
    return flowvision.read(screenshot)


@pytest.fixture(scope="session")
def doubtful(reading, tmp_path_factory):
    """The screenshot with one dot painted out."""
    centres = reading.layout.centres
    (x, y), reach = centres[reading.puzzle.dots["A"][0]], 0.42 * (centres[1, 0] - centres[0, 0])
    image = Image.fromarray(reading.picture)
    floor = image.getpixel((round(x - reach), round(y - reach)))
    ImageDraw.Draw(image).ellipse((x - reach, y - reach, x + reach, y + reach), floor)
    path = tmp_path_factory.mktemp("promises") / "doubtful.png"
    image.save(path)
    return path


@pytest.fixture
def folder(tmp_path, monkeypatch, screenshot):
    """The working folder, with a screenshot and two boards in it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    shutil.copyfile(screenshot, "shot.png")
    Path("easy.flow").write_text("A.A\nB.B\n")
    Path("crossed.flow").write_text("AB\nBA\n")
    return tmp_path
