"""Read a Flow Free screenshot, solve it and draw the solution over the picture."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flowvision.answering import Answer
    from flowvision.answering.solving import solve
    from flowvision.errors import Unreadable
    from flowvision.opening.reading import read, read_all
    from flowvision.reading.result import Reading

__version__ = "0.1.0"
__all__ = ["Answer", "Reading", "Unreadable", "read", "read_all", "solve"]

_HOMES = {
    "Answer": "flowvision.answering",
    "Reading": "flowvision.reading.result",
    "Unreadable": "flowvision.errors",
    "read": "flowvision.opening.reading",
    "read_all": "flowvision.opening.reading",
    "solve": "flowvision.answering.solving",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that solving text never pays for OpenCV.
    if name not in _HOMES:
        raise AttributeError(f"module 'flowvision' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
