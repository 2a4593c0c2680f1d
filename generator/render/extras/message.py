"""A dedication: its lines, and the card that it has to itself."""

from dataclasses import replace
from itertools import islice

import numpy as np

import fonts
from fonts import Family
from generator.basics.colours import WHITE
from generator.basics.patterns import lazy_pattern
from generator.design import Design
from generator.render.card_front import SetStyle
from generator.render.extras.cover_symbols import best_symbols
from generator.render.extras.stickers import Sticker, in_a_row
from generator.render.pdf.document import NEAR_BLACK, Canvas
from generator.render.pdf.typesetting import ems, lines_of, more_leading, overhang_of
from generator.render.theme.patterns import paint_pattern
from generator.render.theme.theme import Theme, theme_of
from generator.render.theme.titles import draw_title
from generator.text.line_breaks import pieces

_DISPLAYED = 100  # A longer message is hard to read in a display font.
# A short first sentence, or a first line such as "Dear Mia,". "Mr." ends no sentence.
_GREETING = lazy_pattern(
    r"(.{2,40}?(?:[!?！？。]+|(?<=[^\W\d]{5})\.(?=\s)|[,:](?=\n)))\s*(\w.{8}(?s:.*))"
)
# The share of a card's width and height that a rectangle of text may take within its frame.
_TEXT_ROOM = {"circle": 0.63 + 0.34j, "hexagon": 0.7 + 0.32j}


def draw_lines(
    canvas: Canvas,
    text: str,
    at: complex,
    room: complex,
    size: float,
    family: Family = fonts.REGULAR,
    colour: str = NEAR_BLACK,
) -> None:
    """Centred around `at`, in lines of even length. It shrinks from `size` until all of it fits."""
    paragraphs = text.split("\n")
    leading = 1.28 + more_leading() + sum(overhang_of(" ".join(paragraphs), family))
    longest = max(ems(word.strip(), family) for word in sorted(pieces(text), key=len)[-3:])
    size = min(size, (room.real * room.imag / (0.4 * leading * len(text))) ** 0.5)
    size = max(min(size, 0.99 * room.real / max(longest, 1)), size / 2)  # before a word is broken

    def broken(paragraph: str, width: float) -> list[str]:
        return lines_of(paragraph, size, width, family) if paragraph else [""]

    def evened(paragraph: str) -> list[str]:
        best = broken(paragraph, room.real)
        for width in room.real * np.linspace(0.88, 0.64, 3) if len(best) > 1 else ():
            if width < longest * size or len(narrower := broken(paragraph, width)) > len(best):
                break
            best = narrower
        return best

    def count() -> int:
        return sum(len(broken(paragraph, room.real)) for paragraph in paragraphs)

    while size * leading * count() > room.imag:
        size *= 0.95
    lines = [line for paragraph in paragraphs for line in evened(paragraph)]
    for number, line in enumerate(lines):
        down = 0.35 + leading * (number - (len(lines) - 1) / 2)
        canvas.text(line, at + 1j * size * down, size, family, colour, "centre", room.real)


def draw_message(
    canvas: Canvas, message: str, theme: Theme, at: complex, room: complex, size: float
) -> None:
    """For a pale ground."""
    greeting, rest = _parts(message)
    plain, colour = replace(theme, title_font=theme.font), theme.palette.dark
    with canvas.tagged("Dedication"):
        if len(message) <= _DISPLAYED:
            greeting, rest = (each.replace("\n\n", "\n") for each in (greeting, rest))
            tall = min(room.imag, size * (1.2 + len(message) / 14 + message.count("\n")))
            draw_title(canvas, plain, greeting, at, complex(room.real, tall), colour, rest)
        elif rest:
            head = 0.2j * room.imag
            top = at - 0.5j * room.imag + 0.42 * head
            draw_title(canvas, plain, greeting, top, room.real + 0.84 * head, colour)
            draw_lines(canvas, rest, at + head / 2, room - head, 0.54 * size)
        else:
            draw_lines(canvas, message, at, room, size)


def _parts(message: str) -> tuple[str, str]:
    """A greeting, to be set large, and the rest. A verse is all one."""
    lines = message.split("\n")
    is_verse = len(lines) > 2 and 1.6 * len(lines[0]) > max(map(len, lines))
    found = None if is_verse else _GREETING.fullmatch(message)
    return (found[1], found[2]) if found else (message, "")


def draw_message_card(design: Design, page: Canvas, style: SetStyle) -> None:
    """Around the origin: the cover's first symbols over the message, in a frame of the pattern."""
    card, theme, spec = design.card_shape, theme_of(design, style.copy), design.print_options
    across, outer = min(card.width, card.height), card.grown(spec.back_bleed_mm)
    frame = Canvas(page.document, outer.width, outer.height)
    paint_pattern(frame, theme, 0, complex(outer.width, outer.height))
    page.form(f"MessageFrame{style.copy}", page.document.centred_form(frame), 0)
    panel = card.grown(-max(0.07 * across, 3.5))
    if card.kind not in _TEXT_ROOM:
        panel = replace(panel, corner=max(panel.corner, 0.05 * across))
    page.shape(panel.path, fill=WHITE, stroke=theme.palette.rim, width=across / 200)
    page.shape(panel.grown(-across / 55).path, stroke=theme.palette.dark, width=across / 300)
    share = _TEXT_ROOM.get(card.kind, 0.68 + 0.44j)
    room = complex(share.real * card.width, share.imag * card.height)
    crest = min(0.25 * card.height, 0.4 * card.width)
    at = 0.095j * card.height if card.kind in _TEXT_ROOM else 0.55j * crest
    above = at - 0.5j * room.imag - 0.54j * crest
    stickers = [Sticker.of(design, shown) for shown in islice(best_symbols(design), 3)]
    if len(stickers) < 3 or any(each.is_word for each in stickers):
        stickers[0].within(complex(0.36 * card.width, crest), above).draw(page)
    else:  # They stand on one line, so that the outer two keep clear of a round frame.
        for each in in_a_row(stickers, above, complex(0.54 * card.width, 0.92 * crest), 1.6):
            replace(each, at=each.at + 0.5j * (0.92 * crest - each.size.imag)).draw(page)
    draw_message(page, spec.message or "", theme, at, room, across / 10)
