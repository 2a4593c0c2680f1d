"""Find "ice cube" among symbols that only spaces divide.

Two symbols share one card at most, so words that stand together on card after card are one name.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from generator.basics.shared_symbols import fold_name
from generator.inputs.tables.table import commonest

_Words = tuple[str, ...]


def with_whole_names(cards: Sequence[_Words]) -> list[_Words]:
    keys = [tuple(map(fold_name, card)) for card in cards]
    uses = Counter(key for card in set(keys) for key in card)
    together = Counter(
        pair for card in set(keys) for pair in pairwise(card) if not all(map(_is_sign, pair))
    )
    most = max(together.values(), default=0)
    joined = {
        pair
        for pair, count in together.items()
        if count > 1 and (count * 2 > most > 2 or count == min(uses[pair[0]], uses[pair[1]]))
    }
    sizes = [len(_join(card, joined)) for card in cards]
    size = commonest(sizes)
    # Words that leave all their cards short only came together by chance, or by a fault.
    joined &= {
        pair for card, n in zip(keys, sizes, strict=True) if n >= size for pair in pairwise(card)
    }
    named = [_join(card, joined) for card in cards]
    names = Counter(fold_name(name) for card in named for name in card)
    parts = {key for pair in joined for key in pair}
    return [_with_rare_names(card, size, names, parts) for card in named]


def _is_sign(key: str) -> bool:
    """Letters and numbers that come together twice are a fault of the deck."""
    return len(key) == 1 or key.isdigit()


def _join(words: _Words, joined: set[tuple[str, str]]) -> _Words:
    names = list(words[:1])
    for before, word in pairwise(words):
        if (fold_name(before), fold_name(word)) in joined:
            names[-1] += f" {word}"
        else:
            names.append(word)
    return tuple(names)


def _with_rare_names(card: _Words, size: int, names: Counter[str], parts: set[str]) -> _Words:
    """On a card that is still too long, stray words are a misspelt name, or one that comes once."""
    spare = len(card) - size
    found: list[str] = []
    was_stray = False
    for name in card:
        key = fold_name(name)
        is_stray = names[key] == 1 or key in parts
        is_rare = found and 1 in (names[key], names[fold_name(found[-1])])
        if spare > 0 and is_stray and was_stray and is_rare:
            found[-1] += f" {name}"
            spare -= 1
        else:
            found.append(name)
        was_stray = is_stray
    return tuple(found)
