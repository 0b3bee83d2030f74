"""The Python side of worker.js: the page's routes, and what to say of inputs it cannot open."""

import io
import json
import sys
import traceback
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import simd_matmul  # noqa: F401 (see ../modules/simd_matmul.c)
from pyodide.ffi import to_js

import flowvision.inputs.media  # noqa: F401 (so that the first picture does not wait for it)
from flowvision.inputs.pages import tiff_pages
from flowvision.sources import VIDEO_FORMATS, media_format
from flowvision.web.replies import Refusal, Reply
from flowvision.web.routes import Pictures, handle
from solver.errors import InvalidInput

FOR_THE_BROWSER = ("AVIF", "HEIC", "TIFF", "WEBP")  # this Pillow has no decoder for them
WEBP_ANIMATED = 0b10  # among the flags that start its VP8X chunk

pictures = Pictures()

# Files here are held in memory, and a module's is not read a second time.
for module in list(sys.modules.values()):
    if (file := getattr(module, "__file__", None) or "").endswith((".pyc", ".so")):
        Path(file).unlink(missing_ok=True)


def answer(route: str, parameters: str, body: Any) -> Any:
    """`parameters` is JSON, and `body` an ArrayBuffer. Gives the reply as a JavaScript object."""
    return to_js(_reply(route, json.loads(parameters), body.to_bytes())._asdict())


def _reply(route: str, parameters: dict[str, str], body: bytes) -> Reply:
    if what := _for_the_command_line(body):
        message = f"Only flowvision's command line opens {what}. Take a screenshot of the level."
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, message, "invalid").reply
    if (kind := media_format(body)) in FOR_THE_BROWSER:  # the page sees this only if that fails too
        message = f"This browser cannot open that {kind} picture. Take a screenshot of it instead."
        return Refusal(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, message, "invalid").reply
    if route == "open":  # memory is short, and the page can send an earlier picture again
        pictures.forget_all_but_the_last_used()
    try:
        return handle(route, parameters, body, pictures)
    except MemoryError:
        raise  # only a new worker gives its memory back
    except Exception as error:
        traceback.print_exc()
        return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, f"flowvision failed: {error!r}").reply


def _for_the_command_line(data: bytes) -> str | None:
    """The kind of file, if the browser would decode none of it, or only its first picture."""
    kind = media_format(data)
    if kind == "TIFF":
        with suppress(InvalidInput), tiff_pages(io.BytesIO(data)) as pages:
            return "a TIFF of several pages" if pages.length > 1 else None
    if kind in VIDEO_FORMATS or _is_animated(data, kind):
        return "recordings"
    return "PDF files" if kind == "PDF" else None


def _is_animated(data: bytes, kind: str | None) -> bool:
    if kind == "WEBP":
        return data[12:16] == b"VP8X" and any(flags & WEBP_ANIMATED for flags in data[20:21])
    return kind == "AVIF" and data[8:12] == b"avis"
