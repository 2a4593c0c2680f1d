"""The key: every symbol once, with its name, on cards that fit the box.

An entry is measured in the size of its name's letters.
"""

import re
from collections import Counter
from collections.abc import Sequence
from math import inf

import numpy as np

import fonts
from fonts import Family
from generator.art.face import Face, Raster, Symbol
from generator.basics.frozen import frozen
from generator.design import Design, once_a_design
from generator.i18n import tr
from generator.library.articles import with_articles_tied
from generator.render.card_front import SetStyle
from generator.render.extras.card_frame import SMALLEST_TEXT_MM, draw_frame, frame_of
from generator.render.extras.key_rows import GUTTER, Cell, arrange
from generator.render.pdf.document import Canvas
from generator.render.pdf.flow import draw_fitted
from generator.render.pdf.typesetting import mirrored, more_leading, overhang_of
from generator.render.pdf.word_wrap import even_lines, filled_lines, longest_word
from generator.text.file_names import told_apart, with_capitals
from generator.text.shaping import in_font

_PICTURE, _PHOTO, _WORD, _SIGN = 5.4 + 4.5j, 7 + 6.6j, 1.35, 2.0
_SMALL_PHOTO, _FULL_SIZE_MM = 5.2 + 5j, 63
_NARROWEST, _LEADING, _UNDER_PICTURE = 5.6, 1.15, 0.2
_AROUND_A_FACE = 0.4 + 0.3j
_MOST_DRAWN, _ALBUM = 3, 4
SET_AS_MATHS = re.compile(r"\d ?[/⁄] ?\d|[\^√∛∜]|sqrt")  # which a line of text cannot show


@frozen
class _Entry:
    symbol: int
    faces: tuple[tuple[int, complex], ...]  # side by side, each with its box
    lines: tuple[tuple[str, Family, float], ...]  # each with its baseline, under the faces
    cell: Cell
    hangs: bool  # from its row's top, so that an underlined 6 stands level with a 7


@frozen
class KeyCard:
    number: int
    total: int
    size: float
    entries: list[tuple[_Entry, complex]]  # each with the point between its faces and its name


@once_a_design
def key_cards(design: Design) -> list[KeyCard]:
    frame = frame_of(design.card_shape)
    least = max(2.3 * (frame.across / 85) ** 0.6, SMALLEST_TEXT_MM)
    widest = 0.95 * frame.room(frame.top, 0.6 * frame.bottom) / least
    symbols = design.symbols
    is_album = 3 * sum(isinstance(s.faces[0].art, Raster) for s in symbols) > len(symbols)
    shrunk = min(1, frame.across / _FULL_SIZE_MM)  # The letters cannot shrink, so pictures must.
    # Photos are larger, unless smaller ones would all go on one card.
    for picture in (_PHOTO, _SMALL_PHOTO, _PHOTO) if is_album else (_PICTURE,):
        entries = _entries(symbols, design.deal_options.font, widest, shrunk * picture)
        cards = arrange(frame, tuple(entry.cell for entry in entries), least)
        if len(cards) == 1 or (len(cards) > 2 and picture == _PHOTO):
            break
    waiting = iter(entries)
    return [
        KeyCard(number, len(cards), size, [_placed(next(waiting), size, *at) for at in places])
        for number, (size, places) in enumerate(cards, 1)
    ]


def _placed(entry: _Entry, size: float, top: complex, drawn: float) -> tuple[_Entry, complex]:
    return entry, top + 1j * size * (entry.cell.drawn if entry.hangs else drawn)


def draw_key_card(design: Design, card: KeyCard, page: Canvas, style: SetStyle) -> None:
    count = tr("{number} of {total}", number=card.number, total=card.total)
    feet = [count] if card.total > 1 else [" ".join(design.title.split()), ""]
    with page.grouped():
        draw_frame(page, design, style, tr("The symbols"), feet)
        for entry, at in card.entries:
            for line, family, y in entry.lines:
                start = mirrored(at + 1j * y * card.size, 0)
                page.text(line, start, card.size, family, align="centre")
    for entry, at in card.entries:
        _draw_faces(page, entry, at, card.size)


def _draw_faces(page: Canvas, entry: _Entry, at: complex, size: float) -> None:
    left = -sum(box.real for _, box in entry.faces) / 2
    for face, box in entry.faces:
        middle = mirrored(at + complex(left + box.real / 2, -entry.cell.drawn / 2) * size, 0)
        draw_fitted(page, entry.symbol, face, middle, (box - _AROUND_A_FACE) * size, tallest_em=9)
        left += box.real


def names_in_key(symbols: Sequence[Symbol]) -> list[list[str]]:
    """Each symbol's names. Those that come from files are told apart.

    Many of them, as in "wedding-041" and "wedding-042", are named after their album: no name.
    """
    names = [symbol.names for symbol in symbols]
    files = {n: names[n][0] for n, s in enumerate(symbols) if names[n] and s.is_named_by_its_file}
    others = (name for n, each in enumerate(names) if n not in files for name in each)
    stems = {n: name.rstrip("0123456789 ").casefold() for n, name in files.items()}
    albums = {stem for stem, count in Counter(stems.values()).items() if stem and count >= _ALBUM}
    for n, name in zip(files, told_apart(list(files.values()), others), strict=True):
        names[n] = [] if stems[n] in albums and len(symbols[n].faces) == 1 else [name]
    own = any(names[n] for n in files)
    for n, symbol in enumerate(symbols if own else ()):  # Beside "Mia", "balloon" looks a slip.
        if symbol.library_name and len(symbol.faces) == 1:
            names[n] = [with_capitals(name) for name in names[n]]
    return names


def _entries(symbols: Sequence[Symbol], font: str, widest: float, picture: complex) -> list[_Entry]:
    """Most are equally wide, so that they stand in columns."""
    are_sums = any(symbol.firsts > 1 for symbol in symbols)
    parts = [
        (n, faces, _captions(symbol, faces, names, font, are_sums))
        for n, (symbol, names) in enumerate(zip(symbols, names_in_key(symbols), strict=True))
        for faces in [_faces_to_draw(symbol, are_sums)]
    ]
    # Those with nothing written under them stand together.
    parts.sort(key=lambda part: not part[2])
    boxes = [_boxes(symbols[n], faces, picture, widest) for n, faces, _ in parts]
    narrowest = min(_NARROWEST, 1.1 * picture.real)
    needs = [
        max(sum(box.real for box in row), *(_width_for(*each) for each in words), narrowest)
        for row, (_, _, words) in zip(boxes, parts, strict=True)
    ]
    usual = sorted(needs)[int(0.8 * len(needs))]
    entries = []
    for (n, faces, words), row, need in zip(parts, boxes, needs, strict=True):
        width = min(max(need, usual), widest - GUTTER)
        lines, y = [], _UNDER_PICTURE + 0.85
        for text, family in words:
            for line in even_lines(text, width + 0.01, family)[0]:
                above, below = overhang_of(line, family)
                lines.append((line, family, y + above))
                y += above + _LEADING + more_leading() + below
        cell = Cell(
            width + GUTTER, max(box.imag for box in row), lines[-1][2] + 0.3 if lines else 0
        )
        first = symbols[n].faces[faces[0]].alone
        hangs = bool(first.em) and not (lines and first.is_word) and len(faces) == 1
        entries.append(_Entry(n, tuple(zip(faces, row, strict=True)), tuple(lines), cell, hangs))
    return entries


def _faces_to_draw(symbol: Symbol, are_sums: bool) -> list[int]:
    """Its pictures, or else the word that stands for it. The other words are written under."""
    faces = [(n, face.alone) for n, face in enumerate(symbol.faces)]
    pictures = [n for n, face in faces if not face.em]
    maths = [n for n, face in faces if face.em and SET_AS_MATHS.search(face.name)]
    # Several sums stand under their one total.
    chief = symbol.firsts if are_sums and len(faces) == symbol.firsts + 1 else 0
    return list(dict.fromkeys([*(pictures or [chief]), *maths]))[:_MOST_DRAWN]


def _captions(
    symbol: Symbol, drawn: list[int], names: list[str], font: str, are_sums: bool
) -> list[tuple[str, Family]]:
    """The first is bold. No word that is drawn is written too."""
    shown = {face.name for face in (symbol.faces[n].alone for n in drawn) if face.em}
    texts = [with_articles_tied(name) for name in names if name not in shown]
    # Among sums a slash would read as a division, and a break inside one as two.
    if len(texts) > (1 if are_sums else 2):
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


def _boxes(symbol: Symbol, faces: list[int], picture: complex, widest: float) -> list[complex]:
    boxes = [_box(symbol.faces[n].alone, picture) for n in faces]
    scale = min(1, (widest - GUTTER) / sum(box.real for box in boxes))
    return [box * scale for box in boxes]


def _box(face: Face, picture: complex) -> complex:
    if not face.em:
        return picture
    outline = face.silhouette.outline
    size = complex(np.ptp(outline.real), np.ptp(outline.imag))
    return size * (_WORD if face.is_word else _SIGN) / face.em + _AROUND_A_FACE
