"""Every rule that the command line, the page and Python programs share.

answer    a solved board, as much of it as was asked for; start here
showing   what the player asks to see: the solution, mistakes, the next step or some pipes
review    the verdict on the pipes that the player has drawn
advice    what each way of showing reveals, draws and says
names     what the pairs are called
record    an answer as JSON
pictures  an answer as pixels; `over` lays a corrected board over its screenshot
"""

import importlib.util
import sys
from types import ModuleType
from typing import TYPE_CHECKING


def _loaded_on_first_use(name: str) -> ModuleType:
    spec = importlib.util.find_spec(name)
    assert spec and spec.loader
    spec.loader = importlib.util.LazyLoader(spec.loader)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if TYPE_CHECKING:
    from flowvision.core import pictures as pictures
else:  # a board of text is solved without NumPy, OpenCV or Pillow
    pictures = _loaded_on_first_use("flowvision.core.pictures")
