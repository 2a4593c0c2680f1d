"""The back of a card: the theme's pattern or a picture, with the title on it.

It is drawn once for each set and pile.
"""

import numpy as np
import pikepdf

from generator.basics.colours import WHITE, legible_on, readable_on
from generator.design import Design
from generator.i18n import tr
from generator.inputs.back_framing import SAFE_MM, Label, points_of, title_labels
from generator.options.card_shape import CardShape, rounded_box
from generator.render.card_front import SetStyle
from generator.render.pdf.document import Canvas, Document
from generator.render.pdf.typesetting import ems
from generator.render.theme.patterns import paint_pattern
from generator.render.theme.picture import (
    draw_print,
    largest_within,
    picture_area,
    picture_ground,
    place_picture,
)
from generator.render.theme.theme import Theme, calmed, theme_of
from generator.render.theme.titles import (
    draw_plate,
    draw_title,
    draw_title_as_before,
    draw_title_on_plate,
)

_WIDE_LOGO = 1.9  # From this width by height, it lies on a band across the card.
_SHIFT_MM = 2.0  # how far off the second side may print
_Place = tuple[complex, complex]  # a middle and a size


def back_form(
    document: Document, design: Design, bleed: float, style: SetStyle, heading: str = ""
) -> pikepdf.Object:
    """Around the origin, and large enough for the card and this bleed.

    A `heading`, such as "Rules", marks a card that is not for playing: it stands over the title,
    on the pattern.
    """
    card, fit = design.card_shape, design.back_fit
    grown, across = card.grown(bleed + 0.1), min(card.width, card.height)
    canvas, size = Canvas(document, grown.width, grown.height), complex(grown.width, grown.height)
    theme = theme_of(design, style.copy, style.pile)
    if heading or not design.back_picture:
        paint_pattern(canvas, theme, 0, size, 0.3 * across)
        words = (heading, theme.title) if heading else (theme.title, theme.subtitle)
        draw_badge(canvas, theme, style, 0, 0.6 * across, *words)
    elif fit.ground:
        paint_pattern(canvas, theme, 0, size)
        _draw_logo(canvas, design, theme, style)
    elif not fit.is_whole and (labels := _labels_clear_of_faces(design, theme, style)):
        place_picture(canvas, design, 0, size)
        _draw_labels(canvas, design, theme, style, *labels)
    else:
        paint_pattern(canvas, calmed(theme, 0.3), 0, size)
        _draw_as_print(canvas, design, theme, style)
    form = document.centred_form(canvas)
    if _is_marked(style):
        form.OnematchSet, form.OnematchPile = style.copy, style.pile or 0
    return form


def _is_marked(style: SetStyle) -> bool:
    return bool(style.letter or style.pile)


def _labels_clear_of_faces(
    design: Design, theme: Theme, style: SetStyle
) -> tuple[Label, Label] | None:
    """For the title and for the set's badge, over a picture that fills the card."""
    card, heads = design.card_shape, design.back_fit.heads
    across, kept = min(card.width, card.height), card.grown(design.print_options.back_bleed_mm)
    if theme.is_as_before and not heads:
        title = Label(0.29j * card.height, complex(0.54, 0.14) * across)
        return title, Label(-0.31j * card.height, 0.27 * across * (1 + 1j))
    points = points_of(heads, complex(kept.width, kept.height))
    if heads and largest_within(card.grown(-_SHIFT_MM), [(each, 0) for each in points]) < 1:
        return None  # On a smaller card than it was framed for, the bleed takes more.
    for title in title_labels(card):
        badge = Label(-title.at, 0.2 * across * (1 + 1j))
        used = [title] * (not design.print_options.back_untitled) + [badge] * _is_marked(style)
        if not any(label.covers(0.99 * points).any() for label in used):
            return title, badge
    return None


def _draw_labels(
    canvas: Canvas, design: Design, theme: Theme, style: SetStyle, title: Label, badge: Label
) -> None:
    if design.print_options.back_untitled:
        pass
    elif theme.is_as_before:
        draw_plate(canvas, theme, title.at, title.size)
        colour = theme.palette.on_plate
        draw_title_as_before(canvas, theme.title, title.at, 0.88 * title.size, colour)
    else:
        draw_title_on_plate(canvas, theme, theme.title, title.at, title.size, theme.subtitle)
    if _is_marked(style):
        draw_badge(canvas, theme, style, badge.at, badge.size.real)


def _draw_as_print(canvas: Canvas, design: Design, theme: Theme, style: SetStyle) -> None:
    card = design.card_shape
    across, shape = min(card.width, card.height), picture_area(design, 1000 + 1000j)
    title = 0 if design.print_options.back_untitled else title_labels(card)[0].size
    badge = 0.17 * across * (1 + 1j) * _is_marked(style)
    room = card.grown(-SAFE_MM - 0.3)
    top, picture, words = _stacked(room, badge, shape, 0.93 * title, 0.02 * across)
    draw_print(canvas, design, theme, *picture)
    _draw_labels(canvas, design, theme, style, Label(*words), Label(*top))


def _draw_logo(canvas: Canvas, design: Design, theme: Theme, style: SetStyle) -> None:
    """With the title under it, on a plate or a band of the colour that shows it."""
    card, logo, ground = design.card_shape, design.back_picture, picture_ground(design)
    assert logo
    across, is_wide = min(card.width, card.height), logo.width > _WIDE_LOGO * logo.height
    is_wordy = len(theme.title) > 22 or "\n" in theme.title
    tall = 0.07 + 0.045 * is_wordy + 0.055 * bool(theme.subtitle)
    title = complex(0.62 if is_wide else 0.46, tall) * across
    title *= not design.print_options.back_untitled
    badge = 0.14 * across * (1 + 1j) * _is_marked(style)
    plate = card.grown(-0.11 * across)
    margin = 0.04
    if plate.kind in ("square", "rectangle"):
        margin = 0.08
        plate = CardShape(plate.kind, plate.width, plate.height, max(plate.corner, 0.05 * across))
    room = card.grown(-SAFE_MM - 0.045 * across) if is_wide else plate.grown(-margin * across)
    shape = CardShape("rectangle", logo.width, logo.height)
    top, picture, words = _stacked(room, badge, shape, title, 0.04 * across)
    is_plain = theme.palette.ground == WHITE or ground != WHITE
    rim = theme.palette.rim if is_plain else ""
    if is_wide:
        first, last = top if badge else picture, words if title else picture
        upper, lower = (first[0] - first[1] / 2).imag, (last[0] + last[1] / 2).imag
        band = rounded_box(2 * canvas.width, lower - upper + 0.14 * across, 0)
        canvas.shape(band, 0.5j * (upper + lower), fill=ground, stroke=rim, width=across / 150)
    else:
        canvas.shape(plate.path, fill=ground, stroke=rim, width=across / 150)
    place_picture(canvas, design, *picture)
    if title:
        is_dark = legible_on(ground) == WHITE
        colour = WHITE if is_dark else readable_on(ground, theme.palette.dark)
        draw_title(canvas, theme, theme.title, *words, colour, theme.subtitle)
    if badge:
        draw_badge(canvas, theme, style, top[0], badge.real)


def _stacked(
    room: CardShape, above: complex, picture: CardShape, below: complex, gap: float
) -> tuple[_Place, _Place, _Place]:
    """The picture as large as it can be, between two things of fixed sizes, which may be 0."""
    widest = min(room.width / picture.width, room.height / picture.height)
    # Lower down, a round card is narrower, and so is the title. A round picture needs less room.
    shifts, slim = (
        np.array([0, -1, 1, -2, 2, -3, 3, 4, 5]) * 0.015j * room.height,
        1 - 0.58 * picture.corner / picture.width,
    )
    for scale in np.linspace(widest, 0.15 * widest, 45).tolist():
        size = complex(picture.width, picture.height) * scale
        over, under = (each.imag + gap if each else 0 for each in (above, below))
        for middle in (0.5j * (over - under) + shifts).tolist():
            places = (
                (middle - 0.5j * (size + above).imag - 1j * gap * bool(above), above),
                (middle, size),
                (middle + 0.5j * (size + below).imag + 1j * gap * bool(below), below),
            )
            is_tall = 2 * abs(middle.imag) + size.imag > room.height
            boxes = [places[0], (middle, size * slim), (places[2][0], 0.9 * below)]
            if not is_tall and largest_within(room, boxes) >= 1:
                return places
    return places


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
