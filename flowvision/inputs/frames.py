"""A recording's frames, decoded one at a time by OpenCV."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import cv2

from flowvision.inputs.progress import OnProgress, Progress
from flowvision.layout import Pixels
from flowvision.sources import Content, stream_of
from solver.errors import InvalidInput

MAX_SECONDS = 2 * 3600  # paging through every level of the game takes less
MAX_FRAME_PIXELS = 7680 * 4320  # an 8K screen
USUAL_RATE = 30.0  # frames a second, for a file that gives no times
# A file's own length is an estimate, so only a recording that ends well before it is cut short.
WHOLE_SHARE, WHOLE_SLACK = 0.9, 1.0  # of the length; seconds


class Frame(NamedTuple):
    pixels: Pixels  # BGR, upright
    start: float  # seconds
    end: float  # a phone may record no frames while its screen is still, so this can be far off


class CutShort(Exception):
    """Raised after the last frame that could be decoded."""


def clock(seconds: float) -> str:
    """As a video player shows it: `0:07`, or `1:02:07`."""
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def frames_of(content: Content, kind: str, on_progress: OnProgress) -> Iterator[Frame]:
    with _capture(content) as capture:
        rate = capture.get(cv2.CAP_PROP_FPS)
        rate = rate if rate > 0 else USUAL_RATE
        length = max(0.0, capture.get(cv2.CAP_PROP_FRAME_COUNT) / rate)
        _check_limits(capture, length)
        decoded, pixels = capture.read()
        if not decoded:
            raise InvalidInput(
                f"this {kind} file is damaged, cut short or holds no video that OpenCV can decode; "
                "save it again as MP4 (H.264)"
            )
        start, shown = 0.0, -1
        while decoded:
            if int(start) > shown:
                shown = int(start)
                _check_limits(capture, start)
                on_progress(Progress(shown, round(length), "s"))
            decoded, following = capture.read()
            end = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if not decoded or end <= start:
                end = start + 1 / rate
            yield Frame(cast(Pixels, pixels), start, end)
            pixels, start = following, end
    if start < WHOLE_SHARE * length - WHOLE_SLACK:
        raise CutShort(f"the recording is damaged or cut short here, of {clock(length)}")


@contextmanager
def _capture(content: Content) -> Iterator[cv2.VideoCapture]:
    # FFmpeg and OpenCV would each print their own account of a damaged file.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    with stream_of(content) as stream:
        source: Any = stream
        if not hasattr(cv2, "IStreamReader"):
            if isinstance(content, bytes):
                raise InvalidInput(
                    "a recording that is not in a file needs OpenCV 4.11 or later; give its file"
                )
            source = str(content.absolute())
        with _quietly():
            capture = cv2.VideoCapture(source, cv2.CAP_FFMPEG, [])
        try:
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            yield capture
        finally:
            capture.release()


@contextmanager
def _quietly() -> Iterator[None]:
    logging: Any = cv2 if hasattr(cv2, "setLogLevel") else cv2.utils.logging  # moved in 4.12
    before = logging.setLogLevel(0)
    try:
        yield
    finally:
        logging.setLogLevel(before)


def _check_limits(capture: cv2.VideoCapture, seconds: float) -> None:
    if seconds > MAX_SECONDS:
        raise InvalidInput(
            f"it is over the limit of {MAX_SECONDS // 3600} hours; trim it, or split it into parts"
        )
    width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if width * height > MAX_FRAME_PIXELS:
        raise InvalidInput(
            f"at {width:.0f} x {height:.0f} pixels it is larger than 8K; save a smaller copy"
        )
