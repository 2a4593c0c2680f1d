"""A title and its subtitle, as large as their room allows."""

from generator.options.card_shape import rounded_box
from generator.render.pdf.document import Canvas
from generator.render.pdf.typesetting import lines_of, more_leading, overhang_of
from generator.render.theme.theme import Theme


def draw_title(
    canvas: Canvas,
    theme: Theme,
    title: str,
    at: complex,
    box: complex,
    colour: str,
    subtitle: str = "",
) -> None:
    """In the theme's font, in the middle of the box around `at`."""
    if subtitle:
        under = complex(box.real, 0.26 * box.imag)
        draw_title(canvas, theme, subtitle, at + 0.37j * box.imag, under, colour)
        at, box = at - 0.13j * box.imag, box - 0.26j * box.imag
    size = min(0.62 * box.imag, 0.26 * box.real)
    leading = 1.15 + more_leading() + sum(overhang_of(title, theme.font))
    while True:
        lines = lines_of(title, size, box.real, theme.font)
        words_whole = len(" ".join(lines).split()) == len(title.split()) or size < box.real / 11
        if words_whole and leading * size * len(lines) <= box.imag:
            break
        size *= 0.94
    top = at + 1j * size * (0.35 - leading * (len(lines) - 1) / 2)
    for number, line in enumerate(lines):
        canvas.text(line, top + 1j * leading * size * number, size, theme.font, colour, "centre")


def draw_plate(
    canvas: Canvas, theme: Theme, at: complex, size: complex, corner: float | None = None
) -> None:
    """A label for text in `palette.on_plate`. Its corners are the theme's, unless given."""
    least, palette = min(size.real, size.imag), theme.palette
    path = rounded_box(size.real, size.imag, least / 3 if corner is None else corner)
    rim = size.real / (160 if canvas.document.inking.ink.is_line_art else 45)
    canvas.shape(path, at, fill=palette.plate, stroke=palette.rim, width=rim)


def draw_title_on_plate(
    canvas: Canvas, theme: Theme, title: str, at: complex, size: complex, subtitle: str = ""
) -> None:
    draw_plate(canvas, theme, at, size)
    draw_title(canvas, theme, title, at, size * 0.88, theme.palette.on_plate, subtitle)
