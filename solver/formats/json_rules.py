"""The "rules" of the toolkit's JSON. One that our engines do not keep is refused by name."""

from collections.abc import Mapping

from solver.formats.json_document import Document, Path
from solver.formats.json_parts import Members, members
from solver.wording import quoted, shortened

POLICY = "multi_channel_cell_color_policy"  # either is read as ours; docs/formats.md says why
# The values that ask for nothing but what a pipe is anyway.
PATH_RULES = {
    "endpoint_degree": (1,),
    "internal_degree": (2,),
    "connected": (True,),
    "minimum_nodes": (2, None),
    "maximum_nodes": (None,),
}


def must_be_filled(document: Document, root: Members, lanes: Mapping[str, int]) -> bool:
    """`lanes` has the number of each cell's channels."""
    rules = members(document, ("rules",), root.get("rules"))
    _check(document, ("rules",), rules, {POLICY: ("distinct", "allow")}, ("coverage", "paths"))
    path: Path = ("rules", "paths")
    _check(document, path, members(document, path, rules.get("paths")), PATH_RULES)
    path = ("rules", "coverage")
    coverage = members(document, path, rules.get("coverage"))
    _check(document, path, coverage, {"mode": ("all-cells", "optional")}, ("overrides",))
    fill = coverage.get("mode") != "optional"
    path = (*path, "overrides")
    for cell, bounds in members(document, path, coverage.get("overrides")).items():
        if cell not in lanes:
            document.error((*path, cell), f"the overrides name the missing cell {quoted(cell)}")
            continue
        ours = {"min_used_channels": (lanes[cell] * fill,), "max_used_channels": (lanes[cell],)}
        _check(document, (*path, cell), members(document, (*path, cell), bounds), ours)
    return fill


def _check(
    document: Document,
    path: Path,
    given: Members,
    kept: Mapping[str, tuple[object, ...]],
    groups: tuple[str, ...] = (),
) -> None:
    for key, value in given.items():
        if key not in groups and value not in kept.get(key, ()):
            name = ".".join(shortened(str(part)) for part in (*path, key))
            advice = "remove it to solve the board by the game's own rules"
            document.error((*path, key), f"the rule {name} cannot be honoured; {advice}")
