"""Tell flat art, such as a logo, a flag or a screenshot of text, from a photo."""

import cv2
import numpy as np

from generator.art.masks import Array, as_mask, highest, lowest, parts, share, square
from generator.art.raster import Pixels, shrunk

_SIDE_PX = 480
_CALM, _EDGE = 5, 40  # levels between neighbouring pixels
_FLAG_ASPECTS = 1.3, 2.05
_MOST_EMBLEMS = 6


def is_flat(rgb: Pixels) -> bool:
    """Whether it is even or evenly shaded areas, with sharp edges between them and no texture."""
    if is_on_colour(rgb):
        return True
    relief = _relief(cv2.medianBlur(shrunk(rgb, _SIDE_PX), 3))
    edges = as_mask(relief > _EDGE)
    near_edges = cv2.dilate(edges, square(2))

    def passes(noise: int, most_texture: float, least_sharp: float) -> bool:
        calm = as_mask(relief <= noise)
        return bool(
            calm.mean() > 0.6
            and cv2.countNonZero(1 - (calm | near_edges)) < most_texture * near_edges.sum()
            and share(cv2.dilate(calm, square(3)), edges) > least_sharp
        )

    # A small JPEG is noisy, and where more noise is forgiven the rest must be plainer.
    return passes(_CALM, 0.25, 0.65) or passes(2 * _CALM, 0.15, 0.9)


def is_on_colour(rgb: Pixels) -> bool:
    """Whether a few exact colours fill it, and vivid ones reach its frame. No paper is so even."""
    sample = cv2.resize(rgb, (48, 48), interpolation=cv2.INTER_NEAREST)
    vivid = highest(sample) - lowest(sample) > 60
    if np.mean([vivid[0], vivid[-1], vivid[:, 0], vivid[:, -1]]) < 0.25:
        return False
    counts = np.unique(sample.reshape(-1, 3), axis=0, return_counts=True)[1]
    return bool(np.sort(counts)[-4:].sum() > 0.7 * counts.sum())


def art_on_shading(rgb: Pixels) -> Array | None:
    """A mask of the art's edges on a ground that has none. None if they run off the frame."""
    edges = as_mask(_relief(cv2.blur(rgb, (3, 3))) > 2 * _CALM)
    inner = cv2.countNonZero(edges[2:-2, 2:-2]) if min(edges.shape) > 4 else 0
    return edges if 0 < inner == cv2.countNonZero(edges) else None


def runs_off_frame(art: Array) -> bool:
    """Whether this mask is bars that cross the whole picture, as on Finland's flag."""
    depth = min(art.shape) // 14
    sides = [(art[0], art[depth]), (art[-1], art[-1 - depth])]
    sides += [(art[:, 0], art[:, depth]), (art[:, -1], art[:, -1 - depth])]
    crossed = [edge.mean() > 0.1 for edge, _ in sides]
    is_straight = all((edge != within).mean() < 0.02 for edge, within in sides)
    is_wordmark = art.shape[1] > _FLAG_ASPECTS[1] * art.shape[0]
    return is_straight and (all(crossed[:2]) or all(crossed[2:])) and not is_wordmark


def is_cropped_on_white(rgb: Pixels) -> bool:
    """Whether it is a logo on white that is cropped so tightly as to fill much of its frame."""
    if (np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]]).min(axis=1) >= 245).mean() < 0.4:
        return False
    art = lowest(rgb) < 240
    is_flag = runs_off_frame(art) or (_has_flag_shape(art) and is_on_colour(rgb))
    return not is_flag and is_flat(rgb)


def is_emblem_on_a_field(rgb: Pixels, art: Array) -> bool:
    """As on a flag, whose empty field is a part of it. `art` is a mask of what is not field."""
    _, _, across, down = cv2.boundingRect(art)
    return (
        _has_flag_shape(art)
        and down > 0.3 * art.shape[0]
        and across < 0.85 * art.shape[1]
        and len(parts(art)[1]) - 1 <= _MOST_EMBLEMS
        and is_on_colour(rgb)
    )


def _has_flag_shape(picture: Array) -> bool:
    return bool(_FLAG_ASPECTS[0] < picture.shape[1] / picture.shape[0] < _FLAG_ASPECTS[1])


def _relief(rgb: Pixels) -> Array:
    return highest(cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, square(1)))
