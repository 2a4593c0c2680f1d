"""What the checker found."""

from dataclasses import dataclass
from typing import Any

from generator.plane.completion import Status

Card = tuple[int, ...]


@dataclass(frozen=True)
class Fault:
    """`cards` are the numbers that the person knows them by; `pairs` those that fail by it."""

    code: str
    cards: tuple[int, ...]
    message: str
    pairs: tuple[tuple[int, int], ...] = ()

    def to_json(self) -> dict[str, Any]:
        found = {"code": self.code, "cards": list(self.cards), "message": self.message}
        return found | {"pairs": [list(pair) for pair in self.pairs]} if self.pairs else found


@dataclass(frozen=True)
class SymbolCount:
    name: str
    cards: int

    @property
    def matches(self) -> int:
        """The pairs of cards that share this symbol."""
        return self.cards * (self.cards - 1) // 2


@dataclass(frozen=True)
class Audit:
    order: int | None
    names: tuple[str, ...]  # by symbol id; those that no card shows come last
    cards: tuple[Card, ...]
    labels: tuple[str, ...]
    problems: tuple[Fault, ...]
    completion: Status
    missing: tuple[Card, ...]  # the certain ones
    plane: tuple[Card, ...] | None  # the cards, then one whole completion
    symbol_counts: tuple[SymbolCount, ...]
    read_as: str
    summary: str
    notes: tuple[str, ...]

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def complete(self) -> bool:
        return self.plane is not None and len(self.plane) == len(self.cards)

    def to_json(self) -> dict[str, Any]:
        return {
            "valid": self.valid,
            "complete": self.complete,
            "order": self.order,
            "cards": len(self.cards),
            "symbols": len(self.symbol_counts),
            "problems": [problem.to_json() for problem in self.problems],
            "completion": self.completion,
            "missing_cards": [[self.names[symbol] for symbol in card] for card in self.missing],
            "read_as": self.read_as,
            "summary": self.summary,
            "notes": list(self.notes),
            "symbol_counts": [
                {"name": count.name, "cards": count.cards, "matches": count.matches}
                for count in self.symbol_counts
            ],
        }
