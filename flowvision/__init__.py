"""Read a Flow Free screenshot, solve it and draw the solution over the picture."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flowvision.core import Answer
    from flowvision.core.solving import solve
    from flowvision.errors import Unreadable
    from flowvision.inputs.reading import read, read_all
    from flowvision.reading.result import Reading

__version__ = "0.1.0"
__all__ = ["Answer", "Reading", "Unreadable", "read", "read_all", "solve"]

_HOMES = {
    "Answer": "flowvision.core",
    "Reading": "flowvision.reading.result",
    "Unreadable": "flowvision.errors",
    "read": "flowvision.inputs.reading",
    "read_all": "flowvision.inputs.reading",
    "solve": "flowvision.core.solving",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that solving text never pays for OpenCV.
    if name not in _HOMES:
        raise AttributeError(f"module 'flowvision' has no attribute {name!r}")
    _check_solver()
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value


def _check_solver() -> None:
    """A script's folder comes first on the path, and `solver.py` is a likely name there."""
    from importlib.util import find_spec
    from pathlib import Path

    spec = find_spec("solver")
    if spec and spec.origin and not Path(spec.origin).with_name("formats").is_dir():
        raise ImportError(
            f"{spec.origin} hides flowvision's own `solver` package; rename it, say to my_solver.py"
        )
