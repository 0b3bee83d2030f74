"""Real levels and answer keys read cleanly, and come back through each format."""

import json

from solver.formats import Parsed, load, write
from solver.formats.browser import first_broken_rule
from tests.shared import shared_folder

LEVELS_TRIED = 30  # of each set, spread evenly; its levels are all written alike


def check_round_trips(name, text):
    parsed = load(text)
    puzzle = parsed.puzzle
    assert parsed.problems == (), name
    assert load(write(puzzle, "json")) == Parsed(puzzle), name
    if not text.startswith("{"):
        assert write(puzzle, "flow") == text, name
    if puzzle.fill and first_broken_rule(text) is None:
        assert load(write(puzzle, "link")) == Parsed(puzzle), name


def test_levels_of_every_set():
    sets = sorted(shared_folder("puzzles").glob("*.jsonl"))
    assert sets
    for path in sets:
        lines = path.read_text(encoding="utf-8").splitlines()
        for level in map(json.loads, lines[:: 1 + len(lines) // LEVELS_TRIED]):
            check_round_trips(f"{path.stem}: {level['name']}", level["flow"])


def test_every_screenshots_key():
    folder = shared_folder("screenshots")
    keys = sorted([*folder.glob("*/*.flow"), *folder.glob("*/*.json")])
    assert keys
    for path in keys:
        check_round_trips(path, path.read_text(encoding="utf-8"))
