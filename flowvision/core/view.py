"""A board and its advice as plain data for a page, which then needs no geometry or names."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from flowvision.board import Board
from flowvision.core.advice import after_step
from flowvision.core.answer import Answer
from flowvision.core.editing.colours import offered_colours
from flowvision.core.editing.settling import TOOLS
from flowvision.core.exports import exports
from flowvision.core.names import colour_words, pair_names
from flowvision.core.screenshot import Screenshot
from flowvision.core.showing import Showing
from flowvision.drawing import shapes
from flowvision.drawing.colour_names import colour_names
from flowvision.drawing.places import ids_by_node, nodes_by_id
from flowvision.drawing.scene import LabelledPipe
from flowvision.inputs.text import open_text
from flowvision.palette import ink_on, marks_for
from solver import formats
from solver.coaching.sentences import capital, pipe_name
from solver.geometry import geometry_of
from solver.look import RGB
from solver.puzzle import Puzzle
from solver.validation import problems
from solver.wording import counted, printable

SHAPE_WORDS = {"hex": " hexagons", "circle": " rings"}
DOUBTFUL = "Doubtful reading: this may be wrong."


def description(board: Board, screenshot: Screenshot | None) -> dict[str, object]:
    """Of the board as its text reads back, so that no later request can be refused for that."""
    text = formats.write(board.to_puzzle())
    saved = open_text(text, for_repair=True)
    puzzle, ids = saved.puzzle, ids_by_node(saved.puzzle)
    return {
        "text": text,
        "problems": problems(puzzle),
        "warnings": board.warnings,
        "doubts": [
            {
                "message": doubt.sentence(puzzle),
                "cells": list(dict.fromkeys(ids[node] for node in doubt.nodes)),
                "tool": TOOLS.get(doubt.cause),
            }
            for doubt in saved.doubts
        ],
        "view": _view(screenshot.placed(saved) if screenshot else saved, screenshot),
    }


def listing(board: Board, screenshot: Screenshot | None) -> dict[str, object]:
    """One of several boards: enough to choose it by, and to ask for the rest."""
    thumbnail = _thumbnail(board, screenshot)
    return {"text": formats.write(board.to_puzzle()), "warnings": board.warnings, "view": thumbnail}


def _view(board: Board, screenshot: Screenshot | None) -> dict[str, object]:
    puzzle, geometry = board.puzzle, geometry_of(board.puzzle)
    level = replace(board, pipes=()).to_puzzle()
    cols, rows = _size_seen(puzzle) or (None, None)
    return {
        "title": puzzle.metadata("title") or "",
        "summary": _summary(puzzle),
        "level": formats.write(level),
        "shape": puzzle.grid.kind if puzzle.grid else "graph",
        "cols": cols,
        "rows": rows,
        "core": bool(puzzle.grid and puzzle.grid.core),
        "fill": puzzle.fill,
        "mustFill": puzzle.fill and not puzzle.fill_optional,
        "takesBridges": bool(geometry and geometry.takes_bridges),
        "pairs": len(puzzle.dots),
        "asRead": bool(screenshot and screenshot.is_as_read(puzzle)),
        "lettered": bool(board.reading and board.reading.lettered),
        "palette": list(_palette(board)),
        "pipes": [{"nodes": _ids(puzzle, pipe.nodes), "clear": pipe.clear} for pipe in board.pipes],
        "exports": exports(level),
        "thumbnail": _thumbnail(board, screenshot),
        **shapes.board_shapes(puzzle, screenshot.shot if screenshot else None),
    }


def _thumbnail(board: Board, screenshot: Screenshot | None) -> dict[str, object]:
    colours = {label: _css(colour) for label, colour in offered_colours(board).items()}
    return {
        "summary": _summary(board.puzzle) + " · doubtful" * bool(board.doubts),
        **shapes.thumbnail(board.puzzle, screenshot.shot if screenshot else None, colours),
    }


def _size_seen(puzzle: Puzzle) -> tuple[int, int] | None:
    """Columns and rows, as the player counts them."""
    if puzzle.grid is None:
        return None
    size = len(puzzle.grid.rows[0]), len(puzzle.grid.rows)
    return size[::-1] if puzzle.transposed else size


def _summary(puzzle: Puzzle) -> str:
    if puzzle.grid and (size := _size_seen(puzzle)):
        extent = f"{size[0]} × {size[1]}{SHAPE_WORDS.get(puzzle.grid.kind, '')}"
    else:
        extent = counted(len(nodes_by_id(puzzle)), "cell")
    return f"{extent} · {counted(len(puzzle.dots), 'colour')}"


def _palette(board: Board) -> Iterator[object]:
    """The board's own pairs are named among themselves, as advice names them."""
    colours, marks, words = offered_colours(board), marks_for(board.puzzle), colour_words(board)
    spare = colour_names(colours)
    names, lettered = pair_names(board), pair_names(board, letters=True)
    for label, colour in colours.items():
        word = spare[label].removesuffix(f" {label}")
        name = names.get(label, word)
        yield {
            "label": label,
            "name": name,
            "nameWithMark": lettered.get(label, f"{word} ({label})"),
            "mark": marks.get(label, label),
            # Its name means nothing unless its dots show a letter of ours, or a printed sign.
            "byLetter": name.endswith(f" {label}"),
            "bySign": name != words.get(label, name),
            "colour": _css(colour),
            "ink": _css(ink_on(colour)),
            "count": len(board.puzzle.dots.get(label, ())),
        }


def _css(colour: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _ids(puzzle: Puzzle, nodes: Iterable[int]) -> list[str]:
    return [puzzle.graph.names[node] for node in nodes]


def advice_view(answer: Answer, showing: Showing) -> dict[str, object]:
    """No more of the solution than `showing` asks for. `then` is the pipes once it is followed."""
    puzzle, paths, scene = answer.puzzle, answer.shown.paths, answer.shown.scene

    def pipes(labelled: Iterable[LabelledPipe]) -> list[object]:
        return [{"label": label, "nodes": _ids(puzzle, nodes)} for label, nodes in labelled]

    then = (
        after_step(scene.standing, answer.step)
        if answer.step
        else (*scene.standing, *paths.items())
    )
    return {
        "message": remark(answer, showing),
        "astray": bool(answer.review.going),
        "isStep": bool(answer.step),
        "isDrawn": not set(paths) & set(answer.review.lacking),
        "paths": pipes(paths.items()),
        "standing": pipes(scene.standing),
        "ghosts": pipes(scene.ghosts),
        "context": pipes(scene.context),
        "crosses": _ids(puzzle, scene.crosses),
        "stranded": _ids(puzzle, scene.stranded),
        "tags": _ids(puzzle, scene.tags),
        "then": pipes(then),
    }


def remark(answer: Answer, showing: Showing) -> str:
    """The advice, after what the picture shows where that is not said already."""
    warning = DOUBTFUL if answer.board.doubts else ""
    called, lacking = pair_names(answer.board, showing.letters), answer.review.lacking
    names = {label: pipe_name(name) for label, name in called.items()}
    if not showing.ways:
        lead = "" if warning else "Solved."
    elif showing.hint and len(answer.result.paths) > 1:
        lead = f"The newest pipe is {called[lacking[: showing.hint][-1]]}."
    elif showing.hint or showing.pipes:
        shown = (label for label in answer.result.paths if label in lacking)
        lead = " ".join(f"{capital(names[label])} goes like this." for label in shown)
    else:
        lead = ""
    note = f"It is {answer.note}." if answer.note else ""
    return printable(" ".join(filter(None, [warning, lead, answer.advice, note])))


def file_word(answer: Answer, showing: Showing) -> str:
    """For a picture's name, so that a hint is not saved under the name of the whole answer."""
    if showing.pipes:
        return "-".join(re.findall(r"\w+", f"pipe {answer.names[min(answer.result.paths)]}"))
    if showing.hint is not None:
        return f"hint-{showing.hint}"
    return "step" if showing.step else "mistakes" if showing.mistakes else "solved"
