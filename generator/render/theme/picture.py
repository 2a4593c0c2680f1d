"""The user's own picture for backs and box, fitted to an area."""

from dataclasses import replace

import numpy as np

from generator.basics.colours import WHITE
from generator.design import Design
from generator.options.card_shape import CardShape, rounded_box
from generator.render.pdf.document import Canvas
from generator.render.theme.theme import Theme

_MARGIN = 0.16  # around a logo, in its heights


def picture_area(design: Design, room: complex) -> CardShape:
    """The largest shape within this room that suits the picture."""
    picture, fit = design.back_picture, design.back_fit
    assert picture
    shape = design.card_shape.grown(design.print_options.back_bleed_mm)
    if fit.is_whole:
        margin = 2 * _MARGIN * min(picture.width, picture.height) * bool(fit.ground)
        width, height = picture.width + margin, picture.height + margin
        shape = CardShape("rectangle", width, height, margin / 2 or 0.02 * min(width, height))
    scale = min(room.real / shape.width, room.imag / shape.height)
    return replace(
        shape, width=shape.width * scale, height=shape.height * scale, corner=shape.corner * scale
    )


def picture_ground(design: Design) -> str:
    """What a picture that is shown whole lies on, in the deck's ink."""
    return design.inking.logo_ground(design.back_fit.ground or WHITE)


def draw_picture(
    canvas: Canvas, design: Design, theme: Theme, area: CardShape, at: complex
) -> None:
    """Fills the area around `at`, which `picture_area` gives best. Keep titles outside it."""
    picture, fit = design.back_picture, design.back_fit
    assert picture
    size = complex(area.width, area.height)
    if fit.is_whole:
        canvas.shape(area.path, at, fill=picture_ground(design))
        size = complex(picture.width, picture.height)
        if fit.ground:
            margin = 2 * _MARGIN * min(picture.width, picture.height) * (1 + 1j)
            size *= largest_within(area, [(0, size + 0.5 * margin)])
        else:
            size *= min(area.width / size.real, area.height / size.imag)
    with canvas.clipped(area.path, at):
        place_picture(canvas, design, at, size)


def place_picture(canvas: Canvas, design: Design, at: complex, size: complex) -> None:
    """Just large enough to cover this rectangle."""
    assert design.back_picture
    picture, fit = design.back_picture, design.back_fit
    form = canvas.document.back_picture_form(picture, is_logo=bool(fit.ground))
    scale = max(size.real / picture.width, size.imag / picture.height)
    with canvas.tagged("Picture"):
        canvas.form("Picture", form, at, scale * picture.width)


def draw_print(canvas: Canvas, design: Design, theme: Theme, at: complex, size: complex) -> None:
    """With a white border, within this rectangle."""
    border = 1.2 * theme.scale
    area = picture_area(design, size - 2 * border * (1 + 1j))
    line = theme.palette.rim if theme.palette.ground == WHITE else ""
    canvas.shape(area.grown(border).path, at, fill=WHITE, stroke=line)
    draw_picture(canvas, design, theme, area, at)


def largest_within(area: CardShape, boxes: list[tuple[complex, complex]]) -> float:
    """By how much these boxes, each a middle and a size, can be scaled about the area's middle."""
    corners = [at + each[0] for at, size in boxes for each in rounded_box(size.real, size.imag, 0)]
    ring = area.outline
    outwards = (np.roll(ring, -1) - ring) * -1j
    reach = np.outer(corners, outwards.conj()).real / (ring * outwards.conj()).real
    return float(1 / reach.max())
