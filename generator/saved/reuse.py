"""What was not touched stays: which cards of an earlier deck still hold."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from generator.art.face import Face, Symbol
from generator.basics.frozen import frozen
from generator.basics.reporting import Check
from generator.design import Design
from generator.i18n import listed, tr
from generator.layout.lay_out import EarlierCard
from generator.options.definition import Effect
from generator.options.errors import InputError
from generator.options.settled import Settled, recorded_options
from generator.options.spec import DeckSpec, options_with

SIZING = {"order", "per_card", "use_all", "matches", "among"}


@frozen
class Reuse:
    spec: DeckSpec  # without the moves of cards that are laid out anew
    cards: Sequence[EarlierCard] = ()  # none if every card is
    notes: tuple[Check, ...] = ()
    follows_from_options: bool = True  # A build with no earlier deck would give the same cards.


def plan_reuse(
    earlier: Design | None,
    spec: DeckSpec,
    settled: Settled,
    symbols: Sequence[Symbol],
    most: int | None = None,
) -> Reuse:
    """Of the first `most` cards, so that a preview draws only their symbols."""
    if earlier is None:
        return Reuse(_with_moves(spec, settled))
    before, is_same = earlier.spec, _is_laid_out_alike(earlier, spec, settled)
    redone = {str(n) for n in before.redone | spec.redone if before.redone[n] != spec.redone[n]}
    outdated = [
        number
        for number, moves in spec.moves.items()
        if moves and moves == before.moves.get(number) and (not is_same or number in redone)
    ]
    spec = _with_moves(spec, settled, outdated)
    if not is_same:
        message = tr(
            "The cards were laid out anew, with those changed by hand: {cards}.",
            cards=listed(outdated),
        )
        return Reuse(spec, (), (Check("moves_lost", "warn", message),) * bool(outdated))

    @cache
    def is_reshaped(id: int) -> bool:
        return _dealt_as(earlier.symbols[id]) != _dealt_as(symbols[id])

    cards = []
    for number, card in enumerate(earlier.cards[:most], 1):
        reshaped = frozenset(placed.symbol for placed in card if is_reshaped(placed.symbol))
        now, was = spec.moves.get(str(number), ()), before.moves.get(str(number), ())
        is_undone = bool(was) and not now
        holds = not (reshaped or is_undone or str(number) in redone) and all(
            _same_shape(earlier.face(p), symbols[p.symbol].faces[p.face]) for p in card
        )
        cards.append(EarlierCard(card, holds, reshaped, now if now != was else ()))
    # A preview has drawn only a few symbols, and needs no link.
    is_unchanged = most is None and all(map(_same_faces, earlier.symbols, symbols))
    return Reuse(spec, cards, (), is_unchanged and earlier.settled.follows_from_options)


def _with_moves(spec: DeckSpec, settled: Settled, but: Sequence[str] = ()) -> DeckSpec:
    moves = {number: each for number, each in spec.moves.items() if each and number not in but}
    if (last := max(map(int, moves), default=0)) > settled.size.cards:
        message = tr(
            "There is no card {card}: the last of this deck is {last}.",
            card=str(last),
            last=str(settled.size.cards),
        )
        raise InputError.about("moves", message)
    return spec.model_copy(update={"moves": moves})


def _is_laid_out_alike(earlier: Design, spec: DeckSpec, settled: Settled) -> bool:
    old, new = earlier.options, recorded_options(spec, settled)
    return (
        earlier.settled.size == settled.size
        and earlier.spec.least_margin_mm == spec.least_margin_mm
        and all(old[name] == new[name] for name in options_with(Effect.LAYOUT) - SIZING)
    )


def _dealt_as(symbol: Symbol) -> tuple[object, ...]:
    """What decides how its faces are shared among its cards."""
    is_pictured_pair = symbol.illustrated and len(symbol.faces) > 2
    return len(symbol.faces), symbol.firsts, is_pictured_pair, symbol.joined


def _same_faces(old: Symbol, new: Symbol) -> bool:
    return _dealt_as(old) == _dealt_as(new) and all(map(_same_shape, old.faces, new.faces))


def _same_shape(old: Face, new: Face) -> bool:
    one, other = old.silhouette.outline, new.silhouette.outline
    is_alike = old.is_upright == new.is_upright and one.shape == other.shape
    return is_alike and np.allclose(one, other, rtol=0, atol=1e-5)
