"""Refit generator/inputs/pictures/studio_photos.npy, in a minute or two.

    python -m scripts.fit_studio_photos FOLDER

FOLDER has photos/STEM.jpg and masks/STEM.png from ECSSD (Shi, Yan, Xu and Jia, CUHK). Their
subjects are put before backdrops, every other one bleached. The drawings are made up.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from generator.inputs.photos.scene import find_scene
from generator.inputs.pictures.model_cache import ModelCache
from generator.inputs.pictures.studio_photos import FITTED, signs_of
from scripts.drawing_examples import drawing, product_shot
from scripts.photo_examples import read_examples

if __name__ == "__main__":
    networks, rows = ModelCache().networks(), []
    for seed, photo in enumerate(read_examples(Path(sys.argv[1]))[::4]):
        random = np.random.default_rng(seed)
        if seed % 2:
            photo = replace(photo, rgb=(255 * (photo.rgb / 255) ** 0.35).astype(np.uint8))
        for picture in product_shot(photo, random), drawing(photo, random):
            rows.append(signs_of(find_scene(picture, networks)))
    mean, targets = np.mean(rows, axis=0), np.resize([1, -1], len(rows))
    centred = rows - mean
    # Ridge regression.
    weights = centred.T @ np.linalg.solve(centred @ centred.T + np.eye(len(rows)), targets)
    weights[-1] = -mean @ weights
    np.save(FITTED, weights.astype(np.float32))
