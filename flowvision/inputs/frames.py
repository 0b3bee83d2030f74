"""A recording's frames, whatever decodes them, and the limits on a recording."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from flowvision.inputs.progress import OnProgress, Progress
from flowvision.layout import Pixels
from solver.errors import InvalidInput

MAX_SECONDS = 2 * 3600  # paging through every level of the game takes less
MAX_FRAME_PIXELS = 7680 * 4320  # an 8K screen


@dataclass(frozen=True, eq=False)
class Frame:
    to_pixels: Callable[[], Pixels]  # most frames are never looked at, so none is converted early
    start: float  # seconds
    end: float  # a phone may record no frames while its screen is still, so this can be far off

    @cached_property
    def pixels(self) -> Pixels:
        """Upright RGB."""
        return self.to_pixels()


class Damaged(Exception):
    """Raised after the last frame, if some could not be decoded."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds  # where the damage starts


def clock(seconds: float) -> str:
    """As a video player shows it: `0:07`, or `1:02:07`."""
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


def within_limits(
    frames: Iterable[Frame], size: tuple[int, int], length: float, on_progress: OnProgress
) -> Iterator[Frame]:
    """The same frames, with progress for each second. `length` is 0 if it is not known."""
    width, height = size
    if width * height > MAX_FRAME_PIXELS:
        raise InvalidInput(
            f"at {width} x {height} pixels it is larger than 8K; save a smaller copy"
        )
    shown = -1
    for frame in frames:
        if max(length, frame.start) > MAX_SECONDS:
            raise InvalidInput(
                f"it is over the limit of {MAX_SECONDS // 3600} hours; split it into parts"
            )
        if int(frame.start) > shown:
            shown = int(frame.start)
            on_progress(Progress(shown, round(length), "s"))
        yield frame
