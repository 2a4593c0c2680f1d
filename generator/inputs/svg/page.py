"""A cleaned SVG on its page: draw any part of it, find what is drawn, and keep it as vectors."""

import io
import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any
from xml.etree.ElementTree import Element, tostring

import cv2
import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image

from generator.art.face import Vector
from generator.art.raster import Pixels, on_white
from generator.art.silhouette import Box
from generator.art.svg_to_pdf import PAGE_PT
from generator.basics.frozen import frozen
from generator.basics.pdfium import draw_pages
from generator.i18n import tr
from generator.inputs.svg.sanitize import clean_markup
from generator.options.errors import SetupError, Unreadable
from generator.options.limits import Limits

_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"
_UNITS = {
    "": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
    "em": 16, "rem": 16, "ex": 8,
}  # fmt: skip
_WINDOW = 2000.0  # the page of a drawing that gives no size, and would fill a browser's window
_VIEWPORT = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio", "overflow")

THUMBNAIL_PX, _MEASURE_PX, _CLOSE_LOOK_PX = 200, 600, 2048
_PAPER = 250  # and lighter

_COMPARED_PX = 540
_SIDE = 2 * _COMPARED_PX  # PDFium thickens lines that are thinner than a pixel
# Beyond these a raster is lighter. The markup is repeated in every card's SVG.
_MAX_MARKUP, _MAX_PDF_BYTES = 500_000, 250_000
_DETAIL_LEVEL, _DETAIL_PIXELS = 40, 6
_TINT_LEVEL, _TINT_SHARE = 8, 0.002


@frozen
class SvgPage:
    box: Box
    markup: str
    font_files: list[str]

    @classmethod
    def of(cls, root: Element, font_files: list[str]) -> "SvgPage":
        view = [float(number) for number in re.findall(_NUMBER, root.get("viewBox", ""))]
        width, height = _length(root.get("width", "")), _length(root.get("height", ""))
        # The drawing keeps a viewport of its own, so that percentages mean the same in any crop.
        viewport = Element("svg", overflow="visible", color="#000")
        if len(view) == 4 and _sane(view[2]) and _sane(view[3]):
            viewport.set("viewBox", " ".join(map(str, view)))
            if fit := root.get("preserveAspectRatio"):
                viewport.set("preserveAspectRatio", fit)
            if not (width and height):
                width, height = view[2:]
        width, height = width or _WINDOW, height or _WINDOW
        viewport.attrib |= {"width": str(width), "height": str(height)}
        content = Element("g", {k: v for k, v in root.items() if k not in _VIEWPORT})
        content.extend(root)
        viewport.append(content)
        markup = tostring(viewport, "unicode")
        if colour := content.get("background-color"):
            markup = f'<rect width="{width}" height="{height}" fill="{colour}"/>{markup}'
        return cls(Box(0, 0, width, height), markup, font_files)

    def crop(self, box: Box, longest: int) -> Vector:
        """This part of the page, scaled to a whole number of units each way."""
        scale = longest / max(box.width, box.height)
        width, height = max(1, round(box.width * scale)), max(1, round(box.height * scale))
        x, y = width / box.width, height / box.height
        matrix = f"{x:.8g} 0 0 {y:.8g} {-box.x * x:.8g} {-box.y * y:.8g}"
        return Vector(f'<g transform="matrix({matrix})">{self.markup}</g>', width, height)

    def draw(self, box: Box, longest_px: int) -> Pixels:
        try:
            png = resvg_py.svg_to_bytes(
                self.crop(box, longest_px).document,
                dpi=96,
                skip_system_fonts=True,
                font_files=self.font_files,
            )
        except BaseException as error:
            # A panic in Rust is not an Exception, and its class cannot be imported.
            if not isinstance(error, ValueError) and type(error).__name__ != "PanicException":
                raise
            raise Unreadable(
                tr("{name} is an SVG that cannot be drawn. Export it as a PNG.")
            ) from error
        return np.array(Image.open(io.BytesIO(png)).convert("RGBA"))


def _length(text: str) -> float:
    """In pixels, or 0 if it is missing or a percentage."""
    match = re.fullmatch(f"({_NUMBER}) ?([a-z]*)", text.lower()[:50])
    length = float(match[1]) * _UNITS.get(match[2], 0) if match else 0
    return length if _sane(length) else 0


def _sane(length: float) -> bool:
    return 1e-6 < length < 1e9


def _painted(pixels: Pixels) -> NDArray[Any]:
    return pixels[..., 3] > 0


def not_white(pixels: Pixels) -> NDArray[Any]:
    return np.asarray(cv2.inRange(on_white(pixels), np.full(3, _PAPER), np.full(3, 255)) == 0)


def has_white_backdrop(pixels: Pixels) -> bool:
    inner = pixels[2:-2, 2:-2]  # The very edge may be partly covered.
    if not inner.size:
        return False
    rim = np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])
    # Not all of it: corners may be rounded, and the drawing may touch a side.
    return bool((rim.min(axis=1) >= _PAPER).mean() > 0.8)


def content_box(
    page: SvgPage, is_content: Callable[[Pixels], NDArray[Any]] = _painted
) -> Box | None:
    """Close in by drawing again, as a drawing may be a speck on its page."""
    box, size = page.box, THUMBNAIL_PX
    for _ in range(4):
        found = _bounds(is_content(page.draw(box, size)), box, margin_px=2)
        found = found or _bounds(is_content(page.draw(box, _CLOSE_LOOK_PX)), box, margin_px=2)
        if found is None:
            return None
        filled = max(found.width, found.height) > 0.5 * max(box.width, box.height)
        box, size = found, 2 * THUMBNAIL_PX
        if filled:
            break
    return _bounds(is_content(page.draw(box, _MEASURE_PX)), box, margin_px=0) or box


def widen(box: Box, margin: float, within: Box) -> Box:
    left, top = max(box.x - margin, within.x), max(box.y - margin, within.y)
    right = min(box.x + box.width + margin, within.x + within.width)
    bottom = min(box.y + box.height + margin, within.y + within.height)
    return Box(left, top, right - left, bottom - top)


def _bounds(content: NDArray[Any], box: Box, margin_px: int) -> Box | None:
    left, top, width, height = cv2.boundingRect(content.astype(np.uint8))
    if not width:
        return None
    x, y = box.width / content.shape[1], box.height / content.shape[0]
    tight = Box(box.x + left * x, box.y + top * y, width * x, height * y)
    return widen(tight, margin_px * max(x, y), box)


def faithful_vector(page: SvgPage, box: Box, limits: Limits) -> Vector | None:
    """None unless the PDF will look as the browser does."""
    if len(page.markup) > _MAX_MARKUP:
        return None
    art = page.crop(box, _SIDE)
    try:
        art = replace(art, markup=clean_markup(art.markup, limits))
        if len(art.pdf) > _MAX_PDF_BYTES:
            return None
        # Just under, as PDFium rounds the size up.
        [printed] = draw_pages(art.pdf, scale=(_SIDE - 0.01) / PAGE_PT)
    except (SetupError, MemoryError):
        raise
    except Exception:  # CairoSVG has no error type of its own.
        return None
    return art if same_rendering(page.draw(box, _COMPARED_PX), printed) else None


def same_rendering(first: Pixels, second: Pixels) -> bool:
    """Whether they differ only as two renderers do, along edges, at the size of the first."""
    size = first.shape[1], first.shape[0]
    a, b = (
        # Premultiplied, so that hidden colour does not count. Opacity does: it gives the outline.
        cv2.resize(cv2.cvtColor(p, cv2.COLOR_RGBA2mRGBA), size, interpolation=cv2.INTER_AREA)
        for p in (first, second)
    )
    # How far each pixel is from anything within a pixel of it in the other picture.
    near = np.ones((3, 3), np.uint8)
    gaps = [cv2.subtract(p, cv2.dilate(q, near)) for p, q in ((a, b), (b, a))]
    gaps += [cv2.subtract(cv2.erode(q, near), p) for p, q in ((a, b), (b, a))]
    gap = reduce(np.maximum, cv2.split(reduce(np.maximum, gaps)))
    gap[[0, -1]] = gap[:, [0, -1]] = 0  # PDFium snaps straight edges to the frame.
    lost_detail = np.count_nonzero(gap > _DETAIL_LEVEL) >= _DETAIL_PIXELS
    # A slight difference matters only over an area.
    tinted = cv2.erode((gap > _TINT_LEVEL).astype(np.uint8), near).mean() > _TINT_SHARE
    return not (lost_detail or tinted)
