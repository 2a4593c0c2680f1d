"""Find people's heads, from any side, in the maps that the `heads` probe gives."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from generator.art.masks import (
    BoolMask,
    FloatMap,
    blurred,
    depth,
    holes_filled,
    part_masks,
    resized,
    sigmoid,
)
from generator.basics.frozen import frozen
from generator.inputs.photos.networks import Box

WIDTH = 0.8  # of a head's height
_LEAST_PEAK = 0.3
_DEEPEST_DIP = 0.75  # of the lower peak, between two peaks that are one head
_BLUR, _NEAREST = 0.3, 1.0  # in radii of a patch's largest head
_ROUND = 1.6  # A patch of fewer times its largest disc has room for one head only.
_SMALL_HEAD = 3  # a radius, in steps of the maps
_MOST_PATCHES = _MOST_PEAKS = 60


@frozen
class Head:
    """An ellipse from crown to chin, in fractions of the picture."""

    x: float
    y: float
    width: float
    height: float

    def box(self, scale: float = 1) -> Box:
        across, down = scale * self.width / 2, scale * self.height / 2
        left, top, right, bottom = self.x - across, self.y - down, self.x + across, self.y + down
        return max(left, 0), max(top, 0), min(right, 1), min(bottom, 1)

    def region(self, shape: Sequence[int], scale: float = 1, lowered: float = 0) -> BoolMask:
        """Never empty. `lowered` moves it down by that many heads, to the neck or the chest."""
        rows, columns = shape[:2]
        y = min(self.y + lowered * self.height, 1)
        centre = min(int(self.x * columns), columns - 1), min(int(y * rows), rows - 1)
        radii = round(scale * self.width * columns / 2), round(scale * self.height * rows / 2)
        blank = np.zeros((rows, columns), np.uint8)
        return np.asarray(cv2.ellipse(blank, centre, radii, 0, 0, 360, (1,), cv2.FILLED) > 0)


def find_heads(maps: FloatMap, shape: Sequence[int]) -> tuple[Head, ...]:
    """Left to right. `shape` is a small one with the picture's proportions."""
    rows, columns = shape[:2]
    cover, middles = (resized(sigmoid(one), shape) for one in maps)
    step = rows / maps.shape[1]  # of the maps, in cells
    heads = []
    for patch in part_masks(holes_filled(cover > 0.4))[:_MOST_PATCHES]:
        cells = np.argwhere(patch)
        radius = float(depth(np.pad(patch, 1)).max())
        # The map of a large face is mottled, and each spot on it would pass for a head.
        blur = max(0.4 * step, _BLUR * (radius - _SMALL_HEAD * step))
        peaks = _peaks(blurred(middles, blur), patch, radius)
        if not len(peaks):
            continue
        # Heads that touch share their patch of the map by nearness.
        nearest = np.linalg.norm(cells[:, None] - peaks, axis=2).argmin(axis=1)
        for number, peak in enumerate(peaks):
            own = cells[nearest == number]
            y, x = ((own.mean(axis=0) + peak) / 2 + 0.5).tolist()
            height = (4 * len(own) / np.pi / WIDTH) ** 0.5
            heads.append(Head(x / columns, y / rows, WIDTH * height / columns, height / rows))
    return tuple(sorted(heads, key=lambda head: head.x))


def _peaks(middles: FloatMap, patch: BoolMask, radius: float) -> NDArray[np.intp]:
    """Rows and columns, one for each head in the patch."""

    def are_apart(lower: NDArray[np.intp], higher: NDArray[np.intp]) -> bool:
        path = tuple(np.linspace(lower, higher, 32).round().astype(int).T)
        has_dip = middles[path].min() < _DEEPEST_DIP * middles[tuple(lower)]
        return bool(has_dip and np.linalg.norm(lower - higher) > _NEAREST * radius)

    tops = patch & (middles >= cv2.dilate(middles, np.ones((5, 5)))) & (middles > _LEAST_PEAK)
    found = np.argwhere(tops)[np.argsort(-middles[tops], kind="stable")]
    peaks: list[NDArray[np.intp]] = []
    for peak in found[:_MOST_PEAKS]:
        if all(are_apart(peak, other) for other in peaks):
            peaks.append(peak)
    is_round = patch.sum() < _ROUND * np.pi * radius**2
    return np.array(peaks[:1] if is_round else peaks, np.intp).reshape(-1, 2)


def heads_in(region: BoolMask, heads: Sequence[Head]) -> tuple[Head, ...]:
    return tuple(head for head in heads if region[head.region(region.shape, 0.7)].mean() > 0.5)
