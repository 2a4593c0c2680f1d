"""What the checker found."""

from operator import not_
from typing import Annotated

from pydantic import BaseModel, Field

from generator.basics.frozen import frozen
from generator.plane.completion import Status

Card = tuple[int, ...]


@frozen
class Fault:
    """`cards` are the numbers that the person knows them by; `pairs` those that fail by it."""

    code: str
    cards: tuple[int, ...]
    message: str
    pairs: Annotated[tuple[tuple[int, int], ...], Field(exclude_if=not_)] = ()
    lines: Annotated[tuple[int, ...], Field(exclude_if=not_)] = ()  # of the text, where known


@frozen
class SymbolCount:
    """`matches` are the pairs of cards that share this symbol."""

    name: str
    cards: int
    matches: int


class Verdict(BaseModel, title="Check", defer_build=True):
    """What a check of a deck found."""

    valid: bool = Field(description="It has no problems.")
    complete: bool = Field(description="It is valid, and has every card.")
    order: int | None = Field(description="The symbols on a card, less one.")
    cards: int
    symbols: int
    problems: list[Fault]
    completion: Status = Field(description="In how many ways it can be completed.")
    missing_cards: list[list[str]] = Field(description="Those that are certain.")
    read_as: str = Field(description="How the listing was read.")
    summary: str = Field(description="The verdict, in words.")
    notes: list[str]
    symbol_counts: list[SymbolCount]
    skipped_lines: list[int] = Field(description="Lines that held no card.")


@frozen
class CheckedDeck:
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
    skipped_lines: tuple[int, ...]

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def complete(self) -> bool:
        return self.plane is not None and len(self.plane) == len(self.cards)

    @property
    def verdict(self) -> Verdict:
        worked_out = {
            "valid": self.valid,
            "complete": self.complete,
            "cards": len(self.cards),
            "symbols": len(self.symbol_counts),
            "missing_cards": [[self.names[symbol] for symbol in card] for card in self.missing],
        }
        return Verdict.model_validate(vars(self) | worked_out)
