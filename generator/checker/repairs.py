"""Find the small changes that would mend many pairs at once. Those are the likely causes."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import reduce
from operator import and_
from unicodedata import east_asian_width

from generator.basics.frozen import frozen
from generator.basics.shared_symbols import fold_name, holders_of, overlaps
from generator.plane.completion import set_bits

_SUSPECTS = 12  # cards, and four times as many symbols, that one search looks at


class Matches:
    """Which cards match which. Sets of cards are bit masks."""

    def __init__(self, cards: dict[int, frozenset[int]]) -> None:
        self.cards = cards
        self.everyone = sum(1 << index for index in cards)
        self.holders = holders_of(cards.get(i, ()) for i in range(max(cards) + 1))
        self.none: dict[int, int] = {}
        self.several: dict[int, int] = {}
        for index, card in cards.items():
            self.none[index], self.several[index] = self.failures(index, card)

    def failures(self, index: int, symbols: frozenset[int]) -> tuple[int, int]:
        """The cards with no match, and with several, if this card had these symbols."""
        others = self.everyone & ~(1 << index)
        some, several = overlaps(self.holders[symbol] for symbol in symbols)
        return others & ~some, others & several

    def failing(self, index: int) -> int:
        return self.none[index] | self.several[index]


@frozen
class Repair:
    cards: tuple[int, ...]
    remove: int | None
    add: tuple[int, ...]
    misspelt: bool = False

    def applied(self, cards: dict[int, frozenset[int]]) -> dict[int, frozenset[int]]:
        return cards | {
            index: frozenset(s for s in (*cards[index], *self.add) if s != self.remove)
            for index in self.cards
        }


def find_repair(matches: Matches, names: Sequence[str], size: int) -> Repair | None:
    suspects = sorted(
        (i for i, card in matches.cards.items() if matches.failing(i) or len(card) != size),
        key=lambda index: -matches.failing(index).bit_count(),
    )[:_SUSPECTS]
    return (
        next(_run_together(matches, names, size, suspects), None)
        or next(_second_names(matches, names, size), None)
        or next(filter(None, (_one_change(matches, index, size) for index in suspects)), None)
    )


def _run_together(
    matches: Matches, names: Sequence[str], size: int, suspects: list[int]
) -> Iterator[Repair]:
    """Two names with the comma left out."""
    short = [index for index in suspects if len(matches.cards[index]) == size - 1]
    ids = {fold_name(names[symbol]): symbol for symbol in matches.holders} if short else {}
    for index in short:
        for symbol in sorted(s for s in matches.cards[index] if matches.holders[s] == 1 << index):
            name = fold_name(names[symbol])
            for cut in range(1, len(name)):
                parts = name[:cut].strip(" .;,"), name[cut:].strip(" .;,")
                both = [ids[part] for part in parts if part in ids]
                if len(both) == 2 and all(matches.holders[s] & matches.none[index] for s in both):
                    yield Repair((index,), symbol, tuple(both))


def _second_names(matches: Matches, names: Sequence[str], size: int) -> Iterator[Repair]:
    """One symbol under two names: no card with the one matches any card with the other."""
    holders = matches.holders
    looked = 0
    for rare in sorted(holders, key=lambda symbol: (holders[symbol].bit_count(), -symbol)):
        cards = tuple(set_bits(holders[rare]))
        strangers = reduce(and_, (matches.none[index] for index in cards))
        if not strangers:
            continue
        if (looked := looked + 1) > 4 * _SUSPECTS:
            return
        nearby = {s for index in list(set_bits(strangers))[:20] for s in matches.cards[index]}
        fitting = [s for s in sorted(nearby) if not holders[s] & ~strangers][:40]
        for symbol in sorted(fitting, key=lambda s: -holders[s].bit_count()):
            count = holders[symbol].bit_count()
            if count >= len(cards) and _alike(names[rare], names[symbol]):
                yield Repair(cards, rare, (symbol,), misspelt=True)
            elif count >= max(len(cards), 2) and len(cards) > 1 and count + len(cards) <= size:
                yield Repair(cards, rare, (symbol,))


def _alike(one: str, other: str) -> bool:
    one, other = fold_name(one)[:40], fold_name(other)[:40]
    # In Chinese, Japanese and Korean, one wrong character may be half the word.
    least = 0.5 if all(east_asian_width(char) == "W" for char in one + other) else 0.65
    return not one.isdigit() and SequenceMatcher(None, one, other).ratio() >= least


def _one_change(matches: Matches, index: int, size: int) -> Repair | None:
    """One symbol added, removed or replaced, if that mends nearly all of the card's pairs."""
    card, holders = matches.cards[index], matches.holders
    if abs(len(card) - size) > 1:
        return None
    others = matches.everyone & ~(1 << index)
    options: list[tuple[int, int, Repair]] = []
    for remove in sorted(card) if len(card) >= size else [None]:
        rest = frozenset(s for s in card if s != remove)
        none, several = matches.failures(index, rest)
        rarity = 0 if remove is None else holders[remove].bit_count()
        if len(card) > size:
            options.append(((none | several).bit_count(), rarity, Repair((index,), remove, ())))
            continue
        for add in sorted({s for i in list(set_bits(none))[:3] for s in matches.cards[i]} - card):
            left = several | (none ^ holders[add] & others)
            options.append((left.bit_count(), rarity, Repair((index,), remove, (add,))))
    if not options:
        return None
    before = matches.failing(index).bit_count()
    after, _, repair = min(options, key=lambda option: option[:2])
    # One failing pair does not say which of its two cards is wrong.
    enough = before >= 2 or len(card) != size
    return repair if enough and after * 4 <= before else None
