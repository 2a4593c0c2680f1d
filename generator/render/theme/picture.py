"""The user's own picture for backs and box, fitted to an area."""

from generator.design import Design
from generator.options.card_shape import CardShape
from generator.render.pdf.document import Canvas
from generator.render.theme.theme import Theme


def draw_picture(
    canvas: Canvas, design: Design, theme: Theme, area: CardShape, at: complex
) -> None:
    """Fills the area around `at`. Keep titles outside it."""
    assert design.back_picture
    form = canvas.document.back_picture_form(design.back_picture, complex(area.width, area.height))
    with canvas.clipped(area.path, at):
        canvas.form("Picture", form, at)
