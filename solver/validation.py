"""Why a puzzle cannot be given to an engine. Apart from parsing, so an editor can hold one."""

from collections.abc import Iterator

from solver.puzzle import Puzzle
from solver.wording import counted, quoted, shortened

PLACES_NAMED = 4  # dots listed in a message
NO_DOTS = "the board has no dots; add a pair, such as two cells marked A"


def problems(puzzle: Puzzle) -> list[str]:
    """Empty for a valid puzzle, whether or not it has a solution."""
    return _slips_in_python(puzzle) or [message for _, message in dot_problems(puzzle)]


def dot_problems(puzzle: Puzzle) -> Iterator[tuple[str | None, str]]:
    """All that can be wrong with a puzzle from a file or a grid: whose dots, and a message."""
    if not puzzle.dots:
        yield None, NO_DOTS
    owners: dict[int, str] = {}
    for label, nodes in puzzle.dots.items():
        if len(nodes) != 2:
            places = [puzzle.describe(node) for node in nodes[:PLACES_NAMED]]
            yield label, wrong_count(label, len(nodes), places)
        elif nodes[0] == nodes[1]:
            place = shortened(puzzle.describe(nodes[0]))
            yield label, f"both dots of {_name(label)} are on {place}; move one"
        for node in nodes:
            if owners.setdefault(node, label) != label:
                place = shortened(puzzle.describe(node))
                both = f"{_name(owners[node])} and {_name(label)}"
                yield label, f"{both} both have a dot on {place}; move one"


def wrong_count(label: str, count: int, places: list[str]) -> str:
    listed = ", ".join(map(shortened, places[:PLACES_NAMED])) + ", ..." * (count > PLACES_NAMED)
    where = f" ({listed})" if places else ""
    return f"{_name(label)} has {counted(count, 'dot')}{where}; it needs exactly 2"


def _name(label: str) -> str:
    return shortened(label) if label.isalnum() else quoted(label)


def _slips_in_python(puzzle: Puzzle) -> list[str]:
    """What no file can say, but a puzzle put together in code can."""
    if not puzzle.graph.is_sound:
        return ["each edge must be listed once and join two nodes, the smaller first"]
    size = len(puzzle.graph.names)
    return [
        f"{_name(label)} has a dot on node {node}, which the board lacks"
        for label, nodes in puzzle.dots.items()
        for node in nodes
        if not 0 <= node < size
    ]
