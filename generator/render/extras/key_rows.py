"""Share the key's entries out among cards, in centred rows that follow a card's outline."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from generator.render.extras.card_frame import Frame

# In the size of the letters:
GUTTER, _ROW_GAP, _AIRY_GAP = 0.8, 0.35, 1.2
_GROWTHS = (1, 1.05, 1.1, 1.16, 1.23, 1.31, 1.4, 1.5, 1.6)


class Cell(NamedTuple):
    """An entry's room, in the size of the letters."""

    width: float
    drawn: float  # the height of its faces
    written: float  # and of its name


class _Row(NamedTuple):
    cells: Sequence[Cell]
    width: float
    drawn: float
    height: float


# Each entry's top middle, and the height of the faces in its row.
_Places = list[tuple[complex, float]]


@lru_cache(maxsize=4)
def arrange(frame: Frame, cells: tuple[Cell, ...], least: float) -> list[tuple[float, _Places]]:
    """Each card's size of letters and its places. They grow from `least` until it costs a card."""
    total, sizes = _cards_for(frame, cells, least), [least * each for each in _GROWTHS]
    too_large = bisect(sizes, False, 1, key=lambda size: _cards_for(frame, cells, size) > total)
    for size in sizes[too_large - 1 :: -1]:
        cards = []
        for rows in _shared_out(frame, cells, size):
            own_size, places, is_centred = _centred(frame, rows, size)
            if not is_centred and size > least:
                break
            cards.append((own_size, places))
        else:
            break
    return cards


def _shared_out(frame: Frame, cells: Sequence[Cell], size: float) -> Iterator[list[_Row]]:
    """Each card takes an even share, or more if the others could not hold the rest."""
    left = _cards_for(frame, cells, size)
    while cells:
        share, most = ceil(len(cells) / max(left, 1)), _count(_rows(frame, cells, size))
        while share < most and _cards_for(frame, cells[share:], size) >= left:
            share += 1
        first = cells[0]
        alone = _Row([first], first.width, first.drawn, first.drawn + first.written)
        yield (rows := _even_rows(frame, cells[:share], size) or [alone])
        cells, left = cells[_count(rows) :], left - 1


def _count(rows: Sequence[_Row]) -> int:
    return sum(len(row.cells) for row in rows)


def _fits(frame: Frame, width: float, height: float, top: float, size: float) -> bool:
    """An entry's upper corners are mostly empty."""
    foot = top + height * size
    return foot <= frame.bottom + 1e-6 and (width - GUTTER) * size <= frame.room(
        top + size / 2, foot
    )


def _rows(frame: Frame, cells: Sequence[Cell], size: float, most: int = 99) -> list[_Row]:
    """As many as one card holds, with at most so many to a row."""
    rows: list[_Row] = []
    top, first = frame.top, 0
    while True:
        count, width, drawn, written = 0, 0.0, 0.0, 0.0
        for cell in cells[first : first + most]:
            grown = width + cell.width, max(drawn, cell.drawn), max(written, cell.written)
            if not _fits(frame, grown[0], grown[1] + grown[2], top, size):
                break
            count, (width, drawn, written) = count + 1, grown
        if not count:
            return rows
        rows.append(_Row(cells[first : first + count], width, drawn, drawn + written))
        top, first = top + (drawn + written + _ROW_GAP) * size, first + count


def _cards_for(frame: Frame, cells: Sequence[Cell], size: float) -> int:
    """An entry too large for any card has one to itself, on which it shrinks."""
    cards = 0
    while cells:
        cards, cells = cards + 1, cells[max(1, _count(_rows(frame, cells, size))) :]
    return cards


def _even_rows(frame: Frame, cells: Sequence[Cell], size: float) -> list[_Row]:
    """Of like length, and on a tall card no fewer than fill it."""
    best = _rows(frame, cells, size)
    for most in range(max((len(row.cells) for row in best), default=0) - 1, 0, -1):
        rows = _rows(frame, cells, size, most)
        if _count(rows) < _count(best):
            break
        has_room = sum(row.height + _AIRY_GAP for row in rows) * size <= frame.bottom - frame.top
        if len(rows) == len(best) or (has_room and most * most >= len(cells)):
            best = rows
    return best


def _centred(frame: Frame, rows: list[_Row], size: float) -> tuple[float, _Places, bool]:
    """Where a long last row holds them up on a round card, they start again lower down."""
    spread, cells = _spread(frame, rows, size), [cell for row in rows for cell in row.cells]
    spare = frame.bottom - frame.top - sum(row.height + _ROW_GAP for row in rows) * size
    for share in () if spread[2] else (0.4, 0.25):
        by = share * spare
        lower = replace(frame, plate_y=frame.plate_y + by, foot_y=frame.foot_y - by)
        if _count(again := _even_rows(lower, cells, size)) == len(cells):
            return _spread(lower, again, size)
    return spread


def _spread(frame: Frame, rows: list[_Row], size: float) -> tuple[float, _Places, bool]:
    """The rows share the spare height. It tells whether the card's sides have let them."""
    while not _fits(frame, rows[0].width, rows[0].height, frame.top, size):
        size *= 0.96
    *packed, end = accumulate(((row.height + _ROW_GAP) * size for row in rows), initial=frame.top)
    spare = frame.bottom - end + _ROW_GAP * size
    gap = min(spare / (len(rows) + 1), _AIRY_GAP * size)
    above = (spare - gap * (len(rows) - 1)) / 2
    for share in (1, 0.85, 0.7, 0.5, 0.25, 0):
        placed = [(row, packed[n] + share * (above + n * gap)) for n, row in enumerate(rows)]
        if all(_fits(frame, row.width, row.height, top, size) for row, top in placed):
            break
    places = [
        (complex((right - cell.width / 2 - row.width / 2) * size, top), row.drawn)
        for row, top in placed
        for cell, right in zip(row.cells, accumulate(c.width for c in row.cells), strict=True)
    ]
    return size, places, (1 - share) * spare < 1.5 * size
