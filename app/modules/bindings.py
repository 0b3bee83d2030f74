"""Runs OpenCV's generator of Python bindings for the given functions alone.

The linker then drops the rest of OpenCV. Usage: bindings.py GENERATOR_FOLDER CONFIG OUTPUT NAME...
"""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

folder, config_file, output, *names = sys.argv[1:]
sys.path.insert(0, folder)
generator = import_module("gen2").PythonWrapperGenerator()
add_function = generator.add_func


def add_if_named(declaration: list[Any]) -> None:
    name, _, modifiers, arguments, *_ = declaration
    alias = next((modifier[1:] for modifier in modifiers if modifier.startswith("=")), None)
    is_for_gpu = any("UMat" in argument[0] or "GpuMat" in argument[0] for argument in arguments)
    if (alias or name.removeprefix("cv.")) in names and not is_for_gpu:
        add_function([*declaration[:5], ""])  # without its documentation


generator.add_func = add_if_named
config = json.loads(Path(config_file).read_text())
generator.gen(config["headers"], output, config["preprocessor_definitions"])
