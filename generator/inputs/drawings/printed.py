"""Tell printed text and diagrams from drawings. Thickening would fill their letters in."""

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    as_mask,
    darkness,
    fitted,
    highest,
    holes_filled,
    narrowed,
    opened,
    resized_mask,
    roughly_resized,
    share,
    square,
)
from generator.inputs.drawings.blank_sheet import find_sheet, tint_of

_SIDE_PX = 800  # Lengths below are pixels at this size.
_RULED_PX = 60  # No hand keeps a line this straight for so long.
_MOST_LETTERS = 1000  # that are compared, each with all the others
_SLOPES = np.linspace(-0.14, 0.14, 29)  # of the lines of a page that is photographed askew
_PAPER_WHITE = 232  # Anything lighter is the paper's grain.


def is_printed(rgb: Array, is_on_plain: bool) -> bool:
    """Whether nearly all its marks are type and ruled lines."""
    dark = darkness(roughly_resized(rgb, fitted(rgb.shape, _SIDE_PX)))
    dark = cv2.subtract(dark, opened(dark, square(20)))
    blackest = np.percentile(dark[::2, ::2], 99.8)
    # Pencil on a printed worksheet must count, but letters stand apart only where they are bold.
    ink, bold = (as_mask(dark > max(30, blackest / part)) for part in (3.5, 2))
    contours = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    rings: list[Array] = [ring for ring in contours if len(ring) > 12]
    if not rings:
        return False
    _, labels, stats, _ = cv2.connectedComponentsWithStats(bold)
    letters = cv2.dilate(as_mask(_in_lines_of_type(stats)).take(labels.astype(np.intp)), square(2))
    is_type = [letters[ring[:, 0, 1], ring[:, 0, 0]].mean() > 0.5 for ring in rings]
    lengths = np.array([cv2.arcLength(ring, True) for ring in rings])
    typed = lengths[is_type].sum() / lengths.sum()
    others = (ring for ring, is_letter in zip(rings, is_type, strict=True) if not is_letter)
    ruled = sum(map(_ruled_length, others)) / lengths.sum()
    if typed > 0.1 and typed + ruled > 0.8:
        return True
    # A screen's diagram may have curves, and labels too short to make a line of type.
    return bool(is_on_plain and typed + ruled > 0.5 and (typed > 0.1 or _labels(ink) >= 3))


def on_white_paper(rgb: Array) -> Array:
    """Print as it came from the press: without the paper's shade and grain, or the table."""
    if (sheet := find_sheet(rgb)) is None:
        return rgb
    tint = cv2.convertScaleAbs(tint_of(rgb, sheet.colour), alpha=255 / _PAPER_WHITE)
    tint[resized_mask(cv2.erode(sheet.extent, square(3)), rgb.shape) == 0] = 255
    # A camera greys the blacks.
    gain = 255 / max(170, int(darkness(tint).max()))
    return cv2.bitwise_not(cv2.convertScaleAbs(cv2.bitwise_not(tint), alpha=gain))


def with_open_letters(cut: Array) -> Array:
    """Art that was cut from white, with its letters' holes clear too, for a coloured card."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(as_mask(cut[..., 3] > 127))
    if not (is_letter := _in_lines_of_type(stats)).any():
        return cut
    letters = as_mask(is_letter).take(labels.astype(np.intp))
    rgb = cv2.cvtColor(cut, cv2.COLOR_RGBA2RGB)
    dark = darkness(rgb)
    # Pictures may stand in a line too, but a letter is of one colour.
    ink = narrowed(letters & as_mask(dark > 60), square(2))
    shaded = as_mask(highest(cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, square(1))) > 90)
    if share(shaded, ink) > 0.02:
        return cut
    opened_up = cut.copy()
    opened_up[(letters > 0) & (dark < 40), 3] = 0
    return opened_up


def _ruled_length(ring: Array) -> float:
    corners = cv2.approxPolyDP(ring, 1.3, True)[:, 0]
    sides = np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)
    return float(sides[sides > _RULED_PX].sum())


def _labels(ink: Array) -> int:
    """How many small marks stand outside the large ones."""
    stats = cv2.connectedComponentsWithStats(holes_filled(ink))[2]
    sizes = stats[1:, 2:4].max(axis=1)
    return int(((sizes >= 7) & (sizes < sizes.max() / 6)).sum())


def _in_lines_of_type(stats: Array) -> Array:
    """For each part, whether it is in a line where several have just the same height and foot."""
    left, top, width, height = stats[:, :4].T.astype(np.float32)
    some = 1 + np.flatnonzero(((height >= 7) & (width < 4 * height))[1:])
    found = np.zeros(len(stats), bool)
    for start in range(0, len(some), _MOST_LETTERS):  # They come from the top down.
        batch = some[start : start + _MOST_LETTERS]
        found[batch] = _lined_up((left + width / 2)[batch], (top + height)[batch], height[batch])
    return found


def _lined_up(x: Array, foot: Array, height: Array) -> Array:
    across, down, own = x - x[:, None], foot - foot[:, None], height[:, None]
    slack = np.maximum(1, 0.035 * height)
    near = (np.abs(across) < 5 * own) & (np.abs(down) < own)
    first, second = np.nonzero(near & (np.abs(height - own) <= slack[:, None]))

    def in_step(slope: float) -> Array:
        level = np.abs(down[first, second] - slope * across[first, second]) <= slack[first]
        return np.bincount(first[level], minlength=len(x)) >= 3

    slope = max(_SLOPES, key=lambda slope: (in_step(slope).sum(), -abs(slope)))
    in_line = near & (np.abs(down - slope * across) < 0.45 * own) & (height < 2 * own)
    return np.asarray(in_line[in_step(slope)].any(axis=0))
