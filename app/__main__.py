"""Writes the app to dist/site/: `python -m app`."""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from app.compiling import compile_modules
from app.downloads import APP, run
from app.licences import licences

SITE = APP.parent / "dist/site"
PAGE = APP.parent / "flowvision/web/static"

POLICY = (
    "default-src 'self'; script-src 'self' blob: 'wasm-unsafe-eval'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'"
)
# What the app adds to index.html, by the text that it follows.
ADDITIONS = {
    '<meta charset="utf-8">': f"""
  <meta http-equiv="Content-Security-Policy" content="{POLICY}">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="static/icon-180.png">
  <link rel="stylesheet" href="static/app.css">
  <script type="module" src="static/paste.js"></script>""",
    "</header>": """
  <div id="loading" hidden>
    <p></p><progress aria-label="Loading"></progress><button>Try again</button>
    <button class="quiet square" aria-label="Close"><svg><use href="#i-close"/></svg></button>
  </div>""",
    "</main>": """
  <button id="paste" hidden>Paste a screenshot</button>
  <p id="about" class="muted small">
    Your pictures stay on this device. <a href="licences.txt">Licences</a>
  </p>""",
}


def main() -> None:
    compiled = compile_modules()
    shutil.rmtree(SITE, ignore_errors=True)
    static = SITE / "static"
    shutil.copytree(PAGE, static)
    shutil.copytree(APP / "static", static, dirs_exist_ok=True)
    run("python", "-Xno_debug_ranges", "-m", "app.packing", compiled, static, cwd=APP.parent)
    _extend_page((static / "index.html").rename(SITE / "index.html"))
    shutil.copy(APP / "manifest.webmanifest", SITE)
    for size in (180, 192, 512):
        icon = static / f"icon-{size}.png"
        run("resvg", "--quiet", f"--width={size}", "--background=#1b2030", PAGE / "icon.svg", icon)
    (SITE / "licences.txt").write_text(licences(), "utf-8")
    write_service_worker(SITE)
    print(f"Wrote {SITE}")


def _extend_page(page: Path) -> None:
    html = page.read_text("utf-8")
    for place, addition in ADDITIONS.items():
        before, after = html.split(place)  # fails unless it is there exactly once
        html = before + place + addition + after
    page.write_text(html, "utf-8")


def write_service_worker(site: Path) -> None:
    """With the hash of every other file, so that any change makes a new version."""
    script = site / "service-worker.js"
    hashes = {
        file.relative_to(site).as_posix().replace("index.html", "./"): _integrity(file.read_bytes())
        for file in sorted(site.rglob("*"))
        if file.is_file() and file != script
    }
    files = json.dumps(hashes, indent=2)
    constants = f'const VERSION = "{_integrity(files.encode())}";\nconst FILES = {files};\n'
    script.write_text(constants + (APP / script.name).read_text())


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


if __name__ == "__main__":
    main()
