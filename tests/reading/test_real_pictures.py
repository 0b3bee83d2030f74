"""Real screenshots against their keys, which are model-labelled."""

import pytest

import flowvision
import solver
from tests.reading.levels import essence
from tests.shared import shared_folder

KINDS = ["classic", "shaped", "bridges", "warps", "hex", "rings", "freeform", "played", "hard"]


def pictures(kind):
    paths = shared_folder(f"screenshots/{kind}").iterdir()
    return sorted(path for path in paths if path.suffix not in (".flow", ".json"))


def outcome(picture):
    keys = [key for key in map(picture.with_suffix, (".flow", ".json")) if key.exists()]
    try:
        read = flowvision.read(picture).puzzle
    except flowvision.Unreadable:
        return "refused"
    right = keys and essence(read) == essence(solver.parse(keys[0].read_bytes()))
    return "right" if right else "WRONG"


@pytest.mark.parametrize("kind", [*KINDS, "refuse"])
def test_every_picture(kind):
    outcomes = {picture.name: outcome(picture) for picture in pictures(kind)}
    assert outcomes
    assert outcomes == dict.fromkeys(outcomes, "refused" if kind == "refuse" else "right")
