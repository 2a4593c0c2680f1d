"""Make a photo work as a small symbol.

`as_symbol` rounds what is cut off, and shades a pale edge. `brightened` lets
a dull photo hold its own beside bright drawn symbols.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from generator.art.masks import BoolMask, blurred, depth, fitted, resized, widened
from generator.art.raster import Pixels
from generator.inputs.photos.close_up import Edges, framed
from generator.inputs.photos.subject_masks import Subject, edge_opacity

# Brightening.
_WHITE, _MOST_GAIN = 245, 1.7
_MOST_HAZE = 30
_MIDDLE, _LEAST_GAMMA = 0.5, 0.68
_COLOURFUL, _MOST_SATURATION = 60, 1.2

# Shading keeps a white dog or a white shirt from vanishing into the card.
_PALE = 222  # in the darkest channel
_LEAST_PALE_SHARE = 0.12  # of the outline
_SHADE_WIDTH = 0.008  # of the symbol's longer side: 0.12 mm of 15
_LIGHTEST = 165


def as_symbol(rgba: Pixels, subject: Subject, windows: Sequence[Edges] = ()) -> Pixels:
    """In the picture's own frame. `windows` are from `close_ups`, on the subject's grid."""
    return _with_shaded_edge(_framed(rgba, subject, windows))


def _framed(rgba: Pixels, subject: Subject, windows: Sequence[Edges]) -> Pixels:
    shape = subject.logits.shape
    mask = resized(np.ascontiguousarray(rgba[..., 3]), shape) > 127
    if not mask.any():
        return rgba
    heads = np.zeros(shape, bool)
    for head in subject.heads:
        heads |= head.region(shape, 1.15) & mask
    kept = framed(mask, windows, heads)
    lost = mask & ~kept
    at_frame = mask[[0, -1]].any() or mask[:, [0, -1]].any()
    if not kept.any() or not (lost.any() or at_frame):
        return rgba
    # Away from the cuts, the fine edge that it came with must stay as it is.
    allowed = kept | (widened(kept, 3) & ~widened(lost, 2))
    limit = edge_opacity(blurred(depth(allowed), 1.5), rgba.shape)
    limited = rgba.copy()
    limited[..., 3] = np.minimum(rgba[..., 3], limit)
    return limited


def brightened(rgb: Pixels, mask: BoolMask | None = None) -> Pixels:
    """Judged by what `mask` covers, which may be of any size. A bright photo hardly changes."""
    small = resized(rgb, fitted(rgb.shape, 128))
    sample = small.reshape(-1, 3)
    if mask is not None:
        covered = resized((mask > 0).astype(np.float32), small.shape) > 0.5
        sample = small[covered] if covered.any() else sample
    # Haze is judged by the whole photo: a white dog has no black in it.
    black = min(0.7 * float(np.percentile(small.min(axis=2), 0.5)), _MOST_HAZE)
    white = float(np.percentile(sample.max(axis=1), 99))
    gain = np.clip(_WHITE / max(white - black, 1), 255 / (255 - black), _MOST_GAIN)
    levels = ((np.arange(256) - black) * gain / 255).clip(0, 1)
    middle = np.clip(levels[sample.max(axis=1)].mean() / 2 + levels[sample].mean() / 2, 0.01, 0.99)
    gamma = np.clip(np.log(_MIDDLE) / np.log(middle), _LEAST_GAMMA, 1)
    # The curve starts gently, so that blacks stay black and their noise stays hidden.
    toe = 0.02
    curve = ((levels + toe) ** gamma - toe**gamma) / ((1 + toe) ** gamma - toe**gamma)
    table = np.rint(255 * curve).astype(np.uint8)
    colourful = float(np.ptp(table[sample], axis=1).mean())
    saturation = np.clip(_COLOURFUL / max(colourful, 1), 1, _MOST_SATURATION)
    mix = saturation * np.eye(3) + (1 - saturation) * np.array([[0.299, 0.587, 0.114]] * 3)
    return np.asarray(cv2.transform(cv2.LUT(rgb, table), mix), np.uint8)


def _with_shaded_edge(rgba: Pixels) -> Pixels:
    """If much of the outline is pale, it is shaded there, as if the light fell away."""
    left, top, width, height = cv2.boundingRect(np.ascontiguousarray(rgba[..., 3]))
    if not width:
        return rgba
    within = np.s_[top : top + height, left : left + width]
    solid = np.pad(rgba[within][..., 3] > 127, 1).astype(np.uint8)
    inward = cv2.distanceTransform(solid, cv2.DIST_L2, 5)[1:-1, 1:-1]
    reach = 2 * max(_SHADE_WIDTH * max(width, height), 1)
    band = (inward < reach) & (rgba[within][..., 3] > 0)
    colours = rgba[within][band][:, :3]
    darkest = colours.min(axis=1).astype(np.float32)
    if not band.any() or (darkest > _PALE).mean() < _LEAST_PALE_SHARE:
        return rgba
    nearness = (1.5 * (1 - inward[band] / reach)).clip(0, 1)
    shade = (1 - _LIGHTEST / darkest.clip(_LIGHTEST)) * nearness
    shaded = rgba.copy()
    shaded[within][band, :3] = colours * (1 - shade[:, None])
    return shaded
