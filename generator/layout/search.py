"""Look for a full layout of each card.

A trial is one layout for the physics to settle. A card takes the best of several random starts,
then keeps each variation that improves it. A card that stays thin is searched further: that
is a rescue, one of the remedies in `dealing/thin_cards.py`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from generator.basics.frozen import frozen
from generator.basics.geometry import Points
from generator.dealing.thin_cards import worth_rescuing
from generator.design import CardLayout, Placement
from generator.layout.physics import (
    FEW_PROBES,
    MANY_PROBES,
    MORE_PROBES,
    NO_LEASH,
    Array,
    Phase,
    World,
    solid,
)
from generator.layout.pieces import CardPlan, PackingRules

LARGEST_DIAMETER_CELLS = 2.1
_CENTRED_FROM = 7  # pieces; fewer make a ring with no middle
_LEASH_CELLS = 0.38
_SWAPPING = 0.85  # of the variations; the others only turn
_LOOSENING = 0.15  # as a logarithm
_SPRING, _SOFT_SPRING = 0.6, 0.3
_SPARE_FOR_MENDING = 1.02
_LARGEST_KEEPS = 0.85  # of its size, when a thin card is searched further


@frozen
class _Effort:
    starts: int
    variations: int
    growing: Phase


_QUICK = _Effort(3, 8, Phase(28, (0.15, 0.05), (0.055, 0.025), refresh=5, probes=FEW_PROBES))
_CAREFUL = _Effort(6, 16, Phase(36, (0.1, 0.02), (0.05, 0.02), refresh=5, probes=MORE_PROBES))
# Wide gaps for a while draw loose pieces into the middle of their holes.
_CENTRE_IN_HOLES = Phase(12, (0.5, 0.3), (0.03, 0.015), refresh=6, probes=FEW_PROBES, air=0.1)
_TIGHTEN = Phase(48, (0.07, 0.006), (0.025, 0.01), refresh=8, probes=MORE_PROBES)
_POLISH = Phase(36, (0.01, 0.0005), (0.008, 0.002), refresh=12, probes=MANY_PROBES)

_RESCUES, _ANEW_EVERY = 24, 2
_STRENGTHS = 0.3, 0.6, 0.9, 1.2, 1.6  # of the resizing, which the rescues try in turn
_SPREAD_KEPT = 1.66  # from a card's smallest symbol to its largest, however thin it is


def search(plans: Sequence[CardPlan], rules: PackingRules, attempt: int) -> list[CardLayout]:
    """Nearly legal layouts for cards with equally many pieces."""
    cards = _Search(plans, rules, attempt)
    # Few probes can let slender pieces tangle, which is why a card needs another attempt.
    trials = cards.rescued(cards.first_found(_CAREFUL if attempt else _QUICK))
    cell = cards.cell
    poses = trials["position"] * cell, trials["radius"] * (2 * cell), np.degrees(trials["angle"])
    return [
        tuple(
            Placement(piece.symbol, piece.face, *pose)
            for piece, *pose in zip(plan.pieces, *(a[card].tolist() for a in poses), strict=True)
        )
        for card, plan in enumerate(plans)
    ]


def starting_places(rules: PackingRules, count: int) -> Points:
    """Evenly spread points inside a card, of which the middle one comes first."""
    return _spread_over(rules.shared_room, count).copy()


@lru_cache(maxsize=32)
def _spread_over(room: shapely.Polygon, count: int) -> Points:
    """By Lloyd's method."""
    left, top, right, bottom = room.bounds
    grid = (np.linspace(left, right, 48) + 1j * np.linspace(top, bottom, 48)[:, None]).ravel()
    grid = grid[shapely.contains_xy(room, grid.real, grid.imag)]
    steps = np.arange(count)
    spiral = np.sqrt(steps / count) * np.exp(2.399963j * steps)  # a sunflower's golden angle
    places: Points = (spiral.real * (right - left) + 1j * spiral.imag * (bottom - top)) / 2
    for _ in range(30):
        owner = np.abs(grid[:, None] - places).argmin(axis=1)
        sums = np.bincount(owner, grid.real, count) + 1j * np.bincount(owner, grid.imag, count)
        places = np.asarray(sums / np.maximum(np.bincount(owner, minlength=count), 1), complex)
    return places[np.argsort(np.abs(places))]


class _Search:
    """Each card has its own random numbers, so that the cards beside it change nothing."""

    def __init__(self, plans: Sequence[CardPlan], rules: PackingRules, attempt: int) -> None:
        self.plans, self.pieces = plans, len(plans[0].pieces)
        self.turns = np.array(
            [[rules.turn_within(piece.most_turn_deg) for piece in plan.pieces] for plan in plans]
        )
        self.cell = rules.cell(self.pieces)
        solids = [solid(piece.silhouette) for plan in plans for piece in plan.pieces]
        self.world = World(solids, rules, self.cell)
        self.bodies, self.slots = _unplaced(plans, self.world, self.turns), _planned(plans, "slot")
        readable = _planned(plans, "least_radius_mm") / self.cell
        _hold_readable(self.bodies, readable, self.world)
        self.places = starting_places(rules, self.pieces) / self.cell
        self.chances = [
            np.random.default_rng([rules.seed, p.retry, attempt, *(q.symbol for q in p.pieces)])
            for p in plans
        ]

    def first_found(self, effort: _Effort) -> Array:
        cards = np.arange(len(self.plans))
        return self._improved(cards, *self._best_start(cards, self.bodies, effort), effort)

    def rescued(self, trials: Array) -> Array:
        """Thin cards are searched further, with more of their room for their solid symbols."""
        resizing, areas = _planned(self.plans, "rescue_resizing"), _areas(self.plans)
        patience = np.array([plan.patience for plan in self.plans])
        bodies = _with_looser_sizes(self.bodies, self.plans, trials)
        fill = self._fill(trials, areas)
        least_spread = _size_spread(trials, areas).clip(max=_SPREAD_KEPT)
        turn = self.turns.mean(axis=1)
        for rescue in range(_RESCUES):
            cards = np.flatnonzero(worth_rescuing(fill, patience, rescue / _RESCUES, turn))
            if not len(cards):
                break
            strength = _STRENGTHS[rescue % len(_STRENGTHS)]
            resized = _resized(bodies[cards], strength * resizing[cards])
            if rescue % _ANEW_EVERY == _ANEW_EVERY - 1:
                found, scores = self._best_start(cards, resized, _CAREFUL)
            else:
                found = _posed_like(resized, trials[cards])
                scores = self.world.settle(found, _CAREFUL.growing)
            found = self._improved(cards, found, scores, _CAREFUL)
            found_fill = self._fill(found, areas[cards])
            better = (found_fill > fill[cards]) & (
                _size_spread(found, areas[cards]) >= least_spread[cards]
            )
            trials[cards[better]], fill[cards[better]] = found[better], found_fill[better]
        return trials

    def _fill(self, trials: Array, areas: Array) -> Array:
        """The share of the card that is symbols or the gaps around them, were the symbols discs."""
        radii = trials["radius"] * np.sqrt(areas / np.pi) + self.world.gap / 2
        return np.asarray(np.pi * (radii**2).mean(axis=1))

    def _best_start(self, cards: Array, bodies: Array, effort: _Effort) -> tuple[Array, Array]:
        randoms = self._randoms(cards, effort.starts)
        starts = _scattered(bodies, self.slots[cards], self.places, self.turns[cards], randoms)
        scores = self.world.settle(starts, replace(effort.growing, steps=effort.growing.steps + 8))
        return starts[np.arange(len(cards)), scores.argmax(axis=1)], scores.max(axis=1)

    def _improved(self, cards: Array, trials: Array, scores: Array, effort: _Effort) -> Array:
        for randoms in self._randoms(cards, effort.variations).swapaxes(0, 1):
            variants = _varied(trials, self.turns[cards], randoms)
            new_scores = self.world.settle(variants, effort.growing)
            better = new_scores > scores
            trials[better], scores[better] = variants[better], new_scores[better]
        for phase in _CENTRE_IN_HOLES, _TIGHTEN, _POLISH:
            self.world.settle(trials, phase)
        return trials

    def _randoms(self, cards: Array, trials: int) -> Array:
        """Random numbers from 0 to 1: three for each body of each trial."""
        return np.array([self.chances[card].random((trials, self.pieces, 3)) for card in cards])


def _planned(plans: Sequence[CardPlan], name: str) -> Array:
    return np.array([[getattr(piece, name) for piece in plan.pieces] for plan in plans])


def _areas(plans: Sequence[CardPlan]) -> Array:
    return np.array([[piece.silhouette.covered_area for piece in plan.pieces] for plan in plans])


def _unplaced(plans: Sequence[CardPlan], world: World, turns: Array) -> Array:
    """A body for each piece, with its size and its limits but no place yet."""
    solids = [[solid(piece.silhouette) for piece in plan.pieces] for plan in plans]
    bodies = world.bodies(solids, turns)
    outlined = np.array([[each.area for each in card] for card in solids])
    extent = np.array([[each.extent for each in card] for card in solids])
    radius, text_limit = _planned(plans, "radius"), _planned(plans, "text_limit")
    is_text, across = text_limit > 0, 0.9 * (world.card_radius - world.margin)
    # A first guess at a full card, which `scale` starts well below.
    full = np.sqrt(0.72 / (outlined * radius**2).mean(axis=1, keepdims=True))
    bodies["target"], bodies["scale"] = radius * (1 - world.gap) * full, -0.6
    # Spare room goes where it covers the most, but text and line art have little to bring.
    has_text = is_text.any(axis=1, keepdims=True)
    worth = np.where(has_text, outlined, _areas(plans).clip(outlined / 2))
    bodies["share"] = _as_shares(worth * radius**2)
    bodies["spring"] = _SPRING
    bodies["may_shrink"] = _planned(plans, "may_shrink")
    bodies["may_grow"] = _planned(plans, "may_grow")
    bodies["angle"] = _planned(plans, "angle")
    # A picture is at least 14.2 mm across on the classic card. Text is sized by its letters.
    bodies["least"] = np.where(is_text, 0, 0.78 * (0.8 - world.gap) / extent)
    bodies["most"] = np.where(is_text, text_limit.clip(max=across), LARGEST_DIAMETER_CELLS / 2)
    if bodies.shape[1] >= _CENTRED_FROM:
        bodies["leash"][_planned(plans, "slot") == 0] = _LEASH_CELLS
    return bodies


def _hold_readable(bodies: Array, readable: Array, world: World) -> None:
    """A symbol with words under it keeps the radius at which they can be read, if there is room."""
    readable = (_SPARE_FOR_MENDING * readable).clip(max=0.9 * (world.card_radius - world.margin))
    bodies["least"] = np.maximum(bodies["least"], readable)
    bodies["most"] = np.maximum(bodies["most"], readable)


def _with_looser_sizes(bodies: Array, plans: Sequence[CardPlan], found: Array) -> Array:
    """A symbol's one turn as the largest stays near the size that was `found`."""
    bodies = bodies.copy()
    bodies["spring"] = _SOFT_SPRING
    bodies["may_shrink"] *= 1.5
    bodies["may_grow"] *= 1.5
    kept = _LARGEST_KEEPS * found["radius"] * _planned(plans, "is_largest")
    bodies["least"] = np.maximum(bodies["least"], kept)
    return bodies


def _posed_like(bodies: Array, found: Array) -> Array:
    bodies = bodies.copy()
    for name in "position", "angle", "stretch":
        bodies[name] = found[name]
    bodies["scale"] = found["scale"] - _LOOSENING
    return bodies


def _resized(bodies: Array, logs: Array) -> Array:
    bodies = bodies.copy()
    bodies["target"] *= np.exp(logs)
    bodies["share"] = _as_shares(bodies["share"] * np.exp(2 * logs))
    return bodies


def _as_shares(claims: Array) -> Array:
    return np.asarray(claims / claims.sum(axis=1, keepdims=True))


def _scattered(bodies: Array, slots: Array, places: Points, turns: Array, randoms: Array) -> Array:
    """[card, start, piece]. In each start the middle piece stays, and the others shuffle."""
    starts = bodies[:, None].repeat(randoms.shape[1], axis=1)
    shuffled = np.where(np.arange(len(places)), randoms[..., 0], -1).argsort(kind="stable")
    own_places = places[np.take_along_axis(shuffled, slots[:, None], axis=2)]
    starts["angle"] = (starts["angle"] + randoms[..., 1] - 0.5) * turns[:, None]
    size = starts["target"] * np.exp(starts["scale"] + 1j * starts["angle"])
    starts["position"] = own_places - np.multiply(starts["centroid"], size)
    return starts


def _varied(trials: Array, turns: Array, randoms: Array) -> Array:
    """Each card loosened, with two of its more squeezed pieces turned, and mostly swapped."""
    variants, rows = trials.copy(), np.arange(len(trials))[:, None]
    pair = np.argsort(trials["stretch"] + 0.6 * randoms[..., 0], kind="stable")[:, :2]
    two = trials[rows, pair]
    swaps = (randoms[:, :1, 1] < _SWAPPING) & (two["leash"].min(axis=1, keepdims=True) == NO_LEASH)
    middles = two["position"] + _to_centroid(two)
    two["angle"] = (2 * randoms[:, :2, 2] - 1) * turns[rows, pair]
    two["radius"] *= np.exp(-_LOOSENING)
    two["position"] = np.where(swaps, middles[:, ::-1], middles) - _to_centroid(two)
    variants[rows, pair] = two
    variants["scale"] -= _LOOSENING
    return variants


def _to_centroid(bodies: Array) -> Array:
    # With `*`, NumPy may swap the operands of large arrays, which changes a complex rounding.
    size = bodies["radius"] * np.exp(1j * bodies["angle"])
    return np.asarray(np.multiply(bodies["centroid"], size))


def _size_spread(trials: Array, areas: Array) -> Array:
    sizes = trials["radius"] * np.sqrt(areas)
    return np.asarray(sizes.max(axis=1) / sizes.min(axis=1))
