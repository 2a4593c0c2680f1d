"""What rule cards and the key share: a heading on the theme's pattern, and a coloured foot.

It has no border, which would show how far off a cut is.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pikepdf

import fonts
from generator.basics.colours import WHITE
from generator.basics.frozen import frozen
from generator.design import Design
from generator.options.card_shape import CardShape, Path
from generator.render.card_front import SetStyle
from generator.render.pdf.document import Canvas, Document
from generator.render.pdf.typesetting import ems
from generator.render.theme.patterns import paint_pattern
from generator.render.theme.theme import theme_of
from generator.render.theme.titles import draw_plate

SMALLEST_TEXT_MM = 2.0  # nearly 6 points. A smaller card runs on to a second one.


@frozen
class Frame:
    """Heights are measured down from the card's middle."""

    card: CardShape
    safe: CardShape  # what no cut will reach
    across: float  # how large the card looks, which all else is scaled by
    plate: complex  # the most that a heading may take
    plate_y: float
    foot_width: float
    foot_size: float
    foot_y: float  # its baseline

    @property
    def top(self) -> float:
        """Of the white space between heading and foot."""
        return self.plate_y + 0.7 * self.plate.imag

    @property
    def bottom(self) -> float:
        return self.foot_y - 2.3 * self.foot_size

    def room(self, *heights: float) -> float:
        """How wide something may be that reaches all of these."""
        return _width_at(self.safe, max(map(abs, heights)))


@lru_cache(maxsize=16)
def frame_of(card: CardShape) -> Frame:
    across = min((card.width * card.height) ** 0.5, 1.25 * min(card.width, card.height))
    safe = card.grown(-max(min(3.3, 0.055 * across), 0.04 * across))
    plate = complex(min(max(0.55 * across, 25), 0.9 * safe.width), max(4.6, 0.1 * across))
    foot_width, foot_size = min(0.33 * across, 0.9 * safe.width), max(1.9, across / 36)
    if card.corner < 0.2 * across and card.kind != "hexagon":
        plate = complex(min(0.72 * across, 0.9 * safe.width), plate.imag)
        foot_width = 0.9 * safe.width
    # A plate's corners are round.
    plate_y = plate.imag / 2 - _reach(safe, plate.real - 0.6 * plate.imag)
    foot_y = _reach(safe, foot_width) - 0.2 * foot_size
    return Frame(card, safe, across, plate, plate_y, foot_width, foot_size, foot_y)


def _width_at(card: CardShape, y: float) -> float:
    if y > card.height / 2:
        return 0
    if card.kind == "hexagon":
        return min(card.width, 2 * 3**0.5 * (card.height / 2 - y))
    into_corner = min(max(0, y - (card.height / 2 - card.corner)), card.corner)
    return float(card.width - 2 * (card.corner - (card.corner**2 - into_corner**2) ** 0.5))


def _reach(card: CardShape, width: float) -> float:
    """How far from the middle the card is still so wide."""
    heights = np.linspace(card.height / 2, 0, 100).tolist()
    return float(next(y for y in heights if _width_at(card, y) >= width))


def draw_frame(
    page: Canvas, design: Design, style: SetStyle, heading: str, feet: Sequence[str]
) -> None:
    """Of `feet`, it prints the first that fits."""
    frame, theme = frame_of(design.card_shape), theme_of(design, style.copy)
    page.form(*_ground_form(page.document, design, style), 0)
    height, width = frame.plate.imag, ems(heading, theme.font)
    size = min(0.6 * height, (frame.plate.real - 0.7 * height) / width)
    plate = complex(min(max(size * width + 1.1 * height, 3.4 * height), frame.plate.real), height)
    draw_plate(page, theme, 1j * frame.plate_y, plate, height / 2)
    at = 1j * (frame.plate_y + 0.33 * size)
    page.text(heading, at, size, theme.font, theme.palette.on_plate, "centre")

    lines = [" · ".join(filter(None, [style.letter, foot])) for foot in feet]
    fitting = (s for s in lines if ems(s, fonts.BOLD) * 1.8 <= frame.foot_width)
    foot, at, colour = next(fitting, lines[-1]), 1j * frame.foot_y, theme.palette.on_ground
    page.text(foot, at, frame.foot_size, fonts.BOLD, colour, "centre", frame.foot_width)


def _ground_form(document: Document, design: Design, style: SetStyle) -> tuple[str, pikepdf.Object]:
    whole = design.card_shape.grown(design.print_options.back_bleed_mm + 1)
    size, frame = complex(whole.width, whole.height), frame_of(design.card_shape)

    def make() -> pikepdf.Object:
        canvas = Canvas(document, size.real, size.imag)
        theme, ink = theme_of(design, style.copy), design.ink
        palette = theme.palette
        head = _arch(frame, frame.plate_y - 0.1 * frame.plate.imag, 0.7 * frame.plate.imag, size)
        foot = _arch(frame, frame.foot_y - 1.45 * frame.foot_size, 0.6 * frame.foot_size, size)
        with canvas.clipped([*head, (size.conjugate() / 2,), (-size / 2,)]):
            top, end = -size.imag / 2, head[0][0].imag
            paint_pattern(canvas, theme, 0.5j * (top + end), complex(size.real, end - top))
        fill = palette.ground if ink.fills_backs else WHITE
        canvas.shape([*foot, (size / 2,), (-size.conjugate() / 2,)], fill=fill)
        pen = 0.2 if ink.is_line_art else frame.across / 170
        for edge in head, foot:
            canvas.shape(edge, stroke=palette.dark, width=pen, closed=False)
        return document.centred_form(canvas)

    return document.shared_form(f"Frame{style.copy}", make)


def _arch(frame: Frame, crest: float, drop: float, size: complex) -> Path:
    """From left to right. It has dropped by so much at the card's sides."""
    x, drop = size.real / 2, drop * (size.real / frame.card.width) ** 2
    low, high = crest + drop, crest - drop / 3
    return [(complex(-x, low),), (complex(-x / 3, high), complex(x / 3, high), complex(x, low))]
