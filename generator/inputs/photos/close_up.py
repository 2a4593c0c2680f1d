"""Frame people so that each face can be known on a small symbol, and round off what is cut."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from typing import NamedTuple

import cv2
import numpy as np

from generator.art.masks import BoolMask, as_mask, depth, part_masks, widened
from generator.inputs.photos.heads import Head

# The smallest head's share of the symbol's longer side, for one person, for two, and for more.
_KNOWABLE = 0.3, 0.27, 0.2  # With this much, nothing is cut: 4 mm of 15.
_LEAST_KNOWABLE = 0.21, 0.21, 0.14  # It may fall this low, to keep an arm or what is held.
LEAST_PX = 225  # across a close-up. With fewer it is a blur, and more of the figure says more.
_MOST_PET = 0.2  # of the subject. A larger animal is as much the subject as its owner.
# In heads, from the middle of the head.
_HAT, _SHOULDERS, _CHEST, _WAIST = 1.3, 1.25, 1.7, 2.8
_LONG_ROW = 6  # widths of a head, from the first to the last
_FLATTEST = 0.55  # a row of people's height, as a share of its width
_LONG_CUT = 0.15  # of the subject's side
_MOST_LOST = 0.06  # of the subject, at one corner


class Edges(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def cells(self) -> tuple[slice, slice]:
        return np.s_[self.top : self.bottom, self.left : self.right]


def close_ups(
    mask: BoolMask, heads: Sequence[Head], animals: BoolMask, held: BoolMask, rows_px: float
) -> list[Edges]:
    """A window for those who stand together. There are none if the whole subject serves as well.

    `rows_px` is the height of the photo itself.
    """
    if not heads or animals[mask].mean() > _MOST_PET:
        return []
    rows, whole = len(mask), _longer_side(mask)
    smallest, count = rows * min(head.height for head in heads), min(len(heads), 3) - 1
    if smallest >= _KNOWABLE[count] * whole:
        return []
    least = LEAST_PX * rows / rows_px
    most = max(smallest / _LEAST_KNOWABLE[count], 1.1 * least)
    window = _bust(mask, heads, least)
    is_joined = len(part_masks(mask[window.cells], 0.05)) == 1
    groups = [heads] if is_joined and window.width <= most else _side_by_side(heads)
    groups = [row for group in groups for row in _short_rows(group)]
    if len(groups) > 1:  # They will be moved together, so their pixels add up.
        return _kept_apart([_bust(mask, group, 0.6 * least) for group in groups], groups, mask)
    window = _widened(window, mask, mask & (animals | held), heads, most)
    return [window] if _diagonal(mask[window.cells]) < 0.92 * _diagonal(mask) else []


def _size(mask: BoolMask) -> Sequence[int]:
    return cv2.boundingRect(as_mask(np.ascontiguousarray(mask)))[2:]


def _longer_side(mask: BoolMask) -> int:
    return max(_size(mask))


def _diagonal(mask: BoolMask) -> float:
    return hypot(*_size(mask))


def _side_by_side(heads: Sequence[Head]) -> list[list[Head]]:
    """Those whose shoulders touch."""
    groups: list[list[Head]] = []
    for head in sorted(heads, key=lambda head: head.x):
        if groups and any(head.x - o.x < 1.7 * (head.width + o.width) for o in groups[-1]):
            groups[-1].append(head)
        else:
            groups.append([head])
    return groups


def _short_rows(heads: Sequence[Head]) -> list[Sequence[Head]]:
    """A long row is cut in two, between heads, so that one half can stand behind the other."""
    row = sorted(heads, key=lambda head: head.x)
    middle, length = (row[0].x + row[-1].x) / 2, row[-1].x - row[0].x
    gaps = {count: _gap(row[:count], row[count:]) for count in range(1, len(row))}
    clear = [count for count, (left, right) in gaps.items() if left < right]
    if len(row) < 4 or length < _LONG_ROW * np.median([head.width for head in row]) or not clear:
        return [row]
    count = min(clear, key=lambda count: abs(sum(gaps[count]) / 2 - middle))
    return _short_rows(row[:count]) + _short_rows(row[count:])


def _gap(left: Sequence[Head], right: Sequence[Head]) -> tuple[float, float]:
    return max(head.box(1.1)[2] for head in left), min(head.box(1.1)[0] for head in right)


def _kept_apart(
    windows: list[Edges], groups: Sequence[Sequence[Head]], mask: BoolMask
) -> list[Edges]:
    """Neighbours' windows end short of each other, so that they hold separate pieces."""
    for at, (left, right) in enumerate(pairwise(groups)):
        between = round(mask.shape[1] * sum(_gap(left, right)) / 2)
        windows[at] = windows[at]._replace(right=min(windows[at].right, between - 2))
        windows[at + 1] = windows[at + 1]._replace(left=max(windows[at + 1].left, between + 2))
    return windows


def _bust(mask: BoolMask, heads: Sequence[Head], least: float) -> Edges:
    rows, columns = mask.shape
    x, y, size = np.array([(h.x * columns, h.y * rows, h.height * rows) for h in heads]).T
    left, right = (x - _SHOULDERS * size).min(), (x + _SHOULDERS * size).max()
    crown = (y - 0.55 * size).min()
    bottom = max((y + _CHEST * size).max(), crown + _FLATTEST * (right - left))
    if right - left < least:
        bottom = max(bottom, crown + least)
    edges = np.clip([left, (y - _HAT * size).min(), right, bottom], 0, (columns, rows) * 2)
    return Edges(*edges.round().astype(int).tolist())


def _widened(
    bust: Edges, mask: BoolMask, held: BoolMask, heads: Sequence[Head], most: float
) -> Edges:
    """To take in arms and what they hold, if the faces stay large enough."""
    rows, columns = mask.shape
    size = rows * max(head.height for head in heads)
    waist = round(rows * max(head.y + _WAIST * head.height for head in heads))
    things = [
        one for one in part_masks(held) if one[:waist].sum() > max(0.15 * size**2, 0.6 * one.sum())
    ]
    lowest = max((np.flatnonzero(one.any(axis=1))[-1] + 0.2 * size for one in things), default=0)
    for bottom in (min(max(bust.bottom, round(lowest)), rows), bust.bottom):
        above = np.zeros_like(mask)
        for piece in part_masks(mask[:bottom]):
            above[:bottom] |= piece & piece[bust.cells].any()
        if _longer_side(above) <= most:
            left, top, width, _ = cv2.boundingRect(as_mask(above))
            return Edges(max(left - 3, 0), max(top - 3, 0), min(left + width + 3, columns), bottom)
    # It costs the faces nothing to be as wide as it is tall. Take the side that has more.
    spare = max(bust.bottom - bust.top - bust.width, 0)
    choices = (
        bust._replace(left=max(bust.left - shift, 0), right=bust.right + spare - shift)
        for shift in range(spare + 1)
    )
    widest = max(choices, key=lambda window: int(mask[window.cells].sum()))
    return widest._replace(right=min(widest.right, columns))


def framed(mask: BoolMask, windows: Sequence[Edges], heads: BoolMask) -> BoolMask:
    """What the windows hold, or all of it if there are none, with every straight cut rounded."""
    if not windows:
        return _rounded(mask, Edges(0, 0, *mask.shape[::-1]), heads)
    kept = np.zeros_like(mask)
    for window in windows:
        inside = np.zeros_like(mask)
        inside[window.cells] = mask[window.cells]
        pieces = [piece for piece in part_masks(inside, 0.02) if (piece & heads).any()]
        kept |= _rounded(np.asarray(np.any(pieces, axis=0)), window, heads) if pieces else False
    return kept


def _rounded(mask: BoolMask, window: Edges, heads: BoolMask) -> BoolMask:
    """Where it meets the window's sides, it ends in a curve, as a cameo does."""
    x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
    left, top, right, bottom = window
    cuts = mask.copy()
    cuts[top + 2 : bottom - 2, left + 2 : right - 2] = False
    if not cuts.any():
        return mask
    kept, within = mask.copy(), np.s_[y : y + height, x : x + width]
    for down in (1, -1):
        for across in (1, -1):
            corner, cut, head = (one[within][::down, ::across] for one in (kept, cuts, heads))
            corner &= ~_corner(corner, cut, head)
    return _softened(kept, widened(cuts | (mask & ~kept), 1), heads, min(width, height))


def _corner(mask: BoolMask, cuts: BoolMask, heads: BoolMask) -> BoolMask:
    """What to take from the top left: all outside the widest quarter-ellipse that costs little."""
    rows, columns = mask.shape
    along_top, along_left = cuts[:2].any(axis=0).mean(), cuts[:, :2].any(axis=1).mean()
    if max(along_top, along_left) >= _LONG_CUT:
        y, x = np.ogrid[:rows, :columns]
        for scale in (1, 0.8, 0.6, 0.4, 0.2):
            wide, high = (
                scale * min(side / 2, 0.6 * min(rows, columns)) for side in (columns, rows)
            )
            beyond = np.hypot((1 - x / wide).clip(0), (1 - y / high).clip(0)) > 1
            lost = np.zeros_like(mask)
            for piece in part_masks(mask & beyond):
                lost |= piece & (piece & cuts).any()
            if not (lost & heads).any() and lost.sum() <= _MOST_LOST * mask.sum():
                return lost
    return np.zeros_like(mask)


def _softened(mask: BoolMask, cuts: BoolMask, heads: BoolMask, size: int) -> BoolMask:
    """Without the sharp points where a cut meets the subject's own outline."""
    radius = max(2, round(0.06 * size))
    padded = np.pad(mask, 1)
    blunt = (depth(depth(padded) > radius) > -radius - 0.5)[1:-1, 1:-1]
    kept = mask.copy()
    for point in part_masks(mask & ~blunt):
        is_small = point.sum() < 3 * radius**2  # or else it is a thin limb
        if is_small and (point & cuts).any() and not (point & heads).any():
            kept &= ~point
    return kept
