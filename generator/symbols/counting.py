"""Match the order to the number of symbols, and say what can be made when they are too few."""

from generator.errors import InputError, Problem
from generator.limits import Limits
from generator.option_types import card_numbers
from generator.plane.orders import DEFAULT_ORDER, deck_size, describe, largest_order
from generator.sheets.imposition import printed_numbers
from generator.spec import DeckSpec
from generator.symbols.editions import Pack
from generator.wording import counted


def choose_order(
    spec: DeckSpec, available: int, limits: Limits, pack: Pack | None = None, own: int | None = None
) -> int:
    """The order to build from this many symbols: a pack's if one is given, else the user's own.

    `own` is how many of them the user brought, where a pack has topped those up.
    """
    if spec.order is not None and spec.order > limits.max_order:
        highest = largest_order(deck_size(limits.max_order)) or 0
        raise InputError.about(
            "order",
            f"This service goes up to {describe(highest)}. Choose a lower order, or use "
            "`onematch build` on your own computer.",
        )
    order = spec.order
    if order is None:
        order = largest_order(available, min(DEFAULT_ORDER, limits.max_order))
    if order is None or available < deck_size(order):
        raise InputError(
            _too_few(spec, available, order or 0, pack, available if own is None else own)
        )
    if spec.cards is not None and spec.cards > deck_size(order):
        raise InputError.about(
            "cards",
            f"A deck of order {order} has only {counted(deck_size(order), 'card')}. "
            f"Ask for {deck_size(order)} or fewer, or leave it out.",
        )
    return order


def printed_cards(spec: DeckSpec, order: int, limits: Limits) -> int:
    """How many cards the sheets will hold, copies included."""
    cards = spec.cards or deck_size(order)
    numbers = printed_numbers(spec, cards)
    for field, text in (("only_cards", spec.only_cards), ("redo", spec.redo)):
        if text and (last := card_numbers(text)[-1]) > cards:
            message = f"There is no card {last}: this deck has {counted(cards, 'card')}."
            raise InputError.about(field, message)
    if len(numbers) * spec.copies > limits.max_printed_cards:
        message = f"One PDF holds up to {limits.max_printed_cards:,} cards. Ask for fewer copies."
        raise InputError.about("copies", message)
    return len(numbers) * spec.copies


def _too_few(spec: DeckSpec, available: int, order: int, pack: Pack | None, own: int) -> Problem:
    needed, possible = deck_size(order), largest_order(available)
    if pack:
        return Problem(
            "order",
            f"The {pack.id} pack has {available} symbols; this deck needs {needed}. "
            f"It can make up to {describe(possible or 0)}. Choose that, or another pack.",
        )
    if possible is None:
        return Problem("files", "None of the files can be used. Add pictures or words.")
    filled = f" ({available} with the {spec.fill_from} pack)" if spec.fill_from else ""
    return Problem(
        "files",
        f"Too few symbols: you have {own}{filled}; this deck needs {needed}. "
        f"Add {needed - available} more, top up from a pack (fill_from), "
        f"or make {describe(possible)} instead.",
    )
