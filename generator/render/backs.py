"""The back of a card: the theme's pattern or a picture, with the title on it.

It is drawn once for each set and pile.
"""

import pikepdf

from generator.design import Design
from generator.i18n import tr
from generator.options.card_shape import CardShape
from generator.render.card_front import SetStyle
from generator.render.pdf.document import Canvas, Document
from generator.render.pdf.typesetting import ems
from generator.render.theme.patterns import paint_pattern
from generator.render.theme.picture import draw_picture
from generator.render.theme.theme import Theme, theme_of
from generator.render.theme.titles import (
    draw_plate,
    draw_title,
    draw_title_as_before,
    draw_title_on_plate,
)


def back_form(
    document: Document, design: Design, bleed: float, style: SetStyle, heading: str = ""
) -> pikepdf.Object:
    """Around the origin, and large enough for the card and this bleed.

    A `heading`, such as "Rules", marks a card that is not for playing: it stands over the title,
    on the pattern.
    """
    spec, card = design.print_options, design.card_shape
    grown, across = card.grown(bleed + 0.1), min(card.width, card.height)
    canvas = Canvas(document, grown.width, grown.height)
    theme = theme_of(design, style.copy, style.pile)
    is_marked = bool(style.letter or style.pile)
    if design.back_picture and not heading:
        draw_picture(canvas, design, theme, CardShape("rectangle", grown.width, grown.height), 0)
        if not spec.back_untitled:
            # Low down, where it hides no face, and small enough for the narrowest shape.
            at, size = 0.29j * card.height, complex(0.54, 0.14) * across
            if theme.is_as_before:
                draw_plate(canvas, theme, at, size)
                draw_title_as_before(canvas, theme.title, at, 0.88 * size, theme.palette.on_plate)
            else:
                draw_title_on_plate(canvas, theme, theme.title, at, size, theme.subtitle)
        if is_marked:
            draw_badge(canvas, theme, style, -0.31j * card.height, 0.27 * across)
    else:
        paint_pattern(canvas, theme, 0, complex(grown.width, grown.height), 0.3 * across)
        words = (heading, theme.title) if heading else (theme.title, theme.subtitle)
        draw_badge(canvas, theme, style, 0, 0.6 * across, *words)
    form = document.centred_form(canvas)
    if is_marked:
        form.OnematchSet, form.OnematchPile = style.copy, style.pile or 0
    return form


def draw_badge(
    canvas: Canvas,
    theme: Theme,
    style: SetStyle,
    at: complex,
    across: float,
    title: str = "",
    subtitle: str = "",
) -> None:
    """The title, under the set's letter or the pile's number. Pile 2 has a square badge."""
    is_square, colour = style.pile == 2, theme.palette.on_plate
    side, corner = (0.9 * across, across / 12) if is_square else (across, across / 2)
    draw_plate(canvas, theme, at, side * (1 + 1j), corner)
    large = style.letter or str(style.pile or "")
    as_before = theme.is_as_before and title == theme.title
    if as_before and not large:
        draw_title_as_before(canvas, title, at, complex(0.46, 0.3) * across / 0.6, colour)
        return
    if not large:
        room = (0.76 if theme.pattern.plate else 0.84) * across * (1 + 1j)
        draw_title(canvas, theme, title, at, room, colour, subtitle, is_round=True)
        return
    pile = tr("Pile {number}", number=style.pile) if style.letter and style.pile else ""
    size = 0.78 - 0.17 * bool(title) - 0.13 * bool(pile)
    size = across * min(size, 0.62 / ems(large, theme.font))
    y = at - 1j * across * (0.11 * bool(title) + 0.07 * bool(pile)) + 0.35j * size
    canvas.text(large, y, size, theme.font, colour, "centre")
    if pile:
        small = across * (0.13 if title else 0.19)
        canvas.text(pile, y + 1.15j * small, small, theme.font, colour, "centre", 0.62 * across)
    if title:
        middle, box = (0.3j, 0.56 + 0.12j) if pile else (0.25j, 0.62 + 0.2j)
        if as_before:
            draw_title_as_before(canvas, title, at + middle * across, box * across, colour)
        else:
            room = box * across * (0.9 if theme.pattern.plate else 1)
            draw_title(canvas, theme, title, at + middle * across, room, colour, subtitle)
