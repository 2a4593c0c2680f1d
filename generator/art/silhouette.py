"""The room that a piece of artwork claims on a card."""

from dataclasses import field
from functools import cached_property
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from generator.basics.frozen import frozen
from generator.basics.geometry import Points, from_xy, polygon_area, to_xy

Mask = NDArray[Any]

TRACE_PX = 512
VISIBLE_ALPHA = 16
# The shape grows by more than the tracing may cut off, so the outline always holds all of it.
_GROW = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_TRACE_ERROR_PX = 1.2
_PAD_PX = 4
_MOST_PARTS = 40  # more than this is a cloud, and its hull is the honest outline


@frozen(eq=False)
class Silhouette:
    """One clockwise polygon around all that shows, whose enclosing circle is the unit circle."""

    outline: Points
    covered_area: float
    is_bundled: bool = field(default=False, init=False)  # as in `Vector`

    @cached_property
    def area(self) -> float:
        return polygon_area(self.outline)

    @cached_property
    def hull_area(self) -> float:
        return float(shapely.LineString(to_xy(self.outline)).convex_hull.area)


@frozen
class Box:
    """Where the whole artwork lies, in the silhouette's units."""

    x: float
    y: float
    width: float
    height: float


def trace(alpha: Mask) -> tuple[Silhouette, Box]:
    """Outline the artwork with this opacity (8 bits a pixel, not all clear)."""
    visible = cv2.threshold(alpha, VISIBLE_ALPHA, 255, cv2.THRESH_BINARY)[1]
    left, top, width, height = cv2.boundingRect(visible)
    zoom = TRACE_PX / max(height, width)
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    shape = cv2.resize(
        visible[top : top + height, left : left + width],
        size,
        interpolation=cv2.INTER_AREA if zoom < 0.5 else cv2.INTER_LINEAR,
    )
    mask = cv2.dilate(
        np.pad((shape > 0 if zoom < 1 else shape > 60).view(np.uint8), _PAD_PX), _GROW
    )
    contour = _fill_deep_hollows(mask, _bridge_parts(mask))
    # OpenCV's own simplification may stray further than it is told to.
    ring = shapely.LineString(np.concatenate([contour[:, 0], contour[:1, 0]]))
    simple = ring.simplify(_TRACE_ERROR_PX, preserve_topology=False)
    corners = shapely.get_coordinates(simple)[:-1].astype(np.float32)
    (x, y), radius = cv2.minEnclosingCircle(corners)
    outline = (from_xy(corners) - complex(x, y)) / radius
    if polygon_area(outline) < 0:
        outline = outline[::-1]
    edge = _PAD_PX - 0.5  # Contours run through pixel centres.
    box = Box(
        x=round((edge - x + size[0] / 2 - (left + width / 2) * zoom) / radius, 5),
        y=round((edge - y + size[1] / 2 - (top + height / 2) * zoom) / radius, 5),
        width=round(alpha.shape[1] * zoom / radius, 5),
        height=round(alpha.shape[0] * zoom / radius, 5),
    )
    covered_area = float(cv2.mean(alpha)[0]) / 255 * box.width * box.height
    return Silhouette(outline.round(4), round(covered_area, 6) or 1e-6), box


def _contours(mask: Mask) -> list[Mask]:
    """Outer contours, largest first. Holes are ignored: nothing may sit inside a symbol."""
    found, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return sorted(found, key=cv2.contourArea, reverse=True)


def _bridge_parts(mask: Mask) -> Mask:
    """Fill the space between detached parts, so that a flame stays with its candle."""
    contours = _contours(mask)
    if len(contours) == 1:
        return contours[0]
    if len(contours) > _MOST_PARTS:
        cv2.fillConvexPoly(mask, cv2.convexHull(np.concatenate(contours)), (1,))
        return _contours(mask)[0]
    parts = [contour[:: 1 + len(contour) // 150] for contour in contours]
    points = [from_xy(part).astype(np.complex64) for part in parts]
    # Prim's algorithm: each waiting part remembers its nearest joined one.
    waiting = dict.fromkeys(range(1, len(parts)), (np.inf, 0))
    joined = 0
    while waiting:
        for part, nearest in waiting.items():
            gap = float(np.abs(points[part][:, None] - points[joined]).min())
            waiting[part] = min(nearest, (gap, joined))
        joined = min(waiting, key=waiting.__getitem__)
        gap, anchor = waiting.pop(joined)
        facing = np.abs(points[joined][:, None] - points[anchor]) < 2 * gap + TRACE_PX / 20
        ends = parts[joined][facing.any(axis=1)], parts[anchor][facing.any(axis=0)]
        cv2.fillConvexPoly(mask, cv2.convexHull(np.concatenate(ends)), (1,))
    return _contours(mask)[0]


def _fill_deep_hollows(mask: Mask, contour: Mask) -> Mask:
    """Limit each hollow to the half disc on its mouth: a neighbour may nestle, not hide, in it."""
    points = from_xy(contour)
    hull = np.sort(cv2.convexHull(contour, returnPoints=False).ravel().astype(int))
    ends = np.append(hull[1:], hull[0] + len(points))
    # A contour that hardly winds makes no deep hollow.
    steps = np.abs(np.roll(points, -1) - points)
    way = np.concatenate([[0], np.tile(steps, 2).cumsum()])
    winding = way[ends] - way[hull] > 1.4 * np.abs(points[ends % len(points)] - points[hull]) + 2
    filled = False
    for start, end in zip(hull[winding], ends[winding], strict=True):
        stretch = np.arange(start, end + 1) % len(points)
        mouth = points[stretch[[0, -1]]]
        centre, radius = mouth.mean(), abs(mouth[0] - mouth[1]) / 2
        if np.abs(points[stretch] - centre).max() > radius + 2:
            filling = np.zeros_like(mask)
            cv2.fillPoly(filling, [contour[stretch]], (1,))
            cv2.circle(filling, (round(centre.real), round(centre.imag)), round(radius), (0,), -1)
            mask |= filling
            filled = True
    return _contours(mask)[0] if filled else contour
