"""A white thing on white, which would be torn apart as clip art or hollowed as a drawing."""

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    as_mask,
    blurred,
    closed,
    fitted,
    highest,
    holes_filled,
    opened,
    resized,
    resized_mask,
    rim,
    share,
    square,
)
from generator.art.raster import Pixels, shrunk, visible_in
from generator.inputs.drawings.drawing_or_photo import is_drawing
from generator.inputs.pictures.clip_art import (
    OFF_WHITE,
    SAME_COLOUR,
    distance_from,
    plain_background,
)

_SIDE_PX, _MARGIN_PX = 480, 24
_DIMMEST = 200  # of a backdrop, in every channel
_TRACE, _FEEBLE, _BOLD = 2, 30, 70  # levels away from the ground's colour


def pale_thing(rgb: Pixels) -> Array | None:
    """A mask of it and its shadow. None if it has a clear outline, or no pale backdrop."""
    small = shrunk(rgb, _SIDE_PX)
    if (ground := _backdrop(small)) is None:
        return None
    distance = distance_from(ground, cv2.blur(small, (3, 3)))
    traces = opened(as_mask(distance > _TRACE), square(2))
    extent = holes_filled(closed(traces, square(3)))
    feeble = as_mask(cv2.dilate(distance, square(6)) < _FEEBLE)  # JPEG rings beside a bold edge.
    if share(feeble, rim(extent, square(1))) < 0.1:
        return None
    torn_off = extent & feeble & (1 - holes_filled(as_mask(distance > SAME_COLOUR)))
    pale = opened(traces & as_mask(distance < _BOLD), square(4))
    sharp = distance_from(ground, small)
    strokes = as_mask(opened(sharp, square(2)) < sharp // 2)
    is_pale = (
        share(pale, extent) > 0.25  # not a dark thing with a soft shadow
        and share(strokes, as_mask(sharp > 15)) < 0.55  # nor smudged pencil
        and (share(opened(torn_off, square(1)), extent) > 0.015 or is_drawing(rgb))
    )
    return resized_mask(extent, rgb.shape) if is_pale else None


def _backdrop(rgb: Pixels) -> Pixels | None:
    """As it would be with nothing before it: plain, a gradient, or a wall and a table."""
    if (colour := plain_background(rgb)) is not None and colour.min() >= 250:
        return colour
    soft = cv2.blur(rgb, (7, 7)).astype(np.float32)
    y, x = (np.linspace(0, 1, side, dtype=np.float32) for side in rgb.shape[:2])
    # The left and right edges run across, and then what they leave of the top and bottom runs down.
    ground = soft[:, :1] + x[:, None] * (soft[:, -1:] - soft[:, :1])
    top, bottom = soft[0] - ground[0], soft[-1] - ground[-1]
    backdrop = cv2.convertScaleAbs(ground + top + y[:, None, None] * (bottom - top))
    margin = rim(np.ones(rgb.shape[:2], np.uint8), square(_MARGIN_PX), along_frame=True)
    off = as_mask(distance_from(backdrop, cv2.blur(rgb, (3, 3))) > _TRACE)
    if backdrop.min() >= _DIMMEST and share(off, margin) < 0.01:
        return np.asarray(backdrop, np.uint8)
    return colour if colour is not None and colour.min() >= OFF_WHITE else None


def could_be_a_sheet(thing: Array) -> bool:
    """Whether this mask spans a large rectangle, as paper does in a scan."""
    hull = cv2.convexHull(cv2.findNonZero(thing))
    _, (width, height), _ = cv2.minAreaRect(hull)
    return cv2.contourArea(hull) > max(0.88 * width * height, 0.4 * thing.size)


def is_whole(cut: Pixels, rgb: Pixels) -> bool:
    """Whether a cut-out of `rgb` holds all its faint edges, and has no bite where it has none."""
    shape = fitted(rgb.shape, _SIDE_PX)
    soft = blurred(resized(rgb, shape), 1)
    near, wide = (highest(cv2.morphologyEx(soft, cv2.MORPH_GRADIENT, square(r))) for r in (1, 4))
    edges = as_mask((near > 2) & (near > 0.55 * wide))  # A shadow has none.
    kept, slack = resized_mask(visible_in(cut), shape), square(4)
    if kept.all() or not kept.any() or share(cv2.dilate(kept, slack), edges) <= 0.95:
        return False
    hull = cv2.fillConvexPoly(np.zeros_like(kept), cv2.convexHull(cv2.findNonZero(kept)), (1,))
    bites = as_mask(cv2.erode(hull, slack) > cv2.dilate(edges, slack))
    return share(bites, rim(kept, square(1))) < 0.04
