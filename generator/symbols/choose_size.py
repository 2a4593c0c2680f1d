"""Match the deck to the number of symbols, and say what can be made when they do not fit.

More symbols than a deck holds make a series of decks, each of which is a part.
"""

from collections.abc import Sequence
from math import ceil

from generator.basics.reporting import Check
from generator.i18n import listed, sentences, tr, trn
from generator.library.packs import Pack
from generator.options.definition import mention
from generator.options.errors import InputError, InputProblem
from generator.options.limits import Limits
from generator.options.orders import ORDERS, deck_size, describe_order, largest_order
from generator.options.settled import Rule, Size
from generator.options.symbol_options import SymbolOptions
from generator.partial_decks.known_decks import KnownDeck, known_decks


def choose_size(
    spec: SymbolOptions,
    available: int,
    limits: Limits,
    pack: Pack | None = None,
    own: int | None = None,
) -> Size:
    """The deck to build from this many symbols: a pack's if one is given, else the user's own.

    `own` is how many of them the user brought, where a pack has topped those up.
    """
    require_possible(spec, limits)
    own = available if own is None else own
    if spec.wants_a_plane or not available:
        order = spec.order
        if order is None:
            order = largest_order(available, min(spec.usual_order, limits.max_order))
        if order is None or available < deck_size(order):
            raise InputError(_too_few(spec, available, order or 0, pack, own))
        full = Size.of_plane(order)
    elif spec.use_all:
        full = size_of(_using_all(plans_for(spec, limits), available, own))
    else:
        at_fault = "per_card" if pack else "files"
        full = size_of(_with_most_cards(plans_for(spec, limits), spec, available, at_fault))
    return _thinned(full, spec.cards)


def require_possible(spec: SymbolOptions, limits: Limits) -> None:
    """Refuse what no number of symbols would allow."""
    require_allowed(spec.order or 0, limits)
    if spec.wants_a_plane:
        order = min(spec.usual_order, limits.max_order) if spec.order is None else spec.order
        _thinned(Size.of_plane(order), spec.cards)
    elif not plans_for(spec, limits):
        require_allowed((spec.asked_per_card or 1) - 1, limits, "per_card")
        sizes = sorted({plan.per_card for plan in known_decks(spec.matches, spec.among)})
        # Translators: {numbers} is a list, such as “4, 5, 6, 9 or 11”.
        message = tr(
            "No such deck is known here. Choose {numbers} symbols on a card.",
            numbers=listed(sizes, "or"),
        )
        raise InputError.about("per_card", message)


def require_allowed(order: int, limits: Limits, field: str = "order") -> None:
    if order > limits.max_order:
        highest = largest_order(deck_size(limits.max_order)) or 0
        raise InputError.about(
            field,
            # Translators: {size} is such as “order 7 (57 cards of 8 symbols)”.
            tr(
                "This service goes up to {size}. Choose a smaller deck.",
                size=describe_order(highest),
            ),
        )


def part_of(count: int, needed: int, part: int) -> list[int]:
    """A part's symbols, as places among `count`. The last part is filled up from the first.

    With too few for one deck, the places run on into the symbols that top it up.
    """
    if part > (parts := max(1, ceil(count / needed))):
        message = trn(
            "There is no part {part}: with {count} symbol in a deck, the last part is {last}. "
            "Choose that or an earlier one.",
            "There is no part {part}: with {count} symbols in a deck, the last part is {last}. "
            "Choose that or an earlier one.",
            needed,
            part=str(part),
            last=str(parts),
        )
        raise InputError.about("part", message)
    start = (part - 1) * needed
    return [place % max(count, needed) for place in range(start, start + needed)]


def series_notes(count: int, needed: int, part: int) -> list[Check]:
    if part < (parts := ceil(count / needed)):
        message = trn(
            "This is part {part} of {parts}, which together hold all {count} symbol.",
            "This is part {part} of {parts}, which together hold all {count} symbols.",
            count,
            part=part,
            parts=parts,
        )
        return [Check("next_part", "pass", message)]
    # Translators: {parts} is 2 or more, and {count} the number of symbols.
    message = trn(
        "This is the last of {parts} parts, which together hold all {count} symbol.",
        "This is the last of {parts} parts, which together hold all {count} symbols.",
        count,
        parts=parts,
    )
    return [Check("last_part", "pass", message)] if part > 1 else []


def plans_for(spec: SymbolOptions, limits: Limits) -> list[KnownDeck]:
    one_card = [KnownDeck(1, 1, 1)] if (spec.matches, spec.among) == (1, 2) else []
    return [
        plan
        for plan in (*one_card, *known_decks(spec.matches, spec.among))
        if spec.asked_per_card in (None, plan.per_card) and plan.per_card <= limits.max_order + 1
    ]


def merit(plan: KnownDeck) -> tuple[int, ...]:
    return plan.cards, -plan.idle, plan.symbols, -plan.per_card


def _with_most_cards(
    known: Sequence[KnownDeck], spec: SymbolOptions, available: int, field: str
) -> KnownDeck:
    if not (possible := [plan for plan in known if plan.symbols <= available]):
        least = min(plan.symbols for plan in known)
        message = tr(
            "Too few symbols: there are {have}, and the smallest deck of this kind needs "
            "{needed}. Add {missing} more, or top up from an edition.",
            have=available,
            needed=least,
            missing=least - available,
        )
        raise InputError.about(field, message)
    # Asked for the size of a whole deck, give that one, and not a larger one thinned out.
    whole = [plan for plan in possible if plan.cards == spec.cards]
    return max(whole or possible, key=merit)


def _using_all(known: Sequence[KnownDeck], available: int, own: int) -> KnownDeck:
    """A pack adds only as many symbols as it takes to reach a deck."""
    counts = sorted({plan.symbols for plan in known})
    above = next((count for count in counts if count >= own), None)
    if above is not None and above <= available:
        return max((plan for plan in known if plan.symbols == above), key=merit)
    below = max((count for count in counts if count < own), default=None)
    nearest = listed([count for count in (below, above) if count], "or")
    message = trn(
        "No deck of this kind uses exactly {count} symbol. Make it {numbers}, or do not ask to use "
        "every symbol.",
        "No deck of this kind uses exactly {count} symbols. Make it {numbers}, or do not ask to "
        "use every symbol.",
        own,
        numbers=nearest,
    )
    raise InputError.about("use_all", message)


def size_of(plan: KnownDeck) -> Size:
    order = plan.per_card - 1
    is_plane = plan.matches == 1 and order in ORDERS and plan.cards == deck_size(order)
    rule = Rule(plan.per_card, plan.matches, plan.among)
    return Size(rule, plan.cards, plan.symbols, order if is_plane else None)


def _thinned(full: Size, cards: int | None) -> Size:
    if cards is not None and cards > full.cards:
        if full.order is None:
            fault = trn(
                "This deck has only {count} card.", "This deck has only {count} cards.", full.cards
            )
        else:
            fault = trn(
                "A deck of order {order} has only {count} card.",
                "A deck of order {order} has only {count} cards.",
                full.cards,
                order=full.order,
            )
        advice = tr("Ask for {most} or fewer, or leave it out.", most=str(full.cards))
        raise InputError.about("cards", sentences(fault, advice))
    return Size(full.rule, cards or full.cards, full.symbols, full.order)


def _too_few(
    spec: SymbolOptions, available: int, order: int, pack: Pack | None, own: int
) -> InputProblem:
    needed, possible = deck_size(order), largest_order(available)
    if pack:
        fault = trn(
            "The {pack} pack has {count} symbol; this deck needs {needed}.",
            "The {pack} pack has {count} symbols; this deck needs {needed}.",
            available,
            pack=pack.id,
            needed=needed,
        )
        # Translators: It is the pack. {size} is such as “order 7 (57 cards of 8 symbols)”.
        advice = tr(
            "It can make up to {size}. Choose that, or another pack.",
            size=describe_order(possible or 0),
        )
        return InputProblem("order", sentences(fault, advice))
    if possible is None:
        return InputProblem("files", tr("None of the files can be used. Add pictures or words."))
    if spec.fill_from:
        fault = tr(
            "Too few symbols: you have {have} ({total} with the {pack} pack); this deck needs "
            "{needed}.",
            have=own,
            total=available,
            pack=spec.fill_from,
            needed=needed,
        )
    else:
        fault = tr(
            "Too few symbols: you have {have}; this deck needs {needed}.", have=own, needed=needed
        )
    # Translators: {size} is such as “order 7 (57 cards of 8 symbols)”.
    advice = tr(
        "Add {missing} more, top up from a pack ({fill_from}), or make {size} instead.",
        missing=needed - available,
        size=describe_order(possible),
        fill_from=mention("fill_from"),
    )
    return InputProblem("files", sentences(fault, advice))
