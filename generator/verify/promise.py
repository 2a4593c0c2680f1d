"""What was asked for. It says nothing of which symbol is on which card, or where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Promise:
    title: str
    order: int
    cards: tuple[int, ...]  # their numbers
    names: tuple[str, ...]  # by symbol id
    card_mm: tuple[float, float]
    card_area_mm2: float
    page_mm: tuple[float, float]
    edge_mm: float
    gap_mm: float
    margin_mm: float
    copies: int
    chosen_only: bool  # a few cards out of a deck, so that most symbols are rightly absent
    labelled: bool
    cut_marks: str
    bleed_mm: float
    backs: str
    long_edge: bool
    back_offset_mm: tuple[float, float]
    back_bleed_mm: float

    def name(self, symbol: int) -> str:
        return self.names[symbol] if 0 <= symbol < len(self.names) else f"symbol {symbol}"
