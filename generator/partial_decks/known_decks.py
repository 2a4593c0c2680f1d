"""The sizes of deck that can be made, with the most cards known for each, and those cards.

`scripts/deck_search/` writes found.json. Each of its decks is a line: the numbers of symbols, of
symbols on a card and of idle symbols, then a bit mask of the cards kept from a named parent.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, count, islice, product
from pathlib import Path

from generator.basics.frozen import frozen
from generator.options.orders import ORDERS, deck_size
from generator.plane.completion import set_bits
from generator.plane.construct import Line, projective_plane

FOUND = Path(__file__).with_name("found.json")
# Each difference occurs twice in one of these, modulo the number of cards.
_DIFFERENCE_SETS = {7: (0, 3, 5, 6), 11: (1, 3, 4, 5, 9), 37: (1, 7, 9, 10, 12, 16, 26, 33, 34)}


@frozen
class KnownDeck:
    symbols: int
    cards: int
    per_card: int
    matches: int = 1
    among: int = 2
    idle: int = 0  # symbols on one card only, which can never be the match
    parent: str = ""  # the deck that this one is a subset of
    kept: int = 0  # a bit mask of that deck's cards


_OTHER_GAMES = (
    *(
        KnownDeck(1 + k * (k - 1) // 2, 1 + k * (k - 1) // 2, k, matches=2)
        for k in (4, 5, 6, 9, 11)
    ),
    KnownDeck(14, 8, 7, among=3),
    KnownDeck(30, 10, 12, among=3),
)


@cache
def known_decks(matches: int = 1, among: int = 2) -> tuple[KnownDeck, ...]:
    """One plan for each pair of a number of symbols and a number on a card."""
    if (matches, among) != (1, 2):
        return tuple(p for p in _OTHER_GAMES if (p.matches, p.among) == (matches, among))
    found = [_parsed(*line.split(maxsplit=4)) for line in json.loads(FOUND.read_bytes())["decks"]]
    planes = [
        KnownDeck(size, size, order + 1, parent=f"plane {order}", kept=(1 << size) - 1)
        for order in ORDERS[1:]
        for size in [deck_size(order)]
    ]
    return tuple({(plan.symbols, plan.per_card): plan for plan in (*found, *planes)}.values())


def _parsed(symbols: str, per_card: str, idle: str, mask: str, parent: str) -> KnownDeck:
    kept = int(mask, 16)
    return KnownDeck(int(symbols), kept.bit_count(), int(per_card), 1, 2, int(idle), parent, kept)


def cards_of(plan: KnownDeck) -> list[Line]:
    """Idle symbols have the highest numbers."""
    if plan.matches == 2:
        return _biplane(plan.cards)
    if plan.among == 3:
        return _cards_from_symbols(_quadruples(plan.cards), range(plan.cards))
    shown_on = [set(set_bits(symbol & plan.kept)) for symbol in _parent(plan.parent)]
    shared = [cards for cards in shown_on if len(cards) > 1]
    idle = count(len(shared))
    return [
        (*card, *islice(idle, plan.per_card - len(card)))
        for card in _cards_from_symbols(shared, set_bits(plan.kept))
    ]


def plane_symbols(order: int) -> list[int]:
    """Each as a bit mask of its cards. Cards and symbols of a plane can swap roles."""
    return [sum(1 << point for point in line) for line in projective_plane(order)]


def _parent(name: str) -> list[int]:
    kind, number = name.split()
    if kind == "plane":
        return plane_symbols(int(number))
    return [int(symbol, 16) for symbol in json.loads(FOUND.read_bytes())["parents"][name].split()]


def _cards_from_symbols(shown_on: Sequence[set[int]], cards: Iterable[int]) -> list[Line]:
    return [tuple(s for s, holders in enumerate(shown_on) if card in holders) for card in cards]


def _biplane(size: int) -> list[Line]:
    """A deck in which any two cards share two symbols."""
    if size in _DIFFERENCE_SETS:
        return [
            tuple(sorted((s + shift) % size for s in _DIFFERENCE_SETS[size]))
            for shift in range(size)
        ]
    if size == 16:  # the other cells in a cell's row and column
        cells = list(product(range(4), repeat=2))
        return [
            tuple(s for s, (x, y) in enumerate(cells) if (x == column) != (y == row))
            for column, row in cells
        ]
    # A vertex of the Gewirtz graph with its neighbours.
    ovals = _hyperovals()
    vertices = [oval for oval in ovals if (oval & ovals[0]).bit_count() % 2 == 0]
    return [
        tuple(s for s, other in enumerate(vertices) if other == oval or not other & oval)
        for oval in vertices
    ]


def _hyperovals() -> list[int]:
    """Sets of six points, no three in a line, in the plane of order 4."""
    lines = plane_symbols(4)
    arcs = [0]
    for _ in range(6):
        grown = (arc | 1 << point for arc in arcs for point in range(arc.bit_length(), len(lines)))
        arcs = [arc for arc in grown if all((arc & line).bit_count() < 3 for line in lines)]
    return arcs


def _quadruples(size: int) -> list[set[int]]:
    """Sets of four cards, with any three cards in exactly one of them."""
    if size == 8:
        return [{a, b, c, d} for a, b, c, d in combinations(range(8), 4) if a ^ b == c ^ d]
    starts = (0, 1, 3, 4), (0, 1, 2, 6), (0, 2, 4, 7)
    return [{(card + shift) % 10 for card in start} for start in starts for shift in range(10)]
