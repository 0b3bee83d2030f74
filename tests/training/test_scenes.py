"""The practice boards: seeded, and labelled as the shipped classifier sees them."""

import numpy as np

from flowvision.reading.evidence.classifier import classify
from flowvision.reading.evidence.patches import cut_patches
from training.scenes import random_scene

UNSEEN = range(900_000, 900_040)  # far past the seeds that it was trained on


def test_a_seed_gives_one_scene():
    first, again, other = map(random_scene, (7, 7, 8))
    assert np.array_equal(first.picture, again.picture) and np.array_equal(first.lines, again.lines)
    assert not np.array_equal(first.picture, other.picture)


def test_the_shipped_weights_fit_the_scenes_and_patches_of_today():
    right = []
    for scene in map(random_scene, UNSEEN):
        chances = classify(scene.mesh, cut_patches(scene.picture, scene.mesh))
        for said, truth in zip(chances, (scene.contents, scene.lines), strict=True):
            right += (said.argmax(1) == truth).tolist()
    assert np.mean(right) > 0.96
