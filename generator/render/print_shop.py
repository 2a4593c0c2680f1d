"""print-shop.zip: one picture a card, and the same cards as PDFs with trim and bleed boxes.

A shop's deck comes without sheets, so its rules, its key and its credit are cards too.
"""

from collections.abc import Callable, Iterator
from itertools import groupby

from generator.basics.geometry import PT_PER_MM
from generator.basics.storage import zip_bytes
from generator.design import Design
from generator.i18n import to_translate, tr, with_values
from generator.options.presets import SHOPS, ShopSize
from generator.render.backs import back_form
from generator.render.card_front import SetStyle, draw_front
from generator.render.extras.extra_cards import extra_cards
from generator.render.pdf.convert import pages_as_png
from generator.render.pdf.document import GREY, Canvas, Document
from generator.render.pdf.typesetting import (
    size_within,
)
from generator.render.theme.theme import theme_of
from generator.render.theme.titles import draw_title
from generator.sheets.imposition import Slot

_Pages = Callable[[], tuple[Canvas, complex]]  # gives a new one, with its middle

_CUT_TO = {
    # Translators: a card's shape, which fills {shape} in "… cut to {shape}." {size} is in mm.
    "circle": to_translate("a {size} circle"),
    "square": to_translate("a {size} square"),
    "hexagon": to_translate("a {size} hexagon"),
    "rectangle": to_translate("a {size} rectangle"),
}


def print_shop_zip(design: Design, deck_pdf: bytes, steps: str) -> bytes:
    return zip_bytes(_files(design, deck_pdf, steps))


def _files(design: Design, deck_pdf: bytes, steps: str) -> Iterator[tuple[str, bytes]]:
    spec, shop, size = (
        design.print_options,
        SHOPS[design.print_options.print_shop or ""],
        design.print_options.shop_size,
    )
    assert size
    canvas, whole = complex(*shop.canvas_mm(size)), _with_bleed(design, size)
    extras = [
        f"{kind}-{number:02}"
        for kind, cards in groupby(extra_cards(design), lambda card: card.kind)
        for number, _ in enumerate(cards, 1)
    ]
    parts = {
        "cards": (_fronts, [f"front-{n:03}" for n in spec.printed_numbers(len(design.cards))]),
        "back": (_backs, ["back", "back-2"]),
        "extra-cards": (_extras, [*extras, "about"]),
    }
    for name, (draw, stems) in parts.items():
        pdf = _pdf(design, deck_pdf, draw, whole)
        trimmed = pdf if whole == canvas else _pdf(design, deck_pdf, draw, canvas)
        pictures = pages_as_png(trimmed, shop.dpi, design.credit)
        yield from zip((f"{stem}.png" for stem in stems), pictures, strict=False)
        yield f"{name}.pdf", pdf
    yield "README.txt", _readme(design, size, steps).encode()


def _with_bleed(design: Design, size: ShopSize) -> complex:
    """The shop's canvas, or more if more bleed was asked for."""
    card, more = design.card_shape, 2 * design.print_options.bleed_mm
    width, height = SHOPS[design.print_options.print_shop or ""].canvas_mm(size)
    return complex(max(width, card.width + more), max(height, card.height + more))


def _pdf(
    design: Design, deck_pdf: bytes, draw: Callable[[Design, _Pages], None], size: complex
) -> bytes:
    document = Document(design.title, design.symbols, deck_pdf, design.inking)
    document.make_for_a_press(design.footer)
    card, shop_size = design.card_shape, design.print_options.shop_size

    def new_page() -> tuple[Canvas, complex]:
        page = document.add_page(size.real, size.imag)
        bleed = (size - complex(card.width, card.height)) / 2
        for name, inset in (("BleedBox", 0j), ("TrimBox", bleed)):
            box = inset.real, inset.imag, page.width - inset.real, page.height - inset.imag
            page.entries[name] = [round(value * PT_PER_MM, 4) for value in box]
        if shop_size and shop_size.is_turned:
            page.entries["Rotate"] = 90
        return page, size / 2

    draw(design, new_page)
    return document.finish()


def _fronts(design: Design, new_page: _Pages) -> None:
    for number in design.print_options.printed_numbers(len(design.cards)):
        page, center = new_page()
        with page.tagged("Ground"):
            page.boxes([0j], page.width, page.height, design.printed_card_color)
        with page.tagged("Cut", Card=number, Copy=1):
            page.shape(design.card_shape.path, center)
        draw_front(page, design, Slot(number, 1, center), mark_set=False)


def _backs(design: Design, new_page: _Pages) -> None:
    """One for each pile. The shop prints one set."""
    for pile in (1, 2) if design.pile(1) else (None,):
        page, center = new_page()
        style = SetStyle(pile=pile)
        page.form(
            "Back",
            back_form(page.document, design, design.print_options.back_bleed_mm, style),
            center,
        )


def _extras(design: Design, new_page: _Pages) -> None:
    for card in extra_cards(design):
        page, center = new_page()
        with page.moved(center):
            card.draw(page, SetStyle())
    page, center = new_page()
    _draw_about_card(page, design, theme_of(design).palette.dark, center)


def _readme(design: Design, size: ShopSize, steps: str) -> str:
    shop, card = SHOPS[design.print_options.print_shop or ""], design.card_shape
    width, height = map(str, size.pixels)
    cut = with_values(_CUT_TO[card.kind], size=card.measures)
    sizes = tr(
        "For {shop}: {width} × {height} pixels at {dpi} dpi, cut to {shape}.",
        shop=shop.label,
        width=width,
        height=height,
        dpi=str(shop.dpi),
        shape=cut,
    )
    return "\n\n".join([design.title, sizes, steps, design.footer]) + "\n"


def _draw_about_card(page: Canvas, design: Design, colour: str, center: complex) -> None:
    unit = design.card_options.size_mm / 88
    draw_title(page, theme_of(design), design.title, center - 15j * unit, (56 + 16j) * unit, colour)
    rule, room = design.settled.size.rule.statement, (62 + 12j) * unit
    page.paragraph(
        rule, center + 1j * unit, size_within(rule, 3.8 * unit, room), room.real, align="centre"
    )
    credit, room = design.footer, (58 + 15j) * unit
    size = size_within(credit, 2.6 * unit, room)
    page.paragraph(credit, center + 15j * unit, size, room.real, colour=GREY, align="centre")
