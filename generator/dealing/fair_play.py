"""Fair play: share out each symbol's roles and faces evenly among its cards.

A role is a number that the layout reads as a size, a starting place or an angle.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle, zip_longest

import numpy as np

from generator.art.face import Symbol
from generator.i18n import tr
from generator.options.errors import InputError

Place = tuple[int, int]  # a hand, and a symbol in it

_PILE_SWAPS = 300


def deal_roles(cards: Sequence[Sequence[int]], chance: np.random.Generator) -> list[dict[int, int]]:
    """For each card, a different role for each symbol; no symbol has one role twice.

    This is an edge colouring of the bipartite graph of cards and symbols, by König's method.
    """
    edges = [(card, symbol) for card, symbols in enumerate(cards) for symbol in symbols]
    first_symbol = len(cards)
    nodes = first_symbol + max(symbol for _, symbol in edges) + 1
    roles = max(max(map(len, cards)), int(np.bincount([symbol for _, symbol in edges]).max()))
    partner = [[-1] * roles for _ in range(nodes)]
    for index in chance.permutation(len(edges)).tolist():
        card, symbol = edges[index][0], first_symbol + edges[index][1]
        role = partner[card].index(-1)
        if partner[symbol][role] != -1:
            _swap_along_path(partner, symbol, role, partner[symbol].index(-1))
        partner[card][role], partner[symbol][role] = symbol, card
    return [
        {node - first_symbol: role for role, node in enumerate(row) if node != -1}
        for row in partner[:first_symbol]
    ]


def _swap_along_path(partner: list[list[int]], node: int, taken: int, free: int) -> None:
    while node != -1:
        row = partner[node]
        node = row[taken]
        row[taken], row[free] = row[free], row[taken]
        taken, free = free, taken


def deal_faces(
    hands: Mapping[int, Sequence[int]], symbols: Sequence[Symbol], faces: str, seed: int
) -> dict[Place, int]:
    """`hands` are the printed ones, in order. A place that is left out shows face 0."""
    # With chance of its own, so that adding second faces moves no symbol.
    chance = np.random.default_rng([seed, 1])
    places = [(h, s) for h in sorted(hands) for s in hands[h] if len(symbols[s].faces) > 1]
    if faces == "piles" and not places:
        message = tr(
            "Piles need symbols with two faces. Bring pairs, add names or pictures to the "
            "symbols, or choose another way to show faces."
        )
        raise InputError.about("faces", message)
    dealt: dict[Place, int] = {}
    if faces == "mixed":
        pairs = [place for place in places if len(symbols[place[1]].faces) == 2]
        dealt = dict.fromkeys(_half_of(pairs, chance), 1)
        places = [place for place in places if len(symbols[place[1]].faces) > 2]
        pictured = _pictured([each for each in places if symbols[each[1]].illustrated], chance)
        dealt |= {place: len(symbols[place[1]].faces) - 1 for place in pictured}
        places = [place for place in places if place not in pictured]
    second_pile = set(list(hands)[(len(hands) + 1) // 2 :])
    sharing: dict[tuple[int, str], list[int]] = defaultdict(list)
    for hand, symbol in places:
        side = ("first", "second")[hand in second_pile] if faces == "piles" else faces
        sharing[symbol, side].append(hand)
    for (symbol, side), held in sharing.items():
        forms = _faces_of_side(symbols[symbol], side, faces)
        turns = zip(chance.permutation(held).tolist(), cycle(forms))
        dealt |= {(hand, symbol): face for hand, face in turns}
    return dealt


def _pictured(places: Sequence[Place], chance: np.random.Generator) -> set[Place]:
    """The half of a pair's places that show its picture. On three cards each face has one."""
    half = _half_of(places, chance)
    cards, pictures = (Counter(symbol for _, symbol in each) for each in (places, half))
    for symbol in [s for s in sorted(cards) if (cards[s], pictures[s]) == (3, 2)]:
        on_hand = Counter(hand for hand, _ in half)
        half.remove((max((on_hand[h], h) for h, s in half if s == symbol)[1], symbol))
    return half


def _half_of(places: Sequence[Place], chance: np.random.Generator) -> set[Place]:
    """Of (card, symbol) places, half of every card's and half of every symbol's, to within one.

    Each card's places are paired off, and each symbol's. Dealing two roles then parts every pair.
    """
    if not places:
        return set()
    shuffled = [places[index] for index in chance.permutation(len(places)).tolist()]
    pair_of: list[dict[Place, int]] = [{}, {}]
    for side, pairs in enumerate(pair_of):
        seen: Counter[int] = Counter()
        numbers: dict[Place, int] = {}
        for place in shuffled:
            pairs[place] = numbers.setdefault((place[side], seen[place[side]] // 2), len(numbers))
            seen[place[side]] += 1
    card_pairs: list[list[int]] = [[] for _ in range(max(pair_of[0].values()) + 1)]
    for place in shuffled:
        card_pairs[pair_of[0][place]].append(pair_of[1][place])
    roles = deal_roles(card_pairs, chance)
    return {place for place in places if roles[pair_of[0][place]][pair_of[1][place]]}


def _faces_of_side(symbol: Symbol, side: str, faces: str) -> Sequence[int]:
    """Mixed, the sides take turns, so that both are shown even if not every form can be."""
    if symbol.joined:
        return symbol.joined
    if symbol.illustrated and faces in ("mixed", "piles"):  # The picture has a half to itself.
        *words, picture = range(len(symbol.faces))
        # A pile of words keeps to one language.
        return {"first": words[: symbol.firsts], "second": [picture]}.get(side, words)
    first, second = range(symbol.firsts), range(symbol.firsts, len(symbol.faces))
    in_turn = [face for pair in zip_longest(second, first) for face in pair if face is not None]
    return {"first": first, "second": second or first}.get(side, in_turn)


def in_two_piles(hands: Mapping[int, Sequence[int]]) -> list[int]:
    """The hands in an order whose halves share each symbol as evenly as swapping can make it.

    A symbol that is in only one pile could never be the match.
    """
    order = np.array(list(hands))
    holds = np.zeros((len(order), 1 + max(map(max, hands.values()))))
    for row, held in enumerate(hands.values()):
        holds[row, list(held)] = 1
    side = np.where(np.arange(len(order)) < (len(order) + 1) // 2, 1, -1)
    chance = np.random.default_rng(0)

    def cost(lead: np.ndarray) -> np.ndarray:
        return np.asarray((lead / holds.sum(axis=0).clip(1)) ** 4)

    lead = side @ holds
    best, least = side.copy(), cost(lead).sum()
    for _ in range(_PILE_SWAPS if len(order) > 1 else 0):
        moved = -1
        for pile in chance.permutation([1, -1]).tolist():
            gain = holds @ (cost(lead - 2 * pile) - cost(lead))
            gain += chance.exponential(0.02, len(gain))
            gain[(side != pile) | (np.arange(len(gain)) == moved)] = np.inf
            moved = int(gain.argmin())
            side[moved], lead = -pile, lead - 2 * pile * holds[moved]
        if cost(lead).sum() < least:
            best, least = side.copy(), cost(lead).sum()
    return [*order[best == 1].tolist(), *order[best == -1].tolist()]
