"""The practice boards: seeded, and labelled as the shipped classifier sees them."""

import numpy as np

from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.classifier import classify
from flowvision.reading.evidence.patches import cut_patches
from training.scenes import random_scene

UNSEEN = range(900_000, 900_040)  # far past the seeds that it was trained on


def test_a_seed_gives_one_scene():
    first, again, other = map(random_scene, (7, 7, 8))
    assert np.array_equal(first.picture, again.picture) and np.array_equal(first.lines, again.lines)
    assert not np.array_equal(first.picture, other.picture)


def test_the_shipped_weights_fit_the_scenes_and_patches_of_today():
    right = {kind: [] for kind in (Content, Line)}
    for scene in map(random_scene, UNSEEN):
        chances = classify(scene.mesh, cut_patches(scene.picture, scene.mesh))
        for kind, said, truth in zip(right, chances, (scene.contents, scene.lines), strict=True):
            right[kind] += zip(truth, said.argmax(1) == truth, strict=True)
    assert np.mean([hit for each in right.values() for _, hit in each]) > 0.96
    recalls = {
        f"{kind.__name__} {choice.name}": np.mean([hit for truth, hit in own if truth == choice])
        for kind, own in right.items()
        for choice in kind
    }
    # A part that is only partly covered is often seen through, as what lies beneath.
    assert all(recall > (0.6 if "COVERED" in name else 0.9) for name, recall in recalls.items())
