"""A board that keeps a solver busy until its time runs out."""

import json

PAIRS = 24


def hard_board() -> str:
    """One more pair than there are cells to pass through: the pigeonhole problem, as graph JSON."""
    gates = [f"gate{number}" for number in range(PAIRS - 1)]
    pairs = {f"P{number}": [f"from{number}", f"to{number}"] for number in range(PAIRS)}
    dots = [dot for pair in pairs.values() for dot in pair]
    nodes = {name: {"pos": divmod(index, 9)} for index, name in enumerate(gates + dots)}
    edges = [[dot, gate] for dot in dots for gate in gates]
    space = {"type": "graph", "nodes": nodes, "edges": edges}
    return json.dumps({"space": space, "terminals": pairs, "fill": False})
