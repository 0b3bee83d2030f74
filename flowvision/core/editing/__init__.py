"""The editor's changes to a board. Each gives a new board, which need not be valid yet.

tools      dots, holes, bridges, walls and warps
reshaping  a new size or shape
settling   which edits end which doubts
colours    the colours that new dots take
"""

from dataclasses import dataclass, replace

from flowvision.board import Board
from flowvision.core.editing.colours import offered_colours, with_new_colours
from flowvision.core.editing.reshaping import losses, reshaped
from flowvision.core.editing.settling import doubts_left
from flowvision.core.editing.tools import CELLS_OF_TOOL, moved_dot, restored, used
from flowvision.drawing.places import cell_names, nodes_along
from flowvision.inputs.text import open_text
from flowvision.pipes import DrawnPipe, pipes_of, with_pipes
from solver import formats
from solver.errors import InvalidInput
from solver.puzzle import Puzzle
from solver.sameness import resembles
from solver.wording import counted, quoted


@dataclass(frozen=True)
class Edit:
    """A tool, with those of the other fields that it uses."""

    tool: str
    cells: tuple[str, ...] = ()
    label: str = ""
    earlier: str = ""  # for taking a hole or a bridge back: the board's text before it was made
    doubt: str = ""  # the sentence of the one to confirm
    fill: bool = True
    shape: str = ""
    cols: int = 0
    rows: int = 0
    core: bool = False


def edited(board: Board, edit: Edit) -> Board:
    """With the doubts and the pipes that outlast the edit, and a warning of what it cost."""
    before, warnings = board.puzzle, tuple[str, ...]()
    if edit.tool == "confirm":
        left = (doubt for doubt in board.doubts if doubt.sentence(before) != edit.doubt)
        return replace(board, doubts=tuple(left), warnings=())
    if edit.tool == "shape":
        after = reshaped(before, edit.shape, edit.cols, edit.rows, edit.core)
        warnings = losses(before, after)
    else:
        after = with_new_colours(_changed(before, edit), offered_colours(board))
    doubts = doubts_left(board.doubts, before, after)
    return Board(after, None, doubts, _pipes_left(board, after), warnings=warnings)


def retyped(board: Board, text: str) -> Board | None:
    """The board with its text corrected. None if the text is not of this level, or of no other."""
    first, *others = formats.split(text)[:2]
    if others or first.puzzle is None or not resembles(board.puzzle, first.puzzle):
        return None
    typed = open_text(text, for_repair=True)
    kept = set(typed.doubt_sentences) == set(board.doubt_sentences)
    doubts = doubts_left(board.doubts, board.puzzle, typed.puzzle) if kept else typed.doubts
    return replace(typed, doubts=doubts, pipes=typed.pipes or _pipes_left(board, typed.puzzle))


def _changed(puzzle: Puzzle, edit: Edit) -> Puzzle:
    if edit.tool == "fill":
        return replace(puzzle, fill=edit.fill)
    count = CELLS_OF_TOOL.get(edit.tool)
    if count is None:
        raise InvalidInput(f"there is no tool {quoted(edit.tool)}")
    if not len(edit.cells) == len(set(edit.cells)) == count:
        raise InvalidInput(f"the {edit.tool} tool takes {counted(count, 'cell')}")
    if edit.tool == "move":
        return moved_dot(puzzle, *edit.cells)
    after = used(puzzle, edit.tool, edit.cells, edit.label)
    if edit.earlier:
        return restored(after, edit.cells[0], open_text(edit.earlier, for_repair=True).puzzle)
    return after


def _pipes_left(board: Board, after: Puzzle) -> tuple[DrawnPipe, ...]:
    """Each stays in its cells, as far as the new board lets it run."""
    names = cell_names(board.puzzle)
    pipes = [
        replace(pipe, nodes=nodes_along(after, [names[node] for node in pipe.nodes]))
        for pipe in board.pipes
    ]
    return pipes_of(with_pipes(after, pipes))
