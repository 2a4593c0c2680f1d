"""Tell flat art, such as a logo, a flag or a screenshot of text, from a photo."""

import cv2
import numpy as np

from generator.art.masks import Array, as_mask, highest, lowest, share, square
from generator.art.raster import Pixels, shrunk

_SIDE_PX = 480
_CALM, _EDGE = 5, 40  # levels between neighbouring pixels


def is_flat(rgb: Pixels) -> bool:
    """Whether it is even or evenly shaded areas, with sharp edges between them and no texture."""
    relief = _relief(cv2.medianBlur(shrunk(rgb, _SIDE_PX), 3))
    calm, edges = as_mask(relief <= _CALM), as_mask(relief > _EDGE)
    near_edges = cv2.dilate(edges, square(2))
    texture = cv2.countNonZero(1 - (calm | near_edges))
    return is_on_colour(rgb) or bool(
        calm.mean() > 0.6
        and texture < 0.25 * cv2.countNonZero(near_edges)
        and share(cv2.dilate(calm, square(3)), edges) > 0.65
    )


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
    return is_straight and (all(crossed[:2]) or all(crossed[2:]))


def _relief(rgb: Pixels) -> Array:
    return highest(cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, square(1)))
