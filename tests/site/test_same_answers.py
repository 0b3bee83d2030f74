"""The app, with its host stopped, gives what the installed product gives."""

import io
import json
from functools import partial

import numpy as np
import pytest
from PIL import Image

from benchmarks.browser import ask, hosted
from benchmarks.commands import SAMPLES, pictures_in
from flowvision.pictures import load_picture
from flowvision.reading.decision import prior
from flowvision.web.routes import Pictures, handle
from tests.shared import SHARED
from tests.site.visiting import install, set_clock_speed
from tests.web.conftest import SCREENS

INPUTS = ".flow", ".json", ".png"
OF_EACH_KIND = 4  # pictures
MORE_TIME = 5  # for the reader's checks on both sides, so that a busy machine changes no answer
WAYS = {"mistakes": "1"}, {"step": "1"}, {"hint": "1"}


@pytest.fixture(scope="module")
def app(browser):
    with browser.new_context(**SCREENS["phone"]) as context:
        page = context.new_page()
        with hosted() as url:
            install(page, url)
        page.reload()
        assert ask(page, "open", {}, b"A.A").status == 200
        set_clock_speed(page, 1 / MORE_TIME)
        yield partial(ask, page)


@pytest.fixture
def installed(monkeypatch):
    for limit in ("LONGEST_CHECK", "SOLVER_BUDGET"):
        monkeypatch.setattr(prior, limit, MORE_TIME * getattr(prior, limit))
    return partial(handle, pictures=Pictures())


def real_pictures():
    """Some of each kind. Without ../shared there are none, and their test is skipped."""
    kinds = map(pictures_in, sorted(SHARED.glob("screenshots/*/")))
    spread = (every[:: max(1, len(every) // OF_EACH_KIND)] for every in kinds)
    return [picture for some in spread for picture in some[:OF_EACH_KIND]]


def fields(back_end, route, parameters, body):
    return json.loads(back_end(route, parameters, body).body)


def as_read(back_end, data):
    """The board with its doubts, pipes and solution, or why there is none."""
    opened = fields(back_end, "open", {}, data)
    if "text" not in opened:
        return opened
    solved = fields(back_end, "solve", {}, json.dumps({"text": opened["text"]}).encode())
    return {
        **{name: opened[name] for name in ("text", "doubts", "warnings", "problems")},
        "pipes": opened["view"]["pipes"],
        **{name: solved.get(name) for name in ("status", "paths", "message")},
    }


@pytest.mark.parametrize(
    "name", sorted(file.name for file in SAMPLES.iterdir() if file.suffix in INPUTS)
)
def test_a_sample_is_read_and_solved_alike(app, installed, name):
    data = (SAMPLES / name).read_bytes()
    expected = as_read(installed, data)
    assert expected["paths"]
    assert as_read(app, data) == expected


@pytest.mark.parametrize("picture", real_pictures(), ids=lambda file: file.name)
def test_a_real_picture_is_read_and_solved_alike(app, installed, picture):
    data = picture.read_bytes()
    assert as_read(app, data) == as_read(installed, data)


@pytest.mark.parametrize("way", WAYS, ids=lambda way: next(iter(way)))
def test_advice_is_alike(app, installed, way):
    body = json.dumps({"text": (SAMPLES / "astray.flow").read_text()}).encode()
    reply = app("advice", way, body)
    assert (reply.status, reply.body) == (200, installed("advice", way, body).body)


@pytest.mark.parametrize("extra", [{"letters": "1"}, {"step": "1"}, {"animate": "1"}], ids=str)
def test_an_overlay_looks_alike(app, installed, extra):
    def last_frame(back_end):
        status, _, data = back_end("overlay", extra, (SAMPLES / "played.png").read_bytes())
        assert status == 200, data
        with Image.open(io.BytesIO(data)) as image:
            image.seek(image.n_frames - 1)
            return np.asarray(image.convert("RGB"), int)

    assert np.abs(last_frame(app) - last_frame(installed)).mean() < 0.5


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP", "WEBP", "AVIF"])
def test_other_kinds_of_picture_open(app, installed, kind):
    stream = io.BytesIO()
    Image.fromarray(load_picture(SAMPLES / "classic.png")).save(stream, kind)
    assert (
        as_read(app, stream.getvalue())["paths"] == as_read(installed, stream.getvalue())["paths"]
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_text_opens_in_each_encoding(app, installed, encoding):
    data = "# title: Café…\nA.A\nB.B\n".encode(encoding)
    assert "Café…" in as_read(app, data)["text"]
