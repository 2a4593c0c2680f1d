"""Find the marks that were drawn on a page, and leave out what only seems to be drawn."""

import cv2
import numpy as np

from generator.art.masks import (
    Array,
    as_mask,
    darkness,
    fine_disc,
    fitted,
    holes_filled,
    parts,
    parts_touching,
    resized_mask,
    rim,
    roughly_resized,
    square,
)
from generator.basics.frozen import frozen
from generator.inputs.drawings.blank_sheet import BlankSheet, find_sheet, tint_of
from generator.inputs.drawings.frames import PITCH_MM, TOP_DOT_MM, FrameGrid, find_frames
from generator.inputs.drawings.straight_lines import (
    Ruling,
    Segment,
    crossing_lines,
    erase_ruling,
    erase_segments,
    find_ruling,
)

_SIDE_PX = 1000
_SURE_MARK = 38
_PALEST_MARK = 22


@frozen(eq=False)
class PageMarks:
    """Positions are in the pixels of `marks`."""

    sheet: BlankSheet
    marks: Array  # a mask, without the table and the lines below; specks are still in it
    dark: Array
    faintest: float  # the darkness at which a mark begins
    ruling: tuple[Ruling, ...]
    lines: list[Segment]
    frames: FrameGrid | None


def find_marks(rgb: Array) -> PageMarks | None:
    sheet = find_sheet(rgb)
    if sheet is None:
        return None
    tint, extent = _on_the_sheet(rgb, sheet)
    ruling: tuple[Ruling, ...] = ()
    if frames := find_frames(tint):
        lines = frames.lines()
    else:
        ruling = find_ruling(darkness(tint), extent)
        erase_ruling(tint, ruling)
        lines = crossing_lines(darkness(tint), extent)
    erase_segments(tint, lines)
    dark = darkness(cv2.GaussianBlur(tint, (3, 3), 0.7))
    if frames:
        dark *= _room_to_draw(frames, dark)
    faintest, sure = _thresholds(dark, resized_mask(sheet.bare, dark.shape) & extent)
    if frames:  # A pale drawing may be next to a bold one.
        sure = max(1.5 * faintest, _PALEST_MARK)
    marks = _marks(dark, faintest, sure)
    if not frames:
        marks = _without_intruders(marks, extent)
    return PageMarks(sheet, marks, dark, faintest, ruling, lines, frames)


def has_frames(rgb: Array) -> bool:
    sheet = find_sheet(rgb)
    return sheet is not None and find_frames(_on_the_sheet(rgb, sheet)[0]) is not None


def _on_the_sheet(rgb: Array, sheet: BlankSheet) -> tuple[Array, Array]:
    """Its tint, white beyond the sheet, and the sheet's mask."""
    tint = tint_of(roughly_resized(rgb, fitted(rgb.shape, _SIDE_PX)), sheet.colour)
    extent = cv2.erode(resized_mask(sheet.extent, tint.shape), square(2))
    return cv2.bitwise_or(tint, cv2.merge([(1 - extent) * np.uint8(255)] * 3)), extent


def _marks(dark: Array, faintest: float, sure: float) -> Array:
    # A stroke has sharp edges, and what is left of a shadow or a dent has none.
    sharp = cv2.morphologyEx(dark, cv2.MORPH_GRADIENT, square(2)) > 0.6 * sure
    strong = as_mask((dark > sure) & (sharp | (dark > 110)))
    # A faint mark counts only near a strong one, or a crease would be followed across the page.
    near = holes_filled(_near(strong, 12))
    return parts_touching(as_mask(dark > faintest) & near, strong)


def _thresholds(dark: Array, bare: Array) -> tuple[float, float]:
    """Above the paper's grain, and lower for a drawing that is pale all over."""
    paper = dark[::3, ::3][bare[::3, ::3] > 0]
    middle, upper = np.percentile(paper, (50, 80)) if paper.size else (0, 0)
    faintest = float(max(13, middle + 4 * (upper - middle)))
    marked = dark[dark > faintest + 6]
    boldest = np.percentile(marked, 90) if marked.size else 255
    return faintest, float(max(1.5 * faintest, min(_SURE_MARK, 0.4 * boldest), _PALEST_MARK))


def _near(mask: Array, reach: int) -> Array:
    coarse = as_mask(cv2.dilate(mask, square(2))[::4, ::4] > 0)
    return resized_mask(cv2.dilate(coarse, fine_disc(reach / 4)), mask.shape)


def _room_to_draw(frames: FrameGrid, dark: Array) -> Array:
    """Leaves out the dots, the heading and the footer."""
    room = np.zeros_like(dark)
    for corners in frames.squares(PITCH_MM + 6):
        cv2.fillConvexPoly(room, corners.round().astype(np.int32), (1,))
    # A drawing may reach further, if it is joined to what is inside.
    room |= _near(parts_touching(as_mask(dark > _SURE_MARK), room), 2)
    for x, y in frames.dots.reshape(-1, 2).round().astype(int).tolist():
        cv2.circle(room, (x, y), round(0.7 * TOP_DOT_MM * frames.px_per_mm) + 1, (0,), cv2.FILLED)
    return room


def _without_intruders(marks: Array, extent: Array) -> Array:
    """What keeps to the sheet's edge is table, binding, punched holes or a thumb."""
    labels, areas, _ = parts(marks)
    areas[0], count = 0, len(areas)
    marked = marks > 0
    of = labels[marked]
    side = np.sqrt(cv2.countNonZero(extent))

    def share_within(width: float) -> Array:
        margin = roughly_resized(
            rim(extent[::2, ::2], square(max(1, round(width * side / 2))), along_frame=True),
            marks.shape,
        )
        return np.asarray(np.bincount(of, margin[marked], count) / areas.clip(1))

    touches = share_within(0.008) > 0
    intrudes = touches & (share_within(0.06) > 0.7) | (share_within(0.065) > 0.9)
    # Feet or a hat may be cut by the edge too, but they are small and next to the rest.
    rest = as_mask(~intrudes & (areas > areas.max() / 30)).take(labels) & marks
    beside = np.bincount(of, _near(rest, round(0.04 * side))[marked], count) > 0.6 * areas
    return as_mask(~intrudes | beside).take(labels) & marks
