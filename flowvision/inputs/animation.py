"""The frames of an animated GIF, WebP, PNG or AVIF, decoded by Pillow."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from PIL import Image, ImageSequence

from flowvision.inputs.frames import Damaged, Frame, within_limits
from flowvision.inputs.progress import OnProgress
from flowvision.layout import Pixels
from flowvision.pictures import decoding, from_image
from flowvision.sources import Content, stream_of
from solver.errors import InvalidInput

ANIMATED_FORMATS = ("GIF", "WEBP", "PNG", "AVIF")
SHORTEST_DELAY, USUAL_DELAY = 0.01, 0.1  # seconds: browsers take one up to the first as the second


def is_animated(content: Content, kind: str | None) -> bool:
    """False too for a file that does not open, as reading it as a picture will say why."""
    if kind in ANIMATED_FORMATS:
        with suppress(InvalidInput), stream_of(content) as stream, decoding(kind):
            return bool(getattr(Image.open(stream, formats=[kind]), "is_animated", False))
    return False


def animation_frames(content: Content, kind: str, on_progress: OnProgress) -> Iterator[Frame]:
    with stream_of(content) as stream:
        with decoding(kind):
            image = Image.open(stream, formats=[kind])
        yield from within_limits(_frames(image), image.size, 0, on_progress)


def _frames(image: Image.Image) -> Iterator[Frame]:
    start = 0.0
    try:
        for frame in ImageSequence.Iterator(image):
            still = frame.copy()
            delay = still.info.get("duration", 0) / 1000
            end = start + (delay if delay > SHORTEST_DELAY else USUAL_DELAY)
            yield Frame(partial(_pixels, still), start, end)
            start = end
    except Exception as error:  # decoders raise a dozen unrelated types for broken files
        raise Damaged(start) from error


def _pixels(still: Image.Image) -> Pixels:
    return from_image(still).pixels
