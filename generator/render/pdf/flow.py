"""Pages that fill from the top down, for reports and keys."""

from collections.abc import Sequence

import fonts
from fonts import Family
from generator.art.face import Face, Symbol
from generator.design import Placement
from generator.library.articles import with_articles_tied
from generator.options.card_shape import rounded_box
from generator.render.pdf.document import GREY, NEAR_BLACK, Canvas, Document
from generator.render.pdf.typesetting import (
    LINE_HEIGHT,
    lines_of,
    mirrored,
    more_leading,
    overhang_of,
    size_of_name,
)

MARGIN_MM = 16.0
_FRAME = "#d0d5dd"


class Flow:
    def __init__(self, document: Document, paper: tuple[float, float], footer: str) -> None:
        self.document, self.paper, self.footer = document, paper, footer
        self.left, self.width = MARGIN_MM, paper[0] - 2 * MARGIN_MM
        self.new_page()

    def new_page(self) -> None:
        self.page: Canvas = self.document.add_page(*self.paper)
        self.y = MARGIN_MM
        where = self.at(self.left, self.paper[1] - 9)
        self.page.text(self.footer, where, 2.5, colour=GREY, within=self.width)

    def at(self, along: float, y: float) -> complex:
        """The place this far from the edge at which lines start."""
        return mirrored(complex(along, y), self.paper[0])

    def need(self, height: float) -> None:
        if self.y + height > self.paper[1] - MARGIN_MM:
            self.new_page()

    def heading(self, text: str, keep_with: float = 12) -> None:
        self.need(14 + keep_with)
        self.page.text(text, self.at(self.left, self.y + 10), 5, fonts.DISPLAY, within=self.width)
        self.y += 14

    def text(
        self,
        text: str,
        size: float = 3.3,
        indent: float = 0,
        family: Family = fonts.REGULAR,
        colour: str = NEAR_BLACK,
    ) -> None:
        for line in lines_of(text, size, self.width - indent, family):
            above, below = overhang_of(line, family)
            self.need(size * (above + LINE_HEIGHT + below))
            self.y += size * above
            self.page.text(line, self.at(self.left + indent, self.y + size), size, family, colour)
            self.y += size * (LINE_HEIGHT + below)

    def symbol_key(self, labels: Sequence[tuple[int, str, str]]) -> None:
        """A grid of (symbol, name, smaller second line), with two faces each, pictures first."""
        symbols = self.document.symbols
        most_faces = max(len(symbol.joined[:1] or symbol.faces) for symbol in symbols)
        columns = int(self.width / (22 if most_faces == 1 else 42))
        cell, inset = self.width / columns, 2.0 * (most_faces > 1)
        leading = 3.4 + 2.7 * more_leading()
        for start in range(0, len(labels), columns):
            row = labels[start : start + columns]
            sizes, names = zip(
                *(_name_lines(symbols[id], name, cell - 1.5 - 2 * inset) for id, name, _ in row),
                strict=True,
            )
            tall = max(sum(sum(overhang_of(line, fonts.BOLD)) for line in name) for name in names)
            height = 23 + leading * max(map(len, names)) + 2.7 * tall
            self.need(height)
            for column, (symbol, _, note) in enumerate(row):
                left, firsts = self.left + column * cell, symbols[symbol].firsts
                second = symbols[symbol].key_face or firsts
                faces = [0, second] if second < len(symbols[symbol].faces) else [0]
                faces = list(symbols[symbol].joined[:1]) or faces
                if inset:  # Without a frame, a word seems to belong to the next picture too.
                    middle = self.at(left + cell / 2, self.y + height / 2 - 1.6)
                    self.page.shape(rounded_box(cell - 1.5, height - 1.5, 2), middle, stroke=_FRAME)
                each = (cell - 2 * inset) / len(faces)
                for place, face in enumerate(faces):
                    centre = self.at(left + inset + each * (place + 0.5), self.y + 8)
                    self.fitted(symbol, face, centre, each - 3 + inset / 2, 15)
                at = self.at(left + cell / 2, self.y + 19.5)
                for line in names[column]:
                    above, below = overhang_of(line, fonts.BOLD)
                    at += 2.7j * above
                    self.page.text(
                        line, at, sizes[column], fonts.BOLD, align="centre", cut_at=cell - 1
                    )
                    at += 1j * (leading + 2.7 * below)
                self.page.text(note, at - 0.2j, 2.2, colour=GREY, align="centre", within=cell - 1)
            self.y += height

    def fitted(
        self,
        symbol: int,
        face: int,
        centre: complex,
        width: float,
        height: float,
        tallest_em: float = 0.45,
    ) -> None:
        draw_fitted(self.page, symbol, face, centre, complex(width, height), tallest_em)


def draw_fitted(
    page: Canvas, symbol: int, face: int, centre: complex, box: complex, tallest_em: float = 0.45
) -> None:
    """One face upright in a box. `tallest_em` is a share of its height.

    A key names its symbols itself, so the words under a picture are left out.
    """
    shown = page.document.symbols[symbol].faces[face].alone
    outline = shown.silhouette.outline
    low = complex(outline.real.min(), outline.imag.min())
    size = complex(outline.real.max(), outline.imag.max()) - low
    radius = min(box.real / size.real, box.imag / size.imag)
    if shown.em:
        radius = min(radius, tallest_em * box.imag / shown.em)
    placement = Placement(symbol, face, centre - (low + size / 2) * radius, 2 * radius, 0)
    page.symbol(placement, alone=True)
    draw_firm_edge(page, shown, placement)


def draw_firm_edge(page: Canvas, face: Face, placement: Placement, pen: float = 0.2) -> None:
    """In line art, a small picture's own lines are too thin to print."""
    if page.document.inking.ink.is_line_art and not (face.em or face.parts):
        edge = placement.center + face.silhouette.outline * placement.transform
        page.polygons([edge], NEAR_BLACK, pen)


def _name_lines(symbol: Symbol, name: str, width: float) -> tuple[float, list[str]]:
    """With their size."""
    faces = symbol.named_faces
    if symbol.key_face and faces[-1].name == symbol.name:  # The picture is named after its word.
        faces.pop()
    if len(faces) <= 2 or not name:
        name = with_articles_tied(name)
        size = size_of_name(name, 2.7, width, 3)
        lines = lines_of(name, size, width, fonts.BOLD)
        return size, [*lines[:2], " ".join(lines[2:])][: len(lines)]
    # Among sums a slash would read as a division, and a break inside one as two.
    lines = []
    for side in (faces[: symbol.firsts], faces[symbol.firsts :]):
        for index, each in enumerate(dict.fromkeys(with_articles_tied(f.name) for f in side)):
            longer = f"{lines[-1]}; {each}" if index else ""
            if longer and len(lines_of(longer, 2.7, width, fonts.BOLD)) == 1:
                lines[-1] = longer
            else:
                lines.append(each)
    return 2.7, lines
