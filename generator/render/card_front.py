"""The front of one card in a PDF: its symbols, and the signs of its number, set and pile."""

from collections.abc import Sequence

import fonts
from generator.basics.colours import WHITE, legible_on, readable_on
from generator.basics.frozen import frozen
from generator.design import Design
from generator.options.card_shape import LABEL_SIZE_MM, circle
from generator.options.print_options import PrintOptions
from generator.render.pdf.document import GREY, Canvas
from generator.render.theme.theme import theme_of
from generator.sheets.imposition import Slot, set_name

_DOT_MM = 1.4


def draw_front(page: Canvas, design: Design, slot: Slot, mark_set: bool) -> None:
    spec, ground = design.print_options, design.printed_card_color
    for placement in design.cards[slot.number - 1]:
        page.symbol(placement, slot.center, ground)
    parts = [set_name(slot.copy)] * mark_set + [str(slot.number)] * spec.card_numbers
    if not parts:
        return
    colour = readable_on(ground, theme_of(design, slot.copy).palette.main) if mark_set else GREY
    if legible_on(ground) == WHITE:
        colour = WHITE
    at, turn = design.card_shape.label_place
    with page.tagged("Label", Card=slot.number, Copy=slot.copy), page.moved(slot.center + at, turn):
        page.text(" ".join(parts), 0, LABEL_SIZE_MM, fonts.BOLD, colour, "centre")


def draw_fronts(page: Canvas, design: Design, slots: Sequence[Slot]) -> None:
    """Those of one sheet."""
    for slot in slots:
        if design.print_options.backs == "none":
            _draw_pile_dots(page, design, slot)
        draw_front(page, design, slot, mark_set=design.print_options.copies > 1)


def _draw_pile_dots(page: Canvas, design: Design, slot: Slot) -> None:
    """For a card with no back. They fit the usual margin, opposite the small print."""
    pile = design.pile(slot.number) or 0
    at, turn = design.card_shape.label_place
    dot, colour = circle(_DOT_MM), legible_on(design.printed_card_color)
    for index in range(pile):
        along = complex(1.6 * _DOT_MM * (index - (pile - 1) / 2), 0.3)
        with page.tagged("Pile"):
            page.shape(dot, slot.center - at + along * turn, fill=colour)


@frozen
class SetStyle:
    """What tells one set of a class from another, and one pile from the other."""

    copy: int = 1
    letter: str = ""  # if there are several sets
    pile: int | None = None

    @classmethod
    def of(cls, spec: PrintOptions, copy: int, pile: int | None = None) -> "SetStyle":
        letter = set_name(copy) if spec.copies > 1 else ""
        return cls(copy, letter, pile)

    @classmethod
    def of_each_set(cls, spec: PrintOptions) -> list["SetStyle"]:
        return [cls.of(spec, copy) for copy in range(1, spec.copies + 1)]
