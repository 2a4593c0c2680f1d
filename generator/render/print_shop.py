"""print-shop.zip: one picture a card, and the same cards as PDFs with trim and bleed boxes.

A shop's deck comes without sheets, so its rules, its key and its credit are cards too.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import shapely

import fonts
from generator.basics.geometry import PT_PER_MM, to_xy
from generator.basics.storage import zip_bytes
from generator.design import Design
from generator.i18n import to_translate, tr, with_values
from generator.library.articles import with_articles_tied
from generator.options.card_shape import CardShape
from generator.options.presets import SHOPS, ShopSize
from generator.render.backs import back_form
from generator.render.card_front import SetStyle, draw_front
from generator.render.extras.rule_cards import draw_rule_card, rule_cards
from generator.render.pdf.convert import pages_as_png
from generator.render.pdf.document import GREY, Canvas, Document
from generator.render.pdf.flow import draw_fitted
from generator.render.pdf.typesetting import (
    lines_of,
    mirrored,
    more_leading,
    size_of_name,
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

_KEY_CELL = 15 + 15.5j
_KEY_NAME_MM = 1.9
_KEY_INSET_MM = 3.5

_KeyCard = Sequence[tuple[int, complex]]  # symbols, with their places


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
    extras = [f"rules-{n:02}" for n in range(1, len(rule_cards(design)) + 1)]
    extras += [*(f"key-{n:02}" for n, _ in enumerate(_key_cards(design), 1)), "about"]
    parts = {
        "cards": (_fronts, [f"front-{n:03}" for n in spec.printed_numbers(len(design.cards))]),
        "back": (_backs, ["back", "back-2"]),
        "extra-cards": (_extras, extras),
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
    shape, style = design.card_shape, SetStyle()
    for rules in rule_cards(design):
        page, center = new_page()
        draw_rule_card(page, theme_of(design), shape, rules, style, center, framed=False)
    for key in _key_cards(design):
        page, center = new_page()
        _draw_key_card(page, design, key, center)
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


def _key_cards(design: Design) -> Iterator[_KeyCard]:
    places = _key_places(design.card_shape.grown(-_KEY_INSET_MM))
    places = [mirrored(place, 0) for place in places]
    for start in range(0, len(design.symbols), len(places)):
        yield list(zip(range(start, len(design.symbols)), places, strict=False))


def _key_places(inner: CardShape) -> list[complex]:
    """Rows of cells, each as long as the card allows. A cell's corners are mostly empty."""
    room = shapely.Polygon(to_xy(inner.outline))
    best: list[complex] = []
    for rows in range(1, int(inner.height / _KEY_CELL.imag) + 1):
        places: list[complex] = []
        for y in (np.arange(rows) - (rows - 1) / 2) * _KEY_CELL.imag:
            edge = abs(y) + 0.4 * _KEY_CELL.imag
            width = room.intersection(shapely.LineString([(-200, edge), (200, edge)])).length
            count = int(width / _KEY_CELL.real)
            places += ((np.arange(count) - (count - 1) / 2) * _KEY_CELL.real + y * 1j).tolist()
        best = max(best, places, key=len)
    return best


def _draw_key_card(page: Canvas, design: Design, card: _KeyCard, center: complex) -> None:
    width = _KEY_CELL.real - 1
    for symbol, place in card:
        name = with_articles_tied(design.symbols[symbol].called)
        middle = center + place - 2.3j * bool(name)
        draw_fitted(page, symbol, design.symbols[symbol].key_face, middle, complex(width - 1, 9.2))
        size = size_of_name(name, _KEY_NAME_MM, width, 2)
        first, *rest = lines_of(name, size, width, fonts.BOLD) or [""]
        for row, line in enumerate([first, " ".join(rest)]):
            at = center + place + (4.6 + (2.1 + _KEY_NAME_MM * more_leading()) * row) * 1j
            page.text(line, at, size, fonts.BOLD, align="centre", cut_at=width)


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
