"""The toolchain and the packages in `pins/`, each fetched once into a cache."""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

APP = Path(__file__).parent
PINS = APP / "pins"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "flowvision"
PLATFORM = "pyemscripten_2026_0_wasm32"


def cache_folder(name: str, *pins: str) -> Path:
    """A folder whose name changes when the given files of `pins/` do, comments aside."""
    lines = [line for pin in pins for line in (PINS / pin).read_text().splitlines()]
    pinned = "\n".join(line for line in lines if not line.startswith("#"))
    return CACHE / f"{name}-{hashlib.sha256(pinned.encode()).hexdigest()[:12]}"


def fill_once(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Calls `fill` unless an earlier call ran to its end."""
    finished = folder / ".finished"
    if not finished.exists():
        print(f"Filling {folder}", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        fill(folder)
        finished.touch()
    return folder


def run(*command: str | Path, cwd: Path | None = None) -> None:
    """Runs a command with the toolchain first on the path."""
    path = f"{tools() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(command, cwd=cwd, env=os.environ | {"PATH": path}, check=True)


@cache
def tools() -> Path:
    def install(folder: Path) -> None:
        if not shutil.which("micromamba"):
            raise SystemExit("The app's toolchain is installed by micromamba: put it on the PATH.")
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder)]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *channel, "--file", PINS / "tools.txt"], check=True)

    return fill_once(cache_folder("tools", "tools.txt"), install)


def pyodide() -> Path:
    def install(folder: Path) -> None:
        shutil.copytree(PINS, folder, ignore=shutil.ignore_patterns("*.txt"))
        run("npm", "ci", "--silent", "--ignore-scripts", cwd=folder)

    return fill_once(cache_folder("pyodide", "package-lock.json"), install) / "node_modules/pyodide"


def standard_library() -> Path:
    """Pyodide's, unpacked."""
    unpack = partial(shutil.unpack_archive, pyodide() / "python_stdlib.zip")
    return fill_once(cache_folder("stdlib", "package-lock.json"), unpack)


def wheels() -> Path:
    """The wheels, unpacked as in site-packages."""

    def install(folder: Path) -> None:
        wheels_only = ["--platform", PLATFORM, "--only-binary", ":all:", "--no-compile"]
        _pip("install", "wheels.txt", *wheels_only, "--target", folder)

    return fill_once(cache_folder("wheels", "wheels.txt"), install)


def sources() -> Path:
    """The source archives, unpacked in folders named without their versions."""

    def unpack(folder: Path) -> None:
        compiled = "opencv-python-headless,pillow,python-sat"
        _pip("download", "sources.txt", "--no-binary", compiled, "--dest", folder)
        for archive in list(folder.glob("*.tar.gz")):
            package = folder / archive.name.partition("-")[0]
            package.mkdir()
            run("tar", "-xf", archive, "--strip-components=1", cwd=package)
            archive.unlink()
        _prepare_minisat(folder / "python_sat")

    return fill_once(cache_folder("sources", "sources.txt"), unpack)


def _pip(command: str, pins: str, *options: str | Path) -> None:
    pinned = ["--no-deps", "--require-hashes", "--requirement", str(PINS / pins)]
    run("python", "-m", "pip", command, "--quiet", *pinned, *options)


def _prepare_minisat(python_sat: Path) -> None:
    """Unpacks and patches MiniSat as python-sat's own build does, and makes its budgets hold."""
    solvers = python_sat / "solvers"
    shutil.unpack_archive(solvers / "minisatgh.zip", solvers)
    shutil.copytree(solvers / "minisat-master/minisat", solvers / "minisatgh")
    run("patch", "-sp2", "--input=../patches/minisatgh.patch", cwd=solvers / "minisatgh")
    # A budget is parsed as a C long, which has 32 bits here, into a variable of 64.
    binding = solvers / "pysolvers.cc"
    binding.write_text(binding.read_text().replace('"Ol"', '"OL"'))
