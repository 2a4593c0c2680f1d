"""From a deal to its cards' layouts: keep saved cards, pack the others, and make any moves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil, radians

import numpy as np

from generator.art.face import Symbol
from generator.basics.frozen import frozen
from generator.basics.reporting import Progress, ignore_progress
from generator.design import CardLayout, Deal, Shown
from generator.i18n import listed, tr
from generator.inputs.pictures.picture_request import Resolution
from generator.layout.by_hand import with_moves
from generator.layout.packer import largest_diameter, pack
from generator.layout.pieces import CardPlan, PackingRules
from generator.layout.symbol_sizes import plan_cards
from generator.options.card_shape import CardShape
from generator.options.deal_options import DealOptions, Move
from generator.options.errors import InputError
from generator.options.print_options import PRINT_DPI, PrintOptions

_HAIRLINE_MM = 0.3  # symbols never touch, even with a gap of 0
_PX_PER_MM = PRINT_DPI / 25.4


@frozen
class EarlierCard:
    """A card of the deck that is being changed."""

    card: CardLayout
    holds: bool  # or else it is laid out again
    reshaped: frozenset[int] = frozenset()  # its symbols that have gained or lost faces
    moves: Sequence[Move] = ()  # those that it has yet to make


def lay_out(
    deal: Deal,
    symbols: Sequence[Symbol],
    rules: PackingRules,
    chance: np.random.Generator,
    spec: DealOptions,
    saved: Sequence[EarlierCard] = (),
    on_progress: Progress = ignore_progress,
) -> list[CardLayout]:
    """A layout for each printed card."""
    numbers = range(1, len(deal.printed) + 1)
    cards = {
        number: moved_card(number, each.card, symbols, each.moves, rules)
        for number, each in zip(numbers, saved, strict=False)
        if each.holds
    }
    if waiting := [number for number in numbers if number not in cards]:
        plans = plan_cards(deal, symbols, rules.size_variation, chance)
        for index, each in enumerate(saved[: len(plans)]):
            if not each.holds:
                plans[index] = _plan_for_saved_hand(plans[index], each, deal, symbols, rules)
        retried = [replace(plans[number - 1], retry=spec.redone[number]) for number in waiting]
        for number, card in zip(waiting, pack(retried, rules, on_progress), strict=True):
            cards[number] = moved_card(
                number, card, symbols, spec.moves.get(str(number), ()), rules
            )
    return [cards[number] for number in numbers]


def packing_rules(spec: PrintOptions, seed: int = 0) -> PackingRules:
    return PackingRules(
        outline=CardShape.of(spec).outline,
        gap=max(spec.gap_mm, _HAIRLINE_MM),
        margin=spec.least_margin_mm,
        turn=radians(spec.most_turn_deg),
        seed=seed,
        size_variation=spec.size_variation,
    )


def resolution(rules: PackingRules, per_card: int) -> Resolution:
    """How many pixels a picture needs to be sharp at the largest that it can be printed."""
    longest = largest_diameter(rules, per_card)
    disc = min(longest, 1.6 * rules.cell(per_card))
    return Resolution(ceil(longest * _PX_PER_MM), ceil(disc * _PX_PER_MM))


def moved_card(
    number: int,
    card: CardLayout,
    symbols: Sequence[Symbol],
    moves: Sequence[Move],
    rules: PackingRules,
    former: Mapping[int, float] | None = None,
) -> CardLayout:
    """The card after a person's moves. It raises `InputError` if they cannot be made."""
    if not moves:
        return card
    ids = [placed.symbol for placed in card]
    if strays := [move.id for move in moves if move.id not in ids]:
        message = tr(
            "Card {card} has no symbol {id}. Its symbols are {ids}.",
            card=str(number),
            id=str(strays[0]),
            ids=listed(ids),
        )
        raise InputError.about("moves", message)
    faces = [symbols[placed.symbol].faces[placed.face] for placed in card]
    if moved := with_moves(card, faces, moves, rules, former):
        return moved
    message = tr(
        "On card {card}, that leaves the other symbols no room. Try a smaller change.",
        card=str(number),
    )
    raise InputError.about("moves", message)


def _plan_for_saved_hand(
    plan: CardPlan, saved: EarlierCard, deal: Deal, symbols: Sequence[Symbol], rules: PackingRules
) -> CardPlan:
    """Another version may have dealt the saved deck otherwise."""
    dealt = {piece.symbol: piece.face for piece in plan.pieces}
    hand = tuple(
        Shown(p.symbol, dealt.get(p.symbol, 0) if p.symbol in saved.reshaped else p.face)
        for p in saved.card
    )
    if hand == tuple(dealt.items()):
        return plan
    alone, chance = Deal(deal.rule, (hand,), (0,)), np.random.default_rng(rules.seed)
    return plan_cards(alone, symbols, rules.size_variation, chance)[0]
