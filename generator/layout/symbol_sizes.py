"""Decide how large each symbol is on each of its cards, and where and at what angle it starts."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

import numpy as np

from generator.art.face import Face, Symbol
from generator.art.joining import least_radius_mm
from generator.basics.geometry import Floats
from generator.dealing.fair_play import deal_roles
from generator.dealing.thin_cards import (
    favour_solid,
    rescue_patience,
    rescue_resizing,
    restore_spread,
    solidity_of,
)
from generator.design import Deal
from generator.layout.pieces import CardPlan, Piece

# From a symbol's smallest size to its largest.
_SIZE_RATIOS = {"none": 1.0, "mild": 1.4, "lively": 1.95, "wild": 2.8}
_LEEWAY = 0.28  # of the ratio's logarithm: how far a size may stray to fill a hole
_LEEWAY_AT_THE_ENDS = 0.04  # inwards, for the largest and smallest, so that variety survives
_FULL_SPAN = 0.6  # Where sizes vary less than this logarithm, solid symbols are favoured less.
_TEXT_SHARE = 0.7  # Words vary less than pictures, so that the smallest is still easy to read.
_LEAST_WORD_RANK = 0.5  # No word takes one of the smallest places.
_LIKE_LENGTHS = 0.4  # Words that differ by less, in natural radius, take turns at being larger.


def plan_cards(
    deal: Deal, symbols: Sequence[Symbol], size_variation: str, chance: np.random.Generator
) -> list[CardPlan]:
    """A plan for each printed card."""
    cards = [[shown.symbol for shown in hand] for hand in deal.hands]
    span = float(np.log(_SIZE_RATIOS[size_variation]))
    # With only a few symbols, a very small one leaves a hole that nothing else can fill.
    span *= min(1.0, 0.25 + len(cards[0]) / 8)
    ranks, slots, angles = (deal_roles(cards, chance) for _ in range(3))

    @cache
    def usual_scale() -> float:
        """A card of short words could grow its letters far beyond the others'. It stops here."""
        shown = {symbols[symbol].faces[face] for hand in deal.hands for symbol, face in hand}
        areas = [face.silhouette.area * face.natural_radius**2 for face in shown]
        return float((min(0.66, 0.4 + 0.04 * len(cards[0])) / fmean(areas)) ** 0.5)

    plans, solidities = [], []
    for hand_number in deal.printed:
        card, rank, slot, angle = (
            cards[hand_number],
            ranks[hand_number],
            slots[hand_number],
            angles[hand_number],
        )
        sides = [shown.face for shown in deal.hands[hand_number]]
        faces = [symbols[symbol].faces[side] for symbol, side in zip(card, sides, strict=True)]
        heights = np.array([rank[symbol] for symbol in card]) / max(len(card) - 1, 1)
        radii, may_shrink, may_grow = _sizes(faces, _for_reading(faces, heights), span)
        solidity = solidity_of(faces)
        solidities.append(float(solidity.mean()))
        resizing = rescue_resizing(solidity, heights) * min(1.0, span / _FULL_SPAN)
        pieces = (
            Piece(
                symbol=symbol,
                face=sides[index],
                text_limit=float(radii[index] * usual_scale()) if faces[index].em else 0,
                least_radius_mm=least_radius_mm(faces[index]),
                silhouette=faces[index].silhouette,
                radius=float(radii[index]),
                may_shrink=float(may_shrink[index]),
                may_grow=float(may_grow[index]),
                rescue_resizing=float(resizing[index]),
                is_largest=bool(heights[index] == 1),
                most_turn_deg=faces[index].most_turn_deg,
                slot=slot[symbol],
                angle=(2 * angle[symbol] + 1) / len(card) - 1,
            )
            for index, symbol in enumerate(card)
        )
        # Text is sized to be read, however thin its card.
        patience = 0 if any(face.word_em for face in faces) else rescue_patience(solidities)
        plans.append(CardPlan(tuple(pieces), patience=patience))
    return plans


def _for_reading(faces: list[Face], ranks: Floats) -> Floats:
    """A card's longer words take the larger of their places, since they are squeezed most."""
    words = np.flatnonzero([face.is_word for face in faces])
    claims = [faces[word].natural_radius + _LIKE_LENGTHS * ranks[word] for word in words]
    places = _LEAST_WORD_RANK + (1 - _LEAST_WORD_RANK) * np.sort(ranks[words])
    ranks = ranks.copy()
    ranks[words[np.argsort(claims, kind="stable")]] = places
    return ranks


def _sizes(faces: list[Face], ranks: Floats, span: float) -> tuple[Floats, Floats, Floats]:
    """Radii, and how far each may shrink and grow, for ranks from 0 (smallest) to 1."""
    is_text = np.array([face.word_em > 0 for face in faces])
    spans = np.where(is_text, _TEXT_SHARE * span, span)
    sizes = np.log([face.natural_radius for face in faces]) + (ranks - 0.5) * spans
    if not is_text.any():
        sizes += favour_solid(faces, sizes, ranks) * min(1.0, span / _FULL_SPAN)
    by_area = sizes + np.log([face.silhouette.covered_area for face in faces]) / 2
    if len(faces) > 1 and not is_text.any():
        sizes += restore_spread(by_area, span)
    may_shrink, may_grow = np.array([_LEEWAY * spans] * 2)
    may_shrink[[by_area.argmax(), ranks.argmax()]] = _LEEWAY_AT_THE_ENDS * span
    may_grow[[by_area.argmin(), ranks.argmin()]] = _LEEWAY_AT_THE_ENDS * span
    return np.exp(sizes), may_shrink, may_grow
