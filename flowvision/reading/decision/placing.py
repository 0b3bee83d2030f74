"""A decision to a `Reading`: the puzzle, and where it lies in the picture."""

import math
from collections.abc import Mapping

import numpy as np

from flowvision.doubts import Cause, Doubt
from flowvision.layout import DOT_SPAN, Colour, Layout, Pixels
from flowvision.palette import colours_for
from flowvision.pipes import DrawnPipe
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.decision.doubts import CellDoubt
from flowvision.reading.decision.judge import Decision
from flowvision.reading.decision.look import as_pictured
from flowvision.reading.decision.pipes import drawn_pipes
from flowvision.reading.evidence.choices import Content
from flowvision.reading.evidence.dots import DISTINCT
from flowvision.reading.evidence.header import Header, read_header
from flowvision.reading.evidence.paint import odd_cells
from flowvision.reading.evidence.signs import UNREAD, spelled
from flowvision.reading.pixels.raster import Ints
from flowvision.reading.result import Reading
from solver.look import with_metadata, with_signs
from solver.puzzle import FILL_OPTIONAL, HOLE, Point, Puzzle

LEVEL_KEY = "level"
BLANK = 0.99  # a cell's chance of being empty; the end of a very thin pipe leaves it over 0.9


def to_reading(picture: Pixels, decision: Decision) -> Reading:
    puzzle, cells = decision.assembly.puzzle, decision.assembly.cells

    def nodes(doubt: CellDoubt) -> tuple[int, ...]:
        return tuple(node for node, cell in enumerate(cells) if cell in doubt.cells)

    layout, own = _layout(decision), _own_colours(decision)
    view, mesh = decision.evidence.view, decision.evidence.mesh
    upright = mesh.lattice.upright(view) if isinstance(mesh, LatticeMesh) else np.eye(3)
    header = read_header(picture, np.concatenate(layout.outlines), view.light, upright)
    puzzle = with_signs(as_pictured(puzzle, layout, own), _signs(decision))
    puzzle = with_metadata(puzzle, LEVEL_KEY, str(header.level) if header.level else None)
    if decision.dots.signed and not own and puzzle.fill:  # Numberlink
        puzzle = with_metadata(puzzle, *FILL_OPTIONAL)
    doubts = tuple(Doubt(doubt.cause, nodes(doubt)) for doubt in decision.doubts)
    doubts = doubts or _unlike_header(puzzle, header)
    colours = own or colours_for(puzzle.dots, on_paper=True)
    contents = decision.evidence.contents
    blank = set(np.flatnonzero(contents[cells, Content.EMPTY] > BLANK).tolist())
    pipes = drawn_pipes(puzzle, picture, layout, colours, blank)
    piped = contents.argmax(1) == Content.PIPE
    piped[[cells[node] for pipe in pipes if len(pipe.nodes) > 1 for node in pipe.nodes]] = True
    return Reading(
        puzzle,
        picture,
        layout,
        colours,
        played=frozenset(node for node, cell in enumerate(cells) if piped[cell]),
        repairs=tuple(
            f"{_repaired(repair.cause)}: {' '.join(map(puzzle.describe, nodes(repair)))}"
            for repair in decision.repairs
        ),
        doubts=doubts,
        pipes=pipes,
        marked=_marked(picture, layout, colours, decision, pipes),
        lettered=decision.dots.signed,
        note=decision.note,
    )


def _unlike_header(puzzle: Puzzle, header: Header) -> tuple[Doubt, ...]:
    grid = puzzle.grid
    # Only a rectangle can lose a row and still look whole. Other shapes' titles count otherwise.
    is_rectangle = grid and grid.kind == "square" and HOLE not in "".join(grid.rows)
    if grid and is_rectangle and math.prod(header.size or ()) > len(grid.rows) * len(grid.rows[0]):
        return (Doubt(Cause.TITLE_SIZE),)
    return () if header.pairs in (None, len(puzzle.dots)) else (Doubt(Cause.PAIR_COUNT),)


def _marked(
    picture: Pixels,
    layout: Layout,
    colours: Mapping[str, Colour],
    decision: Decision,
    pipes: tuple[DrawnPipe, ...],
) -> frozenset[int]:
    """The nodes that should be empty, with no dot, bridge or pipe, but do not look it."""
    board, cells = decision.board, np.array(decision.assembly.cells)
    free = ~(board.dots | board.bridges)[cells]
    free[[node for pipe in pipes for node in pipe.nodes]] = False
    if not free.any():
        return frozenset()
    held = decision.evidence.contents[cells[free]].argmax(1)
    odd = odd_cells(picture, layout.centres[free], np.array([*colours.values()], float))
    odd |= np.isin(held, (Content.PIPE, Content.COVERED))
    return frozenset(np.flatnonzero(free)[odd].tolist())


def _repaired(cause: Cause) -> str:
    if cause is Cause.TOO_ALIKE:
        return "paired close colours the way that solves"
    return f"settled an unclear {cause.name.lower()} the way that solves"


def _dots_by_label(decision: Decision) -> dict[str, Ints]:
    """Each pair's places in `decision.dots`."""
    cells, pairs = np.array(decision.assembly.cells), decision.assembly.puzzle.dots
    return {label: decision.dots.cells.searchsorted(cells[[*pairs[label]]]) for label in pairs}


def _signs(decision: Decision) -> dict[str, str]:
    """Those that are certain on one dot, the best guess on the other, and no other pair's."""
    ranks, read = _dots_by_label(decision), []
    for own in ranks.values():
        signs = [decision.dots.signs[dot] for dot in own]
        agree = len({sign.text for sign in signs}) == 1
        read.append(max(signs, key=lambda sign: sign.chance) if agree else UNREAD)
    texts = spelled(read)
    both = zip(ranks, texts, strict=True)
    return {label: text for label, text in both if text and texts.count(text) == 1}


def _own_colours(decision: Decision) -> dict[str, Colour]:
    """None at all if it is only their signs that tell the pairs apart."""
    dots, ranks = decision.dots, _dots_by_label(decision)
    lab = np.array([dots.lab[each].mean(0) for each in ranks.values()])
    alike = np.linalg.norm(lab[:, None] - lab, axis=-1) < DISTINCT
    if dots.signed and alike.sum() >= 2 * len(lab):
        return {}
    means = {
        label: dots.colours[each].mean(0).round().astype(int).tolist()
        for label, each in ranks.items()
    }
    return {label: (red, green, blue) for label, (red, green, blue) in means.items()}


def _layout(decision: Decision) -> Layout:
    view, mesh = decision.evidence.view, decision.evidence.mesh
    dots, cells = decision.dots, decision.assembly.cells
    inner = np.flatnonzero(mesh.flanking(decision.board.cells).all(1))
    side_of = dict(zip(map(tuple, mesh.sides[inner].tolist()), inner.tolist(), strict=True))
    side_of |= {(second, first): side for (first, second), side in side_of.items()}
    for warp in decision.board.warps:
        side_of[warp.cells], side_of[warp.cells[1], warp.cells[0]] = warp.sides
    middles = view.to_picture(mesh.gates).tolist()
    gates: dict[tuple[int, int], Point] = {}
    for edge in decision.assembly.puzzle.graph.edges:
        for node, other in (edge, edge[::-1]):
            across, down = middles[side_of[cells[node], cells[other]]]
            gates[node, other] = across, down
    centres, real = mesh.centres.copy(), decision.board.dots[dots.cells]
    centres[dots.cells[real]] = dots.spots[real]
    # Drawing sizes its pipes by this. On a lattice it is the game's, however small the dots are.
    radius = DOT_SPAN / 2 if isinstance(mesh, LatticeMesh) else dots.radius or DOT_SPAN / 2
    return Layout(
        view.to_picture(centres[cells]),
        tuple(view.to_picture(mesh.outlines[cell]) for cell in cells),
        radius * mesh.widths[cells] * view.scale,
        gates,
        tuple(cells.index(lane) for lane in mesh.lower_lanes if lane in cells),
    )
