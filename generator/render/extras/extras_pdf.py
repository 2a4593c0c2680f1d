"""extras.pdf: the rule cards, the key of the symbols, the vocabulary sheet and the box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

import fonts
from fonts import Family
from generator.art.face import Symbol
from generator.art.inks.face_pixels import is_photo
from generator.basics.frozen import frozen
from generator.design import Design
from generator.i18n import tr
from generator.library.articles import with_articles_tied
from generator.options.print_options import PAPERS
from generator.render.card_front import SetStyle
from generator.render.extras.box import draw_box
from generator.render.extras.extra_sheets import draw_extra_sheets
from generator.render.extras.key_cards import SET_AS_MATHS
from generator.render.extras.tin import draw_tin
from generator.render.pdf.document import GREY, NEAR_BLACK, Document
from generator.render.pdf.flow import MARGIN_MM, Flow
from generator.render.pdf.typesetting import LINE_HEIGHT, display_family, ems, lines_of, overhang_of
from generator.render.theme.theme import theme_of
from generator.text.shaping import in_font

_TEXT_MM, _DRAWN_TEXT_MM, _PICTURE_BOX = 4.2, 5.5, complex(1.3 * 11, 11)
_SPACE_MM, _GUTTER_MM, _PADDING_MM = 7.0, 10.0, 1.6
_LINE_COLOUR = "#d0d5dd"


def render_extras(design: Design, deck_pdf: bytes) -> bytes:
    title = tr("{title}: rules, key and box", title=design.title)
    document = Document(title, design.symbols, deck_pdf, design.inking)
    document.stretch = design.print_options.stretch
    if design.print_options.backs == "duplex":
        document.ask_for_duplex(design.print_options.duplex_flip)
    draw_extra_sheets(document, design)
    with document.on_one_side():
        if _has_vocabulary(design):
            _draw_vocabulary(document, design)
        for style in SetStyle.of_each_set(design.print_options):
            (draw_tin if design.print_options.box == "tin" else draw_box)(document, design, style)
    return document.finish()


def _has_vocabulary(design: Design) -> bool:
    """One set of nothing but pictures has all that it needs in the key."""
    faces = [face for symbol in design.symbols for face in symbol.faces]
    if any(face.parts and is_photo(face) for face in faces):  # People's names are no vocabulary.
        return False
    return (
        design.print_options.copies > 1
        or len(faces) > len(design.symbols)
        or any(f.is_word for f in faces)
    )


def _draw_vocabulary(document: Document, design: Design) -> None:
    """A row for each symbol, with its first faces beside its second ones."""
    flow = Flow(document, PAPERS[design.print_options.paper], design.footer)
    theme = theme_of(design)
    title, colour = design.title, NEAR_BLACK if design.ink.is_colourless else theme.palette.dark
    flow.text(title, 8, family=display_family(title, theme.font), colour=colour)
    flow.text(tr("Vocabulary"), colour=GREY)
    flow.y += 4
    symbols = design.symbols
    words = (word for symbol in symbols for word in symbol.label.split())
    is_narrow = max(len(s.faces) for s in symbols) <= 4 and max(map(len, words), default=0) <= 22
    columns = int(flow.width / 85) if is_narrow else 1
    width = (flow.width + _GUTTER_MM) / columns - _GUTTER_MM
    sides = _sides(symbols, width, design.deal_options.font)
    second = sides[-1]
    heights = [max(side.height(n) for side in sides) + 2 * _PADDING_MM for n in range(len(symbols))]
    for symbol, column, y in _row_places(flow, heights, columns):
        top, down = complex(flow.left + column * (width + _GUTTER_MM), y), 1j * heights[symbol]
        for side in sides:
            side.draw(flow, symbol, top + down / 2)
        flow.page.line([flow.at(top.real + x, y) + down for x in (0, width)], _LINE_COLOUR)
        if second.rows[symbol]:
            between = flow.at(top.real + second.left - _SPACE_MM / 2, y)
            flow.page.line([between, between + down], _LINE_COLOUR)


@frozen
class _Item:
    """A face to draw, or else a text."""

    size: complex
    face: int | None = None
    text: str = ""
    text_mm: float = 0
    family: Family = fonts.BOLD


@frozen
class _Side:
    """One part of the table. Faces stand in even columns, so that two sums never read as one."""

    left: float
    pitch: float
    rows: list[list[list[_Item]]]  # each symbol's lines

    @classmethod
    def of(cls, rows: list[list[_Item]], left: float, room: float) -> "_Side":
        pitch = _SPACE_MM + max((i.size.real for r in rows if len(r) > 1 for i in r), default=0)
        across = max(1, int((room + _SPACE_MM) / pitch))
        lines = [[row[at : at + across] for at in range(0, len(row), across)] for row in rows]
        return cls(left, pitch, lines)

    def height(self, symbol: int) -> float:
        return sum(max(item.size.imag for item in line) for line in self.rows[symbol])

    def draw(self, flow: Flow, symbol: int, middle: complex) -> None:
        """`middle` is that of the edge at which the row starts."""
        corner = middle + self.left - 0.5j * self.height(symbol)
        for line in self.rows[symbol]:
            height = max(item.size.imag for item in line)
            for place, item in enumerate(line):
                size, em = item.size, item.text_mm
                at = corner + complex(place * self.pitch, (height - size.imag) / 2)
                if item.face is None:
                    start = flow.at(at.real, at.imag + 1.05 * em)
                    flow.page.paragraph(item.text, start, em, size.real + 0.1, item.family)
                else:
                    centre = flow.at(at.real + size.real / 2, at.imag + size.imag / 2)
                    flow.fitted(symbol, item.face, centre, size.real, size.imag, 1)
            corner += 1j * height


def _row_places(flow: Flow, heights: list[float], columns: int) -> Iterator[tuple[int, int, float]]:
    """Each row with its column and its top, turning pages. The last page's columns are even."""
    row = 0
    while row < len(heights):
        if row:
            flow.new_page()
        room = flow.paper[1] - MARGIN_MM - flow.y
        for column in range(columns):
            used, even = 0.0, sum(heights[row:]) / (columns - column) - 1
            while row < len(heights) and used < even and (not used or used + heights[row] <= room):
                yield row, column, flow.y + used
                used, row = used + heights[row], row + 1


def _sides(symbols: Sequence[Symbol], width: float, font: str) -> list[_Side]:
    """First faces and second faces. Pairs' pictures come before both, in a column of their own."""
    pictures: list[list[_Item]] = [[] for _ in symbols]
    if any(s.illustrated and len(s.faces) > 2 for s in symbols):
        pictures = [[_Item(_PICTURE_BOX, len(s.faces) - 1)] * s.illustrated for s in symbols]
        symbols = [replace(s, faces=s.named_faces, illustrated=False) for s in symbols]
    indent = (_PICTURE_BOX.real + _SPACE_MM / 2) * any(pictures)
    width -= indent
    as_text = not any(SET_AS_MATHS.search(f.name) for s in symbols for f in s.faces if f.em)

    def firsts(room: float) -> list[list[_Item]]:
        return [[_item(s, face, room, as_text, font) for face in range(s.firsts)] for s in symbols]

    def seconds(room: float) -> list[list[_Item]]:
        """A picture with no word among its faces gets its name."""
        return [
            [_item(s, face, room, as_text, font) for face in range(s.firsts, len(s.faces))]
            + ([_text(s.called, room, font)] if s.called and not any(f.em for f in s.faces) else [])
            for s in symbols
        ]

    left, right = (
        max(sum(item.size.real + _SPACE_MM for item in row) for row in side(width))
        for side in (firsts, seconds)
    )
    room = (width - _SPACE_MM) * (min(max(left / (left + right), 0.2), 0.8) if right else 1)
    rest = max(width - room - _SPACE_MM, 1)
    return [
        _Side.of(pictures, 0, indent),
        _Side.of(firsts(room), indent, room),
        _Side.of(seconds(rest), indent + room + _SPACE_MM, rest),
    ]


def _item(symbol: Symbol, index: int, room: float, as_text: bool, font: str) -> _Item:
    face = symbol.faces[index]
    if face.em and as_text:
        return _text(face.name, room, font)
    outline = face.silhouette.outline
    if not face.em:
        return _Item(complex(min(_PICTURE_BOX.real, room), _PICTURE_BOX.imag), index)
    size = complex(np.ptp(outline.real), np.ptp(outline.imag))
    return _Item(size * min(_DRAWN_TEXT_MM / face.em, room / size.real), index)


def _text(text: str, room: float, font: str) -> _Item:
    text, family = with_articles_tied(text), in_font(text, font, fonts.BOLD)
    width = partial(ems, family=family)
    longest = max(1, *map(width, text.split(" ")))

    # A long word shrinks before it breaks.
    size = min(max(0.98 * room / longest, 0.6 * _TEXT_MM), _TEXT_MM)
    lines = lines_of(text, size, room, family) or [""]
    height = sum(LINE_HEIGHT + sum(overhang_of(line, family)) for line in lines)
    return _Item(size * complex(max(map(width, lines)), height), None, text, size, family)
