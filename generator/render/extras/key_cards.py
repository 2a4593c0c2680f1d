"""The key: every symbol once, with its name, on cards that fit the box.

An entry is measured in the size of its name's letters, which grow until they would cost a card.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, inf

import numpy as np

import fonts
from fonts import Family
from generator.art.face import Face, Symbol
from generator.design import Design
from generator.i18n import tr
from generator.library.articles import with_articles_tied
from generator.render.card_front import SetStyle
from generator.render.extras.card_frame import SMALLEST_TEXT_MM, Frame, draw_frame, frame_of
from generator.render.pdf.document import Canvas
from generator.render.pdf.flow import draw_fitted
from generator.render.pdf.typesetting import mirrored, more_leading, overhang_of
from generator.render.pdf.word_wrap import even_lines, filled_lines, longest_word
from generator.text.file_names import with_capitals
from generator.text.shaping import in_font

_PICTURE, _NAMELESS_PICTURE, _WORD, _SIGN = 5.4 + 4.5j, 5.8 + 5.8j, 1.35, 2.0
_NARROWEST, _GUTTER, _LEADING, _UNDER_PICTURE, _ROW_GAP = 5.6, 0.8, 1.15, 0.2, 0.35
_AROUND_A_FACE, _AIRY_GAP = 0.4 + 0.3j, 1.2
_MOST_GROWTH, _MOST_DRAWN = 1.6, 3
SET_AS_MATHS = re.compile(r"\d ?[/⁄] ?\d|[\^√∛∜]|sqrt")  # which a line of text cannot show


@dataclass(frozen=True)
class _Entry:
    symbol: int
    faces: list[tuple[int, complex]]  # side by side, each with its box
    lines: list[tuple[str, Family, float]]  # each with its baseline, under the faces
    width: float

    @property
    def drawn(self) -> float:
        """The height of its faces."""
        return max(box.imag for _, box in self.faces)

    @property
    def written(self) -> float:
        return self.lines[-1][2] + 0.3 if self.lines else 0


_Row = Sequence[_Entry]


@dataclass(frozen=True)
class KeyCard:
    size: float
    rows: list[tuple[float, _Row]]  # each with its top
    is_centred: bool
    number: int = 1
    total: int = 1


def key_cards(design: Design) -> list[KeyCard]:
    frame = frame_of(design.card_shape)
    least = max(2.3 * (frame.across / 85) ** 0.6, SMALLEST_TEXT_MM)
    widest = 0.95 * frame.room(frame.top, 0.6 * frame.bottom) / least
    entries = _entries(design.symbols, design.deal_options.font, widest)
    total = _cards_for(frame, entries, least)
    sizes = np.linspace(least, _MOST_GROWTH * least, 16).tolist()
    too_large = bisect(sizes, False, 1, key=lambda size: _cards_for(frame, entries, size) > total)
    for size in sizes[too_large - 1 :: -1]:
        cards = list(_shared_out(frame, entries, size))
        if all(card.is_centred for card in cards):
            break
    return [replace(card, number=n, total=len(cards)) for n, card in enumerate(cards, 1)]


def _shared_out(frame: Frame, entries: _Row, size: float) -> Iterator[KeyCard]:
    """Each card takes an even share, or more if the others could not hold the rest."""
    while entries:
        left = _cards_for(frame, entries, size)
        share, most = ceil(len(entries) / left), _count(_rows(frame, entries, size))
        while share < most and _cards_for(frame, entries[share:], size) >= left:
            share += 1
        rows = _even_rows(frame, entries[:share], size) or [entries[:1]]
        yield _placed(frame, rows, size)
        entries = entries[_count(rows) :]


def draw_key_card(design: Design, card: KeyCard, page: Canvas, style: SetStyle) -> None:
    count = tr("{number} of {total}", number=card.number, total=card.total)
    feet = [count] if card.total > 1 else [" ".join(design.title.split()), ""]
    draw_frame(page, design, style, tr("The symbols"), feet)
    size = card.size
    for top, row in card.rows:
        left = -sum(entry.width for entry in row) / 2
        for entry in row:
            foot = _drawn(row) if entry.lines else (_height(row) + entry.drawn) / 2
            _draw_entry(
                page, entry, complex((left + entry.width / 2) * size, top + foot * size), size
            )
            left += entry.width


def _draw_entry(page: Canvas, entry: _Entry, at: complex, size: float) -> None:
    """`at` lies between its faces and its name."""
    left = -sum(box.real for _, box in entry.faces) / 2
    for face, box in entry.faces:
        middle = mirrored(at + complex(left + box.real / 2, -entry.drawn / 2) * size, 0)
        draw_fitted(page, entry.symbol, face, middle, (box - _AROUND_A_FACE) * size, tallest_em=9)
        left += box.real
    for line, family, y in entry.lines:
        page.text(line, mirrored(at + 1j * y * size, 0), size, family, align="centre")


def names_in_key(symbols: Sequence[Symbol]) -> list[list[str]]:
    """Each symbol's names. Pictures whose files come to the same name are numbered."""
    names = [symbol.names for symbol in symbols]
    own = [n for n, s in enumerate(symbols) if names[n] and s.is_named_by_its_file]
    uses = Counter(name.casefold() for each in names for name in each)
    seen: Counter[str] = Counter()
    for n in own:
        if uses[folded := names[n][0].casefold()] > 1:
            seen[folded] += 1
            names[n] = [f"{names[n][0]} {seen[folded]}"]
    for n, symbol in enumerate(symbols if own else ()):  # Beside "Mia", "balloon" looks a slip.
        if symbol.library_name and len(symbol.faces) == 1:
            names[n] = [with_capitals(name) for name in names[n]]
    return names


def _entries(symbols: Sequence[Symbol], font: str, widest: float) -> list[_Entry]:
    """Most are equally wide, so that they stand in columns."""
    parts = [
        (n, faces, _captions(symbol, faces, names, font))
        for n, (symbol, names) in enumerate(zip(symbols, names_in_key(symbols), strict=True))
        for faces in [_faces_to_draw(symbol)]
    ]
    boxes = [_boxes(symbols[n], faces, bool(words), widest) for n, faces, words in parts]
    needs = [
        max(sum(box.real for box in row), *(_width_for(*each) for each in words), _NARROWEST)
        for row, (_, _, words) in zip(boxes, parts, strict=True)
    ]
    usual = sorted(needs)[int(0.8 * len(needs))]
    entries = []
    for (n, faces, words), row, need in zip(parts, boxes, needs, strict=True):
        width = min(max(need, usual), widest - _GUTTER)
        lines, y = [], _UNDER_PICTURE + 0.85
        for text, family in words:
            for line in even_lines(text, width + 0.01, family)[0]:
                above, below = overhang_of(line, family)
                lines.append((line, family, y + above))
                y += above + _LEADING + more_leading() + below
        entries.append(_Entry(n, list(zip(faces, row, strict=True)), lines, width + _GUTTER))
    return entries


def _faces_to_draw(symbol: Symbol) -> list[int]:
    """Its pictures, or else the word that stands for it. The other words are written under."""
    faces = [(n, face.alone) for n, face in enumerate(symbol.faces)]
    pictures = [n for n, face in faces if not face.em]
    maths = [n for n, face in faces if face.em and SET_AS_MATHS.search(face.name)]
    # Several sums stand under their one total.
    chief = symbol.firsts if symbol.firsts > 1 and len(faces) == symbol.firsts + 1 else 0
    return list(dict.fromkeys([*(pictures or [chief]), *maths]))[:_MOST_DRAWN]


def _captions(
    symbol: Symbol, drawn: list[int], names: list[str], font: str
) -> list[tuple[str, Family]]:
    """The first is bold. No word that is drawn is written too."""
    shown = {face.name for face in (symbol.faces[n].alone for n in drawn) if face.em}
    texts = [with_articles_tied(name) for name in names if name not in shown]
    # Among sums a slash would read as a division, and a break inside one as two.
    if len(texts) > 2:
        texts = ["; ".join(t.replace(" ", "\u00a0") if len(t) < 12 else t for t in texts)]
    return [
        (text, in_font(text, font, fonts.REGULAR if n else fonts.BOLD))
        for n, text in enumerate(texts)
    ]


def _width_for(text: str, family: Family) -> float:
    """Two lines will hold a name, and more a sentence."""
    whole = filled_lines(text, inf, family)[1]
    if whole <= _NARROWEST:
        return whole
    return even_lines(text, max(min(0.62 * whole, 13), longest_word(text, family)), family)[1]


def _boxes(symbol: Symbol, faces: list[int], is_named: bool, widest: float) -> list[complex]:
    boxes = [_box(symbol.faces[n].alone, is_named or len(faces) > 1) for n in faces]
    scale = min(1, (widest - _GUTTER) / sum(box.real for box in boxes))
    return [box * scale for box in boxes]


def _box(face: Face, is_named: bool) -> complex:
    if not face.em:
        return _PICTURE if is_named else _NAMELESS_PICTURE
    outline = face.silhouette.outline
    size = complex(np.ptp(outline.real), np.ptp(outline.imag))
    return size * (_WORD if face.is_word else _SIGN) / face.em + _AROUND_A_FACE


def _drawn(row: _Row) -> float:
    """The height of the faces that have a name under them."""
    return max((entry.drawn for entry in row if entry.lines), default=0)


def _height(row: _Row) -> float:
    named = _drawn(row) + max(entry.written for entry in row)
    return max(named, *(entry.drawn for entry in row))


def _count(rows: Sequence[_Row]) -> int:
    return sum(map(len, rows))


def _fits(frame: Frame, row: _Row, top: float, size: float) -> bool:
    """An entry's corners are mostly empty."""
    foot, width = top + _height(row) * size, sum(entry.width for entry in row) - _GUTTER
    return foot <= frame.bottom + 1e-6 and width * size <= frame.room(top + size / 2, foot)


def _rows(frame: Frame, entries: _Row, size: float, most: int = 99) -> list[_Row]:
    """As many entries as one card holds, with at most so many to a row."""
    rows: list[_Row] = []
    top, first = frame.top, 0
    while True:
        last = first
        while last < min(first + most, len(entries)) and _fits(
            frame, entries[first : last + 1], top, size
        ):
            last += 1
        if last == first:
            return rows
        rows.append(entries[first:last])
        top, first = top + (_height(rows[-1]) + _ROW_GAP) * size, last


def _cards_for(frame: Frame, entries: _Row, size: float) -> int:
    """An entry too large for any card has one to itself, on which it shrinks."""
    cards = 0
    while entries:
        cards, entries = cards + 1, entries[max(1, _count(_rows(frame, entries, size))) :]
    return cards


def _even_rows(frame: Frame, entries: _Row, size: float) -> list[_Row]:
    """Of like length, and on a tall card no fewer than fill it."""
    best = _rows(frame, entries, size)
    for most in range(max(map(len, best), default=0) - 1, 0, -1):
        rows = _rows(frame, entries, size, most)
        tall = sum(_height(row) + _AIRY_GAP for row in rows) * size
        if _count(rows) < _count(best) or (
            len(rows) > len(best) and tall > frame.bottom - frame.top
        ):
            break
        if most * most >= len(entries) or len(rows) == len(best):
            best = rows
    return best


def _placed(frame: Frame, rows: list[_Row], size: float) -> KeyCard:
    """The rows share the spare height, as far as the card's sides let them."""
    while not _fits(frame, rows[0], frame.top, size):
        size *= 0.96
    heights = np.array([_height(row) + _ROW_GAP for row in rows]) * size
    packed = frame.top + np.cumsum(heights) - heights
    spare = frame.bottom - frame.top - heights.sum() + _ROW_GAP * size
    gap = min(spare / (len(rows) + 1), _AIRY_GAP * size)
    shifts = (spare - gap * (len(rows) - 1)) / 2 + gap * np.arange(len(rows))
    for share in np.linspace(1, 0, 9):
        placed = list(zip((packed + share * shifts).tolist(), rows, strict=True))
        if all(_fits(frame, row, top, size) for top, row in placed):
            break
    return KeyCard(size, placed, is_centred=(1 - share) * spare < size)
