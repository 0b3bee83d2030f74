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

pictures = Pictures()


def needs_decoding(head: Any) -> bool:
    return media_format(head.to_bytes()) in FOR_THE_BROWSER


def answer(route: str, parameters: str, body: Any) -> Any:
    """`parameters` is JSON, and `body` an ArrayBuffer. Gives the reply as a JavaScript object."""
    return to_js(_reply(route, json.loads(parameters), body.to_bytes())._asdict())


def _reply(route: str, parameters: dict[str, str], body: bytes) -> Reply:
    if message := _why_unopened(media_format(body)):
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, message, "invalid").reply
    try:
        return handle(route, parameters, body, pictures)
    except MemoryError:
        raise  # only a new worker gives its memory back
    except Exception as error:
        traceback.print_exc()
        return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"flowvision failed: {error!r}").reply


def _why_unopened(kind: str | None) -> str | None:
    if kind in FOR_THE_BROWSER:
        return f"This browser cannot open that {kind} picture. Take a screenshot of it instead."
    if kind == "PDF" or kind in VIDEO_FORMATS:
        what = "PDF files" if kind == "PDF" else "recordings"
        return (
            f"Only flowvision's command line opens {what}. Take a screenshot of the level instead."
        )
    return None
