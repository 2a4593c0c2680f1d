"""poster.pdf: the deck as a square, with the steps for laying it out on a table."""

import re
from collections import Counter
from collections.abc import Sequence
from math import ceil

import fonts
from fonts import Family
from generator.basics.colours import WHITE
from generator.design import Design, Placement
from generator.i18n import tr, trc
from generator.library.emoji_art import credits_in, translated_credit
from generator.options.card_shape import circle, rounded_box
from generator.options.print_options import PAPERS
from generator.plane.square import SquareInWords
from generator.render.pdf.document import GREY, NEAR_BLACK, Canvas, Document
from generator.render.pdf.typesetting import LINE_HEIGHT, ems, lines_of, mirrored, more_leading

_WIDTH, _MARGIN = 210.0, 14.0  # Every paper is drawn as if it were this wide.
_ROOM = _WIDTH - 2 * _MARGIN
_ACCENT, _SUN, _PALE, _TINT, _EDGE = "#5134d6", "#ffd23f", "#ffeea8", "#efebff", "#8d88a3"
_STEP_SIZE, _SMALLEST_WORDS = 3.2, 1.5
_AFTER_A_COMMA = re.compile("(?<=[,،、，]) ?")


def render_poster(
    title: str,
    names: Sequence[str],
    lines: Sequence[Sequence[int]],
    labels: Sequence[str | None],
    paper: str = "a4",
    design: Design | None = None,
    deck_pdf: bytes | None = None,
) -> bytes:
    """`lines` is a whole plane of order 2 or more. A design's cards are its first lines."""
    tableau = SquareInWords(names, lines, labels)
    # The poster explains by colour, so it borrows no artwork that is in another ink.
    artwork_from = deck_pdf if design and design.ink.keeps_artwork else None
    # Translators: the cards of a whole deck can be laid out as a square.
    document = Document(
        tr("{title}: the square", title=title), design.symbols if design else (), artwork_from
    )
    page = document.add_page(*PAPERS[paper])
    scale = page.width / _WIDTH
    foot = page.height / scale - 9
    steps = tableau.steps()
    heights = [
        len(lines_of(step, _STEP_SIZE, _ROOM - 8)) * _STEP_SIZE * LINE_HEIGHT for step in steps
    ]
    steps_top = foot - 12 - sum(heights) - 1.5 * len(steps)
    with page.moved(0, scale):
        page.text(title, _at(0, 20), 9, fonts.DISPLAY, cut_at=_ROOM)
        lead = tr("The whole deck as a square: every row and every column shares a symbol.")
        page.text(lead, _at(0, 27), 3.6, colour=GREY, within=_ROOM)
        _Picture(page, tableau, design, 31, steps_top - 4).draw()
        page.text(
            tr("Lay it out on a table"), _at(0, steps_top + 3), 5, fonts.DISPLAY, within=_ROOM
        )
        y = steps_top + 9.5
        for number, (step, height) in enumerate(zip(steps, heights, strict=True), 1):
            page.shape(circle(5), _at(2.5, y - 1.1), fill=_SUN)
            page.text(str(number), _at(2.5, y), 3.2, fonts.DISPLAY, align="centre")
            page.paragraph(step, _at(8, y), _STEP_SIZE, _ROOM - 8)
            y += height + 1.5
        plain = [*map(translated_credit, credits_in([title, *names])), tr("Made with Onematch")]
        credit = design.footer if design else " · ".join(plain)
        page.text(credit, _at(0, foot + 1), 2.5, colour=GREY, within=_ROOM)
    return document.finish()


def _at(indent: float, y: float) -> complex:
    """For text. The square is never mirrored, since the steps speak of its left and right."""
    return mirrored(complex(_MARGIN + indent, y), _WIDTH)


class _Picture:
    """The square with its headings, and the set-aside cards in a row beneath."""

    def __init__(
        self, page: Canvas, tableau: SquareInWords, design: Design | None, top: float, bottom: float
    ) -> None:
        self.page, self.tableau, self.design = page, tableau, design
        order = tableau.square.order
        self.head = min(18.0, 100 / (order + 1)) * (1 if design else 0.6)
        height = bottom - top - self.head - 24  # The rest is two lines of text and the captions.
        self.high = min(_ROOM, height) / (order + 1)
        self.wide = self.high if design else _ROOM / (order + 1)
        self.top = top + (height - self.high * (order + 1)) / 2
        # The line through the corner comes last, as it looks straight in any square.
        first, *others = tableau.directions[2].symbols
        gaps = Counter(symbol for card in tableau.absent for symbol in tableau.lines[card])
        self.lit = min([*others, first], key=lambda symbol: gaps[symbol])

    def draw(self) -> None:
        tableau, page, wide, high = self.tableau, self.page, self.wide, self.high
        order, head = tableau.square.order, self.head
        side = head if self.design else min(wide, 28)
        corner = complex((_WIDTH - order * wide + side) / 2, self.top + head)
        rows, columns = tableau.directions[:2]
        for index, row in enumerate(tableau.square.grid):
            x, y = (index + 0.5) * wide, (index + 0.5) * high
            self._heading(rows.symbols[index], corner + complex(-side / 2, y), side, high)
            self._heading(columns.symbols[index], corner + complex(x, -head / 2), wide, head)
            for column, card in enumerate(row):
                self._card(card, corner + complex((column + 0.5) * wide, y))
        under = complex(_WIDTH / 2, corner.imag + order * high + 5)
        lit = tr("In yellow: the cards with “{symbol}”", symbol=tableau.names[self.lit])
        page.text(lit, under, 3.2, colour=_ACCENT, align="centre", within=_ROOM)
        aside = tr(
            "Set aside: the cards with “{symbol}”", symbol=tableau.names[tableau.square.infinity]
        )
        page.text(aside, under + 8j, 4.2, fonts.DISPLAY, NEAR_BLACK, "centre", _ROOM)
        pitch = min(_ROOM / (order + 1), 1.3 * wide)
        size = min(3.0, pitch / 6)
        for index, direction in enumerate(tableau.directions):
            top = under + complex((index - order / 2) * pitch, 10.5)
            self._card(direction.card, top + 0.5j * high)
            for line, words in enumerate(_AFTER_A_COMMA.split(direction.title, 1)):
                at = top + 1j * (high + size * (1.15 + (1.15 + more_leading()) * line))
                page.text(words, at, size, fonts.BOLD, align="centre", within=0.94 * pitch)

    def _heading(self, symbol: int, centre: complex, width: float, height: float) -> None:
        least = min(width, height)
        self.page.shape(rounded_box(0.92 * width, 0.92 * height, least / 7), centre, fill=_TINT)
        if self.design:
            face = min(self.design.symbols[symbol].joined, default=0)
            self.page.symbol(Placement(symbol, face, centre, 0.84 * least, 0))
        else:
            self._word(symbol, centre, 0.86 * width, min(4.5, self.wide / 7), fonts.BOLD)

    def _card(self, card: int, centre: complex) -> None:
        page, wide, high, label = self.page, self.wide, self.high, self.tableau.labels[card]
        line, rim = self.tableau.lines[card], 0.08 * high
        if self.lit in line:
            page.shape(rounded_box(wide, high, high / 7), centre, fill=_SUN)
        if self.design and label is not None:
            self._real_card(self.design, card, centre)
            return
        box = circle(high - rim) if self.design else rounded_box(wide - rim, high - rim, high / 10)
        dash = (high / 20, high / 25) if label is None else ()
        page.shape(box, centre, fill=_PALE if self.lit in line else WHITE, stroke=_EDGE, dash=dash)
        columns = 1 if len(line) < 6 else 2
        rows = ceil(len(line) / columns)
        size = min(5.5, 0.72 * high / (rows + 1))
        if self.design or size < _SMALLEST_WORDS:  # A row and a column name the card anyway.
            size = high / (7 if label is None else 3.5)
            self._label(label, centre + 0.35j * size, size, 0.85 * wide)
            return
        top, each = centre - 0.575j * size * rows, 0.9 * wide / columns
        self._label(label, top + 0.35j * size, size, 0.8 * wide)
        for index, symbol in enumerate(line):
            row, column = divmod(index, columns)
            at = top + complex((column - (columns - 1) / 2) * each, 1.15 * size * (row + 1))
            self._word(symbol, at, each, size, fonts.BOLD if symbol == self.lit else fonts.REGULAR)

    def _label(self, label: str | None, at: complex, size: float, width: float) -> None:
        if label is not None:
            self.page.text(label, at, size, fonts.BOLD, GREY, "centre", cut_at=width)
        else:
            absent = trc("a card", "not printed") if self.design else trc("a card", "missing")
            self.page.text(absent, at, size, fonts.BOLD, GREY, "centre", width)

    def _real_card(self, design: Design, card: int, centre: complex) -> None:
        page, shape = self.page, design.card_shape
        scale = 0.92 * self.high / max(shape.width, shape.height)
        with page.moved(centre, scale):
            page.shape(shape.path, fill=design.card_options.card_color)
            for placed in design.cards[card]:
                if placed.symbol == self.lit:
                    with page.clipped(shape.path):
                        page.shape(circle(1.05 * placed.diameter), placed.center, fill=_PALE)
            page.shape(shape.path, stroke=_EDGE, width=0.2 / scale)
            for placed in design.cards[card]:
                is_lit = placed.symbol == self.lit
                page.symbol(placed, ground=WHITE if is_lit else design.card_options.card_color)

    def _word(self, symbol: int, at: complex, width: float, size: float, family: Family) -> None:
        name, colour = self.tableau.names[symbol], _ACCENT if symbol == self.lit else NEAR_BLACK
        fitted = max(0.6 * size, min(size, 0.94 * width / max(ems(name, family), 1)))
        self.page.text(name, at + 0.35j * fitted, fitted, family, colour, "centre", cut_at=width)
