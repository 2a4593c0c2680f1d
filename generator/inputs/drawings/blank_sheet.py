"""Where the sheet of paper lies in a picture, and how it would look with nothing drawn on it."""

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    as_mask,
    closed,
    fitted,
    highest,
    holes_filled,
    lowest,
    outlines,
    parts_touching,
    resized_mask,
    rim,
    roughly_resized,
    share,
    square,
)
from generator.basics.frozen import frozen

_SIDE_PX = 320
# Light multiplies, so differences are taken between logarithms: one step is about 1%.
_STEPS = (100 * np.log((np.arange(256) + 24) / 24)).round().astype(np.uint8)
_EDGE = 6
_OTHER_HUE = 22
_DEEPEST_SHADOW = 125
_LEAST_SHEET = 0.08  # of the picture


@frozen(eq=False)
class BlankSheet:
    """Small pictures, all of one size."""

    photo: Array
    colour: Array  # the paper's, with its light and shadows, also under the marks
    extent: Array  # a mask that leaves out the table
    bare: Array  # a mask of where the paper itself was seen


@frozen(eq=False)
class _Patch:
    """An area with no sharp edge in it."""

    mask: Array
    steps: Array
    grain: float
    area: float

    def hue_apart(self, other: "_Patch") -> float:
        return float(np.ptp(self.steps - other.steps))


def find_sheet(rgb: Array) -> BlankSheet | None:
    photo = roughly_resized(rgb, fitted(rgb.shape, _SIDE_PX))
    if min(photo.shape[:2]) < 24:
        return None
    lineless = cv2.blur(closed(photo, square(2)), (3, 3))
    steps = cv2.LUT(lineless, _STEPS)
    lines = highest(cv2.subtract(steps, cv2.LUT(photo, _STEPS)))
    patches = _even_patches(steps, lines)
    if not patches:
        return None
    paper = _paper_among(patches, steps)
    if paper.mean() < _LEAST_SHEET:
        return None
    extent = _hull(cv2.dilate(paper, square(1)))
    bare = paper & (1 - _coloured_in(steps, lines, extent))
    if bare.mean() < _LEAST_SHEET / 2:
        return None
    colour = _continued(lineless.astype(np.float32), bare)
    # Closing picks the brightest of the grain, which is a little above the paper's mean.
    seen = bare[::3, ::3] > 0
    bias = float(np.median(photo[::3, ::3, 1][seen] / colour[::3, ::3, 1][seen].clip(1)))
    return BlankSheet(photo, cv2.convertScaleAbs(colour, alpha=max(bias, 0.9)), extent, bare)


def tint_of(rgb: Array, colour: Array) -> Array:
    """The picture as if on white paper in even, white light."""
    return cv2.divide(rgb, roughly_resized(colour, rgb.shape).clip(1), scale=255)


def _even_patches(steps: Array, lines: Array) -> list[_Patch]:
    near, wide = (highest(cv2.morphologyEx(steps, cv2.MORPH_GRADIENT, square(r))) for r in (1, 4))
    # A shadow's edge is soft: it goes on changing beyond the nearest pixels.
    sharp = as_mask((near >= _EDGE) & (near > 0.42 * wide))
    even = 1 - cv2.dilate(sharp, square(1))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(even, connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA] / even.size
    areas[0] = 0
    patches = []
    for label in np.argsort(-areas)[:16]:
        if areas[label] >= 0.004:
            mask = as_mask(labels == label)
            colour = np.array(cv2.mean(steps, mask)[:3])
            patches.append(_Patch(mask, colour, cv2.mean(lines, mask)[0], areas[label]))
    return patches


def _paper_among(patches: list[_Patch], steps: Array) -> Array:
    main = max(patches, key=_likeness_to_paper)
    main = next((patch for patch in patches[:3] if _lies_on(patch, main)), main)
    around = _hull(main.mask)
    edge = rim(np.ones_like(around), square(2), along_frame=True)
    in_full_view = share(around, edge) < 0.1 and around.mean() > 0.2 and _is_sheet_shaped(main)
    paper = main.mask.copy()
    for patch in patches:
        darker = float((main.steps - patch.steps).mean())
        within = share(around, patch.mask) > 0.5
        if patch.hue_apart(main) < 9 and abs(darker) < 12:
            paper |= patch.mask * np.uint8(within or not in_full_view or abs(darker) < 5)
        elif patch.hue_apart(main) < 14 and darker < 80 and patch.grain < main.grain + 1:
            in_shadow = not in_full_view and share(patch.mask, edge) > 0.02
            paper |= patch.mask * np.uint8(in_shadow)
    # Where the paper's edge is out of focus, the table is in the same patch.
    off = steps.astype(np.int16) - np.median(steps[::3, ::3][main.mask[::3, ::3] > 0], axis=0)
    off = off.astype(np.int16)
    hue_limit = _OTHER_HUE - highest(off).clip(max=0) // 5  # shadows are tinted
    return paper & as_mask(
        (highest(off) - lowest(off) < hue_limit) & (off[..., 1] > -_DEEPEST_SHADOW)
    )


def _likeness_to_paper(patch: _Patch) -> float:
    height, width = patch.mask.shape
    middle = holes_filled(patch.mask)[height // 5 : -height // 5, width // 5 : -width // 5]
    return float(patch.area**0.7 * (0.3 + middle.mean()) * np.exp(patch.steps.min() / 35))


def _lies_on(patch: _Patch, table: _Patch) -> bool:
    """Whether this is a darker or coloured sheet on a white table."""
    differs = patch.hue_apart(table) > 9 or (table.steps - patch.steps).mean() > 12
    return bool(differs and patch.area > 0.2 and _is_sheet_shaped(patch)) and (
        share(_hull(table.mask), patch.mask) > 0.9
    )


def _is_sheet_shaped(patch: _Patch) -> bool:
    ring = max(outlines(patch.mask), key=cv2.contourArea)
    hull = cv2.convexHull(ring)
    corners = cv2.approxPolyDP(hull, 0.012 * cv2.arcLength(hull, True), True)
    return len(corners) == 4 and cv2.contourArea(ring) > 0.93 * cv2.contourArea(hull)


def _coloured_in(steps: Array, lines: Array, extent: Array) -> Array:
    """Shading and washes whose edges are too soft to have parted them from the paper."""
    on_sheet = cv2.bitwise_and(steps, steps, mask=extent)
    reach = _SIDE_PX // 8
    padded = cv2.copyMakeBorder(on_sheet[::2, ::2], *(reach,) * 4, cv2.BORDER_REPLICATE)
    bridged = closed(padded, square(reach * 2 // 3))[reach:-reach, reach:-reach]
    depth = cv2.subtract(roughly_resized(bridged, steps.shape), steps)
    shaded = as_mask(highest(depth) >= 6) & resized_mask(_basins(steps, extent), extent.shape)
    tinted = as_mask(highest(depth) - lowest(depth) > 7 + lowest(depth) // 3)
    hatching = cv2.blur(np.minimum(lines, 9), (9, 9))
    usual = np.median(hatching[::3, ::3][extent[::3, ::3] > 0])
    hatched = as_mask(hatching > usual + 4)
    return cv2.dilate(as_mask(shaded + tinted + hatched > 0), square(1))


def _basins(steps: Array, extent: Array) -> Array:
    """Dark places with lighter paper all around. A shadow comes in from outside the sheet."""
    level = steps[::3, ::3, 1]
    inner = extent[::3, ::3].copy()
    inner -= rim(inner, square(1), along_frame=True)
    basins: Array = np.zeros_like(inner)
    for height in range(int(level.max()), int(level.max()) - _DEEPEST_SHADOW, -3):
        under = as_mask(level <= height) | (1 - inner)
        basins |= (under - parts_touching(under, 1 - inner)) & as_mask(level <= height - 3)
    return cv2.dilate(basins, square(1))


def _hull(mask: Array) -> Array:
    rings = outlines(mask)
    hull = np.zeros_like(mask)
    return cv2.fillConvexPoly(hull, cv2.convexHull(np.concatenate(rings)), (1,)) if rings else hull


def _continued(values: Array, known: Array) -> Array:
    """Floats where `known` is set, and smoothly continued from there elsewhere."""
    weight = cv2.merge([known.astype(np.float32)] * 3)
    return _filled_from_coarser(values * weight, weight)


def _filled_from_coarser(weighted: Array, weight: Array) -> Array:
    if max(weight.shape[:2]) <= 2:
        mean = weighted.sum(axis=(0, 1)) / weight.sum(axis=(0, 1)).clip(1e-9)
        return np.full_like(weighted, mean)
    coarse = _filled_from_coarser(cv2.pyrDown(weighted), cv2.pyrDown(weight))
    trust = np.minimum(4 * weight, 1)
    own = weighted / np.maximum(weight, 0.25)
    return np.asarray(own + (1 - trust) * cv2.pyrUp(coarse, dstsize=weight.shape[1::-1]))
