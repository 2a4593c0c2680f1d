"""A deck as one reader understood it, and how well that explains the text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from generator.basics.frozen import frozen
from generator.basics.shared_symbols import (
    fold_name,
    matching_shares,
    share_keeping,
    spelling_matters,
)
from generator.i18n import tr
from generator.inputs.tables.table import Row, commonest, pick_reading
from generator.options.orders import deck_size

Layout = Literal["lines", "columns", "blocks", "pairs", "symbols", "groups"]
Division = Literal["separators", "spaces", "characters"]  # of a card into its symbols

MAX_CARDS = 1100
MAX_CARD_SIZE = 100
_OTHER_GAMES = {(2, 2): 100, (1, 3): 30}  # with the most cards that are tried for each
# A layout that few people use has to fit better than one card a line does.
UNUSUAL_WEIGHT = 0.88


@frozen
class DeckReading:
    cards: tuple[tuple[str, ...], ...]
    labels: tuple[str, ...]  # "" where a card has none
    read_as: str  # a label, such as "one card a line"
    skipped: tuple[int, ...] = ()  # lines that hold no card
    case_matters: bool = False  # whether "A" and "a" are two symbols
    layout: Layout = "lines"
    weight: float = 1  # less for an unusual layout, and for leaving part of the text unread
    lines: tuple[int, ...] = ()  # where each card starts, if cards have lines of their own
    division: Division = "separators"
    doubtful: Sequence[Row] = ()  # skipped lines that might be cards
    notes: tuple[str, ...] = ()  # about the other parts of the file that were not read
    is_wrapped: bool = False  # Cards take several lines.
    is_guess: bool = False  # Neither the user nor a format such as JSON said what the cards are.

    @cached_property
    def keys(self) -> list[list[str]]:
        return [
            [name if self.case_matters else fold_name(name) for name in card] for card in self.cards
        ]

    @cached_property
    def size(self) -> int:
        return commonest(len(card) for card in self.cards)

    @property
    def share_matching(self) -> float:
        """The share of pairs of cards that have a match."""
        return self._pairs[0]

    @property
    def share_by_rule(self) -> float:
        """How nearly the cards keep to the usual rule, or to another."""
        return UNUSUAL_WEIGHT * self.other_game[0] if self.other_game else self._pairs[1]

    @cached_property
    def _pairs(self) -> tuple[float, float]:
        return matching_shares(self.keys[:MAX_CARDS])

    @cached_property
    def other_game(self) -> tuple[float, tuple[int, int]] | None:
        """How nearly the cards keep to another rule, with its `matches` and `among`, if they do."""
        linked, single = self._pairs
        if linked < 0.9 or single > 0.5:
            return None
        fitting = (rule for rule, most in _OTHER_GAMES.items() if 4 <= len(self.cards) <= most)
        best = max(((share_keeping(self.keys, *rule), rule) for rule in fitting), default=None)
        return best if best and best[0] > 0.7 else None

    @cached_property
    def evenness(self) -> float:
        """The share of cards with the usual number of symbols, all different."""
        even = sum(len(card) == len(set(card)) == self.size for card in self.keys)
        return even / max(len(self.cards), 1)

    @property
    def soundness(self) -> float:
        """From 0 to 1, which is a sound deck."""
        return self.share_by_rule * self.evenness if self.size > 1 else 0

    @property
    def is_misread(self) -> bool:
        """Nobody makes a deck in which most pairs fail, so its faults would be the reading's."""
        return self.is_guess and len(self.cards) > 4 and self.share_by_rule < 0.5

    @property
    def fit(self) -> float:
        # Where no two cards match, cards of one size are still the better reading.
        return (0.95 * self.soundness + 0.05 * self.evenness * (self.size > 1)) * self.weight

    @property
    def outcome(self) -> object:
        return self.keys

    @property
    def fits_a_plane(self) -> bool:
        return len({key for card in self.keys for key in card}) <= deck_size(self.size - 1)


def with_best_case(reading: DeckReading) -> DeckReading:
    """A deck of letters may use both "A" and "a"."""
    if reading.case_matters or not spelling_matters(reading.cards[:MAX_CARDS]):
        return reading
    return replace(reading, case_matters=True, read_as=with_case_note(reading.read_as))


def with_case_note(read_as: str) -> str:
    # Translators: A label. {layout} is such as "one card a line".
    return tr("{layout}, where letter case matters", layout=read_as)


def best_of(readings: Sequence[DeckReading]) -> DeckReading:
    """Among variants of one layout, between which there is nothing to ask."""
    return pick_reading(map(with_best_case, readings))[0]


def from_pairs(
    pairs: Iterable[tuple[str, str]], read_as: str, skipped: Iterable[int] = ()
) -> DeckReading:
    """The cards that these (card, symbol) pairs describe."""
    cards: dict[str, list[str]] = {}
    labels: dict[str, str] = {}
    for label, symbol in pairs:
        key = fold_name(label)
        labels.setdefault(key, label)
        cards.setdefault(key, []).append(symbol)
    symbols = tuple(map(tuple, cards.values()))
    return DeckReading(symbols, tuple(labels.values()), read_as, tuple(skipped), layout="pairs")
