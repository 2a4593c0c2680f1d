"""What was asked for. It says nothing of which symbol is on which card, or where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Promise:
    title: str
    order: int
    cards: int
    names: tuple[str, ...]  # by symbol id
    card_mm: tuple[float, float]
    card_area_mm2: float
    page_mm: tuple[float, float]
    edge_mm: float
    gap_mm: float
    margin_mm: float

    def name(self, symbol: int) -> str:
        return self.names[symbol] if 0 <= symbol < len(self.names) else f"symbol {symbol}"
