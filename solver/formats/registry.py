"""Every format that is read or written.

A format is a module with `split(text)`, which cuts a file into a `Piece` for each board, or gives
None if the file is not of that format. If we write it, it has `write(puzzle)` too.
"""

from solver.formats import contest, flow, graph_json, link, plain, puzzlink, titles
from solver.formats.grids import arrays, regular

# They are asked in this order, and the last takes whatever is left.
SPLITTERS = (
    arrays.split,
    graph_json.split,
    puzzlink.split,
    link.split,
    contest.split,
    regular.split,
    titles.split,
    plain.split,
)
WRITERS = {
    "flow": flow.write,
    "json": graph_json.write,
    "link": link.write,
    "puzzlink": puzzlink.write,
}
