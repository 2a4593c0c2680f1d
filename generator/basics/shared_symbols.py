"""Which cards of a list share symbols, and when two names in it mean one symbol.

The checker and the printer both ask here, so they agree. Sets of cards are bit masks.
"""

import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import TypeVar

_T = TypeVar("_T", bound=Hashable)
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}  # full-width ASCII
_LONGEST_REMEMBERED = 60
OLD_KANJI = re.compile("([\ufa10-\ufa6d\uf91d\uf928\uf929\uf936\uf970\uf9d0\uf9dc])")
# Within words, as in "ice-cube", and not a minus sign, as in "x-1" or "a-b".
_HYPHEN = re.compile(r"(?<=[^\W\d]{2})[-‐‑](?=[^\W\d])|(?<=[^\W\d])[-‐‑](?=[^\W\d]{2})")


def fold_name(name: str) -> str:
    """What is left of a name without its letter case, spacing, hyphens and spelling of numbers."""
    return _folded_before(name) if len(name) <= _LONGEST_REMEMBERED else _folded(name)


def _folded(name: str) -> str:
    name = name if name.isascii() else name.translate(_NARROW)
    if number := re.fullmatch(r"0*([0-9]{1,20})(?:\.0+)?", name):
        return number[1]
    plain = unicodedata.normalize("NFC", name.casefold())
    plain = _HYPHEN.sub(" ", plain)
    return " ".join(plain.replace("\ufe0f", "").replace("’", "'").replace("_", " ").split())


# Each reading of a deck folds every name on every card.
_folded_before = lru_cache(maxsize=4096)(_folded)


def composed(text: str) -> str:
    """NFC, but for the old forms of kanji that names keep, which it would make modern."""
    parts = OLD_KANJI.split(text)
    return "".join(p if OLD_KANJI.match(p) else unicodedata.normalize("NFC", p) for p in parts)


def spelling_matters(cards: Sequence[Sequence[str]]) -> bool:
    """Whether names that fold alike are different symbols here, as "A" and "a" can be.

    They are if that makes more pairs of cards match once, or makes the whole deck sound.
    """
    folded = {name: fold_name(name) for name in {name for card in cards for name in card}}
    if len(set(folded.values())) == len(folded):
        return False
    merged = [[folded[name] for name in card] for card in cards]
    as_written, as_folded = matching_shares(cards)[1], matching_shares(merged)[1]
    repeats = any(len(set(a)) < len(set(b)) for a, b in zip(merged, cards, strict=True))
    return as_written > as_folded or (as_written == 1 and repeats)


def holders_of(cards: Iterable[Iterable[_T]]) -> dict[_T, int]:
    """For each symbol, the cards that show it, as a bit mask."""
    holders: dict[_T, int] = {}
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


def matching_shares(cards: Sequence[Collection[_T]]) -> tuple[float, float]:
    """The shares of pairs of cards that have a match, and that have exactly one."""
    holders = holders_of(cards)
    linked = single = 0
    for index, card in enumerate(cards):
        some, several = overlaps(holders[key] & ~(1 << index) for key in set(card))
        linked += some.bit_count()
        single += (some & ~several).bit_count()
    pairs = max(len(cards) * (len(cards) - 1), 1)
    return linked / pairs, single / pairs


def share_keeping(cards: Sequence[Collection[_T]], matches: int, among: int) -> float:
    """The share of groups of `among` cards that have exactly so many symbols in common."""
    groups = combinations(map(frozenset, cards), among)
    kept = sum(len(frozenset.intersection(*group)) == matches for group in groups)
    return kept / max(comb(len(cards), among), 1)
