"""Saves weights with what it takes to make them again."""

import json
import platform
import shlex
import sys
from pathlib import Path

import cv2
import numpy as np
import PIL
import torch

from flowvision.reading.evidence.weights import Weights, save_weights


def save_with_record(
    weights: Weights, path: Path, module: str, seed: int, resumed: bool = False
) -> None:
    """The record is a JSON file beside the weights."""
    save_weights(weights, path)
    versions = {each.__name__: each.__version__ for each in (np, cv2, PIL, torch)}
    record = {
        "command": shlex.join(["python", "-m", module, *sys.argv[1:]]),
        "seed": seed,
        "versions": {"python": platform.python_version(), **versions},
    }
    beside = path.with_suffix(".json")
    earlier = {"after": json.loads(beside.read_text())} if resumed else {}
    beside.write_text(json.dumps(record | earlier, indent=2) + "\n")
