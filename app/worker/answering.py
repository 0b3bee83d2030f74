"""The Python side of worker.js: the page's routes, and what to say of inputs it cannot open."""

import json
import traceback
from http import HTTPStatus
from typing import Any

import simd_matmul  # noqa: F401 (see ../modules/simd_matmul.c)
from pyodide.ffi import to_js

import flowvision.inputs.media  # noqa: F401 (so that the first picture does not wait for it)
from flowvision.sources import VIDEO_FORMATS, media_format
from flowvision.web.replies import Refusal, Reply
from flowvision.web.routes import Pictures, handle

FOR_THE_BROWSER = ("AVIF", "HEIC", "TIFF", "WEBP")  # this Pillow has no decoder for them
WEBP_ANIMATED = 0b10  # among the flags that start its VP8X chunk

pictures = Pictures()


def needs_decoding(head: Any) -> bool:
    data = head.to_bytes()
    return media_format(data) in FOR_THE_BROWSER and not _is_recording(data)


def answer(route: str, parameters: str, body: Any) -> Any:
    """`parameters` is JSON, and `body` an ArrayBuffer. Gives the reply as a JavaScript object."""
    return to_js(_reply(route, json.loads(parameters), body.to_bytes())._asdict())


def _reply(route: str, parameters: dict[str, str], body: bytes) -> Reply:
    if message := _why_unopened(body):
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, message, "invalid").reply
    try:
        return handle(route, parameters, body, pictures)
    except MemoryError:
        raise  # only a new worker gives its memory back
    except Exception as error:
        traceback.print_exc()
        return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"flowvision failed: {error!r}").reply


def _is_recording(data: bytes) -> bool:
    """An animated WebP or AVIF counts, as the browser would decode only its first frame."""
    kind = media_format(data)
    if kind == "WEBP":
        return data[12:16] == b"VP8X" and any(flags & WEBP_ANIMATED for flags in data[20:21])
    return kind in VIDEO_FORMATS or (kind == "AVIF" and data[8:12] == b"avis")


def _why_unopened(data: bytes) -> str | None:
    kind = media_format(data)
    if kind == "PDF" or _is_recording(data):
        what = "PDF files" if kind == "PDF" else "recordings"
        return (
            f"Only flowvision's command line opens {what}. Take a screenshot of the level instead."
        )
    if kind in FOR_THE_BROWSER:
        return f"This browser cannot open that {kind} picture. Take a screenshot of it instead."
    return None
