"""Tell a sheet of icons from other pictures, and cut each icon from it."""

from functools import cached_property
from typing import TYPE_CHECKING

import cv2
import numpy as np

from generator.art.masks import Array, as_mask, highest, holes_filled, parts_touching
from generator.art.raster import Pixels, as_png, on_white, visible_in
from generator.basics.frozen import frozen
from generator.inputs.file_kinds import raster_format
from generator.inputs.pictures.clip_art import has_transparency, plain_background
from generator.inputs.pictures.crop import Original, PictureView
from generator.inputs.pictures.decode import Decoder
from generator.inputs.pictures.icon_sheets.find_icons import find_icons
from generator.options.limits import Limits

if TYPE_CHECKING:
    from generator.inputs.pictures.icon_sheets.svg_icons import SvgIcons
    from generator.inputs.svg.read_svg import CleanSvg

_RASTER_PX = 2500  # the shorter side from which a larger sheet is reduced
_SVG_PX, _GLANCE_PX = 2000, 400
_FEWEST_OFFERED = 4
_OFF_GROUND, _WELL_OFF_GROUND = 14, 30  # levels
_FILLED = 0.6  # of an icon's outline, where a drawing's is mostly paper
_MARGIN = 0.08


@frozen(eq=False)
class IconSheet:
    pixels: Pixels
    numbers: Array  # as `find_icons` gives them
    ground: tuple[int, ...]  # RGBA
    svg: "CleanSvg | None"

    @cached_property
    def count(self) -> int:
        return int(self.numbers.max())

    def icon(self, number: int) -> bytes:
        """As a picture file."""
        if self.svg:
            return self._vectors.icon(number)
        left, top, width, height = cv2.boundingRect(as_mask(self._regions == number))
        alone = self._alone(number, np.s_[top : top + height, left : left + width])
        room = 2 + round(_MARGIN * max(width, height))
        framed = np.full((height + 2 * room, width + 2 * room, 4), self.ground, np.uint8)
        framed[room:-room, room:-room] = alone
        return as_png(framed)

    def in_place(self, number: int) -> bytes:
        """The sheet with only this icon, as a PNG."""
        return as_png(self._alone(number, np.s_[:, :]))

    def _alone(self, number: int, window: tuple[slice, slice]) -> Pixels:
        is_own = self._regions[window][..., None] == number
        return np.where(is_own, self.pixels[window], np.array(self.ground, np.uint8))

    @cached_property
    def _regions(self) -> Array:
        """Each icon with the ground around it, where its soft edge and its shadow lie."""
        distance, nearest = cv2.distanceTransformWithLabels(
            as_mask(self.numbers == 0), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
        )
        owners = np.concatenate([[0], self.numbers[self.numbers > 0]]).astype(np.uint16)
        reach = 2 + _MARGIN * np.sqrt((len(owners) - 1) / self.count)
        return np.asarray(owners.take(np.asarray(nearest, np.intp)) * (distance <= reach))

    @cached_property
    def _vectors(self) -> "SvgIcons":
        from generator.inputs.pictures.icon_sheets.svg_icons import SvgIcons

        assert self.svg
        return SvgIcons(self.svg.root, self.svg.page.font_files, self.svg.page.box, self._regions)


def icon_sheet(original: Original, limits: Limits) -> IconSheet | None:
    """None unless it has several pictures on a clear or plain ground. Drawings are not those."""
    svg = None
    if not raster_format(original.data[:256]):
        from generator.inputs.svg.read_svg import clean_svg

        svg = clean_svg(original.data, limits)
        pixels = svg.page.draw(svg.page.box, _SVG_PX)
    elif has_transparency(original.thumbnail) or _ground_of(original.thumbnail) is not None:
        pixels = original.at(_RASTER_PX)
    else:
        return None
    if not (found := _mask_and_ground(pixels)):
        return None
    mask, ground = found
    sheet = IconSheet(pixels, find_icons(mask), ground, svg)
    is_clear = not ground[3]
    if sheet.count < 2 or not (is_clear or svg or _is_no_page_of_drawings(sheet, mask, original)):
        return None
    return sheet


def icons_to_offer(data: bytes, limits: Limits) -> int:
    """How many it has, if it is plainly a sheet; else 0. One piece of clip art has a few parts.

    Most pictures are no sheet, so a glance comes first.
    """
    if raster_format(data[:256]):
        original = Original(data, Decoder(data, limits.max_pixels).at)
    else:
        from generator.inputs.svg.read_svg import clean_svg

        page = clean_svg(data, limits).page
        original = Original(data, lambda _: page.draw(page.box, _GLANCE_PX), True)
    found = _mask_and_ground(original.at(_GLANCE_PX))
    if not found or find_icons(found[0]).max() < _FEWEST_OFFERED:
        return 0
    sheet = icon_sheet(original, limits)
    return sheet.count if sheet else 0


def _mask_and_ground(pixels: Pixels) -> tuple[Array, tuple[int, ...]] | None:
    if has_transparency(pixels):
        return as_mask(visible_in(pixels) > 0), (0, 0, 0, 0)
    if (colour := _ground_of(pixels)) is None:
        return None
    rgb = on_white(pixels)
    off = highest(cv2.absdiff(rgb, np.full_like(rgb, colour)))
    mask = parts_touching(as_mask(off > _OFF_GROUND), as_mask(off > _WELL_OFF_GROUND))
    return mask, (*colour.tolist(), 255)


def _ground_of(pixels: Pixels) -> Pixels | None:
    return plain_background(on_white(pixels))


def _is_no_page_of_drawings(sheet: IconSheet, mask: Array, original: Original) -> bool:
    """Its icons are filled in, or else they are far more than would be found as drawings."""
    drawings = PictureView(original).page.drawings
    if any(drawing.framed for drawing in drawings):
        return False
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3)[mask > 0]
    size = np.sqrt(np.count_nonzero(holes_filled(mask)) / sheet.count)
    is_bold = np.percentile(depth, 90) > 0.08 * size
    is_filled = is_bold and np.count_nonzero(mask) > _FILLED * np.count_nonzero(sheet.numbers)
    return bool(is_filled or sheet.count > max(2 * len(drawings), 11))
