"""Which edits end which doubts: only a change of the very thing that is in doubt."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from flowvision.doubts import Cause, Doubt
from flowvision.drawing.places import cell_names
from solver.puzzle import Puzzle

# The tool that corrects each. With any other cause there is no telling, so the user must confirm.
TOOLS = {
    Cause.STRAY: "dot",
    Cause.PARTNER: "dot",
    Cause.TOO_ALIKE: "dot",
    Cause.DOT: "dot",
    Cause.BRIDGE: "bridge",
    Cause.WALL: "wall",
    Cause.WARP: "warp",
}

Feature = tuple[frozenset[str], str]  # its cells, and a dot's label


def doubts_left(doubts: Iterable[Doubt], before: Puzzle, after: Puzzle) -> tuple[Doubt, ...]:
    """A doubt ends once each of its cells is settled. To remove a cell does not settle it."""
    names, nodes = cell_names(before), {name: node for node, name in enumerate(cell_names(after))}
    left = []
    for doubt in doubts:
        cells = [names[node] for node in doubt.nodes]
        settled = _settled(TOOLS.get(doubt.cause), set(cells), before, after)
        unsettled = [cell for cell in cells if cell not in settled]
        if unsettled or not cells:
            still = tuple(nodes[cell] for cell in unsettled if cell in nodes)
            left.append(replace(doubt, nodes=still))
    return tuple(left)


def _settled(tool: str | None, doubted: set[str], before: Puzzle, after: Puzzle) -> set[str]:
    names, remaining, settled = cell_names(before), set(cell_names(after)), set[str]()
    for cells, _ in set(_features(before, tool)) ^ set(_features(after, tool)):
        if cells <= remaining and (cells <= doubted or doubted < cells):
            settled |= cells
    # A dot without its partner is settled by the partner alone. Erased, it takes a pair with it.
    for label, nodes in before.dots.items() if tool in ("dot", None) else ():
        dots = {names[node] for node in nodes}
        if len(nodes) != 2 and len(after.dots.get(label, ())) == 2:
            settled |= dots
        elif len(nodes) == 1:
            settled -= dots
    return settled


def _features(puzzle: Puzzle, tool: str | None) -> Iterator[Feature]:
    """All that this tool has put on the board."""
    names, graph = cell_names(puzzle), puzzle.graph
    if tool == "dot":
        for label, nodes in puzzle.dots.items():
            yield from ((frozenset([names[node]]), label) for node in nodes)
    groups: dict[str | None, Iterable[tuple[int, ...]]] = {
        "bridge": (lanes[:1] for _, lanes in graph.tiles),
        "wall": graph.walls,
        "warp": graph.warps,
    }
    yield from ((frozenset(names[node] for node in nodes), "") for nodes in groups.get(tool, ()))
