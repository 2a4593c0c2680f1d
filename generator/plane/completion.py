"""Find the cards that a deck lacks, from nothing but which symbols have shared a card.

Two symbols that have never met must meet on a missing card, and that card matches each of the
others exactly once. Sets of symbols and sets of cards are bit masks throughout.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal

from generator.basics.frozen import frozen
from generator.options.orders import ORDERS, deck_size
from generator.plane.construct import Line, projective_plane

Status = Literal["unique", "open", "impossible", "undecided"]

# Steps, not seconds, so that every machine gives the same answer.
_SEARCH_STEPS = 1_900_000
_PROOF_STEPS = 500_000
_PAIRS_TRIED = 6
_FEW_CARDS = 12
_CARDS_SCANNED = 16
_NO_PLANE = (6, 10, 14, 21, 22, 30)


@frozen
class Completion:
    """Completions that differ only in the names of symbols that no card shows count as one.

    Every `certain` card is proved, and is in `example`. An "undecided" one may have both.
    """

    status: Status
    certain: tuple[Line, ...]
    example: tuple[Line, ...] | None


_IMPOSSIBLE = Completion("impossible", (), None)


class _OutOfSteps(Exception):
    pass


def complete(cards: Sequence[Collection[int]], order: int) -> Completion:
    """How these cards, with symbols from 0 to order² + order, extend to a whole plane."""
    size = deck_size(order)
    if order in _NO_PLANE or len(cards) > size:
        return _IMPOSSIBLE
    deck = _Deck([], [((1 << size) - 1) ^ (1 << symbol) for symbol in range(size)], [0] * size)
    for symbols in cards:
        card = sum(1 << symbol for symbol in set(symbols) if 0 <= symbol < size)
        if not len(symbols) == card.bit_count() == order + 1:
            return _IMPOSSIBLE
        if any((card & other).bit_count() != 1 for other in deck.cards):
            return _IMPOSSIBLE
        deck = deck.plus(card)
    if len(cards) == size:
        return Completion("unique", (), ())
    if len(cards) < 2:
        return _from_scratch(cards, order)
    return _Search(deck, order).run()


def set_bits(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set, from the lowest."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@frozen
class _Deck:
    cards: list[int]
    unmet: list[int]  # by symbol: the symbols that it has not shared a card with
    holders: list[int]  # by symbol: the cards that show it

    def plus(self, card: int) -> "_Deck":
        unmet, holders = self.unmet.copy(), self.holders.copy()
        for symbol in set_bits(card):
            unmet[symbol] &= ~card
            holders[symbol] |= 1 << len(self.cards)
        return _Deck([*self.cards, card], unmet, holders)


def _from_scratch(cards: Sequence[Collection[int]], order: int) -> Completion:
    """One card or none fits any plane."""
    if order not in ORDERS:
        return Completion("undecided", (), None)
    lines = projective_plane(order)
    first = list(cards[0] if cards else lines[0])
    every = range(deck_size(order))
    old, new = ([*line, *(s for s in every if s not in line)] for line in (lines[0], first))
    renamed = dict(zip(old, new, strict=True))
    example = tuple(tuple(sorted(renamed[s] for s in line)) for line in lines[len(cards) :])
    # Up to order 8 there is one plane, and up to order 4 it can permute a line's points at will.
    if order <= (4 if cards else 8):
        return Completion("unique", example, example)
    several = bool(cards) or order in (9, 16, 25, 27, 32)
    return Completion("open" if several else "undecided", (), example)


class _Search:
    def __init__(self, deck: _Deck, order: int) -> None:
        self.given = len(deck.cards)
        self.proved = deck  # grows by each card that is shown to be certain
        self.per_card = order + 1
        self.size = deck_size(order)
        self.shown = sum(1 << symbol for symbol, cards in enumerate(deck.holders) if cards)
        self.steps = _SEARCH_STEPS

    def run(self) -> Completion:
        found: list[_Deck] = []
        with suppress(_OutOfSteps):
            self._add_forced()
            for plane in islice(self._planes(self.proved), 2):
                found.append(plane)
            if not found:
                return _IMPOSSIBLE
            if len(found) == 1:
                return Completion("unique", self._new(found[0]), self._new(found[0]))
        self.steps = max(self.steps, 0) // 2 + _PROOF_STEPS
        with suppress(_OutOfSteps):
            if found:
                self._prove(found)
            elif not self._add_all_forced():
                return _IMPOSSIBLE
        certain = self._new(self.proved)
        if len(self.proved.cards) == self.size:
            return Completion("unique", certain, certain)
        status: Status = "open" if len(found) > 1 else "undecided"
        return Completion(status, certain, self._new(found[0]) if found else None)

    def _new(self, deck: _Deck) -> tuple[Line, ...]:
        return tuple(sorted(tuple(set_bits(card)) for card in deck.cards[self.given :]))

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _OutOfSteps

    def _add_forced(self) -> None:
        while len(self.proved.cards) < self.size:
            options = list(islice(self._choices(self.proved), 2))
            if len(options) != 1:
                return
            self.proved = self.proved.plus(options[0])

    def _add_all_forced(self) -> bool:
        """Try every pair for a card that is forced. False if some pair can have none."""
        before = -1
        while before < len(self.proved.cards):
            before = len(self.proved.cards)
            for a in set_bits(self.shown):
                for b in set_bits(self.proved.unmet[a] & self.shown & ((1 << a) - 1)):
                    if self.proved.unmet[a] >> b & 1:
                        options = list(islice(self._cards_with(self.proved, a, b), 2))
                        if not options:
                            return False
                        if len(options) == 1:
                            self.proved = self.proved.plus(options[0])
        return True

    def _prove(self, found: list[_Deck]) -> None:
        """Keep each card of the first plane that no plane does without. Adds the rivals found."""
        agreed = set.intersection(*({c & self.shown for c in plane.cards} for plane in found))
        for card in found[0].cards[len(self.proved.cards) :]:
            known = card & self.shown
            if known not in agreed or known.bit_count() < 2:
                continue
            deck = self.proved
            a, b = sorted(set_bits(known), key=lambda s: deck.unmet[s].bit_count())[:2]
            likeness = self._likeness(deck, card)
            others = (
                c for c in self._cards_with(deck, a, b) if self._likeness(deck, c) != likeness
            )
            rival = next((plane for c in others for plane in self._planes(deck.plus(c))), None)
            if rival is None:
                self.proved = deck.plus(card)
            else:
                found.append(rival)
                agreed &= {c & self.shown for c in rival.cards}

    def _likeness(self, deck: _Deck, card: int) -> tuple[int, list[int]]:
        """Equal for cards that differ only by interchangeable symbols."""
        return card & self.shown, sorted(deck.holders[s] for s in set_bits(card & ~self.shown))

    def _planes(self, start: _Deck) -> Iterator[_Deck]:
        """Every completion once. It keeps its own stack, as it can be a thousand cards deep."""
        stack: list[Iterator[_Deck]] = [iter([start])]
        while stack:
            deck = next(stack[-1], None)
            if deck is None:
                stack.pop()
            elif len(deck.cards) == self.size:
                yield deck
            else:
                stack.append(map(deck.plus, self._choices(deck)))

    def _choices(self, deck: _Deck) -> Iterator[int]:
        """The cards that could join some pair of symbols, for a pair that has few."""
        best: list[int] | None = None
        first = None
        for pair in islice(self._tight_pairs(deck), _PAIRS_TRIED):
            first = first or pair
            most = _FEW_CARDS if best is None else len(best)
            options = list(islice(self._cards_with(deck, *pair), most))
            if len(options) < most:
                best = options
                if len(best) < 2:
                    break
        if best is None and first:
            return self._cards_with(deck, *first)
        return iter(best or ())

    def _tight_pairs(self, deck: _Deck) -> Iterator[tuple[int, int]]:
        unmet = deck.unmet
        self._spend(self.size // 2 + 4 * self.per_card)
        # A card is known by two symbols that the person named, so no completion comes twice.
        among = self.shown
        symbols = [s for s, others in enumerate(unmet) if others & among and among >> s & 1]
        if not symbols:
            among = -1
            symbols = [s for s, others in enumerate(unmet) if others]
        for a in sorted(symbols, key=lambda s: unmet[s].bit_count()):
            others = list(islice(set_bits(unmet[a] & among), 64))
            self._spend(len(others))
            yield a, min(others, key=lambda b: (unmet[a] & unmet[b]).bit_count())

    def _cards_with(self, deck: _Deck, a: int, b: int) -> Iterator[int]:
        """Every card with both symbols that matches each card of the deck once."""
        unmet, holders, cards = deck.unmet, deck.holders, deck.cards
        unmatched = ((1 << len(cards)) - 1) & ~(holders[a] | holders[b])
        stack = [(1 << a | 1 << b, unmet[a] & unmet[b], unmatched, self.per_card - 2)]
        while stack:
            card, free, unmatched, room = stack.pop()
            self._spend(2)
            if free.bit_count() < room or (unmatched and not room):
                continue
            if not unmatched:  # so the free symbols are on no card, and any of them will do
                yield card | sum(1 << s for s in islice(set_bits(free), room))
                continue
            options, fewest, work = 0, self.size, 0
            for index in islice(set_bits(unmatched), _CARDS_SCANNED):
                work += 1
                if (count := (cards[index] & free).bit_count()) < fewest:
                    options, fewest = cards[index] & free, count
                    if count < 2:
                        break
            self._spend(work + 2 * fewest)
            tried = set()
            for s in set_bits(options):
                if not self.shown >> s & 1:
                    if holders[s] in tried:
                        continue
                    tried.add(holders[s])
                stack.append((card | 1 << s, free & unmet[s], unmatched & ~holders[s], room - 1))
