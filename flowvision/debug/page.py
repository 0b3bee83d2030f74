"""What `flowvision debug` writes: a picture a stage, the measurements, and a page of it all."""

import base64
import json
from dataclasses import dataclass
from html import escape

import numpy as np

from flowvision.debug.ruler import with_ruler
from flowvision.debug.sheets import Sheet, sheets
from flowvision.errors import Unreadable
from flowvision.layout import Pixels
from flowvision.pictures import encode_picture
from flowvision.reading.attempt import Attempt
from flowvision.reading.options import ReadOptions
from flowvision.reading.reader import attempts, best_of, conclude
from flowvision.reading.result import Reading
from flowvision.wording import doubts
from solver import formats

ADVICE = {
    "lattice": "Check that the threshold picture shows the board's lines. If the board is small "
    "or among clutter, give --crop X,Y,W,H; if its lines are too faint, crop to its border and "
    "add --size COLSxROWS.",
    "colours": "Check that every dot has a white frame in the colours picture. A dialog, a finger "
    "or the picture's edge may hide some: take the screenshot again with the whole board in view.",
    "clusters": "A dot was missed, or two colours look alike. Run `flowvision convert`, correct "
    "the draft that it writes, and solve that file.",
    "board": "Compare the board picture with the game. If the extent is wrong, give --crop or "
    "--size; if the shape is, --type. Or run `flowvision convert`, correct the draft and solve it.",
}
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; background: #16181d; color: #e6e8ee; margin: 0 auto;
       max-width: 76rem; padding: 1rem; overflow-wrap: anywhere }
.verdict { border-left: .4rem solid #46c86e; background: #20242c; padding: .1rem 1rem }
.failed { border-color: #ff5a5a }
main { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fill, minmax(21rem, 1fr)) }
figure { margin: 0 } figcaption { min-height: 6em } img { width: 100%; border: 1px solid #394050 }
figure:has(:checked) { grid-column: 1 / -1 } input { display: none } label { cursor: zoom-in }
td, th { text-align: left; vertical-align: top; padding: .2rem 1rem .2rem 0 }
pre { overflow: auto } small { color: #a5adbd }
"""


@dataclass(frozen=True)
class DebugOutput:
    files: dict[str, bytes]
    failure: str | None


def debug_files(picture: Pixels, options: ReadOptions, title: str) -> DebugOutput:
    tried = list(attempts(picture, options))
    best = best_of(tried)
    reading: Reading | None
    try:
        reading, failure = conclude(picture, best, options), None
    except Unreadable as error:
        reading, failure = error.draft, str(error)
    drawn = {
        f"{number:02}-{sheet.stage}.png": sheet for number, sheet in enumerate(sheets(best), 1)
    }
    view = best.candidate.view
    files = {
        name: encode_picture(
            with_ruler(sheet.pixels, view) if sheet.is_view else sheet.pixels, ".png"
        )
        for name, sheet in drawn.items()
    }
    report = {
        "input": title,
        "failure": failure,
        "failed_stage": _failed_stage(best) if failure else None,
        "doubts": doubts(reading) if reading else [],
        "repairs": reading.repairs if reading else [],
        "board": formats.write(reading.puzzle) if reading else None,
        "pictures": list(files),
        "seconds": round(sum(attempt.seconds for attempt in tried), 4),
        "attempts": [
            {
                "way": attempt.candidate.way,
                "box": attempt.candidate.view.box,
                "seconds": round(attempt.seconds, 4),
                "result": _result(attempt),
                "shown": attempt is best,
            }
            for attempt in tried
        ],
        "measurements": _measurements(best),
    }
    figures = "".join(_figure(name, sheet, files[name]) for name, sheet in drawn.items())
    files["report.json"] = json.dumps(report, indent=1).encode()
    files["index.html"] = _page(title, reading, failure, figures, tried, best).encode()
    return DebugOutput(files, failure)


def _failed_stage(attempt: Attempt) -> str:
    if attempt.decision:
        return "clusters" if attempt.decision.board.pairing.strays else "board"
    return "colours" if attempt.grid_cells else "lattice"


def _result(attempt: Attempt) -> str:
    decision, cells = attempt.decision, attempt.grid_cells
    if decision is None:
        return f"{cells} cells, but no level's dots" if cells else "no cells"
    found = f"{decision.board.outline.cells.sum()} cells, {len(decision.board.dots)} dots: "
    return found + ("; ".join(doubt.message for doubt in decision.doubts) or "sound")


def _measurements(attempt: Attempt) -> dict[str, object]:
    """Positions are in the working copy's pixels."""
    candidate, decision = attempt.candidate, attempt.decision
    measured: dict[str, object] = {
        "working_size": candidate.view.grey.shape[::-1],
        "scale": candidate.view.scale,
        "light_theme": candidate.view.light,
        "threshold": candidate.ridges.threshold,
        "hough_lines": [
            {"upright": family.upright, "offset": round(offset, 1), "votes": votes, "kept": kept}
            for family in candidate.families
            for offset, votes, kept in zip(
                family.offsets.tolist(), family.votes.tolist(), family.kept.tolist(), strict=True
            )
        ],
    }
    if decision is None:
        return measured
    board = decision.board
    mesh, paint = board.mesh, board.paint
    names = {cell: decision.puzzle.describe(node) for node, cell in enumerate(decision.cells)}
    return measured | {
        "cell_width": round(float(np.median(mesh.widths)), 1),
        "line_contrast": round(board.sides.contrast, 1),
        "cells": {
            name: {
                "centre": mesh.centres[cell].round(1).tolist(),
                "colour": paint.colours[cell].astype(int).tolist(),
                "size": round(float(paint.sizes[cell]), 2),
                "rails": round(float(board.rails[cell]), 2),
            }
            for cell, name in names.items()
        },
        "sides": [
            {
                "cells": [names.get(cell) for cell in mesh.sides[side].tolist()],
                "weight": round(float(board.sides.weights[side]), 2),
                "wall": bool(decision.walls[side]),
            }
            for side in np.flatnonzero(mesh.flanking(board.outline.cells).any(1))
        ],
    }


def _text(text: str) -> str:
    return escape(formats.printable(text))


def _figure(name: str, sheet: Sheet, png: bytes) -> str:
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return (
        f"<figure><figcaption><b>{name}</b><br><small>{_text(sheet.caption)}</small></figcaption>"
        f'<label><input type="checkbox"><img alt="{sheet.stage}" src="{source}"></label></figure>'
    )


def _page(
    title: str,
    reading: Reading | None,
    failure: str | None,
    figures: str,
    tried: list[Attempt],
    best: Attempt,
) -> str:
    notes = [*doubts(reading), *reading.repairs] if reading else []
    items = "<ul>" + "".join(f"<li>{_text(note)}</li>" for note in notes) + "</ul>"
    if failure:
        stage = _failed_stage(best)
        verdict = (
            f'<section class="verdict failed"><h2>Failed at the {stage} stage</h2>'
            f"<p>It {_text(failure)}.</p>{items}<p>{_text(ADVICE[stage])}</p>"
        )
    else:
        verdict = f'<section class="verdict"><h2>Read {_text(_result(best))}</h2>{items}'
    rows = "".join(
        f"<tr><td>{'▶' if attempt is best else ''}</td><td>{_text(attempt.candidate.way)}</td>"
        f"<td>{','.join(map(str, attempt.candidate.view.box))}</td>"
        f"<td>{'light' if attempt.candidate.view.light else 'dark'}</td>"
        f"<td>{attempt.seconds * 1000:.0f}</td><td>{_text(_result(attempt))}</td></tr>"
        for attempt in tried
    )
    board = (
        f"<h2>The board</h2><pre>{escape(formats.write(reading.puzzle))}</pre>" if reading else ""
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>flowvision debug: {_text(title)}</title><style>{STYLE}</style>"
        f"<h1>{_text(title)}</h1>{verdict}</section>"
        f"<h2>Stages</h2><p>Found by {_text(best.candidate.way)}. "
        "Click a picture to enlarge it. The rulers count the pixels of --crop.</p>"
        f"<main>{figures}</main>{board}<h2>Attempts</h2><table><tr><th></th><th>Way</th>"
        f"<th>Part</th><th>Theme</th><th>ms</th><th>Result</th></tr>{rows}</table></html>"
    )
