"""The narrow sides of a box or a tin, each drawn lying down around the origin."""

from generator.render.extras.box_facts import draw_facts
from generator.render.extras.cover import Wrapping
from generator.render.extras.stickers import Sticker, in_a_row
from generator.render.pdf.document import Canvas
from generator.render.theme.titles import draw_title

_LEAST_STICKER_MM = 6.0
_ONE_LINE = 14  # So short a title is not worth breaking.


def draw_spine(
    canvas: Canvas, wrapping: Wrapping, size: complex, first: int = 0, turn: complex = 1
) -> None:
    """The title, between two symbols where there is room. `turn` stands them up on the box."""
    theme, stickers = wrapping.theme, wrapping.small_stickers
    high = min(0.76 * size.imag, 0.2 * size.real)
    length = 0.9 * size.real
    if high >= _LEAST_STICKER_MM and not any(each.is_word for each in stickers[:6]):
        for number, end in enumerate((-1, 1), first):
            with canvas.moved(end * (0.46 * size.real - high / 2), turn):
                stickers[number % len(stickers)].within(high * (1 + 1j)).draw(canvas, theme)
        length -= 2.5 * high
    draw_title_side(canvas, wrapping, complex(length / 0.9, size.imag))


def draw_title_side(canvas: Canvas, wrapping: Wrapping, size: complex) -> None:
    theme, letter = wrapping.theme, wrapping.style.letter
    title = " ".join(theme.title.split())
    title = f"{letter} · {title}" if letter else title
    tallest = 0.24 if len(title) <= _ONE_LINE else 0.5
    room = complex(0.9 * size.real, min(0.66 * size.imag, tallest * size.real))
    draw_title(canvas, theme, title, 0, room, theme.palette.on_ground)


def draw_parade(canvas: Canvas, wrapping: Wrapping, size: complex, first: int = 0) -> None:
    """A row of the best symbols, from this one on."""
    room = complex(0.92 * size.real, min(0.74 * size.imag, 0.3 * size.real))
    row: list[Sticker] = []
    left = room.real
    for sticker in (*wrapping.small_stickers[first:], *wrapping.small_stickers[:first]):
        left -= 1.15 * sticker.within(complex(room.real, room.imag)).size.real
        if left < 0 and len(row) > 1:
            break
        row.append(sticker)
    for each in in_a_row(row, 0, room):
        each.draw(canvas, wrapping.theme)


def draw_facts_side(canvas: Canvas, wrapping: Wrapping, size: complex) -> None:
    room = complex(0.86 * size.real, min(0.6 * size.imag, 0.08 * size.real))
    draw_facts(canvas, wrapping.design, 0, room, wrapping.theme.palette.on_ground)
