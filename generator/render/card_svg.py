"""A card as one self-contained SVG, in millimetres.

Each carries its own copy of its pictures, with no more pixels than their places need.
"""

import base64
import hashlib
import math
from dataclasses import replace
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary
from xml.etree import ElementTree

import cv2
import numpy as np
import svgwrite

from generator.art.face import BORDER_COLOUR, Face, Raster
from generator.art.raster import as_jpeg, from_jpeg, from_png, shrunk, with_transparency
from generator.basics.geometry import Points, from_xy, to_xy
from generator.basics.prepared import prepared
from generator.design import CardLayout, Design
from generator.options.card_shape import CardShape, Path
from generator.options.print_options import PRINT_DPI
from generator.render.deck_pdf import CUT_COLOUR
from generator.render.pdf.operators import number, numbers

_PADDING_MM = 0.5  # room for the cut line's stroke
# Artwork is most of a card and is on many cards, so it is written once and put in afterwards.
_ART_GOES_HERE = "<art />"
_written: WeakKeyDictionary[Face, str] = WeakKeyDictionary()
_WORTH_IT_BYTES = 16_000
_STEP = 2 ** (1 / 3)  # from one size to the next, so that a few serve all of a picture's cards
_JPEG_QUALITY = 80
_LEAST_DPI = 20
_sizes_made: WeakKeyDictionary[Face, dict[int, Face]] = WeakKeyDictionary()


class _Markup:
    """A ready-made element, for svgwrite to take as a child."""

    elementname = "g"

    def __init__(self, markup: str) -> None:
        self.markup = markup

    def get_xml(self) -> ElementTree.Element:
        return ElementTree.fromstring(self.markup)


def card_svg(design: Design, layout: CardLayout, dpi: float = PRINT_DPI) -> str:
    card = design.card_shape
    left, top, width, height = card_frame(card)
    drawing = svgwrite.Drawing(
        size=(f"{number(width)}mm", f"{number(height)}mm"),
        viewBox=numbers(left, top, width, height),
        debug=False,
    )
    if credits := sorted({design.face(placement).credit for placement in layout} - {""}):
        drawing.set_desc(desc=_xml_text("; ".join(credits)))
    ground = design.printed_card_color
    drawing.add(drawing.path(svg_path(card.path), fill=ground, stroke=CUT_COLOUR, stroke_width=0.2))
    for placement in layout:
        face = design.face(placement)
        place = (
            f"translate({placement.center.real},{placement.center.imag}) "
            f"rotate({placement.angle_deg}) scale({round(placement.diameter / 2, 4)})"
        )
        group = drawing.add(drawing.g(transform=place, **{"data-symbol": placement.symbol}))
        group.set_desc(title=_xml_text(face.name))
        group.add(_Markup(_ART_GOES_HERE))
    head, *tails = _as_text(drawing).split(_ART_GOES_HERE)
    faces = (
        _downsampled(design.inking.printed(design.face(each), ground), each.diameter, dpi)
        for each in layout
    )
    arts = (_written_art(drawing, face) for face in faces)
    return "".join([head, *chain.from_iterable(zip(arts, tails, strict=True))])


def card_frame(card: CardShape) -> tuple[float, float, float, float]:
    """The left, top, width and height of what `card_svg` shows."""
    width, height = card.width + 2 * _PADDING_MM, card.height + 2 * _PADDING_MM
    return -width / 2, -height / 2, width, height


def face_frame(face: Face) -> tuple[float, float, float, float]:
    """The left, top, width and height of its outline, which is what `face_svg` shows."""
    corners = to_xy(face.silhouette.outline)
    left, top = corners.min(axis=0).tolist()
    width, height = np.ptp(corners, axis=0).round(4).tolist()
    return left, top, width, height


def face_svg(face: Face) -> str:
    """One face upright, filling its picture."""
    frame = face_frame(face)
    drawing = svgwrite.Drawing(
        size=(round(frame[2] * 128), round(frame[3] * 128)), viewBox=numbers(*frame), debug=False
    )
    drawing.add(_art(drawing, face))
    return _as_text(drawing)


def _as_text(element: Any) -> str:
    """svgwrite's own way goes through bytes, and takes twice as long."""
    return ElementTree.tostring(element.get_xml(), encoding="unicode")


def _written_art(drawing: Any, face: Face) -> str:
    if face not in _written:

        def write() -> str:
            return _as_text(_art(drawing, face))

        key = f"{face.box} {face.art}".encode() if face.is_bundled else b""
        _written[face] = prepared("markup", key, write) if key else write()
    return _written[face]


def _art(drawing: Any, face: Face) -> Any:
    if not face.parts:
        return _own_art(drawing, face)
    group = drawing.g()
    group.add(_own_art(drawing, face))
    for word in face.parts[1:]:
        place = f"translate({word.center.real},{word.center.imag}) scale({word.radius})"
        group.add(drawing.g(transform=place)).add(_own_art(drawing, word.face))
    return group


def _own_art(drawing: Any, face: Face) -> Any:
    art, box = face.art, face.box
    scale = f"{box.width / art.width:.6g},{box.height / art.height:.6g}"
    frame = drawing.g(transform=f"translate({box.x},{box.y}) scale({scale})")
    if not isinstance(art, Raster):
        # A nested viewport hides what strays outside the drawing, as the PDF's box does.
        viewport = frame.add(drawing.svg(size=(art.width, art.height)))
        viewport.add(_Markup(f"<g>{art.markup}</g>"))
        return frame
    content = frame.add(drawing.g())
    address = f"data:image/{art.kind};base64,{base64.b64encode(art.data).decode()}"
    content.add(drawing.image(address, size=(art.width, art.height)))
    if art.clip:
        edge = " ".join(map(_ring, art.clip))
        clip_id = f"clip-{hashlib.sha256(art.data).hexdigest()[:12]}"
        frame.add(drawing.clipPath(id=clip_id)).add(drawing.path(edge, clip_rule="evenodd"))
        content["clip-path"] = f"url(#{clip_id})"
        if art.border:
            line = {"stroke_width": number(2 * art.border), "stroke_linejoin": "round"}
            content.add(drawing.path(edge, fill="none", stroke=BORDER_COLOUR, **line))
    return frame


def _ring(points: Points) -> str:
    return "M" + " ".join([f"{value:.2f}" for value in to_xy(points).ravel().tolist()]) + "Z"


def svg_path(path: Path) -> str:
    steps = (
        ("C" if len(step) == 3 else "L" if index else "M")
        + " ".join(numbers(point.real, point.imag) for point in step)
        for index, step in enumerate(path)
    )
    return "".join(steps) + "Z"


def _xml_text(text: str) -> str:
    return "".join(c for c in text if c >= " " and c not in "\ufffe\uffff")


def _downsampled(face: Face, diameter_mm: float, dpi: float) -> Face:
    art = face.art
    if not isinstance(art, Raster) or len(art.data) < _WORTH_IT_BYTES:
        return face
    wanted = face.box.width * diameter_mm / 2 / 25.4 * dpi
    steps = max(0, math.floor(math.log(art.width / wanted, _STEP)))
    sizes = _sizes_made.setdefault(face, {})
    if steps not in sizes:
        side = max(8, round(max(art.width, art.height) / _STEP**steps))
        small = smaller(art, side, _JPEG_QUALITY)
        sizes[steps] = replace(face, art=min(small, art, key=lambda each: len(each.data)))
    return sizes[steps]


def smaller(art: Raster, longest_side: int, quality: int = 87) -> Raster:
    if art.kind == "png":
        return with_transparency(shrunk(from_png(art.data), longest_side))
    rgb = shrunk(from_jpeg(art.data), longest_side)
    scale = rgb.shape[1] / art.width
    clip = tuple(_simplified(ring * scale) for ring in art.clip)
    return as_jpeg(rgb, clip, art.border * scale, quality)


def _simplified(ring: Points) -> Points:
    fewer = from_xy(cv2.approxPolyDP(to_xy(ring).astype(np.float32), 0.2, True))
    return fewer if len(fewer) > 2 else ring


def dpi_within(design: Design, most_bytes: int) -> float:
    """Print resolution, or less where the pictures on all the cards would weigh more."""
    dpi = float(PRINT_DPI)
    while dpi > _LEAST_DPI and (weight := _weight(design, dpi)) > most_bytes:
        dpi *= min(0.9, math.sqrt(most_bytes / weight))
    return dpi


def _weight(design: Design, dpi: float) -> float:
    """As text, in a file."""
    ground = design.printed_card_color
    placed = (each for card in design.cards for each in card)
    faces = ((design.inking.printed(design.face(each), ground), each.diameter) for each in placed)
    arts = (_downsampled(face, diameter, dpi).art for face, diameter in faces)
    return sum(
        len(art.data) * 4 / 3 + 14 * sum(map(len, art.clip)) * (1 + bool(art.border))
        for art in arts
        if isinstance(art, Raster)
    )
