"""The clipboard and the picture viewer."""

import io
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes

from flowvision.archive.input import Input
from flowvision.cli import console
from solver import formats
from solver.errors import InvalidInput

PASTE_SECONDS = 5  # PowerShell takes a second or two to start
VIEWER_SECONDS = 0.5  # a viewer that fails does so at once; one that works may stay for hours
NAME = "clipboard"
FINDER_FILES = """ObjC.import("AppKit");
const files = $.NSPasteboard.generalPasteboard.propertyListForType("NSFilenamesPboardType");
(ObjC.deepUnwrap(files) || []).join("\\n")"""


def clipboard() -> Input | list[str]:
    """A copied picture, board or link, or the names of copied files."""
    from PIL import Image, ImageGrab

    if sys.platform == "darwin":  # first, as a copied file comes with a picture of its icon
        script = ["osascript", "-l", "JavaScript", "-e", FINDER_FILES]
        if names := _file_names(_output_of(script)):
            return names
    text = _copied_text()
    if any(board.is_valid for board in formats.split(text)):
        return Input.of_bytes(NAME, NAME, text)  # a spreadsheet's cells come with their picture
    try:
        copied = ImageGrab.grabclipboard()
        if isinstance(copied, Image.Image):
            stream = io.BytesIO()
            copied.save(stream, "PNG", compress_level=0)
            return Input.of_bytes(NAME, NAME, stream.getvalue())
    except NotImplementedError:
        raise InvalidInput(
            "--clipboard needs a desktop with wl-paste (package wl-clipboard) or xclip; "
            "install one, or give a file"
        ) from None
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InvalidInput(f"cannot read the clipboard ({error}); give a file instead") from None
    if isinstance(copied, list) and copied:
        return copied
    if not text.strip():
        raise InvalidInput("the clipboard holds no picture, board or link; copy one and try again")
    return _file_names(text) or Input.of_bytes(NAME, NAME, text)


def _copied_text() -> bytes:
    if sys.platform == "win32":
        script = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"
        command = ["powershell", "-NoProfile", "-Command", script]
    elif sys.platform == "darwin":
        command = ["pbpaste"]
    elif shutil.which("wl-paste") and (os.getenv("WAYLAND_DISPLAY") or not os.getenv("DISPLAY")):
        command = ["wl-paste"]
    else:
        command = ["xclip", "-selection", "clipboard", "-o"]
    return _output_of(command)


def _output_of(command: list[str]) -> bytes:
    try:
        return subprocess.run(command, capture_output=True, timeout=PASTE_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        return b""


def _file_names(text: bytes) -> list[str]:
    """Copied files come as lines of paths or `file://` addresses."""
    names = [
        os.fsdecode(unquote_to_bytes(line[7:]) if line.startswith(b"file://") else line)
        for line in text.strip().splitlines()
    ]
    exist = all(Path(name).is_absolute() and os.path.lexists(name) for name in names)
    return names if exist else []


def open_in_viewer(path: Path) -> None:
    """The result is written whatever happens here, so a failure is only a warning."""
    try:
        if sys.platform == "win32":
            os.startfile(path.absolute())
            return
        viewer = subprocess.Popen(
            ["open" if sys.platform == "darwin" else "xdg-open", path.absolute()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        with suppress(subprocess.TimeoutExpired):
            viewer.wait(VIEWER_SECONDS)
        if not viewer.returncode:
            return
    except OSError:
        pass
    console.tell(f"flowvision: warning: found no viewer to show {path}; open it yourself")
