"""A deck once every choice is made: all its files follow from this."""

from dataclasses import dataclass

from generator.findings import Check
from generator.layout.model import CardLayout, Placement
from generator.spec import DeckSpec
from generator.symbols.model import Face, Raster, Symbol


@dataclass(frozen=True)
class Design:
    spec: DeckSpec  # with `order` and `title` filled in
    symbols: tuple[Symbol, ...]
    cards: tuple[CardLayout, ...]
    notes: tuple[Check, ...] = ()  # what reading the symbols found
    back_picture: Raster | None = None

    @property
    def order(self) -> int:
        return len(self.cards[0]) - 1

    @property
    def title(self) -> str:
        return self.spec.title or ""

    @property
    def credit(self) -> str:
        credits = {face.credit for symbol in self.symbols for face in symbol.faces}
        return "; ".join(sorted(credits - {""}))

    @property
    def footer(self) -> str:
        return " · ".join(filter(None, [self.credit, "Made with Onematch"]))

    def face(self, placement: Placement) -> Face:
        return self.symbols[placement.symbol].faces[placement.face]
