"""The frames of a video file, decoded one at a time by PyAV."""

from collections.abc import Iterator
from functools import partial

import av
import numpy as np
from av.container import InputContainer

from flowvision.inputs.frames import Damaged, Frame, within_limits
from flowvision.inputs.progress import OnProgress
from flowvision.layout import Pixels
from flowvision.sources import Content, stream_of
from solver.errors import InvalidInput

# Named, so that FFmpeg takes no file for a playlist that leads to other files.
DEMUXERS = {"MP4": "mov", "MOV": "mov", "WebM": "matroska", "AVI": "avi"}
USUAL_RATE = 30  # frames a second, for the last frame and any that has no time
LENGTH_SLACK = 0.3  # seconds by which a whole file may end early; too short to hold a level


def video_frames(content: Content, kind: str, on_progress: OnProgress) -> Iterator[Frame]:
    unusable = InvalidInput(
        f"this {kind} file is damaged, cut short or holds no video; save it again as MP4 (H.264)"
    )
    with stream_of(content) as stream:
        try:
            container = av.open(stream, "r", format=DEMUXERS[kind], metadata_errors="ignore")
        except (av.FFmpegError, OSError):
            raise unusable from None
        with container:
            video = next(iter(container.streams.video), None)
            if video is None or video.codec_context is None:
                raise unusable
            video.thread_type = "AUTO"
            length = _length(container, video)
            frames = _frames(_decoded(container, video, length))
            yield from within_limits(frames, (video.width, video.height), length, on_progress)


def _length(container: InputContainer, video: av.VideoStream) -> float:
    """In seconds, as its header gives it; 0 if it does not."""
    if container.format.name == "avi" and video.time_base:
        return float(video.frames * video.time_base)  # FFmpeg fits the duration to what is left
    return (container.duration or 0) / av.time_base


def _decoded(
    container: InputContainer, video: av.VideoStream, length: float
) -> Iterator[av.VideoFrame]:
    """All that can be decoded. Raises `Damaged` at the end, unless that was the whole file."""
    reached = 0.0  # seconds, in any stream, as the sound may go on after the last frame
    faults: list[float] = []
    try:
        for packet in container.demux():
            if packet.is_corrupt:
                faults.append(reached)
            if packet.stream is video:
                try:
                    yield from video.decode(packet)
                except av.FFmpegError:
                    faults.append(reached)
            if (stamp := packet.pts or packet.dts) and packet.time_base:
                reached = max(reached, float((stamp + (packet.duration or 0)) * packet.time_base))
    except (av.FFmpegError, OSError):
        faults.append(reached)
    if faults or reached < length - LENGTH_SLACK:
        raise Damaged(min(faults, default=reached))


def _frames(decoded: Iterator[av.VideoFrame]) -> Iterator[Frame]:
    """Each lasts until the next starts."""
    shown, start, damage = None, 0.0, None
    try:
        for following in decoded:
            if shown:
                end = following.time if (following.time or 0) > start else start + 1 / USUAL_RATE
                yield Frame(partial(_pixels, shown), start, end)
                start = end
            shown = following
    except Damaged as error:
        damage = error
    if shown:
        yield Frame(partial(_pixels, shown), start, start + 1 / USUAL_RATE)
    if damage:
        raise damage


def _pixels(frame: av.VideoFrame) -> Pixels:
    turns = round(frame.rotation / 90)
    return np.ascontiguousarray(np.rot90(frame.to_ndarray(format="rgb24"), turns), np.uint8)
