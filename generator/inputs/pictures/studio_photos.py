"""Tell a photo of somebody or something before a pale backdrop from a drawing or clip art.

Pixels cannot tell fur from pencil, or a coat from paint. They only say when to ask DINOv2.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from generator.art.masks import FloatMap, as_mask, closed, lowest, rim, share, square
from generator.art.raster import Pixels, shrunk, spread_from
from generator.inputs.photos.scene import Scene
from generator.inputs.pictures.flat_art import is_flat

FITTED = Path(__file__).with_name("studio_photos.npy")  # by scripts/fit_studio_photos.py

_SIDE_PX = 480
_DIMMEST_BACKDROP, _MOST_FADE = 180, 40  # levels
_MOST_STROKES = 0.65  # of what is not backdrop
_LEAST_SCORE = 0.45  # It is fitted to be 1 for photos and -1 for drawings.


def could_be_a_photo(rgb: Pixels) -> bool:
    """Whether what stands on a pale ground is neither mostly strokes nor flat colours."""
    small = shrunk(rgb, _SIDE_PX)
    tone = lowest(small)
    margin = rim(np.ones_like(tone), square(8), along_frame=True)
    level = np.percentile(tone[margin > 0], 60)
    if level < _DIMMEST_BACKDROP:
        return False
    backdrop = spread_from(small, margin & as_mask(tone > level - _MOST_FADE))
    depth = cv2.subtract(lowest(backdrop), tone)
    strokes = as_mask(cv2.subtract(closed(tone, square(3)), tone) > np.maximum(12, depth // 3))
    return share(strokes, as_mask(depth > 15)) < _MOST_STROKES and not is_flat(small)


def is_photographed(scene: Scene) -> bool:
    return float(np.dot(signs_of(scene), _weights())) > _LEAST_SCORE


def signs_of(scene: Scene) -> FloatMap:
    """Its subject's mean token, and a constant."""
    return np.append(scene.embedding[0] / np.linalg.norm(scene.embedding[0]), np.float32(1))


@cache
def _weights() -> FloatMap:
    return np.asarray(np.load(FITTED))
