"""Read a Flow Free screenshot, solve it and draw the solution over the picture."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flowvision.api import Answer, Reading, Unreadable, read, read_all, solve

__version__ = "0.1.0"
__all__ = ["Answer", "Reading", "Unreadable", "read", "read_all", "solve"]


def __getattr__(name: str) -> object:
    # Not at import: `python -m flowvision` must first take the working folder off the path.
    if name not in __all__:
        raise AttributeError(f"module 'flowvision' has no attribute {name!r}")
    _check_solver()
    return getattr(import_module("flowvision.api"), name)


def _check_solver() -> None:
    """A script's folder comes first on the path, and `solver.py` is a likely name there."""
    spec = find_spec("solver")
    if spec and spec.origin and not Path(spec.origin).with_name("formats").is_dir():
        raise ImportError(
            f"{spec.origin} hides flowvision's own `solver` package; rename it, say to my_solver.py"
        )
