"""Tell a scanned page that has nothing on it, such as the back of a drawing."""

from collections.abc import Callable

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    as_mask,
    disc,
    fitted,
    highest,
    parts,
    resized,
    roughly_resized,
    share,
    square,
)
from generator.i18n import tr
from generator.options.errors import Unreadable

_SIDE_PX = 500
_MARGIN = 0.09  # holds the scanner's edge, staples, and punched holes, which reach 17 mm in
_SPECK_PX = 14
_FAINTEST_MARK = 16  # levels; the palest pencil is bolder
_BOLDEST_SHOW_THROUGH = 80
_UNEVEN_LIGHT = 45
_PAPER = 170


class BlankPage(Unreadable):
    def __init__(self) -> None:
        super().__init__(tr("{name} is a blank page, so it is left out."))


def is_paper_shaped(pixels: Array) -> bool:
    """As A4 or Letter, which a camera's pictures are not."""
    short, long = sorted(pixels.shape[:2])
    return any(abs(long / short / shape - 1) < 0.015 for shape in (297 / 210, 11 / 8.5))


def is_blank_page(rgb: Array, front: Callable[[], Array] | None = None) -> bool:
    """`front` gives the page before. Marks that are a pale mirror image of it only show through."""
    if np.median(rgb[::16, ::16]) < _PAPER:
        return False
    edges = _edges(rgb)
    if not (marks := _marks(edges, _FAINTEST_MARK)).any():
        middle = resized(rgb[::4, ::4], (24, 24))[3:-3, 3:-3]  # A soft picture has no edges either.
        return bool(np.ptp(middle, axis=(0, 1)).max() < _UNEVEN_LIGHT)
    boldest = np.percentile(edges[marks > 0], 98)
    if front is None or boldest > _BOLDEST_SHOW_THROUGH:
        return False
    behind = cv2.dilate(resized(_edges(front()), edges.shape), disc(8))
    bolder = as_mask(behind > 1.8 * boldest)
    return any(share(cv2.flip(bolder, axis), marks) > 0.85 for axis in (0, 1))


def _edges(rgb: Array) -> Array:
    """How sharply the colour changes around each pixel. Uneven light changes it too slowly."""
    small = cv2.GaussianBlur(roughly_resized(rgb, fitted(rgb.shape, _SIDE_PX)), (3, 3), 0.6)
    return highest(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square(3)))


def _marks(edges: Array, faintest: int) -> Array:
    labels, _, lengths = parts(as_mask(edges > faintest))
    rows, columns = (round(_MARGIN * side) for side in edges.shape)
    inner = labels[rows : -rows or None, columns : -columns or None]
    reaches_in = np.bincount(inner.ravel(), minlength=len(lengths)) > 0
    is_mark = reaches_in & (lengths > _SPECK_PX)
    is_mark[0] = False
    return as_mask(is_mark).take(labels)
