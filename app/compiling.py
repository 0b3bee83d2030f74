"""Compiles OpenCV, Pillow and MiniSat for Pyodide. Ninja redoes only what has changed."""

import re
import shutil
from pathlib import Path

from app import downloads
from app.downloads import APP, cache_folder, fill_once, run, sources, tools


def compile_modules() -> Path:
    """The folder that holds them, as .so files."""
    folder = cache_folder("modules", "tools.txt", "sources.txt")
    objects = folder / "objects"
    # From a copy, so that every checkout shares the objects.
    for name in ("CMakeLists.txt", "simd_matmul.c"):
        _update(folder / name, (APP / "modules" / name).read_text())
    settings = [
        "-DCMAKE_BUILD_TYPE=Release",
        f"-DPYTHON_DEFAULT_EXECUTABLE={tools() / 'bin/python'}",
        f"-DPYTHON_HEADERS={_python_headers()}",
        f"-DSOURCES={sources()}",
        f"-DWHEELS={downloads.wheels()}",
    ]
    if _update(folder / "settings", " ".join(settings)) or not (objects / "build.ninja").exists():
        run("emcmake", "cmake", "-Wno-author", "-GNinja", "-B", objects, folder, *settings)
    _generate_bindings(objects)
    run("ninja", "-C", objects)
    run("node", APP / "modules/check-imports.mjs", downloads.pyodide(), *objects.glob("*.so"))
    return objects


def _update(file: Path, text: str) -> bool:
    """Writes the file if that changes it, and says whether it did."""
    if file.exists() and file.read_text() == text:
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return True


def _python_headers() -> Path:
    """The toolchain's Python headers, with Pyodide's values in pyconfig.h, which npm lacks."""

    def adapt(folder: Path) -> None:
        shutil.copytree(tools() / "include/python3.14", folder)
        settings = next(downloads.standard_library().glob("_sysconfigdata_*.py")).read_text()
        numbers = dict(re.findall(r"'(\w+)': (\d+),", settings))

        def define(line: re.Match[str]) -> str:
            if (number := numbers.get(line[1])) is None:
                return line[0]
            return "" if number == "0" else f"#define {line[1]} {number}"

        header = folder / "pyconfig.h"
        macro = re.compile(r"^(?:#define|/\* #undef) (\w+) .*", re.MULTILINE)
        header.write_text(macro.sub(define, header.read_text()))

    return fill_once(cache_folder("headers", "tools.txt", "package-lock.json"), adapt)


def _generate_bindings(objects: Path) -> None:
    """Binds the functions of OpenCV that the package names."""
    code = "".join(file.read_text() for file in (APP.parent / "flowvision").rglob("*.py"))
    names = sorted(set(re.findall(r"\bcv2\.(?![A-Z]+_)(\w+)", code)))  # less most constants
    script = APP / "modules/bindings.py"
    made_from = script.read_text() + " ".join(names)
    record = objects / "bindings/made-from"
    if record.exists() and record.read_text() == made_from:
        return
    record.parent.mkdir(exist_ok=True)
    generator = sources() / "opencv_python_headless/opencv/modules/python/src2"
    config = next(objects.rglob("gen_python_config.json"))
    run("python", "-Wignore", script, generator, config, record.parent, *names)
    record.write_text(made_from)
