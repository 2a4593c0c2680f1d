"""tabletop.zip: sheets of faces and a back, for Tabletop Simulator and the like."""

from collections.abc import Iterator, Sequence
from math import ceil

from generator.basics.storage import zip_bytes
from generator.design import Design
from generator.i18n import tr
from generator.options.card_shape import rounded_box
from generator.options.presets import TABLETOP
from generator.render.backs import back_form
from generator.render.card_front import SetStyle, draw_front
from generator.render.pdf.convert import pages_as_png
from generator.render.pdf.document import Canvas, Document
from generator.sheets.imposition import Slot

_LARGEST_PX = 700
_DPI = 254  # so that a millimetre of the page is ten pixels
_TYPES = {"circle": "Circle", "hexagon": "Hex"}


def tabletop_zip(design: Design, deck_pdf: bytes) -> bytes:
    in_colour = design.with_print_options(ink="color")  # A screen needs no toner.
    return zip_bytes(_files(in_colour, deck_pdf if design.ink.keeps_artwork else None))


def _files(design: Design, artwork_from: bytes | None) -> Iterator[tuple[str, bytes]]:
    numbers = design.print_options.printed_numbers(len(design.cards))
    most = TABLETOP.columns * TABLETOP.rows - 1  # The last place shows a card that is hidden.
    kind = _TYPES.get(design.card_options.shape, "Rectangle")
    entries: list[str] = []
    for pile in dict.fromkeys(map(design.pile, numbers)):
        back, own = f"back{'-2' * (pile == 2)}.png", [n for n in numbers if design.pile(n) == pile]
        yield back, _sheet(design, artwork_from, [], pile, 1, 1)
        for start in range(0, len(own), most):
            cards, name = own[start : start + most], f"faces-{len(entries) + 1:02}.png"
            columns, rows = _grid(len(cards) + 1)
            yield name, _sheet(design, artwork_from, cards, pile, columns, rows)
            entries.append(
                f"Type: {kind}\nFace: {name}\nBack: {back}\nWidth: {columns}\nHeight: {rows}\n"
                f"Number: {len(cards)}"
            )
    # Translators: keep that program's menus and boxes in English, as are the values below.
    how = tr(
        "In Tabletop Simulator, choose Objects, Components, Cards, Custom Deck, and type in the "
        "values below. With several sheets, do that for each, and stack them. Leave “Unique Backs” "
        "and “Back is Hidden” off: each sheet's last place shows the back."
    )
    parts = design.title, how, *entries, design.footer
    yield "README.txt", ("\n\n".join(parts) + "\n").encode()


def _grid(places: int) -> tuple[int, int]:
    """Nearly square, and at least 2 × 2."""
    columns = max(2, ceil(places**0.5), ceil(places / TABLETOP.rows))
    return columns, max(2, ceil(places / columns))


def _sheet(
    design: Design,
    artwork_from: bytes | None,
    cards: Sequence[int],
    pile: int | None,
    columns: int,
    rows: int,
) -> bytes:
    """Each card fills its whole place, since the program cuts out the shape."""
    card, document = design.card_shape, Document(design.title, design.symbols, artwork_from)
    px_per_mm = min(
        TABLETOP.pixels / columns / card.width,
        TABLETOP.pixels / rows / card.height,
        _LARGEST_PX / max(card.width, card.height),
    )
    cell = complex(int(card.width * px_per_mm), int(card.height * px_per_mm)) / 10
    page = document.add_page(columns * cell.real, rows * cell.imag)
    page.boxes([0j], page.width, page.height, design.card_options.card_color)

    def middle(place: int) -> complex:
        return complex((place % columns + 0.5) * cell.real, (place // columns + 0.5) * cell.imag)

    for place, number in enumerate(cards):
        with page.moved(middle(place), px_per_mm / 10):
            draw_front(page, design, Slot(number, 1, 0), mark_set=False)
    _draw_back(page, design, pile, middle(columns * rows - 1), cell, px_per_mm / 10)
    [picture] = pages_as_png(document.finish(), _DPI, design.credit)
    return picture


def _draw_back(
    page: Canvas, design: Design, pile: int | None, at: complex, cell: complex, scale: float
) -> None:
    back = back_form(page.document, design, 1, SetStyle(pile=pile))
    with page.clipped(rounded_box(cell.real, cell.imag, 0), at):
        page.form("Back", back, at, scale)
