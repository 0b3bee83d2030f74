import json

from solver.formats import load


def problems(text):
    """Each problem as `line:column: message`, with `warning:` before a warning's message."""
    return [
        f"{problem.line}:{problem.column}: {'warning: ' * problem.warning}{problem.message}"
        for problem in load(text).problems
    ]


def only_problem(text):
    (found,) = problems(text)
    return found


def steps(puzzle, edges=None):
    """The edges as sorted `id-id` words."""
    names = puzzle.graph.names
    edges = puzzle.graph.edges if edges is None else edges
    return sorted("-".join(sorted((names[first], names[second]))) for first, second in edges)


def around(puzzle, name):
    names = puzzle.graph.names
    return {names[node] for node in puzzle.graph.neighbours[names.index(name)]}


def graph_json(space=None, **top):
    """The chain a-b-c-d with a pair at its ends, and any keys changed."""
    nodes = {name: {"pos": [place, place * place]} for place, name in enumerate("abcd")}
    edges = [["a", "b"], ["b", "c"], ["c", "d"]]
    space = {"type": "graph", "nodes": nodes, "edges": edges} | (space or {})
    return json.dumps({"space": space, "terminals": {"A": ["a", "d"]}} | top)


def grid_json(rows, space=None, **top):
    return json.dumps({"space": {"type": "square", "grid": rows} | (space or {})} | top)


def topology_json(puzzle, **top):
    """The puzzle as the toolkit would save it under `schema_version` 2."""
    graph, names = puzzle.graph, puzzle.graph.names
    cell = {name: name.partition(":")[0] if name[-2:] in (":h", ":v") else name for name in names}
    adjacencies = [
        {
            "id": f"edge-{number}",
            "a": {"channel": names[edge[0]], "port": f"edge-{number}:a"},
            "b": {"channel": names[edge[1]], "port": f"edge-{number}:b"},
            "kind": "warp" if edge in graph.warps else "local",
            "state": "blocked" if edge in graph.walls else "open",
        }
        for number, edge in enumerate([*graph.edges, *sorted(graph.walls)])
    ]
    places = zip(names, graph.positions, strict=True)
    document = {
        "format": "flow-solver-puzzle",
        "schema_version": 2,
        "topology": {
            "cells": {name: {} for name in cell.values()},
            "channels": {name: {"cell": cell[name], "ports": {}} for name in names},
            "adjacencies": adjacencies,
        },
        "terminals": {
            label: {"endpoints": [names[node] for node in nodes]}
            for label, nodes in puzzle.dots.items()
        },
        "rules": {"coverage": {"mode": "all-cells" if puzzle.fill else "optional"}},
        "display": {"channels": {name: {"position": [x, -y, 0]} for name, (x, y) in places}},
    }
    return json.dumps(document | top)
