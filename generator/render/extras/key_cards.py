"""The key: every symbol with its name, on cards that fit the box."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

import fonts
from generator.basics.geometry import to_xy
from generator.design import Design
from generator.library.articles import with_articles_tied
from generator.options.card_shape import CardShape
from generator.render.card_front import SetStyle
from generator.render.pdf.document import Canvas
from generator.render.pdf.flow import draw_fitted
from generator.render.pdf.typesetting import lines_of, mirrored, more_leading, size_of_name

_KEY_CELL = 15 + 15.5j
_KEY_NAME_MM = 1.9
_KEY_INSET_MM = 3.5

_KeyCard = Sequence[tuple[int, complex]]  # symbols, with their places


def key_cards(design: Design) -> Iterator[_KeyCard]:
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


def draw_key_card(design: Design, card: _KeyCard, page: Canvas, style: SetStyle) -> None:
    width = _KEY_CELL.real - 1
    for symbol, place in card:
        name = with_articles_tied(design.symbols[symbol].called)
        middle = place - 2.3j * bool(name)
        draw_fitted(page, symbol, design.symbols[symbol].key_face, middle, complex(width - 1, 9.2))
        size = size_of_name(name, _KEY_NAME_MM, width, 2)
        first, *rest = lines_of(name, size, width, fonts.BOLD) or [""]
        for row, line in enumerate([first, " ".join(rest)]):
            at = place + (4.6 + (2.1 + _KEY_NAME_MM * more_leading()) * row) * 1j
            page.text(line, at, size, fonts.BOLD, align="centre", cut_at=width)
