"""Lines that nobody drew: ruling, margins, folds, the paper's edge and printed frames."""

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    as_mask,
    closed,
    darkness,
    distance_to,
    highest,
    opened,
    rim,
    square,
)
from generator.basics.frozen import frozen

_FAINTEST = 9
_SHOWS_THROUGH = 32  # fainter ruling, or the paper's weave, is hidden by colouring
_RULE_PX = 45  # a straight run this long may be ruling
_SURELY_RULED_PX = 120
_TILTS = (-0.1, -0.05, 0.0, 0.05, 0.1)  # radians: in a photo, ruling converges and bends


@frozen(eq=False)
class Segment:
    ends: Array  # two rows of x and y
    slack: float  # how far from there the line may really be


@frozen
class Ruling:
    angle: float
    darkness: float


def find_ruling(dark: Array, extent: Array) -> tuple[Ruling, ...]:
    """One direction on ruled paper, two on squared paper, and none on plain."""
    thin = _thin(dark) * extent
    cells = _in_cells(extent) > 0.9
    if not cells.any() or (_in_cells(as_mask(thin > _FAINTEST))[cells] > 0.015).mean() < 0.6:
        return ()
    soft = cv2.GaussianBlur(np.minimum(thin, 40).astype(np.float32), (0, 0), 1.5)
    dx, dy = (cv2.Sobel(soft, cv2.CV_32F, *order)[::2, ::2] for order in ((1, 0), (0, 1)))
    degrees = (np.degrees(np.arctan2(dy, dx)).round().astype(int) + 90) % 180
    votes = np.bincount(degrees.ravel(), (dx * dx + dy * dy).ravel(), 180)
    votes = np.sum([np.roll(votes, shift) for shift in range(-4, 5)], axis=0)
    first = int(votes.argmax())
    second = max(range(first + 75, first + 106), key=lambda degree: votes[degree % 180])
    found = []
    for angle in np.radians([first, second]):
        runs = _runs(thin, angle, _SURELY_RULED_PX) > _FAINTEST
        if (_in_cells(as_mask(runs))[cells] > 0.035).mean() > 0.55:
            usual = np.percentile(cv2.dilate(thin, square(2))[runs][::7], 65)
            found.append(Ruling(float(angle), float(usual)))
    return tuple(found)


def erase_ruling(tint: Array, rulings: tuple[Ruling, ...], zoom: float = 1) -> None:
    """`zoom` compares this picture with the one that the ruling was found in."""
    for ruling in rulings:
        usual = ruling.darkness * min(max(zoom, 1), 1.15)  # sharper when seen closer
        thin = _thin(darkness(tint), zoom)
        short = _runs(thin, ruling.angle, _RULE_PX * zoom, zoom) > _FAINTEST * 0.7
        if ruling.darkness < _SHOWS_THROUGH:
            _erase(tint, as_mask(short), ruling.angle, usual, 3 * zoom)
            continue
        # Under colour, a rule shows only in the channel that the colour leaves light. Crayon
        # has short streaks of its own, so there it must be long.
        thin = cv2.max(thin, _thin(255 - highest(tint), zoom))
        long = _runs(thin, ruling.angle, _SURELY_RULED_PX * zoom, zoom) > 0.4 * usual
        _erase(tint, as_mask(short | long), ruling.angle, usual, 3 * zoom, as_mask(long))


def crossing_lines(dark: Array, extent: Array) -> list[Segment]:
    """Straight lines from one side of the sheet to another, or along its edge."""
    thin: Array = as_mask(cv2.subtract(dark, opened(dark, square(4))) > 14) & extent
    # Within shading, any direction would pass for a line.
    thin &= as_mask(cv2.blur(thin * np.uint8(255), (21, 21)) < 100)
    side = min(dark.shape)
    thin = cv2.dilate(thin, np.ones((2, 2), np.uint8))[::2, ::2].copy()
    inward = distance_to(rim(extent, square(1), along_frame=True) | (1 - extent))[::2, ::2]
    margin = thin * as_mask(inward < 0.07 * side)
    along_edge = cv2.HoughLinesP(margin, 1, np.pi / 360, side // 8, None, side // 5, side // 25)
    found = [] if along_edge is None else list(along_edge.reshape(-1, 2, 2)[:12])
    found += _spanning(thin, inward > 0, side // 2)
    return [Segment(2.0 * ends - 0.5, 4.5) for ends in found]


def _spanning(thin: Array, extent: Array, side: int) -> list[Array]:
    peaks = cv2.HoughLines(thin, 1, np.pi / 720, side // 3)
    near = cv2.dilate(thin, square(1))
    steps = np.arange(-2 * max(thin.shape), 2 * max(thin.shape))
    found: list[Array] = []
    for distance, angle in [] if peaks is None else peaks[:60, 0]:
        points = np.exp(1j * angle) * (distance + 1j * steps)
        x, y = points.real.round().astype(int), points.imag.round().astype(int)
        inside = (x >= 0) & (y >= 0) & (x < thin.shape[1]) & (y < thin.shape[0])
        inside[inside] = extent[y[inside], x[inside]]
        x, y = x[inside], y[inside]
        seen = near[y, x] > 0
        # A stick figure is long and straight too, but stops short of the edges.
        if len(x) > side / 2 and min(part.mean() for part in np.array_split(seen, 12)[::11]) > 0.5:
            ends = np.array([(x[0], y[0]), (x[-1], y[-1])])
            if seen.mean() > 0.7 and all(np.abs(ends - other).max() > 4 for other in found):
                found.append(ends)
    return found


def erase_segments(tint: Array, segments: list[Segment], zoom: float = 1) -> None:
    for segment in segments:
        pad = segment.slack + 8 * zoom
        left, top = (segment.ends.min(axis=0) - pad).clip(0).astype(int)
        right, bottom = (segment.ends.max(axis=0) + pad).clip(0).astype(int)
        part = tint[top:bottom, left:right]
        if min(part.shape[:2]) < 2:
            continue
        start, end = segment.ends - (left, top)
        band = np.zeros(part.shape[:2], np.uint8)
        ends = (tuple(point.round().astype(int).tolist()) for point in (start, end))
        cv2.line(band, next(ends), next(ends), (1,), round(2 * segment.slack) + 1)
        dx, dy = end - start
        peaks = (darkness(part) * band).max(axis=0 if abs(dx) > abs(dy) else 1)
        if peaks.any():
            usual = np.percentile(peaks[peaks > 0], 45)
            _erase(part, band, float(np.arctan2(dy, dx)), usual, 3 * zoom)


def _erase(
    tint: Array, where: Array, angle: float, usual: float, reach: float, sure: Array | None = None
) -> None:
    """Paint over from both sides, so that strokes and colour which cross the line stay whole.

    Within the mask `sure`, the line also goes from under colouring.
    """
    across = closed(tint, _stick(angle + np.pi / 2, 2 * reach + 1))
    dark = darkness(tint)
    if sure is not None:
        dark = np.where(sure, highest(cv2.subtract(across, tint)), dark)
    drawn_on = cv2.dilate(as_mask(dark > 1.4 * usual + 22), square(1))
    chosen = where > drawn_on
    tint[chosen] = across[chosen]


def _thin(dark: Array, zoom: float = 1) -> Array:
    return cv2.subtract(dark, opened(dark, square(max(2, round(3 * zoom)))))


def _runs(thin: Array, angle: float, length: float, zoom: float = 1) -> Array:
    """How dark the straight line is that passes here, in about this direction."""
    wide = cv2.dilate(thin, square(max(1, round(zoom))))
    half = cv2.resize(wide, None, fx=0.5 / zoom, fy=0.5 / zoom, interpolation=cv2.INTER_LINEAR)
    half = closed(half, _stick(angle, 5))  # where another line crosses, it is not thin
    runs = np.max([opened(half, _stick(angle + tilt, length / zoom / 2)) for tilt in _TILTS], 0)
    return np.asarray(cv2.resize(runs, thin.shape[::-1]))


def _stick(angle: float, length: float) -> Array:
    radius = max(1, int(length / 2))
    steps = np.linspace(-radius, radius, 4 * radius + 1)
    stick = np.zeros((2 * radius + 1,) * 2, np.uint8)
    x, y = (np.rint(steps * along).astype(int) + radius for along in (np.cos(angle), np.sin(angle)))
    stick[y, x] = 1
    return stick


def _in_cells(mask: Array) -> Array:
    cells = cv2.resize(mask[::2, ::2] * np.uint8(255), (10, 10), interpolation=cv2.INTER_AREA)
    return np.asarray(cells / 255)
