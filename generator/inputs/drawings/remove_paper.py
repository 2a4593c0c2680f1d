"""Take drawings off their paper, all as one or each by itself."""

from math import ceil, floor

import cv2
import numpy as np

from generator.art.masks import Array, fitted, outlines, roughly_resized, square
from generator.basics.frozen import frozen
from generator.inputs.drawings.blank_sheet import tint_of
from generator.inputs.drawings.grouping import Cluster, each_drawing, whole_drawing
from generator.inputs.drawings.page_marks import PageMarks, find_marks
from generator.inputs.drawings.straight_lines import Segment, erase_ruling, erase_segments
from generator.inputs.drawings.thicken_lines import LINE_WIDTH, thickened

_FEWEST_PX, _MOST_PX = 500, 800  # along a drawing, while it is worked on


@frozen
class DrawingRegion:
    """One drawing of a page, in fractions of the picture."""

    box: tuple[float, float, float, float]  # left, top, right, bottom
    outlines: tuple[tuple[tuple[float, float], ...], ...]  # around its parts, and no neighbour's
    framed: bool = False  # on the printed sheet of frames
    quarter_turns: int = 0  # for `numpy.rot90`, to stand it upright; known only if `framed`

    def window(self, width: int, height: int) -> tuple[slice, slice]:
        """Its rows and columns in a picture of this size."""
        left, top, right, bottom = self.box
        rows = slice(floor(top * height), ceil(bottom * height))
        return rows, slice(floor(left * width), ceil(right * width))


@frozen(eq=False)
class DrawnPage:
    marks: PageMarks | None
    drawings: list[DrawingRegion]  # in reading order

    @classmethod
    def of(cls, rgb: Array) -> "DrawnPage":
        page = find_marks(rgb)
        return cls(page, [_region(drawing, page) for drawing in each_drawing(page)] if page else [])


def separate_drawings(rgb: Array) -> list[DrawingRegion]:
    return DrawnPage.of(rgb).drawings


def without_paper(
    rgb: Array, region: DrawingRegion | None = None, page: PageMarks | None = None
) -> Array | None:
    """RGBA in the picture's own frame and size, or None if nothing is drawn."""
    page = page or find_marks(rgb)
    if page and region is None and (drawing := whole_drawing(page)):
        region = _region(drawing, page)
    if page is None or region is None or (part := _cleaned_window(rgb, page, region)) is None:
        return None
    whole = np.full((*rgb.shape[:2], 4), 255, np.uint8)
    whole[..., 3] = 0
    whole[region.window(rgb.shape[1], rgb.shape[0])] = part
    return whole


def _region(drawing: Cluster, page: PageMarks) -> DrawingRegion:
    size = np.array(page.marks.shape[::-1])
    x, y, width, height = cv2.boundingRect(drawing.hull)
    room = LINE_WIDTH * max(width, height)
    corners = np.array([(x - room, y - room), (x + width + room, y + height + room)]) / size
    left, top, right, bottom = corners.clip(0, 1).ravel().tolist()
    loose = outlines(cv2.dilate(drawing.mask(page.marks.shape), square(1)))
    rings = ((cv2.approxPolyDP(ring, 1, True)[:, 0] + 0.5) / size for ring in loose)
    return DrawingRegion(
        (left, top, right, bottom),
        tuple(tuple((x, y) for x, y in ring.round(4).tolist()) for ring in rings),
        page.frames is not None,
        page.frames.quarter_turns if page.frames else 0,
    )


def _cleaned_window(rgb: Array, page: PageMarks, region: DrawingRegion) -> Array | None:
    rows, columns = region.window(rgb.shape[1], rgb.shape[0])
    original = rgb[rows, columns]
    if not original.size:
        return None
    close = roughly_resized(
        original, fitted(original.shape, min(max(_FEWEST_PX, *original.shape), _MOST_PX))
    )
    # From fractions of the picture to pixels of the close view.
    zoom = np.divide(close.shape[1::-1], original.shape[1::-1])
    scale, shift = zoom * rgb.shape[1::-1], -zoom * (columns.start, rows.start)

    def zoomed(small: Array) -> Array:
        step = scale / small.shape[1::-1]
        matrix = np.c_[np.diag(step), shift + step / 2 - 0.5]
        return cv2.warpAffine(small, matrix, close.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)

    tint = tint_of(close, zoomed(page.sheet.colour))
    step = scale / page.marks.shape[::-1]
    lines = [Segment((s.ends + 0.5) * step + shift - 0.5, s.slack * step[0]) for s in page.lines]
    erase_ruling(tint, page.ruling, step[0])
    erase_segments(tint, lines, step[0])
    drawn = np.zeros(close.shape[:2], np.uint8)
    for ring in region.outlines:
        cv2.fillPoly(drawn, [(ring * scale + shift - 0.5).round().astype(np.int32)], (1,))
    drawn &= zoomed(cv2.dilate(page.marks, square(2)))
    bold = thickened(tint, drawn, page.faintest, max(close.shape))
    return roughly_resized(bold, original.shape) if bold[..., 3].max() > 127 else None
