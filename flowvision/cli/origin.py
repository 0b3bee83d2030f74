"""Which picture a board file came from, as its metadata records it."""

from dataclasses import replace
from pathlib import Path

from flowvision.cli.folders import SOURCE_KEY, board_in, holds_board
from flowvision.cli.naming import numbered
from flowvision.cli.outcome import Task
from flowvision.inputs import Found
from solver.puzzle import Puzzle
from solver.sameness import level_id

DIGEST_KEY = "source_sha256"
NAME_DIGITS = 8  # of the digest, in the name of a board whose usual name is another picture's
ENDINGS = (".flow", ".json", ".draft.flow", ".draft.json")


def with_origin(puzzle: Puzzle, task: Task, found: Found) -> Puzzle:
    """The file's name alone: a board that is shared should not tell of its owner's folders."""
    source = task.source
    name = (source.path.name if source.path else source.stem).encode(errors="replace").decode()
    origin = {SOURCE_KEY: f"{name}, {found.where}" if found.where else name}
    origin[DIGEST_KEY] = source.digest
    others = (entry for entry in puzzle.meta if entry[0] not in origin)
    return replace(puzzle, meta=(*origin.items(), *others))


def digest_in(puzzle: Puzzle | None) -> str | None:
    return puzzle.metadata(DIGEST_KEY) if puzzle else None


def bases(task: Task, found: Found) -> tuple[Path, Path]:
    """A board's usual output without its ending, and the one to take if another picture has it."""
    usual = task.outputs.base(found)
    if not task.source.picture:
        return usual, usual
    own = usual.with_name(f"{task.outputs.alone.name}.{task.source.digest[:NAME_DIGITS]}")
    return usual, numbered(own, found, "")


def base_for(task: Task, found: Found, puzzle: Puzzle, force: bool = False) -> Path:
    """The usual base, unless a file there holds another level and is from another picture."""
    usual, own = bases(task, found)
    if own == usual or _boards_at(own):
        return own
    is_taken = not force and any(
        digest_in(board) not in (None, task.source.digest) and level_id(board) != level_id(puzzle)
        for board in _boards_at(usual)
    )
    return own if is_taken else usual


def _boards_at(base: Path) -> list[Puzzle]:
    paths = (base.with_name(base.name + ending) for ending in ENDINGS)
    boards = (board_in(path) for path in paths if holds_board(path))
    return [board for board in boards if board]
