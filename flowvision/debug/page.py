"""What `flowvision debug` writes: a picture a stage, the measurements, and a page of it all."""

import base64
import json
from dataclasses import dataclass
from html import escape

from flowvision.debug.report import DebugReport, fields_of, report_on, summary
from flowvision.debug.ruler import with_ruler
from flowvision.debug.sheets import Sheet, sheets
from flowvision.layout import Pixels
from flowvision.pictures import encode_picture
from flowvision.reading.options import ReadOptions
from solver import formats

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; background: #16181d; color: #e6e8ee; margin: 0 auto;
       max-width: 76rem; padding: 1rem; overflow-wrap: anywhere }
.verdict { border-left: .4rem solid #46c86e; background: #20242c; padding: .1rem 1rem }
.failed, figure:target img { border-color: #ff5a5a } a { color: #8cc4ff }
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
    report = report_on(picture, options)
    files, figures = {}, []
    for number, sheet in enumerate(sheets(report.best), 1):
        name, view = f"{number:02}-{sheet.stage}.png", report.best.candidate.view
        pixels = with_ruler(sheet.pixels, view) if sheet.is_view else sheet.pixels
        files[name] = encode_picture(pixels, ".png")
        figures.append(_figure(name, sheet, files[name]))
    fields = {"input": title, "pictures": list(files), **fields_of(report)}
    files["report.json"] = json.dumps(fields, indent=1).encode()
    files["index.html"] = _page(title, report, "".join(figures)).encode()
    return DebugOutput(files, report.failure)


def _text(text: str) -> str:
    return escape(formats.printable(text))


def _figure(name: str, sheet: Sheet, png: bytes) -> str:
    source = "data:image/png;base64," + base64.b64encode(png).decode()
    return (
        f'<figure id="{sheet.stage}"><figcaption><b>{name}</b><br>'
        f"<small>{_text(sheet.caption)}</small></figcaption>"
        f'<label><input type="checkbox"><img alt="{sheet.stage}" src="{source}"></label></figure>'
    )


def _sentence(text: str) -> str:
    return _text(text[0].upper() + text[1:])


def _verdict(report: DebugReport) -> str:
    reading, diagnosis = report.reading, report.diagnosis
    if diagnosis:
        lead = (
            f'<section class="verdict failed"><h2>{_sentence(diagnosis.cause)}</h2>'
            f"<p><b>{_sentence(diagnosis.remedy)}.</b> "
            f'See <a href="#{diagnosis.stage}">the {diagnosis.stage} picture</a>.</p>'
        )
    else:
        lead = f'<section class="verdict"><h2>Read {_text(summary(report.best))}</h2>'
    doubts = [doubt.sentence(reading.puzzle) for doubt in reading.doubts] if reading else []
    notes = [*doubts, *reading.repairs] if reading else []
    return (
        lead + "<ul>" + "".join(f"<li>{_sentence(note)}</li>" for note in notes) + "</ul></section>"
    )


def _boards(report: DebugReport) -> str:
    if len(report.boards) < 2:
        return ""
    items = "".join(
        f"<li><code>--crop {','.join(map(str, board.crop))}</code>: "
        f"{_text(board.failure or 'read')}</li>"
        for board in report.boards
    )
    return f"<p>This is one of {len(report.boards)} boards. To see another:</p><ol>{items}</ol>"


def _page(title: str, report: DebugReport, figures: str) -> str:
    best, reading = report.best, report.reading
    rows = "".join(
        f"<tr><td>{'▶' if attempt is best else ''}</td><td>{_text(attempt.candidate.way)}</td>"
        f"<td>{','.join(map(str, attempt.candidate.view.box))}</td>"
        f"<td>{'light' if attempt.candidate.view.light else 'dark'}</td>"
        f"<td>{attempt.seconds * 1000:.0f}</td><td>{_text(summary(attempt))}</td></tr>"
        for attempt in report.tried
    )
    board = (
        f"<h2>The board</h2><pre>{escape(formats.write(reading.puzzle))}</pre>" if reading else ""
    )
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>flowvision debug: {_text(title)}</title><style>{STYLE}</style>"
        f"<h1>{_text(title)}</h1>{_verdict(report)}{_boards(report)}"
        f"<h2>Stages</h2><p>Looked for by {_text(best.candidate.way)}. Click a picture to enlarge "
        "it. The rulers count the pixels of --crop.</p>"
        f"<main>{figures}</main>{board}<h2>Attempts</h2><table><tr><th></th><th>Way</th>"
        f"<th>Part</th><th>Theme</th><th>ms</th><th>Result</th></tr>{rows}</table></html>"
    )
