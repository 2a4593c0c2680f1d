"""Which shapes of a sheet belong together as one icon.

Icons may stand closer to each other than an icon's own parts do. But they are of about one size,
and mostly stand in a grid.
"""

from itertools import pairwise

import cv2
import numpy as np

from generator.art.masks import Array, holes_filled

_MOST_SHAPES = 4000
_FEWEST_IN_A_GRID = 6
_LEAST_CELL_PX = 12
_MOST_SIZE = 1.12  # times that of a usual icon
_WIDEST_GAP = 0.3  # inside an icon, likewise
_FRAGMENT = 0.4


def find_icons(mask: Array) -> Array:
    """For each pixel of the mask or inside it, its icon's number in reading order; else 0."""
    solid = holes_filled(mask)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    shapes = 1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA], kind="stable")[:_MOST_SHAPES]
    if not len(shapes):
        return labels
    boxes = np.hstack([stats[shapes, :2], stats[shapes, :2] + stats[shapes, 2:4]])
    usual = _size_at(boxes, 0.8)  # a whole icon, and not one of its parts
    if (cells := _by_grid(solid, boxes, usual)) is not None:
        return _with_shapes_whole(cells, labels)
    numbers = np.zeros(len(stats), np.int32)
    for number, members in enumerate(_in_reading_order(_grouped(boxes, usual), boxes), 1):
        numbers[shapes[members]] = number
    return numbers.take(np.asarray(labels, np.intp))


def _sizes(boxes: Array) -> Array:
    return np.asarray((boxes[..., 2:] - boxes[..., :2]).max(axis=-1))


def _size_at(boxes: Array, share: float) -> float:
    """That of the shapes at this share of all, with larger ones counting for more."""
    sizes = np.sort(_sizes(boxes)).astype(float)
    return float(sizes[np.searchsorted(np.cumsum(sizes), share * sizes.sum())])


def _by_grid(solid: Array, boxes: Array, usual: float) -> Array | None:
    """The finest grid of about square cells whose lines run between the icons, if there is one."""
    single = _size_at(boxes, 0.35)  # Icons that touch are one shape.
    columns, rows = (_cuts(solid.sum(axis=axis), 0.9 * single) for axis in (0, 1))
    grids = sorted(
        (
            (across, down)
            for across in columns
            for down in rows
            if 0.7 < np.diff(across).mean() / np.diff(down).mean() < 1.4
            and np.diff(across).mean() < 1.8 * single
        ),
        key=lambda grid: -len(grid[0]) * len(grid[1]),
    )
    for across, down in grids:
        cells = [np.s_[t:b, left:r] for t, b in pairwise(down) for left, r in pairwise(across)]
        spans = np.array([max(cv2.boundingRect(solid[cell])[2:]) for cell in cells])
        pitch = min(np.diff(across).mean(), np.diff(down).mean())
        filled = [cell for cell, span in zip(cells, spans, strict=True) if span > 0.15 * pitch]
        is_full = len(filled) >= max(_FEWEST_IN_A_GRID, 0.6 * len(cells))
        if is_full and np.percentile(spans[spans > 0], 20) > 0.6 * min(usual, pitch):
            numbers = np.zeros(solid.shape, np.int32)
            for number, cell in enumerate(filled, 1):
                numbers[cell] = solid[cell].astype(np.int32) * number
            return numbers
    return None


def _with_shapes_whole(cells: Array, labels: Array) -> Array:
    """A tip that juts into the next cell stays with its icon. Icons that touch are parted."""
    inside, width = cells > 0, int(cells.max()) + 1
    pairs, places, counts = np.unique(
        labels[inside].astype(np.int64) * width + cells[inside],
        return_inverse=True,
        return_counts=True,
    )
    shapes, owners = np.divmod(pairs, width)
    most, winner = np.zeros(shapes.max() + 1, int), np.zeros(shapes.max() + 1, int)
    np.maximum.at(most, shapes, counts)
    winner[shapes[counts == most[shapes]]] = owners[counts == most[shapes]]
    is_tip = counts < 0.3 * np.bincount(owners, counts)[owners]
    kept = np.where(is_tip, winner[shapes], owners)
    cells[inside] = 1 + np.unique(kept, return_inverse=True)[1][places]
    return cells


def _cuts(profile: Array, least_pitch: float) -> list[list[int]]:
    """Each way to cut this side evenly through next to nothing, with its two ends."""
    used = np.flatnonzero(profile)
    start, end = int(used[0]), int(used[-1]) + 1
    faint, ways = 0.2 * np.percentile(profile[used], 75), []
    for count in range(2, int((end - start) / max(least_pitch, _LEAST_CELL_PX)) + 1):
        pitch, cuts = (end - start) / count, []
        reach = max(1, round(0.2 * pitch))
        for middle in np.rint(start + pitch * np.arange(1, count)).astype(int):
            window = profile[middle - reach : middle + reach + 1]
            if window.min() > faint:
                break
            lowest = np.flatnonzero(window == window.min())
            widest = max(np.split(lowest, np.flatnonzero(np.diff(lowest) > 1) + 1), key=len)
            cuts.append(int(middle - reach + widest[len(widest) // 2]))
        else:
            ways.append([start, *cuts, end])
    return ways


def _grouped(boxes: Array, usual: float) -> list[list[int]]:
    """Near shapes join while they stay the size of an icon. What is left of small ones follows."""
    members = {index: [index] for index in range(len(boxes))}
    leader, around = np.arange(len(boxes)), boxes.copy()
    near = []
    for index, box in enumerate(boxes):
        apart = np.maximum(boxes[:index, :2] - box[2:], box[:2] - boxes[:index, 2:]).clip(0)
        gaps = np.hypot(*apart.T)
        near += [(gaps[n], int(n), index) for n in np.flatnonzero(gaps < _WIDEST_GAP * usual)]
    for takes_fragments in False, True:
        for _, first, second in sorted(near):
            if (one := leader[first]) == (other := leader[second]):
                continue
            pair = around[[one, other]]
            union = np.concatenate([pair[:, :2].min(axis=0), pair[:, 2:].max(axis=0)])
            fits = _sizes(union) <= _MOST_SIZE * max(usual, _sizes(pair).max())
            if fits or (takes_fragments and _is_fragment(pair, usual).any()):
                leader[members[other]], around[one] = one, union
                members[one] += members.pop(other)
    return [group for index, group in members.items() if _sizes(around[index]) > 0.15 * usual]


def _is_fragment(boxes: Array, usual: float) -> Array:
    """A dot, or a label under its icon."""
    return np.asarray(
        (_sizes(boxes) < _FRAGMENT * usual) | (boxes[:, 3] - boxes[:, 1] < 0.2 * usual)
    )


def _in_reading_order(groups: list[list[int]], boxes: Array) -> list[list[int]]:
    rows: list[list[list[int]]] = []
    bottom = -1
    for group in sorted(groups, key=lambda group: boxes[group, 1].min() + boxes[group, 3].max()):
        if (boxes[group, 1].min() + boxes[group, 3].max()) / 2 > bottom:
            rows.append([])
            bottom = boxes[group, 3].max()
        rows[-1].append(group)
    return [group for row in rows for group in sorted(row, key=lambda g: boxes[g, 0].min())]
