"""The toolkit's JSON. Its readers and its writer are imported on use, for a short cold start."""

import re

from solver.formats.pieces import Piece
from solver.formats.problems import Report
from solver.puzzle import Puzzle


def split(text: str) -> list[Piece] | None:
    return [Piece(read, text)] if _is_json(text) else None


def read(text: str, report: Report) -> Puzzle | None:
    from solver.formats import json_space, json_topology
    from solver.formats.json_document import Document

    document = Document(text)
    document.check_repeated_keys()
    form = json_topology if json_topology.is_marked(document.root) else json_space
    puzzle: Puzzle | None = form.read(document)
    document.hand_over(report)
    return puzzle


def write(puzzle: Puzzle) -> str:
    from solver.formats.json_writing import json_text

    return json_text(puzzle)


def _is_json(text: str) -> bool:
    """Whether it is meant as JSON, so that its problems are told in JSON's terms."""
    opening = text.lstrip()[:2]
    if opening.startswith(("{", "[")) and (not opening[1:].isalpha() or opening[0] == "{"):
        return True  # but `[Title]` is a slip in .flow
    named = '"space"' in text or '"schema_version"' in text
    return named and re.search(r"(?m)^[^\S\n]*+\{", text) is not None
