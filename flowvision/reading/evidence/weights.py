"""What the reader's two networks share: their files, and scores to chances."""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

Array = Any  # NumPy's or PyTorch's
Weights = Mapping[str, Array]


def softmax(scores: Array) -> Array:
    """Each row as chances that add up to 1."""
    odds = math.e ** scores.clip(-40, 40)
    return odds / odds.sum(1)[:, None]


@cache
def load_weights(path: Path) -> Weights:
    record = np.load(path)
    return {name: np.ascontiguousarray(record[name], np.float32) for name in record.dtype.names}


def save_weights(weights: Weights, path: Path) -> None:
    """As one record with a field for each array, which loads several times quicker than a zip."""
    fields = [(name, "<f2", each.shape) for name, each in weights.items()]
    np.save(path, np.array(tuple(weights.values()), fields))
