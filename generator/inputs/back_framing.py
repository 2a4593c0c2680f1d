"""Frame a photo on a card's back so that its faces show, and leave room for the title."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely

from generator.art.raster import Pixels, shrunk
from generator.basics.frozen import frozen
from generator.basics.geometry import Points, to_xy
from generator.inputs.back_fit import Box
from generator.options.card_shape import CardShape
from generator.options.print_options import PrintOptions

SAFE_MM = 3.0  # What matters stays this far inside the cut, because the two sides may be 2 mm off.
MOST_ZOOM = 1.7
_LEAST_DPI = 220  # for zooming in
_GAP_MM = 1.0  # between a head and the title
_TITLE_INSET = {"circle": 0.225, "hexagon": 0.31}  # in card widths, from the edge to its middle
_ROUND = np.exp(2j * np.pi * np.arange(16) / 16)


@frozen
class Label:
    """The place of something that is printed over the picture, from the card's centre."""

    at: complex
    size: complex

    def covers(self, points: Points) -> np.ndarray:
        away, half = points - self.at, self.size / 2 + _GAP_MM * (1 + 1j)
        return np.asarray((np.abs(away.real) < half.real) & (np.abs(away.imag) < half.imag))


def title_labels(card: CardShape) -> tuple[Label, Label]:
    """At the foot, which is better, and at the head."""
    across = min(card.width, card.height)
    y = (
        card.height / 2
        - _TITLE_INSET.get(card.kind, 0.11) * across
        - SAFE_MM * (card.kind not in _TITLE_INSET)
    )
    size = complex(0.56, 0.17) * across
    return Label(1j * y, size), Label(-1j * y, size)


def points_of(heads: Sequence[Box], size: complex) -> Points:
    """Over each head's ellipse, from the middle of a picture of this size."""
    unit = np.concatenate([_ROUND, _ROUND / 2, [0]])
    left, top, right, bottom = (np.array(heads).reshape(-1, 4).T - 0.5)[..., None]
    x = (left + right + unit.real * (right - left)) / 2 * size.real
    return np.asarray(x + 0.5j * (top + bottom + unit.imag * (bottom - top)) * size.imag).ravel()


def framed_on(
    heads: Sequence[Box], size: complex, spec: PrintOptions, most_zoom: float = MOST_ZOOM
) -> Box | None:
    """The part of a picture of `size` pixels to fill the back. None if every part loses a head."""
    card, has_title = CardShape.of(spec), not spec.back_untitled
    grown, across = card.grown(spec.back_bleed_mm), min(card.width, card.height)
    widest = min(size.real / grown.width, size.imag / grown.height)  # in pixels a millimetre
    safe = shapely.Polygon(to_xy(card.grown(-SAFE_MM).outline))
    shapely.prepare(safe)
    points, steps, tried = points_of(heads, size), np.linspace(-0.5, 0.5, 17), []
    middle = _middle(points)
    extent = max(np.ptp(points.real), np.ptp(points.imag))
    for zoom in np.arange(1, most_zoom + 0.01, 0.1).tolist():
        if zoom > 1 and widest / zoom * 25.4 < _LEAST_DPI:
            break
        scale = widest / zoom
        window = complex(grown.width, grown.height) * scale
        slack = size - window
        centres = np.add.outer(steps * slack.real, 1j * steps * slack.imag).ravel()
        placed = (points - centres[:, None]) / scale
        shows = shapely.contains_xy(safe, placed.real, placed.imag).all(axis=1)
        # Faces look best a little above the middle, and about half as large as the card.
        cost = np.abs((middle - centres) / scale / across + 0.1j) + 0.12 * (zoom - 1)
        cost += 0.3 * max(0, np.log(0.45 * across * scale / extent))
        for rank, label in enumerate(title_labels(card)):
            is_good = shows & ~(has_title & label.covers(placed).any(axis=1))
            if is_good.any():
                best = np.where(is_good, cost, np.inf).argmin()
                tried.append((cost[best] + 0.25 * rank, complex(centres[best]), window))
    if not tried:
        return None
    _, centre, window = min(tried, key=lambda each: each[0])
    low, high = (size - window) / 2 + centre, (size + window) / 2 + centre
    return low.real / size.real, low.imag / size.imag, high.real / size.real, high.imag / size.imag


def _middle(points: Points) -> complex:
    x, y = points.real, points.imag
    return complex(x.min() + x.max(), y.min() + y.max()) / 2


def within(part: Box, heads: Sequence[Box]) -> tuple[Box, ...]:
    """The heads in fractions of that part."""
    x, y, width, height = part[0], part[1], part[2] - part[0], part[3] - part[1]
    return tuple(
        ((left - x) / width, (top - y) / height, (right - x) / width, (bottom - y) / height)
        for left, top, right, bottom in heads
    )


def patches_of_skin(rgb: Pixels) -> list[Box]:
    """Wherever there may be a face, for when no model can tell. In a grey photo, anywhere."""
    small = cv2.blur(shrunk(rgb, 120), (3, 3))
    light, red, blue = cv2.split(cv2.cvtColor(small, cv2.COLOR_RGB2YCrCb))
    if np.ptp(small, axis=2).max() < 20:
        return [(0.0, 0.0, 1.0, 1.0)] if len(np.unique(small[..., 0])) > 100 else []
    is_skin = (light > 35) & (red > 134) & (red < 178) & (blue > 82) & (blue < 128)
    opened = cv2.morphologyEx(is_skin.view(np.uint8), cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
    return boxes_around(opened, least=0.003, grown=0.2)


def boxes_around(mask: np.ndarray, least: float, grown: float) -> list[Box]:
    """Of those parts of the mask that cover at least this share of it."""
    rows, columns = mask.shape
    return [
        (
            max(x - grown * width, 0) / columns,
            max(y - grown * height, 0) / rows,
            min(x + (1 + grown) * width, columns) / columns,
            min(y + (1 + grown) * height, rows) / rows,
        )
        for x, y, width, height, area in cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
        if area >= least * mask.size
    ]
