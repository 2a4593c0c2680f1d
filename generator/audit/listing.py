"""A deck as it was written, and how much like a deck it is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from generator.plane.orders import deck_size

T = TypeVar("T", bound=Hashable)

MAX_CARDS = 1100
MAX_CARD_SIZE = 100
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width ASCII
_CARD = r"cards?|karten?|cartes?|cartas?|kaart|karta|kort|tarjeta|карта|карточка|カード"
CARD_HEADING = re.compile(rf"(?:{_CARD})(?:[ _]?(?:id|no|nr|num|number|#)\.?)?", re.IGNORECASE)
CARD_NUMBER = re.compile(rf"(?:{CARD_HEADING.pattern}|no\.?|nr\.?)?[ _#-]*(\d{{1,6}})", re.I)
TOTAL = re.compile(r"(grand |sub)?totals?\b.*|sum|summe|count|gesamt\w*", re.IGNORECASE)


class NotADeck(Exception):
    """The message completes "NAME …" and says what to do."""


@dataclass(frozen=True)
class Listing:
    cards: tuple[tuple[str, ...], ...]
    labels: tuple[str, ...]  # "" where a card has none
    how: str
    skipped: tuple[int, ...] = ()  # lines taken for titles, headings or totals
    exact: bool = False  # whether "A" and "a" are two symbols

    @cached_property
    def keys(self) -> list[list[str]]:
        return [[name if self.exact else fold(name) for name in card] for card in self.cards]

    @cached_property
    def size(self) -> int:
        return usual(len(card) for card in self.cards)

    @cached_property
    def shares(self) -> tuple[float, float]:
        """The shares of pairs of cards that have a match, and that have exactly one."""
        cards = self.keys[:MAX_CARDS]
        holders = holders_of(cards)
        linked = single = 0
        for index, card in enumerate(cards):
            some, several = overlaps(holders[key] & ~(1 << index) for key in set(card))
            linked += some.bit_count()
            single += (some & ~several).bit_count()
        pairs = max(len(cards) * (len(cards) - 1), 1)
        return linked / pairs, single / pairs

    @cached_property
    def evenness(self) -> float:
        return sum(len(card) == self.size for card in self.cards) / max(len(self.cards), 1)

    @property
    def likeness(self) -> float:
        """From 0 to 1, which is a sound deck."""
        return self.shares[1] * self.evenness if self.size > 1 else 0

    @property
    def fits_a_plane(self) -> bool:
        return len({key for card in self.keys for key in card}) <= deck_size(self.size - 1)


def fold(name: str) -> str:
    """What is left of a name when letter case, spacing and the spelling of numbers are ignored."""
    name = name if name.isascii() else name.translate(_NARROW)
    if number := re.fullmatch(r"0*([0-9]{1,20})(?:\.0+)?", name):
        return number[1]
    plain = unicodedata.normalize("NFC", name.casefold())
    return " ".join(plain.replace("\ufe0f", "").replace("’", "'").split())


def usual(sizes: Iterable[int]) -> int:
    """The commonest size; the larger in a tie, as symbols are more often left out than added."""
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], size), default=0)


def holders_of(cards: Iterable[Iterable[T]]) -> dict[T, int]:
    """For each symbol, the cards that show it, as a bit mask."""
    holders: dict[T, int] = {}
    for index, card in enumerate(cards):
        for symbol in card:
            holders[symbol] = holders.get(symbol, 0) | 1 << index
    return holders


def overlaps(masks: Iterable[int]) -> tuple[int, int]:
    """The bits that are set in at least one mask, and in at least two."""
    some = several = 0
    for mask in masks:
        several |= some & mask
        some |= mask
    return some, several


def with_best_case(listing: Listing) -> Listing:
    """A deck of letters may use both "A" and "a"."""
    if listing.exact or listing.likeness == 1:
        return listing
    names = {name for card in listing.cards for name in card}
    if len(names) == len(set(map(fold, names))):
        return listing
    exact = replace(listing, exact=True, how=f"{listing.how}, where letter case matters")
    return exact if exact.shares[1] > listing.shares[1] else listing


def best_of(readings: Sequence[Listing]) -> Listing:
    """The first reading, unless a later one is far better: a real fault must not be read away."""
    best, *others = map(with_best_case, readings)
    for other in others:
        clear = 1 - other.likeness < (1 - best.likeness) / 2
        if clear or (best.likeness < 0.05 and other.likeness > 0.2):
            best = other
    return best


def grouped(pairs: Iterable[tuple[str, str]], how: str, skipped: Iterable[int] = ()) -> Listing:
    """The cards that these (card, symbol) pairs describe."""
    cards: dict[str, list[str]] = {}
    labels: dict[str, str] = {}
    for label, symbol in pairs:
        key = fold(label)
        labels.setdefault(key, label)
        cards.setdefault(key, []).append(symbol)
    return Listing(tuple(map(tuple, cards.values())), tuple(labels.values()), how, tuple(skipped))
