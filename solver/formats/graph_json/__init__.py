"""The toolkit's JSON: the form with a "space", which we also write, and its schema 2."""

import re

from solver.formats.graph_json import space, topology
from solver.formats.graph_json.document import Document
from solver.formats.graph_json.writing import write
from solver.formats.pieces import Piece
from solver.formats.problems import Report
from solver.puzzle import Puzzle

__all__ = ["split", "write"]


def split(text: str) -> list[Piece] | None:
    """Takes whatever is meant as JSON, so that its problems are told in JSON's terms."""
    opens = re.match(r"\s*+(?:\{|\[(?![^\W\d_]))", text)  # `[Level 3]` is a title
    has_key = '"space"' in text or '"schema_version"' in text
    is_json = opens or (has_key and re.search(r"(?m)^[^\S\n]*+\{", text))
    return [Piece(read, text)] if is_json else None


def read(text: str, report: Report) -> Puzzle | None:
    document = Document(text)
    form = topology if topology.is_schema_2(document.root.data) else space
    puzzle: Puzzle | None = form.read(document.root)
    document.report_to(report)
    return puzzle
