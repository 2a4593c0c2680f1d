"""The back of the box or the base of the tin: how the game goes, shown with its own cards."""

import shapely

import fonts
from generator.basics.colours import BLACK, WHITE, blend, lightness
from generator.basics.geometry import from_xy
from generator.design import Design
from generator.i18n import to_translate, translated, trn
from generator.options.card_shape import Path, polygon_path, rounded_box
from generator.render.extras.box_facts import draw_facts
from generator.render.extras.cover import Wrapping
from generator.render.extras.example_pair import draw_example
from generator.render.extras.message import draw_lines, draw_message
from generator.render.pdf.document import GREY, NEAR_BLACK, Canvas
from generator.render.pdf.typesetting import display_family

_ON_THE_BACK = {  # by `matches` and `among`
    (1, 2): (
        to_translate("Any two cards, one match."),
        to_translate(
            "Everyone plays at once: spot the symbol that two cards share, and call it first."
        ),
    ),
    (2, 2): (
        to_translate("Two cards, two matches."),
        to_translate(
            "Everyone plays at once: spot both symbols that two cards share, and call them first."
        ),
    ),
    (1, 3): (
        to_translate("Three cards, one match."),
        to_translate(
            "Everyone plays at once: spot the symbol that is on all three cards, and call it first."
        ),
    ),
}
_WIDE = 1.45  # From this width by height, the cards stand beside the words.
_LONG_MESSAGE = 120


def contents_of(design: Design) -> str:
    size = design.settled.size
    # Translators: {cards} is such as "57 cards".
    return trn(
        "{cards} with {count} symbol each.",
        "{cards} with {count} symbols each.",
        size.rule.per_card,
        cards=trn("{count} card", "{count} cards", size.cards),
    )


def draw_back(canvas: Canvas, wrapping: Wrapping) -> None:
    """All but the pattern, around the origin."""
    face, design = wrapping.face, wrapping.design
    width, height = face.width, face.height
    margin = 0.05 * min(width, height)
    is_long = len(design.print_options.message or "") > _LONG_MESSAGE
    palette = wrapping.theme.palette
    line = palette.rim if lightness(palette.ground) > 0.8 else ""
    if face.kind == "circle":
        top = -0.07 * height if is_long else -0.02 * height
        canvas.shape(_below(top, width / 2 - 0.8 * margin, margin), fill=WHITE, stroke=line)
        # Cards with corners would reach past the rim sooner.
        room = width * (0.7 + 0.33j if design.card_shape.kind == "circle" else 0.56 + 0.28j)
        cards = (top - 0.02 * height - room.imag / 2) * 1j, room
        room = complex(0.72 * width, 0.265 * height - top - 0.02 * height)
        _draw_words(canvas, wrapping, (top + 0.02 * height + room.imag / 2) * 1j, room, False)
        draw_facts(canvas, design, 0.305j * height, complex(0.6, 0.05) * width, palette.dark)
        credit = complex(0.46, 0.065) * width
        draw_lines(canvas, design.footer, 0.375j * height, credit, width / 50, colour=GREY)
    else:
        inner = complex(width, height) - 2 * margin * (1 + 1j)
        if width > _WIDE * height:
            panel = complex(inner.real / 2, inner.imag)
            at, cards = inner.real / 4 + 0j, (-inner.real / 4 - margin / 2 + 0j, panel - margin)
        else:
            panel = complex(inner.real, min((0.58 if is_long else 0.48) * inner.imag, 1.3 * width))
            at = 0.5j * (inner.imag - panel.imag)
            cards = -0.5j * (panel.imag + 0.8 * margin), inner - 1j * (panel.imag + 0.8 * margin)
        canvas.shape(rounded_box(panel.real, panel.imag, margin), at, fill=WHITE, stroke=line)
        _draw_words(canvas, wrapping, at, panel - margin * (1.8 + 1.2j), True)
    rim = blend(palette.main, BLACK, 0.5)
    if not draw_example(canvas, design, *cards, rim):
        wrapping.stickers[0].within(cards[1], cards[0]).draw(canvas, wrapping.theme)


def _below(top: float, radius: float, corner: float) -> Path:
    """The part of a disc below this height, with round corners."""
    disc = shapely.Point(0, 0).buffer(radius - corner, quad_segs=40)
    part = disc.intersection(shapely.box(-radius, top + corner, radius, radius)).buffer(corner)
    return polygon_path(from_xy(shapely.get_coordinates(part)))


def _draw_words(
    canvas: Canvas, wrapping: Wrapping, at: complex, room: complex, with_credit: bool
) -> None:
    """A dedication takes the place of the game's aim, which the cards above it show anyway."""
    design, theme, rule = wrapping.design, wrapping.theme, wrapping.design.settled.size.rule
    motto, aim = translated(_ON_THE_BACK[rule.matches, rule.among])
    message, unit = design.print_options.message, (room.real * room.imag) ** 0.5 / 50
    heading, credit = (5.5 if message else 8.5) * unit, 5.5 * unit * with_credit
    heading *= 1.6 if room.real < room.imag else 1  # for two lines
    top, foot = at - 0.5j * room.imag, at + 0.5j * room.imag
    middle = at + 0.5j * (heading - credit)
    body = room - 1j * (heading + credit + 1.5 * unit)
    colour = NEAR_BLACK if message else theme.palette.dark
    size = (3 if message else 5.8) * unit
    family = fonts.BOLD if message else display_family(motto, theme.font)
    draw_lines(
        canvas, motto, top + 0.5j * heading, complex(room.real, heading), size, family, colour
    )
    if message:  # A line keeps the motto from reading as its first words.
        under = top + 1j * (heading + 0.6 * unit)
        canvas.line([under - 0.4 * room.real, under + 0.4 * room.real], theme.palette.dark, 0.15)
        draw_message(
            canvas, message, theme, middle + 0.9j * unit, 0.94 * body - 2j * unit, 5.6 * unit
        )
    else:
        draw_lines(canvas, f"{aim}\n{contents_of(design)}", middle, body, 3.6 * unit)
    if with_credit:
        small = complex(room.real, credit)
        draw_lines(canvas, design.footer, foot - 0.5j * credit, small, 2 * unit, colour=GREY)
