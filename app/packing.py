"""Packs what the worker needs into three archives. The toolchain's Python runs this, so that the
bytecode is Pyodide's: `python -m app.packing COMPILED OUTPUT`.

An archive is gzipped, and holds a line of JSON with each file's size by path, then their contents.
"""

import hashlib
import importlib.util
import json
import marshal
import subprocess
import sys
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from modulefinder import ModuleFinder
from pathlib import Path

from app.downloads import APP, pyodide, sources, standard_library, wheels

Files = dict[str, bytes]

COMPILED = ("cv2.so", "PIL/_imaging.so", "pysolvers.so", "simd_matmul.so")
# Modules that no import statement of ours leads to. A package stands for all that is in it.
IMPORTED_BY_NAME = """
    _pyodide _sysconfigdata__emscripten_wasm32-emscripten encodings flowvision numpy._core
    PIL.MpoImagePlugin pyodide site solver
""".split()  # noqa: SIM905
# Modules that only code which never runs here imports.
LEFT_OUT = """
    flowvision.__main__ flowvision.archive flowvision.cli flowvision.debug flowvision.web.access
    flowvision.web.app flowvision.web.server flowvision.web.service
    numpy._core.tests numpy.ctypeslib numpy.f2py numpy.fft numpy.matlib numpy.polynomial
    numpy.random numpy.testing PIL.ImageCms PIL.ImageQt PIL.ImageShow PIL.ImageTk pysat.integer
    _pydatetime _pydecimal _pyrepl argparse asyncio.windows_events asyncio.windows_utils
    concurrent.futures.interpreter concurrent.futures.process doctest email ftplib getopt
    http.client http.cookiejar http.server importlib.metadata multiprocessing pdb plistlib pydoc
    tarfile tracemalloc unittest urllib.request xml
""".split()  # noqa: SIM905


def pack(compiled: Path, output: Path) -> None:
    runtime = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    libraries, ours = _extensions(compiled), {}
    for file in (APP.parent / "flowvision").rglob("*.npy"):
        ours[file.relative_to(APP.parent).as_posix()] = file.read_bytes()
    for path, source in _python_files():
        files = ours if source.is_relative_to(APP.parent) else libraries
        files[f"{path}c"] = _bytecode(path, source)
    parts = {
        "worker.js": (APP / "worker/worker.js").read_bytes(),
        # Not called .gz, which some hosts would unpack on the way.
        "pyodide.pack": _archive({name: (pyodide() / name).read_bytes() for name in runtime}),
        "libraries.pack": _archive(libraries),
        "flowvision.pack": _archive(ours),  # apart, so that most updates are small
    }
    sizes = {}
    for name, content in parts.items():
        # With its hash in its name, no cache can mix two versions.
        file = output / f"{hashlib.sha256(content).hexdigest()[:12]}-{name}"
        sizes[file.name] = file.write_bytes(content)
    (output / "parts.js").write_text(f"export const PARTS = {json.dumps(sizes, indent=2)};\n")


def _extensions(compiled: Path) -> Files:
    files = {path: compiled / Path(path).name for path in COMPILED}
    for name in ("numpy/_core/_multiarray_umath", "numpy/linalg/_umath_linalg"):
        files[f"{name}.so"] = next(wheels().glob(f"{name}.*.so"))
    return {path: file.read_bytes() for path, file in files.items()}


def _python_files() -> Iterator[tuple[str, Path]]:
    """Each module that the worker may import: its path in the library, and its source."""
    pillow, python_sat = sources() / "pillow/src", sources() / "python_sat"
    roots = [standard_library(), wheels(), pillow, python_sat, APP / "worker", APP.parent]
    finder = ModuleFinder([str(root) for root in roots], excludes=LEFT_OUT)
    for name in ["answering", *IMPORTED_BY_NAME]:
        finder.import_hook(name)
        for module in _modules_in(name, Path(finder.modules[name].__file__)):  # type: ignore[attr-defined]
            if not module.startswith(tuple(LEFT_OUT)):
                finder.import_hook(module)
    for name, found in finder.modules.items():
        source = Path(found.__file__ or "")  # type: ignore[attr-defined]
        if source.suffix == ".py" and not FrozenImporter.find_spec(name):  # built into Python
            root = next(root for root in roots if source.is_relative_to(root))
            yield source.relative_to(root).as_posix(), source


def _modules_in(name: str, source: Path) -> Iterator[str]:
    if source.name == "__init__.py":
        for file in source.parent.rglob("*.py"):
            parts = file.relative_to(source.parent).with_suffix("").parts
            yield ".".join([name, *parts]).removesuffix(".__init__")


def _bytecode(path: str, source: Path) -> bytes:
    """A .pyc file to import without its source, less docstrings and assertions."""
    code = compile(source.read_bytes(), path, "exec", dont_inherit=True, optimize=2)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _archive(files: Files) -> bytes:
    paths = sorted(files)
    sizes = json.dumps({path: len(files[path]) for path in paths})
    plain = b"".join([sizes.encode(), b"\n", *(files[path] for path in paths)])
    return subprocess.check_output(["libdeflate-gzip", "-10"], input=plain)  # 4% under zlib's best


if __name__ == "__main__":
    pack(*map(Path, sys.argv[1:]))
