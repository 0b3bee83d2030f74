"""Which way y points in a JSON file: up for the toolkit and for us, but down in our version 1."""

from solver.formats.json_parts import Members, Space
from solver.formats.regrid import cell_of
from solver.geometry import GEOMETRIES
from solver.geometry.recognition import Tiling, lies_as

# In "meta", which version 1 hands on together with the positions when it converts a file.
AXIS_KEY, UP, DOWN = "y_axis", "up", "down"
VERSION_1_KEYS = ["meta", "fill", "terminals", "space"]  # it wrote all four, in this order
FEWEST_PIXELS = 100  # down to the lowest cell, in any screenshot; the toolkit negates such a y


def points_up(root: Members, nodes: Members, space: Space) -> bool:
    meta = root.get("meta")
    if isinstance(meta, dict) and meta.get(AXIS_KEY) in (UP, DOWN):
        return bool(meta[AXIS_KEY] == UP)
    places = (node.get("pos") for node in nodes.values() if isinstance(node, dict))
    has_heights = any(isinstance(place, list) and len(place) > 2 for place in places)
    keys = [key for key in root if key in VERSION_1_KEYS]
    if keys == VERSION_1_KEYS and not has_heights:
        return False
    if (up := _rows_run_up(space)) is not None:
        return up
    depths = [y for _, y in space.positions]
    if has_heights or min(depths, default=0) < 0:
        return True
    in_pixels = max(depths, default=0) >= FEWEST_PIXELS
    return not (in_pixels or keys == sorted(VERSION_1_KEYS))  # version 1's, sorted by a tool


def _rows_run_up(space: Space) -> bool | None:
    """Where ids name a grid's cells, whether y falls from its first row to its last."""
    cells = [cell for cell in map(cell_of, space.nodes) if cell]
    if not cells or len(cells) < len(space.nodes) or min(cells)[0] == max(cells)[0]:
        return None
    straight = (geometry for geometry in GEOMETRIES.values() if not geometry.curved)
    if not any(lies_as(space.positions, Tiling(geometry, cells, 0)) for geometry in straight):
        return None
    first, last = (space.positions[cells.index(end(cells))] for end in (min, max))
    return last[1] < first[1]
