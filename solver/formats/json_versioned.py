"""The toolkit's versioned JSON, in which it saves boards, put into the first form of graph JSON."""

from solver.formats.json_document import Document, Path
from solver.formats.json_parts import Members, items, members
from solver.wording import quoted

VERSION = 2
FILL_BY_MODE = {"all-cells": True, "optional": False}
USUAL_PATHS = {"endpoint_degree": 1, "internal_degree": 2, "connected": True}
CHANNELS = ("topology", "channels")  # its word for nodes
ADJACENCIES = ("topology", "adjacencies")


def as_first_form(document: Document, root: Members) -> Members | None:
    """Tells the document where each part came from, so that problems keep their places."""
    if root["schema_version"] != VERSION:
        document.error(("schema_version",), f"only schema_version {VERSION} can be read")
        return None
    places = [_object(document, root, "display", part) for part in ("channels", "cells")]
    nodes: Members = {}
    tiles: dict[str, list[str]] = {}
    for name, channel in _object(document, root, *CHANNELS).items():
        cell = str(members(document, (*CHANNELS, name), channel).get("cell", name))
        nodes[name] = {"pos": _position(places[0].get(name)) or _position(places[1].get(cell))}
        tiles.setdefault(cell, []).append(name)
    terminals = {}
    for label in _object(document, root, "terminals"):
        terminals[label] = _object(document, root, "terminals", label).get("endpoints")
    if len(tiles) < len(nodes):
        message = (
            "bridges are read as in the game: one colour may take both lanes, and fill needs both"
        )
        document.note(("rules",), message, warning=True)
    document.origins["space", "nodes"] = CHANNELS
    return {
        "space": {"nodes": nodes, **_edges(document, root)},
        "tiles": tiles,
        "terminals": terminals,
        "fill": _fill(document, root),
        "meta": root.get("meta"),
    }


def _object(document: Document, root: Members, *path: str) -> Members:
    found = root
    for depth, key in enumerate(path, 1):
        found = members(document, path[:depth], found.get(key))
    return found


def _position(shown: object) -> list[float] | None:
    match shown:
        case {"position": [int() | float() as across, int() | float() as up, *_]}:
            return [across, -up]
    return None


def _edges(document: Document, root: Members) -> dict[str, list[object]]:
    lists: dict[str, list[object]] = {"edges": [], "warps": [], "walls": []}
    given = _object(document, root, "topology").get("adjacencies")
    for index, adjacency in enumerate(items(document, ADJACENCIES, given)):
        path: Path = (*ADJACENCIES, index)
        match adjacency:
            case {"a": {"channel": first}, "b": {"channel": second}, **rest} if (
                state := rest.get("state", "open")
            ) in ("open", "blocked"):
                if rest.get("kind") == "warp":
                    keys = ["warps"] if state == "open" else []
                else:
                    keys = ["edges"] if state == "open" else ["edges", "walls"]
                for key in keys:
                    document.origins["space", key, len(lists[key])] = path
                    lists[key].append([first, second])
            case _:
                message = 'an adjacency needs a "channel" in "a" and "b", and is open or blocked'
                document.error(path, message)
    return lists


def _fill(document: Document, root: Members) -> bool:
    """Refuses rules that the game does not have, since solving without them would mislead."""
    advice = "flowvision solves by the game's rules alone"
    for key, value in _object(document, root, "rules", "paths").items():
        if value is not None and value != USUAL_PATHS.get(key):
            document.error(("rules", "paths", key), f"{quoted(key)} cannot be kept; {advice}")
    coverage = _object(document, root, "rules", "coverage")
    if coverage.get("overrides"):
        document.error(("rules", "coverage", "overrides"), f"overrides cannot be kept; {advice}")
    mode = str(coverage.get("mode", "all-cells"))
    if mode not in FILL_BY_MODE:
        message = f"unknown mode {quoted(mode)}; use {' or '.join(FILL_BY_MODE)}"
        document.error(("rules", "coverage", "mode"), message)
    return FILL_BY_MODE.get(mode, True)
