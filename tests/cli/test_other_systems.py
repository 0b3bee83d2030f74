"""What goes wrong on Windows and macOS alone, brought about on any system."""

import errno
import io
import subprocess
import sys
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from flowvision.archive import files
from flowvision.cli import console, desktop
from solver.errors import InvalidInput
from tests.cli.running import listing, records, run, write
from tests.floors import PROJECT, floors

# Releases of OpenCV, and the oldest macOS that their wheels run on: (Apple silicon, Intel).
OLDEST_MACOS = {
    "4.10.0.84": (11, 12),
    "4.11.0.86": (13, 13),
    "4.12.0.88": (13, 13),
    "5.0.0.93": (13, 14),
    "5.1.0.95": (15, 15),
}
NEEDS_OLD_NUMPY = "4.12.0.88"  # below 2.3, which has no wheel for Python 3.14


@pytest.mark.parametrize("macos", [12, 13, 14])
@pytest.mark.parametrize("machine", ["arm64", "x86_64"])
def test_the_newest_opencv_allowed_on_an_older_mac_has_a_wheel(macos, machine):
    mac = {
        "sys_platform": "darwin",
        "platform_machine": machine,
        "platform_version": f"Darwin Kernel Version {macos + 9}.6.0: root:xnu",
    }
    rules = [
        requirement.specifier
        for requirement in map(Requirement, PROJECT["dependencies"])
        if "opencv" in requirement.name
        and (not requirement.marker or requirement.marker.evaluate(mac))
    ]
    newest = [version for version in OLDEST_MACOS if all(version in rule for rule in rules)][-1]
    assert OLDEST_MACOS[newest][machine == "x86_64"] <= macos
    assert newest != NEEDS_OLD_NUMPY


def test_the_floors_leave_out_releases_that_are_known_to_fail():
    lowest = {name: Version(version) for name, version in floors().items()}
    assert lowest["anyio"] >= Version("4.5")  # its workers start from a Windows launcher
    assert lowest["pillow"] >= Version("10.3")  # text on the clipboard is no error
    # These import under NumPy 2.
    assert lowest["scikit-learn"] >= Version("1.4.2")
    assert lowest["opencv-python-headless"] >= Version("4.10.0.84")


def test_a_file_held_open_on_windows_is_not_blamed_on_its_folder(monkeypatch):
    def held_open(*_):
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.raises(InvalidInput, match="another program has it open"):
        files.write_file(write("a.png", "earlier"), b"later")
    assert (listing(), Path("a.png").read_text()) == (["a.png"], "earlier")


def test_redirected_results_end_in_lf_where_the_system_would_write_crlf(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
    console.prepare()
    console.show("A.A\nB.B\n")
    assert sys.stdout.buffer.getvalue() == b"A.A\nB.B\n"


@pytest.mark.parametrize("names", [["a b.png", "é.png"], []])
def test_files_copied_in_the_finder_are_taken_and_not_their_icon(monkeypatch, names):
    from PIL import Image, ImageGrab

    paths = [str(write(name).absolute()) for name in names]

    def osascript(command, **_):
        copied = paths if command[0] == "osascript" else []
        return subprocess.CompletedProcess(command, 0, "\n".join([*copied, ""]).encode())

    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.new("RGB", (8, 8)))
    monkeypatch.setattr(subprocess, "run", osascript)
    monkeypatch.setattr(sys, "platform", "darwin")
    copied = desktop.clipboard()
    assert copied == paths if names else copied.is_media


def test_a_users_own_solver_py_does_not_stop_the_command_and_a_script_is_told_to_rename_it():
    write("solver.py", "raise SystemExit('the user\\'s')"), write("a.flow"), write("b.flow")
    done = run("solve", "a.flow", "b.flow", "--json", "--no-image", "--jobs", "2", env={})
    assert [record["status"] for record in records(done)] == ["solved", "solved"]
    script = "import flowvision\ntry: flowvision.read\nexcept ImportError as error: print(error)"
    told = run(command=[sys.executable, "-c", script]).out
    assert "rename" in told and str(Path("solver.py").absolute()) in told
