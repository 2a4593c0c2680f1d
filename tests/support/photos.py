"""Pictures that the photo models take for snapshots, and the models themselves."""

import io
import zipfile
from functools import cache
from pathlib import Path

import cairosvg
import cv2
import numpy as np
import pytest
from PIL import Image

from generator import library
from generator.inputs.photos.download import ModelsUnavailable, fetch_model_files, find_model_files
from generator.inputs.photos.features import automatic_subject, find_features
from generator.inputs.photos.networks import Networks
from generator.inputs.photos.scene import find_scene

ART = Path(library.__file__).parent / "openmoji" / "art.zip"
THINGS = "1F34E", "1F418", "1F697", "1F9F8", "1F986", "1F422", "1F344", "1F427", "1F68C", "1F350"
SKINS = (228, 178, 145), (190, 135, 100), (236, 192, 168), (160, 108, 78)
HAIRS = (70, 45, 28), (28, 22, 20), (140, 95, 45), (35, 26, 22)
SHIRTS = (200, 40, 40), (40, 80, 190), (235, 190, 40), (130, 50, 160)


@cache
def model_files():
    """Skips the test only where the hub refuses them."""
    try:
        return find_model_files(None) or fetch_model_files(None)
    except ModelsUnavailable as error:
        if getattr(getattr(error.__cause__, "response", None), "status_code", 0) in (401, 403, 404):
            pytest.skip(str(error))
        raise


@cache
def real_networks():
    return Networks(model_files())


def features_of(rgb):
    scene = find_scene(rgb, networks := real_networks())
    return find_features(rgb, networks, scene, automatic_subject(rgb, networks, scene))


def snapshot(seed=0, size=(640, 480)):
    """RGB of this width and height, and its true mask. Ten seeds in a row show ten things."""
    rng = np.random.default_rng(seed)
    side = round(min(size) * rng.uniform(0.72, 0.85))
    left, top = (round((length - side) * rng.uniform(0.3, 0.7)) for length in size)
    rgb = scenery(seed, size)
    return rgb, place(rgb, thing(THINGS[seed % len(THINGS)], side), left, top)


@cache
def seen_snapshot(seed):
    """With its features, which take a second to work out."""
    rgb, mask = snapshot(seed)
    return rgb, mask, features_of(rgb)


def group_photo(count, height=480):
    """RGB of people side by side, and each one's true mask, left to right."""
    each = round(0.55 * height)
    rgb = scenery(count, (each * count + height // 5, height))
    masks = [
        place(rgb, person(number, each, round(0.85 * height)), height // 10 + number * each)
        for number in range(count)
    ]
    return rgb, masks


def scenery(seed=0, size=(640, 480)):
    """RGB with no subject: mottled ground, as of a lawn out of focus."""
    rng = np.random.default_rng(500 + seed)
    ground = np.full((240, 320, 3), rng.uniform((70, 95, 55), (125, 130, 95)), np.float32)
    for rows in (4, 12, 40, 120):
        patches = rng.normal(0, 7, (rows, rows, 1)) + rng.normal(0, 2, (rows, rows, 3))
        ground += cv2.resize(patches, (320, 240), interpolation=cv2.INTER_CUBIC)
    return cv2.resize(ground.clip(0, 255).astype(np.uint8), size, interpolation=cv2.INTER_CUBIC)


def thing(hexcode, side):
    """RGBA of an OpenMoji picture, shaded as if it were solid."""
    return cv2.resize(_shaded(_drawn(hexcode, 400)), (side, side), interpolation=cv2.INTER_LINEAR)


def place(rgb, rgba, left, top=None):
    """Paints it into `rgb`, by default standing on the bottom edge. Gives its mask."""
    top = len(rgb) - len(rgba) if top is None else top
    within = np.s_[top : top + rgba.shape[0], left : left + rgba.shape[1]]
    alpha = rgba[..., 3:] / np.float32(255)
    rgb[within] = rgba[..., :3] * alpha + rgb[within] * (1 - alpha)
    mask = np.zeros(rgb.shape[:2], bool)
    mask[within] = rgba[..., 3] > 127
    return mask


def _drawn(hexcode, side):
    with zipfile.ZipFile(ART) as art:
        png = cairosvg.svg2png(art.read(f"{hexcode}.svg"), output_width=side, output_height=side)
    return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def _shaded(rgba):
    height = cv2.GaussianBlur(rgba[..., 3] / np.float32(255), (0, 0), 14)
    light = 0.55 + 0.42 * height + 6 * sum(np.gradient(height))
    grain = np.random.default_rng(0).normal(0, 4, height.shape)
    colours = cv2.GaussianBlur(rgba[..., :3], (0, 0), 1) * light[..., None] + grain[..., None]
    return np.dstack([colours.clip(0, 255).astype(np.uint8), rgba[..., 3]])


def person(number, width, height, shirt=None):
    """RGBA, from the waist up."""
    skin, hair = np.array(SKINS[number % 4]), np.array(HAIRS[number % 4])
    shirt = np.array(SHIRTS[number % 4 if shirt is None else shirt])
    body = np.zeros((400, 260, 4), np.uint8)

    def oval(x, y, across, down, colour, soft=0.8):
        """With its mirror image. `x` counts from the middle."""
        cover = np.zeros((400, 260), np.float32)
        for at in (130 - x, 130 + x):
            cv2.ellipse(cover, (at, y), (across, down), 0, 0, 360, (1,), cv2.FILLED)
        cover = cv2.GaussianBlur(cover, (0, 0), soft)[..., None]
        body[:] = (cover * (*colour, 255) + (1 - cover) * body).round().clip(0, 255)

    oval(0, 340, 88, 172, shirt)
    oval(72, 310, 36, 125, 0.85 * shirt)
    oval(0, 160, 25, 36, 0.8 * skin)
    oval(0, 72, 56, 60, hair)
    oval(49, 100, 7, 14, 0.85 * skin)
    oval(0, 98, 47, 60, skin)
    oval(14, 42, 32, 18, hair, 2)
    oval(20, 89, 14, 8, 0.68 * skin, 4)  # eye sockets
    oval(21, 77, 13, 2, hair, 1.5)
    oval(20, 90, 9, 3, (225, 215, 210))
    oval(20, 90, 4, 4, (45, 30, 25))
    oval(27, 114, 9, 8, skin * (1, 0.85, 0.85), 5)  # cheeks
    oval(0, 113, 11, 6, 0.72 * skin, 3)  # nose
    oval(0, 103, 3, 10, 1.06 * skin, 2)
    oval(0, 131, 17, 6, skin * (0.8, 0.5, 0.55), 1.5)
    oval(0, 129, 12, 1, (235, 228, 220))
    return cv2.resize(_shaded(body), (width, height), interpolation=cv2.INTER_LINEAR)
