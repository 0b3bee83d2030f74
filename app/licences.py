"""The licences of all that the app bundles, as one text."""

from pathlib import Path

from app.downloads import APP, sources, tools, wheels

PREFACE = """\
This app bundles the software below.

Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source, with
that of the libraries built into its Python, is at https://github.com/pyodide/pyodide.
The notices of code that Python incorporates are at https://docs.python.org/3.14/license.html.
This software is based in part on the work of the Independent JPEG Group.
"""


def licences() -> str:
    opencv = sources() / "opencv_python_headless/opencv"
    emscripten = next(tools().glob("lib/emscripten-*"))
    files = {
        "flowvision": APP.parent / "LICENSE",
        "Python": tools() / "lib/python3.14/LICENSE.txt",
        "Libraries in Pyodide's Python": APP / "pyodide-notices.txt",  # npm's package has none
        "Emscripten": emscripten / "LICENSE",
        "musl": emscripten / "system/lib/libc/musl/COPYRIGHT",
        "libc++": emscripten / "system/lib/libcxx/LICENSE.TXT",
        "mimalloc": emscripten / "system/lib/mimalloc/LICENSE",
        "OpenCV": opencv / "LICENSE",
        "OpenCV's authors": opencv / "COPYRIGHT",
        "OpenCV's older code": opencv / "doc/LICENSE_BSD.txt",
        "FLANN": opencv / "modules/flann/include/opencv2/flann/config.h",  # only its sources say
        "SoftFloat": opencv / "modules/core/3rdparty/SoftFloat/COPYING.txt",
        "Rubik": opencv / "modules/imgproc/fonts/Rubik_OFL.txt",
        "DLPack": opencv / "3rdparty/dlpack/LICENSE",
        "HarfBuzz": opencv / "3rdparty/harfbuzz/COPYING",
        "libjpeg-turbo": opencv / "3rdparty/libjpeg-turbo/LICENSE.md",
        "libjpeg": opencv / "3rdparty/libjpeg-turbo/README.ijg",
        "zlib-ng": opencv / "3rdparty/zlib-ng/LICENSE.md",
        "Pillow": sources() / "pillow/LICENSE",
        "python-sat": sources() / "python_sat/LICENSE.txt",
        "MiniSat": sources() / "python_sat/solvers/minisat-master/LICENSE",
    }
    for file in sorted(wheels().glob("*.dist-info/**/*")):
        if "LICENSE" in file.name or "COPYING" in file.name:
            files[file.relative_to(wheels()).as_posix()] = file
    return PREFACE + "".join(_section(name, file) for name, file in files.items())


def _section(name: str, file: Path) -> str:
    return f"\n\n{'=' * 80}\n{name}\n{'=' * 80}\n\n{file.read_text('utf-8')}"
