"""The front of the box or the lid of the tin: the deck's best symbols around its title."""

from dataclasses import replace
from functools import cached_property
from itertools import islice

import pikepdf

from generator.basics.colours import in_tone_of, lightness
from generator.basics.frozen import frozen
from generator.design import Design
from generator.options.card_shape import CardShape, rounded_box
from generator.render.backs import draw_badge
from generator.render.card_front import SetStyle
from generator.render.extras.box_facts import draw_facts
from generator.render.extras.cover_symbols import asked_for_cover, best_symbols
from generator.render.extras.stickers import (
    Sticker,
    Stuck,
    in_a_row,
    in_rows,
    inside_circle,
    least_size,
)
from generator.render.pdf.document import Canvas, Document
from generator.render.theme.patterns import paint_pattern
from generator.render.theme.picture import draw_picture, picture_area, picture_ground
from generator.render.theme.theme import Theme, calmed, theme_of
from generator.render.theme.titles import draw_title, draw_title_on_plate

_CALM = 0.66  # how far the pattern fades into the ground, so that the symbols stand out
_STICKERS = 12  # for the cover and the sides
_WIDE = 1.7  # From this width by height, the symbols stand beside the title.
_WITHIN_A_LID = 0.47  # of its width, from its middle
_BLEED_MM = 2.0


@frozen
class Wrapping:
    """What every side of one set's box or tin is made of. `face` is the size of its front."""

    document: Document
    design: Design
    style: SetStyle
    face: CardShape

    @cached_property
    def theme(self) -> Theme:
        return theme_of(self.design, self.style.copy)

    @cached_property
    def stickers(self) -> list[Sticker]:
        best = islice(best_symbols(self.design), _STICKERS)
        return [Sticker.of(self.design, shown) for shown in best]

    @cached_property
    def small_stickers(self) -> list[Sticker]:
        """For the narrow sides, where a name under a picture could not be read."""
        return [Sticker.of(self.design, each.shown, alone=True) for each in self.stickers]

    @cached_property
    def pattern(self) -> pikepdf.Object:
        """Around the origin, and a little larger than the front."""
        size = complex(self.face.width, self.face.height) + 2 * _BLEED_MM * (1 + 1j)
        canvas = Canvas(self.document, size.real, size.imag)
        # Faint symbols behind the bold ones would be a muddle, and so would any lines in line art.
        if not self.design.ink.is_line_art:
            paint_pattern(canvas, _backdrop(self.theme), 0, size)
        return self.document.centred_form(canvas)

    def paint(self, canvas: Canvas, area: CardShape) -> None:
        with canvas.clipped(area.path):
            canvas.form(f"Pattern{self.style.copy}", self.pattern, 0)


def _backdrop(theme: Theme) -> Theme:
    """A bright colour that fades into a dark ground turns muddy, so there it is tone on tone."""
    palette, ground = theme.palette, theme.palette.ground
    if lightness(ground) < 0.6:
        named = {key: in_tone_of(ground, each) for key, each in palette.named.items()}
        palette = replace(palette, named=named)
    return calmed(replace(theme, palette=palette, faces=(), scale=1.2 * theme.scale), _CALM)


def draw_cover(
    canvas: Canvas, design: Design, face: CardShape, style: SetStyle | None = None
) -> None:
    """The cover alone, around the origin. `face` is a rectangle, or a circle for a tin."""
    wrapping = Wrapping(
        canvas.document, design, style or SetStyle.of(design.print_options, 1), face
    )
    wrapping.paint(canvas, face)
    draw_front(canvas, wrapping)


def draw_front(canvas: Canvas, wrapping: Wrapping) -> None:
    """All but the pattern, around the origin."""
    design, theme, face = wrapping.design, wrapping.theme, wrapping.face
    asked = len(asked_for_cover(design))
    stickers = wrapping.stickers[: asked or None]
    is_split = len(stickers) > 2 or bool(design.back_picture)
    leading = {3: 1, 4: 1, 5: 3, 8: 3}.get(len(stickers), len(stickers) // 2)
    upper = 0.66 if leading == 1 else 0.56
    if picture := design.back_picture:
        upper = 0.48 if picture.width > 2 * picture.height else 0.66
    has_logo = bool(picture and design.back_fit.ground)
    plan = _plan(face, theme, upper if is_split else 1)
    if plan.facts:
        at, size = plan.facts
        palette = theme.palette
        canvas.shape(rounded_box(size.real, size.imag + 0.01, 0), at, fill=palette.plate)
        draw_facts(canvas, design, at, complex(0.9 * size.real, 0.62 * size.imag), palette.on_plate)
    stuck: list[Stuck] = []
    if design.back_picture:
        beside = _draw_picture(canvas, wrapping, *plan.first)
        if beside and len(stickers) > 4:
            stuck += (
                each.within(size, at) for each, (at, size) in zip(stickers, beside, strict=False)
            )
            stickers = stickers[2:]
    elif is_split:
        count = leading if asked else _fitting(stickers[:leading], plan.first[1], face, True)
        stuck += _arranged(stickers[:count], plan.first, face, 1.45)
        stickers = stickers[count:]
    else:
        stuck += _arranged(stickers, plan.first, face, 1.45)
    if is_split:
        count = asked or _fitting(stickers, plan.second[1], face, False)
        stuck += _arranged(stickers[:count], plan.second, face, 1)
    with canvas.tagged("Cover", Copy=wrapping.style.copy):
        for each in sorted(stuck, key=lambda each: each.size.imag):
            each.draw(canvas, theme)
    at, size = plan.title
    if wrapping.style.letter:
        size += 0.08 * size.real
        across = min(size.imag, size.real / 4.6)
        draw_badge(canvas, theme, wrapping.style, at + (size.real - across) / 2, across)
        at, size = at - 0.55 * across, size - 1.1 * across
    if has_logo:  # It has a label of its own, and a second one would compete with it.
        room = complex(size.real, 0.68 * size.imag)
        draw_title(canvas, theme, theme.title, at, room, theme.palette.on_ground, theme.subtitle)
    else:
        draw_title_on_plate(canvas, theme, theme.title, at, size, theme.subtitle)


_Room = tuple[complex, complex]  # its middle and its size


@frozen
class _Plan:
    first: _Room  # for the leading symbols, or the user's picture
    title: _Room
    second: _Room
    facts: _Room | None


def _plan(face: CardShape, theme: Theme, share: float) -> _Plan:
    """`share` is the first room's, of what the title leaves. At 1 there is no second."""
    is_split = share < 1
    width, height, is_round = face.width, face.height, face.kind == "circle"
    unit = min(width, height, 0.62 * max(width, height) + 0.38 * min(width, height))
    strip = 0 if is_round else max(0.095 * unit, 5.5)
    facts = None if is_round else (0.5j * (height - strip), complex(width, strip))
    margin = 0.04 * unit
    top, bottom = margin - height / 2, height / 2 - strip - margin
    if width > _WIDE * height:
        middle, tall = 0.5j * (top + bottom), bottom - top
        plate = complex(0.4 * width, min(0.75 * tall, 0.2 * width))
        side = complex(0.3 * width - 1.5 * margin, tall)
        away = 0.35 * width - margin / 4
        if not is_split:
            return _Plan(
                (middle - width / 4, side + 0.2 * width), (middle + width / 4, plate), (0, 0), facts
            )
        return _Plan((middle - away, side), (middle, plate), (middle + away, side), facts)
    is_wordy = len(theme.title) > 16 or "\n" in theme.title
    tall = (0.19 + 0.04 * is_wordy + 0.045 * bool(theme.subtitle)) * (width * height) ** 0.5
    tall, gap = min(tall, 0.36 * height, 0.6 * width), 0.02 * unit
    wide = (0.84 if not is_round else 0.76 if is_split else 0.68) * width
    if not is_split:
        bottom -= 0.17 * height if is_round else 0.03 * height
    free = bottom - top - tall - gap * (1 + is_split)
    upper = free * share
    lower, across = free - upper, (0.82 * width if is_round else width - 2 * margin)
    return _Plan(
        ((top + upper / 2) * 1j, complex(across, upper)),
        ((top + upper + gap + tall / 2) * 1j, complex(wide, tall)),
        ((bottom - lower / 2) * 1j, complex(across * (0.94 if is_round else 1), lower)),
        facts,
    )


def _fitting(stickers: list[Sticker], room: complex, face: CardShape, leads: bool) -> int:
    """How many of them fill this room best. A few large ones are better than many small."""
    is_arch = face.kind == "circle" or (leads and 1.8 < room.real / room.imag < 3.4)
    if is_arch and not stickers[0].is_word:
        return min(len(stickers), 3)

    def merit(count: int) -> float:
        eagerness = 0.8 if stickers[0].is_word else 0.62
        return float(least_size(in_rows(stickers[:count], 0, room, 1)) * count**eagerness)

    return max(range(1, min(len(stickers), 5 if stickers[0].is_word else 4) + 1), key=merit)


def _arranged(stickers: list[Sticker], room: _Room, face: CardShape, lead: float) -> list[Stuck]:
    """Pictures in one row stand against the title, and so make an arch."""
    at, size = room
    inwards = 1j if at.imag < 0 else -1j
    base, rim = at + inwards * size.imag / 2, _WITHIN_A_LID * face.width
    if any(each.is_word for each in stickers):
        if face.kind != "circle":
            return in_rows(stickers, at, complex(0.96 * size.real, 0.84 * size.imag), 1)
        inner = complex(0.86 * size.real, 0.76 * size.imag)
        stuck = in_rows(stickers, base - 0.48 * inwards * size.imag, inner, 1, at.imag > 0)
        return [inside_circle(each, rim, each.at.imag * 1j) for each in stuck]
    is_lid = face.kind == "circle"
    stuck = in_a_row(stickers, at, size, 1.55) if is_lid else in_rows(stickers, at, size, lead)
    if face.width > _WIDE * face.height or len({each.at.imag for each in stuck}) > 1:
        return stuck
    lean = 1 if is_lid else 0.7 * (lead > 1)
    stuck = [
        replace(each, at=each.at + lean * inwards * (size.imag - each.size.imag) / 2)
        for each in stuck
    ]
    return [inside_circle(e, rim, 0.6 * e.at.real + base) for e in stuck] if is_lid else stuck


def _draw_picture(canvas: Canvas, wrapping: Wrapping, at: complex, room: complex) -> list[_Room]:
    """Gives the rooms on either side of it, if they would hold a symbol."""
    design, theme = wrapping.design, wrapping.theme
    rim = (0.07 if design.back_fit.ground else 0.03) * min(room.real, room.imag)
    fullest = 0.9 if design.back_fit.ground else 1  # A logo wants air around it.
    area = picture_area(design, fullest * room - 2 * rim * (1 + 1j))
    if wrapping.face.kind == "circle":  # It stands against the title, where a lid is widest.
        foot, reach = at + 0.5j * room.imag - 1j * rim, _WITHIN_A_LID * wrapping.face.width
        while (
            abs(area.outline + (at := foot - 0.5j * area.height)).max() + rim > reach
            and area.width > rim
        ):
            area = picture_area(design, 0.96 * complex(area.width, area.height))
    canvas.shape(area.grown(rim).path, at, fill=picture_ground(design))
    draw_picture(canvas, design, theme, area, at)
    free = (room.real - area.width) / 2 - 2 * rim
    if free < 0.35 * room.imag or wrapping.face.kind == "circle":
        return []
    size = complex(free, 0.62 * room.imag)
    return [(at + side * (room.real - free) / 2, size) for side in (-1, 1)]
