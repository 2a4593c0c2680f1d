"""From symbols to cards: deal them over the plane, and turn the options into the packer's rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil, radians

import numpy as np

from generator.card_list import read_card_list
from generator.design import Design
from generator.layout.model import CardLayout, CardPlan, Rules
from generator.layout.packer import largest_diameter, pack
from generator.layout.plans import plan_cards
from generator.layout.roles import half_of
from generator.option_types import mentions
from generator.plane.construct import projective_plane
from generator.plane.orders import deck_size
from generator.plane.thinning import keep_evenly
from generator.presets import SHOPS
from generator.sheets.card import LABEL_MARGIN_MM, CardShape
from generator.spec import DeckSpec
from generator.symbols.model import Symbol
from generator.symbols.pictures.reader import Resolution

_TURN_DEG = {"upright": 0, "tilted": 35, "any": 180}
_HAIRLINE_MM = 0.3  # symbols never touch, even with a gap of 0
_PX_PER_MM = 300 / 25.4


def packing_rules(spec: DeckSpec) -> Rules:
    return Rules(
        outline=CardShape.of(spec).outline,
        gap=max(spec.gap_mm, _HAIRLINE_MM),
        margin=least_margin(spec),
        turn=radians(_TURN_DEG[spec.rotation]),
        seed=spec.seed,
    )


def least_margin(spec: DeckSpec) -> float:
    """The margin asked for, or more where small print or a print shop needs it."""
    for_label = LABEL_MARGIN_MM if spec.card_numbers or spec.copies > 1 else 0
    return max(spec.margin_mm, for_label, SHOPS[spec.print_shop].safe_mm if spec.print_shop else 0)


def resolution(rules: Rules, order: int) -> Resolution:
    longest = largest_diameter(rules, order + 1)
    disc = min(longest, 1.6 * rules.cell(order + 1))
    return Resolution(ceil(longest * _PX_PER_MM), ceil(disc * _PX_PER_MM))


def redone(spec: DeckSpec) -> Counter[int]:
    """How many times each card, by number, has been laid out again."""
    return mentions(spec.redo) if spec.redo else Counter()


def lay_out(
    spec: DeckSpec,
    symbols: Sequence[Symbol],
    saved: Sequence[tuple[CardLayout, bool]] = (),
    first: int | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> list[CardLayout]:
    """All the cards, or the `first` few. Of `saved` cards, only those marked are laid out again."""
    rules, saved = packing_rules(spec), saved[:first]
    if saved and not any(again for _, again in saved):
        return [card for card, _ in saved]
    plans = deal(spec, spec.order or 0, symbols, first)
    if not saved:
        return pack(plans, rules, on_progress)
    cards = [card for card, _ in saved]
    for index, (card, again) in enumerate(saved):
        if again:
            plan, held = plans[index], [placed.symbol for placed in card]
            if [piece.symbol for piece in plan.pieces] != held:  # Another version dealt this deck.
                seconds = {(0, placed.symbol) for placed in card if placed.face}
                rng = np.random.default_rng(spec.seed)
                [fresh] = plan_cards([held], symbols, spec.size_variation, rng, seconds)
                plan = replace(fresh, retry=plan.retry)
            [cards[index]] = pack([plan], rules)
    return cards


def deal(
    spec: DeckSpec, order: int, symbols: Sequence[Symbol], first: int | None = None
) -> list[CardPlan]:
    """The cards in printed order, which is shuffled. Fewer `cards` leaves the rest unchanged."""
    rng = np.random.default_rng(spec.seed)
    if spec.card_list:
        cards = list(map(list, read_card_list(spec).cards))
        kept, printed = dict(enumerate(cards)), list(range(len(cards)))[:first]
    else:
        cards = _shuffled_plane(order, rng)
        chosen = keep_evenly(projective_plane(order), spec.cards or len(cards))
        kept = {line: cards[line] for line in chosen}
        printed = [line for line in rng.permutation(len(cards)).tolist() if line in kept][:first]
    faces = _faces(spec, kept, symbols)
    plans = plan_cards(cards, symbols, spec.size_variation, rng, faces, printed)
    retries = redone(spec)
    return [replace(plan, retry=retries[number]) for number, plan in enumerate(plans, 1)]


def _shuffled_plane(order: int, rng: np.random.Generator) -> list[list[int]]:
    symbol_at = rng.permutation(deck_size(order)).tolist()
    return [sorted(symbol_at[point] for point in line) for line in projective_plane(order)]


def whole_plane(design: Design) -> list[tuple[int, ...]] | None:
    """A deck's cards, then those that it leaves out. None if its symbols make no whole plane."""
    cards = [tuple(sorted(placed.symbol for placed in card)) for card in design.cards]
    if len(design.symbols) != deck_size(design.order):
        return None
    plane = list(map(tuple, _shuffled_plane(design.order, np.random.default_rng(design.spec.seed))))
    if (held := set(cards)) <= set(plane):
        return cards + [line for line in plane if line not in held]
    from generator.plane.completion import complete

    rest = complete(cards, design.order).example
    return None if rest is None else [*cards, *rest]


def _faces(
    spec: DeckSpec, cards: dict[int, list[int]], symbols: Sequence[Symbol]
) -> set[tuple[int, int]]:
    """The (card, symbol) places that show a second face."""
    places = [(card, s) for card, held in cards.items() for s in held if len(symbols[s].faces) > 1]
    if spec.faces != "mixed":
        return set(places) if spec.faces == "second" else set()
    return half_of(places, np.random.default_rng([spec.seed, 1]))
